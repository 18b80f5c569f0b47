// A world's crates, and their boxes in its scene. One that sleeps is filed with the still meshes, where it costs the
// characters round it no more than a wall does. One that is awake is a moving mesh.

import { copyPose, createPose, growByPosedBox, multiplyQuat, type Pose, type Quat } from "../../base/pose.ts";
import { createRecentList, forgetRecent, noteRecent, type RecentList } from "../../base/recent.ts";
import { cos, sin } from "../../base/trig.ts";
import { findFrameRotation } from "../../base/up.ts";
import { addScaled, type Box, clearBox, emptyBox, padBox, type Vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { sweepBox } from "../../character/riding/movers.ts";
import { RIDING_RULES } from "../../character/riding/rules.ts";
import type { Stage } from "../../character/stage.ts";
import { addToIndex, type BoxIndex, findInIndex, noteBoxChanged, removeFromIndex } from "../../collision/box-index.ts";
import type { Mesh } from "../../collision/mesh.ts";
import { addToScene, noteChange } from "../../collision/scene.ts";
import { type MovingMesh, NO_TICK } from "../moving/motion.ts";
import { findPart, type PartKey, type WorldPart } from "../part.ts";
import type { World } from "../world.ts";
import { type Crate, type CrateDescription, createCrate } from "./crate.ts";

export interface CrateSet {
  readonly world: World;
  readonly byId: Map<number, Crate>;
  readonly awake: Set<Crate>;
  /** Who has pushed which in this tick. */
  readonly pushed: [Crate, Character][];
  /** Those that a feature has taken hold of in this tick. */
  readonly dragged: Set<Crate>;
  /** Each with the last tick that had run when it may have changed. */
  readonly recent: RecentList<Crate>;
  /** What `scene.isPlain` goes back to once all sleep. That spares walkers most of what crates at rest would cost them. */
  isLevelPlain: boolean;
  /** They have been restored since the last tick, perhaps into a level that was patched round those that sleep. */
  isRestored: boolean;
}

export interface CratePart extends WorldPart {
  readonly set: CrateSet;
}

export const CRATES: PartKey<CratePart> = { name: "crates" };

/** Metres that a crate may move before the scene's index has to change. */
const INDEX_MARGIN = 0.5;
/** Metres within which two boxes count as touching. */
export const CONTACT = 0.01;

const spin: Quat = { x: 0, y: 0, z: 0, w: 1 };
const earlier = /* @__PURE__ */ createPose();
const around = /* @__PURE__ */ emptyBox();

export function createCrateSet(world: World): CrateSet {
  return {
    world,
    byId: new Map(),
    awake: new Set(),
    pushed: [],
    dragged: new Set(),
    recent: createRecentList(),
    isLevelPlain: false,
    isRestored: false,
  };
}

/** It changes whenever a crate comes or goes, so that what draws them need not list them in each frame. */
export function countCrateChanges(stage: Stage): number {
  return findPart(stage, CRATES)?.set.recent.arrivals ?? 0;
}

export function findCrateRotation(out: Quat, { up }: Stage, yaw: number): Quat {
  spin.y = sin(yaw / 2);
  spin.w = cos(yaw / 2);
  return multiplyQuat(out, findFrameRotation(out, up), spin);
}

/** The pose of the mesh of a crate that stands at `position`. */
function findBoxPose(out: Pose, stage: Stage, { size }: Crate, position: Readonly<Vec3>, yaw: number): Pose {
  addScaled(out.position, position, stage.up, size.y / 2);
  findCrateRotation(out.rotation, stage, yaw);
  return out;
}

export function getBoxPose({ mesh }: Crate): Pose {
  return (mesh as MovingMesh).motion.to;
}

/** Only its latest move is known, so in any other tick it stands still. */
function poseMotion(stage: Stage, crate: Crate, tick: number): void {
  const { motion } = crate.mesh as MovingMesh;
  const { previous, previousYaw, isAsleep } = crate.state;
  if (tick === crate.activeAt && !isAsleep) findBoxPose(motion.from, stage, crate, previous, previousYaw);
  else copyPose(motion.from, motion.to);
  motion.tick = tick;
}

export function makeCrate({ world }: CrateSet, description: CrateDescription): Crate {
  return createCrate(description, (crate, tick) => poseMotion(world, crate, tick));
}

/** The least box that holds it, padded by `margin` metres. */
export function findCrateBounds(out: Box, { mesh }: Crate, margin: number): Box {
  const { bounds, to } = (mesh as MovingMesh).motion;
  growByPosedBox(clearBox(out), bounds, to);
  return padBox(out, out, margin);
}

function fitMesh(stage: Stage, crate: Crate): void {
  const { position, yaw, previous, previousYaw, isAsleep } = crate.state;
  const { motion, reach } = crate.mesh as MovingMesh;
  findBoxPose(motion.to, stage, crate, position, yaw);
  // One that sleeps is among the still meshes, which nothing poses.
  copyPose(motion.from, motion.to);
  motion.tick = NO_TICK;
  if (isAsleep) findCrateBounds(reach, crate, 0);
  else padBox(reach, sweepBox(crate.mesh, findBoxPose(earlier, stage, crate, previous, previousYaw), motion.to), 0);
}

export function noteCrateChanged(set: CrateSet, crate: Crate): void {
  noteRecent(set.recent, crate, set.world.tick);
}

function countAsAwake(set: CrateSet, crate: Crate): void {
  const { scene } = set.world;
  if (set.awake.size === 0) set.isLevelPlain = scene.isPlain;
  scene.isPlain = false;
  set.awake.add(crate);
}

function unfile({ world: { scene }, awake, isLevelPlain }: CrateSet, crate: Crate): void {
  const wasAwake = awake.delete(crate);
  if (wasAwake && awake.size === 0) scene.isPlain = isLevelPlain;
  removeFromIndex(wasAwake ? scene.moving : scene.still, crate.mesh);
  noteChange(scene, padBox(emptyBox(), crate.mesh.reach, 0));
}

/** Call it after any change to a crate's place, or to whether it sleeps. */
export function updateCrate(set: CrateSet, crate: Crate): void {
  const { world, awake } = set;
  const { scene } = world;
  const { mesh, state } = crate;
  const staysAwake = !state.isAsleep && awake.has(crate);
  noteCrateChanged(set, crate);
  if (!staysAwake) unfile(set, crate);
  fitMesh(world, crate);
  if (staysAwake) {
    noteBoxChanged(scene.moving, mesh, INDEX_MARGIN);
    return;
  }
  if (!state.isAsleep) countAsAwake(set, crate);
  addToIndex(state.isAsleep ? scene.still : scene.moving, mesh);
  noteChange(scene, padBox(emptyBox(), mesh.reach, 0));
}

/** Nothing in the scene may have its id. It disturbs no other crate. */
export function insertCrate(set: CrateSet, crate: Crate): void {
  const { world } = set;
  world.riding = RIDING_RULES;
  fitMesh(world, crate);
  countAsAwake(set, crate);
  addToScene(world.scene, crate.mesh);
  set.byId.set(crate.id, crate);
  updateCrate(set, crate);
}

/** It disturbs no other crate. */
export function deleteCrate(set: CrateSet, crate: Crate): void {
  unfile(set, crate);
  set.world.scene.byId.delete(crate.id);
  set.byId.delete(crate.id);
  set.dragged.delete(crate);
  forgetRecent(set.recent, crate);
}

/** The crates of one of the scene's indexes that may touch a box, in id order. */
export function listCratesIn(index: BoxIndex<Mesh>, box: Box): Crate[] {
  const found: Crate[] = [];
  for (let i = 0, count = findInIndex(index, box); i < count; i++) {
    const { crate } = index.near[i];
    if (crate) found.push(crate);
  }
  return found;
}

/** The crate that another rests on, or that a character stands on. */
export function findCrateUnder({ byId }: CrateSet, { state }: { state: { groundMesh: number } }): Crate | undefined {
  return byId.get(state.groundMesh);
}

/** Wakes a crate, and all that rest on it. */
export function wakeCrate(set: CrateSet, crate: Crate): void {
  if (!crate.state.isAsleep) return;
  crate.state.isAsleep = false;
  updateCrate(set, crate);
  for (const other of listCratesIn(set.world.scene.still, findCrateBounds(around, crate, CONTACT))) {
    if (other.state.groundMesh === crate.id) wakeCrate(set, other);
  }
}

export function wakeCratesIn(set: CrateSet, box: Box): void {
  for (const crate of listCratesIn(set.world.scene.still, padBox(around, box, CONTACT))) wakeCrate(set, crate);
}
