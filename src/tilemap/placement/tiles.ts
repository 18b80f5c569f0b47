// Where the editor draws a tile. Drawing and collision both start from here.
import type { Dimensions, Point, Rectangle } from "../../grid/maps/map.ts";
import { findTilesetTile, type TilesetTile } from "../gids.ts";
import type { TileLayer } from "../layer-types.ts";
import type { MapObject, TileMap } from "../types.ts";
import {
  type CellSize,
  cellsToScreen,
  chain,
  findBounds,
  firstCentre,
  listCorners,
  type Matrix,
  move,
  objectsToScreen,
  scale,
  toCellUnits,
  transform,
  turn,
} from "./space.ts";

/** Where a picture is drawn. Its size is that of the pixels cut from its image. */
export interface Placement extends Dimensions {
  /** From those pixels to the screen, on which (0, 0) is the top corner of tile (0, 0). */
  matrix: Matrix;
}

/** What placing a tile needs to know of its map. */
type Layout = CellSize & Pick<TileMap, "format" | "tilesets">;
/** What placing an object's picture needs to know of the object. */
type Standing = Pick<MapObject, "anchor" | "pivot" | "width" | "height" | "rotationDegrees" | "gid" | "source">;

const SWAP_AXES: Matrix = [0, 1, 1, 0, 0, 0];
/** In pixels. Enough to settle a tie, and too little to change anything else. */
const LEAN = 1e-5;

/**
 * Where the tile in a layer's column and row is drawn, with its size, flips and all offsets. For one of `looseTiles`,
 * divide its position by the layer's `tileWidth` and `tileHeight`.
 */
export function placeTile(map: Layout, layer: TileLayer, cell: Point, gid: number): Placement {
  const { orientation } = map;
  const { tileWidth, tileHeight, offset } = layer;
  const tile = findTilesetTile(map, gid);
  const cellSize = { width: tileWidth, height: tileHeight };
  const size = tile ? measure(tile) : cellSize;
  const box = tile?.tileset.renderSize === "grid" ? cellSize : size;
  const corner = transform(cellsToScreen({ orientation, tileWidth, tileHeight }), cell);
  const left = corner.x - (orientation === "isometric" ? tileWidth / 2 : 0);
  // Tiled stands a tile on the bottom of its cell, and LDtk hangs it from the top.
  const top = corner.y + (map.format === "tiled" ? tileHeight - box.height : 0);
  return { ...size, matrix: chain(fit(tile, size, box), move(left + offset.x, top + offset.y)) };
}

/** Where an object's picture is drawn, stretched, flipped and turned. One with no picture gives its box. */
export function placeTileObject(map: Omit<Layout, "format">, object: Standing): Placement {
  const { pivot, width, height, source } = object;
  const tile = findTilesetTile(map, object.gid);
  const size = tile && source?.width && source.height ? source : tile ? measure(tile) : object;
  const { x, y } = transform(objectsToScreen(map), object.anchor);
  const toAnchor = move(-pivot.x * width, -pivot.y * height);
  const matrix = chain(fit(tile, size, object), toAnchor, turn(object.rotationDegrees), move(x, y));
  return { width: size.width, height: size.height, matrix };
}

/** A file need not say how large a tile's own image is. */
function measure({ source, tileset }: TilesetTile): Dimensions {
  return { width: source.width || tileset.tileWidth, height: source.height || tileset.tileHeight };
}

/** Puts a picture in a box whose top-left is (0, 0), as Tiled's CellRenderer does. */
function fit(tile: TilesetTile | null, size: Dimensions, box: Dimensions): Matrix {
  if (!tile) return move(0, 0);
  const { offset, fillMode } = tile.tileset;
  const stretch = [box.width / size.width, box.height / size.height];
  const [across, down] = fillMode === "stretch" ? stretch : stretch.map(() => Math.min(...stretch));
  // A picture on its side keeps the box's bottom-left corner.
  const shift = tile.flipDiagonal ? (box.height - box.width) / 2 : 0;
  return chain(
    move(-size.width / 2, -size.height / 2),
    scale(across, down),
    tile.flipDiagonal ? SWAP_AXES : move(0, 0),
    scale(tile.flipX ? -1 : 1, tile.flipY ? -1 : 1),
    move(box.width / 2 + offset.x * across + shift, box.height / 2 + offset.y * down + shift),
  );
}

/** The corners of a picture on screen. */
export function outlinePicture({ matrix, width, height }: Placement): Point[] {
  return listCorners({ x: 0, y: 0, width, height }).map((corner) => transform(matrix, corner));
}

/** The ground under a picture, in cells. An isometric one stands upright, on a diamond as wide as itself. */
export function findBase(map: CellSize, placement: Placement): Rectangle {
  const { x, y, width, height } = findBounds(outlinePicture(placement));
  if (map.orientation === "orthogonal") {
    return { ...toCellUnits(map, { x, y }), width: width / map.tileWidth, height: height / map.tileHeight };
  }
  const side = Math.max(1, width / map.tileWidth);
  const front = toCellUnits(map, { x: x + width / 2, y: y + height });
  return { x: front.x - side, y: front.y - side, width: side, height: side };
}

/** Settles ties: a picture exactly half a cell from `home` stays there, whichever way it was moved. */
export function leanTowards(map: CellSize, placement: Placement, home: Point): Placement {
  const { x, y, width, height } = findBase(map, placement);
  const way = { x: Math.sign(home.x + 0.5 - x - width / 2), y: Math.sign(home.y + 0.5 - y - height / 2) };
  const lean = transform(objectsToScreen(map), way);
  return { ...placement, matrix: chain(placement.matrix, move(LEAN * lean.x, LEAN * lean.y)) };
}

/** The cells whose centres an area covers. Where it is too small to cover one, the cell under its middle. */
export function toFootprint(area: Rectangle): Rectangle {
  function span(start: number, length: number): number[] {
    const [first, end] = [firstCentre(start), firstCentre(start + length)];
    return end > first ? [first, end - first] : [Math.floor(start + length / 2), 1];
  }
  const [[x, width], [y, height]] = [span(area.x, area.width), span(area.y, area.height)];
  return { x, y, width, height };
}

/** As `placeTile`, for finding what a tile covers. Tiled's tiles belong to a cell, which wins a tie. */
export function settleTile(map: Layout, layer: TileLayer, cell: Point, gid: number): Placement {
  const placement = placeTile(map, layer, cell, gid);
  return map.format === "tiled" ? leanTowards(map, placement, cell) : placement;
}

/** The map's cells that a layer's tile stands on. */
export function findFootprint(map: Layout, layer: TileLayer, cell: Point, gid: number): Rectangle {
  return toFootprint(findBase(map, settleTile(map, layer, cell, gid)));
}
