// Turns a drawn map into the layers that a grid walks on, and keeps the reasons.

import { quote } from "../base/files/errors.ts";
import { memoize } from "../base/memoize.ts";
import { checkLimit, MAX_CELLS, MAX_WALK_LAYERS, TileMapError } from "./errors.ts";
import { type Floor, markCell } from "./floor.ts";
import { findTilesetTile, ID_MASK } from "./gids.ts";
import type { DrawLayer, IntGrid, ObjectLayer, TileLayer } from "./layer-types.ts";
import { listNames, toKey } from "./names.ts";
import { coverCells, firstCentre } from "./objects.ts";
import type { Drawing } from "./reading.ts";
import {
  combine,
  createRules,
  judgeLayer,
  judgeObject,
  judgeTile,
  judgeValue,
  type Mark,
  type Rules,
} from "./rules.ts";
import type { CollisionReason, TileMapOptions } from "./types.ts";

/** One draw layer on its way into a floor. */
interface Pass {
  map: Drawing;
  rules: Rules;
  floor: Floor;
  layerMark: Mark;
  /** How many cells each mark was given to. */
  uses: Map<Mark, number>;
  spend(cells: number): void;
}

export function findCollision(map: Drawing, options: TileMapOptions): { floors: Floor[]; reasons: CollisionReason[] } {
  const rules = createRules(options);
  const { floors, floorOf } = assignFloors(map.drawLayers, options);
  const takesUnnamed = !rules.chosen && !map.drawLayers.some((layer) => namesWalls(rules, layer));
  let spent = 0;
  const spend = (cells: number): void => {
    spent += cells;
    checkLimit(spent, MAX_CELLS, "cells under objects and coarse layers");
  };
  const reasons = map.drawLayers.flatMap((layer, index) => {
    const layerMark = judgeLayer(rules, layer);
    // Tiles above the top walk layer are roofs and treetops, unless the whole layer is for collision.
    const floor = floorOf[index] ?? (layerMark.solid || layer.kind === "objects" ? floors[0] : undefined);
    if (!floor) return [];
    const pass: Pass = { map, rules, floor, layerMark, uses: new Map(), spend };
    if (layer.kind === "objects") markObjects(pass, layer);
    if (layer.kind === "tiles") markTiles(pass, layer);
    if (layer.kind === "tiles" && layer.intGrid) markValues(pass, layer, layer.intGrid, takesUnnamed);
    return listReasons(layer, pass.uses);
  });
  checkChosen(map, rules, options);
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

function apply({ map, floor, uses }: Pass, x: number, y: number, mark: Mark): void {
  if (x < map.x || y < map.y || x >= map.x + map.width || y >= map.y + map.height) return;
  markCell(floor, x, y, mark);
  if (mark.solid || mark.sides.length > 0) uses.set(mark, (uses.get(mark) ?? 0) + 1);
}

/** Marks the map's cells under one of a layer's. Only in LDtk, where grids may differ, does an offset move walls. */
function applyCell(pass: Pass, layer: TileLayer, column: number, row: number, mark: Mark): void {
  if (pass.map.format === "tiled") {
    apply(pass, column, row, mark);
    return;
  }
  const span = (cell: number, offset: number): number[] => {
    const [from, to] = [cell, cell + 1].map((edge) => (edge * layer.tileWidth + offset) / pass.map.tileWidth);
    return [firstCentre(from), firstCentre(to)];
  };
  const [left, right] = span(column, layer.offset.x);
  const [top, bottom] = span(row, layer.offset.y);
  pass.spend((right - left) * (bottom - top));
  for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) apply(pass, x, y, mark);
}

function markTiles(pass: Pass, layer: TileLayer): void {
  const { map, rules } = pass;
  // An IntGrid's values say what is solid. Its tiles spill over to draw edges and shadows.
  const layerMark = layer.intGrid ? { ...pass.layerMark, solid: undefined, isHint: false } : pass.layerMark;
  const markOf = memoize((gid: number) =>
    combine(layerMark, judgeTile(rules, findTilesetTile(map, gid)?.data ?? null)),
  );
  for (const { x, y, width, gids } of layer.chunks) {
    for (let i = 0; i < gids.length; i++) {
      const gid = gids[i] & ID_MASK;
      if (gid !== 0) applyCell(pass, layer, x + (i % width), y + Math.floor(i / width), markOf(gid));
    }
  }
  for (const { x, y, gid } of layer.looseTiles) {
    applyCell(pass, layer, Math.round(x / layer.tileWidth), Math.round(y / layer.tileHeight), markOf(gid & ID_MASK));
  }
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
    if (cells[i] !== 0) applyCell(pass, layer, i % width, Math.floor(i / width), markOf(cells[i]));
  }
}

function markObjects(pass: Pass, { objects }: ObjectLayer): void {
  for (const object of objects) {
    const own = judgeObject(pass.rules, object);
    // Markers and labels share layers with walls.
    const mark = object.shape === "point" || object.shape === "text" ? own : combine(pass.layerMark, own);
    if (mark.solid || mark.flags || mark.cost || mark.sideCosts)
      coverCells(object, pass.map, pass.spend, (x, y) => apply(pass, x, y, mark));
  }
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
