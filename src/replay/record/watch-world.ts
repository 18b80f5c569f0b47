// Finds what has changed in the rest of a world: its level, its platforms' poses, and parts such as projectiles.

import type { Value } from "../../base/layout.ts";
import { copyPose, createPose, isSamePose, type Pose } from "../../base/pose.ts";
import type { Mesh } from "../../collision/mesh.ts";
import { poseMesh } from "../../collision/scene.ts";
import { type LevelItem, listLevelItems } from "../../world/level/items.ts";
import { findMovedPart } from "../../world/moving/moved.ts";
import { findCellMap } from "../../world/rooms/map.ts";
import type { Snapshot } from "../../world/snapshot/format.ts";
import type { World } from "../../world/world.ts";
import type { PartChange } from "../lines.ts";
import { COORDINATE, PART, POSE, reserve, type Tape, write, writeObject } from "./tape.ts";
import { isIdentical } from "./watch.ts";

/** The parts that a replay steps. Any other only writes to characters, which is recorded anyway. */
export const STEPPED_PARTS = ["movingMeshes", "portals", "projectiles"];

export interface WatchedLevel {
  readonly items: readonly LevelItem[];
  /** The meshes whose pose follows from the time. */
  readonly platforms: ReadonlySet<Mesh>;
}

export interface WorldWatch {
  level: WatchedLevel;
  levelVersion: number;
  platforms: { readonly mesh: Mesh; readonly pose: Pose }[];
  readonly parts: Map<string, Snapshot["parts"][number]>;
}

export const POSE_LENGTH = 7;

/** Rises whenever something is added to the level or taken from it. */
function readLevelVersion(world: World): number {
  const map = findCellMap(world);
  // Each cell or portal counts once when it is added, and once more when it is removed.
  return world.scene.version + (map ? 2 * map.nextId - map.cells.size - map.portals.size : 0);
}

export function createWorldWatch(): WorldWatch {
  return { level: { items: [], platforms: new Set() }, levelVersion: -1, platforms: [], parts: new Map() };
}

/** Returns whether the level has changed since the last call. */
export function updateLevel(watch: WorldWatch, world: World): boolean {
  const version = readLevelVersion(world);
  if (version === watch.levelVersion) return false;
  const moved = findMovedPart(world);
  const platforms = [...world.meshes.values()].filter(({ id, motion }) => motion && !moved?.meshes.has(id));
  const poses = new Map(watch.platforms.map(({ mesh, pose }) => [mesh, pose]));
  watch.levelVersion = version;
  watch.level = { items: listLevelItems(world), platforms: new Set(platforms) };
  watch.platforms = platforms.map((mesh) => ({ mesh, pose: poses.get(mesh) ?? createPose() }));
  return true;
}

function writePose(tape: Tape, { position, rotation }: Pose): void {
  reserve(tape, POSE_LENGTH);
  const { codes, numbers, length: at } = tape;
  for (let i = 0; i < POSE_LENGTH; i++) codes[at + i] = COORDINATE;
  numbers[at] = position.x;
  numbers[at + 1] = position.y;
  numbers[at + 2] = position.z;
  numbers[at + 3] = rotation.x;
  numbers[at + 4] = rotation.y;
  numbers[at + 5] = rotation.z;
  numbers[at + 6] = rotation.w;
  tape.length += POSE_LENGTH;
}

/** Writes the move that each platform made in the tick just run. */
export function writePoses(tape: Tape, { platforms }: WorldWatch, { scene }: World): void {
  for (let i = 0; i < platforms.length; i++) {
    const { mesh, pose } = platforms[i];
    poseMesh(scene, mesh);
    const { from, to } = mesh.motion as NonNullable<Mesh["motion"]>;
    const goesOn = isSamePose(from, pose);
    if (goesOn && isSamePose(to, pose)) continue;
    write(tape, POSE, mesh.id);
    writePose(tape, to);
    if (!goesOn) writePose(tape, from);
    copyPose(pose, to);
  }
}

export function savePoses({ platforms }: WorldWatch): number[][] {
  return platforms.map(({ mesh, pose: { position: p, rotation: q } }) => [mesh.id, p.x, p.y, p.z, q.x, q.y, q.z, q.w]);
}

export function writeParts(tape: Tape, watch: WorldWatch, { parts }: World): void {
  for (let i = 0; i < parts.length; i++) {
    const { name, version, save } = parts[i];
    if (!save || !STEPPED_PARTS.includes(name)) continue;
    const before = watch.parts.get(name)?.values ?? [];
    const values = save.call(parts[i]);
    const changes: Value[] = [];
    for (let at = 0; at < values.length; at++) if (!isIdentical(values[at], before[at])) changes.push(at, values[at]);
    if (changes.length === 0 && values.length === before.length) continue;
    watch.parts.set(name, { name, version, values });
    writeObject(tape, PART, { name, version, length: values.length, values: changes } satisfies PartChange);
  }
}
