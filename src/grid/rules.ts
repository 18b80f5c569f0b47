import { CONVEYOR, FLOW_SHIFT, flowOf, HEADING, type Heading, headingOf, LEDGE } from "./directions.ts";
import { TileFlag } from "./maps/map.ts";
import { cellAt, type Floor, fits, flagsAt, type Terrain } from "./maps/terrain.ts";
import { findBlocker } from "./occupancy.ts";
import type { Grid, Walker } from "./types.ts";

/** What a step has to mind, as bits. The map's edge always counts. */
export const TILES = 1;
export const WALKERS = 2;
/** For searches alone: plan as if no tile led to another layer. */
export const ONE_LAYER = 4;

/** The outcome of a grid's latest `resolveStep`. */
export interface Landing {
  x: number;
  y: number;
  floor: Floor;
  /** More than 1 for a hop. */
  tiles: number;
  /** Who is in the way, if that is why the step was refused. */
  blocker: Walker | null;
}

export function createLanding(): Landing {
  return { x: 0, y: 0, floor: undefined as unknown as Floor, tiles: 1, blocker: null };
}

export function obstaclesFor(grid: Grid, walker: Walker): number {
  return (walker.settings.ignoresTiles ? 0 : TILES) | (grid.settings.blocking || grid.hasBlocks ? WALKERS : 0);
}

/** Whether a walker at (x, y) could take a step, and in `grid.landing` where to. Walking and searching both ask here. */
export function resolveStep(
  grid: Grid,
  walker: Walker,
  floor: Floor,
  x: number,
  y: number,
  heading: Heading,
  obstacles: number,
): boolean {
  const { terrain, landing } = grid;
  const mindsTiles = (obstacles & TILES) !== 0;
  landing.blocker = null;
  landing.tiles = 0;
  do {
    if (!canCross(terrain, walker, floor, x, y, heading, obstacles)) return false;
    x += heading.x;
    y += heading.y;
    landing.tiles++;
  } while (mindsTiles && coversLedge(terrain, walker, floor, x, y));

  landing.x = x;
  landing.y = y;
  const mayChangeLayer = terrain.transitions.size > 0 && !(obstacles & ONE_LAYER);
  landing.floor = (mayChangeLayer && terrain.transitions.get(cellAt(terrain, floor, x, y))) || floor;
  if (obstacles & WALKERS) landing.blocker = findBlocker(grid, walker, landing.floor, x, y);
  return landing.blocker === null;
}

/** Whether the map lets a walker move by one tile. */
export function canCross(
  terrain: Terrain,
  walker: Walker,
  floor: Floor,
  x: number,
  y: number,
  heading: Heading,
  obstacles: number,
): boolean {
  if (!fits(floor.area, walker, x + heading.x, y + heading.y)) return false;
  if (!(obstacles & TILES)) return true;
  if (heading.x === 0 || heading.y === 0) return canCrossStraight(terrain, walker, floor, x, y, heading);

  const { cutCorners, footprint } = walker.settings;
  const covered = gather(terrain, floor, x + heading.x, y + heading.y, footprint.width, footprint.height);
  if (covered & LEDGE) return false;
  if (covered & heading.corner && isCornerClosed(terrain, walker, floor, x, y, heading)) return false;
  if (cutCorners === "always") return canCutCorner(terrain, walker, floor, x, y, heading);
  const across = headingOf(heading.x, 0) as Heading;
  const along = headingOf(0, heading.y) as Heading;
  const isOpen = canGoRound(terrain, walker, floor, x, y, across, along);
  if (isOpen === (cutCorners === "oneSide")) return isOpen;
  return canGoRound(terrain, walker, floor, x, y, along, across);
}

/** Whether the tile that a diagonal step's leading corner comes into bars it. On a conveyor, those bits are a direction. */
function isCornerClosed(
  terrain: Terrain,
  walker: Walker,
  floor: Floor,
  x: number,
  y: number,
  heading: Heading,
): boolean {
  const { width, height } = walker.settings.footprint;
  const flags = flagsAt(terrain, floor, heading.x > 0 ? x + width : x - 1, heading.y > 0 ? y + height : y - 1);
  return (flags & (heading.corner | CONVEYOR)) === heading.corner;
}

