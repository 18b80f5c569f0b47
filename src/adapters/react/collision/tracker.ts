// Keeps the world's collision in step with a tree of three.js objects. One change has the whole read again. An object
// that changes again soon after is split off as a piece, so that what is animated costs only its own size. A change to
// an object's instances has only that object read.
import type { InstancedMesh, Object3D } from "three";
import type { AddedLevel, World } from "../../../index.ts";
import type { Level } from "../../../level/index.ts";
import { hasTriangles } from "../../three/nodes.ts";
import { createSighting, noteInstances, noteMarks, noteMove, noteShape, type Sighting } from "./changes.ts";
import {
  extractBranch,
  extractWhole,
  type Filter,
  isBlank,
  readTreeContext,
  type Tree,
  type TreeContext,
} from "./extract.ts";
import type { Kept } from "./kept.ts";
import { createStillMeshes, listStillMeshes, type StillMeshes, updateInstances, updateStillMeshes } from "./meshes.ts";
import { addPiece, MAX_TIDE, type MeshSettings, type Piece } from "./piece.ts";
import { joinLevels, updateVolumes } from "./volumes.ts";

/** What is left of a tree without its pieces. */
export interface Remainder {
  readonly root: Object3D;
  readonly filter: Filter;
  readonly hasMeshes: boolean;
  readonly hasPieces: boolean;
  /**
   * Puts it into the world as still meshes, volumes and rooms, in place of the last. With pieces, only marked spawns
   * are listed. It gives nothing if the tree has no meshes.
   */
  keep(): Pick<Level, "spawns" | "warnings"> | undefined;
  /** What it and the pieces have in the world. */
  list(): AddedLevel;
}

export interface TrackerOptions {
  readonly world: World;
  /**
   * Where the triangles are wanted: in the "world", or in the root's "local" frame. With "none" they come from elsewhere,
   * and only objects that come and go matter.
   */
  readonly frame: "world" | "local" | "none";
  /** For the meshes of pieces. */
  readonly settings?: MeshSettings;
  /** Puts the remainder into the world, and returns what takes it out. */
  build(remainder: Remainder): () => void;
  /** Called with all that is in the world, when instances have changed without a `build`. */
  onInstancesChanged?(added: AddedLevel): void;
}

/** The remainder, or a piece. */
interface Part {
  readonly object: Object3D;
  /** The frame in which it last changed, and the one in which it was last built. */
  changedAt: number;
  builtAt: number;
  /** It is to be built in this frame, whatever that costs. */
  isUrgent: boolean;
  piece: Piece | null;
  triangles: number;
  /** It holds rooms, which cannot move, or is the whole level. So it is taken back once it rests. */
  isTemporary: boolean;
}

interface Watched extends Sighting {
  part: Part;
  seenAt: number;
  changedAt: number;
  /** How many changes have come one soon after another. */
  streak: number;
  /** Nothing at or beneath it collides, so it may move as it likes. */
  isDecoration: boolean;
}

export interface Tracker {
  options: TrackerOptions;
  /** Set it after a render. */
  hasRendered: boolean;
  readonly watched: Map<Object3D, Watched>;
  readonly pieces: Map<Object3D, Part>;
  readonly remainder: Part;
  readonly volumes: Kept<AddedLevel>[];
  readonly meshes: StillMeshes;
  /** The objects whose instances have changed since they were read, with the first and last frames in which they did. */
  readonly restless: Map<Object3D, { since: number; changedAt: number }>;
  /** Null until a part has to be read alone, and again when the remainder or any mark changes. */
  context: TreeContext | null;
  region?: Tree["region"];
  frame: number;
  hasMeshes: boolean;
  removeRemainder(): void;
}

/** The `userData` of each component's outer group. */
export const COMPONENT = { isSurefootComponent: true };

/** Two changes within this many frames are taken for an animation. */
const SOON = 120;
/** Fewer changes than this were only an object being put in its place. */
const MIN_ANIMATION = 10;
/** A piece whose shape changes in every frame is read again at this rate, and as soon as it stops. */
const TRIANGLES_PER_FRAME = 500;
const INSTANCES_PER_FRAME = 100;

/** False for a level, platform or character inside another, which looks after itself. */
function isOwn({ userData }: Object3D): boolean {
  return userData.isSurefootComponent !== true;
}

function createPart(object: Object3D): Part {
  return { object, changedAt: 0, builtAt: 0, isUrgent: true, piece: null, triangles: 0, isTemporary: false };
}

function createWatched(part: Part): Watched {
  // With a spread, V8 gives each its own hidden class, and a frame's look costs several times as much.
  return Object.assign(createSighting(), { part, seenAt: 0, changedAt: -Infinity, streak: 0, isDecoration: false });
}

