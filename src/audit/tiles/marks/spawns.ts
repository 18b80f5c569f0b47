// Where walkers start, and the places from which they need no way back.
import { countSteps, listRing } from "../../../grid/directions.ts";
import type { Tile } from "../../../grid/maps/map.ts";
import { placeOfCell } from "../../../grid/maps/places.ts";
import { isOnMap } from "../../../tilemap/placement/stagger.ts";
import { findMarkedStart } from "../../../tilemap/places.ts";
import type { TileMap } from "../../../tilemap/types.ts";
import type { TileDraft } from "../findings/draft.ts";
import { arrive, canStand, listNext, STANDING, type TileGraph } from "../graph/graph.ts";
import { type Goal, isWall } from "./goals.ts";
import { listBorders, type Mark } from "./marks.ts";

export interface Start {
  node: number;
  goal: Goal;
}

/** Steps from a buried spawn within which open ground is looked for. */
const MAX_RESCUE = 16;

/** Puts the spawn that the map loads with first, and adds it if no object is that. */
export function orderSpawns(map: TileMap, marks: readonly Mark[]): Mark[] {
  const tile = findMarkedStart(map, map.objects);
  if (!tile) return [...marks];
  const isThere = (mark: Mark): boolean => mark.role !== "warp" && mark.tile.x === tile.x && mark.tile.y === tile.y;
  const own = marks.find((mark) => isThere(mark) && mark.role === "spawn") ?? marks.find(isThere);
  const first: Mark = { name: "spawn", tile, tiles: isOnMap(map, tile.x, tile.y) ? [tile] : [], ...own, role: "spawn" };
  return [first, ...marks.filter((mark) => mark !== own)];
}

/** The node of a walker put on a tile, on the lowest layer that is open there, or -1. */
function putAt(graph: TileGraph, { x, y }: Tile): number {
  const floor = graph.chart.area.floors.find((it) => canStand(graph, it, x, y));
  return floor ? arrive(graph, floor, x, y) : -1;
}

function putNear(graph: TileGraph, tile: Tile): number {
  for (let steps = 0; steps <= MAX_RESCUE; steps++) {
    for (const near of listRing(tile, steps, 4)) {
      const node = putAt(graph, near);
      if (node >= 0) return node;
    }
  }
  return -1;
}

/** One in a wall starts on the nearest open tile. For the first, that is the one that the map loads with. */
export function startAtSpawns(graph: TileGraph, map: TileMap, goals: readonly Goal[]): Start[] {
  const spawns = goals.filter(({ role, cell }) => role === "spawn" && cell >= 0);
  const isMarked = findMarkedStart(map, map.objects) !== undefined;
  const starts = spawns.map((goal) => {
    const isMoved = isMarked && goal === goals[0] && isWall(graph, goal.tiles[0]);
    return { goal, node: putNear(graph, isMoved ? map.spawn : goal.tiles[0]) };
  });
  return starts.filter(({ node }) => node >= 0);
}

/** A player also comes in from neighbouring levels, and where a door in a wall leads. */
export function startAtEntrances(graph: TileGraph, map: TileMap, goals: readonly Goal[]): number[] {
  const targets = goals.flatMap(({ target, isWired }) => (target && !isWired ? putNear(graph, target) : []));
  return [...listBorders(map).map((tile) => putAt(graph, tile)), ...targets].filter((node) => node >= 0);
}

/** The first start in each LDtk level that touches no other, as in a linear layout. Only the game takes a player there. */
export function listLevelStarts({ levels, maps }: TileMap, starts: readonly Start[]): number[] {
  const apart = new Set(levels.filter(({ neighbours }) => neighbours.length === 0).map(({ name }) => name));
  return maps
    .filter(({ name, map }) => map?.format === "ldtk" && apart.has(name))
    .flatMap(({ x, y, width, height }) => {
      const isInside = (tile: Tile): boolean => tile.x >= x && tile.x < x + width && tile.y >= y && tile.y < y + height;
      return starts.find(({ goal }) => isInside(goal.tile))?.node ?? [];
    });
}

/** Returns what tells the nodes at which a walker is at a start or a way out. */
export function findHavens(
  graph: TileGraph,
  starts: readonly number[],
  goals: readonly Goal[],
): (node: number) => boolean {
  const { cells, states } = graph;
  // A walker that starts on a conveyor is at home where that sets it down.
  const homes = new Set(starts);
  for (const node of homes) if (states.items[node] !== STANDING) homes.add(listNext(graph, node)[0]);
  const exits = goals.filter(({ role, isWired }) => role === "warp" && !isWired);
  const on = new Set(exits.flatMap((exit) => exit.on));
  const beside = new Set(exits.flatMap((exit) => exit.beside));
  return (node) =>
    on.has(cells.items[node]) ||
    (states.items[node] === STANDING && (homes.has(node) || beside.has(cells.items[node])));
}

export function findBuriedSpawns(graph: TileGraph, starts: readonly Start[]): TileDraft[] {
  return starts.flatMap(({ goal, node }): TileDraft[] => {
    if (!isWall(graph, goal.tiles[0])) return [];
    const open = graph.cells.items[node];
    const { x, y } = placeOfCell(graph.grid.terrain, open);
    return [
      {
        kind: "buriedSpawn",
        severity: "warning",
        at: goal.cell,
        node: goal.name,
        message: `The spawn "${goal.name}" is in a wall.`,
        cause: "Its tile is solid, so the check started on the nearest that is open.",
        remedy: `Move it to open ground, such as (${x}, ${y}).`,
        size: { of: "depth", value: countSteps(4, x - goal.tile.x, y - goal.tile.y), unit: "tiles" },
        way: [goal.cell, open],
      },
    ];
  });
}
