// Who moves a crate. Pushes are noted as a tick ends and act in the next, so they are state: a client that has them
// can go on with those of other players.

import { rotateVec3, toLocal } from "../../base/pose.ts";
import { clamp, dot, flatten, lengthOf, readVec3, scaleVec3, type Vec3, vec3, zeroVec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { getModeTraits } from "../../character/features/modes.ts";
import { findCharacter, type Stage } from "../../character/stage.ts";
import { listCratesUnder } from "./carry.ts";
import type { Crate } from "./crate.ts";
import { type CrateSet, getBoxPose, wakeCrate } from "./set.ts";

/** Numbers in each of `state.pushes`, and in each of a character's `state.walls`. */
const PUSH = 4;
const WALL = 4;
/** The cosine of the widest angle to a crate's side at which walking pushes it. Any wider only brushes past. */
const MIN_SQUARENESS = 0.5;
/** The share of its own speed at which a character pushes, so that it keeps up and stays in touch. */
const EFFORT = 0.8;
/** Metres of gap between which a push fades out. A slow pusher so keeps a steady gap, where it would bump and stop. */
const ARMS_BENT = 0.02;
const ARMS_STRAIGHT = 0.25;

function findPush({ state: { pushes } }: Crate, id: number): number {
  let at = 0;
  while (at < pushes.length && pushes[at] < id) at += PUSH;
  return at;
}

function isPushedBy(crate: Crate, { id }: Character): boolean {
  return crate.state.pushes[findPush(crate, id)] === id;
}

/** Whether a character pushes or pulls a crate, or stands on it or on one that it bears. */
export function isHandledBy(set: CrateSet, crate: Crate, character: Character): boolean {
  return isPushedBy(crate, character) || listCratesUnder(set, character).includes(crate);
}

/** Nobody can move a crate that it stands on, or one under that. */
export function canMove(set: CrateSet, crate: Crate, character: Character): boolean {
  const collides = (character.settings.collidesWith & crate.mesh.layers) !== 0;
  return collides && crate.settings.pushSpeed > 0 && !listCratesUnder(set, character).includes(crate);
}

/** Returns false, and does nothing, if the character cannot move that crate. */
export function setPush(set: CrateSet, crate: Crate, character: Character, { x, y, z }: Readonly<Vec3>): boolean {
  if (!canMove(set, crate, character)) return false;
  const { id } = character;
  crate.state.pushes.splice(findPush(crate, id), isPushedBy(crate, character) ? PUSH : 0, id, x, y, z);
  return true;
}

export function listPushers(stage: Stage, { state: { pushes } }: Crate): Character[] {
  return pushes.flatMap((id, at) => (at % PUSH === 0 && findCharacter(stage, id)) || []);
}

/** Forgets the pushes that have acted. Those of remote characters are taken to go on. */
export function clearPushes({ world: stage, pushed }: CrateSet, crate: Crate): void {
  const { state } = crate;
  const { pushes } = state;
  if (pushes.length === 0) return;
  for (const pusher of listPushers(stage, crate)) pushed.push([crate, pusher]);
  state.pushes = pushes.filter((_, at) => findCharacter(stage, pushes[at - (at % PUSH)])?.state.hold === "remote");
}

/** The level velocity that its pushers ask for. Two who push one way go no faster than one, and opposed ones cancel. */
export function sumPushes(out: Vec3, crate: Crate): Vec3 {
  const { pushes } = crate.state;
  const { rotation } = getBoxPose(crate);
  const low = vec3();
  const high = vec3();
  for (let at = 0; at + PUSH <= pushes.length; at += PUSH) {
    const { x, z } = rotateVec3(out, readVec3(out, pushes, at + 1), rotation, -1);
    low.x = Math.min(low.x, x);
    low.z = Math.min(low.z, z);
    high.x = Math.max(high.x, x);
    high.z = Math.max(high.z, z);
  }
  zeroVec3(out);
  out.x = low.x + high.x;
  out.z = low.z + high.z;
  const speed = lengthOf(out);
  const { pushSpeed } = crate.settings;
  return rotateVec3(out, scaleVec3(out, out, speed > pushSpeed ? pushSpeed / speed : 1), rotation);
}

/** From a point to the nearest of a crate's sides, level. It is zero over the crate and under it. */
export function findWayToCrate(out: Vec3, crate: Crate, point: Readonly<Vec3>): Vec3 {
  const pose = getBoxPose(crate);
  const { x, z } = toLocal(out, point, pose);
  const { size } = crate;
  out.x = clamp(x, -size.x / 2, size.x / 2) - x;
  out.y = 0;
  out.z = clamp(z, -size.z / 2, size.z / 2) - z;
  return rotateVec3(out, out, pose.rotation);
}

/** One in the air has nothing to push against, so a jump on to a crate does not send it away. */
function hasPurchase(character: Character): boolean {
  const { hold, stunTime, support } = character.state;
  const { isOnFoot, swims } = getModeTraits(character);
  return hold === "free" && stunTime === 0 && (isOnFoot ? support === "ground" : Boolean(swims));
}

function pushByWalking(set: CrateSet, crate: Crate, character: Character): void {
  const { input, state, settings } = character;
  const way = findWayToCrate(vec3(), crate, state.position);
  const apart = lengthOf(way);
  if (apart === 0 || isPushedBy(crate, character) || !hasPurchase(character)) return;
  const move = flatten(vec3(), input.move, state.up);
  const effort = lengthOf(move);
  const into = dot(move, way) / apart;
  if (into <= MIN_SQUARENESS * effort) return;
  const touch = Math.min(1, (ARMS_STRAIGHT - apart + settings.radius) / (ARMS_STRAIGHT - ARMS_BENT));
  const bottom = dot(crate.state.position, state.up) - dot(state.position, state.up);
  if (touch <= 0 || bottom > state.height || bottom + crate.size.y < 0) return;
  const speed = touch * Math.min(crate.settings.pushSpeed, (EFFORT * settings.speed * into) / Math.max(1, effort));
  if (setPush(set, crate, character, scaleVec3(way, way, speed / apart))) wakeCrate(set, crate);
}

/** Call it once characters have moved. */
export function notePushes(set: CrateSet): void {
  if (set.dragged.size > 0) {
    for (const crate of set.dragged) wakeCrate(set, crate);
    set.dragged.clear();
  }
  for (let it = set.pushed.pop(); it; it = set.pushed.pop()) pushByWalking(set, ...it);
  const { characters } = set.world;
  for (let i = 0; i < characters.length; i++) {
    const { walls } = characters[i].state;
    for (let at = WALL - 1; at < walls.length; at += WALL) {
      const crate = set.byId.get(walls[at]);
      if (crate) pushByWalking(set, crate, characters[i]);
    }
  }
}
