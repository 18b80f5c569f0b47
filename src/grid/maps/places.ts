import { show } from "../../base/check.ts";
import { refuse } from "../../base/kinds.ts";
import * as check from "../checks.ts";
import type { Heading } from "../directions.ts";
import type { Grid, Place, Walker } from "../types.ts";
import { type Area, cellAt, columnOf, contains, type Floor, fits, floorOf, rowOf, type Terrain } from "./terrain.ts";

export function firstArea(grid: Grid): Area {
  return grid.areas.get(grid.settings.mapName) as Area;
}

/** The layer that a place names. What it leaves out is taken from `near`, or else is the first. */
export function findFloor(name: string, grid: Grid, place: Place, near?: Floor): Floor {
  check.place(name, place);
  const area = place.map === undefined ? (near?.area ?? firstArea(grid)) : grid.areas.get(place.map);
  if (!area) refuse(`${name}.map`, `one of ${[...grid.areas.keys()].map(show).join(", ")}`, place.map, "See addMap.");
  if (place.layer === undefined) return near?.area === area ? near : area.floors[0];
  return findLayer(`${name}.layer`, area, place.layer);
}

export function findLayer(name: string, { floors, stream }: Area, layer: string): Floor {
  const floor = stream ? stream.findLayer(layer) : floors.find((floor) => floor.name === layer);
  return floor ?? refuse(name, `one of ${floors.map((floor) => show(floor.name)).join(", ")}`, layer);
}

/** The cell of a place that has to be on its map. See `cellAt` for `mayBeBlank`. */
export function findCell(name: string, grid: Grid, place: Place, mayBeBlank = false): number {
  const floor = findFloor(name, grid, place);
  if (!contains(floor.area, place.x, place.y)) throw offMap(name, floor.area, place);
  return cellAt(grid.terrain, floor, place.x, place.y, mayBeBlank);
}

export function checkFits(name: string, area: Area, walker: Pick<Walker, "settings">, place: Place): void {
  if (fits(area, walker, place.x, place.y)) return;
  const { width, height } = walker.settings.footprint;
  throw offMap(width * height > 1 ? `${name}, with a footprint of ${width} x ${height},` : name, area, place);
}

export function offMap(name: string, area: Area, { x, y }: Place): RangeError {
  return new RangeError(
    `${name} is off the map at (${x}, ${y}). Map ${show(area.name)} runs from (${area.left}, ${area.top}) ` +
      `to (${area.right - 1}, ${area.bottom - 1}), in tiles.`,
  );
}

export function placeOf({ state }: Walker): Required<Place> {
  return { x: state.tile.x, y: state.tile.y, layer: state.layer, map: state.map };
}

/** The tile just beyond a walker's footprint. Sideways, it is level with the feet. */
export function placeBeside(walker: Walker, { x, y }: Heading): Required<Place> {
  const { width, height } = walker.settings.footprint;
  const place = placeOf(walker);
  place.x += x > 0 ? width : x;
  place.y += y > 0 ? height : y < 0 ? -1 : height - 1;
  return place;
}

export function placeOfCell(terrain: Terrain, cell: number): Required<Place> {
  const { name, area } = floorOf(terrain, cell);
  return { x: columnOf(terrain, cell), y: rowOf(terrain, cell), layer: name, map: area.name };
}

export function checkGrid(caller: string, grid: Grid): void {
  if (!grid?.byId) throw new TypeError(`${caller}: the first argument must be a grid. Pass what createGrid returned.`);
}

export function checkWalker(caller: string, grid: Grid, walker: Walker): void {
  checkGrid(caller, grid);
  if (walker && grid.byId.get(walker.id) === walker) return;
  throw new TypeError(
    `${caller}: the walker is not on this grid. Pass what spawnWalker returned, unless it was removed.`,
  );
}

export function isFollower(walker: Walker): boolean {
  return walker.party !== null && walker.party.members[0] !== walker;
}

/** For what only a walker with a will of its own can do. */
export function checkLeader(caller: string, grid: Grid, walker: Walker): void {
  checkWalker(caller, grid, walker);
  if (!isFollower(walker)) return;
  throw new TypeError(`${caller}: the walker follows a party. Pass its leader, or call removeFromParty first.`);
}
