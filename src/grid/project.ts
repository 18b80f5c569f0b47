import { getWalkerDrawPosition, viewedArea } from "./camera.ts";
import type { Tile } from "./map.ts";
import type { Dimensions } from "./settings.ts";
import { FRAME_MASK, SHEET_SHIFT } from "./sprite-table.ts";
import type { Area } from "./terrain.ts";
import type { Grid, Walker } from "./types.ts";

export interface PixelRectangle extends Tile, Dimensions {}

/** What to cut from which sheet, and where on screen to put it. */
export interface SpriteView {
  sheet: number;
  frame: number;
  source: PixelRectangle;
  bounds: PixelRectangle;
}

const FIXED_ONE = 65_536;

function toPixels({ isometric, tileWidth, tileHeight }: Area, x: number, y: number, out: Tile): Tile {
  out.x = isometric ? ((x - y) * tileWidth) / 2 : x * tileWidth;
  out.y = isometric ? ((x + y) * tileHeight) / 2 : y * tileHeight;
  return out;
}

/**
 * The pixel of a tile's top-left corner, or of the top of its diamond, as seen from `camera`. Tiles may be fractional.
 * Pass `grid.camera.smooth` to scroll between tiles.
 */
export function projectTile(grid: Grid, tile: Tile, camera: Tile = grid.camera.tile): Tile {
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
export function pickTile(grid: Grid, pixel: Tile, camera: Tile = grid.camera.tile): Tile {
  const { isometric, tileWidth, tileHeight } = viewedArea(grid);
  const origin = projectTile(grid, { x: 0, y: 0 }, camera);
  const x = (pixel.x - origin.x) / tileWidth;
  const y = (pixel.y - origin.y) / tileHeight;
  return isometric ? { x: Math.floor(y + x), y: Math.floor(y - x) } : { x: Math.floor(x), y: Math.floor(y) };
}

/** A pixel in 16.16 fixed point. */
export function toFixedPoint({ x, y }: Tile): Tile {
  return { x: Math.round(x * FIXED_ONE), y: Math.round(y * FIXED_ONE) };
}

/** Pixels from a walker's tile to where it is drawn in mid-step. */
export function getDrawOffset(grid: Grid, walker: Walker, out: Tile = { x: 0, y: 0 }): Tile {
  const { x, y } = getWalkerDrawPosition(grid, walker, out);
  return toPixels(walker.floor.area, x - walker.state.tile.x, y - walker.state.tile.y, out);
}

/** A walker's frame, with its bottom centre on the projected point plus the draw offset. Null with no descriptor. */
export function getSpriteView(grid: Grid, walker: Walker, camera: Tile = grid.camera.tile): SpriteView | null {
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
