import { checkOptions, checkVec3, show } from "../../base/check.ts";
import type { Vec3 } from "../../base/vector.ts";
import { type Cell, type CellOptions, cellHolds, checkList, createCell } from "../../cells/cell.ts";
import { createPortal, type Portal, type PortalOptions } from "../../cells/portal.ts";
import type { Character } from "../../character/character.ts";
import { addToIndex } from "../../collision/box-index.ts";
import { checkHandle, checkIsOptions } from "../handles.ts";
import { checkWorld, type World } from "../world.ts";
import {
  type CellMap,
  ensureCellMap,
  findCellMap,
  hasCell,
  linkPortals,
  lookUpCell,
  relink,
  writeOpen,
} from "./map.ts";
import { enterCell, findReferencePoint, trackCell } from "./track.ts";

// Declared here, because a game's compiler sees only the files that the package's entry leads to.
declare module "../../character/events.ts" {
  interface EventTypes {
    /** Cells are names, or null outdoors. A spawn or teleport is a `placement`. Neither that nor a way through a gap has a portal. */
    enterCell: {
      character: Character;
      from: string | null;
      to: string | null;
      portal: Portal | null;
      placement: boolean;
    };
  }
}

/** What `addCells` takes. */
export interface CellsOptions {
  /** Default none. */
  cells?: readonly CellOptions[];
  /** They may name cells of this call and of earlier ones. */
  portals?: readonly PortalOptions[];
}

/** What one call of `addCells` put into a world. */
export interface AddedCells {
  /** In the order given. */
  readonly cells: readonly Cell[];
  /** In the order given. */
  readonly portals: readonly Portal[];
}

function namePortal(caller: string, options: PortalOptions, isTaken: (name: string) => boolean): string {
  const { name, between } = options ?? {};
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

/** Checks and builds cells and portals, and leaves the world alone. Pass the result to `insertCells`. */
export function prepareCells(caller: string, world: World, options: CellsOptions): AddedCells {
  const map = findCellMap(world);
  let id = map?.nextId ?? 1;
  const cells = new Map<string, Cell>();
  const findNamed = (name: string): Cell | undefined => cells.get(name) ?? map?.cells.get(name);
  for (const given of checkList(`${caller}: cells`, options.cells ?? [])) {
    const cell = createCell(caller, id++, given);
    if (findNamed(cell.name)) {
      throw new RangeError(`${caller}: there is already a cell ${show(cell.name)}. Give each a name of its own.`);
    }
    cells.set(cell.name, cell);
  }

  const portals = new Map<string, Portal>();
  for (const given of checkList(`${caller}: portals`, options.portals ?? [])) {
    const name = namePortal(caller, given, (it) => portals.has(it) || map?.portals.has(it) === true);
    const joined = given.between.map((side) => {
      const cell = side === null ? null : findNamed(side);
      if (cell !== undefined) return cell;
      throw new RangeError(
        `${caller}: portal ${show(name)} names a missing cell, ${show(side)}. Add that cell, or use null for outdoors.`,
      );
    });
    portals.set(name, createPortal(caller, { id: id++, name }, given, joined));
  }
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

/** Adds what `prepareCells` has just made for this world. It cannot fail. */
export function insertCells(world: World, added: AddedCells): AddedCells {
  const { cells, portals } = added;
  if (cells.length + portals.length === 0) return added;
  const map = ensureCellMap(world);
  map.nextId += cells.length + portals.length;
  for (const cell of cells) {
    map.cells.set(cell.name, cell);
    addToIndex(map.cellIndex, cell);
  }
  for (const portal of portals) map.portals.set(portal.name, portal);
  linkPortals(map, [...map.waiting, ...portals]);
  world.trackCell ??= (character, resolve): void => trackCell(world, map, character, resolve);
  rehouse(world, map, cells);
  return added;
}

/** Adds rooms and the openings between them. If any is faulty, none is added. Call it again for each streamed chunk. */
export function addCells(world: World, options: CellsOptions): AddedCells {
  checkWorld("addCells", world);
  checkIsOptions("addCells", options, "{ cells, portals }");
  checkOptions("addCells", options, ["cells", "portals"]);
  return insertCells(world, prepareCells("addCells", world, options));
}

/** Takes out what `addCells` put in. Other portals into those cells wait until cells of the same names are added. */
export function removeCells(world: World, added: AddedCells): void {
  checkWorld("removeCells", world);
  checkHandle("removeCells", added, "portals", "what addCells returned");
  const { cells, portals } = added;
  const map = findCellMap(world);
  if (!map || cells.length + portals.length === 0) return;
  for (const cell of cells) if (map.cells.get(cell.name) === cell) map.cells.delete(cell.name);
  for (const portal of portals) {
    if (map.portals.get(portal.name) === portal) map.portals.delete(portal.name);
    map.toggled.delete(portal);
  }
  relink(map);
  rehouse(world, map, []);
}

const NONE: ReadonlyMap<string, never> = /* @__PURE__ */ new Map<string, never>();

/** The world's cells, by name. */
export function getCells(world: World): ReadonlyMap<string, Cell> {
  checkWorld("getCells", world);
  return findCellMap(world)?.cells ?? NONE;
}

/** The world's portals, by name. */
export function getPortals(world: World): ReadonlyMap<string, Portal> {
  checkWorld("getPortals", world);
  return findCellMap(world)?.portals ?? NONE;
}

/** Opens or closes a portal, given it or its name. Closing stops sight only: a door's mesh is what stops bodies. */
export function setPortalOpen(world: World, portal: Portal | string, open: boolean): void {
  checkWorld("setPortalOpen", world);
  const name = typeof portal === "string" ? portal : portal?.name;
  const found = getPortals(world).get(name);
  if (!found) throw new RangeError(`setPortalOpen: this world has no portal ${show(name)}. See getPortals(world).`);
  if (typeof open !== "boolean") throw new TypeError(`setPortalOpen: open must be true or false, got ${show(open)}.`);
  writeOpen(ensureCellMap(world), found, open);
}

/**
 * The cell whose volume holds a point, or null. Of several it prefers `hint`, then one indoors, then the first added.
 * It is for things that stand still. For a character read `state.cell`, which does not flicker in doorways.
 */
export function findCell(world: World, point: Readonly<Vec3>, hint?: string | null): string | null {
  checkWorld("findCell", world);
  checkVec3("findCell: point", point);
  const map = findCellMap(world);
  return map ? lookUpCell(map, point, hint) : null;
}
