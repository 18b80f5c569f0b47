// Rooms as a part of a world: cells and portals are its level items, and which portals are open is its state.
import { show } from "../../base/check.ts";
import { compareIds } from "../../base/keys.ts";
import type { Value } from "../../base/layout.ts";
import { buildCell, type Cell } from "../../cells/cell.ts";
import { createClearings } from "../../cells/clearings.ts";
import { createDoorways } from "../../cells/doorways.ts";
import { buildPortal, type Portal } from "../../cells/portal.ts";
import { createBoxIndex } from "../../collision/box-index.ts";
import type { PartItemKind, PartLevel } from "../level/items.ts";
import { usePart } from "../part.ts";
import type { World } from "../world.ts";
import type { AddedCells } from "./cells.ts";
import { addToMap, prepareCells, removeFromMap } from "./edit.ts";
import { type CellMap, findCellMap, ROOMS, writeOpen } from "./map.ts";
import { findTracePortals, trackCell } from "./track.ts";

function saveToggled(map: CellMap): Value[] {
  map.savedToggled ??= [...map.toggled].sort(compareIds).flatMap(({ id, open }) => [id, open]);
  return map.savedToggled;
}

/** Version 1 has names in place of ids. */
function prepareToggled(map: CellMap, values: readonly Value[], version: number): () => void {
  const saved = new Map<Portal, boolean>();
  for (let at = 0; at < values.length; at += 2) {
    const portal = version === 1 ? map.portals.get(values[at] as string) : map.portalsById.get(values[at] as number);
    const open = values[at + 1];
    if (!portal) continue;
    if (typeof open !== "boolean") {
      throw new TypeError(`restoreWorld: portal ${show(portal.name)}'s open cannot be ${show(open)}.`);
    }
    saved.set(portal, open);
  }
  return (): void => {
    for (const portal of map.toggled) writeOpen(map, portal, portal.startsOpen);
    for (const [portal, open] of saved) writeOpen(map, portal, open);
  };
}

function createRooms(world: World): CellMap {
  const findPortals = (): void => findTracePortals(map);
  const map: CellMap = {
    cells: new Map(),
    portals: new Map(),
    cellsById: new Map(),
    portalsById: new Map(),
    entrances: [],
    cellIndex: createBoxIndex(),
    portalIndex: createBoxIndex(),
    waiting: [],
    toggled: new Set(),
    savedToggled: null,
    changed: new Set(),
    clearings: createClearings(),
    doorways: new Map(),
    nearDoorways: createDoorways(),
    trace: { cell: null, radius: 0, portals: [], portalCount: 0, findPortals, crossed: [] },
    lookups: 0,
    ordinal: 0,
    itemKinds: [CELL_KIND, PORTAL_KIND],
    onMove: (character, resolve) => trackCell(world, map, character, resolve),
    state: {
      version: 2,
      save: () => saveToggled(map),
      prepareRestore: (values, version) => prepareToggled(map, values, version),
    },
  };
  return map;
}

/** Adds what `prepareCells` has just made for this world. It cannot fail. */
export function insertCells(world: World, added: AddedCells): AddedCells {
  if (added.cells.length + added.portals.length > 0) addToMap(world, usePart(world, ROOMS, createRooms), added);
  return added;
}

export function deleteCells(world: World, added: AddedCells): void {
  const map = findCellMap(world);
  if (map && added.cells.length + added.portals.length > 0) removeFromMap(world, map, added);
}

const CELL_KIND: PartItemKind<Cell, Parameters<typeof buildCell>[0]> = {
  name: "cell",
  field: "cells",
  list: (world) => findCellMap(world)?.cells.values() ?? [],
  find: (world, id) => findCellMap(world)?.cellsById.get(id),
  describe({ key, id, name, indoor, hulls }) {
    return { key, id, name, indoor, hulls: hulls.map(({ faces, bounds }) => ({ faces, bounds })) };
  },
  insert: (world, data) => insertCells(world, { cells: [buildCell(data)], portals: [] }).cells[0],
  remove: (world, cell) => deleteCells(world, { cells: [cell], portals: [] }),
  putBack: (world, cell) => void insertCells(world, { cells: [cell], portals: [] }),
};

const PORTAL_KIND: PartItemKind<Portal, Parameters<typeof buildPortal>[0]> = {
  name: "portal",
  field: "portals",
  list: (world) => findCellMap(world)?.portals.values() ?? [],
  find: (world, id) => findCellMap(world)?.portalsById.get(id),
  describe({ key, id, name, between, corners, normal, constant, sides, depth, startsOpen }) {
    return { key, id, name, between, corners, normal, constant, sides, depth, open: startsOpen };
  },
  insert: (world, data) => insertCells(world, { cells: [], portals: [buildPortal(data)] }).portals[0],
  remove: (world, portal) => deleteCells(world, { cells: [], portals: [portal] }),
  putBack: (world, portal) =>
    void insertCells(world, { cells: [], portals: [Object.assign(portal, { open: portal.startsOpen })] }),
};

export const ROOM_LEVEL: PartLevel = {
  kinds: [CELL_KIND, PORTAL_KIND],
  prepare(world, level) {
    const made = prepareCells("addLevel", findCellMap(world), level);
    return () => insertCells(world, made);
  },
  remove: deleteCells,
};
