// Plays a character's queues, and turns what they do into the world's events.
import type { Node } from "../animation/node.ts";
import { advanceQueue, findRate, MAX_NODES, type Player, type Queue } from "../animation/queue.ts";
import { createRootMotion, zeroRootMotion } from "../animation/root.ts";
import type { Character } from "../character/character.ts";
import { emitEvent, type Stage } from "../character/stage.ts";
import type { Graph } from "./graph.ts";
import { adoptState, type MotionState } from "./state.ts";

/** The character being worked on. */
export const subject = {
  world: null as unknown as Stage,
  character: null as unknown as Character,
  graph: null as unknown as Graph,
  state: null as unknown as MotionState,
  /** Root motion has the body for this tick. */
  isRooted: false,
};

export function focusOn(world: Stage, character: Character, graph: Graph, state: MotionState): void {
  subject.world = world;
  subject.character = character;
  subject.graph = graph;
  subject.state = state;
  if (state.fingerprint !== graph.fingerprint) adoptState(graph, state);
}

function createPlayer(takeActionNumber: (state: MotionState) => number): Player<number> {
  return {
    seconds: 0,
    maxNodes: MAX_NODES,
    root: createRootMotion(),
    nodeOf,
    onMarker({ clip }, { name, direction }): void {
      emitEvent(subject.world, "marker", { character: subject.character, name, clip: clip.name, direction });
    },
    onEnd(type, { tag }): void {
      if (typeof tag !== "string") return;
      const { world, character, state } = subject;
      const number = takeActionNumber(state);
      if (number === state.actionNumber) state.action = null;
      emitEvent(world, type === "done" ? "actionDone" : "actionCancelled", { character, name: tag, number });
    },
  };
}

function nodeOf(item: number): Node {
  return subject.graph.nodes[item];
}

export const legs = createPlayer((state) => state.queuedActions.shift() ?? 0);
export const arms = createPlayer((state) => state.upperAction);

/** Whether the clip now playing moves the body. */
export function isPlayingRootMotion({ queue }: MotionState): boolean {
  return queue.items.length > 0 && nodeOf(queue.items[queue.index]).hasRootMotion;
}

/** Plays a tick that meets no marker, no end and no root motion, as most do. Returns false, untouched, for any other. */
function glide(queue: Queue<number>, tickRate: number): boolean {
  if (queue.items.length === 0) return true;
  const node = nodeOf(queue.items[queue.index]);
  const start = queue.time;
  const end = start + (1 / tickRate) * findRate(queue, node);
  if (node.hasRootMotion || end <= start || end >= node.to) return false;
  const { forward } = node;
  for (let i = 0; i < forward.length; i++) if (forward[i].time >= start && forward[i].time < end) return false;
  queue.time = end;
  return true;
}

/** Plays one tick, and leaves its root motion in `legs.root`. */
export function playTick(): void {
  const { state, world } = subject;
  const { root } = legs;
  subject.isRooted = false;
  if (state.restTick >= 0) return;
  if (state.upper.links === 0 && glide(state.queue, world.tickRate)) return;
  zeroRootMotion(root);
  const wasRooted = isPlayingRootMotion(state);
  legs.seconds = 1 / world.tickRate;
  advanceQueue(state.queue, legs);
  subject.isRooted = wasRooted || root.x !== 0 || root.z !== 0 || root.yaw !== 0;
  if (state.upper.links === 0) return;
  zeroRootMotion(arms.root);
  arms.seconds = 1 / world.tickRate;
  advanceQueue(state.upper, arms);
}

/** Brings a clip time that has run past either end of a repeating node back into it. */
export function wrapTime({ from, to }: Node, time: number): number {
  return to > from ? time - Math.floor((time - from) / (to - from)) * (to - from) : from;
}

/** Catches up with the ticks for which a resting character's quiet cycle was left alone. */
export function wake(): void {
  const { state, world } = subject;
  const { queue, restTick } = state;
  if (restTick < 0) return;
  state.restTick = -1;
  if (queue.items.length === 0) return;
  const node = nodeOf(queue.items[0]);
  queue.time = wrapTime(node, queue.time + (findRate(queue, node) * (world.scene.tick - restTick)) / world.tickRate);
}
