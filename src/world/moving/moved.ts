// Meshes that game code moves. Their poses are state: they are saved and hashed, and a host must send them.

import type { Value } from "../../base/layout.ts";
import { checkPose, type Pose } from "../../base/pose.ts";
import { type Change, createRecentList, forgetRecent, noteRecent, type RecentList } from "../../base/recent.ts";
import { emptyBox, growBox, padBox, vec3 } from "../../base/vector.ts";
import { sweepBox } from "../../character/riding/movers.ts";
import type { Mesh } from "../../collision/mesh.ts";
import type { Scene } from "../../collision/scene.ts";
import { packPose } from "../level/keys.ts";
import { findPart, type PartKey, usePart, type WorldPart } from "../part.ts";
import type { World } from "../world.ts";
import {
  clearBox,
  extendReach,
  giveMotion,
  growByPose,
  isReachSlack,
  type MovingMesh,
  NO_TICK,
  nameMesh,
} from "./motion.ts";
import {
  createPoseLog,
  entryOfAge,
  findEntry,
  isTeleportAt,
  logPose,
  type PoseLog,
  readSpan,
  resetLog,
} from "./pose-log.ts";

export interface MovedMesh {
  readonly mesh: MovingMesh;
  /** The pose that it was added with. */
  readonly first: Pose;
  readonly log: PoseLog;
  /** Names its pose in errors. It is made once, so that a move allocates nothing. */
  readonly label: string;
  /** Its world's. */
  readonly recent: RecentList<MovedMesh>;
}

interface MovedPart extends WorldPart {
  /** By id. */
  readonly meshes: Map<number, MovedMesh>;
  /** Each with the last tick that had run when it was added or given a pose. */
  readonly recent: RecentList<MovedMesh>;
}

const MOVED_MESHES: PartKey<MovedPart> = { name: "movingMeshes" };
const NONE: MovedPart["meshes"] = /* @__PURE__ */ new Map();
/** Seconds for which poses are kept, for rewinding. */
const HISTORY = 2;
/** A saved mesh: its id, whether its next move is a teleport, and its poses a tick ago, now and a tick on. */
const POSE_LENGTH = 7;
const SAVED_LENGTH = 2 + 3 * POSE_LENGTH;

const needed = emptyBox();

/** Lets game code move a mesh, which must be added to the world next. */
export function makeMovable(world: World, mesh: Mesh, first: Pose): void {
  const log = createPoseLog(first, Math.ceil(HISTORY * world.tickRate) + 2);
  const extent = emptyBox();
  growByPose(extent, mesh, first);
  const moving = giveMotion(mesh, extent, (tick) => readSpan(moving.motion, log, tick));
  padBox(mesh.reach, sweepBox(moving, first, first), 0);
  const label = `moveMesh: mesh ${nameMesh(mesh)}'s pose`;
  const { meshes, recent } = usePart(world, MOVED_MESHES, createMovedPart);
  const moved = { mesh: moving, first, log, label, recent };
  const standIn = meshes.get(mesh.id);
  if (standIn) forgetRecent(recent, standIn);
  meshes.set(mesh.id, moved);
  noteRecent(recent, moved, world.tick);
}

/** Shrinks a reach that is far bigger than the poses in the log need. */
function refitReach(scene: Scene, { mesh, log }: MovedMesh): void {
  clearBox(needed);
  for (let age = 0; age < log.count; age++) {
    const { min, max } = sweepBox(mesh, entryOfAge(log, Math.min(age + 1, log.count - 1)), entryOfAge(log, age));
    growBox(needed, min);
    growBox(needed, max);
  }
  if (isReachSlack(mesh, needed)) clearBox(mesh.reach);
  extendReach(scene, mesh, needed);
}

/** Has a mesh reach a checked pose at `tick`, in place of any pose for that tick or later. Clients call it too. */
export function schedulePose(scene: Scene, moved: MovedMesh, tick: number, pose: Pose, isTeleport: boolean): void {
  const { mesh, log } = moved;
  const { newest } = log;
  logPose(log, tick, pose, isTeleport);
  noteRecent(moved.recent, moved, scene.tick);
  mesh.motion.tick = NO_TICK;
  extendReach(scene, mesh, sweepBox(mesh, findEntry(log, tick - 1), pose));
  if (log.newest === 0 && newest !== 0) refitReach(scene, moved);
}

function saveMesh({ mesh, log }: MovedMesh, tick: number): number[] {
  const poses = [isTeleportAt(log, tick) ? tick : tick - 1, tick, tick + 1].map((it) => findEntry(log, it));
  return [mesh.id, Number(isTeleportAt(log, tick + 1)), ...poses.flatMap(packPose)];
}

function readSaved(saved: Value): [id: number, { poses: Pose[]; isTeleport: boolean }] {
  if (!Array.isArray(saved) || saved.length !== SAVED_LENGTH) {
    throw new TypeError(`restoreWorld: a moving mesh must be saved as ${SAVED_LENGTH} numbers, got ${saved}.`);
  }
  const poses = [0, 1, 2].map((i) => {
    const [px, py, pz, x, y, z, w] = saved.slice(2 + i * POSE_LENGTH);
    const pose = { position: vec3(px, py, pz), rotation: { x, y, z, w } };
    checkPose(`restoreWorld: mesh ${saved[0]}'s pose`, pose);
    return pose;
  });
  return [saved[0], { poses, isTeleport: saved[1] === 1 }];
}

function prepareMeshes(world: World, meshes: MovedPart["meshes"], values: readonly Value[]): () => void {
  const saved = new Map(values.map(readSaved));
  return (): void => {
    for (const [id, moved] of meshes) {
      const { first } = moved;
      const { poses, isTeleport } = saved.get(id) ?? { poses: [first, first, first], isTeleport: false };
      resetLog(moved.log, poses[0]);
      schedulePose(world.scene, moved, world.tick, poses[1], false);
      schedulePose(world.scene, moved, world.tick + 1, poses[2], isTeleport);
    }
  };
}

function createMovedPart(world: World): MovedPart {
  const meshes = new Map<number, MovedMesh>();
  const recent = createRecentList<MovedMesh>();
  const save = (): Value[] =>
    [...meshes.values()].sort((a, b) => a.mesh.id - b.mesh.id).map((moved) => saveMesh(moved, world.tick));
  return {
    meshes,
    recent,
    onRemoveItem(_, item): void {
      const moved = meshes.get(item.id);
      if (moved?.mesh !== item) return;
      meshes.delete(item.id);
      forgetRecent(recent, moved);
    },
    state: { version: 1, save, prepareRestore: (values) => prepareMeshes(world, meshes, values) },
  };
}

/** By id. */
export function findMovedMeshes(world: World): ReadonlyMap<number, MovedMesh> {
  return findPart(world, MOVED_MESHES)?.meshes ?? NONE;
}

/** The one that was last added or given a pose, from which the others follow in that order. */
export function findLastMoved(world: World): Change<MovedMesh> | null {
  return findPart(world, MOVED_MESHES)?.recent.newest ?? null;
}

/** Whether a mesh runs on the clock, unlike one that stands still or that game code moves. */
export function isPlatform(world: World, mesh: Mesh): mesh is MovingMesh {
  return mesh.motion !== null && !findMovedMeshes(world).has(mesh.id);
}
