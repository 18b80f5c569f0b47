// Spawns, warps, objects and ground that no walker gets to.
import { groupBy } from "../../../base/group.ts";
import { countSteps } from "../../../grid/directions.ts";
import { placeOfCell } from "../../../grid/maps/places.ts";
import type { Terrain } from "../../../grid/maps/terrain.ts";
import { count } from "../../report/words.ts";
import { findNode, listNext, STANDING, type TileGraph } from "../graph/graph.ts";
import { createInts, findSet, getInt, type Ints, joinSets } from "../graph/ints.ts";
import type { Reach } from "../graph/reach.ts";
import { type Goal, isReached } from "../marks/goals.ts";
import { type Crossing, explainCrossing, findCrossings } from "./barriers.ts";
import { createPatch, growPatch, measurePatch, type Patch, type TileDraft } from "./draft.ts";

/** Tiles of ground that are worth a note, and within which a spawn is shut in. */
const MIN_GROUND = 20;
const CLOSET = 15;

/** What a reach leaves out. */
export interface Remainder {
  graph: TileGraph;
  reach: Reach;
  /** Sets of cells that steps join. */
  regions: Ints;
  /** By region. */
  findCrossing(region: number): Crossing | undefined;
}

export function findRemainder(graph: TileGraph, reach: Reach): Remainder {
  const { items, size } = graph.cells;
  const regions = createInts();
  for (let node = 0; node < size; node++) {
    if (getInt(reach.visits, items[node])) continue;
    for (const next of listNext(graph, node))
      if (!getInt(reach.visits, items[next])) joinSets(regions, items[node], items[next]);
  }
  let crossings: Map<number, Crossing> | undefined;
  function findCrossing(region: number): Crossing | undefined {
    crossings ??= findCrossings(graph, reach, regions);
    return crossings.get(region);
  }
  return { graph, reach, regions, findCrossing };
}

/** The regions in which a goal would be reached, the nearest first. A goal deep in a wall has none. */
function listRegions({ graph, regions, findCrossing }: Remainder, { on, beside }: Goal): number[] {
  const open = [...on, ...beside].filter((cell) => !(graph.grid.terrain.flags[cell] & graph.walker.solidMask));
  const distanceTo = (region: number): number => findCrossing(region)?.steps ?? Number.MAX_SAFE_INTEGER;
  return [...new Set(open.map((cell) => findSet(regions, cell)))].sort((a, b) => distanceTo(a) - distanceTo(b));
}

function nameGoals([{ role, name }, ...others]: readonly Goal[]): string {
  if (others.length > 0) return `${others.length + 1} objects called "${name}"`;
  return name ? `The ${role} "${name}"` : `A ${role}`;
}

function countApart(terrain: Terrain, cell: number, { tile }: Goal): number {
  const { x, y } = placeOfCell(terrain, cell);
  return countSteps(4, x - tile.x, y - tile.y);
}

/** `goals` are alike, and in one region. */
function draftGoals(remainder: Remainder, goals: readonly Goal[], region: number | undefined): TileDraft {
  const { graph, reach } = remainder;
  const [goal] = goals;
  const crossing = region === undefined ? undefined : remainder.findCrossing(region);
  const draft: TileDraft = {
    kind: "unreachable",
    severity: "error",
    at: goal.cell < 0 ? goal.tile : goal.cell,
    node: goal.name || undefined,
    message: `${nameGoals(goals)} cannot be reached${goal.role === "spawn" ? " from the first spawn" : ""}.`,
    size: crossing
      ? { of: "distance", value: countApart(graph.grid.terrain, crossing.from, goal), unit: "tiles" }
      : { of: "area", value: new Set(goal.tiles.map(({ x, y }) => `${x},${y}`)).size || 1, unit: "tiles" },
    extent: goals.map(({ tile }) => tile),
    ...explainCrossing(graph, reach, crossing),
  };
  if (region !== undefined) return draft;
  // An object there is as likely to be a piece of the game's logic, which nobody need get to.
  const severity = goal.role === "object" ? "warning" : "error";
  if (goal.cell < 0)
    return { ...draft, severity, reason: "offMap", cause: "It is off the map.", remedy: "Move it onto the map." };
  const cause = "It is in a wall, with no open tile beside it to face it from.";
  return { ...draft, severity, reason: "inWall", cause, remedy: "Move it to open ground, or to the face of the wall." };
}

/** Objects of one name in one region are one finding. `told` gains the regions that the findings are about. */
export function findUnreachableGoals(remainder: Remainder, goals: readonly Goal[], told: Set<number>): TileDraft[] {
  const missed = goals
    .filter((goal) => !isReached(remainder.reach, goal))
    .map((goal) => ({ goal, region: listRegions(remainder, goal).at(0) }));
  const alike = groupBy(missed, ({ goal, region }) =>
    goal.role === "object" ? `${region} ${goal.cell < 0} ${goal.name}` : goal,
  );
  return Array.from(alike.values(), (group) => {
    const [{ region }] = group;
    if (region !== undefined) told.add(region);
    return draftGoals(
      remainder,
      group.map(({ goal }) => goal),
      region,
    );
  });
}

/** The ground of each region. */
export function measureRegions({ graph, reach, regions }: Remainder): Map<number, Patch> {
  const { cells, grid } = graph;
  const patches = new Map<number, Patch>();
  for (let node = 0; node < cells.size; node++) {
    const cell = cells.items[node];
    if (getInt(reach.visits, cell) || findNode(graph, cell, STANDING) !== node) continue;
    const region = findSet(regions, cell);
    const patch = patches.get(region) ?? createPatch();
    patches.set(region, patch);
    growPatch(patch, grid.terrain, cell);
  }
  return patches;
}

/** Ground that touches the map's edge is taken for its surroundings. */
export function findUnreachableGround(
  remainder: Remainder,
  patches: Map<number, Patch>,
  told: Set<number>,
): TileDraft[] {
  const { graph, reach } = remainder;
  const { left, top, right, bottom } = graph.chart.area;
  const { width, height } = graph.walker.settings.footprint;
  const isInside = ({ min, max }: Patch): boolean =>
    min.x > left && min.y > top && max.x + width < right && max.y + height < bottom;
  return [...patches]
    .filter(([region, patch]) => patch.count >= MIN_GROUND && isInside(patch) && !told.has(region))
    .map(([region, patch]) => ({
      kind: "unreachable",
      severity: "note",
      at: remainder.findCrossing(region)?.to ?? region,
      message: `${count(patch.count, "open tile")} cannot be reached.`,
      ...explainCrossing(graph, reach, remainder.findCrossing(region)),
      ...measurePatch(patch),
    }));
}

/** `area` is the number of tiles reached. */
export function findShutSpawn(remainder: Remainder, patches: Map<number, Patch>, area: number): TileDraft[] {
  const { graph, reach } = remainder;
  const outside = area < CLOSET && [...patches].find(([, patch]) => patch.count >= MIN_GROUND);
  if (!outside) return [];
  return [
    {
      kind: "unreachable",
      severity: "error",
      at: graph.cells.items[reach.nodes[0]],
      message: `The spawn is shut in ${count(area, "tile")}, away from the rest of the map.`,
      size: { of: "area", value: area, unit: "tiles" },
      ...explainCrossing(graph, reach, remainder.findCrossing(outside[0])),
    },
  ];
}
