// Finds the wall under a ledge, which is where every search for one begins.

import { createNameCheck, type OptionTable } from "../../base/options.ts";
import { cos } from "../../base/trig.ts";
import { dropRounding } from "../../base/up.ts";
import {
  addScaled,
  dot,
  emptyBox,
  flatten,
  isZeroVec3,
  lengthOf,
  scaleVec3,
  type Vec3,
  vec3,
} from "../../base/vector.ts";
import type { Step } from "../../character/features/feature.ts";
import { findInIndex } from "../../collision/box-index.ts";
import { appendStillCorners } from "../../collision/posed.ts";
import { createTriangleList, releaseTriangles } from "../../collision/triangle-list.ts";
import { castCapsule } from "../../world/queries/first.ts";
import type { CastHit } from "../../world/queries/results.ts";
import { findFeet } from "../hold.ts";
import { fitQuery } from "../query.ts";

/** Where to look for a ledge. Heights are metres over the soles, along the character's up. */
export interface LedgeSearch {
  /** The way to look. It is laid flat, and may be of any length. */
  readonly direction: Readonly<Vec3>;
  /** The lowest top that counts. */
  lowest: number;
  /** The highest top that counts. */
  highest: number;
  /** Metres from the body's side to the wall. */
  reach: number;
}

/** The cosine of 60 degrees: a wall that is met more aslant than that is being walked along. */
const MIN_FACING = 0.5;
/** Metres. It is more than a cast takes for touching. */
const BOX_MARGIN = 0.01;

// With its keys in a search's own order, V8 would give the two one layout, and allocate for each number put in a search.
export const checkSearchNames = /* @__PURE__ */ createNameCheck({
  lowest: { aka: "minHeight" },
  highest: { aka: "maxHeight" },
  reach: { aka: "far|(max)?Distance" },
  direction: { aka: "forward|facing" },
} satisfies OptionTable<LedgeSearch>);

const ahead = /* @__PURE__ */ vec3();
const from = /* @__PURE__ */ vec3();
const bounds = /* @__PURE__ */ emptyBox();
const near = /* @__PURE__ */ createTriangleList();
const gathering = { layers: 0, progress: 1 };
const pole = { radius: 0, height: 0, maxDistance: 0, layers: 0, up: /* @__PURE__ */ vec3() };

export function isWalkable({ character, up }: Step, { normal }: CastHit): boolean {
  return dot(normal, up) >= cos((character.settings.maxSlopeDegrees * Math.PI) / 180);
}

/** Gives back a hit on a wall with its normal made level, and null for any other. */
export function keepWall(step: Step, hit: CastHit | null): CastHit | null {
  if (!hit || isWalkable(step, hit)) return null;
  const normal = dropRounding(flatten(hit.normal, hit.normal, step.up));
  if (isZeroVec3(normal)) return null;
  scaleVec3(normal, normal, 1 / lengthOf(normal));
  return hit;
}

/** Makes `bounds` hold the pole's sweep from `from`. It is written out, since a fraction that crosses a call may allocate. */
function boundSweep(up: Readonly<Vec3>): void {
  const { radius, height, maxDistance } = pole;
  const { min, max } = bounds;
  const scale = maxDistance / Math.sqrt(ahead.x * ahead.x + ahead.y * ahead.y + ahead.z * ahead.z);
  const top = height - radius;
  const pad = radius + BOX_MARGIN;
  min.x = from.x + Math.min(up.x * radius, up.x * top) + Math.min(0, ahead.x * scale) - pad;
  min.y = from.y + Math.min(up.y * radius, up.y * top) + Math.min(0, ahead.y * scale) - pad;
  min.z = from.z + Math.min(up.z * radius, up.z * top) + Math.min(0, ahead.z * scale) - pad;
  max.x = from.x + Math.max(up.x * radius, up.x * top) + Math.max(0, ahead.x * scale) + pad;
  max.y = from.y + Math.max(up.y * radius, up.y * top) + Math.max(0, ahead.y * scale) + pad;
  max.z = from.z + Math.max(up.z * radius, up.z * top) + Math.max(0, ahead.z * scale) + pad;
}

/**
 * Whether no triangle is in the box round the pole's sweep from `from`. Most searches are in open air, where this takes
 * a fraction of the time of the cast.
 */
function isOpenAir({ world: { scene }, up }: Step): boolean {
  boundSweep(up);
  near.end = 0;
  gathering.layers = pole.layers;
  appendStillCorners(near, scene, bounds, gathering);
  const isEmpty = near.end === 0;
  if (!isEmpty) releaseTriangles(near);
  return isEmpty && findInIndex(scene.moving, bounds) === 0;
}

/** Sweeps a thin pole, as tall as the search, so that a slab with nothing under it is found too. */
function sweepPole(step: Step, feet: Vec3, { lowest, highest, reach }: LedgeSearch, extra = 0): CastHit | null {
  const { settings } = step.character;
  pole.radius = settings.radius / 4;
  pole.height = highest - lowest + 2 * pole.radius;
  pole.maxDistance = settings.radius - pole.radius + reach + extra;
  fitQuery(pole, step);
  addScaled(from, feet, step.up, lowest - pole.radius);
  if (isOpenAir(step)) return null;
  const wall = keepWall(step, castCapsule(step.world, from, ahead, pole));
  return wall && -dot(wall.normal, ahead) > MIN_FACING * lengthOf(ahead) ? wall : null;
}

/**
 * The wall that a search meets, or null. A moving wall is a tick ahead of a body in the air, so it is found first, and
 * then measured from `feet`, which become the soles in step with it.
 */
export function findFace(feet: Vec3, step: Step, search: LedgeSearch): CastHit | null {
  if (search.highest <= search.lowest) return null;
  if (isZeroVec3(dropRounding(flatten(ahead, search.direction, step.up)))) return null;
  const { support, groundVelocity } = step.character.state;
  const lag = support === "ground" ? 0 : lengthOf(groundVelocity) * step.seconds;
  const wall = sweepPole(step, findFeet(feet, step), search, lag);
  if (wall?.mesh?.motion) findFeet(feet, step, wall.mesh);
  return wall && (wall.mesh?.motion || lag > 0) ? sweepPole(step, feet, search) : wall;
}
