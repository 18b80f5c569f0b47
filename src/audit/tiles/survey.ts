// Explores a map, and gathers all that is wrong with it.
import { cellAt } from "../../grid/maps/terrain.ts";
import type { TileMap } from "../../tilemap/types.ts";
import type { TileDraft } from "./findings/draft.ts";
import { findTraps } from "./findings/traps.ts";
import {
  findRemainder,
  findShutSpawn,
  findUnreachableGoals,
  findUnreachableGround,
  measureRegions,
} from "./findings/unreachable.ts";
import { listParts } from "./graph/chart.ts";
import { findComponents } from "./graph/components.ts";
import { explore, type TileGraph } from "./graph/graph.ts";
import { createInts, type Ints } from "./graph/ints.ts";
import { findReach } from "./graph/reach.ts";
import { type Goal, isReached } from "./marks/goals.ts";
import { guessStart } from "./marks/guess.ts";
import {
  findBuriedSpawns,
  findHavens,
  listLevelStarts,
  type Start,
  startAtEntrances,
  startAtSpawns,
} from "./marks/spawns.ts";

export interface Survey {
  complete: boolean;
  /** There is at least one. */
  spawns: { name: string; cell: number; marked: boolean }[];
  drafts: TileDraft[];
  /** The tiles reached, and their share of all open ground. */
  area: number;
  share: number;
  /** By cell: not 0 where a walker gets to, and where it is caught. */
  visits: Ints;
  trapped: Ints;
}

function listSpawns({ cells }: TileGraph, starts: readonly Start[], guess: number): Survey["spawns"] {
  if (starts.length === 0) return [{ name: "spawn", cell: guess, marked: false }];
  return starts.map(({ goal, node }) => ({ name: goal.name, cell: cells.items[node], marked: true }));
}

/** Half a graph proves nothing, so it has no findings but those that need none. */
function giveUp(graph: TileGraph, map: TileMap, starts: readonly Start[]): Survey {
  const { grid, chart, firstEdges } = graph;
  const tiles = listParts(chart).reduce((sum, it) => sum + (it.right - it.left) * (it.bottom - it.top), 0);
  const area = firstEdges.size - 1;
  return {
    complete: false,
    spawns: listSpawns(graph, starts, cellAt(grid.terrain, chart.area.floors[0], map.spawn.x, map.spawn.y)),
    drafts: findBuriedSpawns(graph, starts),
    area,
    share: Math.min(area / (tiles * chart.area.floors.length), 1),
    visits: createInts(),
    trapped: createInts(),
  };
}

/** Each spawn is judged where its walker starts, which for one in a wall is beside it. */
function findUnreachableSpawns(graph: TileGraph, starts: readonly Start[], entrances: readonly number[]): TileDraft[] {
  if (starts.length < 2) return [];
  const reach = findReach(graph, [starts[0].node, ...entrances]);
  const others = starts.slice(1).map(({ goal, node }) => ({ ...goal, on: [graph.cells.items[node]], beside: [] }));
  return findUnreachableGoals(findRemainder(graph, reach), others, new Set());
}

export function surveyMap(graph: TileGraph, map: TileMap, goals: readonly Goal[]): Survey {
  const starts = startAtSpawns(graph, map, goals);
  const entrances = startAtEntrances(graph, map, goals);
  if (!explore(graph)) return giveUp(graph, map, starts);
  const components = findComponents(graph);
  const first = starts[0]?.node ?? guessStart(graph, components, map, goals);
  if (first < 0)
    throw new RangeError(
      "auditTileMap: no tile has room to stand on. Check what is taken as solid, with `surefoot info`.",
    );

  const origins = [first, ...starts.map(({ node }) => node), ...entrances];
  const reach = findReach(graph, origins);
  const traps = findTraps(graph, components, reach, findHavens(graph, origins, goals));
  const remainder = findRemainder(graph, reach);
  const patches = measureRegions(remainder);
  const area = reach.visits.items.reduce((sum, visit) => sum + Math.sign(visit), 0);
  const missed = [...patches.values()].reduce((sum, { count }) => sum + count, 0);
  const started = new Set(starts.map(({ goal }) => goal));
  const hasWayOut = entrances.length > 0 || goals.some((goal) => goal.role === "warp" && isReached(reach, goal));
  const told = new Set<number>();
  const drafts = [
    ...traps.drafts,
    ...findBuriedSpawns(graph, starts),
    ...findUnreachableSpawns(graph, starts, [...entrances, ...listLevelStarts(map, starts)]),
    ...(starts.length > 0 && !hasWayOut ? findShutSpawn(remainder, patches, area) : []),
    ...findUnreachableGoals(
      remainder,
      goals.filter((goal) => !started.has(goal)),
      told,
    ),
    ...findUnreachableGround(remainder, patches, told),
  ];
  const spawns = listSpawns(graph, starts, graph.cells.items[first]);
  return {
    complete: true,
    spawns,
    drafts,
    area,
    share: area / (area + missed),
    visits: reach.visits,
    trapped: traps.cells,
  };
}
