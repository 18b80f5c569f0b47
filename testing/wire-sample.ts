// The game in src/net/samples. To record it again, once the protocol or simulation version has risen:
// npx tsx --conditions=surefoot-source testing/wire-sample.ts
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import {
  addCells,
  addMovingMesh,
  moveMesh,
  setPortalOpen,
  spawnCharacter,
  spawnProjectile,
  type World,
} from "surefoot";
import { setLabel } from "surefoot/net";
import { PROTOCOL_VERSION } from "../src/net/wire/bytes.ts";
import { at, meshAt, slab } from "./moving.ts";
import { addFloor, createNetwork } from "./network.ts";
import { house } from "./rooms.ts";

/** Each message in hexadecimal, by the tick in which it arrived. */
export type WireSample = Record<"up" | "down", Record<number, string>>;

export const SAMPLE_TICKS = 30;
export const SAMPLE_FILE = new URL(`../src/net/samples/protocol-${PROTOCOL_VERSION}.json`, import.meta.url);

export function buildSampleLevel(world: World): void {
  addFloor(world);
  addMovingMesh(world, { ...slab(), position: at(30, 0, 0) });
  addCells(world, house());
}

function record(): WireSample {
  const { world, join, run } = createNetwork(buildSampleLevel, { inputRate: 20 });
  const player = join({ position: at(1, 0, 2) });
  const sample: WireSample = { up: {}, down: {} };
  const owner = spawnCharacter(world, { position: at(5, 0, 0), speed: 3 });
  let now = 0;
  for (const direction of ["up", "down"] as const) {
    const { deliver } = player[direction];
    const keep = (bytes: Uint8Array): void => {
      sample[direction][now] = Buffer.from(bytes).toString("hex");
      deliver(bytes);
    };
    Object.assign(player[direction], { deliver: keep });
  }
  setLabel(owner, { name: "Ada" });
  setPortalOpen(world, "inner", false);
  moveMesh(world, meshAt(world, 1), { position: at(30, 4, 0) });
  setLabel(spawnProjectile(world, { position: at(7, 0.5, 0), radius: 0.25, owner }), { kind: "ball" });
  run(SAMPLE_TICKS, (tick) => {
    now = tick;
    player.client.input.aim.z = tick < 15 ? 0 : 0.5;
  });
  return sample;
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  writeFileSync(SAMPLE_FILE, `${JSON.stringify(record(), null, 2)}\n`);
