import { createHeap, type Heap, popHeap, pushHeap } from "../../base/heap.ts";
import { countSteps, HEADINGS, type Heading, reverseOf } from "../directions.ts";
import { TileFlag } from "../maps/map.ts";
import { findBargain } from "../maps/streaming/parts.ts";
import {
  CELL_SHIFT,
  cellAt,
  columnOf,
  contains,
  enlarge,
  floorOf,
  NOWHERE,
  PAGE_MASK,
  PAGE_SHIFT,
  rowOf,
  type Terrain,
} from "../maps/terrain.ts";
import { forcedHeading, resolveStep, TILES, WALKERS } from "../rules.ts";
import type { TilePathStep } from "../types.ts";
import { type Goal, isSealed } from "./goal.ts";

/** A* over a terrain's cells. Its arrays are kept between searches and never cleared: each search has its own stamp. */
export interface Search {
  /** For each cell: the stamp, whether it is closed, and the index of the heading that led to it. */
  marks: Int32Array;
  costs: Float64Array;
  parents: Int32Array;
  stamp: number;
  frontier: Heap;
  /** Cells as promising as the one in hand. Taking the newest first runs straight at the goal and spares the heap. */
  ties: number[];
  /** The estimate for the whole path through the cell in hand, and the cost of the move being offered. */
  bound: number;
  moveCost: number;
  /** The cell that reached the goal, or else came closest. */
  best: number;
  /** Whether a move was dropped for passing the goal's `maxCost`. */
  isCutShort: boolean;
  /** Where a search that met `maxTiles` would go on from: the cell in hand or else NOWHERE, and its counts. */
  next: number;
  looked: number;
  doubt: number;
  bestSteps: number;
}

export type Outcome = "found" | "sealed" | "exhausted" | "tooFar";

const HEADING_MASK = 7;
const CLOSED = 8;
const STAMP = 16;
const LAST_STAMP = 0x3fff_fff0;
/** Costs this close are equal. */
const TIE = 1e-9;
/** Among equal estimates, this favours the cell nearer the goal. */
const NEARER = 1e-12;
/** A search stops this often to ask if the goal is sealed, at a small share of its own cost so far. */
const FIRST_DOUBT = 2048;
const DOUBT_GROWTH = 4;
const DOUBT_SHARE = 32;

export function createSearch(): Search {
  return {
    marks: new Int32Array(0),
    costs: new Float64Array(0),
    parents: new Int32Array(0),
    stamp: 0,
    frontier: createHeap(),
    ties: [],
    bound: Infinity,
    moveCost: Infinity,
    best: NOWHERE,
    isCutShort: false,
    next: NOWHERE,
    looked: 0,
    doubt: FIRST_DOUBT,
    bestSteps: Infinity,
  };
}

export function runSearch(search: Search, goal: Goal): Outcome {
  begin(search, goal.grid.terrain, goal.walker.cell);
  return explore(search, goal, 0, FIRST_DOUBT, Infinity);
}

/** Goes on with a search that met `maxTiles`, which has since been raised. It ends as if it had never stopped. */
export function resumeSearch(search: Search, goal: Goal): Outcome {
  search.marks[search.next] &= ~CLOSED;
  search.ties.push(search.next);
  search.next = NOWHERE;
  return explore(search, goal, search.looked, search.doubt, search.bestSteps);
}

