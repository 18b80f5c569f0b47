// Turns a drawn map into the layers that a grid walks on, and keeps the reasons.

import { quote } from "../../base/files/errors.ts";
import { memoize } from "../../base/memoize.ts";
import type { Point } from "../../grid/maps/map.ts";
import { checkLimit, MAX_CELLS, MAX_COORDINATE, MAX_WALK_LAYERS, TileMapError } from "../errors.ts";
import { findTilesetTile, ID_MASK } from "../gids.ts";
import type { DrawLayer, IntGrid, ObjectLayer, TileLayer } from "../layer-types.ts";
import { listNames, toKey } from "../names.ts";
import { firstCentre } from "../placement/space.ts";
import { isOnMap } from "../placement/stagger.ts";
import { settleTile } from "../placement/tiles.ts";
import type { Drawing } from "../reading.ts";
import type { CollisionReason, TileMapOptions } from "../types.ts";
import { type Floor, markCell } from "./floor.ts";
import { combine, createRules, hasEffect, judgeLayer, judgeTile, judgeValue, type Mark, type Rules } from "./rules.ts";
import { type Stamper, stampObject, stampTile } from "./stamps.ts";

/** One draw layer on its way into a floor. */
export interface Pass extends Stamper {
  floor: Floor;
}

/** What puts a layer's tiles and objects on cells. */
interface Placer {
  markTiles(pass: Pass, layer: TileLayer): void;
  markObjects(pass: Pass, layer: ObjectLayer): void;
}

interface Collision {
  floors: Floor[];
  reasons: CollisionReason[];
}

/** A mark, and the cell that it is for, from that of the tile that makes it. */
export interface Spot extends Point {
  mark: Mark;
}

const ORIGIN = { x: 0, y: 0 };
const EVERYWHERE = { x: -MAX_COORDINATE, y: -MAX_COORDINATE, width: 2 * MAX_COORDINATE, height: 2 * MAX_COORDINATE };

export const NOTHING_SOLID =
  'Nothing is marked as solid. Name a layer "Collision", give tiles a `collides` property, or use the `solid` option.';

/** With `chosenNames`, the names in the `solid` option are not required: those that are found are added to it. */
export function findCollision(
  map: Drawing,
  options: TileMapOptions,
  warnings: Set<string>,
  chosenNames?: Set<string>,
): Collision {
  const rules = createRules(options, warnings);
  const collision = markLayers(map, rules, options, { markTiles, markObjects });
  checkChosen(map, rules, chosenNames ? {} : options);
  for (const name of rules.found) chosenNames?.add(name);
  return collision;
}

export function markLayers(map: Drawing, rules: Rules, options: TileMapOptions, placer: Placer): Collision {
  const { floors, floorOf } = assignFloors(map.drawLayers, options);
  const takesUnnamed = !rules.chosen && !map.drawLayers.some((layer) => namesWalls(rules, layer));
  let spent = 0;
  const spend = (cells: number): void => {
    spent += cells;
    checkLimit(spent, MAX_CELLS, "cells under objects, large tiles and coarse layers");
  };
  const reasons = map.drawLayers.flatMap((layer, index) => {
    const layerMark = judgeLayer(rules, layer);
    // Tiles above the top walk layer are roofs and treetops, unless the whole layer is for collision.
    const floor = floorOf[index] ?? (layerMark.solid || layer.kind === "objects" ? floors[0] : undefined);
    if (!floor) return [];
    const uses = new Map<Mark, number>();
    const put = (x: number, y: number, mark: Mark): void => {
      if (!isOnMap(map, x, y)) return;
      markCell(floor, x, y, mark);
      if (mark.solid || mark.sides.length > 0) uses.set(mark, (uses.get(mark) ?? 0) + 1);
    };
    const pass: Pass = { map, bounds: map, rules, floor, layerMark, spend, put };
    if (layer.kind === "objects") placer.markObjects(pass, layer);
    if (layer.kind === "tiles" && layer.intGrid) {
      // An IntGrid's values say what is solid. Its tiles spill over to draw edges and shadows.
      placer.markTiles({ ...pass, layerMark: { ...layerMark, solid: undefined, isHint: false } }, layer);
      markValues(pass, layer, layer.intGrid, takesUnnamed);
    } else if (layer.kind === "tiles") placer.markTiles(pass, layer);
    return listReasons(layer, uses);
  });
  return { floors, reasons };
}

/** As in grid-engine, a layer that names a walk layer is the top of it, and owns those beneath, down to the last such. */
function assignFloors(layers: DrawLayer[], { empty }: TileMapOptions): { floors: Floor[]; floorOf: Floor[] } {
  const floors: Floor[] = [];
  const floorOf: Floor[] = [];
  function claim(name: string, layerCount: number): void {
    let floor = floors.find((other) => other.name === name);
    if (!floor) {
      floor = { name, needsTiles: floors.length > 0 || empty === "solid", pages: new Map() };
      checkLimit(floors.push(floor), MAX_WALK_LAYERS, "walk layers");
    }
    while (floorOf.length < layerCount) floorOf.push(floor);
  }
  for (const [index, { properties }] of layers.entries()) {
    const name = Object.entries(properties).find(([key]) => /^(gechar|walk)layer$/.test(toKey(key)))?.[1];
    if (name && typeof name !== "object") claim(String(name), index + 1);
  }
  if (floors.length === 0) claim("ground", layers.length);
  return { floors, floorOf };
}

