// What Phaser's layers say of themselves, and where on the map each is drawn.

import type * as Phaser from "phaser";
import type { Point, Tile } from "../../grid/index.ts";
import type { Dimensions, Rectangle } from "../../grid/maps/map.ts";
import { firstCentre } from "../../tilemap/placement/space.ts";
import { toEditorCell, toGridTile } from "../../tilemap/placement/stagger.ts";
import type { Stagger } from "../../tilemap/types.ts";

export type Tilemap = Phaser.Tilemaps.Tilemap;
export type LayerData = Phaser.Tilemaps.LayerData;

/** Where a layer lies on the map: the tile under its first cell, and the size of its cells in tiles. */
export type Frame = Rectangle;

/** By the values of `Phaser.Tilemaps.Orientation`. */
const ORIENTATIONS = ["orthogonal", "isometric", "staggered", "hexagonal"] as const;

/** The layers that were made here to draw one row of another. They are no part of the map. */
export const strips = new WeakSet<LayerData>();
const frames = new WeakMap<LayerData, Frame>();
export const ONE_TILE = { width: 1, height: 1 };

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

/** The map's tiles whose centres lie in one of a layer's cells. */
export function listMapTiles(layer: LayerData, frame: Frame, cell: Tile): Tile[] {
  const { x, y } = toGridTile({ stagger: staggerOf(layer) }, cell);
  const tiles: Tile[] = [];
  for (let row = firstCentre(y * frame.height); row < firstCentre((y + 1) * frame.height); row++) {
    for (let column = firstCentre(x * frame.width); column < firstCentre((x + 1) * frame.width); column++)
      tiles.push({ x: frame.x + column, y: frame.y + row });
  }
  return tiles;
}

/** The layer's cell over a tile's centre, counted row by row, or -1 off the layer. */
export function toCellIndex(layer: LayerData, frame: Frame, tile: Tile): number {
  const across = Math.floor((tile.x - frame.x + 0.5) / frame.width);
  const down = Math.floor((tile.y - frame.y + 0.5) / frame.height);
  const { x, y } = toEditorCell({ stagger: staggerOf(layer) }, { x: across, y: down });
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

/** As it was when first asked: a layer that moves later takes its sprites along. */
export function frameOf(tilemap: Tilemap, layer: LayerData): Frame {
  return frames.get(layer) ?? locateLayer(tilemap, layer);
}

/** Works out `frameOf` anew. Wherever the game puts the first layer that shows, it puts the map. */
export function locateLayer(tilemap: Tilemap, layer: LayerData): Frame {
  const first = listLayers(tilemap).find(isInWorld);
  const isShown = first !== undefined && isInWorld(layer);
  const offset = isShown ? findOffset(first, layer) : layer;
  const unit = first ?? layer;
  const [across, down] = [offset.x / unit.baseTileWidth, offset.y / unit.baseTileHeight];
  const isIsometric = orientationOf(layer) === "isometric";
  const [x, y] = isIsometric ? [down + across, down - across] : [across, down];
  const size = isShown && !isIsometric ? compareCells(first, layer) : ONE_TILE;
  const frame = { x: roundInwards(x), y: roundInwards(y), ...size };
  frames.set(layer, frame);
  return frame;
}

/** A layer's cells, in those of the first. One that is mirrored or scaled to nothing counts as the same. */
function compareCells(first: LayerData, layer: LayerData): Dimensions {
  const [from, to] = [first.tilemapLayer, layer.tilemapLayer];
  const width = (layer.baseTileWidth * to.scaleX) / (first.baseTileWidth * from.scaleX);
  const height = (layer.baseTileHeight * to.scaleY) / (first.baseTileHeight * from.scaleY);
  return width > 0 && height > 0 && Number.isFinite(width * height) ? { width, height } : ONE_TILE;
}

/** As in `loadTileMap`, an offset of exactly half a cell moves nothing. */
function roundInwards(cells: number): number {
  return Math.sign(cells) * Math.ceil(Math.abs(cells) - 0.5) || 0;
}

/** The map's pixels from its origin to a layer. */
function findOffset(first: LayerData, layer: LayerData): Point {
  const [from, to] = [first.tilemapLayer, layer.tilemapLayer];
  return { x: first.x + (to.x - from.x) / (from.scaleX || 1), y: first.y + (to.y - from.y) / (from.scaleY || 1) };
}

/** A hidden layer or a backdrop may be left anywhere, so only the file says where it belongs. */
function isInWorld({ tilemapLayer: shown }: LayerData): boolean {
  return shown?.visible && shown.scrollFactorX === 1 && shown.scrollFactorY === 1;
}
