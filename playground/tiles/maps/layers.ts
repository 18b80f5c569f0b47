// Draws each kind of layer that Tiled and LDtk have.
import { type Grid, getTile } from "surefoot/grid";
import type { ImageLayer, IntGrid, MapObject, ObjectLayer, TileLayer, TileMap } from "surefoot/tilemap";
import { type Box, boxOf, type Frame, intersect, rectangle, tilesIn, toPixel, traceOnTile } from "../scene.ts";
import type { Images } from "./files.ts";
import type { FindStamp } from "./stamps.ts";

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
  const inView = tilesIn(shape, widen(frame.box, art.overhang + Math.abs(layer.offset.x) + Math.abs(layer.offset.y)));
  const isIsometric = shape.orientation === "isometric";
  const { intGrid } = layer;
  if (intGrid && art.bare.has(layer)) {
    drawValues(context, shape, intGrid, inView);
    return;
  }

  for (const { x, y, gid } of listCells(layer, inView, isIsometric)) {
    const stamp = art.findStamp(gid, layer.tint, seconds);
    if (!stamp) {
      fillCell(context, shape, x, y, plainColour(art, layer, x, y, gid));
      continue;
    }
    const corner = toPixel(shape, x, y);
    const { picture, look } = stamp;
    const [width, height] =
      look.tileset.renderSize === "grid" ? [layer.tileWidth, layer.tileHeight] : [picture.width, picture.height];
    if (isIsometric && height > layer.tileHeight) beforeTall(corner.y + layer.tileHeight / 2);
    const left = corner.x - (isIsometric ? layer.tileWidth / 2 : 0) + look.tileset.offset.x;
    context.drawImage(picture, left, corner.y + layer.tileHeight - height + look.tileset.offset.y, width, height);
  }
  const near = widen(frame.box, art.overhang + layer.tileWidth);
  for (const { x, y, gid, opacity } of layer.looseTiles) {
    const stamp =
      x >= near.left && x < near.right && y >= near.top && y < near.bottom && art.findStamp(gid, null, seconds);
    if (!stamp) continue;
    context.globalAlpha = layer.opacity * opacity;
    context.drawImage(stamp.picture, x, y);
  }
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

/** Dark where solid and light where open, with a hue for the layer and a shade for the tile. */
function plainColour({ map, grid }: Art, layer: TileLayer, x: number, y: number, gid: number): string {
  const column = Math.floor((x * layer.tileWidth) / map.tileWidth);
  const { solid } = getTile(grid, { x: column, y: Math.floor((y * layer.tileHeight) / map.tileHeight) });
  const hue = 110 + 75 * map.drawLayers.indexOf(layer);
  return `hsl(${hue} 26% ${(solid ? 28 : 62) + ((gid * 7) % 11)}%)`;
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
  const { anchor, pivot, width, height, gid } = object;
  if (gid === 0 && map.format === "tiled") return;
  const isIsometric = map.orientation === "isometric";
  const { x, y } = isIsometric ? toPixel(map, anchor.x / map.tileHeight, anchor.y / map.tileHeight) : anchor;
  context.translate(x, y);
  context.rotate((object.rotationDegrees * Math.PI) / 180);
  const [left, top] = [-pivot.x * width, -pivot.y * height];
  const stamp = art.findStamp(gid, layer.tint, seconds);
  if (stamp) {
    const { offset } = stamp.look.tileset;
    context.drawImage(stamp.picture, left + offset.x, top + offset.y, width, height);
    return;
  }
  Object.assign(context, { strokeStyle: MARKER, lineWidth: map.tileHeight / 16 });
  context.strokeRect(left + 1, top + 1, width - 2, height - 2);
}

export function drawPicture({ context, box }: Frame, { images }: Art, layer: ImageLayer): void {
  const image = layer.image && images.get(layer.image.path);
  if (!image) return;
  const { repeatX, repeatY, offset } = layer;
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

function widen({ left, top, right, bottom }: Box, by: number): Box {
  return { left: left - by, top: top - by, right: right + by, bottom: bottom + by };
}
