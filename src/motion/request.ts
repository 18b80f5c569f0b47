// The table's answers to requests. Nothing else writes what is playing.

import { appendLink, removeLinks, replaceTail } from "../animation/queue.ts";
import type { MotionLink } from "../animation/table.ts";
import { ANY, FALL, type GraphStance, getStance } from "./graph.ts";
import type { Subject } from "./player.ts";
import { wake } from "./player.ts";
import type { MotionResult } from "./state.ts";

/** What brought a change about, where that picks its links. A placement has none. */
export type Occasion = MotionLink["when"] | "placement";

/** Past this many waiting links, those between commands are dropped and actions are refused, or they would lag. */
const MAX_LINKS = 8;
const NONE: readonly number[] = [];

/** The best link: one for the occasion before a general one, then one that names its ends before one with "*". */
function findLink(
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

function queueLink(subject: Subject, nodes: readonly number[] | null): void {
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

function isInterruptible(subject: Subject, node: number): boolean {
  return subject.graph.interruptible.has(node);
}

function isBetweenCommands(subject: Subject, node: number): boolean {
  return subject.graph.nodes[node].tag === null;
}

/** Makes a loop the tail. From one stride to another, the feet stay in step. */
export function playLoop(subject: Subject, index: number): void {
  const { graph, state } = subject;
  const { queue } = state;
  if (index === state.loop) return;
  wake(subject);
  const from = graph.loops[state.loop];
  const to = graph.loops[index];
  const isStriding = from.speed > 0 && to.speed > 0 && from.nodes.length === 1 && to.nodes.length === 1;
  const { time } = queue;
  state.loop = index;
  queue.tailRate = to.sense;
  replaceTail(queue, subject.legs, to.nodes);
  if (!isStriding || queue.links > 0) return;
  const before = graph.nodes[from.nodes[0]];
  const after = graph.nodes[to.nodes[0]];
  const phase = before.to > before.from ? (time - from.strideStart) / (before.to - before.from) : 0;
  const length = after.to - after.from;
  const laps = length > 0 ? (to.strideStart - after.from) / length + phase : 0;
  queue.time = after.from + (laps - Math.floor(laps)) * length;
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
  return result;
}

/** Cancels the legs' links, actions included. */
export function dropLinks(subject: Subject): void {
  removeLinks(subject.state.queue, subject.legs);
}

/** The links that lead to an action in the playing stance, if it has any. */
function findActionLinks(subject: Subject, name: string): readonly number[] | null {
  const { graph, state } = subject;
  const stance = getStance(graph, state.playingStance);
  if (stance.cycles.has(name) || graph.stances.has(name)) return null;
  const direct = findLink(subject, stance, state.playing, name, undefined);
  const last = direct ?? findLink(subject, stance, stance.defaultCommand, name, undefined);
  if (!last?.length) return null;
  return direct ?? [...(findLink(subject, stance, state.playing, stance.defaultCommand, undefined) ?? NONE), ...last];
}

/** Whether an action plays over the legs when nobody says. */
export function suitsUpperBody(subject: Subject, name: string): boolean {
  const { graph, state } = subject;
  const action = graph.actions.get(name);
  if (!action || findActionLinks(subject, name)) return false;
  const isTravelling = state.graceTime > 0 && state.playing !== FALL;
  return action.upperBody ?? (isTravelling && !graph.nodes[action.node].hasRootMotion);
}

export function requestAction(subject: Subject, name: string, number: number, isUpperBody: boolean): MotionResult {
  const { graph, state } = subject;
  const action = graph.actions.get(name);
  const nodes = findActionLinks(subject, name) ?? (action && [action.node]);
  if (!nodes) return graph.stances.get(state.playingStance)?.cycles.has(name) ? "notAllowed" : "missing";
  if (!isUpperBody && (state.playing === FALL || state.queuedActions.length >= MAX_LINKS)) return "notAllowed";
  wake(subject);
  if (isUpperBody) {
    removeLinks(state.upper, subject.arms);
    appendLink(state.upper, subject.arms, nodes[nodes.length - 1]);
    state.upperAction = number;
  } else {
    removeLinks(state.queue, subject.legs, (node) => isInterruptible(subject, node));
    queueLink(subject, nodes);
    state.queuedActions.push(number);
  }
  return "ok";
}

/** Cancels the actions that have one of `names` and are numbered up to `last`, and leaves the others queued. */
export function cancelActions(subject: Subject, names: readonly string[], last: number): void {
  const { graph, state } = subject;
  const isNamed = (node: number): boolean => names.includes(graph.nodes[node].tag as string);
  if (state.upper.links > 0 && state.upperAction <= last) removeLinks(state.upper, subject.arms, isNamed);
  if (state.queuedActions.length === 0 || state.queuedActions[0] > last) return;
  const actions = state.queue.items.slice(0, state.queue.links).filter((node) => !isBetweenCommands(subject, node));
  const numbers = state.queuedActions;
  const isCancelled = (_: number, i: number): boolean => numbers[i] <= last && isNamed(actions[i]);
  const cancelled = actions.filter(isCancelled);
  // Each action that ends takes the first number in the list.
  state.queuedActions = [
    ...numbers.filter((_, i) => cancelled.includes(actions[i])),
    ...numbers.filter((_, i) => !cancelled.includes(actions[i])),
  ];
  removeLinks(state.queue, subject.legs, (node) => cancelled.includes(node));
}
