// The game that the network suites play: everyone runs in loops on rolling ground, and jumps now and then.
import { addMesh, createWorld, type Vec3, type World } from "surefoot";
import { type TriangleMesh, terrain, toMesh } from "../../testing/shapes.ts";
import { TICK_RATE } from "../drivers/driver.ts";

export const SNAPSHOT_RATE = 20;
export const ROOM_SIZE = 16;
export const SPEED = 5;
/** Metres between neighbours at the start, so one player to 100 m². */
const SPACING = 10;
const MARGIN = 24;
const JUMP_PERIOD = 4 * TICK_RATE;
const JUMP_HELD = 10;

export interface Steering {
  move: Vec3;
  jump: boolean;
}

/** Ground for `count` players, with a vertex every `cell` metres. */
export function createGround(count: number, cell = 2): TriangleMesh {
  const range = [-MARGIN, Math.ceil(Math.sqrt(count)) * SPACING + MARGIN] as const;
  return toMesh(terrain((x, z) => 0.3 * Math.sin(x / 2) * Math.cos(z / 3), { x: range, z: range, cell }));
}

export function createField(ground: TriangleMesh): World {
  const world = createWorld({ tickRate: TICK_RATE });
  addMesh(world, ground);
  return world;
}

export function findStart(index: number, count: number): Vec3 {
  const side = Math.ceil(Math.sqrt(count));
  return { x: (index % side) * SPACING, y: 0.4, z: Math.floor(index / side) * SPACING };
}

/** Writes what player `index` asks for at a tick. Its heading changes in every one. */
export function steer(out: Steering, index: number, tick: number): void {
  const seconds = tick / TICK_RATE;
  const turnRate = (index % 2 ? 1 : -1) * (1 + (index % 5) / 5);
  const heading = index + turnRate * seconds + 0.3 * Math.sin(3 * turnRate * seconds);
  out.move.x = Math.sin(heading);
  out.move.z = Math.cos(heading);
  out.jump = (tick + 37 * index) % JUMP_PERIOD < JUMP_HELD;
}
