// Finds what has changed in the rest of a world: its platforms' poses, and parts such as projectiles.

import type { Value } from "../../base/layout.ts";
import { copyPose, createPose, isSamePose, type Pose } from "../../base/pose.ts";
import type { Mesh } from "../../collision/mesh.ts";
import { poseMesh } from "../../collision/scene.ts";
import { asMesh } from "../../world/level/edits.ts";
import type { MovingMesh } from "../../world/moving/motion.ts";
import { listPartStates } from "../../world/part.ts";
import type { Snapshot } from "../../world/snapshot/format.ts";
import type { World } from "../../world/world.ts";
import type { PartChange } from "../lines.ts";
import { COORDINATE, PART, POSE, reserve, type Tape, write, writeObject } from "./tape.ts";
import { isIdentical } from "./watch.ts";
import type { LevelChange, WatchedLevel } from "./watch-level.ts";

export interface WorldWatch {
  /** The meshes whose pose follows from the time. */
  platforms: { readonly mesh: Mesh; readonly pose: Pose }[];
  readonly parts: Map<string, Snapshot["parts"][number]>;
}

export const POSE_LENGTH = 7;

function listPlatforms(items: WatchedLevel): Mesh[] {
  return [...items.values()].filter(({ motion }) => motion?.by === "time").map(({ item }) => item as Mesh);
}

export function createWorldWatch({ scene }: World, level: WatchedLevel): WorldWatch {
  const platforms = listPlatforms(level);
  for (const mesh of platforms) poseMesh(scene, mesh);
  const watched = platforms.map((mesh) => ({ mesh, pose: copyPose(createPose(), (mesh as MovingMesh).motion.to) }));
  return { platforms: watched, parts: new Map() };
}

export function updatePlatforms(watch: WorldWatch, { removed, added }: LevelChange): void {
  const gone = new Set(removed.filter((it) => asMesh(it)?.motion).map(({ item }) => item));
  if (gone.size > 0) watch.platforms = watch.platforms.filter(({ mesh }) => !gone.has(mesh));
  for (const mesh of listPlatforms(added)) watch.platforms.push({ mesh, pose: createPose() });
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
    if (values === before) continue;
    const changes: Value[] = [];
    for (let at = 0; at < values.length; at++) if (!isIdentical(values[at], before[at])) changes.push(at, values[at]);
    if (changes.length === 0 && values.length === before.length) continue;
    watch.parts.set(name, { name, version, values });
    writeObject(tape, PART, { name, version, length: values.length, values: changes } satisfies PartChange);
  }
}
