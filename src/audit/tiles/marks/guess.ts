// Where to start on a map that does not say.
import { countSteps } from "../../../grid/directions.ts";
import { cellAt, columnOf, contains, rowOf } from "../../../grid/maps/terrain.ts";
import type { TileMap } from "../../../tilemap/types.ts";
import type { Components } from "../graph/components.ts";
import { findNode, listNext, STANDING, type TileGraph } from "../graph/graph.ts";
import { createInts, findSet, type Ints, joinSets } from "../graph/ints.ts";
import type { Goal } from "./goals.ts";

/** An area with less than this share of the largest is a closet or a pit, and no place to start. */
const MIN_SHARE = 0.25;

/** By node: 1 for ground that is drawn, so that the empty space round a dungeon does not pass for the map. */
function weighNodes(graph: TileGraph, map: TileMap): Uint8Array {
  const { grid, chart, states } = graph;
  const weights = new Uint8Array(states.size);
  for (const layer of map.drawLayers) {
    if (layer.kind !== "tiles" || layer.tileWidth !== map.tileWidth) continue;
    for (const chunk of layer.chunks) {
      chunk.gids.forEach((gid, at) => {
        const [x, y] = [chunk.x + (at % chunk.width), chunk.y + Math.floor(at / chunk.width)];
        if (gid === 0 || !contains(chart.area, x, y)) return;
        const node = findNode(graph, cellAt(grid.terrain, chart.area.floors[0], x, y), STANDING);
        if (node >= 0) weights[node] = 1;
      });
    }
  }
  return weights.includes(1) ? weights : weights.map((_, node) => Number(states.items[node] === STANDING));
}

/** The keys that hold a fair share of the weight, of those that `keyOf` gives the nodes. It gives -1 for none. */
function listLarge(weights: Uint8Array, keyOf: (node: number) => number): Map<number, number> {
  const totals = new Map<number, number>();
  let most = 0;
  weights.forEach((weight, node) => {
    const key = weight === 0 ? -1 : keyOf(node);
    if (key < 0) return;
    const total = (totals.get(key) ?? 0) + weight;
    totals.set(key, total);
    most = Math.max(most, total);
  });
  return new Map([...totals].filter(([, total]) => total >= MIN_SHARE * most));
}

/** Of the large islands of ground, the one with the most objects, or else the largest. */
function chooseIsland(
  graph: TileGraph,
  islands: Ints,
  weights: Uint8Array,
  goals: readonly Goal[],
): number | undefined {
  const sizes = listLarge(weights, (node) => findSet(islands, node));
  const counts = new Map<number, number>();
  for (const { on, beside } of goals) {
    const nodes = [...on, ...beside].map((cell) => findNode(graph, cell, STANDING)).filter((node) => node >= 0);
    for (const island of new Set(nodes.map((node) => findSet(islands, node)))) {
      counts.set(island, (counts.get(island) ?? 0) + 1);
    }
  }
  const ranked = [...sizes].sort((a, b) => (counts.get(b[0]) ?? 0) - (counts.get(a[0]) ?? 0) || b[1] - a[1]);
  return ranked[0]?.[0];
}

/** A node in the main island's large area that is farthest upstream, near the map's `spawn`. -1 if there is no ground. */
export function guessStart(graph: TileGraph, { numbers }: Components, map: TileMap, goals: readonly Goal[]): number {
  const { cells, states, grid } = graph;
  const islands = createInts();
  for (let node = 0; node < cells.size; node++) for (const next of listNext(graph, node)) joinSets(islands, node, next);
  const weights = weighNodes(graph, map);
  const island = chooseIsland(graph, islands, weights, goals);
  const areas = listLarge(weights, (node) => (findSet(islands, node) === island ? numbers[node] : -1));
  const highest = [...areas.keys()].reduce((a, b) => Math.max(a, b), -1);

  let [best, least] = [-1, Infinity];
  for (let node = 0; node < cells.size; node++) {
    if (numbers[node] !== highest || states.items[node] !== STANDING || weights[node] === 0) continue;
    const cell = cells.items[node];
    const steps = countSteps(4, columnOf(grid.terrain, cell) - map.spawn.x, rowOf(grid.terrain, cell) - map.spawn.y);
    if (steps < least) [best, least] = [node, steps];
  }
  return best;
}
