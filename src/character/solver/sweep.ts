import { copyVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { MAX_SPEED } from "../settings.ts";
import { FAILED, isGrounded, keepWalls, MOVED } from "./body.ts";
import { copyGround, createGround, createWalls, extendPath, MAX_WALLS } from "./resolve.ts";
import { slide } from "./slide.ts";
import type { Solver } from "./solver.ts";
import { walk } from "./walk.ts";

/** How many times a part that fails is halved. Shallower overlaps are easier to solve. */
const MAX_HALVINGS = 4;
/** Metres. Ground that is nearer than this in plan is simply dropped on to. */
const MIN_BRIDGE = 0.01;

const whole = vec3();
const ahead = vec3();
/** The body as it lost the ground, for `bridgeGap` to go back to. */
const left = { centre: vec3(), ground: createGround(), walls: createWalls(MAX_WALLS) };

/** Moves the body in parts no longer than half its radius, so that its axis can never cross a face. */
function moveInParts(solver: Solver, displacement: Vec3): void {
  const { body, resolve, drop, candidates } = solver;
  // The part is written where the search for triangles reads it.
  const part = candidates.move;
  copyVec3(whole, displacement);
  if (isGrounded(solver)) whole.y = 0;
  const length = Math.sqrt(whole.x * whole.x + whole.y * whole.y + whole.z * whole.z);
  const allowed = Math.min(length, MAX_SPEED * body.seconds);
  const parts = Math.max(1, Math.ceil((2 * allowed) / body.radius));
  const scale = (allowed < length ? allowed / length : 1) / parts;
  let halvings = 0;

  // `todo` and `size` count parts. A part that fails is halved, and the size doubles again with each success.
  for (let todo = parts; todo > 0; ) {
    const size = Math.min(todo, 1 / (1 << halvings));
    const walks = isGrounded(solver);
    if (walks) whole.y = 0;
    part.x = whole.x * scale * size;
    part.y = whole.y * scale * size;
    part.z = whole.z * scale * size;
    const outcome = walks ? walk(solver, part) : slide(solver, part);

    if (outcome === MOVED) {
      extendPath(resolve, body.centre);
      todo -= size;
      if (halvings > 0) halvings--;
    } else if (outcome !== FAILED) return;
    else if (halvings < MAX_HALVINGS || (walks && drop.run * body.slopeGrade > body.maxRise)) {
      halvings++;
      if (!walks) resolve.ground.hasPlane = false;
    } else {
      resolve.isStuck = true;
      if (walks || (whole.x === 0 && whole.z === 0)) return;
      // Pushing into a jam must not hold a body up in the air.
      resolve.ground.hasPlane = false;
      whole.x = 0;
      whole.z = 0;
      halvings = 0;
    }
  }
}

/**
 * Keeps the ground under a body that has just lost it but would land again within two ticks, as over a small
 * steep facet. One tick in the air would only flash the falling pose and thud.
 */
function bridgeGap(solver: Solver, displacement: Vec3): void {
  const { body, resolve } = solver;
  const { centre, velocity, seconds } = body;
  const { ground, keepsPath, isStuck } = resolve;
  copyVec3(left.centre, centre);
  copyGround(left.ground, ground);
  keepWalls(solver, left.walls, resolve.walls, true);
  copyVec3(ahead, displacement).y = (Math.min(0, velocity.y) - (body.gravity * seconds) / 2) * seconds;
  resolve.keepsPath = false;
  resolve.hasStood = false;
  // The next tick will steer and slide a little differently, so a second one is the margin.
  for (let ticks = 0; ticks < 2 && !isGrounded(solver); ticks++) moveInParts(solver, ahead);

  const x = centre.x - left.centre.x;
  const z = centre.z - left.centre.z;
  const isStraightDown = x * x + z * z < MIN_BRIDGE * MIN_BRIDGE;
  if (!isGrounded(solver)) copyGround(ground, left.ground);
  else if (!isStraightDown) {
    ground.onEdge = true;
    ground.contactDrop = body.radius;
  }
  if (!isGrounded(solver) || !isStraightDown) copyVec3(centre, left.centre);
  keepWalls(solver, resolve.walls, left.walls, true);
  resolve.keepsPath = keepsPath;
  resolve.isStuck = isStuck;
  resolve.hasStood = true;
}

/** Moves the body by one tick's displacement, and leaves what it met in the resolve. */
export function sweep(solver: Solver, displacement: Vec3): void {
  const stood = isGrounded(solver);
  moveInParts(solver, displacement);
  if (stood && !isGrounded(solver)) bridgeGap(solver, displacement);
}
