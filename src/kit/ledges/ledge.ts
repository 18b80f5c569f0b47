// Finds a ledge that a body can get on to, as for mantling, climbing out of water and leaving the top of a ladder.

import { addScaled, dot, scaleVec3, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { Step } from "../../character/features/feature.ts";
import type { Mesh } from "../../collision/mesh.ts";
import { castRay } from "../../world/queries/first.ts";
import type { CastHit } from "../../world/queries/results.ts";
import { fitQuery } from "../query.ts";
import { checkSearchNames, findFace, isWalkable, type LedgeSearch } from "./face.ts";
import { isLevelClear, isWayClear } from "./room.ts";

/** A ledge with room on top, and a clear way there. */
export interface Ledge {
  /** A place for the soles, just over its top. */
  readonly target: Vec3;
  /** Metres from the soles up to `target`. */
  readonly height: number;
  /** The point of its edge that is straight ahead. */
  readonly edge: Vec3;
  /** Out of its wall: level, and of length 1. */
  readonly normal: Vec3;
  /** What its top belongs to. */
  readonly mesh: Mesh | null;
}

/** How far past the edge to try standing, in radii: clear of it, on top of a thin wall, and beyond a leaning face. */
const INSETS = [1.1, 0.25, 2];
/** Metres over the ledge at which to try crossing: just clear of it, then clear of a lip or a rounded top. */
const LIFTS = [0.02, 0.2];

/** Where the search starts. It holds for one call of `findLedge`. */
const feet = /* @__PURE__ */ vec3();
const from = /* @__PURE__ */ vec3();
const down = /* @__PURE__ */ vec3();
const way = /* @__PURE__ */ vec3();
const ray = { maxDistance: 0, layers: 0, up: /* @__PURE__ */ vec3() };

/** Metres from the soles up to a point. */
function measureHeight({ up }: Step, point: Vec3): number {
  return dot(subtractVec3(way, point, feet), up);
}

function findTop(step: Step, { lowest, highest }: LedgeSearch, wall: CastHit, inset: number): CastHit | null {
  const { settings } = step.character;
  addScaled(from, wall.point, wall.normal, -inset * settings.radius);
  addScaled(from, from, step.up, highest - measureHeight(step, from));
  ray.maxDistance = highest - lowest;
  fitQuery(ray, step);
  const top = castRay(step.world, from, scaleVec3(down, step.up, -1), ray);
  return top && isWalkable(step, top) ? top : null;
}

/** Whether the whole body can go straight up, then straight across, and fits where it ends. */
function canGetTo(step: Step, target: Vec3): boolean {
  const height = measureHeight(step, target);
  addScaled(from, feet, step.up, height);
  return (height <= 0 || isLevelClear(step, feet, from)) && isWayClear(step, from, target);
}

/** A ledge that the body can get on to from where it is, or null. */
export function findLedge(step: Step, search: LedgeSearch): Ledge | null {
  checkSearchNames("findLedge", search);
  const { up, character } = step;
  const wall = findFace(feet, step, search);
  if (!wall) return null;
  for (const inset of INSETS) {
    const top = findTop(step, search, wall, inset);
    if (!top) continue;
    // On a slope a sphere rests with its lowest point above the surface.
    const perch = character.settings.radius * (1 / dot(top.normal, up) - 1);
    for (const lift of LIFTS) {
      const target = addScaled(vec3(), top.point, up, perch + lift);
      if (!canGetTo(step, target)) continue;
      const edge = addScaled(vec3(), top.point, wall.normal, inset * character.settings.radius);
      return { target, height: measureHeight(step, target), edge, normal: wall.normal, mesh: top.mesh };
    }
  }
  return null;
}
