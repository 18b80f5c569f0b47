// Builds the recorded level in a world of the replay's own. Only triangles that a capture lacks come from elsewhere.

import { copyPose, type Pose } from "../../base/pose.ts";
import { clearBox, emptyBox, vec3 } from "../../base/vector.ts";
import { sweepBox } from "../../character/riding/movers.ts";
import type { Mesh } from "../../collision/mesh.ts";
import { fingerprintShape, type Shape } from "../../collision/shape.ts";
import { buildShape, createShape } from "../../collision/shapes/create.ts";
import { asMesh, compareEntries, findKind, type ItemEntry, insertItem, removeItem } from "../../world/level/edits.ts";
import { findFormerMesh } from "../../world/level/former.ts";
import type { LevelItem } from "../../world/level/items.ts";
import type { MeshData } from "../../world/level/meshes.ts";
import { extendReach, giveMotion, isReachSlack, type MovingMesh, nameMesh } from "../../world/moving/motion.ts";
import type { World } from "../../world/world.ts";
import type { Frame } from "../frame.ts";
import { asMeshData, joinName, nameEntry } from "../level.ts";
import { CaptureError, type LineOf } from "../lines.ts";
import { POSE_LENGTH } from "../record/watch-platforms.ts";
import { readShapeLine, weighLine } from "../shapes.ts";

export interface BuiltLevel {
  readonly world: World;
  /** That of the recorded level which it has, or null before it has any. */
  sum: number | null;
  /** By `joinName`. */
  readonly items: Map<string, LevelItem & { readonly entry: ItemEntry }>;
  readonly platforms: Map<number, MovingMesh>;
  /** By fingerprint. */
  readonly shapes: Map<string, Shape>;
  /** Says which streamed mesh it first had to do without, if any. */
  lack: string | null;
}

/** The triangles of a game's own worlds, by fingerprint. */
export function collectShapes(worlds: readonly World[]): Map<string, Shape> {
  const shapes = worlds.flatMap(({ meshes }) => Array.from(meshes.values(), ({ shape }) => shape));
  return new Map(shapes.map((shape) => [fingerprintShape(shape), shape]));
}

/** The same for a capture in format 1, which knew no instances and had still shapes as triangles in their places. */
export function collectFormerShapes({ meshes }: World): Map<string, Shape> {
  const shapes = Array.from(meshes.values(), (mesh) => {
    const former = findFormerMesh(mesh);
    return former ? buildShape(`mesh ${nameMesh(mesh)}`, former.listTriangles(mesh)) : mesh.shape;
  });
  return new Map(shapes.map((shape) => [fingerprintShape(shape), shape]));
}

/** Throws unless a level that was given has the main mesh of the recorded one, even if the capture carries that. */
export function checkSameLevel(given: ReadonlyMap<string, Shape>, { level, shapes }: Frame): void {
  const meshes = [...level.entries.values()].flatMap((entry) => asMeshData(entry) ?? []);
  const expected = meshes.filter(({ moves, streamed, shape }) => !moves && !streamed && !shapes.get(shape)?.inPlay);
  const size = ({ shape }: MeshData): number => {
    const line = shapes.get(shape);
    return line ? weighLine(line) : Number.MAX_SAFE_INTEGER;
  };
  const [main] = expected.sort((a, b) => size(b) - size(a));
  if (main && !given.has(main.shape)) throw refuseLevel(main);
}

function refuseLevel(data: MeshData): CaptureError {
  return new CaptureError(
    `it was made on another level: the one given lacks the triangles of mesh ${nameMesh(data)} (fingerprint ${data.shape}). ` +
      "Give the level as it was then, with the same scale and up axis.",
  );
}

function findShape({ shapes }: BuiltLevel, frame: Frame, data: MeshData): Shape | undefined {
  const line = frame.shapes.get(data.shape);
  if (!line || shapes.has(data.shape)) return shapes.get(data.shape);
  const shape = readShapeLine(`mesh ${nameMesh(data)}`, line);
  if (fingerprintShape(shape) !== data.shape)
    throw new CaptureError(`the triangles of mesh ${nameMesh(data)} are damaged.`);
  shapes.set(data.shape, shape);
  return shape;
}

