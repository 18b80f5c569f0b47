// What a game does with crates.

import { checkVec3, show } from "../../base/check.ts";
import { KEY } from "../../base/keys.ts";
import { checkValue, readOptions, YAW } from "../../base/options.ts";
import { createPose } from "../../base/pose.ts";
import { wrapAngle } from "../../base/trig.ts";
import { addVec3, copyVec3, lengthOf, lerpVec3, type Vec3, vec3, zeroVec3 } from "../../base/vector.ts";
import type { DrawPose } from "../../character/draw.ts";
import { MAX_SPEED } from "../../character/settings.ts";
import type { Stage } from "../../character/stage.ts";
import { checkHandle } from "../handles.ts";
import { deriveKey } from "../level/keys.ts";
import { findPart } from "../part.ts";
import { checkBetweenTicks, checkWorld, type World } from "../world.ts";
import {
  CRATE_OPTIONS,
  type Crate,
  type CrateOptions,
  findCrateId,
  readCrateSettings,
  readCrateSize,
} from "./crate.ts";
import { makeRoom } from "./escape.ts";
import { sortCrates, useCrates } from "./part.ts";
import { CRATES, type CrateSet, findCrateRotation, insertCrate, makeCrate, updateCrate, wakeCrate } from "./set.ts";
import { findFooting } from "./step.ts";
import { dropCrate } from "./tick.ts";

function checkIsCrate(caller: string, crate: Crate): void {
  checkHandle(caller, crate, "activeAt", "a crate, as from spawnCrate");
}

function findSetOf(caller: string, world: World, crate: Crate): CrateSet | null {
  checkBetweenTicks(caller, world);
  checkIsCrate(caller, crate);
  const set = findPart(world, CRATES)?.set;
  return set?.byId.get(crate.id) === crate ? set : null;
}

function requireSetOf(caller: string, world: World, crate: Crate): CrateSet {
  const set = findSetOf(caller, world, crate);
  if (set) return set;
  throw new RangeError(`${caller}: that crate (key ${show(crate.key)}) is not in this world. Was it removed?`);
}

/** The given key, or else one that follows from where the crate starts. */
function chooseKey({ meshes }: World, { key, position }: CrateOptions, size: Vec3): string {
  if (key && meshes.has(findCrateId(key))) {
    throw new RangeError(`spawnCrate: the key ${show(key)} is taken. Remove what has it, or give another.`);
  }
  if (key) return key;
  const stem = deriveKey("", [position.x, position.y, position.z, size]);
  let free = stem;
  for (let count = 2; meshes.has(findCrateId(free)); count++) free = `${stem} ${count}`;
  return free;
}

/** A game's own vector must not reach `copyVec3`: meeting a second kind there slows every walker by a tenth. */
function place({ state }: Crate, { x, y, z }: Readonly<Vec3>, yaw: number): void {
  copyVec3(state.previous, copyVec3(state.position, vec3(x, y, z)));
  state.yaw = wrapAngle(yaw);
  state.previousYaw = state.yaw;
}

/** Adds a box that slides, falls and can be pushed. If something is in its place, it takes the nearest that is clear. */
export function spawnCrate(world: World, options: CrateOptions): Crate {
  checkBetweenTicks("spawnCrate", world);
  const { position, yaw = 0, userData } = readOptions("spawnCrate", options, CRATE_OPTIONS);
  checkVec3("spawnCrate: position", position);
  const size = readCrateSize("spawnCrate", options.size);
  const description = {
    key: chooseKey(world, options, size),
    size,
    settings: readCrateSettings("spawnCrate", options),
  };
  const { set } = useCrates(world);
  const crate = makeCrate(set, description);
  crate.userData = userData;
  place(crate, position, yaw);
  insertCrate(set, crate);
  makeRoom(set, crate);
  findFooting(world, crate);
  return crate;
}

/** Takes a crate out of the world. Whatever was on it falls. Removing it again does nothing. */
export function removeCrate(world: World, crate: Crate): void {
  const set = findSetOf("removeCrate", world, crate);
  if (set) dropCrate(set, crate);
}

/** The crate that has a key, or null. */
export function findCrate(world: Stage, key: string): Crate | null {
  checkWorld("findCrate", world);
  KEY.check("findCrate: key", key);
  return world.meshes.get(findCrateId(key))?.crate ?? null;
}

/** A new list of the world's crates, in id order. */
export function listCrates(world: Stage): Crate[] {
  checkWorld("listCrates", world);
  const set = findPart(world, CRATES)?.set;
  return set ? sortCrates(set) : [];
}

/** Puts a crate at rest at a place, or at the nearest that is clear. Whatever was on it stays behind. */
export function teleportCrate(
  world: World,
  crate: Crate,
  position: Readonly<Vec3>,
  options: { yaw?: number } = {},
): void {
  const set = requireSetOf("teleportCrate", world, crate);
  const { state } = crate;
  checkVec3("teleportCrate: position", position);
  const { yaw = state.yaw } = readOptions("teleportCrate", options, { yaw: YAW });
  wakeCrate(set, crate);
  place(crate, position, yaw);
  zeroVec3(state.velocity);
  zeroVec3(state.groundVelocity);
  Object.assign(state, { support: "air", groundMesh: 0, groundTriangle: 0, movedBy: 0, crushedBy: 0, pushes: [] });
  state.teleports++;
  updateCrate(set, crate);
  makeRoom(set, crate);
  findFooting(world, crate);
}

/** Adds to a crate's velocity, in metres per second, as a blast does. */
export function applyCrateImpulse(world: World, crate: Crate, velocity: Readonly<Vec3>): void {
  const set = requireSetOf("applyCrateImpulse", world, crate);
  checkVec3("applyCrateImpulse: velocity", velocity);
  const { state } = crate;
  const change = vec3(velocity.x, velocity.y, velocity.z);
  checkValue("applyCrateImpulse: the speed", lengthOf(change), { range: [0, MAX_SPEED] });
  addVec3(state.velocity, state.velocity, change);
  state.movedBy = 0;
  wakeCrate(set, crate);
  updateCrate(set, crate);
}

/** Where to draw the middle of a crate's underside: between its last two ticks. Pass `out` to allocate nothing. */
export function getCrateDrawPose<Out extends DrawPose = Required<DrawPose>>(
  world: World,
  crate: Crate,
  out: Out = { yaw: 0, ...createPose() } as Out,
): Out {
  checkWorld("getCrateDrawPose", world);
  checkIsCrate("getCrateDrawPose", crate);
  const { previous, position, previousYaw, yaw } = crate.state;
  const { blend } = world.clock;
  lerpVec3(out.position, previous, position, blend);
  out.yaw = previousYaw + wrapAngle(yaw - previousYaw) * blend;
  // A three.js object's `rotation` is not a quaternion.
  if (out.rotation && "w" in out.rotation) findCrateRotation(out.rotation, world, out.yaw);
  return out;
}
