// Takes a body up, across and down on to a ledge. It only sets the velocity, so the move collides like any other.

import { isInterrupted } from "../features/modes.ts";
import { type Character, emitEvent, type Step, type Vec3 } from "../index.ts";
import { toLocal, toWorld } from "../math/pose.ts";
import { copyVec3, vec3, zeroVec3 } from "../math/vector.ts";
import { feet, findMotion, followMesh, foreseeFeet, keepFrame, readFeet, releaseMesh } from "./hold.ts";
import type { Ledge } from "./ledge.ts";

declare module "../index.ts" {
  interface EventTypes {
    /** It began to pull itself up to `ledge`, which is `height` metres over its soles. */
    mantle: { character: Character; ledge: Vec3; height: number };
  }
}

/** A pull on to a ledge, in the state of `mantle`, `climb` and `swim`. */
export interface Haul {
  /** Where the soles are going, in metres, in the frame of `mesh`. */
  readonly target: Vec3;
  /** The id of the ledge's mesh if that moves, or 0. */
  mesh: number;
  /** The other fields count only while this is true. */
  isUnderWay: boolean;
  /** Seconds until it gives up. */
  timeLeft: number;
}

/** Seconds that a haul may be held up, by a door or another character, before the body lets go. */
const PATIENCE = 0.25;
/** Metres. */
const ARRIVED = 0.001;

const target = vec3();

export function createHaul(): Haul {
  return { target: { x: 0, y: 0, z: 0 }, mesh: 0, isUnderWay: false, timeLeft: 0 };
}

/** Sets `target` to where the haul ends now. Returns false if its mesh has gone. */
function findTarget(step: Step, haul: Haul): boolean {
  const motion = findMotion(step, haul.mesh);
  if (motion) toWorld(target, haul.target, motion.to);
  else copyVec3(target, haul.mesh === 0 ? haul.target : feet);
  return motion !== null || haul.mesh === 0;
}

function measureRun(): number {
  const x = target.x - feet.x;
  const z = target.z - feet.z;
  return Math.sqrt(x * x + z * z);
}

/** `speed` is in metres per second. */
export function beginHaul(step: Step, haul: Haul, ledge: Ledge, speed: number): void {
  const { world, character, seconds } = step;
  const motion = findMotion(step, ledge.mesh);
  const height = ledge.target.y - feet.y;
  copyVec3(haul.target, copyVec3(target, ledge.target));
  if (motion) toLocal(haul.target, target, motion.to);
  haul.mesh = ledge.mesh;
  haul.isUnderWay = true;
  foreseeFeet(step, haul.mesh);
  haul.timeLeft = (Math.max(0, target.y - feet.y) + measureRun()) / speed + PATIENCE + seconds;
  emitEvent(world, "mantle", { character, ledge: ledge.target, height });
}

export function steerHaul(step: Step, haul: Haul, speed: number): void {
  const { character, seconds, facing } = step;
  foreseeFeet(step, haul.mesh);
  followMesh(step, haul.mesh);
  // A knock-back keeps its velocity, and ends the haul after this move.
  if (isInterrupted(step)) return;
  if (!findTarget(step, haul)) haul.timeLeft = 0;
  const { velocity } = character.state;
  const run = measureRun();
  const rise = Math.max(0, Math.min(target.y - feet.y, speed * seconds));
  const advance = Math.min(run, speed * seconds - rise);
  const share = run > 0 ? advance / run : 0;
  facing.x = target.x - feet.x;
  facing.z = target.z - feet.z;
  velocity.x = (facing.x * share) / seconds;
  velocity.y = run > ARRIVED ? rise / seconds : -speed;
  velocity.z = (facing.z * share) / seconds;
  step.acceleration = 0;
  step.gravity = 0;
  step.wantsJump = false;
  haul.timeLeft -= seconds;
}

/** Call after the move. Returns whether the haul has just ended, by arriving or by failing. */
export function finishHaul(step: Step, haul: Haul): boolean {
  const { state } = step.character;
  keepFrame(step, haul.mesh);
  if (!isInterrupted(step)) {
    readFeet(step);
    findTarget(step, haul);
    const hasArrived = state.support === "ground" && measureRun() <= ARRIVED;
    if (!hasArrived && haul.timeLeft > 0) return false;
    // The pull's speed must not throw the body off a narrow top, or up into the air.
    zeroVec3(state.velocity);
  }
  releaseMesh(step, haul.mesh);
  haul.isUnderWay = false;
  return true;
}
