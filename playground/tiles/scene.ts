import { createParty, type Grid, type GridMap, type Place, spawnWalker, type Tile, type Walker } from "surefoot/grid";
import { PARTY_LOOKS } from "./people.ts";

/** A range of pixels or tiles. The right and bottom are just outside it. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** What one frame is drawn with. The context's units are the map's pixels. */
export interface Frame {
  context: CanvasRenderingContext2D;
  /** The pixels in view. */
  box: Box;
  seconds: number;
  /** Draws the walkers of a layer whose feet are above a row of pixels, unless they are drawn already. */
  drawWalkers(layer: string, above?: number): void;
}

/** One map, and how it looks. */
export interface Scenery {
  map: GridMap;
  background: string;
  /** Walkers that it leaves out are drawn on top. */
  paint(frame: Frame): void;
}

/** Everything that is being played: the town, or a map from a file. */
export interface Scene {
  name: string;
  grid: Grid;
  leader: Walker;
  /** By the grid's names for its maps. */
  sceneries: Map<string, Scenery>;
  /** Where **Go to** leads. */
  places: Map<string, Place>;
  note: string;
}

export const PARTY_TILES_PER_SECOND = 5;

/** Spawns the party, with its followers in line to the left of the leader or on the same tile. Returns the leader. */
export function spawnParty(grid: Grid, start: Place, { inLine = false } = {}): Walker {
  const members = PARTY_LOOKS.map((look, i) => {
    const tile = { ...start, x: start.x - (inLine ? i : 0) };
    return spawnWalker(grid, { tile, tilesPerSecond: PARTY_TILES_PER_SECOND, userData: look });
  });
  return createParty(grid, members).members[0];
}

export function currentScenery({ sceneries, leader }: Scene): Scenery {
  return sceneries.get(leader.state.map) as Scenery;
}

/** The pixel of a point given in tiles. On an isometric map, (0, 0) is the top of the first diamond. */
export function toPixel({ orientation, tileWidth = 16, tileHeight = 16 }: GridMap, x: number, y: number): Tile {
  if (orientation === "isometric") return { x: ((x - y) * tileWidth) / 2, y: ((x + y) * tileHeight) / 2 };
  return { x: x * tileWidth, y: y * tileHeight };
}

export function toTile(
  { orientation, tileWidth = 16, tileHeight = 16 }: GridMap,
  pixelX: number,
  pixelY: number,
): Tile {
  const [x, y] = [pixelX / tileWidth, pixelY / tileHeight];
  if (orientation === "isometric") return { x: Math.floor(y + x), y: Math.floor(y - x) };
  return { x: Math.floor(x), y: Math.floor(y) };
}

/** The box round all four corners of another, once converted. */
export function convertBox({ left, top, right, bottom }: Box, convert: (x: number, y: number) => Tile): Box {
  const corners = [convert(left, top), convert(right, top), convert(left, bottom), convert(right, bottom)];
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

export function boxOf({ x = 0, y = 0, width, height }: Partial<Tile> & { width: number; height: number }): Box {
  return { left: x, top: y, right: x + width, bottom: y + height };
}

export function intersect(a: Box, b: Box): Box {
  const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  return { left, top, right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom) };
}

/** The tiles that a box of pixels touches. */
export function tilesIn(map: GridMap, pixels: Box): Box {
  const tiles = convertBox(pixels, (x, y) => toTile(map, x, y));
  return { ...tiles, right: tiles.right + 1, bottom: tiles.bottom + 1 };
}

/** Adds a shape to the path, from points given as fractions of a tile. */
export function traceOnTile(context: CanvasPath, map: GridMap, tile: Tile, points: number[][]): void {
  for (const [i, [across, down]] of points.entries()) {
    const { x, y } = toPixel(map, tile.x + across, tile.y + down);
    if (i === 0) context.moveTo(x, y);
    else context.lineTo(x, y);
  }
  context.closePath();
}

export function rectangle(left: number, top: number, right: number, bottom: number): number[][] {
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}
