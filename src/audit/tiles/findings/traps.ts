// Places that a walker can get into and never back from, and slides that never stop.
import { CONVEYOR, countSteps, HEADINGS, LEDGE } from "../../../grid/directions.ts";
import { TileFlag } from "../../../grid/maps/map.ts";
import { cellAt, columnOf, floorOf, rowOf } from "../../../grid/maps/terrain.ts";
import { count } from "../../report/words.ts";
import type { Components } from "../graph/components.ts";
import { listNext, STANDING, type TileGraph, WARPING } from "../graph/graph.ts";
import { createInts, findSet, getInt, type Ints, joinSets, setInt } from "../graph/ints.ts";
import { type Reach, traceBack } from "../graph/reach.ts";
import { createPatch, formatCell, growPatch, measurePatch, type Patch, type TileDraft } from "./draft.ts";

export interface Traps {
  drafts: TileDraft[];
  /** By cell: 1 where a walker is caught. */
  cells: Ints;
}

/** Steps of the way in that are drawn, and of a loop. */
const SHOWN_STEPS = 12;
const SHOWN_LOOP = 200;

const MEANT = "If it is meant, put a spawn or an exit there.";
const EXPLANATIONS = {
  ledge: ["The ledge at % is hopped only one way, and no other way leads back.", "Open a way round the ledge."],
  ice: [
    "The ice at % slides a walker in, and no slide leads back.",
    "Add a rock or plain ground to stop at, in line with the way out.",
  ],
  conveyor: [
    "The conveyor at % carries a walker in, and none can walk against it.",
    "Open a way back beside the conveyor, or turn it round.",
  ],
  warp: ["The warp at % leads here, and nothing leads back.", "Add a warp back, or move where this one leads."],
  layer: ["The step onto % changes layer, and no step changes it back.", "Add a transition the other way."],
  fence: [
    "The tile at % can be entered from one side, but not left that way.",
    "Open that side from both ways, or add another way out.",
  ],
};

/** By component: 1 if it leads to a node for which `isHaven` holds. */
function findSafe(
  graph: TileGraph,
  { numbers, order, sizes }: Components,
  isHaven: (node: number) => boolean,
): Uint8Array {
  const safe = new Uint8Array(sizes.length);
  for (const node of order) {
    if (safe[numbers[node]]) continue;
    if (isHaven(node) || listNext(graph, node).some((next) => safe[numbers[next]])) safe[numbers[node]] = 1;
  }
  return safe;
}

/** What makes the step between two nodes the point of no return, and the cell that it is on. */
function blameStep(
  { grid: { terrain }, cells, states }: TileGraph,
  from: number,
  to: number,
): [keyof typeof EXPLANATIONS, number] {
  const [start, end] = [cells.items[from], cells.items[to]];
  if (states.items[from] === WARPING) return ["warp", start];
  if (states.items[to] === WARPING) return ["warp", end];
  const [x, y] = [columnOf(terrain, start), rowOf(terrain, start)];
  const [across, down] = [columnOf(terrain, end) - x, rowOf(terrain, end) - y];
  if (countSteps(8, across, down) > 1) {
    const first = cellAt(terrain, floorOf(terrain, start), x + Math.sign(across), y + Math.sign(down));
    return ["ledge", terrain.flags[first] & LEDGE ? first : end];
  }
  for (const cell of [end, start]) {
    if (terrain.flags[cell] & CONVEYOR) return ["conveyor", cell];
    if (terrain.flags[cell] & TileFlag.ice) return ["ice", cell];
  }
  return [floorOf(terrain, start) === floorOf(terrain, end) ? "fence" : "layer", end];
}

function draftTrap(graph: TileGraph, reach: Reach, entry: number, patch: Patch): TileDraft {
  const [reason, cell] = blameStep(graph, reach.parents[entry], entry);
  const [cause, remedy] = EXPLANATIONS[reason];
  const way = traceBack(graph, reach, entry, SHOWN_STEPS);
  // A slide is shown to its end.
  for (let node = entry; graph.states.items[node] < HEADINGS.length && way.length < 2 * SHOWN_STEPS; ) {
    [node] = listNext(graph, node);
    way.push(graph.cells.items[node]);
  }
  return {
    kind: "trap",
    severity: "error",
    reason,
    at: graph.cells.items[entry],
    message: `A walker can get into ${count(patch.count, "tile")} here, and never back.`,
    cause: cause.replace("%", formatCell(graph.grid.terrain, cell)),
    remedy: `${remedy} ${MEANT}`,
    way,
    ...measurePatch(patch),
  };
}

/** Nothing but carried nodes lead on from `first`, so each has one next. */
function draftLoop(graph: TileGraph, first: number): TileDraft {
  const { terrain } = graph.grid;
  const round = [graph.cells.items[first]];
  for (let [node] = listNext(graph, first); node !== first; [node] = listNext(graph, node))
    round.push(graph.cells.items[node]);
  const patch = createPatch();
  for (const cell of new Set(round)) growPatch(patch, terrain, cell);
  const belt = round.find((cell) => terrain.flags[cell] & CONVEYOR) ?? round[0];
  return {
    kind: "trap",
    severity: "error",
    reason: "loop",
    at: round[0],
    message: `A walker is carried round ${count(patch.count, "tile")} here for ever.`,
    cause: `The conveyor at ${formatCell(terrain, belt)} sends a walker on a way that leads back to it, with nowhere to stop.`,
    remedy: "Turn one conveyor outwards, or put plain ground in the loop.",
    way: [...round, round[0]].slice(0, SHOWN_LOOP),
    ...measurePatch(patch),
  };
}

/** `isHaven` tells the nodes at a spawn or a way out. Traps that run into each other are one finding. */
export function findTraps(
  graph: TileGraph,
  components: Components,
  reach: Reach,
  isHaven: (node: number) => boolean,
): Traps {
  const { numbers, sizes } = components;
  const safe = findSafe(graph, components, isHaven);
  const caught = reach.nodes.filter((node) => !safe[numbers[node]]);
  const groups = createInts();
  const hasGround = new Uint8Array(sizes.length);
  for (const node of caught) {
    for (const next of listNext(graph, node)) joinSets(groups, node, next);
    if (graph.states.items[node] === STANDING) hasGround[numbers[node]] = 1;
  }

  const cells = createInts();
  const traps = new Map<number, { entry: number; patch: Patch; hasGround: boolean }>();
  const loops = new Map<number, number>();
  for (const node of caught) {
    const [group, component, cell] = [findSet(groups, node), numbers[node], graph.cells.items[node]];
    const trap = traps.get(group) ?? { entry: node, patch: createPatch(), hasGround: false };
    traps.set(group, trap);
    trap.hasGround ||= hasGround[component] === 1;
    if (!getInt(cells, cell)) growPatch(trap.patch, graph.grid.terrain, cell);
    setInt(cells, cell, 1);
    if (sizes[component] > 1 && !hasGround[component] && !loops.has(component)) loops.set(component, node);
  }
  const drafts = [
    ...[...traps.values()]
      .filter((it) => it.hasGround)
      .map(({ entry, patch }) => draftTrap(graph, reach, entry, patch)),
    ...[...loops.values()].map((node) => draftLoop(graph, node)),
  ];
  return { drafts, cells };
}
