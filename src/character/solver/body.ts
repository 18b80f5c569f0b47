import { beginFocus, focus } from "../../collision/candidates.ts";
import { createContact, findDeepest, TOUCH } from "../../collision/closest.ts";
import { copyVec3, vec3 } from "../../math/vector.ts";
import type { Character } from "../character.ts";
import type { Stage } from "../stage.ts";
import { copyWall, createResolve, createWall, createWalls, extendPath, type Walls } from "./resolve.ts";

/** Metres of air kept between a capsule and everything else, so that rounding never puts it inside. */
export const SKIN = 0.001;
/** A higher step could lift a body through a floor over its head. */
const MAX_STEP_SHARE = 0.75;
const MAX_RISE_SHARE = 0.95;
const MAX_FENCES = 24;

/** How one part of a move ended. */
export const MOVED = 0;
/** It is as far as it can go. */
export const STOPPED = 1;
/** The solver found no answer, and the body is where it was. A shorter move may work. */
export const FAILED = 2;
export const NO_GROUND = 3;
export type Outcome = typeof MOVED | typeof STOPPED | typeof FAILED | typeof NO_GROUND;

/** The capsule being solved. It is `SKIN` larger than the character. */
export const body = {
  /** Of the lower sphere. */
  centre: vec3(),
  span: 0,
  radius: 0,
  step: 0,
  /** The most metres that one part of a move may rise or drop. More could pass a ceiling that neither end touches. */
  maxRise: 0,
  walkableY: 0,
  slopeSine: 0,
  slopeGrade: 0,
  /** Metres above the soles at which the steepest walkable slope touches the sphere. */
  lean: 0,
  velocity: vec3(),
  gravity: 0,
  seconds: 0,
  /** Planes that keep it off other characters. */
  fences: createWalls(MAX_FENCES),
};

export const resolve = createResolve();
/** The result of `findBlocker`. */
export const blocker = createWall();
const contact = createContact();

/** Starts a resolve from where the character is. */
export function loadBody(stage: Stage, character: Character): void {
  const { state, settings, slope } = character;
  const radius = settings.radius - state.radiusOwed;
  body.centre.x = state.position.x;
  body.centre.y = state.position.y + radius;
  body.centre.z = state.position.z;
  body.span = Math.max(0, state.height - 2 * radius);
  body.radius = radius + SKIN;
  body.step = Math.min(settings.stepHeight, MAX_STEP_SHARE * state.height) + 2 * SKIN;
  body.maxRise = Math.min(body.step + body.radius, MAX_RISE_SHARE * state.height);
  body.walkableY = slope.walkableY;
  body.slopeSine = slope.sine;
  body.slopeGrade = slope.grade;
  body.lean = body.radius * (1 - slope.walkableY);
  body.velocity = state.velocity;
  body.gravity = stage.gravity * settings.gravityScale;
  body.seconds = 1 / stage.tickRate;
  body.fences.count = 0;
  beginFocus(stage.scene, character.cache.nearby, settings.collidesWith | 0);
  focus.velocity = state.velocity;

  const { ground } = resolve;
  ground.hasPlane = state.support !== "air";
  copyVec3(ground.normal, state.groundNormal);
  ground.contactDrop = state.contactDrop;
  ground.onEdge = state.onEdge;
  ground.mesh = state.groundMesh;
  ground.triangle = state.groundTriangle;
  ground.character = state.groundCharacter;
  resolve.walls.count = 0;
  resolve.isHeldUp = false;
  resolve.isPlacement = false;
  resolve.isStuck = false;
  resolve.hasStood = false;
  resolve.keepsPath = stage.trackCell !== null || stage.trackTriggers !== null;
  resolve.pathEnd = 0;
  extendPath(resolve, body.centre);
}

/** Less movement than this is rounding. Ignoring it lets a body at rest keep the same bits. */
const STILL = 1e-9;

/** Ends a resolve where the body is. */
export function storeBody({ state, settings }: Character): void {
  const { centre } = body;
  const from = state.position;
  const y = centre.y - (settings.radius - state.radiusOwed);
  resolve.position.x = Math.abs(centre.x - from.x) < STILL ? from.x : centre.x;
  resolve.position.y = Math.abs(y - from.y) < STILL ? from.y : y;
  resolve.position.z = Math.abs(centre.z - from.z) < STILL ? from.z : centre.z;
}

export function isGrounded(): boolean {
  // V8 tests a stored boolean in two instructions if it is compared, and otherwise in a dozen. Hot paths compare.
  return resolve.ground.hasPlane === true && resolve.ground.normal.y >= body.walkableY;
}

/** Finds what is deepest in the body. `isClearOfMeshes` skips the triangles, when that is already known. */
export function findBlocker(isClearOfMeshes: boolean): boolean {
  const { centre, fences } = body;
  let deepest = TOUCH;
  if (!isClearOfMeshes && findDeepest(contact, body)) {
    const { normal } = contact;
    deepest = contact.depth;
    copyVec3(blocker.normal, normal);
    copyVec3(blocker.point, contact.point);
    blocker.offset = normal.x * centre.x + normal.y * centre.y + normal.z * centre.z + deepest;
    blocker.mesh = contact.mesh;
    blocker.triangle = contact.triangle;
    blocker.character = 0;
    blocker.isStandable = false;
  }
  for (let i = 0; i < fences.count; i++) {
    const { normal, offset } = fences.items[i];
    const depth = offset - (normal.x * centre.x + normal.y * centre.y + normal.z * centre.z);
    if (depth <= deepest) continue;
    deepest = depth;
    copyWall(blocker, fences.items[i]);
  }
  return deepest > TOUCH;
}

/** A plane this near, in metres, still touches. */
const CONTACT_GAP = 1e-4;

/** Copies the real planes that the body touches, or all of them if it never got to them. */
export function keepWalls(out: Walls, walls: Walls, keepsAll: boolean): void {
  const { centre } = body;
  out.count = 0;
  for (let i = 0; i < walls.count; i++) {
    const wall = walls.items[i];
    const { normal } = wall;
    const gap = normal.x * centre.x + normal.y * centre.y + normal.z * centre.z - wall.offset;
    if ((keepsAll || gap < CONTACT_GAP) && wall.mesh + wall.character > 0) copyWall(out.items[out.count++], wall);
  }
}
