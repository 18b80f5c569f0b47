// Meshes that game code moves. Their poses are state: they are saved and hashed, and a host must send them.

import type { Value } from "../../base/layout.ts";
import { copyPose, createPose, type Pose } from "../../base/pose.ts";
import { type Change, createRecentList, forgetRecent, noteRecent, type RecentList } from "../../base/recent.ts";
import { clearBox, emptyBox, growBox, padBox } from "../../base/vector.ts";
import { sweepBox } from "../../character/riding/movers.ts";
import { emitEvent } from "../../character/stage.ts";
import type { Mesh } from "../../collision/mesh.ts";
import type { Scene } from "../../collision/scene.ts";
import { packPose } from "../level/keys.ts";
import { findPart, type PartKey, type PartRows, type PartState, usePart, type WorldPart } from "../part.ts";
import type { World } from "../world.ts";
import {
  checkMeshInScene,
  extendReach,
  giveMotion,
  growByPose,
  isReachSlack,
  type MovingMesh,
  NO_TICK,
  nameMesh,
  type Span,
} from "./motion.ts";
import { createPoseLog, entryOfAge, findEntry, isTeleportAt, logPose, type PoseLog, resetLog } from "./pose-log.ts";
import {
  findTween,
  listTweensFrom,
  POSE_LENGTH,
  packTween,
  sampleTween,
  TWEEN_LENGTH,
  type Tween,
  unpackPose,
  unpackTween,
} from "./tween.ts";

export interface MovedMesh {
  readonly mesh: MovingMesh;
  /** The pose that it was added with. */
  readonly first: Pose;
  readonly log: PoseLog;
  /** In order of `start`. From the first on, they decide its pose and the log does not. */
  tweens: readonly Tween[];
  /** The last tick that had run when those changed, and the end of the last one whose arrival was raised. */
  plannedAt: number;
  arrivedAt: number;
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
  /** Those with a tween that has yet to end, in id order. */
  readonly travelling: MovedMesh[];
}

const MOVED_MESHES: PartKey<MovedPart> = { name: "movingMeshes" };
const NONE: MovedPart["meshes"] = /* @__PURE__ */ new Map();
/** Seconds for which poses are kept, for rewinding. */
const HISTORY = 2;
/** A saved mesh: its id, whether its next move is a teleport, and its poses a tick ago, now and a tick on. Its tweens follow. */
const SAVED_LENGTH = 2 + 3 * POSE_LENGTH;

const NO_TWEENS: readonly Tween[] = [];

const needed = emptyBox();
const sampled = createPose();

/** Where a mesh is at the end of a tick. The answer is good until the next call. */
export function findMovedPose({ tweens, log }: MovedMesh, tick: number): Pose {
  const tween = findTween(tweens, tick);
  return tween ? sampleTween(sampled, tween, tick) : findEntry(log, tick);
}

export function readMovedSpan(out: Span, moved: MovedMesh, tick: number): void {
  copyPose(out.to, findMovedPose(moved, tick));
  copyPose(out.from, isTeleportAt(moved.log, tick) ? out.to : findMovedPose(moved, tick - 1));
  out.tick = tick;
}

/** Lets game code move a mesh, which must be added to the world next. */
export function makeMovable(world: World, mesh: Mesh, first: Pose): void {
  const log = createPoseLog(first, Math.ceil(HISTORY * world.tickRate) + 2);
  const extent = emptyBox();
  growByPose(extent, mesh, first);
  const moving = giveMotion(mesh, extent, (tick) => readMovedSpan(moving.motion, moved, tick));
  padBox(mesh.reach, sweepBox(moving, first, first), 0);
  const label = `moveMesh: mesh ${nameMesh(mesh)}'s pose`;
  const { meshes, recent } = usePart(world, MOVED_MESHES, createMovedPart);
  const moved: MovedMesh = {
    mesh: moving,
    first,
    log,
    tweens: NO_TWEENS,
    plannedAt: NO_TICK,
    arrivedAt: NO_TICK,
    label,
    recent,
  };
  const standIn = meshes.get(mesh.id);
  if (standIn) forgetRecent(recent, standIn);
  meshes.set(mesh.id, moved);
  noteRecent(recent, moved, world.tick);
}

