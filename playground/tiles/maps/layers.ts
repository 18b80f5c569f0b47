// Draws each kind of layer that Tiled and LDtk have.
import { type Grid, getTile, type Point } from "surefoot/grid";
import {
  type ImageLayer,
  type IntGrid,
  type MapObject,
  type ObjectLayer,
  placeTile,
  placeTileObject,
  type TileLayer,
  type TileMap,
} from "surefoot/tilemap";
import { type Box, boxOf, type Frame, intersect, rectangle, tilesIn, toPixel, toTile, traceOnTile } from "../scene.ts";
import type { Images } from "./files.ts";
import type { FindStamp, Stamp } from "./stamps.ts";

/** What a loaded map is drawn from. */
export interface Art {
  map: TileMap;
  grid: Grid;
  images: Images;
  findStamp: FindStamp;
  /** Layers none of whose tiles has an image. */
  bare: Set<TileLayer>;
  /** Pixels by which a tile may reach out of its cell. */
  overhang: number;
}

/** A little over a cell, so that no seam shows between plain ones. */
const CELL = rectangle(-0.01, -0.01, 1.01, 1.01);
const MARKER = "#ffd24a";

/** `beforeTall` is told the middle row of pixels of each cell whose tile stands taller, before that is drawn. */
export function drawTiles(frame: Frame, art: Art, layer: TileLayer, beforeTall: (row: number) => void): void {
  const { context, seconds } = frame;
  const shape = { ...art.map, tileWidth: layer.tileWidth, tileHeight: layer.tileHeight };
  const near = widen(frame.box, art.overhang, layer.offset);
  const inView = tilesIn(shape, near);
  const isIsometric = shape.orientation === "isometric";
  const { intGrid } = layer;
  if (intGrid && art.bare.has(layer)) {
    context.translate(layer.offset.x, layer.offset.y);
    drawValues(context, shape, intGrid, inView);
    return;
  }

  for (const { x, y, gid } of listCells(layer, inView, isIsometric)) {
    const stamp = art.findStamp(gid, layer.tint, seconds);
    if (!stamp) {
      drawStandIn(context, art, layer, toPixel(shape, x, y), gid);
      continue;
    }
    const placement = placeTile(art.map, layer, { x, y }, gid);
    if (isIsometric && placement.height > layer.tileHeight)
      beforeTall(toPixel(shape, x + 0.5, y + 0.5).y + layer.offset.y);
    drawPlaced(context, stamp, placement);
  }
  for (const { x, y, gid, opacity } of layer.looseTiles) {
    const stamp =
      x >= near.left && x < near.right && y >= near.top && y < near.bottom && art.findStamp(gid, null, seconds);
    if (!stamp) continue;
    context.globalAlpha = layer.opacity * opacity;
    drawPlaced(context, stamp, placeTile(art.map, layer, { x: x / layer.tileWidth, y: y / layer.tileHeight }, gid));
  }
}

function drawPlaced(
  context: CanvasRenderingContext2D,
  { picture }: Stamp,
  { matrix, width, height }: ReturnType<typeof placeTile>,
): void {
  context.save();
  context.transform(...matrix);
  context.drawImage(picture, 0, 0, width, height);
  context.restore();
}

/** The tiles in a range, from the back. */
function listCells({ chunks }: TileLayer, range: Box, isIsometric: boolean): { x: number; y: number; gid: number }[] {
  const cells = [];
  for (const chunk of chunks) {
    const { left, top, right, bottom } = intersect(boxOf(chunk), range);
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const gid = chunk.gids[(y - chunk.y) * chunk.width + x - chunk.x];
        if (gid !== 0) cells.push({ x, y, gid });
      }
    }
  }
  return cells.sort((a, b) => (isIsometric ? a.x + a.y - b.x - b.y : a.y - b.y) || a.x - b.x);
}

function drawValues(context: CanvasRenderingContext2D, shape: TileMap, intGrid: IntGrid, range: Box): void {
  const colours = new Map(intGrid.values.map(({ value, color }) => [value, color]));
  const { left, top, right, bottom } = intersect(boxOf(intGrid), range);
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const colour = colours.get(intGrid.cells[y * intGrid.width + x]);
      if (colour) fillCell(context, shape, x, y, colour);
    }
  }
}

