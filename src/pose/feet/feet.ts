// Fits a posed figure to the ground: reads the clip's contacts, moves each foot, lowers the hips and bends the legs.

import { rotateVec3 } from "../../base/pose.ts";
import { copyVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { Animator } from "../animator.ts";
import type { Figure } from "../figure.ts";
import { moveJoint, placeJoints } from "../skeleton.ts";
import { quat, turnAbout } from "../turns.ts";
import { carryFoot, createFoot, type Foot } from "./foot.ts";
import { type Footprint, readFootprint } from "./leg.ts";
import { createPelvis, lowerPelvis, type Pelvis, steadyPelvis } from "./pelvis.ts";
import { reachFoot } from "./reach.ts";
import { type Gait, loosenFoot, moveFoot, resetFoot } from "./step.ts";

export interface Feet {
  readonly both: readonly Foot[];
  readonly pelvis: Pelvis;
  readonly gait: Gait;
  /** The way of the stride, and the share by which steps are lengthened along it. Both ease from clip to clip. */
  readonly way: Vec3;
  extra: number;
  /** Seconds for which they have been off the ground, or not fitted. */
  looseTime: number;
}

/** Seconds after which loose feet are back in their pose. */
const SETTLED = 0.8;
/** Metres per second at which the floor falls away from loose feet. */
const FLOOR_DROP = 6;
/** Metres per second. A body that moves faster than this without striding is sliding, and its feet go with it. */
const SKID_SPEED = 1;
/** Seconds. A landing that is farther off than this is not planned for. */
const MAX_WAIT = 2;
/** Per second. */
const STRETCH_RATE = 20;
/** Leg lengths that feet are set down uphill, for each unit of grade. It spares the lower leg, and so the hips. */
const UPHILL_SHIFT = 0.2;

const point = vec3();
const twist = quat();

export function createFeet({ legs, size }: Figure): Feet {
  const gait = { velocity: vec3(), shift: vec3(), size, isStride: false, isCut: false };
  return { both: legs.map(createFoot), pelvis: createPelvis(), gait, way: vec3(), extra: 0, looseTime: SETTLED };
}

function readGait({ figure, feet, frame: { motion, seconds }, playback, spine }: Animator): void {
  const { gait, pelvis, way } = feet;
  gait.isStride = playback.isStride;
  gait.isCut = playback.isCut;
  gait.velocity.x = spine.velocity.x;
  gait.velocity.y = motion.speed > 0 ? pelvis.climb + pelvis.lag.speed : 0;
  gait.velocity.z = spine.velocity.z;
  const uphill = gait.isStride && motion.speed > 0 ? (UPHILL_SHIFT * pelvis.grade.value) / motion.speed : 0;
  gait.shift.x = gait.velocity.x * uphill * figure.legs[0].length;
  gait.shift.z = gait.velocity.z * uphill * figure.legs[0].length;

  point.x = point.z = 0;
  point.y = spine.twist.value;
  turnAbout(twist, point);
  const share = Math.min(STRETCH_RATE * seconds, 1);
  feet.extra += (playback.stretch - 1 - feet.extra) * share;
  const contacts = playback.whole.take?.contacts;
  if (!gait.isStride || !contacts) return;
  rotateVec3(point, contacts.heading, twist);
  way.x += (point.x - way.x) * share;
  way.z += (point.z - way.z) * share;
}

function stretchStride({ centre }: Footprint, { way, extra }: Feet): void {
  const along = (centre.x * way.x + centre.z * way.z) * extra;
  centre.x += way.x * along;
  centre.z += way.z * along;
}

/** Sets what the clip asks of a foot: where it is, and when and where it is next planted or lifted. */
function readClip(foot: Foot, side: number, { posture, frame: { motion }, playback, spine, feet }: Animator): void {
  const { posed, next } = foot;
  const { take } = playback.whole;
  readFootprint(posed, posture, foot.leg);
  stretchStride(posed, feet);
  // Many clips dig in a little, and any may between two poses. Off the ground they may hang lower, as a rider's do.
  posed.centre.y = Math.max(posed.centre.y, -FLOOR_DROP * feet.looseTime);
  copyVec3(next.centre, posed.centre);
  next.yaw = posed.yaw;
  const isSkidding = !playback.isStride && !take?.clip.root && motion.speed > SKID_SPEED;
  foot.wait = isSkidding ? Infinity : 0;
  foot.stay = Infinity;
  if (isSkidding || !take?.contacts) return;

  const samples = take.contacts.feet[side];
  const steps = (motion.time / take.duration || 0) * samples.length;
  const index = Math.max(0, Math.min(Math.floor(steps), samples.length - 1));
  const { isPlanted } = samples[index];
  const change = motion.rate < 0 ? samples[index].previous : samples[index].next;
  const past = ((motion.rate < 0 ? index + 1 - steps : steps - index) * take.duration) / samples.length;
  const seconds = change ? Math.max(change.wait - past, 1e-3) / Math.abs(motion.rate) : Infinity;
  if (!isPlanted) foot.wait = seconds > MAX_WAIT ? Infinity : seconds;
  if (!change || seconds > MAX_WAIT) return;
  if (isPlanted) foot.stay = seconds;
  const { centre, yaw, ankle, hip, span } = change.footprint;
  rotateVec3(next.centre, centre, twist).y = Math.max(centre.y, 0);
  rotateVec3(next.ankle, ankle, twist);
  rotateVec3(next.hip, hip, twist);
  next.yaw = yaw + spine.twist.value;
  next.span = span;
  stretchStride(next, feet);
}

export function fitFeet(animator: Animator, isOn: boolean): void {
  const { figure, posture, frame, feet } = animator;
  const { both, pelvis, gait } = feet;
  const isFitted = isOn && frame.isGrounded;
  steadyPelvis(pelvis, frame, both[0], isFitted && feet.looseTime === 0);
  feet.looseTime = isFitted ? 0 : feet.looseTime + frame.seconds + Number.MIN_VALUE;
  if (feet.looseTime >= SETTLED) return;

  placeJoints(posture, figure.legJoints);
  readGait(animator);
  for (let side = 0; side < both.length; side++) {
    const foot = both[side];
    readClip(foot, side, animator);
    if (!isFitted) loosenFoot(foot, frame);
    else if (frame.isBreak) resetFoot(foot, gait, frame);
    else {
      if (foot.state !== "loose") carryFoot(foot, frame);
      moveFoot(foot, both[1 - side], gait, frame);
    }
  }

  lowerPelvis(pelvis, both, gait, frame);
  for (let side = 0; side < both.length; side++) reachFoot(posture, both[side], pelvis);
  point.x = point.z = 0;
  point.y = pelvis.height;
  moveJoint(posture, 0, point);
}
