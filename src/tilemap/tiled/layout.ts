// The shape of a Tiled map's grid: its cells, its extent and its origin.
import { quote } from "../../base/files/errors.ts";
import type { Point, Rectangle } from "../../grid/maps/map.ts";
import { TileMapError } from "../errors.ts";
import { ID_MASK } from "../gids.ts";
import type { DrawLayer, TileChunk } from "../layer-types.ts";
import type { CellSize } from "../placement/space.ts";
import { findGridExtent, findTopCorner, unstagger } from "../placement/stagger.ts";
import { countCells, type Drawing, type Reading } from "../reading.ts";
import type { MapFile } from "./schema.ts";

/** A staggered map is an isometric one, whose tiles Tiled draws at an even size. */
export function readCellSize({ orientation, tilewidth: tileWidth, tileheight: tileHeight }: MapFile): CellSize {
  const even = (pixels: number): number => Math.max(2, pixels & ~1);
  if (orientation === "staggered")
    return { orientation: "isometric", tileWidth: even(tileWidth), tileHeight: even(tileHeight) };
  if (orientation === "orthogonal" || orientation === "isometric") return { orientation, tileWidth, tileHeight };
  if (orientation === "") return { orientation: "orthogonal", tileWidth, tileHeight };
  throw new TileMapError(
    `the map's orientation ${quote(orientation)} is not supported. Choose Orthogonal or Isometric in Map Properties.`,
  );
}

export function findOrigin(map: MapFile): Point {
  const { orientation, tileWidth, tileHeight } = readCellSize(map);
  if (map.orientation !== "staggered")
    return { x: orientation === "isometric" ? (map.height * tileWidth) / 2 : 0, y: 0 };
  const { x, y } = findTopCorner({ axis: map.staggeraxis, index: map.staggerindex }, { x: 0, y: 0 });
  return { x: (x * tileWidth) / 2, y: (y * tileHeight) / 2 };
}

/** The map's extent and layers, in the grid's own rows and columns. */
export function layOut(
  reading: Reading,
  map: MapFile,
  layers: DrawLayer[],
): Pick<Drawing, keyof Rectangle | "stagger" | "drawLayers"> {
  const { x, y, width, height } = findExtent(map, layers);
  if (map.orientation !== "staggered") return { x, y, width, height, stagger: null, drawLayers: layers };
  const stagger = { axis: map.staggeraxis, index: map.staggerindex, x, y, width, height };
  // The sorted cells take the place of those that were read.
  reading.cells = 0;
  const drawLayers = layers.map((layer) =>
    layer.kind === "tiles"
      ? { ...layer, chunks: unstagger(stagger, layer.chunks, (cells) => countCells(reading, cells)) }
      : layer,
  );
  return { ...findGridExtent(stagger), stagger, drawLayers };
}

/** An infinite map keeps its stated size if that holds every tile, and otherwise takes in all its chunks. */
function findExtent(map: MapFile, layers: DrawLayer[]): Rectangle {
  const stated = { x: 0, y: 0, width: Math.max(1, map.width), height: Math.max(1, map.height) };
  const chunks = layers.flatMap((layer) => (layer.kind === "tiles" ? layer.chunks : []));
  if (!map.infinite || chunks.every((chunk) => holdsTiles(stated, chunk))) return stated;
  return chunks.reduce<Rectangle>(enclose, chunks[0]);
}

function holdsTiles({ width, height }: Rectangle, chunk: TileChunk): boolean {
  if (chunk.x < 0 || chunk.y < 0 || chunk.x >= width || chunk.y >= height) return false;
  const isInside = (i: number): boolean =>
    chunk.x + (i % chunk.width) < width && chunk.y + Math.floor(i / chunk.width) < height;
  return chunk.gids.every((gid, i) => (gid & ID_MASK) === 0 || isInside(i));
}

function enclose(a: Rectangle, b: Rectangle): Rectangle {
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}
