// Moves a body that is not walking: it slides along whatever it meets, and lands on what it can stand on.

import { type Plane, projectOnPlanes } from "../../base/planes.ts";
import { addVec3, copyVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { hasOneWayCandidate } from "../../collision/closest.ts";
import { FAILED, findBlocker, isGrounded, keepWalls, MOVED, type Outcome, SKIN } from "./body.ts";
import { aimForLanding, takeFooting } from "./footing.ts";
import { cutsCorner, judgeProgress } from "./progress.ts";
import { copyWall, createWalls, MAX_WALLS, type Walls } from "./resolve.ts";
import type { Solver } from "./solver.ts";
import { stand } from "./stand.ts";

/** A face nearer to vertical than this is a wall, not a slope. */
export const MIN_SLOPE_Y = 0.02;
/** One place is kept for the lid that `forbidRising` may add. */
const MAX_ROUNDS = MAX_WALLS - 1;
const LANDED = -1;
const DOWN = vec3(0, -1, 0);
const DOWN_A_LITTLE = vec3(0, -SKIN, 0);

/** Every plane that this slide has met, and those of them that the body ends up against. */
const walls = createWalls(MAX_WALLS);
const touched = createWalls(MAX_WALLS);
/** Where the centre began, where it is heading, and the move between them, which a steep slope may shorten. */
const start = vec3();
const target = vec3();
const wanted = vec3();
/** Where the centre was before `land` tried to stand it. */
const reached = vec3();
const spot = vec3();
const downhill = vec3();

/** Tries to stand the body under `above`, no lower than it is. Otherwise leaves it alone. */
function land(solver: Solver, move: Vec3, above: Vec3 = solver.body.centre): boolean {
  const { body, footing } = solver;
  copyVec3(reached, body.centre);
  copyVec3(spot, above);
  aimForLanding(solver, start, reached);
  if (stand(solver, spot, move) === MOVED && body.centre.y - reached.y <= body.maxRise) {
    const { face } = footing.hit;
    const isTread = face.y >= body.walkableY;
    const approach = isTread ? -(move.x * face.x + move.y * face.y + move.z * face.z) : -move.y;
    if (approach >= 0) {
      takeFooting(solver);
      return true;
    }
    // Rising over an edge that barely leans: it lifts the body and the jump goes on.
    if (footing.normal.y >= body.walkableY) return true;
  }
  copyVec3(body.centre, reached);
  return false;
}

function landOnOneWay(solver: Solver, move: Vec3): void {
  const { body, resolve } = solver;
  if (!land(solver, move)) return;
  const run = Math.sqrt(move.x * move.x + move.z * move.z);
  if (body.centre.y <= start.y + run * body.slopeGrade + SKIN) return;
  // It was still passing through.
  copyVec3(body.centre, reached);
  resolve.ground.hasPlane = false;
  resolve.hasStood = false;
}

/** Takes from `motion` what heads beyond a steep plane, horizontally, so that the plane cannot turn it into a climb. */
export function stopClimb(motion: Vec3, { normal, offset }: Plane): void {
  const into = -(motion.x * normal.x + motion.z * normal.z);
  const excess = Math.min(into, offset + into - motion.y * normal.y);
  if (excess <= 0) return;
  const share = excess / (normal.x * normal.x + normal.z * normal.z);
  motion.x += normal.x * share;
  motion.z += normal.z * share;
}

/** Shortens the move so that it ends on the steep blocker without having climbed it. The blocker is spent. */
function stopShortOfSlope({ blocker }: Solver): void {
  const { normal: n } = blocker;
  blocker.offset -= n.x * start.x + n.y * start.y + n.z * start.z;
  stopClimb(wanted, blocker);
  addVec3(target, start, wanted);
}

/** Adds a ceiling, for when two steep faces would squeeze the body upward. */
function forbidRising({ body }: Solver): boolean {
  const top = Math.max(start.y, target.y);
  if (body.centre.y <= top + SKIN / 100) return true;
  for (let i = 0; i < walls.count; i++) if (walls.items[i].normal.y >= body.walkableY) return true;
  const lid = walls.items[walls.count++];
  copyVec3(lid.normal, DOWN);
  lid.offset = -top;
  lid.mesh = 0;
  lid.character = 0;
  return projectOnPlanes(body.centre, target, walls);
}

/** Gives the resolve the one plane that acts like all the touched ones together, so that a steep V is level ground. */
function findSupport({ body, resolve, footing }: Solver, planes: Walls): void {
  let highest = planes.items[0];
  for (let i = 0; i < planes.count; i++) {
    planes.items[i].offset = 0;
    if (planes.items[i].normal.y > highest.normal.y) highest = planes.items[i];
  }
  if (planes.count === 0 || highest.normal.y < MIN_SLOPE_Y || !projectOnPlanes(downhill, DOWN, planes)) return;
  const y = downhill.y + 1;
  const length = Math.sqrt(downhill.x * downhill.x + y * y + downhill.z * downhill.z);
  if (length < MIN_SLOPE_Y) return;
  // One walkable plane alone was already refused as footing, unless it is a head that may be stood on.
  const isRefused = highest.character > 0 ? !highest.isStandable : footing.isGlancing;
  if (planes.count === 1 && isRefused && y / length >= body.walkableY) return;

  const { ground } = resolve;
  ground.hasPlane = true;
  ground.normal.x = downhill.x / length;
  ground.normal.y = y / length;
  ground.normal.z = downhill.z / length;
  ground.contactDrop = highest.normal.y * body.radius;
  ground.onEdge = true;
  ground.mesh = highest.mesh;
  ground.triangle = highest.triangle;
  ground.character = highest.isStandable ? highest.character : 0;
}

/** Pushes the body out of what it met at `target`. It fails if it finds no way out. */
function pushOutOrLand(solver: Solver, move: Vec3, isPressing: boolean): Outcome | typeof LANDED {
  const { body, blocker } = solver;
  let mayLand = true;
  do {
    if (walls.count >= MAX_ROUNDS) return FAILED;
    const { y } = blocker.normal;
    copyWall(walls.items[walls.count++], blocker);
    if (!isPressing && y > MIN_SLOPE_Y && y < body.walkableY) stopShortOfSlope(solver);
    if (mayLand && y > 0 && blocker.mesh > 0) {
      mayLand = false;
      // A probe into a slope points uphill, and must not drag the body there.
      if (land(solver, move, isPressing ? start : body.centre)) {
        walls.count--;
        return LANDED;
      }
    }
    if (!projectOnPlanes(body.centre, target, walls) || !forbidRising(solver)) return FAILED;
  } while (findBlocker(solver));
  return judgeProgress(solver, start, wanted);
}

/** Moves the body by at most half its radius, and finds what it then rests on. */
export function slide(solver: Solver, move: Vec3): Outcome {
  return slideOrPress(solver, move, false);
}

/** As `slide`, but only to feel for the ground. It is not the body's own motion, so what it meets counts as no wall. */
export function press(solver: Solver, move: Vec3): void {
  slideOrPress(solver, move, true);
}

function slideOrPress(solver: Solver, move: Vec3, isPressing: boolean): Outcome {
  const { body, resolve, footing, standWalls, candidates } = solver;
  const { centre } = body;
  copyVec3(start, centre);
  copyVec3(wanted, move);
  copyVec3(centre, addVec3(target, start, move));
  resolve.ground.hasPlane = false;
  footing.isGlancing = false;
  walls.count = 0;
  if (!isPressing) resolve.walls.count = 0;
  if (!findBlocker(solver)) {
    const mayLand = move.y <= 0 && hasOneWayCandidate(candidates);
    if (!isPressing && cutsCorner(solver, start, move, false)) {
      copyVec3(centre, start);
      return FAILED;
    }
    if (mayLand) landOnOneWay(solver, move);
    return MOVED;
  }

  const { hasStood } = resolve;
  const outcome = pushOutOrLand(solver, move, isPressing);
  if (!isPressing && (outcome === MOVED || outcome === LANDED) && cutsCorner(solver, start, move, outcome === LANDED)) {
    copyVec3(centre, start);
    resolve.ground.hasPlane = false;
    resolve.hasStood = hasStood;
    return FAILED;
  }
  if (outcome === LANDED) {
    if (!isPressing) keepWalls(solver, resolve.walls, standWalls.count > 0 ? standWalls : walls, false);
    return MOVED;
  }
  keepWalls(solver, touched, walls, outcome === FAILED);
  if (!isPressing) keepWalls(solver, resolve.walls, walls, outcome === FAILED);
  if (outcome !== MOVED) copyVec3(centre, start);
  if (move.y > 0) return outcome;

  findSupport(solver, touched);
  // Planes from a deep overlap only approximate edges, so ground is confirmed by a touch where the body ended.
  if (!isPressing && outcome !== FAILED && isGrounded(solver)) press(solver, DOWN_A_LITTLE);
  else if (outcome !== FAILED && hasOneWayCandidate(candidates)) land(solver, DOWN_A_LITTLE);
  resolve.hasStood ||= isGrounded(solver);
  return outcome;
}
