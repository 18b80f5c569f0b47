// What Phaser's layers say of themselves, and where on the map each is drawn.

import type * as Phaser from "phaser";
import type { Point, Tile } from "../../grid/index.ts";
import { toEditorCell, toGridTile } from "../../tilemap/placement/stagger.ts";
import type { Stagger } from "../../tilemap/types.ts";

export type Tilemap = Phaser.Tilemaps.Tilemap;
export type LayerData = Phaser.Tilemaps.LayerData;

/** By the values of `Phaser.Tilemaps.Orientation`. */
const ORIENTATIONS = ["orthogonal", "isometric", "staggered", "hexagonal"] as const;

/** The layers that were made here to draw one row of another. They are no part of the map. */
export const strips = new WeakSet<LayerData>();
const corners = new WeakMap<LayerData, Tile>();

export function listLayers(tilemap: Tilemap): LayerData[] {
  return tilemap.layers.filter((layer) => !strips.has(layer));
}

/** A staggered layer is an isometric one with its cells numbered in zigzag rows. */
export function orientationOf(layer: LayerData): "orthogonal" | "isometric" {
  const name = ORIENTATIONS[layer.orientation];
  if (name !== "hexagonal") return name === "orthogonal" ? name : "isometric";
  throw new RangeError(
    `Layer "${layer.name}" is hexagonal, but a grid is orthogonal, isometric or staggered. Use one of those.`,
  );
}

/** Phaser shifts a staggered layer's odd rows, whatever its file says. */
export function staggerOf(layer: LayerData): Stagger | null {
  const { orientation, width, height } = layer;
  return ORIENTATIONS[orientation] === "staggered" ? { axis: "y", index: "odd", x: 0, y: 0, width, height } : null;
}

/** The map's tile for one of a layer's cells, given the one for its first. */
export function toMapTile(layer: LayerData, first: Tile, cell: Tile): Tile {
  const { x, y } = toGridTile({ stagger: staggerOf(layer) }, cell);
  return { x: first.x + x, y: first.y + y };
}

/** The inverse of `toMapTile`, counted row by row, or -1 off the layer. */
export function toCellIndex(layer: LayerData, first: Tile, tile: Tile): number {
  const { x, y } = toEditorCell({ stagger: staggerOf(layer) }, { x: tile.x - first.x, y: tile.y - first.y });
  return x >= 0 && x < layer.width && y >= 0 && y < layer.height ? y * layer.width + x : -1;
}

/** One of a layer's custom properties. Tiled lists them, and its old versions kept them by name. */
export function findProperty({ properties }: LayerData, ...names: string[]): unknown {
  const listed = Array.isArray(properties) ? (properties as { name: string; value: unknown }[]) : null;
  const values = listed ? Object.fromEntries(listed.map(({ name, value }) => [name, value])) : Object(properties);
  return names.map((name) => values[name]).find((value) => value !== undefined);
}

/** The name of the walk layer that a layer is the top of. */
export function findWalkLayer(layer: LayerData): string | undefined {
  const name = findProperty(layer, "ge_charLayer", "walkLayer");
  return name ? String(name) : undefined;
}

/** The map's tile under a layer's first, as it was when first asked: a layer that moves later takes its sprites along. */
export function cornerOf(tilemap: Tilemap, layer: LayerData): Tile {
  return corners.get(layer) ?? locateLayer(tilemap, layer);
}

/** Works out `cornerOf` anew. Each tile counts for the cell under its centre. */
export function locateLayer(tilemap: Tilemap, layer: LayerData): Tile {
  const offset = findOffset(tilemap, layer);
  const [across, down] = [offset.x / tilemap.tileWidth, offset.y / tilemap.tileHeight];
  const [x, y] = orientationOf(layer) === "isometric" ? [down + across, down - across] : [across, down];
  const corner = { x: roundInwards(x), y: roundInwards(y) };
  corners.set(layer, corner);
  return corner;
}

/** As in `loadTileMap`, an offset of exactly half a cell moves nothing. */
function roundInwards(cells: number): number {
  return Math.sign(cells) * Math.ceil(Math.abs(cells) - 0.5) || 0;
}

/** The map's pixels from its origin to a layer. Wherever the game puts the first layer that shows, it puts the map. */
function findOffset(tilemap: Tilemap, layer: LayerData): Point {
  const first = listLayers(tilemap).find(isInWorld);
  if (!first || !isInWorld(layer)) return layer;
  const [from, to] = [first.tilemapLayer, layer.tilemapLayer];
  return { x: first.x + (to.x - from.x) / (from.scaleX || 1), y: first.y + (to.y - from.y) / (from.scaleY || 1) };
}

/** A hidden layer or a backdrop may be left anywhere, so only the file says where it belongs. */
function isInWorld({ tilemapLayer: shown }: LayerData): boolean {
  return shown?.visible && shown.scrollFactorX === 1 && shown.scrollFactorY === 1;
}