function explore(search: Search, goal: Goal, looked: number, doubt: number, bestSteps: number): Outcome {
  const { walker, grid } = goal;
  const { terrain } = grid;
  const { frontier, ties } = search;
  const isPlain = hasPlainMoves(goal);
  const { stream } = walker.floor.area;

  while (ties.length > 0 || frontier.size > 0) {
    if (ties.length === 0) search.bound = frontier.keys[0];
    const cell = ties.length > 0 ? (ties.pop() as number) : popHeap(frontier);
    if (search.marks[cell] & CLOSED) continue;
    search.marks[cell] |= CLOSED;

    const x = columnOf(terrain, cell);
    const y = rowOf(terrain, cell);
    const steps = countSteps(walker.settings.directions, goal.x - x, goal.y - y);
    const isWarp = terrain.warps.size > 0 && cell !== walker.cell && terrain.warps.has(cell);
    // A warp would take the walker off its path, so one is entered only if it is the very target.
    if (isWarp && steps > 0) continue;
    if (steps <= bestSteps && (!goal.floor || goal.floor === floorOf(terrain, cell))) {
      if (steps < bestSteps || search.costs[cell] < search.costs[search.best]) search.best = cell;
      bestSteps = steps;
      if (steps <= goal.within) return "found";
    }
    if (isWarp) continue;
    if (++looked > goal.maxTiles) {
      Object.assign(search, { next: cell, looked: looked - 1, doubt, bestSteps });
      return "tooFar";
    }
    if (looked === doubt) {
      if (isSealed(goal, doubt / DOUBT_SHARE)) return "sealed";
      doubt *= DOUBT_GROWTH;
    }
    expand(search, goal, cell, x, y, isPlain);
    // Only the maps that this search enters count, so that its result does not depend on what else is loaded.
    if (stream && findBargain(stream.parts, x, y) < goal.leastCost) {
      goal.leastCost = findBargain(stream.parts, x, y);
      bestSteps = Infinity;
      begin(search, terrain, walker.cell);
    }
  }
  return search.isCutShort ? "tooFar" : "exhausted";
}

function begin(search: Search, terrain: Terrain, start: number): void {
  makeRoom(search, terrain);
  if (search.stamp === LAST_STAMP) search.marks.fill(0);
  search.stamp = (search.stamp % LAST_STAMP) + STAMP;
  search.frontier.size = 0;
  search.ties.length = 0;
  search.ties.push(start);
  search.bound = 0;
  search.best = start;
  search.isCutShort = false;
  search.next = NOWHERE;
  search.marks[start] = search.stamp;
  search.costs[start] = 0;
  search.parents[start] = NOWHERE;
}

function makeRoom(search: Search, { flags }: Terrain): void {
  if (search.marks.length === flags.length) return;
  search.marks = enlarge(search.marks, new Int32Array(flags.length));
  search.costs = enlarge(search.costs, new Float64Array(flags.length));
  search.parents = enlarge(search.parents, new Int32Array(flags.length));
}

/** Whether a straight step between two tiles with no flags and nobody on them is sure to be allowed. */
function hasPlainMoves({ grid, walker, obstacles, zone }: Goal): boolean {
  const { width, height } = walker.settings.footprint;
  const isAloneOnTile = !(obstacles & WALKERS) || (grid.widest === 1 && grid.settings.blocking !== "bothTiles");
  return width === 1 && height === 1 && (obstacles & TILES) !== 0 && isAloneOnTile && !zone;
}

function expand(search: Search, goal: Goal, cell: number, x: number, y: number, isPlain: boolean): void {
  const { terrain } = goal.grid;
  const floor = floorOf(terrain, cell);
  const isBare = isPlain && terrain.flags[cell] === 0;
  for (let index = goal.walker.settings.directions - 1; index >= 0; index--) {
    const heading = HEADINGS[index];
    const toX = x + heading.x;
    const toY = y + heading.y;
    if (isBare) {
      const isSamePage =
        ((((cell & PAGE_MASK) + heading.x) | (((cell >> PAGE_SHIFT) & PAGE_MASK) + heading.y)) & ~PAGE_MASK) === 0;
      if (!isSamePage && !contains(floor.area, toX, toY)) continue;
      const next = isSamePage ? cell + (heading.y << PAGE_SHIFT) + heading.x : cellAt(terrain, floor, toX, toY);
      const flags = terrain.flags[next];
      if (flags & TileFlag.solid) continue;
      const isTaken = goal.obstacles & WALKERS && terrain.standing[next] !== 0;
      if (index < 4 && flags === 0 && !isTaken && !(terrain.transitions.size > 0 && terrain.transitions.has(next))) {
        search.moveCost = terrain.costs[next];
        if (terrain.sideCosts.size > 0) search.moveCost = findEntryCost(terrain, next, heading);
        offer(search, goal, cell, next, toX, toY, index);
        continue;
      }
    }
    const rest = traceMove(search, goal, cell, heading);
    if (rest !== NOWHERE) offer(search, goal, cell, rest, columnOf(terrain, rest), rowOf(terrain, rest), index);
  }
}

