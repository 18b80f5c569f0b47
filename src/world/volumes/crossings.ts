// Follows each committed move through the triggers, and raises the entries and exits in the order that they happened.

import { toLocal, toWorld } from "../../base/pose.ts";
import { copyVec3, distance, emptyBox, growBox, readVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { findLowerCentre } from "../../character/centre.ts";
import type { Character } from "../../character/character.ts";
import type { WorldEvent } from "../../character/events.ts";
import type { Resolve } from "../../character/solver/resolve.ts";
import { emitEvent, type Stage } from "../../character/stage.ts";
import type { Capsule } from "../../collision/closest.ts";
import type { MeshMotion } from "../../collision/mesh.ts";
import { findVolumes, type VolumeSet } from "./set.ts";
import type { Trigger } from "./triggers.ts";
import { padForCapsule, touchesVolume } from "./volume.ts";

/** Bounds the work for a seat that leaps across the world in one tick. */
const MAX_SAMPLES = 10_000;

/** The move that is being followed. `trackTriggers` fills it, for all that it calls. */
const move = {
  /** How many of `set.near` are near its path. */
  nearCount: 0,
  isPlacement: false,
};
/** The body at the point of that move that has been reached. */
const capsule: Capsule = { centre: vec3(), span: 0, radius: 0 };
const swept = emptyBox();
const from = vec3();
const to = vec3();
const motions: (MeshMotion | null)[] = [];

function enterTrigger(world: Stage, character: Character, trigger: Trigger): void {
  const { triggers } = character.state;
  triggers.push(trigger.id);
  triggers.sort((a, b) => a - b);
  emitEvent(world, "enterTrigger", { character, trigger });
}

export function exitTrigger(world: Stage, character: Character, trigger: Trigger): void {
  const { triggers } = character.state;
  triggers.splice(triggers.indexOf(trigger.id), 1);
  emitEvent(world, "exitTrigger", { character, trigger });
}

/** For a character that is being removed. */
export function exitAllTriggers(
  world: Stage,
  set: VolumeSet<Trigger>,
  character: Character,
  unread: readonly WorldEvent[],
): void {
  // Crossings that the game has not heard of yet still happened, and each exit needs its entry.
  world.pending.push(...unread.filter(({ type }) => type === "enterTrigger" || type === "exitTrigger"));
  for (const id of [...character.state.triggers]) {
    const left = set.byId.get(id);
    if (left) exitTrigger(world, character, left);
  }
}

function touches({ state, settings }: Character, trigger: Trigger): boolean {
  capsule.radius = settings.radius + trigger.radius;
  return (trigger.layers & settings.layers) !== 0 && touchesVolume(trigger, capsule, state.up);
}

/** Raises the exits, then the entries, of a body at `capsule`, for the triggers that move by `motion`. */
function visit(world: Stage, set: VolumeSet<Trigger>, character: Character, motion: MeshMotion | null): void {
  const { triggers } = character.state;
  for (let i = 0; i < triggers.length; ) {
    const trigger = set.byId.get(triggers[i]);
    // Restored state may name a trigger that has gone since. Its removal raised the exit.
    if (!trigger) triggers.splice(i, 1);
    else if (getMotion(trigger) !== motion || touches(character, trigger)) i++;
    else exitTrigger(world, character, trigger);
  }
  for (let i = 0; i < move.nearCount; i++) {
    const trigger = set.near[i];
    if (getMotion(trigger) !== motion || triggers.includes(trigger.id)) continue;
    if (touches(character, trigger)) enterTrigger(world, character, trigger);
  }
}

/** Null where a trigger stands still for good, or the body was placed and so has no path to take into account. */
function getMotion({ mesh }: Trigger): MeshMotion | null {
  return (!move.isPlacement && mesh?.motion) || null;
}

/** Goes from `from` to `to` in strides of at most half a radius, so that not even a flat trigger is stepped over. */
function followLine(world: Stage, set: VolumeSet<Trigger>, character: Character, motion: MeshMotion | null): void {
  const { centre } = capsule;
  const strides = Math.max(1, Math.min(Math.ceil((2 * distance(from, to)) / character.settings.radius), MAX_SAMPLES));
  for (let left = strides - 1; left >= 0; left--) {
    centre.x = to.x + ((from.x - to.x) * left) / strides;
    centre.y = to.y + ((from.y - to.y) * left) / strides;
    centre.z = to.z + ((from.z - to.z) * left) / strides;
    visit(world, set, character, motion);
  }
}

/** The path ends at the committed position, so that a body at rest is judged at the same bits on every tick. */
function readCorner(out: Vec3, character: Character, { path, pathEnd }: Resolve, at: number): Vec3 {
  return at >= pathEnd - 3 ? findLowerCentre(out, character.state.position, character) : readVec3(out, path, at);
}

/** Follows the move as each moving mesh saw it: a rider stands still, and a bystander flies past. */
function trackCarried(world: Stage, set: VolumeSet<Trigger>, character: Character, resolve: Resolve): void {
  const { triggers } = character.state;
  // Each mesh once, of those with a trigger that the body is in or near.
  let count = 0;
  for (let i = 0; i < triggers.length + move.nearCount; i++) {
    const trigger = i < triggers.length ? set.byId.get(triggers[i]) : set.near[i - triggers.length];
    const motion = trigger && getMotion(trigger);
    if (motion && (count === 0 || motions.lastIndexOf(motion, count - 1) < 0)) motions[count++] = motion;
  }
  for (let i = 0; i < count; i++) {
    const motion = motions[i] as MeshMotion;
    motions[i] = null;
    // `to` is still the end of the path.
    toWorld(from, toLocal(from, readCorner(from, character, resolve, 0), motion.from), motion.to);
    followLine(world, set, character, motion);
  }
}

export function trackTriggers(world: Stage, set: VolumeSet<Trigger>, character: Character, resolve: Resolve): void {
  const { state, settings } = character;
  capsule.radius = settings.radius;
  capsule.span = Math.max(0, state.height - 2 * settings.radius);
  readCorner(from, character, resolve, 0);
  copyVec3(swept.min, from);
  copyVec3(swept.max, from);
  for (let at = 3; at < resolve.pathEnd; at += 3) growBox(swept, readCorner(to, character, resolve, at));
  move.nearCount = findVolumes(world, set, padForCapsule(swept, capsule, state.up));
  move.isPlacement = resolve.isPlacement;
  if (move.nearCount === 0 && state.triggers.length === 0) return;

  // A path of one point still makes one line, of no length.
  for (let at = 3; at === 3 || at < resolve.pathEnd; at += 3) {
    readCorner(to, character, resolve, at);
    followLine(world, set, character, null);
    copyVec3(from, to);
  }
  if (set.carried.items.length > 0) trackCarried(world, set, character, resolve);
}
