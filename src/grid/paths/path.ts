import { checkText, nullable, whole } from "../../base/kinds.ts";
import { NO_OPTIONS, type OptionTable } from "../../base/options.ts";
import * as check from "../checks.ts";
import { countSteps } from "../directions.ts";
import { checkFits, checkWalker, findFloor } from "../maps/places.ts";
import { cellAt } from "../maps/terrain.ts";
import { unloadIfDue } from "../maps/unload.ts";
import { checkZone, findZone } from "../maps/zones.ts";
import { refreshBody } from "../occupancy.ts";
import type { SearchLimits } from "../orders/types.ts";
import { obstaclesFor, WALKERS } from "../rules.ts";
import type { Grid, Place, TilePathStep, Walker } from "../types.ts";
import { createWalker } from "../walker.ts";
import { type Goal, isSealed } from "./goal.ts";
import { listSteps, type Outcome, runSearch } from "./search.ts";

/** What `findTilePath` takes. */
export interface TilePathOptions extends Partial<SearchLimits> {
  /** Where to start. Default: where the walker is. */
  from?: Place;
  /** Whether to settle for the closest tile that can be reached. Default: false. */
  nearest?: boolean;
  /** Whether to plan as if nobody were in the way. Default: false. */
  ignoreWalkers?: boolean;
}

/** What a search found. */
export interface TilePath {
  /** `tooFar` if it met `maxTiles` or `maxCost`, or the target is more than 65,536 steps away. */
  result: "found" | "nearest" | "noPath" | "tooFar";
  /** Without the start. Empty for `noPath` and `tooFar`. */
  steps: TilePathStep[];
  /** Each step's length in tiles times the cost of the tile that it ends on, summed. */
  cost: number;
}

interface Query extends SearchLimits {
  nearest: boolean;
  ignoreWalkers: boolean;
}

/** Steps as the crow flies. Even a straight path reads a page of tiles for every few steps. */
const MAX_DISTANCE = 65_536;
/** Tiles spent on ruling out each ring around a target that cannot be reached. */
const RING_BUDGET = 256;

export const SEARCH_LIMITS = {
  within: {
    default: 0,
    check: check.count,
    aka: "(stopping)?Distance|range|ignoreBlockedTarget",
    hint: "It counts steps: 1 is beside the target.",
  },
  maxTiles: { default: 8e6, check: whole(1, Number.MAX_SAFE_INTEGER), aka: "max(Nodes|Iterations)" },
  maxCost: { default: Infinity, range: [0, Infinity], aka: "maxPathLength|max(Distance|Length|Steps)" },
  zone: {
    default: null,
    check: nullable(checkText),
    aka: "isPositionAllowed(Fn)?",
    hint: "It is a name from addZone.",
  },
} satisfies OptionTable<SearchLimits>;

const PATH_OPTIONS = {
  ...SEARCH_LIMITS,
  from: { check: check.place, aka: "start|source" },
  nearest: { default: false, aka: "closest|(allow)?Partial(Path)?|calculateClosestToTarget" },
  ignoreWalkers: { default: false, aka: "ignored?(Chars|Characters)", hint: "It is true or false." },
} satisfies OptionTable<TilePathOptions>;

/** The cheapest path for a walker, by its own rules. A target with no layer is reached on any. */
export function findTilePath(
  grid: Grid,
  walker: Walker,
  target: Place,
  options: TilePathOptions = NO_OPTIONS,
): TilePath {
  checkWalker("findTilePath", grid, walker);
  const query = check.copyOptions("findTilePath", options, PATH_OPTIONS);
  checkZone("findTilePath: zone", grid, query.zone);
  unloadIfDue(grid);
  const searcher = query.from ? createStandIn(grid, walker, query.from) : walker;
  findFloor("findTilePath: target", grid, target, searcher.floor);
  return planPath(grid, searcher, target, query);
}

/** A copy of a walker in another place, which the grid does not know of. */
function createStandIn(grid: Grid, walker: Walker, from: Place): Walker {
  const floor = findFloor("findTilePath: from", grid, from, walker.floor);
  checkFits("findTilePath: from", floor.area, walker, from);
  const standIn = createWalker(walker.id, walker.settings, floor, walker.state.facing);
  Object.assign(standIn.state.tile, { x: from.x, y: from.y });
  standIn.cell = cellAt(grid.terrain, floor, from.x, from.y);
  standIn.party = walker.party;
  refreshBody(grid, standIn);
  return standIn;
}

export function planPath(grid: Grid, walker: Walker, target: Place, options: Query): TilePath {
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
    maxCost: options.maxCost,
    zone: findZone(grid, options.zone),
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
