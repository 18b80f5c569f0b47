// Finds what has changed in the rest of a world: its level, its platforms' poses, and parts such as projectiles.

import type { Value } from "../../base/layout.ts";
import { copyPose, createPose, isSamePose, type Pose } from "../../base/pose.ts";
import type { Mesh } from "../../collision/mesh.ts";
import { poseMesh } from "../../collision/scene.ts";
import { getLevelVersion, type LevelItem, listLevelItems } from "../../world/level/items.ts";
import { isPlatform } from "../../world/moving/moved.ts";
import { listPartStates } from "../../world/part.ts";
import type { Snapshot } from "../../world/snapshot/format.ts";
import type { World } from "../../world/world.ts";
import type { PartChange } from "../lines.ts";
import { COORDINATE, PART, POSE, reserve, type Tape, write, writeObject } from "./tape.ts";
import { isIdentical } from "./watch.ts";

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

export function createWorldWatch(): WorldWatch {
  return { level: { items: [], platforms: new Set() }, levelVersion: -1, platforms: [], parts: new Map() };
}

/** Returns whether the level has changed since the last call. */
export function updateLevel(watch: WorldWatch, world: World): boolean {
  const version = getLevelVersion(world);
  if (version === watch.levelVersion) return false;
  const platforms = [...world.meshes.values()].filter((mesh) => isPlatform(world, mesh));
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

export function writeParts(tape: Tape, watch: WorldWatch, world: World): void {
  for (const [name, state] of listPartStates(world)) {
    const { version } = state;
    const before = watch.parts.get(name)?.values ?? [];
    const values = state.save();
    const changes: Value[] = [];
    for (let at = 0; at < values.length; at++) if (!isIdentical(values[at], before[at])) changes.push(at, values[at]);
    if (changes.length === 0 && values.length === before.length) continue;
    watch.parts.set(name, { name, version, values });
    writeObject(tape, PART, { name, version, length: values.length, values: changes } satisfies PartChange);
  }
}