/**
 * Fills the grid's cells under a tile whose top corner is at a pixel, each dark if solid and light if open. The hue,
 * for the layer, keeps to greens, so that no layer looks like a wall. The shade is for the tile.
 */
function drawStandIn(context: CanvasRenderingContext2D, art: Art, layer: TileLayer, corner: Point, gid: number): void {
  const { map, grid } = art;
  const hue = 90 + ((23 * map.drawLayers.indexOf(layer)) % 60);
  const middle = toPixel(map, 0.5, 0.5);
  const first = toTile(map, corner.x + middle.x + layer.offset.x, corner.y + middle.y + layer.offset.y);
  const size = { width: layer.tileWidth / map.tileWidth, height: layer.tileHeight / map.tileHeight };
  const { left, top, right, bottom } = intersect(boxOf({ ...first, ...size }), boxOf(map));
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const lightness = (getTile(grid, { x, y }).solid ? 24 : 62) + ((gid * 7) % 11);
      fillCell(context, map, x, y, `hsl(${hue} 26% ${lightness}%)`);
    }
  }
}

function fillCell(context: CanvasRenderingContext2D, shape: TileMap, x: number, y: number, colour: string): void {
  context.fillStyle = colour;
  context.beginPath();
  traceOnTile(context, shape, { x, y }, CELL);
  context.fill();
}

export function drawObjects(frame: Frame, art: Art, layer: ObjectLayer): void {
  const objects =
    layer.drawOrder === "index" ? layer.objects : layer.objects.toSorted((a, b) => depthOf(art, a) - depthOf(art, b));
  for (const object of objects) {
    if (!object.visible) continue;
    frame.context.save();
    frame.context.globalAlpha *= object.opacity;
    drawObject(frame, art, layer, object);
    frame.context.restore();
  }
}

function depthOf({ map }: Art, { anchor }: MapObject): number {
  return map.orientation === "isometric" ? anchor.x + anchor.y : anchor.y;
}

/** An object with a tile is drawn with it, or as an outline if that is missing. So is an LDtk entity. */
function drawObject({ context, seconds }: Frame, art: Art, layer: ObjectLayer, object: MapObject): void {
  const { map } = art;
  if (object.gid === 0 && map.format === "tiled") return;
  const stamp = art.findStamp(object.gid, layer.tint, seconds);
  if (stamp) {
    drawPlaced(context, stamp, placeTileObject(map, object));
    return;
  }
  const { matrix, width, height } = placeTileObject(map, { ...object, gid: 0, source: null });
  context.transform(...matrix);
  Object.assign(context, { strokeStyle: MARKER, lineWidth: map.tileHeight / 16 });
  context.strokeRect(1, 1, width - 2, height - 2);
}

export function drawPicture({ context, box }: Frame, { map, images }: Art, layer: ImageLayer): void {
  const image = layer.image && images.get(layer.image.path);
  if (!image) return;
  const { repeatX, repeatY } = layer;
  const offset = { x: layer.offset.x - map.origin.x, y: layer.offset.y - map.origin.y };
  context.translate(offset.x, offset.y);
  if (layer.source && !repeatX) {
    const { x, y, width, height } = layer.source;
    context.drawImage(image, x, y, width, height, 0, 0, width * layer.scale.x, height * layer.scale.y);
    return;
  }
  context.fillStyle = context.createPattern(image, "repeat") as CanvasPattern;
  context.fillRect(
    repeatX ? box.left - offset.x : 0,
    repeatY ? box.top - offset.y : 0,
    repeatX ? box.right - box.left : image.width,
    repeatY ? box.bottom - box.top : image.height,
  );
}

/** A box with a margin, measured from an origin. */
function widen({ left, top, right, bottom }: Box, by: number, { x, y }: Point): Box {
  return { left: left - x - by, top: top - y - by, right: right - x + by, bottom: bottom - y + by };
}
