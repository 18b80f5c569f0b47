import { setTimeout } from "node:timers/promises";
import { Encoder } from "@colyseus/schema";
import { TICK_RATE } from "../drivers/driver.ts";
import { measureFresh } from "../fresh.ts";
import { measureCpu, median } from "../meters.ts";
import { createGround, ROOM_SIZE, SNAPSHOT_RATE, steer } from "../online/field.ts";
import { type Cost, rehearse } from "../online/rehearse.ts";
import type { Stack } from "../online/server.ts";
import { writeUsualInput } from "../online/usual-input.ts";
import type { Options, Report, Suite } from "../suite.ts";

interface Variant {
  stack: Stack;
  seconds: number;
}

const STACKS: Stack[] = ["surefoot", "usual", "thinned", "empty"];
/** A server that is mostly asleep takes this long to compile its hot code, and Rapier's above all. */
const WARM_UP_SECONDS = 15;
const WINDOWS = 7;
/** Nine tenths of what each stack's running player sends. Below it a busy machine starved them, and CPU shows little. */
const MIN_BYTES_UP: Record<Stack, number> = { surefoot: 950, usual: 1020, thinned: 340, empty: 340 };
const MAX_BYTES = 0.3;
/** Times that of a room which only passes as many messages. The tenth is for the noise between two processes. */
const MAX_CPU = 1.1;

async function rehearseUsual(seconds: number): Promise<Cost> {
  const game = (await import("../online/usual.ts")).createUsualGame(createGround(ROOM_SIZE));
  const encoder = new Encoder(game.state);
  const ids = Array.from({ length: ROOM_SIZE }, (_, index) => `player-${index}`);
  const input = { move: { x: 0, y: 0, z: 0 }, jump: false };
  const ticks = Array.from({ length: 2 * seconds * TICK_RATE }, (_, tick) =>
    ids.map((_, index) => {
      steer(input, index, tick);
      return writeUsualInput(input, tick);
    }),
  );
  let bytes = 0;
  function play(): void {
    bytes = 0;
    for (const [tick, messages] of ticks.splice(0, seconds * TICK_RATE).entries()) {
      for (let index = 0; index < ROOM_SIZE; index++) game.receive(ids[index], messages[index]);
      game.step();
      if (tick % (TICK_RATE / SNAPSHOT_RATE) !== 0) continue;
      bytes += encoder.encode().length;
      encoder.discardChanges();
    }
  }
  for (const id of ids) game.join(id);
  play(); // Warms the compiler up.
  return { cpuMicros: measureCpu(play) / seconds / ROOM_SIZE, bytesDown: bytes / seconds };
}

export async function measureAlone({ stack, seconds }: Variant): Promise<Cost> {
  if (stack === "usual") return rehearseUsual(seconds);
  const rates = { snapshotRate: SNAPSHOT_RATE, inputRate: SNAPSHOT_RATE };
  return rehearse({ ground: createGround(ROOM_SIZE), count: ROOM_SIZE, seconds, ...rates });
}

export async function measureServer({ stack, seconds }: Variant): Promise<Cost & { bytesUp: number }> {
  const { findRates, startPlaying } = await import("../online/server.ts");
  const read = await startPlaying(stack, ROOM_SIZE);
  await setTimeout(1000 * WARM_UP_SECONDS);
  const start = read();
  const micros: number[] = [];
  // The median leaves out what a young process does once, such as collecting the garbage of its start.
  while (micros.length < WINDOWS) {
    const before = read();
    await setTimeout((1000 * seconds) / WINDOWS);
    micros.push(findRates(before, read()).cpuMicros);
  }
  return { ...findRates(start, read()), cpuMicros: median(micros) };
}

async function run({ quick }: Options): Promise<Report> {
  const variants = STACKS.map((stack) => ({ stack, seconds: quick ? 7 : 21 }));
  const alone = await measureFresh(import.meta.url, measureAlone, variants.slice(0, 2));
  const served = await measureFresh(import.meta.url, measureServer, variants);
  const compare = ([ours, theirs]: Cost[], key: keyof Cost): number => ours[key] / theirs[key];
  const starved = STACKS.filter((stack, i) => served[i].bytesUp < MIN_BYTES_UP[stack]).length;
  const overEmpty = compare([served[0], served[STACKS.indexOf("empty")]], "cpuMicros");
  const unit = "× the usual stack";
  return {
    rows: STACKS.map((stack, i) => ({
      stack,
      "bytes/s down": served[i].bytesDown,
      "bytes/s up": served[i].bytesUp,
      "µs/s, whole server": served[i].cpuMicros,
      "× usual": served[i].cpuMicros / served[1].cpuMicros,
      "µs/s, without sockets": alone[i]?.cpuMicros ?? 0,
    })),
    targets: [
      // A busy machine makes the usual stack's patches late and so fewer. Without sockets their bytes repeat.
      { name: "Bytes down, without framing", value: compare(alone, "bytesDown"), atMost: MAX_BYTES, unit },
      { name: "CPU of the whole server process", value: overEmpty, atMost: MAX_CPU, unit: "× an empty room" },
      { name: "Stacks with players too slow to count", value: starved, atMost: 0, unit: `of ${STACKS.length}` },
    ],
  };
}

export const suite: Suite = {
  name: "net",
  about: "What each of 16 running players costs a Colyseus server, beside a float32 schema with Rapier's controller.",
  run,
};
