import { checkOptions, checkRange, checkVec3, MAX_COORDINATE } from "../../base/check.ts";
import { toLocal, toWorld } from "../../base/pose.ts";
import { copyVec3, distance, emptyBox, growBox, padBox, type Vec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { checkIsCharacter } from "../../character/check-character.ts";
import type { WorldEvent } from "../../character/events.ts";
import type { Resolve } from "../../character/solver/resolve.ts";
import { emitEvent, type Stage } from "../../character/stage.ts";
import { ALL_LAYERS, type MeshMotion } from "../../collision/mesh.ts";
import { checkHandle, checkIsOptions } from "../handles.ts";
import { checkMeshInScene } from "../moving/motion.ts";
import type { PartKey } from "../part.ts";
import { checkWorld, type World } from "../world.ts";
import { defineVolumes, listVolumes, type VolumeType } from "./part.ts";
import { findVolumes, type VolumeSet } from "./set.ts";
import { type Capsule, createVolume, padForCapsule, touchesVolume, type Volume, type VolumeOptions } from "./volume.ts";

declare module "../../character/events.ts" {
  interface EventTypes {
    /** Its capsule reached a trigger. */
    enterTrigger: { character: Character; trigger: Trigger };
    /** Its capsule left a trigger, or either was removed. */
    exitTrigger: { character: Character; trigger: Trigger };
  }
}

/** A sphere that may ride a mesh. */
export interface SphereOptions extends Pick<VolumeOptions, "name" | "mesh" | "userData"> {
  /** The middle of the sphere, in metres. */
  position: Readonly<Vec3>;
  /** Metres. */
  radius: number;
}

/** What `addTrigger` takes: a box or a sphere. */
export type TriggerOptions = (VolumeOptions | SphereOptions) & {
  /** Only characters whose `layers` share a bit with this mask set it off. Default: every layer. */
  layers?: number;
};

/** A box or sphere that reports who comes and goes. */
export interface Trigger extends Volume {
  /** Metres for a sphere, whose `halfSize` is zero, and 0 for a box. */
  readonly radius: number;
  /** The mask of the characters' layers that set it off. */
  readonly layers: number;
}

/** Bounds the work for a seat that leaps across the world in one tick. */
const MAX_SAMPLES = 10_000;

const TRIGGER_SET: PartKey<VolumeSet<Trigger>> = { name: "triggers" };

export const TRIGGERS: VolumeType<Trigger> = /* @__PURE__ */ defineVolumes({
  key: TRIGGER_SET,
  name: "trigger",
  field: "triggers",
  create: createTrigger,
  describe: ({ radius, layers }: Trigger) => ({ radius, layers }),
  build: (volume, { radius, layers }) => ({ ...volume, radius, layers }),
  derive: ({ reach, radius }: Trigger): void => void padBox(reach, reach, radius),
  onRemoved(world, trigger): void {
    for (const character of world.characters) if (isInTrigger(character, trigger)) exit(world, character, trigger);
  },
  createHooks: (world, set) => ({
    onCommit: (character, resolve) => trackTriggers(world, set, character, resolve),
    onRemove: (character, unread) => exitAll(world, set, character, unread),
  }),
});

const swept = emptyBox();
const from = vec3();
const to = vec3();
const capsule: Capsule = { centre: vec3(), span: 0, radius: 0 };
const motions: (MeshMotion | null)[] = [];
// Of the move that is being followed.
let nearCount = 0;
let isPlacement = false;

function createTrigger(caller: string, options: TriggerOptions): Trigger {
  const { layers = ALL_LAYERS } = options;
  checkRange(`${caller}: layers`, layers, -0x8000_0000, ALL_LAYERS, "It is a mask of 32 bits.");
  checkOptions(caller, options, ["position", "radius"]);
  if (!("radius" in options)) return { ...createVolume(caller, options, ["layers"]), radius: 0, layers };
  const { position, radius } = options;
  checkVec3(`${caller}: position`, position);
  checkRange(`${caller}: radius`, radius, 0, MAX_COORDINATE, "It is in metres.");
  return { ...createVolume(caller, { ...options, min: position, max: position }, ["layers"]), radius, layers };
}

/** Adds a volume that raises `enterTrigger` and `exitTrigger` as characters' capsules reach and leave it. */
export function addTrigger(world: World, options: TriggerOptions): Trigger {
  checkWorld("addTrigger", world);
  checkIsOptions("addTrigger", options, "{ min, max }");
  if (options.mesh) checkMeshInScene("addTrigger", world.scene, options.mesh);
  return TRIGGERS.add(world, createTrigger("addTrigger", options));
}

/** Removes a trigger, and raises `exitTrigger` for everyone in it. Removing it again does nothing. */
export function removeTrigger(world: World, trigger: Trigger): void {
  checkWorld("removeTrigger", world);
  checkHandle("removeTrigger", trigger, "halfSize", "a trigger, as from addTrigger");
  TRIGGERS.delete(world, trigger);
}

/** A world's triggers, in the order of adding. */
export function listTriggers(world: Stage): Trigger[] {
  checkWorld("listTriggers", world);
  return listVolumes(world, TRIGGER_SET);
}

/** Whether a character has entered a trigger and not left it. */
export function isInTrigger(character: Character, trigger: Trigger): boolean {
  checkIsCharacter("isInTrigger", character);
  checkHandle("isInTrigger", trigger, "halfSize", "a trigger, as from addTrigger");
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

function exitAll(world: Stage, set: VolumeSet<Trigger>, character: Character, unread: readonly WorldEvent[]): void {
  // Crossings that the game has not heard of yet still happened, and each exit needs its entry.
  world.pending.push(...unread.filter(({ type }) => type === "enterTrigger" || type === "exitTrigger"));
  for (const id of [...character.state.triggers]) {
    const left = set.byId.get(id);
    if (left) exit(world, character, left);
  }
}

function touches({ settings }: Character, trigger: Trigger): boolean {
  capsule.radius = settings.radius + trigger.radius;
  return (trigger.layers & settings.layers) !== 0 && touchesVolume(trigger, capsule);
}

/** Raises the exits, then the entries, of a body at `capsule`, for the triggers that move by `motion`. */
function visit(world: Stage, set: VolumeSet<Trigger>, character: Character, motion: MeshMotion | null): void {
  const { triggers } = character.state;
  for (let i = 0; i < triggers.length; ) {
    const trigger = set.byId.get(triggers[i]);
    // Restored state may name a trigger that has gone since. Its removal raised the exit.
    if (!trigger) triggers.splice(i, 1);
    else if (getMotion(trigger) !== motion || touches(character, trigger)) i++;
    else exit(world, character, trigger);
  }
  for (let i = 0; i < nearCount; i++) {
    const trigger = set.near[i];
    if (getMotion(trigger) !== motion || triggers.includes(trigger.id)) continue;
    if (touches(character, trigger)) enter(world, character, trigger);
  }
}

/** Null where a trigger stands still for good, or the body was placed and so has no path to take into account. */
function getMotion({ mesh }: Trigger): MeshMotion | null {
  return (!isPlacement && mesh?.motion) || null;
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
function readCorner(out: Vec3, { state, settings }: Character, { path, pathEnd }: Resolve, at: number): Vec3 {
  const isLast = at >= pathEnd - 3;
  out.x = isLast ? state.position.x : path[at];
  out.y = isLast ? state.position.y + settings.radius : path[at + 1];
  out.z = isLast ? state.position.z : path[at + 2];
  return out;
}

/** Follows the move as each moving mesh saw it: a rider stands still, and a bystander flies past. */
function trackCarried(world: Stage, set: VolumeSet<Trigger>, character: Character, resolve: Resolve): void {
  const { triggers } = character.state;
  let count = 0;
  for (let i = 0; i < triggers.length + nearCount; i++) {
    const trigger = i < triggers.length ? set.byId.get(triggers[i]) : set.near[i - triggers.length];
    const motion = trigger && getMotion(trigger);
    if (motion && (count === 0 || motions.lastIndexOf(motion, count - 1) < 0)) motions[count++] = motion;
  }
  for (let i = 0; i < count; i++) {
    const motion = motions[i] as MeshMotion;
    motions[i] = null;
    toWorld(from, toLocal(from, readCorner(from, character, resolve, 0), motion.from), motion.to);
    followLine(world, set, character, motion);
  }
}

function trackTriggers(world: Stage, set: VolumeSet<Trigger>, character: Character, resolve: Resolve): void {
  const { state, settings } = character;
  capsule.radius = settings.radius;
  capsule.span = Math.max(0, state.height - 2 * settings.radius);
  readCorner(from, character, resolve, 0);
  copyVec3(swept.min, from);
  copyVec3(swept.max, from);
  for (let at = 3; at < resolve.pathEnd; at += 3) growBox(swept, readCorner(to, character, resolve, at));
  nearCount = findVolumes(world, set, padForCapsule(swept, capsule));
  isPlacement = resolve.isPlacement;
  if (nearCount === 0 && state.triggers.length === 0) return;

  for (let at = 3; at === 3 || at < resolve.pathEnd; at += 3) {
    readCorner(to, character, resolve, at);
    followLine(world, set, character, null);
    copyVec3(from, to);
  }
  if (set.carried.items.length > 0) trackCarried(world, set, character, resolve);
}
