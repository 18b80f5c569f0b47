// No path starts on a platform. An NPC that finds itself on one rides it until it can step off on to the mesh.

import { cos, sin, TURN } from "../../base/trig.ts";
import { copyVec3, distance, flatDistance, lerpVec3, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import type { CharacterSettings } from "../../character/settings.ts";
import type { World } from "../../world/world.ts";
import { locate } from "../navigation/locate.ts";
import type { NavMesh } from "../navigation/mesh.ts";
import type { Navigation } from "../navigation/navigation.ts";
import type { Npc } from "../npc.ts";
import { findUprightFloor, isCapsuleBlocked } from "../upright/queries.ts";

/** Heights across a platform within which a floor to step on to is looked for. */
const EXIT_RANGE = 5;
/** Ways that are tried when a wall or a gap cuts off the nearest floor. They find a door 1.2 m wide from 2.5 m. */
const DIRECTIONS = 32;
/** The share of its radius for which the way must be clear, as it slides past what it only brushes. */
const CLEARANCE = 0.9;

/** Heights that it drops from a crate, at most. */
const MAX_DROP = 3;
/** Strides of a radius that take a body clear of a crate's edge. */
const STRIDES_PAST_EDGE = 3;

const spot = vec3();
const way = vec3();
const candidate = vec3();
const exit = vec3();

function findStep({ stepHeight, radius }: CharacterSettings): number {
  return Math.max(stepHeight, radius / 2);
}

/** Whether a point is on the mesh, within a step of its height. `out` is then where. */
function isLevel(out: Vec3, mesh: NavMesh, point: Vec3, settings: CharacterSettings, across: number): boolean {
  const step = findStep(settings);
  return locate(out, mesh, point, { across, up: step, down: step }) !== null;
}

/** Whether a body stands on something that moves, with no mesh at its feet. */
export function isRiding({ world, mesh }: Navigation, { state, settings }: Character): boolean {
  if (state.support === "air" || !world.meshes.get(state.groundMesh)?.motion) return false;
  return !isLevel(spot, mesh, state.position, settings, settings.radius);
}

/** Whether there is floor, within a step of the feet, all the way to a point. A gap is likeliest at that end. */
function isBridged(world: World, { state: { position }, settings }: Character, to: Vec3): boolean {
  const { radius, stepHeight, collidesWith: layers } = settings;
  const samples = Math.ceil(flatDistance(position, to) / radius);
  let misses = 0;
  // One miss is a crack that the body steps over.
  for (let i = samples; i > 0 && misses < 2; i--) {
    lerpVec3(spot, position, to, i / samples).y += radius;
    misses = findUprightFloor(world, spot, { layers, maxDistance: radius + stepHeight }) ? 0 : misses + 1;
  }
  return misses < 2;
}

/** Whether no wall is in the level way to a point. */
function isOpen(world: World, { state, settings }: Character, to: Vec3): boolean {
  const step = findStep(settings);
  const radius = CLEARANCE * settings.radius;
  const height = Math.max(2 * radius, state.height - 2 * step);
  const maxDistance = flatDistance(state.position, to);
  subtractVec3(way, to, state.position).y = 0;
  copyVec3(spot, state.position).y += step;
  const options = { radius, height, maxDistance, layers: settings.collidesWith };
  return maxDistance === 0 || !isCapsuleBlocked(world, spot, way, options);
}

export function canWalkTo(world: World, character: Character, to: Vec3): boolean {
  return isBridged(world, character, to) && isOpen(world, character, to);
}

/** Whether there is level mesh towards a yaw, between two distances. `candidate` is then the first of it. */
function findShore(mesh: NavMesh, { state, settings }: Character, yaw: number, from: number, to: number): boolean {
  const x = sin(yaw);
  const z = cos(yaw);
  for (let along = from; along < to; along += 2 * settings.radius) {
    copyVec3(spot, state.position);
    spot.x += x * along;
    spot.z += z * along;
    if (isLevel(candidate, mesh, spot, settings, settings.radius / 2)) return true;
  }
  return false;
}

/** Whether a rider can now walk straight to the mesh. `exit` is then the nearest such place. */
function findExit({ world, mesh }: Navigation, character: Character): boolean {
  const { position } = character.state;
  const range = EXIT_RANGE * character.settings.height;
  if (!isLevel(exit, mesh, position, character.settings, range)) return false;
  if (canWalkTo(world, character, exit)) return true;
  const nearest = flatDistance(position, exit);
  let least = Infinity;
  for (let i = 0; i < DIRECTIONS; i++) {
    if (!findShore(mesh, character, (i * TURN) / DIRECTIONS, nearest, Math.min(least, range))) continue;
    if (canWalkTo(world, character, candidate)) least = flatDistance(position, copyVec3(exit, candidate));
  }
  return least < Infinity;
}

/** A crate never comes level with a floor, so one on it steps off. `exit` is then where, on the way to `goal`. */
function findWayDown({ world, mesh }: Navigation, character: Character, goal: Vec3): boolean {
  const { position, groundMesh } = character.state;
  const { radius, height, collidesWith: layers } = character.settings;
  if (!world.meshes.get(groundMesh)?.crate) return false;
  const below = { across: radius / 2, up: 0, down: MAX_DROP * height };
  let least = Infinity;
  for (let i = 0; i < DIRECTIONS; i++) {
    const x = sin((i * TURN) / DIRECTIONS);
    const z = cos((i * TURN) / DIRECTIONS);
    for (let along = radius, misses = 0; along < EXIT_RANGE * height && misses < STRIDES_PAST_EDGE; along += radius) {
      const over = vec3(position.x + x * along, position.y + radius, position.z + z * along);
      misses = findUprightFloor(world, over, { layers, maxDistance: 2 * radius })?.mesh?.crate ? 0 : misses + 1;
      const length = along + flatDistance(over, goal);
      if (misses < STRIDES_PAST_EDGE || length >= least || !locate(candidate, mesh, over, below)) continue;
      if (!isOpen(world, character, candidate)) continue;
      least = length;
      copyVec3(exit, candidate);
    }
  }
  return least < Infinity;
}

/** A home on a platform is no place to wander round or be sent back to, so it moves to where the rider can step off. */
export function settleAshore(navigation: Navigation, { character, state }: Npc): void {
  if (locate(spot, navigation.mesh, state.home, navigation.reach) || !findExit(navigation, character)) return;
  copyVec3(state.home, exit);
  state.progress.emptyPlans = 0;
}

/** A rider makes for the nearest floor that is level with it and that it can walk to, and otherwise stands still. */
export function ride(navigation: Navigation, npc: Npc): void {
  const { leg, progress, corridor } = npc.state;
  const canLeave = findExit(navigation, npc.character) || findWayDown(navigation, npc.character, leg.destination);
  if (canLeave && !leg.isStray) progress.best = distance(npc.character.state.position, exit);
  if (canLeave) copyVec3(progress.waypoint, exit);
  if (canLeave) settleAshore(navigation, npc);
  leg.isStray = canLeave;
  leg.rideTicks ||= 1;
  corridor.status = "idle";
}
