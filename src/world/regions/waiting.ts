// What a body does at a region that is not loaded: it skips its ticks, as it cannot know what it would meet there.

import {
  addScaled,
  copyVec3,
  dot,
  emptyBox,
  flatten,
  growBox,
  lengthOf,
  scaleVec3,
  subtractVec3,
  type Vec3,
  vec3,
} from "../../base/vector.ts";
import { invalidateCache } from "../../character/cache.ts";
import type { Character } from "../../character/character.ts";
import { rememberView } from "../../character/draw.ts";
import { isOnMover } from "../../character/phases/ground.ts";
import { measureSpeed } from "../../character/phases/move.ts";
import { getLocalGravity, type Stage } from "../../character/stage.ts";
import { findFall } from "../projectiles/fall.ts";
import type { Projectile } from "../projectiles/projectile.ts";
import { isWholly, type RegionMap } from "./map.ts";

/** Metres. It gives a point some volume, and lifts feet off a floor that lies in a region's face. */
const HAIR = 1e-3;
const NOWHERE = vec3();

const way = emptyBox();
const start = vec3();
const end = vec3();
const rise = vec3();
const falling = vec3();
const heading = vec3();

/** Whether the box between two points is loaded. */
export function isWayLoaded(map: RegionMap, from: Readonly<Vec3>, to: Readonly<Vec3>): boolean {
  const { min, max } = way;
  copyVec3(min, from);
  copyVec3(max, from);
  growBox(way, to);
  max.x += HAIR;
  max.y += HAIR;
  max.z += HAIR;
  return isWholly(map, way, true);
}

/** Looks a tick ahead, or a fast fall would end under a floor that is yet to come. */
function isFlightLoaded({ tickRate }: Stage, map: RegionMap, position: Vec3, velocity: Vec3, pull: Vec3): boolean {
  addScaled(end, position, velocity, 1 / tickRate);
  return isWayLoaded(map, position, addScaled(end, end, pull, 1 / (tickRate * tickRate)));
}

function isFallLoaded(stage: Stage, map: RegionMap, character: Character, velocity: Vec3): boolean {
  const { state } = character;
  scaleVec3(falling, state.up, -getLocalGravity(stage, character));
  return isFlightLoaded(stage, map, state.position, velocity, falling);
}

/** A platform would go on without one who waited on it. */
function isCarried(stage: Stage, character: Character): boolean {
  const { support, carrier } = character.state;
  return (support === "ground" && isOnMover(stage, character)) || Boolean(stage.scene.byId.get(carrier)?.motion);
}

/** Adds to `end` a step of one radius, the way that a character's input would take it on a belt of that velocity. */
function reachAhead({ input, state, settings }: Character, belt: Readonly<Vec3>): void {
  flatten(heading, addScaled(heading, input.move, belt, 1 / Math.max(settings.speed, HAIR)), state.up);
  addScaled(end, end, heading, settings.radius / Math.max(lengthOf(heading), HAIR));
}

/** `out` becomes the part of a character's velocity that is along its up. */
function findRise(out: Vec3, { state: { velocity, up } }: Character): Vec3 {
  return addScaled(out, NOWHERE, up, dot(velocity, up));
}

/** Whether one in the air or in water steers back from the edge. Else it would hang for ever where the level ends. */
function turnsBack(stage: Stage, map: RegionMap, character: Character): boolean {
  const { position, velocity, up, support } = character.state;
  if (support === "ground" || dot(flatten(heading, character.input.move, up), velocity) >= 0) return false;
  if (!isFallLoaded(stage, map, character, findRise(rise, character))) return false;
  reachAhead(character, NOWHERE);
  return isWayLoaded(map, position, end);
}

/** One that stands waits only while it is in such a region or heads for one, so that it can turn back at the edge. */
function isHeldUp(stage: Stage, map: RegionMap, character: Character): boolean {
  const { state } = character;
  if (map.index.items.length === 0 || state.hold !== "free" || isCarried(stage, character)) return false;
  if (state.support !== "ground") return !isFallLoaded(stage, map, character, state.velocity);
  // The way's box is a hair larger towards +x, +y and +z, which would undo one hair of a lift the other way.
  addScaled(start, state.position, state.up, state.up.y === 1 ? HAIR : 2 * HAIR);
  addScaled(end, start, state.velocity, 1 / stage.tickRate);
  addScaled(end, end, state.groundVelocity, 1 / stage.tickRate);
  if (!isWayLoaded(map, start, end)) return true;
  reachAhead(character, state.groundVelocity);
  return !isWayLoaded(map, start, end);
}

export function mustWait(stage: Stage, map: RegionMap, character: Character): boolean {
  return isHeldUp(stage, map, character) && !turnsBack(stage, map, character);
}

/** Stands in for a tick. A walker stops, and one in the air keeps its velocity for when it goes on. */
function wait(stage: Stage, character: Character): void {
  const { state } = character;
  // It holds its place against a belt, which would else take it over the edge as it turned back.
  if (state.support === "ground") subtractVec3(state.velocity, NOWHERE, state.groundVelocity);
  character.hits.count = 0;
  measureSpeed(character, NOWHERE, stage.tickRate);
  rememberView(character);
  invalidateCache(character);
}

/** Returns whether it waits in place of its tick. One that turns back is stopped, as by a wall, and has its tick. */
export function holdAtEdge(stage: Stage, map: RegionMap, character: Character): boolean {
  if (!isHeldUp(stage, map, character)) return false;
  const waits = !turnsBack(stage, map, character);
  if (waits) wait(stage, character);
  else findRise(character.state.velocity, character);
  return waits;
}

export function mustProjectileWait(stage: Stage, map: RegionMap, projectile: Projectile): boolean {
  const { position, velocity } = projectile.state;
  return !isFlightLoaded(stage, map, position, velocity, findFall(stage, projectile, position).acceleration);
}
