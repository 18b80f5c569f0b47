import { setTimeout } from "node:timers/promises";
import { measureFresh } from "../fresh.ts";
import { MEGABYTE, measureLiveBytes } from "../meters.ts";
import type { Options, Report, Suite } from "../suite.ts";

const SOCKETS = 200;
const READINGS = 6;
const WARM_UP_SECONDS = 10;
const MAX_GROWTH = 1.05;
/** Half of what a running player sends. Below it the machine starved the players, and the run shows little. */
const MIN_BYTES_UP = 600;

type Row = Record<
  "seconds" | "players" | "live MB" | "resident MB" | "µs/s each" | "bytes/s down" | "bytes/s up",
  number
>;

/** The server plays on while `measureLiveBytes` waits, and a backlog of 200 sockets makes megabytes of garbage. */
async function measureBusyBytes(): Promise<number> {
  await measureLiveBytes();
  globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

export async function measureSockets(seconds: number): Promise<Row[]> {
  const { findRates, startPlaying } = await import("../online/server.ts");
  const read = await startPlaying("surefoot", SOCKETS);
  const rows: Row[] = [];
  for (let reading = 0; reading <= READINGS; reading++) {
    const before = read();
    await setTimeout(1000 * (reading === 0 ? WARM_UP_SECONDS : seconds / READINGS));
    const after = read();
    const { cpuMicros, bytesDown, bytesUp } = findRates(before, after);
    rows.push({
      seconds: (reading * seconds) / READINGS,
      players: after.players,
      "live MB": (await measureBusyBytes()) / MEGABYTE,
      "resident MB": process.memoryUsage.rss() / MEGABYTE,
      "µs/s each": cpuMicros,
      "bytes/s down": bytesDown,
      "bytes/s up": bytesUp,
    });
  }
  return rows;
}

async function run({ quick }: Options): Promise<Report> {
  const [rows] = await measureFresh(import.meta.url, measureSockets, [quick ? 18 : 120]);
  const growth = Math.max(...rows.map((row) => row["live MB"])) / rows[0]["live MB"];
  const quiet = rows.slice(1).filter((row) => row["bytes/s up"] < MIN_BYTES_UP).length;
  return {
    rows,
    targets: [
      { name: "Live memory with 200 sockets", value: growth, atMost: MAX_GROWTH, unit: "× that at the start" },
      { name: "Readings with players too slow to count", value: quiet, atMost: 0, unit: `of ${READINGS}` },
      { name: "Sockets lost", value: SOCKETS - rows[READINGS].players, atMost: 0, unit: `of ${SOCKETS}` },
    ],
  };
}

export const suite: Suite = {
  name: "sockets",
  about: "One Colyseus process with 200 running players on loopback, in rooms of 16, for two minutes.",
  run,
};
