// One-shot actions: which half of the body plays one, when it starts, and what cuts it short.

import { appendLink, type Player, type Queue, removeLinks, takeFirstLink } from "../animation/queue.ts";
import { isSteered } from "./gait.ts";
import { FALL, getStance } from "./graph.ts";
import { reportRefusal, type Subject, wake } from "./player.ts";
import { findLink, isBetweenCommands, isInterruptible, MAX_LINKS, queueLink } from "./request.ts";
import type { MotionResult } from "./state.ts";

/** The links that lead to an action in the playing stance, if it has any. */
function findActionLinks(subject: Subject, name: string): readonly number[] | null {
  const { graph, state } = subject;
  const stance = getStance(graph, state.playingStance);
  if (stance.cycles.has(name) || graph.stances.has(name)) return null;
  const direct = findLink(subject, stance, state.playing, name, undefined);
  const last = direct ?? findLink(subject, stance, stance.defaultCommand, name, undefined);
  if (!last?.length) return null;
  return direct ?? [...(findLink(subject, stance, state.playing, stance.defaultCommand, undefined) ?? []), ...last];
}

/** Whether the legs show something that an action must not undo: a stride, or a posture such as sitting. */
function areLegsBusy({ graph, state }: Subject): boolean {
  if (state.playing === FALL) return false;
  return state.graceTime > 0 || state.playing !== getStance(graph, state.playingStance).defaultCommand;
}

/** Whether an action plays over the legs when nobody says. */
function suitsUpperBody(subject: Subject, name: string): boolean {
  const { graph } = subject;
  const action = graph.actions.get(name);
  if (!action || findActionLinks(subject, name)) return false;
  return action.upperBody ?? (areLegsBusy(subject) && !graph.nodes[action.node].hasRootMotion);
}

function requestAction(subject: Subject, name: string, number: number, isUpperBody: boolean): MotionResult {
  const { graph, state } = subject;
  const action = graph.actions.get(name);
  const nodes = findActionLinks(subject, name) ?? (action && [action.node]);
  if (!nodes) return graph.stances.get(state.playingStance)?.cycles.has(name) ? "notAllowed" : "missing";
  if (!isUpperBody && (state.playing === FALL || state.queuedActions.length >= MAX_LINKS)) return "notAllowed";
  wake(subject);
  if (isUpperBody) {
    removeLinks(state.upper, subject.arms);
    appendLink(state.upper, subject.arms, nodes[nodes.length - 1]);
    state.upperActions.push(number);
  } else {
    removeLinks(state.queue, subject.legs, (node) => isInterruptible(subject, node));
    queueLink(subject, nodes);
    state.queuedActions.push(number);
  }
  return "ok";
}

/** Starts an action here, and notes it for observers. */
export function startAction(subject: Subject, name: string, upperBody?: boolean): MotionResult {
  const { state } = subject;
  const number = state.actionNumber + 1;
  const isUpperBody = upperBody ?? suitsUpperBody(subject, name);
  const result = requestAction(subject, name, number, isUpperBody);
  if (result !== "ok") return result;
  state.action = name;
  state.actionNumber = number;
  state.answeredAction = number;
  state.isUpperBodyAction = isUpperBody;
  if (upperBody === false) state.wholeBodyAction = number;
  return result;
}

/** Starts an action that was delivered from elsewhere. */
export function answerAction(subject: Subject): void {
  const { state } = subject;
  const { action, actionNumber } = state;
  if (!(actionNumber > state.answeredAction)) return;
  state.answeredAction = actionNumber;
  if (action === null) return;
  reportRefusal(subject, action, requestAction(subject, action, actionNumber, state.isUpperBodyAction));
}

/** A press waits while another action has the legs, and only the last is kept, so that mashing commits to little. */
export function pressButton(subject: Subject, name: string): void {
  const { state } = subject;
  if (state.queuedActions.length > 0 && !suitsUpperBody(subject, name)) state.bufferedAction = name;
  else reportRefusal(subject, name, startAction(subject, name));
}

/** Starts the action of a press that has waited, once it would cut nothing short. */
export function startBufferedAction(subject: Subject): void {
  const { state } = subject;
  const name = state.bufferedAction;
  if (name === null || state.queuedActions.length > 0) return;
  if (state.upper.links > 0 && suitsUpperBody(subject, name)) return;
  state.bufferedAction = null;
  reportRefusal(subject, name, startAction(subject, name));
}

/** Whether the clip that has the legs is an action that would have left them alone, had it begun now. */
function canLeaveLegs(subject: Subject): boolean {
  const { graph, state } = subject;
  if (state.queue.links === 0) return false;
  const { tag } = graph.nodes[state.queue.items[0]];
  return typeof tag === "string" && state.queuedActions[0] > state.wholeBodyAction && suitsUpperBody(subject, tag);
}

/** A body that sets off during an action would glide, so the action goes on from where it is, on the upper body. */
export function freeLegs(subject: Subject): void {
  const { state, legs, arms } = subject;
  if (state.queuedActions.length === 0 || !isSteered(state) || state.graceTime === 0) return;
  if (!canLeaveLegs(subject)) return;
  const { time } = state.queue;
  // The upper body shows one action at a time, so this one waits behind any that is there.
  const isShown = state.upper.links === 0;
  do {
    appendLink(state.upper, arms, takeFirstLink(state.queue, legs));
    state.upperActions.push(state.queuedActions.shift() as number);
  } while (canLeaveLegs(subject));
  if (isShown) state.upper.time = time;
}

/** `numbers` are those of the queue's actions, in order. Each action that ends takes the first. */
function cancelIn(
  subject: Subject,
  queue: Queue<number>,
  player: Player<number>,
  numbers: number[],
  isCancelled: (node: number, number: number) => boolean,
): void {
  const nodes = queue.items.slice(0, queue.links).filter((node) => !isBetweenCommands(subject, node));
  const cancelled = nodes.filter((node, i) => isCancelled(node, numbers[i]));
  const first = numbers.filter((_, i) => cancelled.includes(nodes[i]));
  numbers.sort((a, b) => Number(first.includes(b)) - Number(first.includes(a)));
  removeLinks(queue, player, (node) => cancelled.includes(node));
}

/** Cancels the actions that have one of `names` and are numbered up to `last`, and leaves the others queued. */
export function cancelActions(subject: Subject, names: readonly string[], last: number): void {
  const { graph, state, legs, arms } = subject;
  const { upperActions, queuedActions } = state;
  if (!(upperActions[0] <= last || queuedActions[0] <= last)) return;
  const isCancelled = (node: number, number: number): boolean =>
    number <= last && names.includes(graph.nodes[node].tag as string);
  cancelIn(subject, state.upper, arms, upperActions, isCancelled);
  cancelIn(subject, state.queue, legs, queuedActions, isCancelled);
}
