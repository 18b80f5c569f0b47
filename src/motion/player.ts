// Plays a character's queues, and turns what they do into the world's events.
import { type Node, TIME_ROUNDING } from "../animation/node.ts";
import { advanceQueue, findRate, MAX_NODES, type Player, type Queue } from "../animation/queue.ts";
import { createRootMotion, zeroRootMotion } from "../animation/root.ts";
import { type Vec3, vec3 } from "../base/vector.ts";
import type { Character } from "../character/character.ts";
import { WALK } from "../character/features/modes.ts";
import { readTiming } from "../character/features/timing.ts";
import { emitEvent, type Stage } from "../character/stage.ts";
import type { Graph } from "./graph.ts";
import { adoptState, type MotionResult, type MotionState } from "./state.ts";
import { warpSeconds } from "./warp.ts";

/** The character that a motion is working on, and what plays its queues. Each motion has one. */
export interface Subject {
  readonly graph: Graph;
  world: Stage;
  character: Character;
  state: MotionState;
  /** The speed that it had a tick ago. */
  speedBefore: number;
  /** The velocity that it began the tick with. */
  readonly velocityBefore: Vec3;
  readonly legs: Player<number>;
  readonly arms: Player<number>;
}

const NOBODY = null as never;

function createPlayer(
  subject: Omit<Subject, "legs" | "arms">,
  takeActionNumber: (state: MotionState) => number,
): Player<number> {
  return {
    seconds: 0,
    maxNodes: MAX_NODES,
    root: createRootMotion(),
    nodeOf: (item) => subject.graph.nodes[item],
    onMarker({ clip }, { name, direction }): void {
      emitEvent(subject.world, "marker", { character: subject.character, name, clip: clip.name, direction });
    },
    onEnd(type, { tag }): void {
      if (typeof tag !== "string") return;
      const { world, character, state } = subject;
      const number = takeActionNumber(state);
      if (number === state.actionNumber) state.action = null;
      if (type === "cancelled") state.bufferedAction = null;
      emitEvent(world, type === "done" ? "actionDone" : "actionCancelled", { character, name: tag, number });
    },
  };
}

export function createSubject(graph: Graph): Subject {
  const subject = { graph, world: NOBODY, character: NOBODY, state: NOBODY, speedBefore: 0, velocityBefore: vec3() };
  return Object.assign(subject, {
    legs: createPlayer(subject, (state) => state.queuedActions.shift() ?? 0),
    arms: createPlayer(subject, (state) => state.upperActions.shift() ?? 0),
  });
}

/** Points the subject at a character, until `closeSubject`. */
export function openSubject(subject: Subject, world: Stage, character: Character, state: MotionState): void {
  subject.world = world;
  subject.character = character;
  subject.state = state;
  subject.speedBefore = state.speed;
  if (state.fingerprint !== subject.graph.fingerprint) adoptState(subject.graph, state);
}

/** A motion outlives the worlds that use it, and must keep none of them alive. */
export function closeSubject(subject: Subject): void {
  subject.world = NOBODY;
  subject.character = NOBODY;
}

export function reportRefusal(subject: Subject, name: string, result: MotionResult): void {
  if (result !== "ok") emitEvent(subject.world, "motionRefused", { character: subject.character, name, result });
}

/** Whether the clip now playing moves the body. */
export function isPlayingRootMotion({ nodes }: Graph, { queue }: MotionState): boolean {
  return queue.items.length > 0 && nodes[queue.items[queue.index]].hasRootMotion;
}

/** Plays a tick that meets no marker, no end and no root motion, as most do. Returns false, untouched, for any other. */
function glide(subject: Subject, queue: Queue<number>, tickRate: number): boolean {
  if (queue.items.length === 0) return true;
  const node = subject.graph.nodes[queue.items[queue.index]];
  const start = queue.time;
  const end = start + (1 / tickRate) * findRate(queue, node);
  if (node.hasRootMotion || end <= start || end >= node.to - TIME_ROUNDING) return false;
  const { forward } = node;
  for (let i = 0; i < forward.length; i++) if (forward[i].time >= start && forward[i].time < end) return false;
  queue.time = end;
  return true;
}

/** How many times its own speed the clip on the legs plays at in the coming tick, to fit a mantle or a vault. */
export function findWarpRate(graph: Graph, character: Character, { queue }: MotionState, tickRate: number): number {
  const item = queue.items[queue.index];
  const warp = graph.warps.get(item);
  const timing = warp && readTiming(character);
  return timing ? warpSeconds(1 / tickRate, queue, graph.nodes[item], warp, timing) * tickRate : 1;
}

/** Plays one tick, and leaves its root motion in `state.root`. */
export function playTick(subject: Subject): void {
  const { graph, character, state, world, legs, arms } = subject;
  const { queue } = state;
  const { root } = legs;
  state.isRooted = state.isLifted = false;
  if (state.restTick >= 0) return;
  // A move over an edge has its own way to go, which takes the place of any root's.
  const isOnItsWay = character.state.mode !== WALK && readTiming(character) !== null;
  if (state.upper.links === 0 && !isOnItsWay && glide(subject, queue, world.tickRate)) return;
  zeroRootMotion(root);
  const wasRooted = isPlayingRootMotion(graph, state);
  const wasVertical = graph.vertical.has(queue.items[queue.index]);
  legs.seconds = (isOnItsWay ? findWarpRate(graph, character, state, world.tickRate) : 1) / world.tickRate;
  advanceQueue(queue, legs);
  state.isRooted = !isOnItsWay && (wasRooted || root.x !== 0 || root.z !== 0 || root.yaw !== 0);
  state.isLifted = state.isRooted && (wasVertical || graph.vertical.has(queue.items[queue.index]));
  if (state.isRooted) Object.assign(state.root, root);
  if (state.upper.links === 0) return;
  zeroRootMotion(arms.root);
  arms.seconds = 1 / world.tickRate;
  advanceQueue(state.upper, arms);
}

/** Brings a clip time that has run past either end of a repeating node back into it. */
export function wrapTime(playhead: { time: number }, { from, to }: Node): void {
  if (to > from) playhead.time -= Math.floor((playhead.time - from) / (to - from)) * (to - from);
  else playhead.time = from;
}

/** Catches up with the ticks for which a resting character's quiet cycle was left alone. */
export function wake(subject: Subject): void {
  const { state, world } = subject;
  const { queue, restTick } = state;
  if (restTick < 0) return;
  state.restTick = -1;
  if (queue.items.length === 0) return;
  const node = subject.graph.nodes[queue.items[0]];
  queue.time += (findRate(queue, node) * (world.scene.tick - restTick)) / world.tickRate;
  wrapTime(queue, node);
}
