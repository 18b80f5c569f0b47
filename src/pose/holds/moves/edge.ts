// Hangs a figure from an edge, walks its hands and feet along that, and takes it up or over.

import { toWorld } from "../../../base/pose.ts";
import { addScaled, clamp, copyVec3, distance, lerpVec3, scaleVec3, type Vec3, vec3 } from "../../../base/vector.ts";
import type { Animator } from "../../animator.ts";
import { ease } from "../../clips/curves.ts";
import { type Frame, followTether, tie } from "../../frame.ts";
import { locateJoint, type Posture } from "../../skeleton.ts";
import type { Grip } from "../grip.ts";
import { INSET } from "../ledge.ts";
import { createProbe, probeSurface } from "./probe.ts";
import { setSoleOnWall } from "./wall.ts";

/** The share of its height by which a hanging body's soles are under the edge. */
const HANG_DEPTH = 1.1;
/** The share of a pull-up that is done when the soles are level with the top, and of a vault when they pass the edge. */
const RISEN = 0.7;
const OVER_EDGE = 0.4;
/** The share of a vault at which its hand leaves the top. */
const PUSH_OFF = 0.65;
/** Shares of the body's height: how far before an edge a vault begins, and how far past it that ends. */
const RUN_UP = 0.75;
const RUN_OUT = 0.75;
/** Shares of an arm's length in a vault: from the shoulder down to the top, and the most that the figure dips for that. */
const PLANTED_ARM = 0.8;
const VAULT_DIP = 0.4;
/** The share of an arm's length by which its hand is then put to the side, since the trunk leans that way. */
const VAULT_SPREAD = 0.3;
/** The share of its distance from a hurdle's edge that the figure is drawn nearer. */
const VAULT_LINGER = 0.25;
/** Metres from the wall to a person's shoulders, and the share of an arm's length that this may be at most. */
const CLEARANCE = 0.24;
const MAX_CLEARANCE = 0.62;
/** The share of an arm's length by which the shoulders hang under the edge. */
const DROP = 0.72;
/** Shares of a limb's length: how far out from its root it is put, how far it is left behind, and how far it lifts to step. */
const SPREAD = 0.1;
const RANGE = 0.26;
const ARC = 0.08;
/** The share of a leg's length by which a braced foot is under its hip, on the left and on the right. */
const FOOT_DROP = [0.76, 0.86];
/** Seconds that a step takes. */
const STEP_TIME = 0.14;
/** Metres round where an edge is said to be, within which it is felt for. */
const SLACK = 0.25;
/** Metres under the top at which its face is felt for. */
const LIP = 0.02;
/** A hand that finds the edge has ended tries these shares of the way out from the body's middle. */
const RETREATS = [1, 0.6, 0.3, 0];

const probe = createProbe();
const target = vec3();

/** Metres from the body's axis to the face under the edge, negative once it is past. */
function measureGap({ handhold: { point, direction } }: Frame): number {
  return -(point.x * direction.x + point.z * direction.z);
}

/** How far it has come up on to a top, or over a hurdle, from 0 to 1. */
export function measureProgress(frame: Frame): number {
  const { kind, point } = frame.handhold;
  const { height, radius } = frame.character.settings;
  const gap = measureGap(frame);
  if (kind === "hurdle") {
    const rate = gap > 0 ? OVER_EDGE / RUN_UP : (1 - OVER_EDGE) / RUN_OUT;
    return clamp(OVER_EDGE - (rate * gap) / height, 0, 1);
  }
  const risen = clamp(1 - point.y / (HANG_DEPTH * height), 0, 1);
  return RISEN * risen + (1 - RISEN) * risen * clamp((radius - gap) / (2 * radius), 0, 1);
}

/** On a sloping edge one hand is above `middle`, and its arm must reach that. */
function findHigherHold(grips: readonly Grip[], middle: number): number {
  let highest = middle;
  for (let i = 0; i < grips.length; i++) if (grips[i].on === "ledge") highest = Math.max(highest, grips[i].anchor.y);
  return Math.min(highest, middle + SLACK);
}

/** Brings the shoulders to where the arms hang from the edge, and less so as the body rises. */
export function carryAtEdge({ figure, frame, holds }: Animator, shoulders: Readonly<Vec3>): void {
  const { kind, point, direction } = frame.handhold;
  const { shift } = holds.carriage;
  const arm = figure.arms[0].length;
  const progress = kind === "ledge" ? 0 : measureProgress(frame);
  const clearance = Math.min(CLEARANCE * figure.size, MAX_CLEARANCE * arm);
  const gap = measureGap(frame) + shoulders.x * direction.x + shoulders.z * direction.z;
  scaleVec3(shift, direction, Math.min(0, clearance - gap) * (1 - ease(progress, 0.2, RISEN)));
  const depth = HANG_DEPTH * frame.character.settings.height;
  if (kind === "ledge") shift.y = findHigherHold(holds.grips, point.y) - DROP * arm - shoulders.y;
  else shift.y = (depth - DROP * arm - figure.shoulderHeight) * clamp(point.y / depth, 0, 1);
}

