// Adds cells and portals to a map, and takes them out.
import { show } from "../../base/check.ts";
import { checkList } from "../../base/kinds.ts";
import { checkNames } from "../../base/options.ts";
import { type Cell, cellHolds, createCell } from "../../cells/cell.ts";
import { createPortal, PORTAL_OPTIONS, type Portal, type PortalOptions } from "../../cells/portal.ts";
import { addToIndex, removeFromIndex } from "../../collision/box-index.ts";
import { announceAdded, announceRemoved } from "../level/changes.ts";
import { deriveKey, isHeld, setAside } from "../level/keys.ts";
import { claimKeys, type Draft } from "../level/lists.ts";
import type { World } from "../world.ts";
import type { AddedCells, CellsOptions } from "./cells.ts";
import { type CellMap, findCellMap, hasCell, linkPortals, listHolders, lookUpCell, unlinkPortal } from "./map.ts";
import { enterCell, findReferencePoint } from "./track.ts";

function namePortal(caller: string, options: PortalOptions, isTaken: (name: string) => boolean): string {
  checkNames(`${caller}: a portal`, options, PORTAL_OPTIONS);
  const { name, between } = options;
  if (!Array.isArray(between) || between.length !== 2 || between[0] === between[1]) {
    throw new TypeError(
      `${caller}: ${name === undefined ? "a portal" : `portal ${show(name)}`} must be \`between\` two different ` +
        `cells, as in ["hall", null], got ${JSON.stringify(between)}.`,
    );
  }
  if (name !== undefined) {
    if (typeof name === "string" && !isTaken(name)) return name;
    throw new RangeError(`${caller}: portal ${show(name)} needs a name that is text, and that no other portal has.`);
  }
  const stem = between.map((cell) => cell ?? "outdoors").join("-");
  let free = stem;
  for (let count = 2; isTaken(free); count++) free = `${stem}-${count}`;
  return free;
}

/** Checks and builds cells and portals, and leaves the map alone. Pass the result to `addToMap`. */
export function prepareCells(caller: string, map: CellMap | undefined, options: CellsOptions): AddedCells {
  const { cells: givenCells, portals: givenPortals } = options;
  checkList(`${caller}: cells`, givenCells ?? []);
  checkList(`${caller}: portals`, givenPortals ?? []);
  const cells = new Map<string, Cell>();
  const findNamed = (name: string): Cell | undefined => cells.get(name) ?? map?.cells.get(name);
  for (const given of givenCells ?? []) {
    const cell = createCell(caller, given);
    if (isHeld(findNamed(cell.name))) {
      throw new RangeError(`${caller}: there is already a cell ${show(cell.name)}. Give each a name of its own.`);
    }
    cells.set(cell.name, cell);
  }

  const portals = new Map<string, Portal>();
  const portalDrafts: Draft[] = [];
  for (const given of givenPortals ?? []) {
    const name = namePortal(caller, given, (it) => portals.has(it) || isHeld(map?.portals.get(it)));
    const joined = given.between.map((side) => {
      const cell = side === null ? null : findNamed(side);
      if (cell !== undefined) return cell;
      throw new RangeError(
        `${caller}: portal ${show(name)} names a missing cell, ${show(side)}. Add that cell, or use null for outdoors.`,
      );
    });
    const item = createPortal(caller, name, given, joined);
    portals.set(name, item);
    // The name that one gets by default is numbered in the order of adding.
    portalDrafts.push({ caller, item, deriveKey: () => given.name || deriveKey("", [item.between, item.corners]) });
  }
  const cellDrafts = Array.from(cells.values(), (item) => ({ caller, item, deriveKey: () => item.name }));
  claimKeys(cellDrafts, map?.cellsById);
  claimKeys(portalDrafts, map?.portalsById);
  return { cells: [...cells.values()], portals: [...portals.values()] };
}

