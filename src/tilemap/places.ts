// Finds the places that objects mark: where to start, and where to change layer.

import { quote } from "../base/files/errors.ts";
import { memoize } from "../base/memoize.ts";
import { toWords } from "../base/words.ts";
import type { LayerTransition, Tile } from "../grid/maps/map.ts";
import { coverOutline } from "./collision/cover.ts";
import { type Floor, isOpen } from "./collision/floor.ts";
import { checkLimit, TileMapError } from "./errors.ts";
import { findTilesetTile, ID_MASK } from "./gids.ts";
import type { DrawLayer, TileLayer } from "./layer-types.ts";
import { listNames, toKey } from "./names.ts";
import { outlineObject } from "./placement/objects.ts";
import { isOnMap, toGridTile } from "./placement/stagger.ts";
import { findFootprint } from "./placement/tiles.ts";
import type { Drawing } from "./reading.ts";
import type { MapObject } from "./types.ts";

/** Best first. */
const SPAWN_NAMES = [/^(player|hero)( start| spawn)?( point)?$/, /^(spawn|start) ?(point)?$/];
/** Tried last, and only on objects. */
const LOOSE_SPAWN_NAME = /\b(player|spawn|start)\b/;
/** In tiles. */
const MAX_SEARCH_RADIUS = 512;
const MAX_TRANSITIONS = 1_000_000;

/** Where an object, layer, tile or IntGrid value says to start. */
export function findMarkedStart(map: Drawing, objects: MapObject[]): Tile | undefined {
  const findObject = (pattern: RegExp): Tile | undefined =>
    objects.find(({ name, type }) => pattern.test(toWords(name)) || pattern.test(toWords(type)))?.tile;
  return (
    SPAWN_NAMES.map(findObject).find(Boolean) ??
    map.drawLayers.map((layer) => findStartOn(map, layer)).find(Boolean) ??
    findObject(LOOSE_SPAWN_NAME)
  );
}

export function findSpawn(map: Drawing, objects: MapObject[], floor: Floor): Tile {
  const marked = findMarkedStart(map, objects);
  const start = marked && isOnMap(map, marked.x, marked.y) ? marked : findMiddle(map);
  for (let radius = 0; radius <= Math.min(MAX_SEARCH_RADIUS, map.width + map.height); radius++) {
    for (let across = -radius; across <= radius; across++) {
      const x = start.x + across;
      const down = radius - Math.abs(across);
      for (const y of [start.y + down, start.y - down]) if (isOnMap(map, x, y) && isOpen(floor, x, y)) return { x, y };
    }
  }
  return { ...start };
}

function namesStart(name: string): boolean {
  return SPAWN_NAMES.some((pattern) => pattern.test(toWords(name)));
}

/** The first thing on a layer that is named for the start, or else the first tile or IntGrid value of such a name. */
function findStartOn(map: Drawing, layer: DrawLayer): Tile | undefined {
  if (layer.kind === "tiles") return listNamedTiles(map, layer, namesStart, 1)[0];
  const isNamed = namesStart(layer.name) || namesStart(layer.type);
  return isNamed && layer.kind === "objects" ? layer.objects[0]?.tile : undefined;
}

/** Up to `most` of a layer's tiles whose class, IntGrid value or layer has a name that `isWanted`. */
export function listNamedTiles(
  map: Drawing,
  layer: TileLayer,
  isWanted: (name: string) => boolean,
  most: number,
): Tile[] {
  const isNamed = isWanted(layer.name) || isWanted(layer.type);
  const { intGrid, chunks } = layer;
  const found: Tile[] = [];
  if (intGrid) {
    const { cells, width } = intGrid;
    const values = intGrid.values.filter(({ name }) => isNamed || isWanted(name)).map(({ value }) => value);
    for (let at = 0; values.length > 0 && at < cells.length && found.length < most; at++) {
      if (values.includes(cells[at])) found.push(findFoot(map, layer, at % width, Math.floor(at / width), 0));
    }
    return found;
  }
  const hasClass = map.tilesets.some(({ tiles }) =>
    Object.values(tiles).some((tile) => tile?.type && isWanted(tile.type)),
  );
  const isOne = memoize((gid: number) => isNamed || isWanted(findTilesetTile(map, gid)?.data?.type ?? ""));
  for (const { x, y, width, gids } of isNamed || hasClass ? chunks : []) {
    for (let at = 0; at < gids.length && found.length < most; at++) {
      if ((gids[at] & ID_MASK) === 0 || !isOne(gids[at])) continue;
      found.push(findFoot(map, layer, x + (at % width), y + Math.floor(at / width), gids[at]));
    }
  }
  return found;
}

function findFoot(map: Drawing, layer: TileLayer, column: number, row: number, gid: number): Tile {
  const { x, y, height } = findFootprint(map, layer, { x: column, y: row }, gid);
  return { x, y: y + height - 1 };
}

/** Of a chunk, since the middle of an infinite map may be far from any tile. */
function findMiddle(map: Drawing): Tile {
  const { stagger } = map;
  if (stagger) return toGridTile(map, { x: stagger.x + (stagger.width >> 1), y: stagger.y + (stagger.height >> 1) });
  const chunks = map.format === "tiled" ? map.drawLayers.find((layer) => layer.kind === "tiles")?.chunks : undefined;
  const { x, y, width, height } = chunks?.[Math.floor(chunks.length / 2)] ?? map;
  return {
    x: Math.min(x + Math.floor(width / 2), map.x + map.width - 1),
    y: Math.min(y + Math.floor(height / 2), map.y + map.height - 1),
  };
}

export function findTransitions(map: Drawing, objects: MapObject[], floors: Floor[]): LayerTransition[] {
  const transitions: LayerTransition[] = [];
  const names = floors.map(({ name }) => name);
  const spend = (cells: number): void =>
    checkLimit(transitions.length + cells, MAX_TRANSITIONS, "cells that change layer");
  for (const object of objects) {
    const [from, to] = ["fromlayer", "tolayer"].map(
      (key) => Object.entries(object.properties).find(([name]) => toKey(name) === key)?.[1],
    );
    if (typeof from !== "string" || typeof to !== "string") continue;
    const unknown = [from, to].find((name) => !names.includes(name));
    if (unknown !== undefined) {
      throw new TileMapError(
        `layer ${quote(object.layer)}: object ${object.id}: there is no walk layer ${quote(unknown)}. Choose from ${listNames(names)}.`,
      );
    }
    const cell = (x: number, y: number): void => void (isOnMap(map, x, y) && transitions.push({ x, y, from, to }));
    // On an isometric map a tile object is a picture on a point.
    if (object.shape === "tile" && map.orientation === "isometric") cell(object.tile.x, object.tile.y);
    else coverOutline(outlineObject(map, object), { bounds: map, spend, cell });
  }
  return transitions;
}
