// Tells whether a place in one room's level is the same place in another's, though both stream and edit theirs.

import type { Mesh } from "../../collision/mesh.ts";
import { findFloor, type Vec3, type World } from "../../index.ts";
import { asMesh } from "../../world/level/edits.ts";
import { fingerprintData, fingerprintItem, fingerprintLevel } from "../../world/level/fingerprint.ts";
import { type LevelItem, listLevelItems } from "../../world/level/items.ts";
import { saveUp } from "../../world/up.ts";

/** Two fingerprints of a room's level, and its world's up unless that is +y. */
export interface RoomLevel {
  readonly present: string;
  /** As the room's first player found it, or null once most of that has gone. */
  readonly first: string | null;
  readonly up?: Readonly<Vec3>;
}

const firstLevels: WeakMap<World, { fingerprint: string; meshIds: number[] }> = new WeakMap();

function listMeshes(items: readonly LevelItem[]): Mesh[] {
  return items.flatMap((it) => asMesh(it) ?? []);
}

/** Streamed meshes are left out, as each room holds those round its own players. */
export function describeRoomLevel(world: World): RoomLevel {
  const items = listLevelItems(world).filter((it) => !asMesh(it)?.streamed);
  const meshIds = listMeshes(items).map(({ id }) => id);
  const fingerprint = fingerprintData(items.map(fingerprintItem));
  const first = firstLevels.get(world) ?? { fingerprint, meshIds };
  firstLevels.set(world, first);
  const remaining = first.meshIds.filter((id) => world.meshes.has(id));
  return {
    // With no others, they are all that tells one level from another.
    present: meshIds.length > 0 ? fingerprint : fingerprintLevel(world),
    first: 2 * remaining.length >= first.meshIds.length ? first.fingerprint : null,
    up: saveUp(world),
  };
}

/** Call it as each player joins. By the first, a room has built its level, and play has not changed it. */
export function noteFirstLevel(world: World): void {
  if (!firstLevels.has(world)) describeRoomLevel(world);
}

/**
 * Whether two rooms of one name began with the same level. A player that was packed before rooms kept that has no
 * `first`. Its release read level files into other meshes, whose fingerprint cannot be made again, so a floor must do.
 */
export function beganAlike(world: World, first: RoomLevel["first"] | undefined, position: Readonly<Vec3>): boolean {
  if (first !== undefined) return first !== null && first === describeRoomLevel(world).first;
  const isFromFile = [...world.meshes.values()].some(({ parts }) => parts.length > 0);
  return isFromFile && findFloor(world, { ...position, y: position.y + 1 }) !== null;
}
