// Turns the trunk and head: back from legs that strafe, into turns and changes of speed, and towards what is looked at.

import { multiplyQuat, rotateVec3 } from "../base/pose.ts";
import { clamp, isZeroVec3, subtractVec3, type Vec3, vec3 } from "../base/vector.ts";
import type { Figure, JointShare } from "./figure.ts";
import { type Frame, pointToBody, vectorToBody } from "./frame.ts";
import { locateJoint, moveJoint, type Posture, placeJoints, turnJoint } from "./skeleton.ts";
import { advanceSpring, createSpring, type Spring, settleSpring } from "./spring.ts";
import { quat, turnAbout } from "./turns.ts";

/** A point in the world, the character's own `input.aim`, or nothing. */
export type LookTarget = Readonly<Vec3> | "aim" | null;

/** Angles are in radians. */
export interface Spine {
  /** How far the legs are turned to the left. */
  readonly twist: Spring;
  readonly leanLeft: Spring;
  readonly leanAhead: Spring;
  readonly lookLeft: Spring;
  readonly lookUp: Spring;
  /** Level metres per second in the last frame, in the character's frame. */
  readonly velocity: Vec3;
}

/** Radians for each metre per second squared, and at most. */
const LEAN = 0.02;
const MAX_LEAN = 0.3;
/** Radians for each unit of grade. */
const HILL_LEAN = 0.35;
/** Radians that it looks to a side, and up or down. What is farther round than `BEHIND` it gives up on. */
const MAX_LOOK_YAW = 1.3;
const MAX_LOOK_PITCH = 0.9;
const BEHIND = 2.4;
/** The share of a look that the waist makes. */
const WAIST_LOOK = 0.3;
const TOP = /* @__PURE__ */ Int32Array.of(0);

const point = vec3();
const way = vec3();
/** Radians of pitch, yaw and roll. */
const angles = vec3();
const turn = quat();
const tilt = quat();

export function createSpine(): Spine {
  return {
    twist: createSpring(24),
    leanLeft: createSpring(12),
    leanAhead: createSpring(12),
    lookLeft: createSpring(14),
    lookUp: createSpring(14),
    velocity: vec3(),
  };
}

/** Turns the whole figure to stride the way that it travels. `bendSpine` turns the chest back. */
export function twistLegs(posture: Posture, { twist }: Spine, frame: Frame): void {
  twist.goal = frame.motion.twist;
  if (frame.isBreak) settleSpring(twist);
  advanceSpring(twist, frame);
  turnLegs(posture, twist);
}

export function turnLegs(posture: Posture, twist: Spring): void {
  if (twist.value === 0) return;
  placeJoints(posture, TOP);
  way.x = way.z = 0;
  way.y = twist.value;
  turnJoint(posture, 0, turnAbout(turn, way));
  locateJoint(point, posture, 0);
  moveJoint(posture, 0, subtractVec3(way, rotateVec3(way, point, turn), point));
}

export function updateLean({ leanLeft, leanAhead, velocity }: Spine, frame: Frame, grade: Spring, isOn: boolean): void {
  const { seconds, motion } = frame;
  if (seconds === 0) return;
  rotateVec3(point, velocity, frame.ground.carry.rotation);
  velocity.x = motion.speed * Math.sin(motion.heading);
  velocity.z = motion.speed * Math.cos(motion.heading);
  // Speed changes once a tick, so in short frames it comes in spikes. The limit waits until the spring has spread them.
  const scale = isOn && frame.isGrounded && !frame.isBreak ? LEAN / seconds : 0;
  const uphill = scale > 0 && motion.speed > 0 ? (HILL_LEAN * Math.max(0, grade.value)) / motion.speed : 0;
  leanLeft.goal = (velocity.x - point.x) * scale + velocity.x * uphill;
  leanAhead.goal = (velocity.z - point.z) * scale + velocity.z * uphill;
  advanceSpring(leanLeft, frame);
  advanceSpring(leanAhead, frame);
}

/** Writes the way to a target in the character's frame, or returns false if there is nothing to look at. */
function findGaze(out: Vec3, posture: Posture, figure: Figure, frame: Frame, target: LookTarget): boolean {
  if (target === null || figure.neck.length === 0) return false;
  if (target === "aim") return !isZeroVec3(vectorToBody(out, frame.character.input.aim, frame));
  placeJoints(posture, figure.spineJoints);
  // A game's kind of vector would slow the helpers that the step shares.
  out.x = target.x;
  out.y = target.y;
  out.z = target.z;
  locateJoint(point, posture, figure.neck[figure.neck.length - 1].joint);
  subtractVec3(out, pointToBody(out, out, frame), point);
  return true;
}

export function updateLook(posture: Posture, figure: Figure, spine: Spine, frame: Frame, target: LookTarget): void {
  const { lookLeft, lookUp } = spine;
  lookLeft.goal = lookUp.goal = 0;
  if (findGaze(way, posture, figure, frame, target)) {
    const yaw = Math.atan2(way.x, way.z);
    if (Math.abs(yaw) < BEHIND) {
      lookLeft.goal = clamp(yaw, -MAX_LOOK_YAW, MAX_LOOK_YAW);
      lookUp.goal = clamp(Math.atan2(way.y, Math.sqrt(way.x * way.x + way.z * way.z)), -MAX_LOOK_PITCH, MAX_LOOK_PITCH);
    }
  }
  advanceSpring(lookLeft, frame);
  advanceSpring(lookUp, frame);
}

/** Shares `angles` out. The matrices are those from before any turn, so each joint tilts about axes that have yawed. */
function turnJoints(posture: Posture, joints: readonly JointShare[]): void {
  for (let i = 0; i < joints.length; i++) {
    const { joint, share } = joints[i];
    way.x = angles.x * share;
    way.y = 0;
    way.z = angles.z * share;
    turnAbout(tilt, way);
    way.x = way.z = 0;
    way.y = angles.y * share;
    turnJoint(posture, joint, multiplyQuat(turn, turnAbout(turn, way), tilt));
  }
}

/** Sets the tilt of `angles` from one about the character's own axes, for a trunk that the legs' twist has turned. */
function twistTilt({ value }: Spring): void {
  const { x: pitch, z: roll } = angles;
  angles.x = pitch * Math.cos(value) + roll * Math.sin(value);
  angles.z = roll * Math.cos(value) - pitch * Math.sin(value);
}

export function bendSpine(posture: Posture, figure: Figure, spine: Spine): void {
  const { twist, leanLeft, leanAhead, lookLeft, lookUp } = spine;
  const isLooking = lookLeft.value !== 0 || lookUp.value !== 0;
  if (!isLooking && twist.value === 0 && leanLeft.value === 0 && leanAhead.value === 0) return;
  placeJoints(posture, isLooking ? figure.spineJoints : figure.waistJoints);
  const ofWaist = figure.waist.length > 0 ? WAIST_LOOK : 0;
  angles.y = lookLeft.value * ofWaist - twist.value;
  angles.x = MAX_LEAN * Math.tanh(leanAhead.value / MAX_LEAN) - lookUp.value * ofWaist;
  angles.z = -MAX_LEAN * Math.tanh(leanLeft.value / MAX_LEAN);
  twistTilt(twist);
  turnJoints(posture, figure.waist);
  if (!isLooking) return;
  angles.y = lookLeft.value * (1 - ofWaist);
  angles.x = -lookUp.value * (1 - ofWaist);
  angles.z = 0;
  twistTilt(twist);
  turnJoints(posture, figure.neck);
}
