// The table's answers to requests for a command or a stance.

import { appendLink, removeLinks, replaceTail } from "../animation/queue.ts";
import type { MotionLink } from "../animation/table.ts";
import { ANY, FALL, type GraphStance, getStance, type Loop, READY } from "./graph.ts";
import type { Subject } from "./player.ts";
import { wake } from "./player.ts";
import type { MotionResult } from "./state.ts";

/** What brought a change about, where that picks its links. A placement has none. */
export type Occasion = MotionLink["when"] | "placement";

/** Past this many waiting links, those between commands are dropped and actions are refused, or they would lag. */
export const MAX_LINKS = 8;
/** The phase at which the body passes over its left foot. */
const MID_STANCE = { walk: 0.22, run: 0.1 };

/** The best link: one for the occasion before a general one, then one that names its ends before one with "*". */
export function findLink(
  subject: Subject,
  { links }: GraphStance,
  from: string,
  to: string,
  occasion: Occasion,
): readonly number[] | null {
  let best: readonly number[] | null = null;
  let bestScore = -1;
  const isCommand = getStance(subject.graph, subject.state.playingStance).cycles.has(to);
  for (let i = 0; i < links.length; i++) {
    const link = links[i];
    if (link.from !== from && link.from !== ANY) continue;
    if ((link.to !== to && !(link.to === ANY && isCommand)) || (link.when && link.when !== occasion)) continue;
    const score = (link.when ? 4 : 0) + (link.to === to ? 2 : 0) + (link.from === from ? 1 : 0);
    if (score <= bestScore) continue;
    best = link.nodes;
    bestScore = score;
  }
  return best;
}

export function queueLink(subject: Subject, nodes: readonly number[] | null): void {
  for (let i = 0; nodes && i < nodes.length; i++) appendLink(subject.state.queue, subject.legs, nodes[i]);
}

/** The direct link, or else the way through the default command. */
function queueRoute(subject: Subject, stance: GraphStance, from: string, to: string, occasion: Occasion): void {
  if (from === to) return;
  const direct = findLink(subject, stance, from, to, occasion);
  const { defaultCommand } = stance;
  queueLink(subject, direct);
  if (direct || from === defaultCommand || to === defaultCommand) return;
  queueLink(subject, findLink(subject, stance, from, defaultCommand, occasion));
  queueLink(subject, findLink(subject, stance, defaultCommand, to, occasion));
}

export function isInterruptible(subject: Subject, node: number): boolean {
  return subject.graph.interruptible.has(node);
}

export function isBetweenCommands(subject: Subject, node: number): boolean {
  return subject.graph.nodes[node].tag === null;
}

function isStride({ speed, nodes }: Loop): boolean {
  return speed > 0 && nodes.length === 1;
}

/** Moves the stride that has just begun on to a phase. */
function seekPhase({ graph, state }: Subject, phase: number): void {
  const { nodes, strideStart } = graph.loops[state.loop];
  const { from, to } = graph.nodes[nodes[0]];
  const laps = to > from ? (strideStart - from) / (to - from) + phase : 0;
  state.queue.time = from + (laps - Math.floor(laps)) * (to - from);
}

/** Makes a loop the tail. From one stride to another, the feet stay in step. */
export function playLoop(subject: Subject, index: number): void {
  const { graph, state } = subject;
  const { queue } = state;
  if (index === state.loop) return;
  wake(subject);
  const from = graph.loops[state.loop];
  const to = graph.loops[index];
  const { time } = queue;
  state.loop = index;
  queue.tailRate = to.sense;
  replaceTail(queue, subject.legs, to.nodes);
  if (!isStride(from) || !isStride(to) || queue.links > 0) return;
  const before = graph.nodes[from.nodes[0]];
  seekPhase(subject, before.to > before.from ? (time - from.strideStart) / (before.to - before.from) : 0);
}

/** A standing body is over its feet. A stride that began with a footfall would leave that foot a whole step behind. */
function setOff(subject: Subject): void {
  const { queue, loop, playing } = subject.state;
  const stride = subject.graph.loops[loop];
  if (queue.links > 0 || !isStride(stride) || stride.isQuiet) return;
  if (playing === "walk" || playing === "run") seekPhase(subject, MID_STANCE[playing]);
}

/** Whether the table would take a command now. */
export function judgeCommand(subject: Subject, stanceName: string, command: string): MotionResult {
  const { graph, state } = subject;
  const stance = graph.stances.get(stanceName);
  const cycle = stance?.cycles.get(command);
  if (!stance || !cycle) return "missing";
  const isOpen = state.playing === command || state.playing === stance.defaultCommand;
  return cycle.restricted && !isOpen ? "notAllowed" : "ok";
}

export function requestCommand(
  subject: Subject,
  stanceName: string,
  command: string,
  occasion?: Occasion,
): MotionResult {
  const { graph, state } = subject;
  const { queue, playing, playingStance } = state;
  const result = judgeCommand(subject, stanceName, command);
  if (result !== "ok" || (command === playing && stanceName === playingStance)) return result;
  wake(subject);
  removeLinks(queue, subject.legs, (node) =>
    queue.links < MAX_LINKS ? isInterruptible(subject, node) : isBetweenCommands(subject, node),
  );
  const before = getStance(graph, playingStance);
  const after = getStance(graph, stanceName);
  if (occasion !== "placement" && before === after) queueRoute(subject, after, playing, command, occasion);
  else if (occasion !== "placement" && command !== FALL) {
    queueRoute(subject, before, playing, before.defaultCommand, occasion);
    queueLink(subject, findLink(subject, before, before.defaultCommand, stanceName, occasion));
    queueRoute(subject, after, after.defaultCommand, command, occasion);
  }
  state.playing = command;
  state.playingStance = stanceName;
  playLoop(subject, after.cycles.get(command)?.forward ?? state.loop);
  if (playing === READY) setOff(subject);
  return result;
}

/** Cancels the legs' links, actions included. */
export function dropLinks(subject: Subject): void {
  removeLinks(subject.state.queue, subject.legs);
}

/** Plays the link of a take-off again, as for a second jump. */
export function replayJump(subject: Subject): void {
  const stance = getStance(subject.graph, subject.state.playingStance);
  const link = findLink(subject, stance, stance.defaultCommand, FALL, "jump");
  if (!link) return;
  wake(subject);
  dropLinks(subject);
  queueLink(subject, link);
}
