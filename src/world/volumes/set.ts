// The triggers, water or ladders of one world: finding them by box, and keeping those on moving meshes in place.

import { type Box, emptyBox } from "../../base/vector.ts";
import { invalidateCache } from "../../character/cache.ts";
import type { Stage } from "../../character/stage.ts";
import {
  addToIndex,
  type BoxIndex,
  createBoxIndex,
  findInIndex,
  noteBoxChanged,
  removeFromIndex,
} from "../../collision/box-index.ts";
import { usePart, type WorldPart } from "../part.ts";
import type { World } from "../world.ts";
import { poseVolume, type Volume } from "./volume.ts";

export interface VolumeSet<Item extends Volume> {
  readonly kind: VolumeKind<Item>;
  readonly still: BoxIndex<Item>;
  /** Those that have a mesh. */
  readonly carried: BoxIndex<Item>;
  /** The result of `findVolumes`. */
  readonly near: Item[];
  readonly byId: Map<number, Item>;
  nextId: number;
  /** The tick that the carried ones are posed for. */
  tick: number;
}

export interface VolumeKind<Item extends Volume> {
  readonly name: string;
  /** Kept beside the worlds, so that a game pays only for the kinds that it uses. */
  readonly sets: WeakMap<Stage, VolumeSet<Item>>;
  /** Works out the fields that follow from the volume's pose. */
  derive?(volume: Item): void;
  remove(world: World, volume: Item): void;
}

const around = emptyBox();

function poseCarried<Item extends Volume>(set: VolumeSet<Item>, tick: number): void {
  const { items } = set.carried;
  for (let i = 0; i < items.length; i++) {
    poseVolume(items[i], tick);
    set.kind.derive?.(items[i]);
  }
  noteBoxChanged(set.carried);
  set.tick = tick;
}

/** A body at rest skips its ticks, and would miss a volume that comes or goes. Woken, it runs the next tick too. */
function wakeNear({ characters }: World, carried: BoxIndex<Volume>): void {
  const { min, max } = around;
  for (let i = 0; i < characters.length; i++) {
    const { cache, state, settings } = characters[i];
    if (cache.stillTicks === 0) continue;
    const { x, y, z } = state.position;
    min.x = x - settings.radius;
    min.y = y;
    min.z = z - settings.radius;
    max.x = x + settings.radius;
    max.y = y + state.height;
    max.z = z + settings.radius;
    if (findInIndex(carried, around) > 0) invalidateCache(characters[i]);
  }
}

function createCarrier<Item extends Volume>(world: World, set: VolumeSet<Item>, name: string): WorldPart {
  const { scene } = world;
  let version = scene.version;
  return {
    name,
    version: 1,
    prepareTick(tick: number): void {
      if (version !== scene.version) {
        for (const volume of set.carried.items.slice()) if (isOrphan(world, volume)) set.kind.remove(world, volume);
      }
      version = scene.version;
      poseCarried(set, tick);
      wakeNear(world, set.carried);
    },
    prepareRestore: () => (): void => poseCarried(set, world.tick),
  };
}

/** Whether a volume's mesh has been removed. The volume follows it before the next tick. */
export function isOrphan({ scene }: Stage, { mesh }: Volume): boolean {
  return mesh !== null && scene.byId.get(mesh.id) !== mesh;
}

function createSet<Item extends Volume>(kind: VolumeKind<Item>): VolumeSet<Item> {
  return { kind, still: createBoxIndex(), carried: createBoxIndex(), near: [], byId: new Map(), nextId: 1, tick: -1 };
}

/** A volume whose id is 0 gets the next. */
export function addVolume<Item extends Volume>(kind: VolumeKind<Item>, world: World, made: Item): Item {
  const set = kind.sets.get(world) ?? createSet(kind);
  const volume = { ...made, id: made.id || set.nextId };
  kind.sets.set(world, set);
  set.nextId = Math.max(set.nextId, volume.id + 1);
  set.byId.set(volume.id, volume);
  poseVolume(volume, world.scene.tick);
  kind.derive?.(volume);
  addToIndex(volume.mesh ? set.carried : set.still, volume);
  // Parts run in order of name, and this one must come after the platforms'.
  const name = `volumes: ${kind.name}`;
  if (volume.mesh) usePart(world, name, () => createCarrier(world, set, name));
  // This wakes the characters who are at rest.
  world.scene.version++;
  return volume;
}

/** Returns false if the volume was not there. */
export function removeVolume<Item extends Volume>({ sets }: VolumeKind<Item>, world: World, volume: Item): boolean {
  const set = sets.get(world);
  if (!set || set.byId.get(volume.id) !== volume) return false;
  set.byId.delete(volume.id);
  removeFromIndex(volume.mesh ? set.carried : set.still, volume);
  set.near.length = 0;
  world.scene.version++;
  return true;
}

export function listVolumes<Item extends Volume>({ sets }: VolumeKind<Item>, world: Stage): Item[] {
  return [...(sets.get(world)?.byId.values() ?? [])];
}

/** Fills `set.near` with the volumes that may touch the box in this tick, and returns how many. */
export function findVolumes<Item extends Volume>({ scene }: Stage, set: VolumeSet<Item>, box: Box): number {
  const { still, carried, near } = set;
  const stillCount = findInIndex(still, box);
  for (let i = 0; i < stillCount; i++) near[i] = still.near[i];
  if (carried.items.length === 0) return stillCount;
  // One character may have been rewound since they were posed.
  if (set.tick !== scene.tick) poseCarried(set, scene.tick);
  const carriedCount = findInIndex(carried, box);
  for (let i = 0; i < carriedCount; i++) near[stillCount + i] = carried.near[i];
  return stillCount + carriedCount;
}
