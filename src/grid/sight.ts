// Line of sight. It is worked out in whole numbers from the state alone, so it needs no saving.
import { checkFunction, oneOf } from "../base/kinds.ts";
import { NO_OPTIONS, type OptionTable } from "../base/options.ts";
import { copyOptions } from "./checks.ts";
import { HEADING } from "./directions.ts";
import type { Tile } from "./maps/map.ts";
import { checkWalker, findFloor } from "./maps/places.ts";
import { contains, type Floor, flagsAt } from "./maps/terrain.ts";
import { listWalkersAt } from "./occupancy.ts";
import type { Grid, Party, Place, Walker, ZoneTest } from "./types.ts";

/** What `canSee` takes. */
export interface SightOptions {
  /** Tiles as the crow flies, up to 4,096. Default: 4,096. */
  range?: number;
  /** How much it sees round the way that it faces: a line, 90 degrees, 180 or 360. Default: "cone". */
  field?: "line" | "cone" | "half" | "all";
  /** Whether a tile hides what is behind it. Default: those that are solid to the watcher, or have a block on them. */
  isOpaque?: ZoneTest;
}

/** Tiles. A look reads every page of tiles on its way. */
const MAX_RANGE = 4096;

const SIGHT_OPTIONS = {
  range: { default: MAX_RANGE, range: [0, Infinity], aka: "(max)?Distance|radius", hint: "It counts tiles." },
  field: {
    default: "cone",
    check: oneOf("line", "cone", "half", "all"),
    aka: "fov|fieldOfView|angle",
    hint: 'It is "line", "cone", "half" or "all".',
  },
  isOpaque: { check: checkFunction, aka: "opaque|blocksSight|lightPasses" },
} satisfies OptionTable<SightOptions>;

/** Whether a walker sees a place, another walker, or any member of a party, on its own layer. */
export function canSee(
  grid: Grid,
  watcher: Walker,
  target: Walker | Party | Place,
  options: SightOptions = NO_OPTIONS,
): boolean {
  checkWalker("canSee", grid, watcher);
  const { range, field, isOpaque } = copyOptions("canSee", options, SIGHT_OPTIONS);
  const reach = Math.min(range, MAX_RANGE);
  const { floor } = watcher;
  const { tiles, walkers } = readTarget(grid, floor, target);
  const hides = (x: number, y: number): boolean =>
    isOpaque ? isOpaque(x, y, floor.name, floor.area.name) : isBlocked(grid, watcher, walkers, x, y);
  return tiles.some((tile) => {
    const eye = findEye(watcher, tile);
    const [x, y] = [tile.x - eye.x, tile.y - eye.y];
    return x * x + y * y <= reach * reach && isInField(watcher, field, x, y) && isLineClear(eye, tile, hides);
  });
}

/** The tiles that a target covers on a floor, and whose they are. */
function readTarget(
  grid: Grid,
  floor: Floor,
  target: Walker | Party | Place,
): { tiles: Tile[]; walkers: readonly Walker[] } {
  if (!(target instanceof Object && ("members" in target || "state" in target))) {
    const isHere =
      findFloor("canSee: target", grid, target, floor) === floor && contains(floor.area, target.x, target.y);
    return { tiles: isHere ? [target] : [], walkers: [] };
  }
  const walkers = "members" in target ? target.members : [target];
  for (const walker of walkers) checkWalker("canSee", grid, walker);
  return { tiles: walkers.filter((walker) => walker.floor === floor).flatMap(listFootprint), walkers };
}

function listFootprint({ state: { tile }, settings }: Walker): Tile[] {
  const { width, height } = settings.footprint;
  return Array.from({ length: width * height }, (_, i) => ({
    x: tile.x + (i % width),
    y: tile.y + Math.floor(i / width),
  }));
}

/** The tile of a watcher's footprint that is nearest to what it looks at. */
function findEye({ state: { tile }, settings: { footprint } }: Walker, { x, y }: Tile): Tile {
  return {
    x: Math.min(Math.max(x, tile.x), tile.x + footprint.width - 1),
    y: Math.min(Math.max(y, tile.y), tile.y + footprint.height - 1),
  };
}

function isInField({ state }: Walker, field: SightOptions["field"], x: number, y: number): boolean {
  const facing = HEADING[state.facing];
  const ahead = x * facing.x + y * facing.y;
  const aside = Math.abs(x * facing.y - y * facing.x);
  if (field === "line") return ahead >= 0 && aside === 0;
  return field === "all" || ahead >= (field === "cone" ? aside : 0);
}

function isBlocked(grid: Grid, watcher: Walker, targets: readonly Walker[], x: number, y: number): boolean {
  const { floor, solidMask, state } = watcher;
  if (flagsAt(grid.terrain, floor, x, y) & solidMask) return true;
  if (!grid.hasBlocks) return false;
  const standing = listWalkersAt(grid, { x, y, layer: state.layer, map: state.map });
  return standing.some((other) => other.settings.pushable && other !== watcher && !targets.includes(other));
}

/** Tests each tile that the line between two centres passes through, but for those two. It is the same both ways. */
function isLineClear(from: Tile, to: Tile, hides: (x: number, y: number) => boolean): boolean {
  const [columns, rows] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  const [stepX, stepY] = [Math.sign(to.x - from.x), Math.sign(to.y - from.y)];
  let { x, y } = from;
  // Above 0, the line meets the next column before the next row. At 0, it passes through their corner.
  let lead = columns - rows;
  while (x !== to.x || y !== to.y) {
    if (lead === 0 && hides(x + stepX, y) && hides(x, y + stepY)) return false;
    const [isAcross, isAlong] = [lead >= 0, lead <= 0];
    if (isAcross) [x, lead] = [x + stepX, lead - 2 * rows];
    if (isAlong) [y, lead] = [y + stepY, lead + 2 * columns];
    if ((x !== to.x || y !== to.y) && hides(x, y)) return false;
  }
  return true;
}