export function createTracker(root: Object3D, options: TrackerOptions): Tracker {
  const remainder = createPart(root);
  return {
    options,
    hasRendered: false,
    watched: new Map(),
    pieces: new Map(),
    remainder,
    volumes: [],
    meshes: createStillMeshes(),
    restless: new Map(),
    context: null,
    frame: 0,
    hasMeshes: false,
    removeRemainder() {},
  };
}

export function disposeTracker({ options, pieces, volumes, meshes, removeRemainder }: Tracker): void {
  updateStillMeshes(options.world, meshes, undefined);
  updateVolumes(options.world, volumes, {});
  for (const { piece } of pieces.values()) piece?.remove();
  removeRemainder();
}

/** Call it once a frame, between two ticks. */
export function updateTracker(tracker: Tracker): void {
  const { remainder, watched, pieces } = tracker;
  tracker.frame++;
  tracker.hasMeshes = false;
  for (const part of pieces.values()) if (isToBeTakenBack(tracker, part)) dropPiece(tracker, part.object);
  if (visit(tracker, remainder.object, remainder) < watched.size) forgetRemoved(tracker);
  tracker.hasRendered = false;
  const isOutdated = remainder.isUrgent || remainder.changedAt === tracker.frame;
  if (isOutdated) tracker.context = null;
  for (const part of pieces.values()) updatePiece(tracker, part);
  if (isOutdated) buildRemainder(tracker);
  else followInstances(tracker);
}

/** Navigation and rooms want still meshes, so what has come to rest is a piece only if it is likely to move again. */
function isToBeTakenBack({ watched, frame }: Tracker, { object, isTemporary }: Part): boolean {
  const seen = watched.get(object) as Watched;
  return frame - seen.changedAt > SOON && (isTemporary || seen.streak < MIN_ANIMATION);
}

/** Notes the changes at and beneath an object, and returns how many objects there are. */
function visit(tracker: Tracker, object: Object3D, above: Part): number {
  const known = tracker.watched.get(object);
  const seen = known ?? createWatched(above);
  seen.seenAt = tracker.frame;
  noteChanges(tracker, object, seen, !known);
  const part = tracker.pieces.get(object) ?? above;
  if (!known) tracker.watched.set(object, seen);
  if ((!known && mayCount(object)) || seen.part !== part) {
    seen.part.isUrgent = part.isUrgent = true;
    doubtAncestors(tracker, object);
  }
  seen.part = part;
  tracker.hasMeshes ||= part === tracker.remainder && isDrawn(object);
  let count = 1;
  for (const child of object.children) if (isOwn(child)) count += visit(tracker, child, part);
  return count;
}

/** An object with no triangles means something only by its name or properties. */
function mayCount(object: Object3D): boolean {
  if ("isLight" in object || "isCamera" in object) return false;
  return hasTriangles(object) || object.name !== "" || Object.keys(object.userData).length > 0;
}

function isDrawn(object: Object3D): boolean {
  if (!hasTriangles(object)) return false;
  const { attributes, drawRange } = object.geometry;
  return attributes.position.count > 0 && drawRange.count > 0 && (object as InstancedMesh).count !== 0;
}

function noteChanges(tracker: Tracker, object: Object3D, seen: Watched, isNew: boolean): void {
  const { frame, pieces, remainder, options } = tracker;
  if (options.frame === "none") return;
  const isRoot = object === remainder.object;
  if (noteMarks(seen, object, tracker.hasRendered) && !isNew) noteNewMarks(tracker);
  if (isRoot) object.updateWorldMatrix(true, false);
  else if (object.matrixAutoUpdate) object.updateMatrix();
  if (seen.isDecoration || (isRoot && options.frame === "local")) return;
  const hasMoved = noteMove(seen, isRoot ? object.matrixWorld : object.matrix);
  const owner = tracker.meshes.owners.get(object);
  const hasNewInstances = noteInstances(seen, object);
  if (hasNewInstances && owner) {
    tracker.restless.set(owner, { since: tracker.restless.get(owner)?.since ?? frame, changedAt: frame });
  }
  const isReshaped = noteShape(seen, object) || (hasNewInstances && !owner);
  if (isNew || !(hasMoved || isReshaped)) return;

  seen.streak = frame - seen.changedAt <= SOON || pieces.has(object) ? seen.streak + 1 : 1;
  seen.changedAt = frame;
  if (pieces.has(object)) {
    if (isReshaped) seen.part.changedAt = frame;
  } else if (!isRoot && isDecoration(tracker, object, isReshaped)) seen.isDecoration = true;
  else if (seen.streak > 1) pieces.set(object, createPart(object));
  else {
    seen.part.changedAt = frame;
    doubtAncestors(tracker, object);
  }
}

/** Marks are inherited, so any part may have changed, and anything may have become solid. */
function noteNewMarks(tracker: Tracker): void {
  const { remainder, pieces, watched } = tracker;
  tracker.context = null;
  for (const part of [remainder, ...pieces.values()]) part.isUrgent = true;
  for (const seen of watched.values()) seen.isDecoration = false;
}

