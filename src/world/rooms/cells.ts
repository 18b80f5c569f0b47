import { checkFlag, checkVec3, show } from "../../base/check.ts";
import { checkNames, type OptionTable } from "../../base/options.ts";
import type { Vec3 } from "../../base/vector.ts";
import type { Cell, CellOptions } from "../../cells/cell.ts";
import type { Portal, PortalOptions } from "../../cells/portal.ts";
import type { Character } from "../../character/character.ts";
import { checkHandle } from "../handles.ts";
import { checkBetweenTicks, checkWorld, type World } from "../world.ts";
import { prepareCells } from "./edit.ts";
import { findCellMap, lookUpCell, writeOpen } from "./map.ts";
import { deleteCells, insertCells } from "./part.ts";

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

const CELLS_OPTIONS: OptionTable<CellsOptions> = {
  cells: { aka: "rooms|sectors|zones" },
  portals: { aka: "doors|doorways" },
};

/** Adds rooms and the openings between them. If any is faulty, none is added. Call it again for each streamed chunk. */
export function addCells(world: World, options: CellsOptions): AddedCells {
  checkBetweenTicks("addCells", world);
  checkNames("addCells", options, CELLS_OPTIONS);
  return insertCells(world, prepareCells("addCells", findCellMap(world), options));
}

/** Takes out what `addCells` put in. Other portals into those cells wait until cells of the same names are added. */
export function removeCells(world: World, added: AddedCells): void {
  checkBetweenTicks("removeCells", world);
  checkHandle("removeCells", added, "portals", "what addCells returned");
  deleteCells(world, added);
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
  checkBetweenTicks("setPortalOpen", world);
  const name = typeof portal === "string" ? portal : portal?.name;
  const map = findCellMap(world);
  const found = map?.portals.get(name);
  if (!map || !found)
    throw new RangeError(`setPortalOpen: this world has no portal ${show(name)}. See getPortals(world).`);
  checkFlag("setPortalOpen: open", open);
  writeOpen(map, found, open);
}

/**
 * The cell whose volume holds a point, or null. Of several it prefers `hint`, then one indoors, then the smallest.
 * It is for things that stand still. For a character read `state.cell`, which does not flicker in doorways.
 */
export function findCell(world: World, point: Readonly<Vec3>, hint?: string | null): string | null {
  checkWorld("findCell", world);
  checkVec3("findCell: point", point);
  const map = findCellMap(world);
  return map ? lookUpCell(map, point, hint) : null;
}
