// Getting on and off another character. character/mounts/ has what happens in between.

import { wrapAngle } from "../../base/trig.ts";
import { UP } from "../../base/up.ts";
import { copyVec3, subtractVec3, type Vec3, vec3, zeroVec3 } from "../../base/vector.ts";
import { invalidateCache } from "../../character/cache.ts";
import type { Character } from "../../character/character.ts";
import { allowConditions } from "../../character/conditions.ts";
import { cutView } from "../../character/draw.ts";
import { enterFrame, fromOwnFrame, leaveFrame, toOwnFrame } from "../../character/frame.ts";
import { dropReins, findDriven, lendControls } from "../../character/mounts/reins.ts";
import { carryRider, findLowest, findMount, isRiding, turnByYaw } from "../../character/mounts/saddle.ts";
import { commitHeld } from "../../character/phases/commit.ts";
import { halt } from "../../character/phases/launch.ts";
import { putCharacter } from "../../character/put.ts";
import { loadBody } from "../../character/solver/body.ts";
import { emitEvent } from "../../character/stage.ts";
import { putUp } from "../../character/tilt.ts";
import type { AttachOptions } from "../holds.ts";
import type { World } from "../world.ts";
import { canStayPut, findWayOff } from "./way-off.ts";

/** Those that have had a rider, so that removing any other costs no search. */
const mounts = /* @__PURE__ */ new WeakSet<Character>();

export function isCharacter(it: object): it is Character {
  return "state" in Object(it) && "input" in it;
}

function checkNoRing(world: World, rider: Character, mount: Character): void {
  if (rider === mount)
    throw new RangeError(`attachCharacter: character ${rider.id} cannot ride itself. Give it another.`);
  if (!isRiding(world, mount, rider)) return;
  throw new RangeError(
    `attachCharacter: character ${mount.id} rides character ${rider.id}, so they would make a ring. Detach it first.`,
  );
}

/** Call before taking a character off whatever it is attached to. A mount that it drove stops. */
export function noteDismount(world: World, character: Character): void {
  const driven = findDriven(world, character);
  if (driven) dropReins(world, driven);
}

/** A saddle holds its rider up, as the ground does. */
function standOnSaddle(world: World, character: Character, mount: Character): void {
  const { state } = character;
  const wasSupported = state.support === "ground";
  Object.assign(state, { hold: "attached", support: "ground", groundCharacter: mount.id, tiltsWithSeat: false });
  Object.assign(state, { groundMesh: 0, groundTriangle: 0, carrier: 0, anchorMesh: 0 });
  fromOwnFrame(state.groundNormal, UP, character);
  zeroVec3(state.velocity);
  if (!wasSupported) emitEvent(world, "land", { character, placement: true, velocity: vec3(), fallHeight: 0 });
}

/** Gives a mount's buttons and axes to its driver, and to whoever drives that. Call it again when they change. */
export function lendToDrivers(world: World, mount: Character): void {
  if (mount.state.driver === 0) return;
  for (const it of world.characters) if (isRiding(world, it, mount)) lendControls(world, it);
}

function handReins(world: World, rider: Character, mount: Character): void {
  dropReins(world, mount);
  mount.state.driver = rider.id;
  lendToDrivers(world, mount);
}

/** Both must be placed, and the options checked. */
export function mountCharacter(world: World, rider: Character, mount: Character, options: AttachOptions): void {
  const { position, yaw, drives } = options;
  const { state } = rider;
  checkNoRing(world, rider, mount);
  const keepsReins = drives && findDriven(world, rider) === mount;
  if (!keepsReins) noteDismount(world, rider);
  allowConditions(world);
  mounts.add(mount);
  putUp(rider, mount.state.up);
  state.seatYaw = wrapAngle(yaw ?? (position ? 0 : state.yaw - mount.state.yaw));
  if (position) copyVec3(state.anchor, position);
  else {
    toOwnFrame(state.anchor, subtractVec3(state.anchor, state.position, mount.state.position), mount);
    turnByYaw(state.anchor, state.anchor, -mount.state.yaw);
  }
  standOnSaddle(world, rider, mount);
  if (drives && !keepsReins) handReins(world, rider, mount);

  enterFrame(world, rider);
  loadBody(world, rider);
  world.solver.resolve.isPlacement = position !== undefined;
  carryRider(world, rider, mount);
  commitHeld(world, rider);
  leaveFrame(world, rider);
  invalidateCache(rider);
  invalidateCache(mount);
  cutView(rider);
}

/** Beside the mount, or in its place if it has gone. Where there is no ground to get down on, it is the saddle, if that is clear. */
function findPlaceBeside(world: World, rider: Character, mount: Character): Readonly<Vec3> {
  // Only the lowest has collided with the level, so the way down starts from there.
  const { state, settings, isRemoved } = findLowest(world, mount);
  const clearance = isRemoved ? 0 : settings.radius;
  const start = { position: state.position, yaw: state.yaw, height: state.height, clearance };
  const beside = findWayOff(vec3(), world, rider, start);
  return beside ?? (state.support !== "ground" && canStayPut(world, rider, start) ? rider.state : state).position;
}

/** Frees an attached character. In the air it keeps the velocity of what it rode. */
export function dismount(
  world: World,
  character: Character,
  position?: Readonly<Vec3>,
  mount: Character | null = findMount(world, character),
): void {
  const { state } = character;
  const carried = copyVec3(vec3(), state.groundVelocity);
  const place = position ?? (mount ? findPlaceBeside(world, character, mount) : state.position);
  noteDismount(world, character);
  halt(state);
  putCharacter(world, character, place, {});
  if (state.support === "ground") return;
  copyVec3(state.velocity, carried);
  copyVec3(state.groundVelocity, carried);
}

/** For a mount that has been removed, or has lost its driver. */
export function setRidersDown(world: World, mount: Character): void {
  if (!mounts.has(mount)) return;
  const riders = world.characters.filter(
    ({ state }) => state.hold === "attached" && state.groundCharacter === mount.id,
  );
  for (const rider of riders) dismount(world, rider, undefined, mount);
  if (mount.state.driver > 0) dropReins(world, mount);
}

/** Call once a snapshot is in place, for what follows from it and is not state. */
export function recallMounts(world: World): void {
  for (const character of world.characters) {
    const mount = findMount(world, character);
    if (!mount) continue;
    mounts.add(mount);
    lendControls(world, character, [...character.buttons, ...character.axes]);
  }
}
