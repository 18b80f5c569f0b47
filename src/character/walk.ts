import { copyVec3, type Vec3, vec3 } from "../math/vector.ts";
import { body, FAILED, isGrounded, keepWalls, MOVED, NO_GROUND, type Outcome, resolve } from "./body.ts";
import { aimForWalking, footing, takeFooting } from "./footing.ts";
import { judgeProgress } from "./progress.ts";
import { copyGround, createGround } from "./resolve.ts";
import { slide } from "./slide.ts";
import { stand, standWalls } from "./stand.ts";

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
function crawl(move: Vec3): Outcome {
  const isFlyingOff = footing.isGlancing;
  const { normal } = groundBefore;
  copyGround(groundBefore, resolve.ground);
  along.x = move.x;
  along.y = -(move.x * normal.x + move.z * normal.z) / normal.y;
  along.z = move.z;
  const outcome = slide(along, false);
  if (outcome === FAILED) copyGround(resolve.ground, groundBefore);
  if (outcome === FAILED || isFlyingOff || isGrounded()) return outcome;

  const depth = Math.min(body.radius / 2, MIN_PRESS + Math.sqrt(move.x * move.x + move.z * move.z));
  along.x = -normal.x * depth;
  along.y = -normal.y * depth;
  along.z = -normal.z * depth;
  copyVec3(unpressed, body.centre);
  slide(along, true);
  if (!resolve.ground.hasPlane) copyVec3(body.centre, unpressed);
  return outcome;
}

/** Moves a supported body horizontally by at most half its radius, over steps and slopes and along walls. */
export function walk(move: Vec3): Outcome {
  const { centre } = body;
  copyVec3(start, centre);
  target.x = start.x + move.x;
  target.z = start.z + move.z;
  aimForWalking(start, move);
  let outcome = stand(target, move);

  if (outcome === MOVED && standWalls.count > 0) outcome = judgeProgress(start, move);
  if (outcome === NO_GROUND || (outcome === FAILED && footing.isSlipping)) {
    copyVec3(centre, start);
    return crawl(move);
  }
  keepWalls(resolve.walls, standWalls, outcome === FAILED);
  if (outcome === MOVED) takeFooting();
  else copyVec3(centre, start);
  return outcome;
}
