// Finds something low and thin ahead, and measures it along the way that the body is going.

import { type CastHit, castSphere, type Step, type Vec3 } from "../../../index.ts";
import {
  addScaled,
  copyVec3,
  createEdge,
  createPlacedEdge,
  dot,
  type Edge,
  findEdge,
  findFeet,
  fitQuery,
  type LedgeSearch,
  placeEdge,
  scaleVec3,
  subtractVec3,
  vec3,
} from "../../../kit/index.ts";

/** Distances are metres `ahead` of the `feet`, and heights are metres over them. */
export interface Obstacle {
  /** The soles, in step with it. */
  readonly feet: Vec3;
  /** Level, and of length 1. */
  readonly ahead: Vec3;
  readonly edge: Edge;
  readonly near: number;
  readonly far: number;
  readonly top: number;
  /** How far ahead of its axis the body touches it: a radius, or more when it is met aslant. */
  readonly margin: number;
}

/** The radius of the sphere that feels for tops, and the distance between two of its drops, in radii of the body. */
const FEELER = 0.3;
/** How far under its near edge, in radii, the top must fall away for that to be its far side. */
const MIN_DROP = 0.8;

const found = /* @__PURE__ */ createEdge();
const placed = /* @__PURE__ */ createPlacedEdge();
const from = /* @__PURE__ */ vec3();
const way = /* @__PURE__ */ vec3();
const feeler = { radius: 0, maxDistance: 0, layers: 0, up: /* @__PURE__ */ vec3() };

/** What is under a point, from `high` metres over it down to `low`. */
export function feelDown(step: Step, point: Vec3, high: number, low: number): CastHit | null {
  if (high < low) return null;
  const { world, character, up } = step;
  feeler.radius = FEELER * character.settings.radius;
  feeler.maxDistance = high - low;
  fitQuery(feeler, step);
  return castSphere(world, addScaled(from, point, up, high + feeler.radius), scaleVec3(way, up, -1), feeler);
}

/** What `search` finds, if it is no thicker than `thickness` metres. The direction must be level and of length 1. */
export function findObstacle(step: Step, search: LedgeSearch, thickness: number): Obstacle | null {
  if (!findEdge(found, step, search)) return null;
  const { world, character, up } = step;
  const { radius } = character.settings;
  const { point, normal } = placeEdge(placed, step, found);
  const feet = findFeet(vec3(), step, world.meshes.get(found.mesh));
  const ahead = copyVec3(vec3(), search.direction);
  const slant = -1 / dot(ahead, normal);
  const near = -dot(subtractVec3(way, point, feet), normal) * slant;
  const lowest = dot(way, up) - MIN_DROP * radius;

  let top = dot(way, up);
  // The hand that found the edge is round, so it may have touched a little over the search.
  if (top > search.highest) return null;
  let far = near;
  for (let distance = near + FEELER * radius; ; distance += FEELER * radius) {
    const hit = feelDown(step, addScaled(from, feet, ahead, distance), search.highest + radius, lowest);
    if (!hit) return { feet, ahead, edge: found, near, far, top, margin: radius * slant };
    top = Math.max(top, dot(subtractVec3(way, hit.point, feet), up));
    far = Math.max(far, -dot(way, normal) * slant);
    if (top > search.highest || far - near > thickness * slant) return null;
  }
}
