// Every state that a walker can be in, joined by the grid's own steps.
import { CONVEYOR, HEADINGS, type Heading } from "../../../grid/directions.ts";
import { TileFlag } from "../../../grid/maps/map.ts";
import { cellAt, columnOf, type Floor, fits, floorOf, rowOf, type Warp } from "../../../grid/maps/terrain.ts";
import { coversLedge, coversWall, forcedHeading, resolveStep, TILES } from "../../../grid/rules.ts";
import type { Grid, Walker } from "../../../grid/types.ts";
import { type Chart, isBeyond, listParts } from "./chart.ts";
import { createInts, getInt, type Ints, pushInt, setInt } from "./ints.ts";

/** A state is one of these, or the index of the heading in which ice or a conveyor is about to carry the walker. */
export const STANDING = HEADINGS.length;
export const WARPING = STANDING + 1;

/**
 * A node is a cell and a state. Each step of a slide is a node of its own, so that slides which merge share their
 * nodes, and the graph grows only as the map does. The grid is never advanced, so its cells keep their numbers.
 */
export interface TileGraph {
  readonly grid: Grid;
  readonly walker: Walker;
  readonly chart: Chart;
  /** By node. */
  readonly cells: Ints;
  readonly states: Ints;
  /** A node leads to those in `edges` from its own entry here up to the next node's. */
  readonly firstEdges: Ints;
  readonly edges: Ints;
  /** For each state, and then by cell: one more than the node. */
  readonly nodes: Ints[];
  /** How many steps have been tried, and how many may be. */
  steps: number;
  readonly budget: number;
}

export function createGraph(grid: Grid, walker: Walker, chart: Chart, budget: number): TileGraph {
  const [cells, states, firstEdges, edges] = [createInts(), createInts(), createInts(), createInts()];
  const nodes = Array.from({ length: WARPING + 1 }, createInts);
  pushInt(firstEdges, 0);
  return { grid, walker, chart, cells, states, firstEdges, edges, nodes, steps: 0, budget };
}

/** Gives -1 if there is none. */
export function findNode({ nodes }: TileGraph, cell: number, state: number): number {
  return getInt(nodes[state], cell) - 1;
}

function addNode(graph: TileGraph, cell: number, state: number): number {
  const known = findNode(graph, cell, state);
  if (known >= 0) return known;
  pushInt(graph.states, state);
  setInt(graph.nodes[state], cell, graph.states.size);
  return pushInt(graph.cells, cell);
}

function tryStep(graph: TileGraph, cell: number, heading: Heading): boolean {
  const { grid, walker } = graph;
  const { terrain } = grid;
  graph.steps++;
  return resolveStep(
    grid,
    walker,
    floorOf(terrain, cell),
    columnOf(terrain, cell),
    rowOf(terrain, cell),
    heading,
    TILES,
  );
}

/** The node of a walker that has come onto a tile by a step, or with no `arrival`, that was put there. */
export function arrive(graph: TileGraph, floor: Floor, x: number, y: number, arrival?: Heading): number {
  const { grid, walker, chart } = graph;
  const { terrain } = grid;
  if (floor.area === chart.area && chart.rim.length > 0 && isBeyond(chart, x, y)) {
    return arrive(graph, floor.area.floors[0], chart.rim[0].x, chart.rim[0].y);
  }
  const cell = cellAt(terrain, floor, x, y);
  const exit = arrival && terrain.warps.get(cell);
  if (exit && fits(exit.floor.area, walker, exit.x, exit.y)) return addNode(graph, cell, WARPING);
  const carry = forcedHeading(terrain.flags[cell], arrival);
  return addNode(graph, cell, carry && tryStep(graph, cell, carry) ? carry.index : STANDING);
}

function addStep(graph: TileGraph, cell: number, heading: Heading): void {
  if (!tryStep(graph, cell, heading)) return;
  const { floor, x, y } = graph.grid.landing;
  pushInt(graph.edges, arrive(graph, floor, x, y, heading));
}

function expand(graph: TileGraph, node: number, gate: number): void {
  const { grid, walker, chart, edges } = graph;
  const cell = graph.cells.items[node];
  const state = graph.states.items[node];
  if (state === WARPING) {
    const { floor, x, y } = grid.terrain.warps.get(cell) as Warp;
    pushInt(edges, arrive(graph, floor, x, y));
  } else if (state === STANDING) {
    for (let i = 0; i < walker.settings.directions; i++) addStep(graph, cell, HEADINGS[i]);
  } else addStep(graph, cell, HEADINGS[state]);
  if (node === gate) {
    const [floor] = chart.area.floors;
    for (const { x, y } of chart.rim) if (canStand(graph, floor, x, y)) pushInt(edges, arrive(graph, floor, x, y));
  }
  pushInt(graph.firstEdges, edges.size);
}

export function canStand({ grid: { terrain }, walker }: TileGraph, floor: Floor, x: number, y: number): boolean {
  return (
    fits(floor.area, walker, x, y) &&
    !coversWall(terrain, walker, floor, x, y) &&
    !coversLedge(terrain, walker, floor, x, y)
  );
}

/** Whether a tile is ground on which a walker could stay, however it came. */
function isPlain(graph: TileGraph, floor: Floor, x: number, y: number): boolean {
  const { terrain } = graph.grid;
  const cell = cellAt(terrain, floor, x, y);
  const leadsOn = terrain.flags[cell] & (CONVEYOR | TileFlag.ice) || terrain.warps.has(cell);
  return !leadsOn && !terrain.transitions.has(cell) && canStand(graph, floor, x, y);
}

/** Adds all plain ground, and all that it and the nodes so far lead to. Returns false if the budget ran out. */
export function explore(graph: TileGraph): boolean {
  const { chart, cells, firstEdges } = graph;
  const { floors } = chart.area;
  const gate = chart.rim.length > 0 ? arrive(graph, floors[0], chart.rim[0].x, chart.rim[0].y) : -1;
  function expandAll(): boolean {
    while (firstEdges.size <= cells.size && graph.steps < graph.budget) expand(graph, firstEdges.size - 1, gate);
    return firstEdges.size > cells.size;
  }
  for (const floor of floors) {
    for (const { left, top, right, bottom } of listParts(chart)) {
      for (let y = top; y < bottom; y++) {
        for (let x = left; x < right; x++) if (isPlain(graph, floor, x, y)) arrive(graph, floor, x, y);
        if (!expandAll()) return false;
      }
    }
  }
  return true;
}

export function listNext({ edges, firstEdges }: TileGraph, node: number): Int32Array {
  return edges.items.subarray(firstEdges.items[node], firstEdges.items[node + 1]);
}
