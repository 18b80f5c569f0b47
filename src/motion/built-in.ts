// The timing of the built-in clips. It stands apart from their bones, so that a server can run them.
import { type Clip, LEFT_FOOTSTEP, RIGHT_FOOTSTEP } from "../animation/clip.ts";
import type { GuessedTable } from "../animation/guess.ts";
import { clamp } from "../base/vector.ts";

const QUARTER_TURN = Math.PI / 2;

/** Seconds, and for a gait the metres per second that it is drawn for. */
export const TIMING = {
  idle: { duration: 3.2 },
  walk: { duration: 0.9, speed: 1.5 },
  run: { duration: 0.66, speed: 5 },
  jump: { duration: 0.35 },
  fall: { duration: 0.9 },
  land: { duration: 0.6 },
  crouchIdle: { duration: 3.2 },
  crouchWalk: { duration: 0.74, speed: 1.8 },
  swimIdle: { duration: 1.8 },
  swim: { duration: 1.3 },
  climbIdle: { duration: 3.2 },
  climb: { duration: 0.8, speed: 1.3 },
  mantle: { duration: 0.5 },
  wave: { duration: 1.6 },
  walkBackward: { duration: 0.9, speed: 1.25, heading: Math.PI },
  walkLeft: { duration: 0.88, speed: 1.35, heading: QUARTER_TURN },
  walkRight: { duration: 0.88, speed: 1.35, heading: -QUARTER_TURN },
  runBackward: { duration: 0.58, speed: 3.6, heading: Math.PI },
  runLeft: { duration: 0.64, speed: 4.6, heading: QUARTER_TURN },
  runRight: { duration: 0.64, speed: 4.6, heading: -QUARTER_TURN },
  flyIdle: { duration: 2.4 },
  fly: { duration: 1.6 },
  turnLeft: { duration: 0.8, root: [{ time: 0 }, { time: 0.8, yaw: QUARTER_TURN }] },
  turnRight: { duration: 0.8, root: [{ time: 0 }, { time: 0.8, yaw: -QUARTER_TURN }] },
  sit: { duration: 3.6 },
  hit: { duration: 0.5 },
  knockBack: { duration: 0.9 },
  cheer: { duration: 1.8 },
  clap: { duration: 1.8 },
  bow: { duration: 2 },
  shrug: { duration: 1.4 },
  hang: { duration: 2.8 },
  shimmyLeft: { duration: 0.6 },
  shimmyRight: { duration: 0.6 },
  pullUp: { duration: 0.7 },
  vault: { duration: 0.45 },
  wallRunLeft: { duration: 0.6, speed: 5.5 },
  wallRunRight: { duration: 0.6, speed: 5.5 },
  wallJump: { duration: 0.35 },
  slide: { duration: 0.4 },
  glide: { duration: 1.8 },
  swing: { duration: 1.6 },
  zip: { duration: 1.2 },
  dash: { duration: 0.2 },
  ride: { duration: 1.6 },
  dance: { duration: 2 },
} satisfies Record<string, Omit<Clip, "name">>;

export type BuiltInName = keyof typeof TIMING;

export function listBuiltInNames(): BuiltInName[] {
  return Object.keys(TIMING) as BuiltInName[];
}

const MAX_BOUND = 1.7;

/** How much longer, for their length, are the running strides of short legs, which would otherwise be a blur. */
export function findBound(name: BuiltInName, size: number): number {
  return /^(run|wallRun)/.test(name) ? clamp(1 / Math.sqrt(size), 1, MAX_BOUND) : 1;
}

/** `size` is the length of a body's legs, as a share of those that the clips are drawn for. */
export function describeBuiltInClip(name: BuiltInName, size = 1): Clip {
  const timing: Omit<Clip, "name"> = TIMING[name];
  const markers = [
    { name: LEFT_FOOTSTEP, time: 0 },
    { name: RIGHT_FOOTSTEP, time: timing.duration / 2 },
  ];
  const { speed, heading = 0 } = timing;
  return { name, ...timing, ...(speed && { speed: speed * size * findBound(name, size), heading, markers }) };
}

/** Adds to a guessed table what names alone do not say of the built-in clips that it has. */
export function completeTable(table: GuessedTable, builtIn: readonly BuiltInName[]): GuessedTable {
  for (const { cycles } of Object.values(table.stances)) {
    // Unlike a file's, this climb has a known speed, so its feet can keep to the rungs.
    if (builtIn.includes("climb") && table.roles.climbMove === "climb") cycles.climbMove = { clip: "climb" };
    if (builtIn.includes("knockBack")) cycles.knockBack = { clip: "knockBack" };
  }
  return builtIn.includes("wave") ? { ...table, actions: { wave: { clip: "wave", upperBody: true } } } : table;
}
