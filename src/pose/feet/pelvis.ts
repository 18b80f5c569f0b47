// The height of the hips: steady over the bumps of stairs, and low enough for both feet to reach the ground.

import { subtractVec3, vec3 } from "../../base/vector.ts";
import type { Frame } from "../frame.ts";
import { EASY_REACH } from "../limb.ts";
import { locateJoint, type Posture } from "../skeleton.ts";
import { advanceSpring, createSpring, type Spring, settleSpring } from "../spring.ts";
import type { Foot } from "./foot.ts";

/** Heights are in metres. */
export interface Pelvis {
  /** Metres per second at which the body rose over the ground in the last frame. */
  climb: number;
  /** The recent rise for each metre of travel. */
  readonly grade: Spring;
  /** From the body's height to a steady line through it. */
  readonly lag: Spring;
  /** How far under that line the legs need the hips to be. */
  readonly sag: Spring;
  /** From where the pose has the hips to where they are drawn. */
  height: number;
}

/** Seconds over which the hips rise again. It spans a step, so that on a slope they stay down for the next. */
const RECOVERY = 0.3;
/** Seconds before a foot lands at which they begin to make room for it. */
const ANTICIPATION = 0.25;
/** Metres per second squared. */
const MAX_ACCELERATION = 28;
/** The share of a leg's length by which the hips may sink. */
const MAX_SAG = 0.75;

const hip = vec3();
const ankle = vec3();

export function createPelvis(): Pelvis {
  return { climb: 0, grade: createSpring(6), lag: createSpring(9), sag: createSpring(30), height: 0 };
}

/** Takes the jolts out of the body's rise and fall on the ground. */
export function steadyPelvis(pelvis: Pelvis, frame: Frame, isWalking: boolean): void {
  const { lag, grade } = pelvis;
  // The drawn body trails the true one up and down a flight, and the hips should not.
  lag.goal = isWalking ? -frame.character.view.lift : 0;
  if (frame.isBreak) {
    pelvis.climb = 0;
    settleSpring(lag);
  }
  if (frame.isBreak || frame.seconds === 0) return;
  const climb = isWalking ? -frame.ground.carry.position.y / frame.seconds : 0;
  if (isWalking) lag.speed -= climb - pelvis.climb;
  pelvis.climb = climb;
  advanceSpring(lag, frame);
  const { speed } = frame.motion;
  grade.goal = isWalking && speed > 0 ? Math.max(-1, Math.min((climb + lag.speed) / speed, 1)) : 0;
  advanceSpring(grade, frame);
}

/** Lowers `sag.goal` to what a leg needs to reach its goal. */
function makeRoom({ lag, sag }: Pelvis, posture: Posture, { leg, goal, lift, state, remaining }: Foot): void {
  // A foot that is far from landing need not be reached.
  const need = state === "swing" ? 1 - remaining / ANTICIPATION : 1;
  if (state === "loose" || need <= 0) return;
  locateJoint(hip, posture, leg.upper);
  const { x, y, z } = subtractVec3(ankle, locateJoint(ankle, posture, leg.end), hip);
  const reach = Math.max(Math.sqrt(x * x + y * y + z * z), EASY_REACH * leg.length);
  subtractVec3(ankle, goal.position, hip);
  // A foot that is far out to the side could ask for any depth, so it counts as no farther than the pose or this.
  const across = Math.min(ankle.x * ankle.x + ankle.z * ankle.z, Math.max(x * x + z * z, 0.3 * reach * reach));
  const highest = ankle.y - lift + Math.sqrt(Math.max(0, reach * reach - across));
  sag.goal = Math.max(sag.goal, Math.min((lag.value - highest) * Math.min(2 * need, 1), MAX_SAG * leg.length));
}

/** Sets `height`, once the feet have their goals. */
export function lowerPelvis(pelvis: Pelvis, posture: Posture, feet: readonly Foot[], frame: Frame): void {
  const { lag, sag } = pelvis;
  const { seconds, isBreak, isGrounded } = frame;
  sag.goal *= isBreak || !isGrounded ? 0 : Math.exp(-seconds / RECOVERY);
  for (let i = 0; i < feet.length; i++) makeRoom(pelvis, posture, feet[i]);
  const { value, speed } = sag;
  if (isBreak) settleSpring(sag);
  else advanceSpring(sag, frame);
  const most = MAX_ACCELERATION * seconds;
  if (!isBreak && Math.abs(sag.speed - speed) > most) {
    sag.speed = speed + (sag.speed > speed ? most : -most);
    sag.value = value + ((speed + sag.speed) / 2) * seconds;
  }
  pelvis.height = lag.value - sag.value;
}
