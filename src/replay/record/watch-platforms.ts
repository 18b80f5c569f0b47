// Finds the moves that a world's platforms make.

import { copyPose, createPose, isSamePose, type Pose } from "../../base/pose.ts";
import type { Mesh } from "../../collision/mesh.ts";
import { poseMesh } from "../../collision/scene.ts";
import { asMesh } from "../../world/level/edits.ts";
import { findRestEnd } from "../../world/moving/keyframes.ts";
import type { MovingMesh } from "../../world/moving/motion.ts";
import { findTrack } from "../../world/moving/platforms.ts";
import type { World } from "../../world/world.ts";
import { COORDINATE, POSE, reserve, type Tape, write } from "./tape.ts";
import type { LevelChange, WatchedLevel } from "./watch-level.ts";

/** A mesh whose pose follows from the time. */
interface Platform {
  readonly mesh: Mesh;
  readonly pose: Pose;
  /** Its keyframes hold it still before this tick. */
  restsUntil: number;
}

export interface PlatformWatch {
  platforms: Platform[];
  /** The tick that was last seen, and the least `restsUntil`. */
  tick: number;
  restsUntil: number;
}

export const POSE_LENGTH = 7;

function listPlatforms(items: WatchedLevel): Mesh[] {
  return [...items.values()].filter(({ motion }) => motion?.by === "time").map(({ item }) => item as Mesh);
}

export function createPlatformWatch({ scene }: World, level: WatchedLevel): PlatformWatch {
  const platforms = listPlatforms(level);
  for (const mesh of platforms) poseMesh(scene, mesh);
  const watched = platforms.map((mesh) => ({
    mesh,
    pose: copyPose(createPose(), (mesh as MovingMesh).motion.to),
    restsUntil: 0,
  }));
  return { platforms: watched, tick: scene.tick, restsUntil: 0 };
}

export function updatePlatforms(watch: PlatformWatch, { removed, added }: LevelChange): void {
  const gone = new Set(removed.filter((it) => asMesh(it)?.motion).map(({ item }) => item));
  if (gone.size > 0) watch.platforms = watch.platforms.filter(({ mesh }) => !gone.has(mesh));
  for (const mesh of listPlatforms(added)) watch.platforms.push({ mesh, pose: createPose(), restsUntil: 0 });
  watch.restsUntil = 0;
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

/** It errs on the early side by a tick, which is more than any rounding. */
function findWakingTick(mesh: Mesh, { tick, tickRate }: World): number {
  const track = findTrack(mesh);
  return track ? Math.floor(findRestEnd(track, tick / tickRate) * tickRate) - 1 : 0;
}

function writeMove(tape: Tape, platform: Platform, world: World): void {
  const { mesh, pose } = platform;
  poseMesh(world.scene, mesh);
  const { from, to } = (mesh as MovingMesh).motion;
  const goesOn = isSamePose(from, pose);
  const isStill = goesOn && isSamePose(to, pose);
  platform.restsUntil = isStill ? findWakingTick(mesh, world) : 0;
  if (isStill) return;
  write(tape, POSE, mesh.id);
  writePose(tape, to);
  if (!goesOn) writePose(tape, from);
  copyPose(pose, to);
}

/** Writes the move that each platform made in the tick just run. */
export function writePoses(tape: Tape, watch: PlatformWatch, world: World): void {
  const { platforms } = watch;
  const { tick } = world;
  const isRewound = tick <= watch.tick;
  watch.tick = tick;
  if (tick < watch.restsUntil && !isRewound) return;
  let soonest = Infinity;
  for (let i = 0; i < platforms.length; i++) {
    if (isRewound || tick >= platforms[i].restsUntil) writeMove(tape, platforms[i], world);
    soonest = Math.min(soonest, platforms[i].restsUntil);
  }
  watch.restsUntil = soonest;
}

export function savePoses({ platforms }: PlatformWatch): number[][] {
  return platforms.map(({ mesh, pose: { position: p, rotation: q } }) => [mesh.id, p.x, p.y, p.z, q.x, q.y, q.z, q.w]);
}