function doubtAncestors({ watched }: Tracker, { parent }: Object3D): void {
  for (let object = parent; object; object = object.parent) {
    const seen = watched.get(object);
    if (seen) seen.isDecoration = false;
  }
}

function createFilter({ pieces }: Tracker): Filter {
  return (object) => isOwn(object) && !pieces.has(object);
}

function toTree(tracker: Tracker): Tree {
  const root = tracker.remainder.object;
  tracker.context ??= readTreeContext(root, isOwn);
  return { root, filter: createFilter(tracker), context: tracker.context, region: tracker.region };
}

/** What has shrunk to nothing, or lost its triangles, gives a blank level too, but was solid a moment ago. */
function isDecoration(tracker: Tracker, object: Object3D, isReshaped: boolean): boolean {
  if (object.children.length === 0 && !isReshaped && !mayCount(object)) return true;
  if ("isBone" in object && !object.getObjectByProperty("isMesh", true)) return true;
  if (Math.min(...object.scale.toArray().map(Math.abs)) < 0.01 || object.matrix.determinant() === 0) return false;
  const branch = extractBranch(toTree(tracker), object);
  return isBlank(branch) && (!isReshaped || branch.level.passable.length > 0);
}

function dropPiece({ pieces }: Tracker, object: Object3D): void {
  pieces.get(object)?.piece?.remove();
  pieces.delete(object);
}

function forgetRemoved(tracker: Tracker): void {
  for (const [object, { seenAt, part }] of tracker.watched) {
    if (seenAt === tracker.frame) continue;
    part.isUrgent ||= mayCount(object);
    tracker.watched.delete(object);
    dropPiece(tracker, object);
  }
}

function updatePiece(tracker: Tracker, part: Part): void {
  const { frame, options, remainder } = tracker;
  const isOutdated = part.piece?.follow() === false || part.changedAt > part.builtAt;
  const isChanging = Math.max(part.changedAt, tracker.watched.get(part.object)?.changedAt ?? 0) === frame;
  const isDue = !isChanging || (frame - part.builtAt) * TRIANGLES_PER_FRAME >= part.triangles;
  if (!part.isUrgent && !(isOutdated && isDue)) return;
  Object.assign(part, { isUrgent: false, builtAt: frame });
  const { level, hasRooms } = extractBranch(toTree(tracker), part.object, MAX_TIDE);
  const piece = addPiece(options.world, part.object, level, options.settings ?? {});
  part.piece?.remove();
  const isTemporary = part.object === remainder.object || hasRooms;
  Object.assign(part, { piece, isTemporary, triangles: level.source.triangles });
}

/** While they change in every frame, they are read no faster than a piece is. */
function followInstances(tracker: Tracker): void {
  const { frame, options, meshes, restless } = tracker;
  let isChanged = false;
  for (const [owner, { since, changedAt }] of restless) {
    const count = meshes.instances.get(owner)?.length ?? 0;
    if (changedAt === frame && (frame - since + 1) * INSTANCES_PER_FRAME < count) continue;
    restless.delete(owner);
    if (updateInstances(options.world, meshes, owner, extractBranch(toTree(tracker), owner))) isChanged = true;
  }
  if (isChanged) options.onInstancesChanged?.(listAdded(tracker));
}

function listAdded({ meshes, volumes, pieces }: Tracker): AddedLevel {
  const moving = [...pieces.values()].flatMap(({ piece }) => piece?.added ?? []);
  return joinLevels([{ meshes: listStillMeshes(meshes) }, ...volumes.map(({ added }) => added), ...moving]);
}

function keepRemainder(tracker: Tracker): ReturnType<Remainder["keep"]> {
  const { remainder, pieces, hasMeshes, options } = tracker;
  const root = remainder.object;
  const whole = pieces.size === 0 && hasMeshes ? extractWhole(root, isOwn) : undefined;
  tracker.region = whole?.region ?? tracker.region;
  const branch = pieces.size > 0 && !pieces.has(root) ? extractBranch(toTree(tracker), root) : whole;
  updateVolumes(options.world, tracker.volumes, branch?.level ?? {});
  updateStillMeshes(options.world, tracker.meshes, branch);
  return pieces.has(root) ? { spawns: [], warnings: [] } : branch?.level;
}

function buildRemainder(tracker: Tracker): void {
  const { remainder, pieces, hasMeshes, options } = tracker;
  remainder.isUrgent = false;
  tracker.restless.clear();
  // The old one goes first, because no two cells may share a name.
  tracker.removeRemainder();
  tracker.removeRemainder = () => {};
  tracker.removeRemainder = options.build({
    root: remainder.object,
    filter: createFilter(tracker),
    hasMeshes,
    hasPieces: pieces.size > 0,
    keep: () => keepRemainder(tracker),
    list: () => listAdded(tracker),
  });
}
