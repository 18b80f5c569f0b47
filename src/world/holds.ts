// Characters that do not move by themselves: those on a mesh or a mount, and frozen ones.

import { checkVec3 } from "../base/check.ts";
import { type OptionTable, readOptions, YAW } from "../base/options.ts";
import { createPose, rotateVec3, toLocal, toWorld } from "../base/pose.ts";
import { cos, sin } from "../base/trig.ts";
import { findFrameRotation } from "../base/up.ts";
import { copyVec3, type Vec3, vec3, zeroVec3 } from "../base/vector.ts";
import { invalidateCache } from "../character/cache.ts";
import type { Character } from "../character/character.ts";
import { allowConditions } from "../character/conditions.ts";
import { cutView } from "../character/draw.ts";
import { findYawTowards } from "../character/facing.ts";
import { enterFrame, leaveFrame } from "../character/frame.ts";
import { commitHeld } from "../character/phases/commit.ts";
import { loadBody } from "../character/solver/body.ts";
import { takeUp, takeUpOfMesh } from "../character/tilt.ts";
import type { Mesh } from "../collision/mesh.ts";
import { findPose } from "../collision/mesh.ts";
import { poseMesh } from "../collision/scene.ts";
import { dismount, isCharacter, mountCharacter, noteDismount } from "./mounts/mounts.ts";
import { checkMeshInScene, IDENTITY } from "./moving/motion.ts";
import { checkBetweenTicks, checkInWorld, type World } from "./world.ts";

/** What `attachCharacter` takes. */
export interface AttachOptions {
  /** The soles of the feet, in metres, in the mesh's own frame or from the mount's feet. By default it stays where it is. */
  position?: Readonly<Vec3>;
  /** Radians about the up, in that frame. By default it keeps its facing, or with a `position` on a mount faces ahead. */
  yaw?: number;
  /** Whether its up tilts with the mesh, as in a plane or on a roller coaster. Default false. A rider always has its mount's. */
  tilts?: boolean;
  /** Whether its input steers the mount, in place of the mount's own and of any earlier driver's. Default false. */
  drives?: boolean;
}

/** What `detachCharacter` takes. */
export interface DetachOptions {
  /** Where it gets off, in world space. By default it gets down beside a mount, and on a mesh stays where it is. */
  position?: Readonly<Vec3>;
}

const ATTACH_OPTIONS: OptionTable<AttachOptions> = {
  position: { check: checkVec3, aka: "pos|x|translation|offset|localPosition|relativeLocation" },
  yaw: YAW,
  tilts: { default: false, aka: "tilt|lean|(inherit|follow)Rotation" },
  drives: { default: false, aka: "drive|driver|isDriver|steers?|controls?|pilots?" },
};
const DETACH_OPTIONS: OptionTable<DetachOptions> = {
  position: { check: checkVec3, aka: "pos|x|translation|location" },
};

function checkCanBeHeld(caller: string, world: World, character: Character): void {
  checkBetweenTicks(caller, world);
  checkInWorld(caller, world, character);
  const { hold } = character.state;
  if (hold !== "unplaced" && hold !== "remote") return;
  const remedy = hold === "remote" ? "Do this on the host." : "Teleport it first.";
  throw new RangeError(`${caller}: character ${character.id} is ${hold}. ${remedy}`);
}

/** A seat may overlap its mesh and need not be on the ground, so unlike a teleport this solves nothing. */
function putInSeat(world: World, character: Character): void {
  enterFrame(world, character);
  loadBody(world, character);
  world.solver.resolve.isPlacement = true;
  commitHeld(world, character);
  leaveFrame(world, character);
  character.state.teleports++;
}

/** Fixes a character to a mesh, or to another character. It goes and turns with that through anything, and makes no move of its own. */
export function attachCharacter(
  world: World,
  character: Character,
  to: Mesh | Character,
  options: AttachOptions = {},
): void {
  // A three.js object may mark the seat. Its rotation is no slip.
  const given = "isObject3D" in Object(options) ? { position: options.position, yaw: options.yaw } : options;
  const checked = readOptions("attachCharacter", given, ATTACH_OPTIONS);
  checkCanBeHeld("attachCharacter", world, character);
  if (isCharacter(to)) {
    checkCanBeHeld("attachCharacter", world, to);
    mountCharacter(world, character, to, checked);
    return;
  }
  checkMeshInScene("attachCharacter", world.scene, to);
  if (checked.drives)
    throw new RangeError("attachCharacter: drives steers a character, and that is a mesh. Move a mesh with moveMesh.");
  noteDismount(world, character);
  fixToMesh(world, character, to, checked);
}

function fixToMesh(
  world: World,
  character: Character,
  mesh: Mesh,
  { position, yaw, tilts = false }: AttachOptions,
): void {
  const { state } = character;
  poseMesh(world.scene, mesh);
  const pose = findPose(mesh) ?? IDENTITY;
  allowConditions(world);
  state.hold = "attached";
  state.groundMesh = mesh.id;
  state.groundCharacter = 0;
  state.carrier = 0;
  state.groundTriangle = 0;
  zeroVec3(state.velocity);
  zeroVec3(state.groundVelocity);
  invalidateCache(character);
  state.tiltsWithSeat = tilts;
  if (tilts) takeUpOfMesh(world, character, mesh);
  else if (position) takeUp(world, character, toWorld(vec3(), position, pose));
  if (yaw !== undefined) {
    const facing = rotateVec3(vec3(), vec3(sin(yaw), 0, cos(yaw)), findFrameRotation(createPose().rotation, world.up));
    state.yaw = findYawTowards(character, rotateVec3(facing, facing, pose.rotation));
  }
  if (position) {
    toWorld(state.position, copyVec3(state.anchor, position), pose);
    putInSeat(world, character);
    cutView(character);
  } else toLocal(state.anchor, state.position, pose);
}

/** Lets go of a mesh or a mount. In the air, the character keeps its velocity. If it is not attached, nothing happens. */
export function detachCharacter(world: World, character: Character, options: DetachOptions = {}): void {
  checkBetweenTicks("detachCharacter", world);
  checkInWorld("detachCharacter", world, character);
  const { state } = character;
  const { position } = readOptions("detachCharacter", options, DETACH_OPTIONS);
  if (state.hold === "attached") dismount(world, character, position);
}

/** Holds a character where it is in the world, out of any seat. Nothing moves it, and it still blocks others. */
export function freezeCharacter(world: World, character: Character): void {
  checkCanBeHeld("freezeCharacter", world, character);
  detachCharacter(world, character, { position: character.state.position });
  allowConditions(world);
  character.state.hold = "frozen";
  invalidateCache(character);
}

/** Lets a frozen character go on, with the velocity that it had. If it is not frozen, nothing happens. */
export function unfreezeCharacter(world: World, character: Character): void {
  checkInWorld("unfreezeCharacter", world, character);
  if (character.state.hold === "frozen") character.state.hold = "free";
}
