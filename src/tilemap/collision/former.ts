// A map's collision as release 1.0.0 read it. Its saves hold a digest of that, by which they know their map, so what
// this gives must never change. Nobody walks on it.
import { memoize } from "../../base/memoize.ts";
import type { GridLayer, Point } from "../../grid/maps/map.ts";
import { findTilesetTile, ID_MASK } from "../gids.ts";
import type { DrawLayer, ObjectLayer, TileLayer } from "../layer-types.ts";
import { listPoints } from "../placement/objects.ts";
import { shrink, turn } from "../placement/space.ts";
import type { Drawing } from "../reading.ts";
import type { MapObject, TileMapOptions, Tileset } from "../types.ts";
import { markLayerCell, markLayers, type Pass } from "./collision.ts";
import { fill } from "./cover.ts";
import { finishFloor } from "./floor.ts";
import {
  combine,
  createRules,
  hasEffect,
  isLaterSpelling,
  judgeLayer,
  judgeObject,
  judgeTile,
  type Mark,
} from "./rules.ts";

const HAIR = 1e-6;
const TRACE_COST = 16;

/** False if nothing on a map could have been placed otherwise, which saves reading it twice. */
export function mayDiffer(map: Drawing, options: TileMapOptions): boolean {
  const rules = createRules(options);
  const hasSides = ({ flags, sides }: Mark): boolean => flags !== 0 || sides.length > 0;
  const isPlain = ({ tileWidth, tileHeight, offset, tiles }: Tileset): boolean =>
    tileWidth === map.tileWidth &&
    tileHeight === map.tileHeight &&
    !offset.x &&
    !offset.y &&
    !Object.values(tiles).some(
      (tile) => tile && (tile.image || tile.shapes.length > 0 || hasSides(judgeTile(rules, tile))),
    );
  function mayMove(layer: DrawLayer): boolean {
    const mark = judgeLayer(rules, layer);
    if (layer.offset.x || layer.offset.y || hasSides(mark)) return true;
    return (
      layer.kind === "objects" &&
      (hasEffect(mark) || layer.objects.some((object) => hasEffect(judgeObject(rules, object, null))))
    );
  }
  return map.format === "ldtk" || !map.tilesets.every(isPlain) || map.drawLayers.some(mayMove) || hasLaterSpelling(map);
}

function hasLaterSpelling({ drawLayers, tilesets }: Drawing): boolean {
  const objects = drawLayers.flatMap((layer) => (layer.kind === "objects" ? layer.objects : []));
  const tiles = tilesets.flatMap((tileset) => Object.values(tileset.tiles));
  return [...drawLayers, ...objects, ...tiles].some((owner) =>
    Object.values(owner?.properties ?? {}).some(isLaterSpelling),
  );
}

export function findFormerLayers(map: Drawing, options: TileMapOptions): GridLayer[] {
  const rules = { ...createRules(options), isFormer: true };
  return markLayers(map, rules, options, { markTiles, markObjects }).floors.map((floor) => finishFloor(map, floor));
}

/** Each tile took its own cell, unflipped. Only in LDtk did an offset move it. */
function markTiles(pass: Pass, layer: TileLayer): void {
  const { map, rules, layerMark } = pass;
  const markOf = memoize((gid: number) =>
    combine(layerMark, judgeTile(rules, findTilesetTile(map, gid)?.data ?? null)),
  );
  function markTile(x: number, y: number, gid: number): void {
    if (map.format === "tiled") pass.put(x, y, markOf(gid));
    else markLayerCell(pass, layer, x, y, markOf(gid));
  }
  for (const { x, y, width, gids } of layer.chunks) {
    for (let i = 0; i < gids.length; i++) {
      if (gids[i] & ID_MASK) markTile(x + (i % width), y + Math.floor(i / width), gids[i] & ID_MASK);
    }
  }
  for (const { x, y, gid } of layer.looseTiles) {
    markTile(Math.round(x / layer.tileWidth), Math.round(y / layer.tileHeight), gid & ID_MASK);
  }
}

function markObjects(pass: Pass, { objects }: ObjectLayer): void {
  for (const object of objects) {
    const own = judgeObject(pass.rules, object, null);
    const mark = object.shape === "point" || object.shape === "text" ? own : combine(pass.layerMark, own);
    if (hasEffect(mark)) coverObject(pass, object, (x, y) => pass.put(x, y, mark));
  }
}

/** Objects were turned along the grid's axes, and lines were sampled. */
function coverObject({ map, spend }: Pass, object: MapObject, cell: (x: number, y: number) => void): void {
  const { anchor, shape } = object;
  const isIsometric = map.orientation === "isometric";
  const [cos, sin] = turn(object.rotationDegrees);
  const toCells = ({ x, y }: Point): Point => ({
    x: (anchor.x + x * cos - y * sin) / (isIsometric ? map.tileHeight : map.tileWidth),
    y: (anchor.y + x * sin + y * cos) / map.tileHeight,
  });
  if (isIsometric && shape === "tile") {
    const { x, y } = toCells({ x: -map.tileHeight / 2, y: -map.tileHeight / 2 });
    cell(Math.floor(x), Math.floor(y));
    return;
  }
  const corners = listPoints(object).map(toCells);
  let covered = 0;
  function cover(x: number, y: number): void {
    covered++;
    cell(x, y);
  }
  if (shape !== "polyline") fill(corners, { bounds: map, spend, cell: cover });
  const path = shape === "polyline" ? corners : covered === 0 ? shrink([...corners, corners[0]], HAIR) : [];
  for (let i = 1; i < path.length; i++) {
    const [a, b] = [path[i - 1], path[i]];
    const steps = Math.ceil(2 * (Math.abs(b.x - a.x) + Math.abs(b.y - a.y))) || 1;
    spend(steps * TRACE_COST);
    for (let step = 0; step <= steps; step++) {
      cell(Math.floor(a.x + ((b.x - a.x) * step) / steps), Math.floor(a.y + ((b.y - a.y) * step) / steps));
    }
  }
}

export function haveSameFlags(a: readonly GridLayer[], b: readonly GridLayer[]): boolean {
  const [chunks, others] = [a, b].map((layers) => layers.flatMap((layer) => layer.chunks));
  return (
    a.length === b.length &&
    chunks.length === others.length &&
    chunks.every(({ x, y, flags }, i) => {
      const other = others[i];
      for (let at = 0; at < flags.length; at++) if (flags[at] !== other.flags[at]) return false;
      return x === other.x && y === other.y;
    })
  );
}
