// Turns what a character's motion says into a pose. It decides nothing about what plays.

import { applyPace } from "../animation/pace.ts";
import type { ClipPose, MotionPose } from "../motion/pose.ts";
import type { Animator, PoseSettings } from "./animator.ts";
import type { Figure } from "./figure.ts";
import type { Frame } from "./frame.ts";
import { measureProgress } from "./holds/moves/edge.ts";
import { applyInertia, beginTransition, createInertia, type Inertia } from "./inertia.ts";
import { maskPose, samplePose } from "./sample.ts";
import type { Posture } from "./skeleton.ts";
import type { Spring } from "./spring.ts";
import { getTake, type Playhead, sampleTake, type Take } from "./take.ts";

/** What plays on the whole body, or on the upper part. */
interface Layer {
  take: Take | null;
  cuts: number;
}

/** Which clips a figure plays, and how its legs keep up with the motion's. */
export interface Stride {
  readonly whole: Layer;
  readonly upper: Layer;
  /** The whole body's clip is a cycle which covers ground. */
  isStride: boolean;
  /** How much longer than in the clip its steps must be. */
  stretch: number;
  /** The motion's phase in the last frame, and the laps by which this figure's own legs are ahead of it. */
  phase: number;
  lead: number;
}

export interface Playback extends Stride {
  readonly inertia: Inertia;
  /** Room for two more poses. */
  readonly overlay: Float32Array;
  readonly earlier: Float32Array;
  /** The whole body's clip began in this frame. */
  isCut: boolean;
}

/** Legs that cover within this share of the motion's distance are taken to be those that it was measured on. */
const SAME_STRIDE = 0.06;
/** Steps are made longer or shorter by up to this share, which keeps them in time with the footstep markers. */
const MAX_STRETCH = 0.12;
/** Leg lengths that the body may rise or fall over a planted foot. On steeper ground steps shorten, as far as this share. */
const MAX_STANCE_RISE = 0.5;
const MIN_STRETCH = 0.7;
/** Legs that could be in step with the motion, and are a lap ahead of it, would lengthen their steps by this share. */
const CATCH_UP = 0.2;

const playhead: Playhead = { isInPlace: false, time: 0.5 };
/** Seconds before this frame. */
const rewind = { seconds: 0.5 };

export function createPlayback({ skeleton: { rest }, channels }: Figure): Playback {
  return {
    whole: { take: null, cuts: -1 },
    upper: { take: null, cuts: -1 },
    inertia: createInertia(rest, channels),
    overlay: rest.slice(),
    earlier: rest.slice(),
    isCut: false,
    isStride: false,
    stretch: 1,
    phase: 0,
    lead: 0,
  };
}

/** Returns whether another clip began, or the same one anew. */
export function followClip(layer: Layer, figure: Figure, { clip, cuts }: ClipPose): boolean {
  if ((layer.take?.clip ?? null) === clip && (clip === null || layer.cuts === cuts)) return false;
  layer.take = clip && getTake(figure, clip);
  layer.cuts = cuts;
  return true;
}

/**
 * One motion may serve bodies of all builds. Each makes up the difference by longer steps, and then by quicker ones.
 * `grade` is that of the ground, or null where feet are not fitted to it, and steps keep their length.
 */
export function fitStride(playback: Stride, motion: MotionPose, grade: Spring | null): void {
  const { take } = playback.whole;
  const wasStride = playback.isStride;
  const laps = motion.phase - playback.phase;
  playback.phase = motion.phase;
  playback.isStride = motion.isCycle && take !== null && take.speed > 0;
  playback.stretch = 1;
  if (!playback.isStride || !wasStride) playback.lead = 0;
  if (!playback.isStride || !take?.contacts || take.contacts.speed === 0) return;

  const ratio = take.speed / take.contacts.speed;
  const fit = Math.abs(ratio - 1) > SAME_STRIDE ? ratio : 1;
  const catchUp = CATCH_UP * (playback.lead - Math.round(playback.lead));
  const stretch = Math.max(1 - MAX_STRETCH, Math.min(fit + catchUp, 1 + MAX_STRETCH));
  if (grade) {
    const steepest = Math.max(MIN_STRETCH, MAX_STANCE_RISE / (take.contacts.stance * Math.abs(grade.value)));
    playback.stretch = Math.min(stretch, steepest);
  }
  const cadence = fit / playback.stretch;
  if (wasStride) playback.lead += (laps - Math.round(laps)) * (cadence - 1);
  motion.rate *= cadence;
  if (playback.lead === 0) return;
  const phase = motion.phase + playback.lead;
  const even = phase + take.strideStart / take.duration;
  motion.phase = phase - Math.floor(phase);
  motion.time = (even - Math.floor(even)) * take.duration;
  applyPace(motion, take);
}

/** A climb or a vault takes as long as the body does over it, so its clip follows the body, unless it is what moves that. */
function followBody(frame: Frame, { take }: Layer): void {
  const { motion, handhold, isHolding } = frame;
  if (!isHolding || (handhold.kind !== "top" && handhold.kind !== "hurdle") || !take || take.clip.root) return;
  motion.time = measureProgress(frame) * take.duration;
  motion.rate = 0;
}

function seek({ duration }: Take, { time, rate, isCycle }: ClipPose): Playhead {
  const then = time - rate * rewind.seconds;
  const wraps = isCycle && duration > 0 && (then < 0 || then > duration);
  playhead.time = wraps ? then - Math.floor(then / duration) * duration : then;
  return playhead;
}

function sampleLayers(posture: Posture, figure: Figure, { whole, upper, overlay }: Playback, motion: MotionPose): void {
  if (whole.take) sampleTake(posture, figure, whole.take, seek(whole.take, motion));
  else posture.pose.set(figure.skeleton.rest);
  if (!upper.take) return;
  samplePose(overlay, upper.take.sampler, seek(upper.take, motion.upper));
  maskPose(posture.pose, overlay, figure.upperMask);
}

/** Poses a figure for this frame. `frame.motion` is left with the time, rate and phase that are shown. */
export function play(animator: Animator, settings: Readonly<PoseSettings>): void {
  const { posture, figure, playback, frame } = animator;
  const { motion } = frame;
  const { inertia, earlier } = playback;
  const isFirst = playback.whole.cuts < 0;
  playback.isCut = followClip(playback.whole, figure, motion);
  playback.whole.cuts = motion.cuts;
  const isUpperCut = followClip(playback.upper, figure, motion.upper);
  fitStride(playback, motion, settings.feet ? animator.feet.pelvis.grade : null);
  followBody(frame, playback.whole);
  playhead.isInPlace = playback.isStride || (motion.isCycle && frame.traits.climbs);

  if ((playback.isCut || isUpperCut) && !isFirst) {
    rewind.seconds = frame.seconds + inertia.interval;
    sampleLayers(posture, figure, playback, motion);
    earlier.set(posture.pose);
    rewind.seconds = frame.seconds;
    sampleLayers(posture, figure, playback, motion);
    beginTransition(inertia, posture.pose, earlier);
    inertia.duration = settings.fadeTime;
  }
  rewind.seconds = 0;
  sampleLayers(posture, figure, playback, motion);
  if (isFirst) inertia.last.set(posture.pose);
  applyInertia(posture.pose, inertia, frame);
}
