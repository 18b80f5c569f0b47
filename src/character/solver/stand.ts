import { projectOnPlanes } from "../../base/planes.ts";
import { type Vec3, vec3 } from "../../base/vector.ts";
import { FAILED, findBlocker, MOVED, NO_GROUND, type Outcome, SKIN } from "./body.ts";
import { findFooting, findStairsTo } from "./footing.ts";
import { PUSH_SLACK } from "./progress.ts";
import { copyWall } from "./resolve.ts";
import type { Solver } from "./solver.ts";

export const MAX_STAND_WALLS = 8;
/** A ceiling this near to parallel with the ground shows no way out. */
const MIN_SQUEEZE = 1e-3;
/** A blocker that faces up this much is more of the slope that the body stands on. */
const FACES_UP = 0.05;
/** How far walls may push a body from its target, in lengths of its move. */
const MAX_SIDE_PUSH = 1.25;

const pushed = vec3();

/**
 * Turns the blocker into an upright plane. Moving sideways also moves the body up or down its footing, so a
 * ceiling over a ramp becomes a wall across the ramp.
 */
function addUprightWall(solver: Solver): boolean {
  const { body, blocker, footing, standWalls } = solver;
  const { centre } = body;
  const { normal: n, offset } = blocker;
  const g = footing.normal;
  const x = n.x - (n.y * g.x) / g.y;
  const z = n.z - (n.y * g.z) / g.y;
  const length = Math.sqrt(x * x + z * z);
  if (!(length > MIN_SQUEEZE)) return false;
  // The footing falls away faster than the steep face beside it: nothing is left to stand on.
  if (n.y > FACES_UP && n.y < body.walkableY && x * n.x + z * n.z <= 0) {
    footing.isSlipping = true;
    return false;
  }

  const depth = offset - (n.x * centre.x + n.y * centre.y + n.z * centre.z);
  const wall = copyWall(standWalls.items[standWalls.count++], blocker);
  wall.normal.x = x / length;
  wall.normal.y = 0;
  wall.normal.z = z / length;
  wall.offset = (x * centre.x + z * centre.z + depth) / length;
  return true;
}

/** The step limit can hide the top of a steep face, which leaves an edge within that face looking like a ridge. */
function isFalseRidge({ body, blocker, footing }: Solver): boolean {
  const { normal: g, hit } = footing;
  const n = blocker.normal;
  return hit.face.y < body.walkableY && n.y > FACES_UP && blocker.point.y > hit.point.y && n.x * g.x + n.z * g.z >= 0;
}

/** Steep faces hold the body above its footing, as over a floor or a box's end that lies just under their crease. */
function isUnderCrease({ body, blocker: { normal }, footing }: Solver): boolean {
  return normal.y > FACES_UP && normal.y < body.walkableY && footing.hit.y < footing.fromY - SKIN;
}

/**
 * Stands the body as near to `target`, in plan, as walls allow, with `drop` already aimed. Walls push it sideways
 * only, and at most about as far as `move` is long.
 */
export function stand(solver: Solver, target: Vec3, move: Vec3): Outcome {
  const { body, blocker, drop, footing, standWalls } = solver;
  const { centre } = body;
  const { hit } = footing;
  let treadsOnly = false;
  standWalls.count = 0;
  drop.x = target.x;
  drop.z = target.z;

  for (let round = 0; round < MAX_STAND_WALLS; round++) {
    if (!findFooting(solver, treadsOnly)) return NO_GROUND;
    centre.x = drop.x;
    centre.y = hit.y;
    centre.z = drop.z;
    // The drop has seen every triangle up to `overhead`, so it may know already that none is in the way.
    const isClearOfMeshes = hit.isClear === true && hit.y + body.span + body.radius <= drop.overhead;
    if (!findBlocker(solver, isClearOfMeshes)) return MOVED;

    if (blocker.normal.y >= body.walkableY && blocker.mesh > 0 && findStairsTo(solver, blocker.point)) continue;
    treadsOnly = !treadsOnly && isFalseRidge(solver);
    if (treadsOnly) continue;
    if (!addUprightWall(solver) || !projectOnPlanes(pushed, target, standWalls)) break;
    const x = pushed.x - target.x;
    const z = pushed.z - target.z;
    const reach = MAX_SIDE_PUSH * Math.sqrt(move.x * move.x + move.y * move.y + move.z * move.z) + PUSH_SLACK;
    if (x * x + z * z > reach * reach) break;
    drop.x = pushed.x;
    drop.z = pushed.z;
  }
  return footing.isSlipping || isUnderCrease(solver) ? NO_GROUND : FAILED;
}
