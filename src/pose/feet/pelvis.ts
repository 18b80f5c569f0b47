// The height of the hips: steady over the bumps of stairs, and low enough for both feet to reach the ground.

import { rotateVec3, turnBetween } from "../../base/pose.ts";
import { UP } from "../../base/up.ts";
import { addVec3, copyVec3, subtractVec3, vec3 } from "../../base/vector.ts";
import type { Frame } from "../frame.ts";
import { EASY_REACH } from "../limb.ts";
import { advanceSpring, createSpring, type Spring, settleSpring } from "../spring.ts";
import { quat } from "../turns.ts";
import type { Foot } from "./foot.ts";
import type { Footprint } from "./leg.ts";
import type { Gait } from "./step.ts";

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
/** Seconds by which they are asked to be down early, since they follow late. */
const ANTICIPATION = 0.12;
/** Metres per second squared: at which they sink ahead of need, and at most. */
const DESCENT = 8;
const MAX_ACCELERATION = 28;
/** The share of a leg's length by which the hips may sink. */
const MAX_SAG = 0.75;
/** The square of the share of its length that a leg is taken to reach sideways, at most. */
const MAX_SPLAY = 0.3;

/** Where a foot will be in the character's frame, and in how long. */
const moment = { place: vec3(), seconds: 0.5 };
const reach = vec3();
const tilt = quat();

export function createPelvis(): Pelvis {
  return { climb: 0, grade: createSpring(6), lag: createSpring(9), sag: createSpring(30), height: 0 };
}

/** Takes the jolts out of the body's rise and fall on the ground. `normal` is that under a foot. */
export function steadyPelvis(pelvis: Pelvis, frame: Frame, { normal }: Foot, isWalking: boolean): void {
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
  // A standing body is ready for the slope ahead, or its first step would be a lunge.
  const rise = speed > 0 ? (climb + lag.speed) / speed : -normal.z / normal.y;
  grade.goal = isWalking ? Math.max(-1, Math.min(rise, 1)) : 0;
  advanceSpring(grade, frame);
}

/** Lowers `sag.goal` to what a leg needs in order to stand as a footprint does, at `moment`. */
function makeRoom({ lag, sag }: Pelvis, { leg, hold }: Foot, { centre, ankle, hip, span }: Footprint): void {
  const { place, seconds } = moment;
  const length = Math.max(span, EASY_REACH * leg.length);
  addVec3(reach, rotateVec3(reach, ankle, turnBetween(tilt, UP, hold.normal)), place).y += centre.y;
  const { x, y, z } = subtractVec3(reach, reach, hip);
  // A foot that is far out to the side could ask for any depth, so it counts as no farther than the pose or this.
  subtractVec3(reach, addVec3(reach, centre, ankle), hip);
  const across = Math.min(x * x + z * z, Math.max(reach.x * reach.x + reach.z * reach.z, MAX_SPLAY * length * length));
  const need = lag.value - y - Math.sqrt(Math.max(0, length * length - across));
  const early = Math.max(0, seconds - ANTICIPATION);
  sag.goal = Math.max(sag.goal, Math.min(need, MAX_SAG * leg.length) - (DESCENT * early * early) / 2);
}

/** A leg reaches farthest as its foot lands and as it leaves, so the hips get ready for whichever comes next. */
function makeRoomForFoot(pelvis: Pelvis, foot: Foot, { velocity }: Gait): void {
  const { state, place, hold, wait, stay } = foot;
  if (state === "loose") return;
  const isLanding = state === "swing" && wait < Infinity;
  if (!isLanding) {
    copyVec3(moment.place, place);
    moment.seconds = 0;
    makeRoom(pelvis, foot, foot.posed);
  }
  const seconds = isLanding ? wait : stay;
  if (seconds === Infinity) return;
  const { x, y, z } = state === "planted" ? place : hold.point;
  moment.place.x = x - velocity.x * seconds;
  moment.place.y = y - velocity.y * seconds;
  moment.place.z = z - velocity.z * seconds;
  moment.seconds = seconds;
  makeRoom(pelvis, foot, foot.next);
}

/** Sets `height`, once the feet have their places. */
export function lowerPelvis(pelvis: Pelvis, feet: readonly Foot[], gait: Gait, frame: Frame): void {
  const { lag, sag } = pelvis;
  const { seconds, isBreak, isGrounded } = frame;
  sag.goal *= isBreak || !isGrounded ? 0 : Math.exp(-seconds / RECOVERY);
  for (let i = 0; i < feet.length; i++) makeRoomForFoot(pelvis, feet[i], gait);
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
