import type { Character } from "../character/character.ts";
import type { Resolve } from "../character/resolve.ts";
import { emitEvent, type Stage } from "../character/stage.ts";
import { findInIndex } from "../collision/box-index.ts";
import { ALL_LAYERS } from "../collision/mesh.ts";
import { checkRange, checkVec3, MAX_COORDINATE } from "../math/check.ts";
import { copyVec3, distance, emptyBox, growBox, padBox, type Vec3, vec3 } from "../math/vector.ts";
import {
  addVolume,
  type Capsule,
  createVolume,
  listVolumes,
  padForCapsule,
  removeVolume,
  touchesVolume,
  type Volume,
  type VolumeOptions,
  type VolumeSet,
  type VolumeSets,
} from "./volume.ts";

declare module "../character/events.ts" {
  interface EventTypes {
    enterTrigger: { character: Character; trigger: Trigger };
    exitTrigger: { character: Character; trigger: Trigger };
  }
}

interface SphereOptions extends Pick<VolumeOptions, "name" | "userData"> {
  /** The middle of the sphere, in metres. */
  position: Readonly<Vec3>;
  radius: number;
}

/** A box or a sphere. */
export type TriggerOptions = (VolumeOptions | SphereOptions) & {
  /** Only characters whose `layers` share a bit with this mask set it off. Default: every layer. */
  layers?: number;
};

export interface Trigger extends Volume {
  /** Metres for a sphere, whose `halfSize` is zero, and 0 for a box. */
  readonly radius: number;
  readonly layers: number;
}

/** Bounds the work for a seat that leaps across the world in one tick. */
const MAX_SAMPLES = 10_000;

const sets: VolumeSets<Trigger> = /* @__PURE__ */ new WeakMap();
const swept = emptyBox();
const from = vec3();
const to = vec3();
const capsule: Capsule = { centre: vec3(), span: 0, radius: 0 };

export function createTrigger(caller: string, options: TriggerOptions): Trigger {
  const { layers = ALL_LAYERS } = options;
  checkRange(`${caller}: layers`, layers, -0x8000_0000, ALL_LAYERS, "It is a mask of 32 bits.");
  if (!("radius" in options)) return { ...createVolume(caller, options), radius: 0, layers };
  const { name, position, radius, userData } = options;
  checkVec3(`${caller}: position`, position);
  checkRange(`${caller}: radius`, radius, 0, MAX_COORDINATE, "It is in metres.");
  const point = createVolume(caller, { name, min: position, max: position, userData });
  padBox(point.reach, point.reach, radius);
  return { ...point, radius, layers };
}

export function insertTrigger(world: Stage, made: Trigger): Trigger {
  const trigger = addVolume(sets, world, made);
  const set = sets.get(world) as VolumeSet<Trigger>;
  world.trackTriggers ??= (character, resolve): void => trackTriggers(world, set, character, resolve);
  return trigger;
}

/** Adds a volume that raises `enterTrigger` and `exitTrigger` as characters' capsules reach and leave it. */
export function addTrigger(world: Stage, options: TriggerOptions): Trigger {
  return insertTrigger(world, createTrigger("addTrigger", options));
}

/** Removes a trigger, and raises `exitTrigger` for everyone in it. Removing it again does nothing. */
export function removeTrigger(world: Stage, trigger: Trigger): void {
  if (!removeVolume(sets, world, trigger)) return;
  for (const character of world.characters) if (isInTrigger(character, trigger)) exit(world, character, trigger);
}

/** A world's triggers, in the order of adding. */
export function listTriggers(world: Stage): Trigger[] {
  return listVolumes(sets, world);
}

/** Whether a character has entered a trigger and not left it. */
export function isInTrigger(character: Character, trigger: Trigger): boolean {
  return character.state.triggers.includes(trigger.id);
}

function enter(world: Stage, character: Character, trigger: Trigger): void {
  const { triggers } = character.state;
  triggers.push(trigger.id);
  triggers.sort((a, b) => a - b);
  emitEvent(world, "enterTrigger", { character, trigger });
}

function exit(world: Stage, character: Character, trigger: Trigger): void {
  const { triggers } = character.state;
  triggers.splice(triggers.indexOf(trigger.id), 1);
  emitEvent(world, "exitTrigger", { character, trigger });
}

function touches({ settings }: Character, trigger: Trigger): boolean {
  capsule.radius = settings.radius + trigger.radius;
  return (trigger.layers & settings.layers) !== 0 && touchesVolume(trigger, capsule);
}

/** Raises the exits, then the entries, of a body at `capsule`. */
function visit(world: Stage, { byId, index }: VolumeSet<Trigger>, character: Character, nearCount: number): void {
  const { triggers } = character.state;
  for (let i = 0; i < triggers.length; ) {
    const trigger = byId.get(triggers[i]);
    // Restored state may name a trigger that has gone since. Its removal raised the exit.
    if (!trigger) triggers.splice(i, 1);
    else if (touches(character, trigger)) i++;
    else exit(world, character, trigger);
  }
  for (let i = 0; i < nearCount; i++) {
    const trigger = index.near[i];
    if (!isInTrigger(character, trigger) && touches(character, trigger)) enter(world, character, trigger);
  }
}

/** The path ends at the committed position, so that a body at rest is judged at the same bits on every tick. */
function readCorner(out: Vec3, { state, settings }: Character, { path, pathEnd }: Resolve, at: number): Vec3 {
  const isLast = at >= pathEnd - 3;
  out.x = isLast ? state.position.x : path[at];
  out.y = isLast ? state.position.y + settings.radius : path[at + 1];
  out.z = isLast ? state.position.z : path[at + 2];
  return out;
}

/** Follows the path in strides of at most half a radius, so that not even a flat trigger is stepped over. */
function trackTriggers(world: Stage, set: VolumeSet<Trigger>, character: Character, resolve: Resolve): void {
  const { state, settings } = character;
  const { centre } = capsule;
  capsule.radius = settings.radius;
  capsule.span = Math.max(0, state.height - 2 * settings.radius);
  readCorner(from, character, resolve, 0);
  copyVec3(swept.min, from);
  copyVec3(swept.max, from);
  for (let at = 3; at < resolve.pathEnd; at += 3) growBox(swept, readCorner(to, character, resolve, at));
  const nearCount = findInIndex(set.index, padForCapsule(swept, capsule));
  if (nearCount === 0 && state.triggers.length === 0) return;

  for (let at = 3; at === 3 || at < resolve.pathEnd; at += 3) {
    readCorner(to, character, resolve, at);
    const strides = Math.max(1, Math.min(Math.ceil((2 * distance(from, to)) / settings.radius), MAX_SAMPLES));
    for (let left = strides - 1; left >= 0; left--) {
      centre.x = to.x + ((from.x - to.x) * left) / strides;
      centre.y = to.y + ((from.y - to.y) * left) / strides;
      centre.z = to.z + ((from.z - to.z) * left) / strides;
      visit(world, set, character, nearCount);
    }
    copyVec3(from, to);
  }
}
