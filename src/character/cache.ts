// What a character remembers only to save work, and every rule for when that may be trusted. Dropping any of it changes
// no bit. A change to the level near it outdates it through `scene.changes`, and any other
// through `invalidateCache`.

import type { Bearing } from "../base/trig.ts";
import type { UpFrame } from "../base/up.ts";
import { copyVec3, distance, emptyBox, isSameVec3, isZeroVec3, padBox, type Vec3, vec3 } from "../base/vector.ts";
import { createTriangleCache, type TriangleCache } from "../collision/candidates.ts";
import type { Mesh } from "../collision/mesh.ts";
import { hasChangedIn, type Scene } from "../collision/scene.ts";
import { isPlain, type Surface } from "../collision/surface.ts";
import type { Character } from "./character.ts";
import { readButtons } from "./input.ts";
import type { Resolve } from "./solver/resolve.ts";
import type { Stage } from "./stage.ts";

export interface Cache {
  /** The still triangles around it. */
  readonly triangles: TriangleCache;
  /** Null until its up has been other than +y. `findFrame` keeps it up to date. */
  frame: UpFrame | null;
  /** A place known to be clear of still meshes, for this height and version of the scene. */
  readonly clearAt: Vec3;
  clearHeight: number;
  clearVersion: number;
  /** The mesh last stood on, as of this version of the scene. */
  mesh: Mesh | null;
  meshId: number;
  meshVersion: number;
  /** The last direction that it turned towards. */
  readonly facing: Bearing;
  /** Its input as it fell asleep. */
  readonly face: Vec3;
  readonly aim: Vec3;
  /** Ticks in a row that changed nothing. After a few it sleeps, and its ticks are skipped. */
  stillTicks: number;
  /** The features that last said that they were idle need not be asked again. */
  knowsIdle: boolean;
  /** Tells the broad phase of queries that its body has changed. Null until one has looked for characters. */
  onMove: (() => void) | null;
}

/** The first still tick may yet end a timer or a jump. */
const TICKS_TO_SLEEP = 2;
/** In heights of the body, from its feet. It is more than a tick at rest looks at, even to stand up from a crouch. */
const WAKING_RANGE = 4;
/** A normal that has been to the world's frame and back is a rounding off. */
const SAME_NORMAL = 1e-11;

const around = emptyBox();

export function createCache(): Cache {
  return {
    triangles: createTriangleCache(),
    frame: null,
    clearAt: vec3(),
    clearHeight: 0,
    clearVersion: -1,
    mesh: null,
    meshId: 0,
    meshVersion: -1,
    facing: { yaw: 0, x: 0, z: 0 },
    face: vec3(),
    aim: vec3(),
    stillTicks: 0,
    knowsIdle: false,
    onMove: null,
  };
}

/** Call after changing a character from outside its own tick. It wakes, and looks afresh at where it is. */
export function invalidateCache({ cache }: Character): void {
  cache.clearVersion = -1;
  cache.stillTicks = 0;
  cache.knowsIdle = false;
  cache.onMove?.();
}

/** Whether it has begun to fall asleep, so that a change round it which no tick would notice must wake it. */
export function isDozing({ cache }: Character): boolean {
  return cache.stillTicks > 0;
}

/** The mesh that it stands on, slides on or is attached to. */
export function findGroundMesh({ scene }: Stage, { state, cache }: Character): Mesh | null {
  if (cache.meshId !== state.groundMesh || cache.meshVersion !== scene.version) {
    cache.meshId = state.groundMesh;
    cache.mesh = scene.byId.get(state.groundMesh) ?? null;
    cache.meshVersion = scene.version;
  }
  return cache.mesh;
}

/** Brings `clearVersion` up to date, unless something has come or gone near where the body was clear. */
function catchUp(scene: Scene, cache: Cache): boolean {
  copyVec3(around.min, cache.clearAt);
  copyVec3(around.max, cache.clearAt);
  const isQuiet = !hasChangedIn(scene, padBox(around, around, WAKING_RANGE * cache.clearHeight), cache.clearVersion);
  cache.clearVersion = isQuiet ? scene.version : -1;
  return isQuiet;
}

/** Whether its last tick left it clear of still meshes, and nothing near has changed since. */
export function isKnownClear({ scene }: Stage, { cache, state }: Character): boolean {
  return (
    (cache.clearVersion === scene.version || catchUp(scene, cache)) &&
    cache.clearHeight === state.height &&
    isSameVec3(cache.clearAt, state.position)
  );
}

/** Whether it stands still, and neither its input nor its features ask for anything. */
function isUndisturbed(character: Character): boolean {
  const { input, state, runner, cache } = character;
  if (!isZeroVec3(input.move) || !isZeroVec3(state.velocity) || state.support !== "ground") return false;
  if (state.buttons !== 0 || readButtons(character) !== 0 || state.hold !== "free") return false;
  return (
    isSameVec3(input.face, cache.face) && (runner === null || (isSameVec3(input.aim, cache.aim) && runner.isIdle()))
  );
}

/** Whether its own state and input would have a tick change nothing. Neighbours and moving meshes may still wake it. */
export function isAsleep({ scene }: Stage, character: Character): boolean {
  const { cache, state, view } = character;
  return (
    cache.stillTicks >= TICKS_TO_SLEEP &&
    (cache.clearVersion === scene.version || catchUp(scene, cache)) &&
    isSameVec3(view.position, state.position) &&
    view.yaw === state.yaw &&
    isUndisturbed(character)
  );
}

/** Whether committing a resolve would leave the position and the ground as they are, on a surface that does not act. */
export function changesNothing({ state }: Character, { position, ground }: Resolve, surface: Surface | null): boolean {
  return (
    isSameVec3(position, state.position) &&
    distance(ground.normal, state.groundNormal) < SAME_NORMAL &&
    ground.contactDrop === state.contactDrop &&
    ground.onEdge === state.onEdge &&
    ground.triangle === state.groundTriangle &&
    (surface === null || isPlain(surface))
  );
}

/** Whether the coming ticks have a timer to run down, growth to finish, a mesh to follow or a drawn step to smooth. */
function hasWorkLeft({ state, view }: Character): boolean {
  const isCounting = state.smoothSpeed !== 0 || state.jumpBufferTime !== 0 || state.stunTime !== 0;
  const isGrowing = state.heightOwed !== 0 || state.wantedRadius !== 0;
  return isCounting || isGrowing || state.carrier !== 0 || view.lift !== 0 || view.liftBefore !== 0;
}

/**
 * Call once a tick has been committed. `isClear` means that it is inside no still mesh, and `isLeftAlone` that it stayed
 * put on ordinary ground, with nothing moving near and nobody touching it.
 */
export function updateCache({ scene }: Stage, character: Character, isClear: boolean, isLeftAlone: boolean): void {
  const { state, cache } = character;
  copyVec3(cache.clearAt, state.position);
  cache.clearHeight = state.height;
  cache.clearVersion = isClear ? scene.version : -1;
  if (isLeftAlone) {
    copyVec3(cache.face, character.input.face);
    copyVec3(cache.aim, character.input.aim);
  }
  const isStill = isLeftAlone && !hasWorkLeft(character) && isUndisturbed(character);
  cache.stillTicks = isStill ? Math.min(cache.stillTicks + 1, TICKS_TO_SLEEP) : 0;
}
