// The process that server.ts starts: node players.ts URL STACK COUNT
import { Client } from "@colyseus/sdk";
import { joinRoom } from "surefoot/colyseus";
import { stepClient } from "surefoot/net";
import { TICK_RATE } from "../drivers/driver.ts";
import { createField, createGround, ROOM_SIZE, steer } from "./field.ts";
import { USUAL_INPUT, writeUsualInput } from "./usual-input.ts";

type Play = (tick: number) => void;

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
  const input = { move: { x: 0, y: 0, z: 0 }, jump: false };
  return (tick) => {
    steer(input, index, tick);
    room.sendBytes(USUAL_INPUT, writeUsualInput(input, tick));
  };
}

process.on("disconnect", () => process.exit());
const players: Play[] = [];
const start = performance.now();
let tick = 0;
setInterval(() => {
  const due = Math.floor(((performance.now() - start) / 1000) * TICK_RATE);
  // A long stall is skipped, as a game would skip it.
  for (tick = Math.max(tick, due - TICK_RATE / 4); tick < due; tick++) for (const play of players) play(tick);
}, 2);
while (players.length < Number(count)) {
  players.push(await (stack === "surefoot" ? joinSurefoot : joinUsual)(players.length % ROOM_SIZE));
}
process.send?.("playing");
