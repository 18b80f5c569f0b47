import { checkText, nullable, whole } from "../../base/kinds.ts";
import { NO_OPTIONS, type OptionTable } from "../../base/options.ts";
import * as check from "../checks.ts";
import { countSteps } from "../directions.ts";
import type { Tile } from "../maps/map.ts";
import { checkFits, checkWalker, findFloor } from "../maps/places.ts";
import { cellAt, type Floor } from "../maps/terrain.ts";
import { unloadIfDue } from "../maps/unload.ts";
import { checkZone, findZone } from "../maps/zones.ts";
import { refreshBody } from "../occupancy.ts";
import type { SearchLimits } from "../orders/types.ts";
import { ONE_LAYER, obstaclesFor, WALKERS } from "../rules.ts";
import type { Grid, Place, TilePathStep, Walker } from "../types.ts";
import { createWalker } from "../walker.ts";
import { type Goal, isSealed } from "./goal.ts";
import { listSteps, type Outcome, runSearch, type Search } from "./search.ts";
import { surround } from "./surround.ts";

/** What `findTilePath` takes. */
export interface TilePathOptions extends Partial<SearchLimits> {
  /** Where to start. Default: where the walker is. */
  from?: Place;
  /** Whether to settle for the closest tile that can be reached. Default: false. */
  nearest?: boolean;
  /** Whether to plan as if nobody were in the way. Default: false. */
  ignoreWalkers?: boolean;
  /** Whether to plan as if open ground lay all round the map. No walker can go there. Default: false. */
  ignoreMapBounds?: boolean;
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

export interface Query extends SearchLimits {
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
  ignoreLayers: { default: false },
} satisfies OptionTable<SearchLimits>;

const PATH_OPTIONS = {
  ...SEARCH_LIMITS,
  from: { check: check.place, aka: "start|source" },
  nearest: { default: false, aka: "closest|(allow)?Partial(Path)?|calculateClosestToTarget" },
  ignoreWalkers: { default: false, aka: "ignored?(Chars|Characters)", hint: "It is true or false." },
  ignoreMapBounds: { default: false },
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
  const from = query.from ?? walker.state.tile;
  const floor = query.from ? findFloor("findTilePath: from", grid, from, walker.floor) : walker.floor;
  findFloor("findTilePath: target", grid, target, floor);
  if (!query.ignoreMapBounds)
    return planPath(grid, query.from ? createStandIn(grid, walker, floor, from) : walker, target, query);
  const wider = surround(grid, floor, [from, target]);
  return planPath(wider.grid, createStandIn(wider.grid, walker, wider.floor, from), target, query);
}

/** A copy of a walker in another place, which the grid does not know of. */
function createStandIn(grid: Grid, walker: Walker, floor: Floor, from: Tile): Walker {
  checkFits("findTilePath: from", floor.area, walker, from);
  const standIn = createWalker(walker.id, walker.settings, floor, walker.state.facing);
  Object.assign(standIn.state.tile, { x: from.x, y: from.y });
  standIn.cell = cellAt(grid.terrain, floor, from.x, from.y);
  standIn.party = walker.party;
  refreshBody(grid, standIn);
  return standIn;
}

export function planPath(grid: Grid, walker: Walker, target: Place, query: Query): TilePath {
  const goal = createGoal(grid, walker, target, query);
  if (!goal) return { result: "noPath", steps: [], cost: 0 };
  return readPath(grid.search, goal, query, pursue(grid.search, goal, query.nearest));
}

/** Null for a target on another map. */
export function createGoal(grid: Grid, walker: Walker, target: Place, query: Query): Goal | null {
  const { area } = walker.floor;
  if (target.map !== undefined && target.map !== area.name) return null;
  return {
    grid,
    walker,
    x: target.x,
    y: target.y,
    floor: query.ignoreLayers ? undefined : area.floors.find((floor) => floor.name === target.layer),
    within: query.within,
    obstacles:
      (obstaclesFor(grid, walker) & ~(query.ignoreWalkers ? WALKERS : 0)) | (query.ignoreLayers ? ONE_LAYER : 0),
    maxTiles: query.maxTiles,
    maxCost: query.maxCost,
    leastCost: area.leastCost,
    zone: findZone(grid, query.zone),
  };
}

export function readPath(search: Search, goal: Goal, query: Query, outcome: Outcome | "refused"): TilePath {
  if (outcome === "refused") return { result: "tooFar", steps: [], cost: 0 };
  const isFound = outcome === "found" && goal.within === query.within;
  if (!isFound && !query.nearest) return { result: outcome === "tooFar" ? "tooFar" : "noPath", steps: [], cost: 0 };
  const steps = listSteps(search, goal.grid.terrain);
  return { result: isFound ? "found" : "nearest", steps, cost: search.costs[search.best] };
}

/** With `mayWiden`, a sealed goal grows by a ring of tiles at a time until it is not. */
export function pursue(search: Search, goal: Goal, mayWiden: boolean): Outcome | "refused" {
  const { state, settings } = goal.walker;
  const distance = countSteps(settings.directions, goal.x - state.tile.x, goal.y - state.tile.y);
  if (!mayWiden && isSealed(goal, 0)) return "sealed";
  if (distance - goal.within > MAX_DISTANCE) return "refused";
  while (mayWiden && isSealed(goal, 0)) goal.within++;
  let outcome = runSearch(search, goal);
  while (mayWiden && outcome === "sealed") outcome = widen(search, goal);
  return outcome;
}

/** Searches again, for the next ring round a sealed goal that may be open. */
export function widen(search: Search, goal: Goal): Outcome {
  do goal.within++;
  while (isSealed(goal, RING_BUDGET));
  return runSearch(search, goal);
}
