// The volumes of one kind in one world: finding them by box, and keeping those on moving meshes in place.

import { compareIds } from "../../base/keys.ts";

import { type Box, copyVec3, emptyBox, type Vec3, vec3 } from "../../base/vector.ts";

import { invalidateCache, isDozing } from "../../character/cache.ts";
import { findLowerCentre } from "../../character/centre.ts";
import type { Stage } from "../../character/stage.ts";
import {
  addToIndex,
  type BoxIndex,
  createBoxIndex,
  findInIndex,
  noteBoxChanged,
  removeFromIndex,
} from "../../collision/box-index.ts";
import type { Capsule } from "../../collision/closest.ts";
import { noteChange } from "../../collision/scene.ts";
import { announceAdded, announceRemoved } from "../level/changes.ts";
import type { ItemKindName } from "../level/items.ts";
import type { WorldPart } from "../part.ts";
import type { World } from "../world.ts";
import { padForCapsule, poseVolume, type Volume } from "./volume.ts";

export interface VolumeSet<Item extends Volume> extends WorldPart {
  readonly rules: VolumeRules<Item>;
  /** The world's. */
  readonly up: Readonly<Vec3>;
  readonly still: BoxIndex<Item>;
  /** Those that have a mesh. */
  readonly carried: BoxIndex<Item>;
  /** The meshes that those have had, so that removing any other costs nothing. */
  readonly carriers: WeakSet<object>;
  /** The result of `findVolumes`. */
  readonly near: Item[];
  readonly byId: Map<number, Item>;
  /** The `ordinal` of the last that was added. */
  ordinal: number;
  /** The tick that the carried ones are posed for. */
  tick: number;
}

/** What one kind of volume does besides being there. */
export interface VolumeRules<Item extends Volume> {
  readonly name: ItemKindName;
  /** Works out the fields that follow from the volume's pose. */
  derive?(volume: Item, worldUp: Readonly<Vec3>): void;
  /** Runs once a volume has gone, by itself or with its mesh. */
  onRemoved?(world: World, volume: Item): void;
}

/** Metres that a carried volume may move before the index has to change. */
const CARRIED_MARGIN = 1;

const around = emptyBox();
const sleeper: Capsule = { centre: vec3(), span: 0, radius: 0 };

function poseCarried<Item extends Volume>(set: VolumeSet<Item>, tick: number): void {
  const { items } = set.carried;
  for (let i = 0; i < items.length; i++) {
    poseVolume(items[i], tick);
    set.rules.derive?.(items[i], set.up);
    noteBoxChanged(set.carried, items[i], CARRIED_MARGIN);
  }
  set.tick = tick;
}

/** A sleeping body skips its ticks, and would miss a volume that comes or goes. Woken, it runs the next tick too. */
function wakeNear({ characters }: World, carried: BoxIndex<Volume>): void {
  const { min, max } = around;
  for (let i = 0; i < characters.length; i++) {
    if (!isDozing(characters[i])) continue;
    const { state, settings } = characters[i];
    copyVec3(max, findLowerCentre(min, state.position, characters[i]));
    sleeper.radius = settings.radius;
    sleeper.span = Math.max(0, state.height - 2 * settings.radius);
    padForCapsule(around, sleeper, state.up);
    if (findInIndex(carried, around) > 0) invalidateCache(characters[i]);
  }
}

export function createVolumeSet<Item extends Volume>(world: World, rules: VolumeRules<Item>): VolumeSet<Item> {
  const set: VolumeSet<Item> = {
    rules,
    up: world.up,
    still: createBoxIndex(),
    carried: createBoxIndex(),
    carriers: new WeakSet(),
    near: [],
    byId: new Map(),
    ordinal: 0,
    tick: -1,
    prepareTick(tick: number): void {
      if (set.carried.items.length === 0) return;
      poseCarried(set, tick);
      wakeNear(world, set.carried);
    },
    onRemoveItem(_, item): void {
      if (!set.carriers.has(item)) return;
      const riders = set.carried.items.filter(({ mesh }) => mesh === item);
      for (const volume of riders.sort(compareIds)) removeFromSet(world, set, volume);
    },
    onRestore: () => poseCarried(set, world.tick),
  };
  return set;
}

function takeFromSet<Item extends Volume>({ scene }: World, set: VolumeSet<Item>, volume: Item): void {
  set.byId.delete(volume.id);
  removeFromIndex(volume.mesh ? set.carried : set.still, volume);
  set.near.length = 0;
  noteChange(scene, volume.reach);
}

/** It takes the place of any stand-in, and whoever is in that one stays in it. */
export function placeInSet<Item extends Volume>(world: World, set: VolumeSet<Item>, volume: Item): void {
  const standIn = set.byId.get(volume.id);
  if (standIn) {
    takeFromSet(world, set, standIn);
    announceRemoved(world, set.rules.name, standIn);
  }
  set.byId.set(volume.id, volume);
  poseVolume(volume, world.scene.tick);
  set.rules.derive?.(volume, set.up);
  addToIndex(volume.mesh ? set.carried : set.still, volume);
  if (volume.mesh) set.carriers.add(volume.mesh);
  noteChange(world.scene, volume.reach);
  announceAdded(world, set.rules.name, volume);
}

/** Adds a copy of a volume that has claimed its key. */
export function addToSet<Item extends Volume>(world: World, set: VolumeSet<Item>, made: Item): Item {
  const volume = { ...made, ordinal: ++set.ordinal };
  placeInSet(world, set, volume);
  return volume;
}

/** If the volume is not there, nothing happens. */
export function removeFromSet<Item extends Volume>(world: World, set: VolumeSet<Item>, volume: Item): void {
  if (set.byId.get(volume.id) !== volume) return;
  takeFromSet(world, set, volume);
  set.rules.onRemoved?.(world, volume);
  announceRemoved(world, set.rules.name, volume);
}

/** One character may have been rewound since the carried volumes were posed. */
export function keepPosed<Item extends Volume>({ scene }: Stage, set: VolumeSet<Item>): void {
  if (set.tick !== scene.tick) poseCarried(set, scene.tick);
}

/** Fills `set.near` with the volumes that may touch the box in this tick, and returns how many. */
export function findVolumes<Item extends Volume>(world: Stage, set: VolumeSet<Item>, box: Box): number {
  const { still, carried, near } = set;
  const stillCount = findInIndex(still, box);
  for (let i = 0; i < stillCount; i++) near[i] = still.near[i];
  if (carried.items.length === 0) return stillCount;
  keepPosed(world, set);
  const carriedCount = findInIndex(carried, box);
  for (let i = 0; i < carriedCount; i++) near[stillCount + i] = carried.near[i];
  return stillCount + carriedCount;
}
