// Hangs a figure from a rope or under a cable.

import { UP } from "../../../base/up.ts";
import { addScaled, copyVec3, cross, dot, scaleVec3, subtractVec3, type Vec3, vec3 } from "../../../base/vector.ts";
import type { Animator } from "../../animator.ts";
import { ease } from "../../clips/curves.ts";
import type { Frame } from "../../frame.ts";
import { normalize } from "../../turns.ts";
import { type Grip, PALM } from "../grip.ts";
import { pivotOn } from "./carriage.ts";

/** Radians that a body leans with its rope, at most. */
const MAX_TILT = 1.2;
/** Shares of an arm's length from the shoulder: to the wrist on a rope, and to a cable. */
const ROPE_REACH = 0.95;
const CABLE_DROP = 1.03;
/** The share of an arm's length by which each hand is from the middle of its hold on a cable. */
const STAGGER = 0.12;

const way = vec3();
const pivot = vec3();

/** Lays the body along its rope, turning it about its middle. */
export function carryOnRope({ frame, holds: { carriage } }: Animator): void {
  const { state } = frame.character;
  if (state.support === "ground") return;
  scaleVec3(pivot, UP, state.height / 2);
  normalize(subtractVec3(way, frame.handhold.point, pivot));
  // A rope that leads down holds nothing up.
  const radians = Math.min(Math.acos(way.y), MAX_TILT) * ease(way.y, -0.3, 0.2);
  scaleVec3(carriage.tilt, normalize(cross(carriage.tilt, UP, way)), radians);
  pivotOn(carriage, pivot);
}

/** The right arm reaches along the rope. */
export function holdRope(grip: Grip, { handhold }: Frame): void {
  const { leg, side, root, limb, point, pointing } = grip;
  grip.on = leg || side > 0 ? "nothing" : "line";
  normalize(subtractVec3(pointing, handhold.point, root));
  addScaled(point, root, pointing, ROPE_REACH * limb.length);
}

function findOnCable(out: Vec3, { handhold: { point, direction } }: Frame, near: Readonly<Vec3>): Vec3 {
  return addScaled(out, point, direction, dot(subtractVec3(way, near, point), direction));
}

export function carryUnderCable({ figure, frame, holds: { carriage } }: Animator, shoulders: Readonly<Vec3>): void {
  copyVec3(pivot, shoulders).y += CABLE_DROP * figure.arms[0].length;
  subtractVec3(carriage.shift, findOnCable(carriage.shift, frame, pivot), pivot);
}

/** One hand is ahead of the other. */
export function holdCable(grip: Grip, frame: Frame): void {
  const { leg, side, root, limb, point, pointing } = grip;
  grip.on = leg ? "nothing" : "line";
  if (leg) return;
  copyVec3(pivot, root).y += CABLE_DROP * limb.length;
  pivot.z += side * STAGGER * limb.length;
  normalize(subtractVec3(pointing, findOnCable(point, frame, pivot), root));
  addScaled(point, point, pointing, -PALM * limb.length);
}