function namesWalls(rules: Rules, layer: DrawLayer): boolean {
  return (
    layer.kind === "tiles" && (layer.intGrid?.values ?? []).some((value) => judgeValue(rules, layer.name, value).solid)
  );
}

function markTiles(pass: Pass, layer: TileLayer): void {
  const { map, rules, floor, layerMark, put } = pass;
  const matters = memoize(
    (gid: number) =>
      floor.needsTiles || hasEffect(combine(layerMark, judgeTile(rules, findTilesetTile(map, gid)?.data ?? null))),
  );
  const spotsOf = memoize((gid: number) => (matters(gid) ? listSpots(pass, layer, gid) : []));
  // On the map's own grid, a tile does the same to the cells round it wherever it is.
  const isOnGrid = layer.tileWidth === map.tileWidth;
  function markAlone(cell: Point, gid: number): void {
    if (matters(gid)) stampTile(pass, gid, settleTile(map, layer, cell, gid));
  }
  function markTile(x: number, y: number, gid: number): void {
    const spots = spotsOf(gid);
    if (spots.length > 1) pass.spend(spots.length - 1);
    for (const spot of spots) put(x + spot.x, y + spot.y, spot.mark);
  }
  for (const { x: left, y: top, width, gids } of layer.chunks) {
    for (let i = 0; i < gids.length; i++) {
      if ((gids[i] & ID_MASK) === 0) continue;
      const x = left + (i % width);
      const y = top + Math.floor(i / width);
      if (isOnGrid) markTile(x, y, gids[i]);
      else markAlone({ x, y }, gids[i]);
    }
  }
  for (const { x, y, gid } of layer.looseTiles) markAlone({ x: x / layer.tileWidth, y: y / layer.tileHeight }, gid);
}

/** What a tile does when it is in cell (0, 0). */
export function listSpots(pass: Pass, layer: TileLayer, gid: number): Spot[] {
  const found = new Map<string, Spot>();
  function put(x: number, y: number, mark: Mark): void {
    // Several shapes may cover one cell, which counts once.
    if (pass.floor.needsTiles || hasEffect(mark)) found.set(`${x},${y},${mark.solid},${mark.flags}`, { x, y, mark });
  }
  stampTile({ ...pass, bounds: EVERYWHERE, put }, gid, settleTile(pass.map, layer, ORIGIN, gid));
  return [...found.values()];
}

/** Marks the map's cells whose centres lie in one cell of an LDtk layer, which has a grid of its own. */
export function markLayerCell(pass: Pass, layer: TileLayer, column: number, row: number, mark: Mark): void {
  const edge = (cell: number, offset: number): number =>
    firstCentre((cell * layer.tileWidth + offset) / pass.map.tileWidth);
  const [left, right] = [edge(column, layer.offset.x), edge(column + 1, layer.offset.x)];
  const [top, bottom] = [edge(row, layer.offset.y), edge(row + 1, layer.offset.y)];
  pass.spend((right - left) * (bottom - top));
  for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) pass.put(x, y, mark);
}

function markValues(pass: Pass, layer: TileLayer, { cells, width, values }: IntGrid, takesUnnamed: boolean): void {
  for (const entry of values) judgeValue(pass.rules, layer.name, entry); // A chosen value need not be in this level.
  const markOf = memoize((value: number) => {
    const entry = values.find((other) => other.value === value) ?? { value, name: "", group: "", color: "" };
    const mark = judgeValue(pass.rules, layer.name, entry);
    if (takesUnnamed && entry.name === "") mark.solid ??= `IntGrid value ${value}, as no value is named for walls`;
    return mark;
  });
  for (let i = 0; i < cells.length; i++) {
    if (cells[i] !== 0) markLayerCell(pass, layer, i % width, Math.floor(i / width), markOf(cells[i]));
  }
}

export function markObjects(pass: Pass, { objects }: ObjectLayer): void {
  for (const object of objects) stampObject(pass, object);
}

function listReasons({ path: layer }: DrawLayer, uses: Map<Mark, number>): CollisionReason[] {
  const reasons = new Map<string, CollisionReason>();
  for (const [{ solid, sides }, tiles] of uses) {
    for (const cause of solid ? [solid] : sides) {
      reasons.set(cause, {
        layer,
        cause,
        effect: solid ? "solid" : "side",
        tiles: tiles + (reasons.get(cause)?.tiles ?? 0),
      });
    }
  }
  return [...reasons.values()];
}

/** A misspelt name would otherwise leave the map quietly open. */
function checkChosen({ drawLayers, tilesets }: Drawing, rules: Rules, { solid = [] }: TileMapOptions): void {
  if (!rules.chosen) return;
  for (const { tiles } of tilesets) for (const tile of Object.values(tiles)) judgeTile(rules, tile ?? null);
  const unknown = solid.map(String).find((name) => !rules.found.has(toKey(name)));
  if (unknown === undefined) return;
  throw new TileMapError(
    `${quote(unknown)} is to be solid, but no layer, property, class or IntGrid value has that name. ` +
      `Its layers are ${listNames(drawLayers.map(({ path }) => path))}.`,
  );
}