/** Finds a cell for everyone whose own has gone, and for those round whom one of `added` has appeared. */
function rehouse(world: World, map: CellMap, added: readonly Cell[]): void {
  const names = new Set(added.map(({ name }) => name));
  for (const character of world.characters) {
    const { cell, hold } = character.state;
    if (hold === "unplaced" || (cell !== null && names.has(cell))) continue;
    const point = findReferencePoint(character);
    const isLost = !hasCell(map, cell);
    if (!isLost && !added.some((it) => cellHolds(it, point))) continue;
    // A room keeps its own, but a house that streams in takes over from the region that it stands in.
    const hint = cell !== null && map.cells.get(cell)?.indoor ? cell : undefined;
    const found = lookUpCell(map, point, hint);
    if (isLost || (found !== null && names.has(found))) enterCell(world, character, found, null);
  }
}

function unlink(map: CellMap, { cells, portals }: AddedCells): void {
  for (const cell of cells) {
    for (const portal of [...cell.portals]) unlinkPortal(map, portal);
    removeFromIndex(map.cellIndex, cell);
    map.cells.delete(cell.name);
    map.cellsById.delete(cell.id);
  }
  for (const portal of portals) {
    unlinkPortal(map, portal);
    map.portals.delete(portal.name);
    map.portalsById.delete(portal.id);
    if (map.toggled.delete(portal)) map.savedToggled = null;
    map.changed.delete(portal);
  }
  const left = map.waiting.filter((portal) => map.portals.get(portal.name) === portal);
  linkPortals(map, left);
}

function announceGone(world: World, { cells, portals }: AddedCells): void {
  for (const portal of portals) announceRemoved(world, "portal", portal);
  for (const cell of cells) announceRemoved(world, "cell", cell);
}

/** Those that have the name or the id of a new item. */
function listStandIns<Own extends Cell | Portal>(
  items: readonly Own[],
  byName: ReadonlyMap<string, Own>,
  byId: ReadonlyMap<number, Own>,
): Own[] {
  return [...new Set(items.flatMap(({ name, id }) => [byName.get(name) ?? [], byId.get(id) ?? []].flat() as Own[]))];
}

/** The cells that characters are in, and any others whose volumes hold them. */
export function listOccupiedCells(world: World): Set<Cell> {
  const map = findCellMap(world);
  const occupied = new Set<Cell>();
  if (!map) return occupied;
  for (const character of world.characters) {
    const own = map.cells.get(character.state.cell as string);
    if (own) occupied.add(own);
    for (const cell of listHolders(map, findReferencePoint(character))) occupied.add(cell);
  }
  return occupied;
}

/**
 * After a restore, finds cells for those whose own has gone, or round whom there is a new one. `known` are the keys of
 * the cells that were occupied, if the save has them.
 */
export function rehouseRestored(world: World, known?: readonly string[]): void {
  const map = findCellMap(world);
  const added = known ? [...listOccupiedCells(world)].filter(({ key }) => !known.includes(key)) : [];
  if (map) rehouse(world, map, added);
  else for (const character of world.characters) enterCell(world, character, null, null);
}

export function addToMap(world: World, map: CellMap, { cells, portals }: AddedCells): void {
  for (const item of [...cells, ...portals]) item.ordinal = ++map.ordinal;
  const standIns = {
    cells: listStandIns(cells, map.cells, map.cellsById),
    portals: listStandIns(portals, map.portals, map.portalsById),
  };
  if (standIns.cells.length + standIns.portals.length > 0) unlink(map, standIns);
  announceGone(world, standIns);
  for (const cell of cells) {
    map.cells.set(cell.name, cell);
    map.cellsById.set(cell.id, cell);
    addToIndex(map.cellIndex, cell);
  }
  for (const portal of portals) {
    map.portals.set(portal.name, portal);
    map.portalsById.set(portal.id, portal);
  }
  linkPortals(map, [...map.waiting, ...portals]);
  rehouse(world, map, cells);
  for (const cell of cells) announceAdded(world, "cell", cell);
  for (const portal of portals) announceAdded(world, "portal", portal);
}

export function removeFromMap(world: World, map: CellMap, added: AddedCells): void {
  for (const item of [...added.cells, ...added.portals]) setAside.delete(item);
  const cells = [...new Set(added.cells)].filter((cell) => map.cells.get(cell.name) === cell);
  const portals = added.portals.filter((portal) => map.portals.get(portal.name) === portal);
  unlink(map, { cells, portals });
  rehouse(world, map, []);
  announceGone(world, { cells, portals });
}
