// Finds the places that objects mark: where to start, and where to change layer.

import { quote } from "../base/files/errors.ts";
import { toWords } from "../base/words.ts";
import type { LayerTransition, Tile } from "../grid/maps/map.ts";
import { checkLimit, TileMapError } from "./errors.ts";
import { type Floor, isOpen } from "./floor.ts";
import { listNames, toKey } from "./names.ts";
import { coverCells } from "./objects.ts";
import type { Drawing } from "./reading.ts";
import type { MapObject } from "./types.ts";

/** Best first. */
const SPAWN_NAMES = [
  /^(player|hero)( start| spawn)?( point)?$/,
  /^(spawn|start) ?(point)?$/,
  /\b(player|spawn|start)\b/,
];
/** In tiles. */
const MAX_SEARCH_RADIUS = 512;
const MAX_TRANSITIONS = 1_000_000;

export function findSpawn(map: Drawing, objects: MapObject[], floor: Floor): Tile {
  const [marked] = SPAWN_NAMES.flatMap(
    (pattern) => objects.find(({ name, type }) => pattern.test(toWords(name)) || pattern.test(toWords(type))) ?? [],
  );
  const start = marked && contains(map, marked.tile.x, marked.tile.y) ? marked.tile : findMiddle(map);
  for (let radius = 0; radius <= Math.min(MAX_SEARCH_RADIUS, map.width + map.height); radius++) {
    for (let across = -radius; across <= radius; across++) {
      const x = start.x + across;
      const down = radius - Math.abs(across);
      for (const y of [start.y + down, start.y - down]) if (contains(map, x, y) && isOpen(floor, x, y)) return { x, y };
    }
  }
  return { ...start };
}

function contains(map: Drawing, x: number, y: number): boolean {
  return x >= map.x && y >= map.y && x < map.x + map.width && y < map.y + map.height;
}

/** Of a chunk, since the middle of an infinite map may be far from any tile. */
function findMiddle(map: Drawing): Tile {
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
    coverCells(object, map, spend, (x, y) => void (contains(map, x, y) && transitions.push({ x, y, from, to })));
  }
  return transitions;
}