function needSweep(mesh: Mesh, from: Pose, to: Pose): void {
  const { min, max } = sweepBox(mesh, from, to);
  growBox(needed, min);
  growBox(needed, max);
}

/** Makes a reach hold the poses in the log and the tweens, and shrinks one that is far bigger than those need. */
function refitReach(scene: Scene, { mesh, log, tweens }: MovedMesh): void {
  clearBox(needed);
  for (let age = 0; age < log.count; age++) {
    needSweep(mesh, entryOfAge(log, Math.min(age + 1, log.count - 1)), entryOfAge(log, age));
  }
  for (let i = 0; i < tweens.length; i++) needSweep(mesh, tweens[i].from, tweens[i].to);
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

/** Gives a mesh its tweens, in order of `start`, in place of those that it had. Clients call it too. */
export function planTweens(world: World, moved: MovedMesh, tweens: readonly Tween[]): void {
  moved.tweens = tweens;
  moved.plannedAt = world.tick;
  moved.mesh.motion.tick = NO_TICK;
  noteRecent(moved.recent, moved, world.tick);
  refitReach(world.scene, moved);
  const travelling = findPart(world, MOVED_MESHES)?.travelling;
  if (tweens.length === 0 || !travelling || travelling.includes(moved)) return;
  travelling.push(moved);
  travelling.sort((a, b) => a.mesh.id - b.mesh.id);
}

/** Stops a mesh where its tweens have brought it. Their past goes into the log. */
export function cancelTweens(world: World, moved: MovedMesh): void {
  const { tweens, log } = moved;
  if (tweens.length === 0) return;
  for (let tick = Math.max(tweens[0].start + 1, world.tick - log.capacity); tick <= world.tick; tick++) {
    logPose(log, tick, findMovedPose(moved, tick), false);
  }
  planTweens(world, moved, NO_TWEENS);
}

/** A client may skip ticks or hear of a tween late, so one that ended earlier counts too. */
function raiseArrivals(world: World, travelling: MovedMesh[], tick: number): void {
  let kept = 0;
  for (const moved of travelling) {
    const { tweens, mesh } = moved;
    for (let i = 0; i < tweens.length; i++) {
      const { end } = tweens[i];
      const isCutShort = i + 1 < tweens.length && tweens[i + 1].start < end;
      if (end > tick || end <= moved.arrivedAt || isCutShort) continue;
      moved.arrivedAt = end;
      emitEvent(world, "meshArrive", { mesh });
    }
    if (tweens.length > 0 && tweens[tweens.length - 1].end > tick) travelling[kept++] = moved;
  }
  if (kept < travelling.length) travelling.length = kept;
}

function saveMesh(moved: MovedMesh, tick: number): number[] {
  const { mesh, log } = moved;
  const saved = [mesh.id, Number(isTeleportAt(log, tick + 1))];
  for (const it of [isTeleportAt(log, tick) ? tick : tick - 1, tick, tick + 1])
    saved.push(...packPose(findMovedPose(moved, it)));
  for (const tween of listTweensFrom(moved.tweens, tick + 1)) if (tween.end > tick) saved.push(...packTween(tween));
  return saved;
}

function readSaved(saved: Value): [id: number, { poses: Pose[]; isTeleport: boolean; tweens: readonly Tween[] }] {
  if (!Array.isArray(saved) || saved.length < SAVED_LENGTH || (saved.length - SAVED_LENGTH) % TWEEN_LENGTH !== 0) {
    throw new TypeError(
      `restoreWorld: a moving mesh must be saved as ${SAVED_LENGTH} numbers and ${TWEEN_LENGTH} for each tween, got ${saved}.`,
    );
  }
  const name = `restoreWorld: mesh ${saved[0]}'s`;
  const poses = [0, 1, 2].map((i) => unpackPose(`${name} pose`, saved.slice(2 + i * POSE_LENGTH)));
  const tweens: Tween[] = [];
  for (let at = SAVED_LENGTH; at < saved.length; at += TWEEN_LENGTH) {
    tweens.push(unpackTween(`${name} tween`, saved.slice(at, at + TWEEN_LENGTH)));
  }
  return [saved[0], { poses, isTeleport: saved[1] === 1, tweens }];
}

function prepareMeshes(world: World, meshes: MovedPart["meshes"], values: readonly Value[]): () => void {
  const saved = new Map(values.map(readSaved));
  return (): void => {
    const { scene, tick } = world;
    for (const [id, moved] of meshes) {
      const { first } = moved;
      const { poses = [first, first, first], isTeleport = false, tweens = NO_TWEENS } = saved.get(id) ?? {};
      resetLog(moved.log, poses[0]);
      schedulePose(scene, moved, tick, poses[1], false);
      // The log holds only what `moveMesh` gave, or a tween that is redirected now would set off a tick late.
      if (!findTween(tweens, tick + 1)) schedulePose(scene, moved, tick + 1, poses[2], isTeleport);
      moved.arrivedAt = tick;
      if (tweens.length + moved.tweens.length > 0) planTweens(world, moved, tweens);
    }
  };
}

function createMovedState(world: World, meshes: MovedPart["meshes"], recent: MovedPart["recent"]): PartState {
  const rows: PartRows<MovedMesh> = {
    recent,
    list: () => [...meshes.values()].sort((a, b) => a.mesh.id - b.mesh.id),
    save: (moved) => [saveMesh(moved, world.tick)],
    isSettled: ({ log, tweens }) => entryOfAge(log, 0).tick < world.tick && tweens.every(({ end }) => end < world.tick),
  };
  return {
    version: 1,
    rows,
    save: () => rows.list().map((moved) => saveMesh(moved, world.tick)),
    prepareRestore: (values) => prepareMeshes(world, meshes, values),
  };
}

function createMovedPart(world: World): MovedPart {
  const meshes = new Map<number, MovedMesh>();
  const recent = createRecentList<MovedMesh>();
  const travelling: MovedMesh[] = [];
  return {
    meshes,
    recent,
    travelling,
    finishTick: (tick) => raiseArrivals(world, travelling, tick),
    onRemoveItem(_, item): void {
      const moved = meshes.get(item.id);
      if (moved?.mesh !== item) return;
      meshes.delete(item.id);
      if (travelling.includes(moved)) travelling.splice(travelling.indexOf(moved), 1);
      forgetRecent(recent, moved);
    },
    state: createMovedState(world, meshes, recent),
  };
}

/** By id. */
export function findMovedMeshes(world: World): ReadonlyMap<number, MovedMesh> {
  return findPart(world, MOVED_MESHES)?.meshes ?? NONE;
}

/** Throws unless game code may move the mesh. */
export function findMovable(caller: string, world: World, mesh: Mesh): MovedMesh {
  checkMeshInScene(caller, world.scene, mesh);
  const moved = findMovedMeshes(world).get(mesh.id);
  if (moved) return moved;
  throw new RangeError(`${caller}: mesh ${nameMesh(mesh)} cannot be moved. Add it with addMovingMesh.`);
}

/** The one that was last added or given a pose, from which the others follow in that order. */
export function findLastMoved(world: World): Change<MovedMesh> | null {
  return findPart(world, MOVED_MESHES)?.recent.newest ?? null;
}

/** Whether a mesh runs on the clock, unlike one that stands still or that game code moves. */
export function isPlatform(world: World, mesh: Mesh): mesh is MovingMesh {
  return mesh.motion !== null && !mesh.crate && !findMovedMeshes(world).has(mesh.id);
}
