import { copyVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { FAILED, isGrounded, keepWalls, MOVED, NO_GROUND, type Outcome, STOPPED } from "./body.ts";
import { aimForWalking, takeFooting } from "./footing.ts";
import { cutsCorner, isTurnedBack, judgeProgress } from "./progress.ts";
import { copyGround, createGround } from "./resolve.ts";
import { press, slide } from "./slide.ts";
import type { Solver } from "./solver.ts";
import { stand } from "./stand.ts";

/** The least depth of the probe for support that is not footing, in metres. */
const MIN_PRESS = 0.01;

const start = vec3();
const target = vec3();
const groundBefore = createGround();
const along = vec3();
const unpressed = vec3();

/**
 * Moves on where there is no footing: along a crease between steep faces, over another character, or off an edge.
 * It keeps to the plane that it had, then presses into that plane to see whether anything still holds it.
 */
function crawl(solver: Solver, move: Vec3): Outcome {
  const { body, resolve, footing } = solver;
  const { isGlancing, isBarred } = footing;
  const { normal } = groundBefore;
  copyGround(groundBefore, resolve.ground);
  copyVec3(body.centre, start);
  along.x = move.x;
  along.y = -(move.x * normal.x + move.z * normal.z) / normal.y;
  along.z = move.z;
  const outcome = slide(solver, along);
  if (outcome === FAILED || isGlancing || isGrounded(solver)) return outcome;

  const depth = Math.min(body.radius / 2, MIN_PRESS + Math.sqrt(move.x * move.x + move.z * move.z));
  along.x = -normal.x * depth;
  along.y = -normal.y * depth;
  along.z = -normal.z * depth;
  copyVec3(unpressed, body.centre);
  press(solver, along);
  if (!resolve.ground.hasPlane) copyVec3(body.centre, unpressed);
  // Climbing on to a steep face would only make it slide back, again and again.
  return isBarred && resolve.ground.hasPlane && !isGrounded(solver) ? FAILED : outcome;
}

/** Moves a supported body horizontally by at most half its radius, over steps and slopes and along walls. */
export function walk(solver: Solver, move: Vec3): Outcome {
  const { body, resolve, footing, standWalls } = solver;
  const { centre } = body;
  copyVec3(start, centre);
  target.x = start.x + move.x;
  target.z = start.z + move.z;
  aimForWalking(solver, start, move);
  let outcome = stand(solver, target, move);

  if (outcome === MOVED && standWalls.count > 0) outcome = judgeProgress(solver, start, move);
  if (outcome === MOVED && (Math.abs(centre.y - start.y) > body.maxRise || cutsCorner(solver, start, move, true))) {
    copyVec3(centre, start);
    return FAILED;
  }
  const crawls = outcome === NO_GROUND || (outcome === FAILED && footing.isSlipping);
  if (crawls) outcome = crawl(solver, move);
  else keepWalls(solver, resolve.walls, standWalls, outcome === FAILED);

  if (outcome === MOVED && resolve.walls.count > 0 && isGrounded(solver) && isTurnedBack(solver, start, move)) {
    resolve.isStuck = true;
    outcome = FAILED;
  }
  if (outcome === MOVED && !crawls) takeFooting(solver);
  if (outcome === FAILED && crawls) copyGround(resolve.ground, groundBefore);
  if (outcome === FAILED || (outcome === STOPPED && !crawls)) copyVec3(centre, start);
  return resolve.isStuck ? STOPPED : outcome;
}