/** The cell where a step and any slide after it end, with their cost in `moveCost`. */
function traceMove(search: Search, { grid, walker, obstacles, zone }: Goal, from: number, first: Heading): number {
  const { terrain, landing } = grid;
  let cell = from;
  let heading: Heading | undefined = first;
  let marker = NOWHERE;
  search.moveCost = 0;
  for (let steps = 1; heading; steps++) {
    const floor = floorOf(terrain, cell);
    if (!resolveStep(grid, walker, floor, columnOf(terrain, cell), rowOf(terrain, cell), heading, obstacles)) break;
    cell = cellAt(terrain, landing.floor, landing.x, landing.y);
    const cost = terrain.sideCosts.size > 0 ? findEntryCost(terrain, cell, heading) : terrain.costs[cell];
    search.moveCost += cost * heading.length * landing.tiles;
    if (zone && !zone(landing.x, landing.y, landing.floor.name, floor.area.name)) return NOWHERE;
    if (terrain.warps.has(cell)) break;
    // Meeting a marker again means a loop. Moving it after 1, 2, 4... steps finds a loop of any length.
    const visit = cell * HEADINGS.length + heading.index;
    if (visit === marker) return NOWHERE;
    if ((steps & (steps - 1)) === 0) marker = visit;
    heading = obstacles & TILES ? forcedHeading(terrain.flags[cell], heading) : undefined;
  }
  return cell === from ? NOWHERE : cell;
}

function findEntryCost({ costs, sideCosts }: Terrain, cell: number, heading: Heading): number {
  return sideCosts.get(cell)?.[reverseOf(heading).name] ?? costs[cell];
}

function offer(search: Search, goal: Goal, from: number, cell: number, x: number, y: number, heading: number): void {
  if (cell >= search.marks.length) makeRoom(search, goal.grid.terrain);
  const cost = search.costs[from] + search.moveCost;
  const mark = search.marks[cell];
  if (mark >= search.stamp && (mark & CLOSED || cost >= search.costs[cell] - TIE)) return;
  if (cost > goal.maxCost + TIE) {
    search.isCutShort = true;
    return;
  }
  search.marks[cell] = search.stamp | heading;
  search.costs[cell] = cost;
  search.parents[cell] = from;

  const { within, walker } = goal;
  const across = Math.abs(goal.x - x);
  const along = Math.abs(goal.y - y);
  const distance =
    walker.settings.directions === 4
      ? Math.max(across + along - within, 0)
      : Math.max(across - within, along - within, 0) + (Math.SQRT2 - 1) * Math.max(Math.min(across, along) - within, 0);
  const ahead = distance * goal.leastCost;
  if (cost + ahead <= search.bound + TIE) search.ties.push(cell);
  else {
    search.frontier.key = cost + ahead + ahead * NEARER;
    pushHeap(search.frontier, cell);
  }
}

/** Whether any search later than the one with `stamp` has reached a page. */
export function isPageSearched({ marks }: Search, page: number, stamp: number): boolean {
  return marks.subarray(page << CELL_SHIFT, (page + 1) << CELL_SHIFT).some((mark) => mark >= stamp + STAMP);
}

/** The moves that lead to the best cell of the latest search. */
export function listSteps({ best, parents, marks }: Search, terrain: Terrain): TilePathStep[] {
  const steps: TilePathStep[] = [];
  for (let cell = best; parents[cell] !== NOWHERE; cell = parents[cell]) {
    const direction = HEADINGS[marks[cell] & HEADING_MASK].name;
    steps.push({ x: columnOf(terrain, cell), y: rowOf(terrain, cell), layer: floorOf(terrain, cell).name, direction });
  }
  return steps.reverse();
}
