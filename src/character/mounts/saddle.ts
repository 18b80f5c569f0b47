// A character that is attached to another. Its place and facing follow from its mount's, which is stepped first.

import { createPose, multiplyQuat, type Quat, toWorld } from "../../base/pose.ts";
import { cos, sin, wrapAngle } from "../../base/trig.ts";
import { addVec3, copyVec3, distance, lengthOf, type Vec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../character.ts";
import { findWorldVelocity } from "../crowd/grid.ts";
import { blendView, type DrawPose } from "../draw.ts";
import { toOwnFrame } from "../frame.ts";
import { extendPath } from "../solver/resolve.ts";
import { findCharacter, type Stage } from "../stage.ts";
import { blendTilt } from "../tilt.ts";

/** Metres in a tick, beyond what its speed and a turn explain, from which a mount has been put somewhere. */
const MAX_STRAY = 1;

const offset = /* @__PURE__ */ vec3();
const saddle = /* @__PURE__ */ vec3();
const lowest = { yaw: 0, position: /* @__PURE__ */ vec3(), rotation: /* @__PURE__ */ createPose().rotation };
const turn: Quat = { x: 0, y: 0, z: 0, w: 1 };

/** Whether it is attached to a character, here or on the host. One who only stands on a head is not. */
export function isMounted({ state, remoteHold }: Character): boolean {
  return state.groundCharacter > 0 && (state.hold === "remote" ? remoteHold : state.hold) === "attached";
}

/** The character that it is attached to, or null. */
export function findMount(world: Stage, character: Character): Character | null {
  return isMounted(character) ? findCharacter(world, character.state.groundCharacter) : null;
}

/** Whether it is attached to `mount`, by itself or by way of others. */
export function isRiding(stage: Stage, rider: Character, mount: Character): boolean {
  let below = findMount(stage, rider);
  // Only damaged data holds a ring.
  for (let left = stage.characters.length; below && below !== mount && left > 0; left--)
    below = findMount(stage, below);
  return below === mount;
}

/** The one at the bottom of its tower of riders, which is itself if it rides nobody. */
export function findLowest(stage: Stage, character: Character): Character {
  let lowest = character;
  for (let left = stage.characters.length; left > 0 && isMounted(lowest); left--)
    lowest = findMount(stage, lowest) ?? lowest;
  return lowest;
}

/** Whether one rides the other, or both the same mount. */
export function rideTogether(stage: Stage, a: Character, b: Character): boolean {
  return a.state.groundCharacter + b.state.groundCharacter > 0 && findLowest(stage, a) === findLowest(stage, b);
}

/** Turns a vector about y. */
export function turnByYaw(out: Vec3, { x, y, z }: Readonly<Vec3>, yaw: number): Vec3 {
  const sine = sin(yaw);
  const cosine = cos(yaw);
  out.x = x * cosine + z * sine;
  out.y = y;
  out.z = z * cosine - x * sine;
  return out;
}

/** Takes a rider to its saddle. It must have its mount's up, and be loaded in that frame. */
export function carryRider({ solver: { body, resolve } }: Stage, rider: Character, mount: Character): void {
  const { state } = rider;
  const { position, yaw, cell, fieldGravity } = mount.state;
  addVec3(saddle, toOwnFrame(saddle, position, rider), turnByYaw(offset, state.anchor, yaw));
  findWorldVelocity(offset, mount.state);
  toOwnFrame(state.groundVelocity, offset, rider);
  const travel = 2 * (lengthOf(offset) * body.seconds + lengthOf(state.anchor));
  // It must not pass through the triggers and portals that lie on the way of a teleport.
  if (distance(saddle, state.position) > travel + MAX_STRAY) resolve.isPlacement = true;
  if (resolve.isPlacement) {
    resolve.cell = cell;
    resolve.pathEnd = 0;
    state.teleports++;
  }
  copyVec3(state.position, saddle);
  copyVec3(body.centre, saddle).y += rider.settings.radius;
  extendPath(resolve, body.centre);
  state.yaw = wrapAngle(yaw + state.seatYaw);
  state.fieldGravity = fieldGravity;
}

/** A rider is drawn from the lowest mount under it, so no blend, step or correction can show the two apart. */
function drawRider(stage: Stage, out: DrawPose, rider: Character, clock: { blend: number }): boolean {
  let mount = findMount(stage, rider);
  let yaw = rider.state.seatYaw;
  copyVec3(offset, rider.state.anchor);
  for (let left = stage.characters.length; mount && isMounted(mount); left--) {
    addVec3(offset, turnByYaw(offset, offset, mount.state.seatYaw), mount.state.anchor);
    yaw += mount.state.seatYaw;
    mount = left > 0 ? findMount(stage, mount) : null;
  }
  if (!mount) return false;
  blendView(stage, lowest, mount, clock);
  toWorld(saddle, offset, lowest);
  // The game's own vectors are kept from the helpers that the step shares.
  out.position.x = saddle.x;
  out.position.y = saddle.y;
  out.position.z = saddle.z;
  out.yaw = wrapAngle(lowest.yaw + yaw);
  turn.y = sin(yaw / 2);
  turn.w = cos(yaw / 2);
  if (out.rotation && "w" in out.rotation) multiplyQuat(out.rotation, lowest.rotation, turn);
  return true;
}

/** Ends `blendView`, for a body that rides another or is changing its up. */
export function amendPose(stage: Stage, out: DrawPose, character: Character, clock: { blend: number }): void {
  if (isMounted(character) && drawRider(stage, out, character, clock)) return;
  if (out.rotation && "w" in out.rotation) blendTilt(out.rotation, character, clock);
}
