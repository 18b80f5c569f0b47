// Fits a posed figure to the ground: reads the clip's contacts, moves each foot, lowers the hips and bends the legs.

import { multiplyQuat, rotateVec3 } from "../../base/pose.ts";
import { addVec3, copyVec3, cross, dot, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { Animator } from "../animator.ts";
import type { Figure } from "../figure.ts";
import { EASY_REACH, solveLimb } from "../limb.ts";
import { locateJoint, moveJoint, type Posture, placeJoints } from "../skeleton.ts";
import { normalize, quat, turnAbout, turnBetween, UP } from "../turns.ts";
import { carryFoot, createFoot, type Foot } from "./foot.ts";
import { readFootprint } from "./leg.ts";
import { createPelvis, lowerPelvis, type Pelvis, steadyPelvis } from "./pelvis.ts";
import { type Gait, loosenFoot, moveFoot, resetFoot } from "./step.ts";

export interface Feet {
  readonly both: readonly Foot[];
  readonly pelvis: Pelvis;
  readonly gait: Gait;
  /** Seconds for which they have been off the ground, or not fitted. */
  looseTime: number;
}

/** Seconds after which loose feet are back in their pose. */
const SETTLED = 0.8;
/** Metres per second. A body that moves faster than this without striding is sliding, and its feet go with it. */
const SKID_SPEED = 1;
/** Radians that a heel may rise for a foot that is left behind. */
const MAX_HEEL_LIFT = 0.6;
/** The share of a foot's turn that its knee follows. */
const KNEE_TURN = 0.6;
/** The share of a swinging foot's height that it gives up to rising ground. */
const SPARE_HEIGHT = 0.85;
/** The share of its length to which a swinging leg folds. */
const MIN_REACH = 0.4;
/** Seconds. A landing that is farther off than this is not planned for. */
const MAX_WAIT = 2;

const point = vec3();
const pivot = vec3();
const axis = vec3();
const reach = vec3();
const turn = quat();
const twist = quat();
/** The way of the stride, and the share by which steps are lengthened along it. */
const stride = { way: vec3(), extra: 0.5 };

export function createFeet({ legs, size }: Figure): Feet {
  const gait = { velocity: vec3(), size, isStride: false, isCut: false };
  return { both: legs.map(createFoot), pelvis: createPelvis(), gait, looseTime: SETTLED };
}

function readGait({ feet: { gait, pelvis }, frame: { motion }, playback, spine }: Animator): void {
  gait.isStride = playback.isStride;
  gait.isCut = playback.isCut;
  gait.velocity.x = spine.velocity.x;
  gait.velocity.y = motion.speed > 0 ? pelvis.climb + pelvis.lag.speed : 0;
  gait.velocity.z = spine.velocity.z;
  axis.x = axis.z = 0;
  axis.y = spine.twist.value;
  turnAbout(twist, axis);
  stride.extra = playback.stretch - 1;
  rotateVec3(stride.way, playback.whole.take?.contacts?.heading ?? UP, twist);
}

function stretchStride(centre: Vec3): void {
  const along = dot(centre, stride.way) * stride.extra;
  centre.x += stride.way.x * along;
  centre.z += stride.way.z * along;
}

/** Sets what the clip asks of a foot: where it is, and when and where it is next planted. */
function readClip(foot: Foot, side: number, { posture, frame: { motion }, playback, spine }: Animator): void {
  const { posed, landing } = foot;
  const { take } = playback.whole;
  readFootprint(posed, posture, foot.leg);
  // Until the foot has a goal, that holds the way from its footprint to its ankle.
  subtractVec3(foot.goal.position, locateJoint(point, posture, foot.leg.end), posed.centre);
  subtractVec3(posed.tip, posed.tip, posed.centre);
  stretchStride(posed.centre);
  // Many clips dig in a little, and any may between two poses.
  posed.centre.y = Math.max(posed.centre.y, 0);
  copyVec3(landing.centre, posed.centre);
  landing.yaw = posed.yaw;
  const isSkidding = !playback.isStride && !take?.clip.root && motion.speed > SKID_SPEED;
  foot.wait = isSkidding ? Infinity : 0;
  if (isSkidding || !take?.contacts) return;

  const samples = take.contacts.feet[side];
  const steps = (motion.time / take.clip.duration || 0) * samples.length;
  const index = Math.max(0, Math.min(Math.floor(steps), samples.length - 1));
  const sample = samples[index];
  const isReversed = motion.rate < 0;
  const wait = isReversed ? sample.waitInReverse : sample.wait;
  if (wait === 0) return;
  const past = ((isReversed ? index + 1 - steps : steps - index) * take.clip.duration) / samples.length;
  foot.wait = Math.max(wait - past, 1e-3) / Math.abs(motion.rate);
  const next = isReversed ? sample.landingInReverse : sample.landing;
  if (!next || foot.wait > MAX_WAIT) {
    foot.wait = Infinity;
    return;
  }
  stretchStride(rotateVec3(landing.centre, next.centre, twist));
  landing.yaw = next.yaw + spine.twist.value;
}

function setGoal({ goal, place, posed, normal, lift, turn: yaw }: Foot): void {
  axis.x = axis.z = 0;
  axis.y = yaw;
  multiplyQuat(goal.turn, turnBetween(goal.turn, UP, normal), turnAbout(turn, axis));
  addVec3(goal.position, rotateVec3(goal.position, goal.position, goal.turn), place);
  goal.position.y += posed.centre.y + lift;
  goal.swivel = -KNEE_TURN * yaw;
}

/** A foot that the clip holds high need not rise by as much as the ground does. If it did, its heel would meet its hip. */
function spareKnee({ goal, place, posed, lift, leg, progress }: Foot, posture: Posture, pelvis: Pelvis): void {
  const fold = place.y + lift - pelvis.height;
  const spare = SPARE_HEIGHT * (posed.centre.y - leg.halfSpan / 2);
  if (fold > 0 && spare > 0) goal.position.y -= spare * Math.tanh(fold / spare);
  if (fold <= 0 || progress === 1) return;
  // The ankle is kept under a bowl below the hip, since passing close by would whip the knee round.
  const { x, y, z } = subtractVec3(reach, goal.position, locateJoint(point, posture, leg.upper));
  const nearest = MIN_REACH * leg.length;
  const over = y + nearest - (x * x + z * z) / (3 * nearest) + nearest / 2;
  const eased = over > nearest ? over - nearest / 2 : (over * over) / (2 * nearest);
  if (over > 0) goal.position.y -= Math.min(eased, fold) * Math.min(1, 8 * progress * (1 - progress));
}

/** Rolls a foot that the leg cannot reach on to its toes. */
function raiseHeel({ leg, goal, place, posed, lift, yaw }: Foot, posture: Posture, pelvis: Pelvis): void {
  locateJoint(point, posture, leg.upper);
  subtractVec3(reach, locateJoint(reach, posture, leg.end), point);
  const easy = Math.max(Math.sqrt(dot(reach, reach)), EASY_REACH * leg.length);
  const shortfall = Math.sqrt(dot(subtractVec3(reach, point, goal.position), reach)) - easy;
  if (shortfall <= 0) return;
  addVec3(pivot, rotateVec3(pivot, posed.tip, goal.turn), place).y += posed.centre.y + lift - pelvis.height;
  axis.x = Math.cos(yaw);
  axis.y = 0;
  axis.z = -Math.sin(yaw);
  subtractVec3(goal.position, goal.position, pivot);
  // Metres that the ankle comes nearer to the hip for each radian. Where that is little, the heel stays down.
  const gain = Math.max(0, dot(cross(point, axis, goal.position), normalize(reach)));
  const radians = Math.min((shortfall * gain) / (gain * gain + leg.halfSpan * leg.halfSpan * 0.25), MAX_HEEL_LIFT);
  axis.x *= radians;
  axis.z *= radians;
  turnAbout(turn, axis);
  addVec3(goal.position, rotateVec3(goal.position, goal.position, turn), pivot);
  multiplyQuat(goal.turn, turn, goal.turn);
}

export function fitFeet(animator: Animator, isOn: boolean): void {
  const { figure, posture, frame, feet } = animator;
  const { both, pelvis, gait } = feet;
  const isFitted = isOn && frame.isGrounded;
  steadyPelvis(pelvis, frame, isFitted && feet.looseTime === 0);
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
    setGoal(foot);
  }

  lowerPelvis(pelvis, posture, both, frame);
  for (let side = 0; side < both.length; side++) {
    const foot = both[side];
    // The matrices are those of the hips before they move, so the goals move the other way.
    foot.goal.position.y -= pelvis.height;
    spareKnee(foot, posture, pelvis);
    raiseHeel(foot, posture, pelvis);
    solveLimb(posture, foot.leg, foot.goal);
  }
  point.x = point.z = 0;
  point.y = pelvis.height;
  moveJoint(posture, 0, point);
}
