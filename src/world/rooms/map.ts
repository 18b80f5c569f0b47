// What a world knows of its cells and portals.

import type { Value } from "../../base/layout.ts";
import type { Box, Vec3 } from "../../base/vector.ts";
import { type Cell, cellHolds } from "../../cells/cell.ts";
import type { Clearings } from "../../cells/clearings.ts";
import { createDoorways, type Doorways, packDoorways } from "../../cells/doorways.ts";
import type { Portal } from "../../cells/portal.ts";
import type { Trace } from "../../cells/trace.ts";
import { addToIndex, type BoxIndex, findInIndex, removeFromIndex } from "../../collision/box-index.ts";
import { findPart, type PartKey, type WorldPart } from "../part.ts";
import type { World } from "../world.ts";

export interface CellMap extends WorldPart {
  readonly cells: Map<string, Cell>;
  /** With those that wait for a removed cell to come back. */
  readonly portals: Map<string, Portal>;
  readonly cellsById: Map<number, Cell>;
  readonly portalsById: Map<number, Portal>;
  /** The portals that lead out of the outdoors. */
  readonly entrances: Portal[];
  cellIndex: BoxIndex<Cell>;
  /** Only portals that have both their cells. */
  portalIndex: BoxIndex<Portal>;
  /** Portals that lack a cell. */
  waiting: Portal[];
  /** Portals that are not open or closed as they were made. */
  readonly toggled: Set<Portal>;
  /** What a snapshot holds of those, or null if they have changed. A recorder asks in every tick. */
  savedToggled: Value[] | null;
  /** Those that have opened or closed since a host last emptied it. */
  readonly changed: Set<Portal>;
  readonly clearings: Clearings;
  /** Of the cells with few portals that have been visited since the links last changed. */
  readonly doorways: Map<string | null, Doorways>;
  /** The `ordinal` of the last cell or portal that was added. */
  ordinal: number;
  /** The result of `findDoorways` for a cell with many portals. */
  readonly nearDoorways: Doorways;
  /** The path that is being followed, or was last. */
  readonly trace: Trace;
  /** How many static lookups there have been. */
  lookups: number;
}

export const ROOMS: PartKey<CellMap> = { name: "portals" };

/** Up to this many of a cell's own portals are quicker to test one by one than through the index. */
const FEW_PORTALS = 8;

/** Undefined in a world that has never had cells. */
export function findCellMap(world: World): CellMap | undefined {
  return findPart(world, ROOMS);
}

export function writeOpen(map: CellMap, portal: Portal, open: boolean): void {
  if (open !== portal.open) map.changed.add(portal);
  (portal as { open: boolean }).open = open;
  map.savedToggled = null;
  if (open === portal.startsOpen) map.toggled.delete(portal);
  else map.toggled.add(portal);
}

export function hasCell(map: CellMap, cell: string | null): boolean {
  return cell === null || map.cells.has(cell);
}

/** The portals out of a cell, or undefined if there is no such cell. */
export function findExits(map: CellMap, cell: string | null): readonly Portal[] | undefined {
  return cell === null ? map.entrances : map.cells.get(cell)?.portals;
}

/** A cell's doorways, or at least those that touch the box, until the next call. Null if there is no such cell. */
export function findDoorways(map: CellMap, cell: string | null, box: Box): Doorways | null {
  const known = map.doorways.get(cell);
  if (known) return known;
  const exits = findExits(map, cell);
  if (!exits) return null;
  const { portalIndex } = map;
  if (exits.length > FEW_PORTALS)
    return packDoorways(map.nearDoorways, cell, portalIndex.near, findInIndex(portalIndex, box));
  const inOrder = [...exits].sort((a, b) => a.id - b.id);
  const doorways = packDoorways(createDoorways(), cell, inOrder, inOrder.length);
  map.doorways.set(cell, doorways);
  return doorways;
}

/** Puts to work those of the portals whose cells are both there, and leaves the others waiting. */
export function linkPortals(map: CellMap, portals: readonly Portal[]): void {
  map.waiting = [];
  map.clearings.cells.fill(undefined);
  map.doorways.clear();
  for (const portal of portals) {
    if (portal.between.every((cell) => hasCell(map, cell))) {
      for (const cell of portal.between) (findExits(map, cell) as Portal[]).push(portal);
      addToIndex(map.portalIndex, portal);
    } else map.waiting.push(portal);
  }
}

/** Takes a portal out of work, if it is at work. Call `linkPortals` after the last. */
export function unlinkPortal(map: CellMap, portal: Portal): void {
  if (!map.portalIndex.leaves.has(portal)) return;
  removeFromIndex(map.portalIndex, portal);
  for (const cell of portal.between) {
    const exits = findExits(map, cell) as Portal[];
    exits.splice(exits.lastIndexOf(portal), 1);
  }
  map.waiting.push(portal);
}

function measureBounds({ bounds: { min, max } }: Cell): number {
  return (max.x - min.x) * (max.y - min.y) * (max.z - min.z);
}

/** The cells whose volumes hold a point. */
export function listHolders({ cellIndex }: CellMap, point: Readonly<Vec3>): Cell[] {
  const count = findInIndex(cellIndex, { min: point, max: point });
  return cellIndex.near.slice(0, count).filter((cell) => cellHolds(cell, point));
}

/** Among the cells that hold the point: the hint, else the smallest that is indoors, else the smallest. */
export function lookUpCell(map: CellMap, point: Readonly<Vec3>, hint?: string | null): string | null {
  map.lookups++;
  if (hint === null) return null;
  const holders = listHolders(map, point).sort((a, b) => measureBounds(a) - measureBounds(b));
  const best = holders.find(({ name }) => name === hint) ?? holders.find(({ indoor }) => indoor) ?? holders[0];
  return best?.name ?? null;
}
