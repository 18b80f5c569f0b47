// A guess gives the parkour moves cycles and links that it once left out. They shift the numbers of a table's nodes and
// loops, so those in a save that was made without them are translated.

import { MOVE_COMMANDS } from "../animation/moves.ts";
import { type Graph, type GraphCycle, takeFingerprint } from "./graph.ts";
import type { MotionState } from "./state.ts";

/** A graph as it would be without the moves. Each list gives today's index for each index in that. */
interface Numbering {
  readonly nodes: readonly number[];
  readonly loops: readonly number[];
  readonly fingerprint: number;
}

const SIDES = ["forward", "backward", "left", "right"] as const;

function isMove(command: string): boolean {
  return MOVE_COMMANDS.includes(command);
}

function numberWithoutMoves(graph: Graph): Numbering {
  const stances = [...graph.stances.values()];
  const moveLoops = stances
    .flatMap(({ cycles }) => [...cycles])
    .flatMap(([command, cycle]) => (isMove(command) ? SIDES.map((side) => cycle[side]) : []));
  const moveLinks = stances.flatMap(({ links }) => links.filter(({ from, to }) => isMove(from) || isMove(to)));
  const moveNodes = [...moveLinks, ...graph.loops.filter((_, i) => moveLoops.includes(i))].flatMap((it) => it.nodes);
  const nodes = [...graph.nodes.keys()].filter((i) => !moveNodes.includes(i));
  const loops = [...graph.loops.keys()].filter((i) => !moveLoops.includes(i));
  const renumberCycle = (cycle: GraphCycle): GraphCycle => ({
    ...cycle,
    ...Object.fromEntries(SIDES.map((side) => [side, loops.indexOf(cycle[side])])),
  });
  const fingerprint = takeFingerprint({
    nodes: nodes.map((i) => graph.nodes[i]),
    loops: loops.map((i) => ({ ...graph.loops[i], nodes: graph.loops[i].nodes.map((node) => nodes.indexOf(node)) })),
    stances: new Map(
      Array.from(graph.stances, ([name, stance]) => {
        const kept = [...stance.cycles].filter(([command]) => !isMove(command));
        return [name, { ...stance, cycles: new Map(kept.map(([command, cycle]) => [command, renumberCycle(cycle)])) }];
      }),
    ),
  });
  return { nodes, loops, fingerprint };
}

/** Returns false, and changes nothing, if the state's table differs from the graph's in more than the moves. */
export function renumberState(graph: Graph, state: MotionState): boolean {
  const { nodes, loops, fingerprint } = numberWithoutMoves(graph);
  if (state.fingerprint !== fingerprint) return false;
  for (const queue of [state.queue, state.upper]) queue.items = queue.items.map((node) => nodes[node]);
  state.loop = loops[state.loop];
  state.fingerprint = graph.fingerprint;
  return true;
}
