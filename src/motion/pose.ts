// What a renderer or an inspector reads. Nothing here changes state.
import type { Clip } from "../animation/clip.ts";
import type { Node } from "../animation/node.ts";
import { applyPace } from "../animation/pace.ts";
import { findRate, type Queue } from "../animation/queue.ts";
import { wrapAngle } from "../base/trig.ts";
import type { Character } from "../character/character.ts";
import { WALK } from "../character/features/modes.ts";
import type { World } from "../world/world.ts";
import type { Graph } from "./graph.ts";
import { type Motion, needMotion } from "./motion.ts";
import { findWarpRate, wrapTime } from "./player.ts";
import { adoptState, type MotionState } from "./state.ts";

/** One clip to show. */
export interface ClipPose {
  /** Null when there is nothing to show. */
  clip: Clip | null;
  /** Seconds in the clip, for this frame. */
  time: number;
  /** Clip seconds per second, negative in reverse. */
  rate: number;
  /** Whether it repeats. */
  isCycle: boolean;
  /** Changes whenever another clip starts, or the same one anew: the moment to begin a cross-fade. */
  cuts: number;
}

/** How to pose a character in this frame. */
export interface MotionPose extends ClipPose {
  /** The stance being shown. */
  stance: string;
  /** The command being shown, such as "run" or "fall". */
  command: string;
  /** How far through its cycle it is, from 0 to 1. In a stride the left foot lands at 0. */
  phase: number;
  /** Measured metres per second. */
  speed: number;
  /** Radians from its facing to its travel. Left is positive. */
  heading: number;
  /** Radians to turn the legs by, for the clip's stride to point the way that it travels. */
  twist: number;
  /** An action to show on the upper body alone. */
  readonly upper: ClipPose;
}

/** A clip that is playing or waiting. */
export interface QueuedClip {
  /** The clip's. */
  name: string;
  /** It repeats, once the links and actions before it have played. */
  isCycle: boolean;
}

/** From the state to the frame. It is a record, since V8 allocates for a fractional argument. */
const ahead = { seconds: 0.5, warpRate: 0.5 };

function createClipPose(): ClipPose {
  return { clip: null, time: 0, rate: 0, isCycle: false, cuts: 0 };
}

function createMotionPose(): MotionPose {
  // A spread would give an object whose every fractional write allocates.
  return Object.assign(createClipPose(), {
    stance: "",
    command: "",
    phase: 0,
    speed: 0,
    heading: 0,
    twist: 0,
    upper: createClipPose(),
  });
}

/** A state that was saved with another table is adopted in its next tick. Drawing must change nothing, so it takes a copy. */
function readState(character: Character, motion: Motion): MotionState {
  // `getFeatureState` is for callers that may write, and has the motion checked in every tick from then on.
  const state = character.state.features[motion.name] as MotionState;
  if (state.fingerprint === motion.graph.fingerprint) return state;
  const copy = structuredClone(state);
  adoptState(motion.graph, copy);
  return copy;
}

function poseQueue(out: ClipPose, graph: Graph, queue: Queue<number>): Node | null {
  const node = queue.items.length > 0 ? graph.nodes[queue.items[queue.index]] : null;
  out.clip = node?.clip ?? null;
  out.rate = node ? findRate(queue, node) * ahead.warpRate : 0;
  out.isCycle = node !== null && queue.links === 0;
  out.cuts = queue.cuts;
  out.time = node ? queue.time + out.rate * ahead.seconds : 0;
  if (node && out.isCycle && queue.items.length === 1) wrapTime(out, node);
  else if (node) out.time = Math.max(node.from, Math.min(out.time, node.to));
  return node;
}

/** What to show in this frame, in step with `getDrawPose`. Pass the last result as `out` to reuse it. */
export function getMotionPose(world: World, character: Character, out: MotionPose = createMotionPose()): MotionPose {
  const motion = needMotion("getMotionPose", character);
  const state = readState(character, motion);
  const loop = motion.graph.loops[state.loop];
  // The rate comes from the last tick's move, which is the move being drawn, so the time runs on with the blend.
  const ticks = world.clock.blend + (state.restTick < 0 ? 0 : world.tick - state.restTick);
  ahead.seconds = ticks / world.tickRate;
  ahead.warpRate = character.state.mode === WALK ? 1 : findWarpRate(motion.graph, character, state, world.tickRate);
  const node = poseQueue(out, motion.graph, state.queue);
  ahead.warpRate = 1;
  poseQueue(out.upper, motion.graph, state.upper);
  const laps = node && out.isCycle && node.to > node.from ? (out.time - loop.strideStart) / (node.to - node.from) : 0;
  if (node && out.isCycle && loop.hasPace) applyPace(out, node.clip);
  out.stance = state.playingStance;
  out.command = state.playing;
  out.phase = laps - Math.floor(laps);
  out.speed = state.speed;
  out.heading = state.heading;
  out.twist = out.isCycle && loop.speed > 0 && state.graceTime > 0 ? wrapAngle(state.heading - loop.heading) : 0;
  return out;
}

/** The clips that are to play on the whole body: links and actions in order, then those of the cycle. */
export function listQueuedClips(character: Character): QueuedClip[] {
  const motion = needMotion("listQueuedClips", character);
  const { items, links } = readState(character, motion).queue;
  return items.map((item, i) => ({ name: motion.graph.nodes[item].clip.name, isCycle: i >= links }));
}
