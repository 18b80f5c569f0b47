import { copyVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { beginCandidates } from "../../collision/candidates.ts";
import { createContact, findDeepest, TOUCH } from "../../collision/closest.ts";
import type { Character } from "../character.ts";
import { getGravity, type Stage } from "../stage.ts";
import { copyWall, createWalls, extendPath, type Walls } from "./resolve.ts";
import type { Solver } from "./solver.ts";

/** Metres of air kept between a capsule and everything else, so that rounding never puts it inside. */
export const SKIN = 0.001;
/** The share of its height that a step may be. A higher one could lift a body through a floor over its head. */
const MAX_STEP_SHARE = 0.75;
/** The share of its height that `maxRise` may be. */
const MAX_RISE_SHARE = 0.95;
const MAX_FENCES = 24;

/** How one part of a move ended. */
export const MOVED = 0;
/** It is as far as it can go. */
export const STOPPED = 1;
/** The solver found no answer, and the body is where it was. A shorter move may work. */
export const FAILED = 2;
/** There is no place to stand there. */
export const NO_GROUND = 3;
export type Outcome = typeof MOVED | typeof STOPPED | typeof FAILED | typeof NO_GROUND;

/** The capsule being solved. It is `SKIN` larger than the character. */
export interface Body {
  /** Of the lower sphere. */
  readonly centre: Vec3;
  /** Metres from there to the centre of the upper sphere. */
  span: number;
  radius: number;
  /** The highest step that it takes, in metres. */
  step: number;
  /** The most metres that one part of a move may rise or drop. More could pass a ceiling that neither end touches. */
  maxRise: number;
  /** The least y of a walkable normal. */
  walkableY: number;
  slopeSine: number;
  /** The rise per metre of the steepest walkable slope. */
  slopeGrade: number;
  /** Metres above the soles at which that slope touches the sphere. */
  lean: number;
  /** The character's own, not a copy. */
  velocity: Readonly<Vec3>;
  /** The velocity that its input asks for. */
  readonly wish: Readonly<Vec3>;
  gravity: number;
  /** The length of a tick. */
  seconds: number;
  /** Planes that keep it off other characters. */
  readonly fences: Walls;
}

export function createBody(wish: Readonly<Vec3>): Body {
  return {
    centre: vec3(),
    span: 0,
    radius: 0,
    step: 0,
    maxRise: 0,
    walkableY: 0,
    slopeSine: 0,
    slopeGrade: 0,
    lean: 0,
    velocity: vec3(),
    wish,
    gravity: 0,
    seconds: 0,
    fences: createWalls(MAX_FENCES),
  };
}

const contact = createContact();

/** Starts a resolve from where the character is. Call `enterFrame` first. */
export function loadBody(stage: Stage, character: Character): void {
  const { body, resolve, candidates } = stage.solver;
  const { state, settings, slope } = character;
  const { radius } = settings;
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
  body.gravity = getGravity(stage, character);
  body.seconds = 1 / stage.tickRate;
  body.fences.count = 0;
  beginCandidates(candidates, character.cache.triangles, settings.collidesWith | 0, state.up);
  copyVec3(candidates.velocity, state.velocity);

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
  resolve.cell = undefined;
  resolve.keepsPath = stage.hasCommitHooks;
  resolve.pathEnd = 0;
  extendPath(resolve, body.centre);
}

/** Less movement than this is rounding. Ignoring it lets a body at rest keep the same bits. */
const STILL = 1e-9;

/** Ends a resolve where the body is. */
export function storeBody({ body, resolve }: Solver, { state, settings }: Character): void {
  const { centre } = body;
  const from = state.position;
  const y = centre.y - settings.radius;
  resolve.position.x = Math.abs(centre.x - from.x) < STILL ? from.x : centre.x;
  resolve.position.y = Math.abs(y - from.y) < STILL ? from.y : y;
  resolve.position.z = Math.abs(centre.z - from.z) < STILL ? from.z : centre.z;
}

export function isGrounded({ body, resolve }: Solver): boolean {
  // V8 tests a stored boolean in two instructions if it is compared, and otherwise in a dozen. Hot paths compare.
  return resolve.ground.hasPlane === true && resolve.ground.normal.y >= body.walkableY;
}

/** Puts what is deepest in the body, if anything, in `blocker`. `isClearOfMeshes` skips the triangles, when that is already known. */
export function findBlocker({ body, blocker, candidates }: Solver, isClearOfMeshes = false): boolean {
  const { centre, fences } = body;
  let deepest = TOUCH;
  if (!isClearOfMeshes && findDeepest(candidates, contact, body)) {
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

/** Copies the planes of meshes and characters that the body touches, or with `keepsAll` those that it does not too. */
export function keepWalls({ body }: Solver, out: Walls, walls: Walls, keepsAll: boolean): void {
  const { centre } = body;
  out.count = 0;
  for (let i = 0; i < walls.count; i++) {
    const wall = walls.items[i];
    const { normal } = wall;
    const gap = normal.x * centre.x + normal.y * centre.y + normal.z * centre.z - wall.offset;
    if ((keepsAll || gap < CONTACT_GAP) && wall.mesh + wall.character > 0) copyWall(out.items[out.count++], wall);
  }
}
