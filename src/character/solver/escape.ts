// Frees a body that starts inside something: after a spawn, a teleport, a change of size or a new mesh.

import { projectOnPlanes } from "../../base/planes.ts";
import { cos, sin } from "../../base/trig.ts";
import { copyVec3, distance, vec3 } from "../../base/vector.ts";
import { ignoreMoving } from "../../collision/candidates.ts";
import { createContact, findDeepest } from "../../collision/closest.ts";
import { createDropHit, dropSphere } from "../../collision/drop.ts";
import { findBlocker, SKIN } from "./body.ts";
import { aimForLanding } from "./footing.ts";
import { copyWall, MAX_WALLS } from "./resolve.ts";
import type { Solver } from "./solver.ts";

/** A push shorter than the radius cannot take the axis through a face that the body was clear of. */
const MAX_PUSH = 0.9;
/** Out of a corner takes more. Under two radii, the body still cannot end clear on the far side of a face. */
const MAX_ESCAPE_PUSH = 1.9;
/** A buried body looks for room on this many bearings, in up to this many rings half a radius apart. */
const BEARINGS = 12;
const RINGS = 12;
/** Rising this many times further is as good as moving sideways. */
const UPWARD_PREFERENCE = 3;
/** Metres. A body that finds no room within this height stays where it is. */
const MAX_RISE = 50;

const contact = createContact();
const hit = createDropHit();
const origin = vec3();
const buriedAt = vec3();

/** Moves the body to the nearest clear place, if there is one within `maxRadii`. Otherwise leaves it. */
export function pushOut(solver: Solver, maxRadii = MAX_PUSH): boolean {
  const { body, blocker, pushWalls } = solver;
  const reach = maxRadii * body.radius;
  copyVec3(origin, body.centre);
  pushWalls.count = 0;
  while (findBlocker(solver)) {
    const isFull = pushWalls.count === MAX_WALLS;
    if (!isFull) copyWall(pushWalls.items[pushWalls.count++], blocker);
    if (isFull || !projectOnPlanes(body.centre, origin, pushWalls) || distance(body.centre, origin) > reach) {
      copyVec3(body.centre, origin);
      return false;
    }
  }
  return true;
}

/** Deep in a solid shape, the body touches no triangle. */
export function isInSolid({ body, candidates }: Solver): boolean {
  return candidates.scene.solids?.holds(candidates, body) === true;
}

/** Whether the body overlaps something by more than its skin. */
export function isOverlapping(solver: Solver): boolean {
  return (findDeepest(solver.candidates, contact, solver.body) && contact.depth > 2 * SKIN) || isInSolid(solver);
}

/** As `pushOut`, but a place within a solid is not clear. The body may be left there. */
export function pushClear(solver: Solver, maxRadii = MAX_PUSH): boolean {
  return pushOut(solver, maxRadii) && !isInSolid(solver);
}

/** Drops the lower sphere where the body is, on to what lies from `below` under its centre up to `above` over its soles. */
function findFloor(solver: Solver, below: number, above: number): boolean {
  const { body, drop, candidates } = solver;
  aimForLanding(solver, body.centre, body.centre);
  drop.x = body.centre.x;
  drop.z = body.centre.z;
  drop.lowest = body.centre.y - below;
  drop.step = above;
  drop.cap = Infinity;
  drop.walkableOnly = true;
  return dropSphere(candidates, hit, drop);
}

/** Lifts the body straight up on to a floor that passes through its lower half. */
function liftOnToFloor(solver: Solver): boolean {
  const { body } = solver;
  const { centre } = body;
  if (!findFloor(solver, 0, body.radius + body.span / 2) || hit.y - hit.point.y < body.walkableY * body.radius)
    return false;
  centre.y = hit.y;
  if (pushClear(solver, MAX_ESCAPE_PUSH)) return true;
  copyVec3(centre, buriedAt);
  return false;
}

/**
 * Pushes out to a place with a floor beneath it: a way down or through a wall with none is a way out of the world.
 * With `mayHang`, any place will do that is no lower than where it was buried.
 */
function pushOutSafely(solver: Solver, mayHang: boolean): boolean {
  const { body } = solver;
  if (
    pushClear(solver, MAX_ESCAPE_PUSH) &&
    ((mayHang && body.centre.y >= buriedAt.y - SKIN) || findFloor(solver, MAX_RISE, body.radius))
  )
    return true;
  copyVec3(body.centre, buriedAt);
  return false;
}

function searchRing(solver: Solver, ring: number): boolean {
  const { body } = solver;
  const { centre } = body;
  const spacing = body.radius / 2;
  for (let level = 1; level <= UPWARD_PREFERENCE; level++) {
    copyVec3(centre, buriedAt).y += ((ring - 1) * UPWARD_PREFERENCE + level) * spacing;
    if (pushOutSafely(solver, true)) return true;
  }
  for (let bearing = 0; ring <= RINGS && bearing < BEARINGS; bearing++) {
    const angle = (2 * Math.PI * bearing) / BEARINGS;
    centre.x = buriedAt.x + sin(angle) * ring * spacing;
    centre.y = buriedAt.y;
    centre.z = buriedAt.z + cos(angle) * ring * spacing;
    if (pushOutSafely(solver, false)) return true;
  }
  return false;
}

/** Frees an overlapping body, upward by preference. Returns false if no room is found. */
export function escapeOverlap(solver: Solver): boolean {
  const { body, candidates } = solver;
  copyVec3(buriedAt, body.centre);
  if (liftOnToFloor(solver) || pushOutSafely(solver, true)) return true;
  const rings = (2 * MAX_RISE) / (UPWARD_PREFERENCE * body.radius);
  for (let ring = 1; ring <= rings; ring++) if (searchRing(solver, ring)) return true;
  // However tall a solid is, it has a top.
  return candidates.scene.solids?.lift(candidates, body) === true && escapeOverlap(solver);
}

/** Frees the body from still meshes, if it is in any. Returns false if there is no room anywhere near. */
export function escapeStillMeshes(solver: Solver): boolean {
  ignoreMoving(solver.candidates, true);
  const isFree = !isOverlapping(solver) || escapeOverlap(solver);
  ignoreMoving(solver.candidates, false);
  return isFree;
}
