import * as check from "../checks.ts";
import { type Direction, HEADING, toMapHeading, toScreenHeading } from "../directions.ts";
import type { Point, Rectangle, Tile } from "../maps/map.ts";
import type { Area } from "../maps/terrain.ts";
import type { Grid, Walker } from "../types.ts";
import { getWalkerDrawPosition, viewedArea } from "./camera.ts";
import { FRAME_MASK, SHEET_SHIFT } from "./sprite-table.ts";

/** What to cut from which sheet, and where on screen to put it. */
export interface SpriteView {
  /** The game's number for an image. */
  sheet: number;
  /** Counted along the sheet's rows, from 0. */
  frame: number;
  /** The frame's pixels on the sheet. */
  source: Rectangle;
  /** The pixels to draw it on. */
  bounds: Rectangle;
}

/** Where the view is drawn from: between tiles, unless progress is quantised. */
function viewpoint({ settings, camera }: Grid): Point {
  return settings.progress === "smooth" ? camera.smooth : camera.tile;
}

function toPixels({ isometric, tileWidth, tileHeight }: Area, x: number, y: number, out: Point): Point {
  out.x = isometric ? ((x - y) * tileWidth) / 2 : x * tileWidth;
  out.y = isometric ? ((x + y) * tileHeight) / 2 : y * tileHeight;
  return out;
}

/**
 * The pixel of a tile's top-left corner, or of the top of its diamond. Tiles may be fractional. `camera` is the
 * view's top-left in tiles. Default: `grid.camera.smooth`, or `grid.camera.tile` if progress is quantised.
 */
export function projectTile(grid: Grid, tile: Point, camera: Point = viewpoint(grid)): Point {
  const { bias, view } = grid.settings;
  const area = viewedArea(grid);
  // An isometric view turns about its centre tile, which so stays in the middle of the screen.
  const pivotX = area.isometric && grid.camera.target ? Math.floor(view.width / 2) : 0;
  const pivotY = area.isometric && grid.camera.target ? Math.floor(view.height / 2) : 0;
  const pixel = toPixels(area, tile.x - camera.x - pivotX, tile.y - camera.y - pivotY, { x: 0, y: 0 });
  pixel.x += pivotX * area.tileWidth + bias.x;
  pixel.y += pivotY * area.tileHeight + bias.y;
  return pixel;
}

/** The tile under a pixel: the inverse of `projectTile`. */
export function pickTile(grid: Grid, pixel: Point, camera: Point = viewpoint(grid)): Tile {
  const { isometric, tileWidth, tileHeight } = viewedArea(grid);
  const origin = projectTile(grid, { x: 0, y: 0 }, camera);
  const x = (pixel.x - origin.x) / tileWidth;
  const y = (pixel.y - origin.y) / tileHeight;
  return isometric ? { x: Math.floor(y + x), y: Math.floor(y - x) } : { x: Math.floor(x), y: Math.floor(y) };
}

/** Pixels from a walker's tile to where it is drawn in mid-step. */
export function getDrawOffset(grid: Grid, walker: Walker, out: Point = { x: 0, y: 0 }): Point {
  const { x, y } = getWalkerDrawPosition(grid, walker, out);
  return toPixels(walker.floor.area, x - walker.state.tile.x, y - walker.state.tile.y, out);
}

/** A walker's frame, with its bottom centre on the projected point plus the draw offset. Null with no descriptor. */
export function getSpriteView(grid: Grid, walker: Walker, camera: Point = viewpoint(grid)): SpriteView | null {
  const { sprites } = grid.settings;
  const { sprite } = walker.state;
  if (!sprites || !sprite) return null;
  const { frameWidth: width, frameHeight: height, columns, useOffsets, descriptors } = sprites;
  const frame = sprite.selector & FRAME_MASK;
  const { x, y } = projectTile(grid, getWalkerDrawPosition(grid, walker), camera);
  const offset = (useOffsets && descriptors[walker.settings.descriptor as number].offset) || { x: 0, y: 0 };
  return {
    sheet: sprite.selector >> SHEET_SHIFT,
    frame,
    source: { x: width * (frame % columns), y: height * Math.floor(frame / columns), width, height },
    bounds: { x: x + offset.x - width / 2, y: y + offset.y - height, width, height },
  };
}

/** How a direction of a walker's map looks on the screen. They differ only on an isometric map. */
export function toScreenDirection(walker: Walker, direction: Direction): Direction {
  check.direction("toScreenDirection: direction", direction);
  return walker.floor.area.isometric ? toScreenHeading(HEADING[direction]).name : direction;
}

/** The direction of a walker's map that looks like this one on the screen. */
export function toMapDirection(walker: Walker, direction: Direction): Direction {
  check.direction("toMapDirection: direction", direction);
  return walker.floor.area.isometric ? toMapHeading(HEADING[direction]).name : direction;
}
