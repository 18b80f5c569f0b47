// Which gravity field pulls at a point, and which way.

import { rotateVec3, toLocal } from "../../base/pose.ts";
import { normalizeUp } from "../../base/up.ts";
import { addScaled, copyVec3, dot, lengthOf, scaleVec3, type Vec3, vec3, zeroVec3 } from "../../base/vector.ts";
import { createPull, type Pull } from "../../character/pull.ts";
import type { Stage } from "../../character/stage.ts";
import { checkIsPoint } from "../handles.ts";
import { checkWorld } from "../world.ts";
import type { GravityField } from "./gravity-fields.ts";
import { findVolumes, type VolumeSet } from "./set.ts";

/** From the centre or axis of the field that was last measured to the point, in the field's frame. */
const outward = vec3();
const spot = { min: vec3(), max: vec3() };
const asked = /* @__PURE__ */ createPull();

function holds(field: GravityField, point: Readonly<Vec3>): boolean {
  const { radius, halfSize } = field;
  const { x, y, z } = toLocal(outward, point, field);
  if (radius === 0) return Math.abs(x) <= halfSize.x && Math.abs(y) <= halfSize.y && Math.abs(z) <= halfSize.z;
  if (halfSize.y > 0) outward.y = 0;
  return (halfSize.y === 0 || Math.abs(y) <= halfSize.y) && dot(outward, outward) <= radius * radius;
}

/**
 * Of equal priorities, a field that pulls one way outranks a round one, as a house on a planet should. Of round ones,
 * that counts whose centre is nearest for its size, so that a jump can cross between two.
 */
export function findPull(world: Stage, set: VolumeSet<GravityField>, pull: Pull): void {
  const { point, leaning, up } = pull;
  copyVec3(spot.min, point);
  copyVec3(spot.max, point);
  let best: GravityField | null = null;
  let bestRank = 0;
  for (let i = 0, count = findVolumes(world, set, spot); i < count; i++) {
    const field = set.near[i];
    if ((best && field.priority < best.priority) || !holds(field, point)) continue;
    const rank = field.down ? 1 + lengthOf(leaning) + dot(field.down, leaning) : -lengthOf(outward) / field.radius;
    if (best?.priority === field.priority && rank <= bestRank) continue;
    best = field;
    bestRank = rank;
  }
  pull.gravity = best ? (best.strength ?? world.gravity) : -1;
  if (!best) return;
  holds(best, point);
  if (best.down) normalizeUp(scaleVec3(up, best.down, -1));
  else if (lengthOf(outward) <= pull.calm) pull.gravity = 0;
  else normalizeUp(scaleVec3(up, rotateVec3(up, outward, best.rotation), best.repels ? -1 : 1));
}

/** The acceleration of a fall at a point, in metres per second squared: that of a gravity field, or else the world's. */
export function findGravity(world: Stage, point: Readonly<Vec3>, out: Vec3 = vec3()): Vec3 {
  checkWorld("findGravity", world);
  checkIsPoint("findGravity: point", point);
  copyVec3(asked.point, point);
  asked.gravity = -1;
  world.findPull?.(asked);
  zeroVec3(out);
  return asked.gravity < 0
    ? addScaled(out, out, world.up, -world.gravity)
    : addScaled(out, out, asked.up, -asked.gravity);
}