/** The capsule rises early and clears the top by far. The figure keeps low and near the edge, where its hand is. */
export function carryOverHurdle({ figure, posture, frame, holds: { carriage } }: Animator): void {
  const { point, direction } = frame.handhold;
  const [arm] = figure.arms;
  const progress = measureProgress(frame);
  const share = ease(progress, 0, 0.15) * (1 - ease(progress, 0.55, 0.85));
  const excess = locateJoint(target, posture, arm.upper).y - point.y - PLANTED_ARM * arm.length;
  const room = Math.max(0, -point.y) + VAULT_DIP * arm.length;
  scaleVec3(carriage.shift, direction, -VAULT_LINGER * measureGap(frame) * share);
  carriage.shift.y = -clamp(excess, 0, room) * share;
}

/** Puts the probe on the face under the edge, as that is said to be, at its own place along it. */
function moveToFace(frame: Frame): void {
  const { direction } = frame.handhold;
  const { point } = probe;
  const out = measureGap(frame) + point.x * direction.x + point.z * direction.z;
  point.x -= direction.x * out;
  point.z -= direction.z * out;
}

/** Moves the probe from near the face on to it. */
function feelFace(frame: Frame, depth: number): boolean {
  const { direction } = frame.handhold;
  addScaled(probe.point, probe.point, direction, SLACK);
  scaleVec3(probe.direction, direction, -1);
  probe.range = SLACK + depth;
  return probeSurface(probe, frame);
}

/** Sets `target` to the place on top for a palm that would be `aside` metres to the left. */
function findPalmPlace(frame: Frame, aside: number): void {
  const { point: edge, direction } = frame.handhold;
  const { point } = probe;
  for (let i = 0; i < RETREATS.length; i++) {
    point.x = aside * RETREATS[i];
    point.y = edge.y;
    point.z = 0;
    moveToFace(frame);
    addScaled(target, point, direction, -INSET);
    copyVec3(point, target).y += SLACK;
    probe.direction.x = probe.direction.z = 0;
    probe.direction.y = -1;
    probe.range = 2 * SLACK;
    if (!probeSurface(probe, frame)) continue;
    copyVec3(target, point);
    point.y -= LIP;
    if (feelFace(frame, 0)) addScaled(target, point, direction, -INSET).y += LIP;
    return;
  }
}

/** Sets `target` to the place on the wall for a foot, unless there is none under the edge. */
function findFootPlace({ root, limb, side }: Grip, frame: Frame, aside: number): boolean {
  const { point } = probe;
  point.x = aside;
  point.y = root.y - FOOT_DROP[side > 0 ? 0 : 1] * limb.length;
  point.z = 0;
  moveToFace(frame);
  const isFound = feelFace(frame, SLACK);
  copyVec3(target, point);
  return isFound;
}

/** Keeps a limb where it is on the mesh until the body leaves it behind, and then moves it on to `target`. */
function stepAlong(grip: Grip, other: Grip, frame: Frame, isNew: boolean): void {
  const { anchor, tether, limb } = grip;
  if (isNew || frame.isBreak) {
    copyVec3(anchor, target);
    tie(tether, frame, frame.heldMesh);
    grip.progress = 1;
    return;
  }
  followTether(tether, frame);
  toWorld(anchor, anchor, tether.carry);
  if (tether.mover !== frame.heldMesh) tie(tether, frame, frame.heldMesh);
  // While it travels, the target leads by a range, so the limb swings as far ahead as behind.
  const strain = distance(anchor, target) / (RANGE * limb.length * (Math.abs(frame.sideSpeed) > 0 ? 2 : 0.5));
  const mayStep = frame.handhold.kind === "ledge" && strain > (other.progress === 1 ? 0.8 : 1.2);
  if (grip.progress === 1 && mayStep) grip.progress = 0;
  if (grip.progress === 1) return;
  const left = 1 - ease(grip.progress, 0, 1);
  grip.progress = Math.min(grip.progress + frame.seconds / STEP_TIME, 1);
  // Frames that divide the step's time can leave it a rounding error from its end.
  lerpVec3(anchor, target, anchor, left > 0 ? (1 - ease(grip.progress, 0, 1)) / left : 0);
}

/** `other` is the same limb on the other side. */
export function holdEdge(posture: Posture, grip: Grip, other: Grip, frame: Frame): void {
  const { leg, limb, root, side, point, anchor } = grip;
  const { kind, direction } = frame.handhold;
  const lead = kind === "ledge" ? Math.sign(frame.sideSpeed) * RANGE : 0;
  const aside = root.x + (side * (kind === "hurdle" ? VAULT_SPREAD : SPREAD) + lead) * limb.length;
  const was = grip.on;
  grip.on = "nothing";
  if (leg && (kind !== "ledge" || !findFootPlace(grip, frame, aside))) return;
  // One hand takes a vault's weight, and the legs pass where the other would be.
  if (kind === "hurdle" && measureProgress(frame) > (side > 0 ? PUSH_OFF : OVER_EDGE / 2)) return;
  if (!leg) findPalmPlace(frame, aside);
  grip.on = leg ? "wall" : "ledge";
  stepAlong(grip, other, frame, was !== grip.on);
  const lift = 4 * grip.progress * (1 - grip.progress) * ARC * limb.length;
  copyVec3(point, anchor);
  if (!leg) {
    point.y += lift;
    return;
  }
  addScaled(point, point, direction, lift);
  setSoleOnWall(posture, grip, direction, 0);
}
