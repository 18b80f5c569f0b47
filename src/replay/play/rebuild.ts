// Builds the recorded level in a world of the replay's own. Only triangles that a capture lacks come from elsewhere.

import { copyPose, createPose, type Pose } from "../../base/pose.ts";
import { emptyBox } from "../../base/vector.ts";
import { sweepBox } from "../../character/riding/movers.ts";
import { createMesh } from "../../collision/mesh.ts";
import { fingerprintShape, type Shape } from "../../collision/shape.ts";
import { buildShape } from "../../collision/shapes/create.ts";
import type { MeshData } from "../../world/level/meshes.ts";
import { detachMesh } from "../../world/meshes.ts";
import {
  clearBox,
  extendReach,
  giveMotion,
  insertMesh,
  isReachSlack,
  type MovingMesh,
  nameMesh,
} from "../../world/moving/motion.ts";
import { makeMovable } from "../../world/moving/moved.ts";
import { LEVEL_PARTS } from "../../world/registry.ts";
import type { World } from "../../world/world.ts";
import type { Frame, RecordedLevel } from "../frame.ts";
import { CaptureError, type LevelEntry } from "../lines.ts";
import { POSE_LENGTH } from "../record/watch-world.ts";

export interface BuiltLevel {
  readonly world: World;
  level: RecordedLevel | null;
  /** What takes each entry out again, by its fingerprint. */
  readonly removers: Map<string, () => void>;
  readonly platforms: Map<number, MovingMesh>;
  /** By fingerprint. */
  readonly shapes: Map<string, Shape>;
}

/** The triangles of a game's own worlds, by fingerprint. */
export function collectShapes(worlds: readonly World[]): Map<string, Shape> {
  const shapes = worlds.flatMap(({ meshes }) => Array.from(meshes.values(), ({ shape }) => shape));
  return new Map(shapes.map((shape) => [fingerprintShape(shape), shape]));
}

/** Throws unless a level that was given has the main mesh of the recorded one, even if the capture carries that. */
export function checkSameLevel(given: ReadonlyMap<string, Shape>, { level, shapes }: Frame): void {
  const meshes = [...level.entries.values()].filter(({ kind, motion }) => kind === "mesh" && !motion);
  const size = ({ shape }: MeshData): number => shapes.get(shape)?.indices.length ?? Number.MAX_SAFE_INTEGER;
  const [main] = meshes.map(({ data }) => data as MeshData).sort((a, b) => size(b) - size(a));
  if (main && !given.has(main.shape)) throw refuseLevel(main);
}

function refuseLevel(data: MeshData): CaptureError {
  return new CaptureError(
    `it was made on another level: the one given lacks the triangles of mesh ${nameMesh(data)} (fingerprint ${data.shape}). ` +
      "Give the level as it was then, with the same scale and up axis.",
  );
}

function findShape({ shapes }: BuiltLevel, frame: Frame, data: MeshData): Shape {
  const known = shapes.get(data.shape);
  if (known) return known;
  const line = frame.shapes.get(data.shape);
  if (!line) {
    throw new CaptureError(
      `it does not carry the triangles of mesh ${nameMesh(data)} (fingerprint ${data.shape}). ` +
        "Give the level that it was made on: --level or --setup on the command line, or the option `level`.",
    );
  }
  const positions = line.single ? Float32Array.from(line.positions) : line.positions;
  const shape = buildShape(`mesh ${nameMesh(data)}`, line.description ?? { positions, indices: line.indices });
  if (fingerprintShape(shape) !== data.shape)
    throw new CaptureError(`the triangles of mesh ${nameMesh(data)} are damaged.`);
  shapes.set(data.shape, shape);
  return shape;
}

function addRecordedMesh(built: BuiltLevel, frame: Frame, { data: given, motion }: LevelEntry): () => void {
  const { world, platforms } = built;
  const data = given as MeshData;
  const shape = findShape(built, frame, data);
  // A capture in format 1 has ids, and no keys.
  const mesh = { ...createMesh(`mesh ${nameMesh(data)}`, { ...data, shape }), key: data.key, id: data.id };
  if (motion?.by === "game") makeMovable(world, mesh, createPose());
  else if (motion) {
    const platform = giveMotion(mesh, emptyBox(), (tick): void => {
      platform.motion.tick = tick;
    });
    platforms.set(mesh.id, platform);
  }
  if (mesh.motion) Object.assign(mesh.motion, { lowest: motion?.lowest ?? Infinity });
  insertMesh(world, mesh);
  if (platforms.has(mesh.id)) movePlatform(built, mesh.id, frame.poses.get(mesh.id));
  return (): void => {
    platforms.delete(mesh.id);
    detachMesh(world, mesh);
  };
}

/** Returns what takes the item out again. */
function addEntry(built: BuiltLevel, frame: Frame, entry: LevelEntry): () => void {
  const kind = LEVEL_PARTS.flatMap(({ kinds }) => kinds).find(({ name }) => name === entry.kind);
  if (!kind) return addRecordedMesh(built, frame, entry);
  const item = kind.insert(built.world, entry.data);
  return () => kind.remove(built.world, item);
}

/** Brings the world's level forward to the frame's. It disturbs characters, so restore them afterwards. */
export function buildLevel(built: BuiltLevel, frame: Frame): void {
  const { removers } = built;
  const { entries } = frame.level;
  for (const [key, remove] of removers) {
    if (entries.has(key)) continue;
    remove();
    removers.delete(key);
  }
  for (const [key, entry] of entries) if (!removers.has(key)) removers.set(key, addEntry(built, frame, entry));
  built.level = frame.level;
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