function canGoRound(
  terrain: Terrain,
  walker: Walker,
  floor: Floor,
  x: number,
  y: number,
  first: Heading,
  second: Heading,
): boolean {
  return (
    canCrossStraight(terrain, walker, floor, x, y, first) &&
    !coversLedge(terrain, walker, floor, x + first.x, y + first.y) &&
    canCrossStraight(terrain, walker, floor, x + first.x, y + first.y, second)
  );
}

function canCrossStraight(
  terrain: Terrain,
  walker: Walker,
  floor: Floor,
  x: number,
  y: number,
  heading: Heading,
): boolean {
  const { width, height } = walker.settings.footprint;
  const edgeX = heading.x > 0 ? x + width - 1 : x;
  const edgeY = heading.y > 0 ? y + height - 1 : y;
  const isSideways = heading.y === 0;
  // Sideways, only the feet mind exit flags, so that a tall walker's head may overlap scenery.
  const leaving = isSideways
    ? flagsAt(terrain, floor, edgeX, y + height - 1)
    : gather(terrain, floor, x, edgeY, width, 1);
  if (leaving & heading.exit) return false;

  let beside = 0;
  for (let i = 0; i < (isSideways ? height : width); i++) {
    const flags = flagsAt(terrain, floor, edgeX + (isSideways ? heading.x : i), edgeY + (isSideways ? i : heading.y));
    if (flags & (walker.solidMask | heading.entry)) return false;
    if (flags & LEDGE && !((flags >> FLOW_SHIFT) & heading.exit)) return false;
    if (beside !== 0 && isFenced(beside, flags, isSideways)) return false;
    beside = flags;
  }
  return true;
}

/** Whether a fence runs between a tile and the next, below it or to its right. No large walker may straddle one. */
function isFenced(first: number, next: number, isBelow: boolean): boolean {
  const onward = isBelow ? HEADING.down : HEADING.right;
  const back = isBelow ? HEADING.up : HEADING.left;
  return (first & back.entry) !== 0 && (next & onward.entry) !== 0;
}

function canCutCorner(terrain: Terrain, walker: Walker, floor: Floor, x: number, y: number, heading: Heading): boolean {
  const { width, height } = walker.settings.footprint;
  const leaving = flagsAt(terrain, floor, heading.x > 0 ? x + width - 1 : x, heading.y > 0 ? y + height - 1 : y);
  const column = gather(terrain, floor, heading.x > 0 ? x + width : x - 1, y + heading.y, 1, height);
  const row = gather(terrain, floor, x + heading.x, heading.y > 0 ? y + height : y - 1, width, 1);
  return !(leaving & heading.exit) && !((column | row) & (walker.solidMask | heading.entry));
}

export function coversLedge(terrain: Terrain, walker: Walker, floor: Floor, x: number, y: number): boolean {
  const { width, height } = walker.settings.footprint;
  return (gather(terrain, floor, x, y, width, height) & LEDGE) !== 0;
}

export function coversWall(terrain: Terrain, walker: Walker, floor: Floor, x: number, y: number): boolean {
  const { width, height } = walker.settings.footprint;
  return (gather(terrain, floor, x, y, width, height) & walker.solidMask) !== 0;
}

/** Every flag found in a rectangle of tiles. */
function gather(terrain: Terrain, floor: Floor, left: number, top: number, width: number, height: number): number {
  let flags = 0;
  for (let y = top; y < top + height; y++) {
    for (let x = left; x < left + width; x++) flags |= flagsAt(terrain, floor, x, y);
  }
  return flags;
}

/** Which way a tile with these flags sends a walker on. `arrival` is how it came, if it is still moving. */
export function forcedHeading(flags: number, arrival: Heading | undefined): Heading | undefined {
  if (flags & CONVEYOR) return flowOf(flags);
  return flags & TileFlag.ice ? arrival : undefined;
}
