// Leans a figure out from a wall that it runs along, and puts its feet and a hand on that.

import { rotateVec3, toWorld, turnBetween } from "../../../base/pose.ts";
import { UP } from "../../../base/up.ts";
import {
  addScaled,
  copyVec3,
  cross,
  distance,
  dot,
  lerpVec3,
  scaleVec3,
  subtractVec3,
  type Vec3,
  vec3,
} from "../../../base/vector.ts";
import type { Animator } from "../../animator.ts";
import type { Leg } from "../../feet/leg.ts";
import { type Frame, followTether, tie } from "../../frame.ts";
import { locateJoint, type Posture, pointToModel, vectorToModel } from "../../skeleton.ts";
import { normalize, quat } from "../../turns.ts";
import type { Grip } from "../grip.ts";
import { pivotOn } from "./carriage.ts";
import { createProbe, probeSurface } from "./probe.ts";

/** Radians by which the legs slope out from the wall. */
const LEAN = 0.4;
/** The share of a leg's length by which the hips are from the wall, and the least metres for a person's shoulders. */
const HIP_GAP = 0.48;
const MIN_HIP_GAP = 0.3;
/** The share of the way from level to the wall's own slope by which a running sole is turned. */
const SOLE_TURN = 0.6;
/** A leg that spans less than this share of its length is in its swing, and comes off the wall by a share of the rest. */
const STANCE_SPAN = 0.8;
const SWING_GAP = 0.7;
/** Shares of an arm's length: how far ahead of and under its shoulder a hand trails, and from its wrist to the wall. */
const HAND_AHEAD = 0.4;
const HAND_UNDER = 0.15;
const WRIST_GAP = 0.07;
/** Metres beyond the body's side within which the wall is felt for. */
const REACH = 0.6;

const probe = createProbe();
const hips = vec3();
const ankle = vec3();
const point = vec3();
const turn = quat();

/** Moves the probe's point straight to the wall. It is felt for from the body's axis, which is surely outside. */
function feelWall(frame: Frame): boolean {
  const { direction } = frame.handhold;
  addScaled(probe.point, probe.point, direction, -(probe.point.x * direction.x + probe.point.z * direction.z));
  scaleVec3(probe.direction, direction, -1);
  probe.range = frame.character.settings.radius + REACH;
  return probeSurface(probe, frame);
}

function locateMiddle(out: Vec3, posture: Posture, left: number, right: number): Vec3 {
  return lerpVec3(out, locateJoint(out, posture, left), locateJoint(point, posture, right), 0.5);
}

/** A clip that was made for the wall leans already, and any other is given what it lacks. */
export function carryAlongWall({ figure, posture, frame, holds: { carriage } }: Animator): void {
  const { direction } = frame.handhold;
  const { legs } = figure;
  locateMiddle(hips, posture, legs[0].upper, legs[1].upper);
  subtractVec3(ankle, hips, locateMiddle(ankle, posture, legs[0].end, legs[1].end));
  const lean = Math.atan2(dot(ankle, direction), ankle.y);
  scaleVec3(carriage.tilt, cross(carriage.tilt, UP, direction), Math.max(0, LEAN - lean));
  copyVec3(probe.point, hips);
  if (feelWall(frame)) {
    const wanted = Math.max(HIP_GAP * legs[0].length, MIN_HIP_GAP * figure.size);
    scaleVec3(carriage.shift, direction, wanted - dot(subtractVec3(point, hips, probe.point), direction));
  }
  pivotOn(carriage, hips);
}

/** How far a point of the foot reaches from the ankle towards the wall, once the foot has turned. */
function measureDepth(normal: Readonly<Vec3>): number {
  return -dot(rotateVec3(point, subtractVec3(point, point, ankle), turn), normal);
}

/** Takes a grip's point from a place on a wall to where the ankle is when the foot touches there. */
export function setSoleOnWall(posture: Posture, grip: Grip, normal: Readonly<Vec3>, turnShare: number): void {
  const leg = grip.leg as Leg;
  turnBetween(turn, UP, normalize(lerpVec3(grip.pointing, UP, normal, turnShare)));
  locateJoint(ankle, posture, leg.end);
  pointToModel(point, posture, leg.end, leg.heel);
  const heel = measureDepth(normal);
  pointToModel(point, posture, leg.toes, leg.tip);
  const depth = Math.max(heel, measureDepth(normal));
  rotateVec3(point, normalize(vectorToModel(point, posture, leg.end, leg.left)), turn);
  addScaled(grip.point, grip.point, normal, depth + leg.halfWidth * Math.abs(dot(point, normal)));
}

function trailHand(grip: Grip, frame: Frame): void {
  const { root, limb, side, pointing } = grip;
  const { direction } = frame.handhold;
  copyVec3(probe.point, root).y -= HAND_UNDER * limb.length;
  probe.point.z += HAND_AHEAD * limb.length;
  grip.on = side * direction.x < 0 && feelWall(frame) ? "wall" : "nothing";
  addScaled(grip.point, probe.point, direction, WRIST_GAP * limb.length);
  pointing.x = 0;
  pointing.y = pointing.z = Math.SQRT1_2;
}

/** Each foot keeps its place in the stride, and meets the wall when its leg is stretched. */
export function runOnWall(posture: Posture, grip: Grip, frame: Frame): void {
  const { leg, root } = grip;
  if (!leg) {
    trailHand(grip, frame);
    return;
  }
  const { direction } = frame.handhold;
  const span = distance(locateJoint(probe.point, posture, leg.end), root);
  grip.on = feelWall(frame) ? "wall" : "nothing";
  addScaled(grip.point, probe.point, direction, SWING_GAP * Math.max(0, STANCE_SPAN * leg.length - span));
  setSoleOnWall(posture, grip, direction, SOLE_TURN);
}

/** The right foot is left where it kicked off, for as long as its leg reaches. */
export function kickOffWall(posture: Posture, grip: Grip, frame: Frame): void {
  const { leg, side, anchor, tether, root } = grip;
  if (!leg || side > 0) {
    grip.on = "nothing";
    return;
  }
  if (grip.on === "kick") {
    followTether(tether, frame);
    toWorld(anchor, anchor, tether.carry);
  } else {
    copyVec3(probe.point, root).y -= leg.length / 3;
    grip.on = feelWall(frame) ? "kick" : "nothing";
    copyVec3(anchor, probe.point);
    tie(tether, frame, frame.heldMesh);
  }
  copyVec3(grip.point, anchor);
  setSoleOnWall(posture, grip, frame.handhold.direction, SOLE_TURN);
}
