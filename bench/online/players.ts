// The process that server.ts starts: node players.ts URL STACK COUNT
import { Client } from "@colyseus/sdk";
import { joinRoom } from "surefoot/colyseus";
import { stepClient } from "surefoot/net";
import { TICK_RATE } from "../drivers/driver.ts";
import { createField, createGround, ROOM_SIZE, SNAPSHOT_RATE, steer } from "./field.ts";
import { USUAL_INPUT, writeUsualInput } from "./usual-input.ts";

type Play = (tick: number) => void;

/** Ticks. */
const MAX_CATCH_UP = 6;
/** Milliseconds. On a busy machine the players slow down, but still answer the server's pings. */
const MAX_SLICE = 10;

const [url, stack, count] = process.argv.slice(2);
const ground = createGround(ROOM_SIZE);
const server = new Client(url);

async function joinSurefoot(index: number): Promise<Play> {
  const { client } = await joinRoom(server, "field", { world: createField(ground) });
  return (tick) => {
    steer(client.input, index, tick);
    stepClient(client);
  };
}

async function joinUsual(index: number): Promise<Play> {
  const room = await server.joinOrCreate("field");
  room.onMessage("*", () => {});
  const ticksApart = stack === "usual" ? 1 : TICK_RATE / SNAPSHOT_RATE;
  const input = { move: { x: 0, y: 0, z: 0 }, jump: false };
  return (tick) => {
    steer(input, index, tick);
    if (tick % ticksApart === 0) room.sendBytes(USUAL_INPUT, writeUsualInput(input, tick));
  };
}

// The SDK would announce that it is reconnecting when the server ends.
console.info = (): void => {};
process.on("disconnect", () => process.exit());
const players: Play[] = [];
while (players.length < Number(count)) {
  players.push(await (stack === "surefoot" ? joinSurefoot : joinUsual)(players.length % ROOM_SIZE));
}

const start = performance.now();
const ticks: number[] = [];
let turn = 0;
setInterval(() => {
  const now = ((performance.now() - start) / 1000) * TICK_RATE;
  const deadline = performance.now() + MAX_SLICE;
  for (let left = players.length; left > 0 && performance.now() < deadline; left--) {
    const i = turn++ % players.length;
    // Real players are not in step, so a server wakes for each one. A long stall is skipped, as a game would skip it.
    const due = Math.floor(now - i / players.length);
    for (ticks[i] = Math.max(ticks[i] ?? due, due - MAX_CATCH_UP); ticks[i] < due; ticks[i]++) players[i](ticks[i]);
  }
}, 1);
process.send?.("playing");
