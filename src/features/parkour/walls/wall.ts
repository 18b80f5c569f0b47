// Finds the wall beside a body, and tells another wall from more of the same one.
import {
  type CastHit,
  castRay,
  getModeTraits,
  type Mesh,
  type Overlap,
  overlapSphere,
  type Step,
  type Vec3,
} from "../../../index.ts";
import {
  addScaled,
  copyVec3,
  dot,
  findFeet,
  findWall,
  fitQuery,
  flatten,
  getTickPose,
  normalizeVec3,
  rotateVec3,
  scaleVec3,
  subtractVec3,
  toLocal,
  toWorld,
  vec3,
  zeroVec3,
} from "../../../kit/index.ts";

/** A wall beside a body, in world space and within one phase. */
export interface Wall {
  /** The nearest point to the hips. */
  readonly point: Vec3;
  /** From there to the body: level, and of length 1. It turns smoothly round an edge. */
  readonly normal: Vec3;
  /** Metres from the body's side. */
  gap: number;
  /** Metres that it draws back for each metre of height. An overhang has less than 0. */
  lean: number;
  mesh: Mesh | null;
}

/** Where a move last used a wall in this flight. It is plain state, in the frame of that wall's mesh. */
export interface WallMark {
  /** Where it touched. */
  readonly point: Vec3;
  /** Zero if it has used none. */
  readonly normal: Vec3;
  /** The id of that mesh, or 0. */
  mesh: number;
  /** It has gone on to the other side of a corner, which it may do once. */
  hasTurned: boolean;
}

/** Shares of the body's height. A wall must be at both, so a parapet, a beam or a ledge within reach is none. */
const HIPS = 0.45;
const SHOULDERS = 0.8;
/** The sine of 20 degrees: a face that leans or overhangs by more is no wall. */
const MAX_LEAN = 0.34;
/** Metres. A body that is nearer the ground is taking off or landing. */
const GROUND_GAP = 0.3;
/** Cosines of the angle between two normals: over 117 degrees the walls face each other, and 80 to 100 is a corner. */
const FACING = -0.45;
const CORNER = 0.17;

const feet = /* @__PURE__ */ vec3();
const from = /* @__PURE__ */ vec3();
const way = /* @__PURE__ */ vec3();
const marked = /* @__PURE__ */ createWall();
const touched = /* @__PURE__ */ createWall();
const probe = { radius: 0, layers: 0, up: /* @__PURE__ */ vec3() };
const ray = { maxDistance: 0, layers: 0, up: probe.up };
const overlap: Partial<Overlap> = {};
const hit: Partial<CastHit> = {};

export function createWall(): Wall {
  return { point: vec3(), normal: vec3(), gap: 0, lean: 0, mesh: null };
}

export function createWallMark(): WallMark {
  return { point: vec3(), normal: vec3(), mesh: 0, hasTurned: false };
}

function cast(step: Step, maxDistance: number): CastHit | null {
  ray.maxDistance = maxDistance;
  return castRay(step.world, from, way, fitQuery(ray, step), hit);
}

/** Fills `out` with the wall that is within `reach` metres of the hips. `mesh` is what the body is in step with. */
export function findWallBeside(out: Wall, step: Step, mesh: Mesh | null | undefined, reach: number): boolean {
  const { world, character, up } = step;
  const { state, settings } = character;
  addScaled(from, findFeet(feet, step, mesh), up, HIPS * state.height);
  probe.radius = settings.radius + reach;
  fitQuery(probe, step);
  const found = overlapSphere(world, from, probe, overlap);
  if (!found || Math.abs(dot(found.normal, up)) > MAX_LEAN) return false;
  copyVec3(out.point, found.point);
  normalizeVec3(out.normal, flatten(out.normal, found.normal, up));
  // A wall that leans is nearer to the head or the feet.
  const lean = dot(found.normal, up);
  const end = lean > 0 ? settings.radius : state.height - settings.radius;
  out.gap = reach - found.depth + lean * (end - HIPS * state.height);
  out.lean = lean / dot(found.normal, out.normal);
  out.mesh = found.mesh;
  return true;
}