/** Most of a streamed world is far from everyone. So such a mesh is there for its pose and its volumes, and blocks nothing. */
function standInForMesh(built: BuiltLevel, entry: ItemEntry, data: MeshData): [ItemEntry, Shape] {
  const lack =
    `does not carry the triangles of mesh ${nameMesh(data)} (fingerprint ${data.shape}). ` +
    "Give the level that it was made on: --level or --setup on the command line, or the option `level`.";
  if (!data.streamed) throw new CaptureError(`it ${lack}`);
  built.lack ??= `It ${lack}`;
  const hollow: MeshData = { ...data, parts: [], scale: vec3() };
  return [{ ...entry, data: hollow }, createShape({ box: vec3(1, 1, 1) })];
}

function addRecordedMesh(built: BuiltLevel, frame: Frame, entry: ItemEntry, data: MeshData): Mesh {
  const { world, platforms } = built;
  const found = findShape(built, frame, data);
  const [made, shape] = found ? [entry, found] : standInForMesh(built, entry, data);
  const mesh = insertItem(world, made, shape, (still) => {
    const platform = giveMotion(still, emptyBox(), (tick): void => {
      platform.motion.tick = tick;
    });
    platforms.set(still.id, platform);
  });
  if (platforms.has(mesh.id)) movePlatform(built, mesh.id, frame.poses.get(mesh.id));
  return mesh as Mesh;
}

function addEntries(built: BuiltLevel, frame: Frame, entries: readonly ItemEntry[]): void {
  for (const entry of [...entries].sort(compareEntries)) {
    const data = asMeshData(entry);
    const item = data ? addRecordedMesh(built, frame, entry, data) : insertItem(built.world, entry);
    built.items.set(joinName(nameEntry(entry)), { kind: findKind(entry.kind), item, entry });
  }
  built.sum = frame.level.sum;
}

function removeEntry({ world, items, platforms }: BuiltLevel, name: string): void {
  const it = items.get(name) as LevelItem;
  items.delete(name);
  if (asMesh(it)) platforms.delete(it.item.id);
  removeItem(world, it);
}

/** Makes the edits of a line that has just been applied to the frame. It disturbs characters, so restore them afterwards. */
export function followEdits(built: BuiltLevel, frame: Frame, { remove, add }: LineOf<"level">): void {
  for (const name of remove) removeEntry(built, joinName(name));
  addEntries(built, frame, add);
}

/** Likewise, but brings the level to that of any frame. */
export function buildLevel(built: BuiltLevel, frame: Frame): void {
  const { entries } = frame.level;
  for (const [name, { entry }] of built.items) if (entries.get(name) !== entry) removeEntry(built, name);
  const lacking = [...entries].flatMap(([name, entry]) => (built.items.has(name) ? [] : entry));
  addEntries(built, frame, lacking);
}

function readPose({ position, rotation }: Pose, numbers: readonly number[], at: number): void {
  [position.x, position.y, position.z, rotation.x, rotation.y, rotation.z, rotation.w] = numbers.slice(at);
}

/** `numbers` are where a platform goes to, then where from. With only the first, it is put there at rest. */
export function movePlatform({ world, platforms }: BuiltLevel, id: number, numbers?: readonly number[]): void {
  const mesh = platforms.get(id);
  if (!mesh) throw new CaptureError(`it moves platform ${id}, which its level lacks.`);
  const { from, to } = mesh.motion;
  if (numbers) readPose(to, numbers, 0);
  if (numbers && numbers.length > POSE_LENGTH) readPose(from, numbers, POSE_LENGTH);
  else copyPose(from, to);
  fitReach(world, mesh);
}

function fitReach({ scene }: World, mesh: MovingMesh): void {
  const swept = sweepBox(mesh, mesh.motion.from, mesh.motion.to);
  if (isReachSlack(mesh, swept)) clearBox(mesh.reach);
  extendReach(scene, mesh, swept);
}

/** Gives platforms the moves of one tick. Those that are not listed stand still. */
export function movePlatforms(built: BuiltLevel, poses: readonly number[][]): void {
  for (const { motion } of built.platforms.values()) copyPose(motion.from, motion.to);
  for (const [id, ...numbers] of poses) {
    const mesh = built.platforms.get(id);
    if (!mesh || numbers.length > POSE_LENGTH) movePlatform(built, id, numbers);
    else {
      readPose(mesh.motion.to, numbers, 0);
      fitReach(built.world, mesh);
    }
  }
}
