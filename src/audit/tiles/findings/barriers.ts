// What lies between the ground that was reached and each place that was not, where the two come closest.
import { CONVEYOR, HEADINGS, LEDGE } from "../../../grid/directions.ts";
import { TileFlag } from "../../../grid/maps/map.ts";
import { FLAG_MASK } from "../../../grid/maps/read.ts";
import { cellAt, columnOf, contains, floorOf, rowOf } from "../../../grid/maps/terrain.ts";
import { count } from "../../report/words.ts";
import { isBeyond } from "../graph/chart.ts";
import type { TileGraph } from "../graph/graph.ts";
import { createInts, findSet, getInt, type Ints, pushInt, setInt } from "../graph/ints.ts";
import { type Reach, STANDS } from "../graph/reach.ts";
import { formatCell, type TileDraft } from "./draft.ts";

/** The shortest crossing to a region, through anything. */
export interface Crossing {
  from: number;
  to: number;
  steps: number;
  /** Those of all the tiles between. */
  flags: number;
}

/** Spreads from all reached cells at once, so that one pass serves every region. Gives each its crossing, by its set. */
export function findCrossings(
  { grid, walker, chart, cells }: TileGraph,
  { nodes }: Reach,
  regions: Ints,
): Map<number, Crossing> {
  const { terrain } = grid;
  const [queue, origins, depths, crossed] = [createInts(), createInts(), createInts(), createInts()];
  for (const node of nodes) {
    const cell = cells.items[node];
    if (getInt(origins, cell) || floorOf(terrain, cell).area !== chart.area) continue;
    setInt(origins, cell, cell + 1);
    pushInt(queue, cell);
  }
  const crossings = new Map<number, Crossing>();
  for (let at = 0; at < queue.size; at++) {
    const cell = queue.items[at];
    const steps = getInt(depths, cell) + 1;
    const flags = steps > 1 ? getInt(crossed, cell) | terrain.flags[cell] : 0;
    for (let i = 0; i < 4; i++) {
      const [x, y] = [columnOf(terrain, cell) + HEADINGS[i].x, rowOf(terrain, cell) + HEADINGS[i].y];
      if (!contains(chart.area, x, y) || isBeyond(chart, x, y)) continue;
      const to = cellAt(terrain, floorOf(terrain, cell), x, y);
      if (getInt(origins, to) && getInt(depths, to) < steps) continue;
      if (!getInt(origins, to)) {
        setInt(origins, to, origins.items[cell]);
        setInt(depths, to, steps);
        setInt(crossed, to, flags);
        pushInt(queue, to);
      }
      // Of two as short, one with no wall in it is the way that the map's author meant.
      const region = findSet(regions, to);
      const known = crossings.get(region);
      const isBetter =
        !known || (known.steps === steps && known.flags & walker.solidMask && !(flags & walker.solidMask));
      if (isBetter && !(terrain.flags[to] & walker.solidMask)) {
        crossings.set(region, { from: origins.items[cell] - 1, to, steps, flags });
      }
    }
  }
  return crossings;
}

type Explanation = Pick<TileDraft, "reason" | "cause" | "remedy" | "way">;

const NO_CROSSING: Explanation = {
  reason: "layer",
  cause: "No walker gets onto the layer or the map that it is on.",
  remedy: "Add a transition or a warp that leads there.",
};

export function explainCrossing(graph: TileGraph, { visits }: Reach, crossing: Crossing | undefined): Explanation {
  if (!crossing) return NO_CROSSING;
  const { terrain } = graph.grid;
  const { from, to, steps, flags } = crossing;
  const [near, far] = [formatCell(terrain, from), formatCell(terrain, to)];
  const between = `between ${near} and ${far}`;
  const explain = (reason: TileDraft["reason"], cause: string, remedy: string): Explanation => ({
    reason,
    cause,
    remedy,
    way: [from, to],
  });
  const { width, height } = graph.walker.settings.footprint;
  // A large walker is stopped before its top-left tile meets the wall, so a wall and a narrow way look alike.
  if (width * height > 1 && !((flags | terrain.flags[from] | terrain.flags[to]) & FLAG_MASK & ~TileFlag.solid)) {
    return explain(
      "tight",
      `No way ${between} has room for a walker of ${width} x ${height}.`,
      "Open a way, or widen one.",
    );
  }
  if (flags & graph.walker.solidMask) {
    return explain(
      "wall",
      `It is walled off, by ${count(steps - 1, "tile")} at the least, ${between}.`,
      "Open a way through, or move it. If the game opens one, accept this.",
    );
  }
  if ((flags | terrain.flags[to]) & LEDGE) {
    return explain(
      "ledge",
      `The ledge ${between} cannot be hopped that way.`,
      "Open a way round the ledge, or turn it.",
    );
  }
  const passed = flags | terrain.flags[to] | (getInt(visits, from) & STANDS ? 0 : terrain.flags[from]);
  if (passed & CONVEYOR) {
    return explain(
      "conveyor",
      `A conveyor at ${near} carries a walker away from ${far}.`,
      "Turn the conveyor, or open a way beside it.",
    );
  }
  if (passed & TileFlag.ice) {
    return explain(
      "ice",
      `A walker slides over ${near}, and cannot stop there to turn to ${far}.`,
      "Add a rock or plain ground to stop at.",
    );
  }
  if (terrain.warps.has(from)) {
    return explain("warp", `The only way is over the warp at ${near}.`, "Move the warp, or open a way round it.");
  }
  if (terrain.transitions.has(to)) {
    return explain("layer", `The step ${between} leads to another layer.`, "Move the transition, or add one back.");
  }
  return explain("fence", `A fence or a tile's closed side lies ${between}.`, "Open that side, or another way in.");
}