/** The normal of the wall's face at the shoulders, `offset` away from them, or null if it has none within `reach`. */
export function findFace(step: Step, wall: Wall, offset: Readonly<Vec3>, reach: number): Readonly<Vec3> | null {
  const { character, up } = step;
  const { state, settings } = character;
  addScaled(from, findFeet(feet, step, wall.mesh), up, SHOULDERS * state.height);
  addScaled(from, from, offset, 1);
  scaleVec3(way, wall.normal, -1);
  const face = cast(step, settings.radius + wall.gap + reach);
  return face && Math.abs(dot(face.normal, up)) <= MAX_LEAN ? face.normal : null;
}

export function isNearGround(step: Step): boolean {
  const { radius } = step.character.settings;
  addScaled(from, findFeet(feet, step), step.up, radius);
  scaleVec3(way, step.up, -1);
  return cast(step, radius + GROUND_GAP) !== null;
}

export function markWall(mark: WallMark, step: Step, { point, normal, mesh }: Wall): void {
  const pose = getTickPose(step, mesh);
  toLocal(mark.point, point, pose);
  rotateVec3(mark.normal, normal, pose.rotation, -1);
  mark.mesh = mesh?.id ?? 0;
}

/** Whether the flight is over, so that every wall is fresh again. */
function isRested({ character, seconds }: Step): boolean {
  return character.state.support === "ground" || seconds === 0 || getModeTraits(character).refillsJumps;
}

function clearMark(mark: WallMark): void {
  zeroVec3(mark.point);
  zeroVec3(mark.normal);
  mark.mesh = 0;
  mark.hasTurned = false;
}

/** Fills `out` with the marked wall, where that is now. False if there is no mark, or its mesh has gone. */
export function recallWall(out: Wall, step: Step, mark: WallMark): boolean {
  out.mesh = step.world.meshes.get(mark.mesh) ?? null;
  const pose = getTickPose(step, out.mesh);
  toWorld(out.point, mark.point, pose);
  rotateVec3(out.normal, mark.normal, pose.rotation);
  return out.mesh !== null;
}

/**
 * Whether `wall` gives a fresh start after the `last` one, which was marked. Each must be in front of the other, which
 * no two sides of a pillar are. A corner counts only once, or a zigzag wall would be a ladder.
 */
export function startsAfresh(mark: WallMark, last: Wall, wall: Wall): boolean {
  subtractVec3(way, wall.point, last.point);
  if (dot(way, last.normal) <= 0 || dot(way, wall.normal) >= 0) return false;
  const turn = dot(last.normal, wall.normal);
  const isCorner = turn >= FACING;
  if (isCorner && (Math.abs(turn) > CORNER || mark.hasTurned)) return false;
  mark.hasTurned = isCorner;
  return true;
}

/**
 * Call in `finish`, while there is a mark. It moves along with a body that keeps to its wall, at the same height, so that
 * going round inside a tower is not taken for jumping across it.
 */
export function updateMark(mark: WallMark, step: Step): void {
  const { character, up } = step;
  if (isRested(step)) {
    clearMark(mark);
    return;
  }
  touched.mesh = findWall(touched.normal, step);
  if (!touched.mesh || !recallWall(marked, step, mark)) return;
  const turn = dot(marked.normal, normalizeVec3(touched.normal, flatten(touched.normal, touched.normal, up)));
  if (turn < FACING || Math.abs(turn) <= CORNER) return;
  addScaled(way, character.state.position, touched.normal, -character.settings.radius);
  addScaled(touched.point, marked.point, flatten(way, subtractVec3(way, way, marked.point), up), 1);
  markWall(mark, step, touched);
}
