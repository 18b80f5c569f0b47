import { count, fillOptions, whole, yesOrNo } from "./checks.ts";
import { countSteps } from "./directions.ts";
import { type Goal, isSealed } from "./goal.ts";
import { checkWalker, findFloor } from "./places.ts";
import { obstaclesFor, WALKERS } from "./rules.ts";
import { listSteps, type Outcome, runSearch } from "./search.ts";
import type { Grid, Place, TilePathStep, Walker } from "./types.ts";

export interface TilePathOptions {
  /** How many steps from the target is near enough. Default: 0. */
  within: number;
  /** Whether to settle for the closest tile that can be reached. Default: false. */
  nearest: boolean;
  /** Whether to plan as if nobody were in the way. Default: false. */
  ignoreWalkers: boolean;
  /** The most tiles to look at before giving up with `tooFar`. Default: 8 million. */
  maxTiles: number;
}

export interface TilePath {
  result: "found" | "nearest" | "noPath" | "tooFar";
  /** Without the start. Empty for `noPath` and `tooFar`. */
  steps: TilePathStep[];
  /** Each step's length in tiles times the cost of the tile that it ends on, summed. */
  cost: number;
}

export const DEFAULT_MAX_TILES = 8e6;
/** Steps as the crow flies. Even a straight path reads a page of tiles for every few steps. */
const MAX_DISTANCE = 65_536;
/** Tiles spent on ruling out each ring around a target that cannot be reached. */
const RING_BUDGET = 256;

export const maxTiles = whole(1, Number.MAX_SAFE_INTEGER);
const DEFAULTS: TilePathOptions = { within: 0, nearest: false, ignoreWalkers: false, maxTiles: DEFAULT_MAX_TILES };
const CHECKS = { within: count, nearest: yesOrNo, ignoreWalkers: yesOrNo, maxTiles };

/** The cheapest path from a walker's tile, by its own rules. A target with no layer is reached on any. */
export function findTilePath(
  grid: Grid,
  walker: Walker,
  target: Place,
  options: Partial<TilePathOptions> = {},
): TilePath {
  checkWalker("findTilePath", grid, walker);
  findFloor("findTilePath: target", grid, target, walker.floor);
  return planPath(grid, walker, target, fillOptions("findTilePath", DEFAULTS, options, CHECKS));
}

export function planPath(grid: Grid, walker: Walker, target: Place, options: TilePathOptions): TilePath {
  const { area } = walker.floor;
  if (target.map !== undefined && target.map !== area.name) return { result: "noPath", steps: [], cost: 0 };
  const goal: Goal = {
    grid,
    walker,
    x: target.x,
    y: target.y,
    floor: area.floors.find((floor) => floor.name === target.layer),
    within: options.within,
    obstacles: obstaclesFor(grid, walker) & ~(options.ignoreWalkers ? WALKERS : 0),
    maxTiles: options.maxTiles,
  };
  const outcome = search(goal, options.nearest);
  if (outcome === "refused") return { result: "tooFar", steps: [], cost: 0 };
  const isFound = outcome === "found" && goal.within === options.within;
  if (!isFound && !options.nearest) return { result: outcome === "tooFar" ? "tooFar" : "noPath", steps: [], cost: 0 };
  const steps = listSteps(grid.search, grid.terrain);
  return { result: isFound ? "found" : "nearest", steps, cost: grid.search.costs[grid.search.best] };
}

/** With `mayWiden`, a sealed goal grows by a ring of tiles at a time until it is not. */
function search(goal: Goal, mayWiden: boolean): Outcome | "refused" {
  const { state, settings } = goal.walker;
  const distance = countSteps(settings.directions, goal.x - state.tile.x, goal.y - state.tile.y);
  if (!mayWiden && isSealed(goal, 0)) return "sealed";
  if (distance - goal.within > MAX_DISTANCE) return "refused";
  for (let budget = 0; ; budget = RING_BUDGET) {
    while (mayWiden && isSealed(goal, budget)) goal.within++;
    const outcome = runSearch(goal.grid.search, goal);
    if (outcome !== "sealed" || !mayWiden) return outcome;
    goal.within++;
  }
}
