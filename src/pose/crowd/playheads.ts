// Keeps each instance's place in its clips. Between looks at a character's motion, they run on at their last rate.

import { applyPace } from "../../animation/pace.ts";
import { getModeTraits } from "../../index.ts";
import { type ClipPose, getMotionPose, type MotionPose } from "../../motion/pose.ts";
import { mirrorMotion } from "../mirror.ts";
import { fitStride, followClip } from "../playback.ts";
import { createSpine } from "../spine.ts";
import { advanceSpring, type Spring } from "../spring.ts";
import type { Take } from "../take.ts";
import { type BakedClips, getStrip, IN_PLACE, PACED, REST, type Strip, UPPER } from "./bake.ts";
import {
  FADE_COUNT,
  FADE_FRAMES,
  FADE_WEIGHTS,
  FRAME_STEP,
  FRAMES,
  grow,
  INSTANCE,
  IS_JOINTED,
  MAX_FADES,
  TWIST,
} from "./table.ts";
import type { DrawnCrowd, Member } from "./types.ts";

// A playhead, in baked frames.
const FIRST = 0;
const SPAN = 1;
const AT = 2;
const SPEED = 3;
const IS_CYCLE = 4;
const PLAYHEAD = 5;

// A member has one for the whole body and one for the upper body, and then these.
const PAIR = 2 * PLAYHEAD;
const TWIST_SPEED = PAIR;
const TWIST_GOAL = PAIR + 1;
/** The speed at which the whole body's playhead moved in the last frame. It lags `SPEED` as a body slows. */
const SHOWN_SPEED = PAIR + 2;
const MEMBER = PAIR + 3;

/** A fade has the pair that it left and the pair that it went to, as both stood just before it began. */
const PAIRS = 2 * PAIR;
/** Seconds from then to its start, and that it has run, or had run when another interrupted it. */
const LEAD = PAIRS;
const ELAPSED = PAIRS + 1;
const FADE = PAIRS + 2;

const MAX_SHARE = FRAME_STEP / 2 - 1;
const NO_STRIP: Strip = { first: 0, span: 0, rate: 0 };
/** Seconds. */
const SAME_TIME = 1e-4;

/** Records, since V8 allocates for a fractional argument. */
const ahead = { seconds: 0.5 };
const paced = { time: 0.5 };
const { twist } = /* @__PURE__ */ createSpine();
let lastMotion: MotionPose | undefined;

export function clearPlayheads(crowd: DrawnCrowd, slot: number): void {
  crowd.playheads = grow(crowd.playheads, (slot + 1) * MEMBER).fill(0, slot * MEMBER, (slot + 1) * MEMBER);
  crowd.fades = grow(crowd.fades, (slot + 1) * MAX_FADES * FADE);
  crowd.instances.data.fill(0, slot * INSTANCE + TWIST, (slot + 1) * INSTANCE);
}

/** Writes the frame that a playhead is at, carried on in a straight line for `ahead.seconds`. */
function writeFrame(out: Float32Array, to: number, heads: Float32Array, head: number): void {
  const span = heads[head + SPAN];
  let at = heads[head + AT];
  let beyond = heads[head + SPEED] * ahead.seconds;
  if ((at < 0 || at >= span) && heads[head + IS_CYCLE] && span > 0) at -= Math.floor(at / span) * span;
  else if (at < 0 || at >= span) {
    at = at < 0 ? 0 : span;
    beyond = 0;
  }
  const frame = Math.floor(at);
  const share = Math.max(-MAX_SHARE, Math.min(at - frame + beyond, MAX_SHARE));
  out[to] = (heads[head + FIRST] + frame) * FRAME_STEP + share;
}

function setPlayhead(heads: Float32Array, head: number, { first, span, rate }: Strip, clip: ClipPose): void {
  heads[head + FIRST] = first;
  heads[head + SPAN] = span;
  heads[head + AT] = clip.time * rate;
  heads[head + SPEED] = clip.rate * rate;
  heads[head + IS_CYCLE] = clip.isCycle ? 1 : 0;
}

/** Puts a stride's time back to its even time, if the clip's pace is what made it. */
function undoPace(motion: MotionPose, take: Take): boolean {
  if (!motion.isCycle || !take.pace) return false;
  const laps = motion.phase + take.strideStart / take.duration;
  const even = (laps - Math.floor(laps)) * take.duration;
  paced.time = even;
  applyPace(paced, take);
  if (!(Math.abs(paced.time - motion.time) < SAME_TIME)) return false;
  motion.time = even;
  return true;
}

function findWholeStrip(member: Member, motion: MotionPose, isPaced: boolean): Strip {
  const { take } = member.whole;
  if (!take) return REST;
  const isInPlace = member.isStride || (motion.isCycle && getModeTraits(member.character).climbs);
  return getStrip(member.troop.baked as BakedClips, take, (isInPlace ? IN_PLACE : 0) | (isPaced ? PACED : 0));
}

/** Sets a pair of playheads from a motion. */
function setPair(heads: Float32Array, at: number, member: Member, motion: MotionPose, isPaced: boolean): void {
  const { take } = member.upper;
  const upper = take ? getStrip(member.troop.baked as BakedClips, take, UPPER) : NO_STRIP;
  setPlayhead(heads, at, findWholeStrip(member, motion, isPaced), motion);
  setPlayhead(heads, at + PLAYHEAD, upper, motion.upper);
}

/** Puts a fade ahead of those that are under way. As a view does, it takes each clip's speed over the last frame. */
function beginFade(crowd: DrawnCrowd, member: Member, motion: MotionPose): void {
  const { playheads, fades, seconds } = crowd;
  const { data } = crowd.instances;
  const { slot, range } = member;
  const at = slot * INSTANCE;
  const start = slot * MAX_FADES * FADE;
  if (data[at + FADE_COUNT] === 0) data[at + IS_JOINTED] = range <= crowd.closeRange ? 1 : 0;
  data[at + FADE_COUNT] = Math.min(data[at + FADE_COUNT] + 1, MAX_FADES);
  fades.copyWithin(start + FADE, start, start + (data[at + FADE_COUNT] - 1) * FADE);
  for (let i = 0; i < PAIR; i++) fades[start + i] = playheads[slot * MEMBER + i];
  fades[start + SPEED] = playheads[slot * MEMBER + SHOWN_SPEED];
  setPair(fades, start + PAIR, member, motion, false);
  fades[start + LEAD] = seconds / 2;
  fades[start + ELAPSED] = 0;
  for (let head = start; head < start + PAIRS; head += PLAYHEAD) {
    fades[head + AT] -= fades[head + SPEED] * (fades[start + LEAD] + (head < start + PAIR ? 0 : seconds));
  }
}

/** Sets a member's playheads from its motion, and begins a fade if its clip has changed. */
export function readMotion(crowd: DrawnCrowd, member: Member): void {
  const { playheads } = crowd;
  const { whole, upper, troop, slot } = member;
  const motion = getMotionPose(crowd.world, member.character, lastMotion);
  lastMotion = motion;
  if (crowd.isMirrored) mirrorMotion(motion, member.character);
  const isFirst = whole.cuts < 0;
  const isCut = followClip(whole, troop.figure, motion);
  whole.cuts = motion.cuts;
  const isUpperCut = followClip(upper, troop.figure, motion.upper);
  fitStride(member, motion, null);

  if ((isCut || isUpperCut) && !isFirst) beginFade(crowd, member, motion);
  const at = slot * MEMBER;
  const lastAt = playheads[at + AT];
  const lastSpeed = playheads[at + SPEED];
  setPair(playheads, at, member, motion, whole.take !== null && undoPace(motion, whole.take));
  const speed = playheads[at + SPEED];
  const laps = (playheads[at + AT] - lastAt) / playheads[at + SPAN];
  const shown =
    isCut || crowd.seconds === 0 ? speed : ((laps - Math.round(laps)) * playheads[at + SPAN]) / crowd.seconds;
  // Any other speed was a jump, as on a restore, which a fade must not carry on.
  playheads[at + SHOWN_SPEED] = Math.max(Math.min(lastSpeed, speed), Math.min(shown, Math.max(lastSpeed, speed)));
  playheads[at + TWIST_GOAL] = motion.twist;
  if (isFirst) crowd.instances.data[slot * INSTANCE + TWIST] = motion.twist;
}

/** For a frame in which the member's motion is not read. */
export function runOn({ playheads, worldSeconds }: DrawnCrowd, { slot }: Member): void {
  const at = slot * MEMBER;
  playheads[at + SHOWN_SPEED] = playheads[at + SPEED];
  playheads[at + AT] += playheads[at + SPEED] * worldSeconds;
  playheads[at + PLAYHEAD + AT] += playheads[at + PLAYHEAD + SPEED] * worldSeconds;
}

/**
 * The curve is that of a view's inertia: the gap between two clips, which keeps its speed at first, dies away.
 * What was left of an interrupted fade is part of the next one's gap.
 */
function advanceFades({ fades, settings, instances: { data }, seconds }: DrawnCrowd, slot: number): void {
  const at = slot * INSTANCE;
  fades[slot * MAX_FADES * FADE + ELAPSED] += seconds;
  let carried = 0;
  for (let fade = 0; fade < data[at + FADE_COUNT]; fade++) {
    const start = (slot * MAX_FADES + fade) * FADE;
    const elapsed = fades[start + ELAPSED] + carried;
    const left = elapsed < settings.fadeTime ? 1 - elapsed / settings.fadeTime : 0;
    if (left === 0) data[at + FADE_COUNT] = fade;
    data[at + FADE_WEIGHTS + fade] = left * left * (3 - 2 * left);
    carried = elapsed / (3 - 2 * left);
    ahead.seconds = fades[start + LEAD] + carried;
    for (let i = 0; i < 4; i++) writeFrame(data, at + FADE_FRAMES + 4 * fade + i, fades, start + i * PLAYHEAD);
  }
}

/** Copies an instance's twist to a spring. */
export function readTwist(out: Spring, { instances, playheads }: DrawnCrowd, { slot }: Member): void {
  out.value = instances.data[slot * INSTANCE + TWIST];
  out.speed = playheads[slot * MEMBER + TWIST_SPEED];
  out.goal = playheads[slot * MEMBER + TWIST_GOAL];
}

export function writeTwist({ instances, playheads }: DrawnCrowd, { slot }: Member, from: Spring): void {
  instances.data[slot * INSTANCE + TWIST] = from.value;
  playheads[slot * MEMBER + TWIST_SPEED] = from.speed;
}

/** Brings what the shader reads of a member's clips up to this frame. */
export function writeFrames(crowd: DrawnCrowd, member: Member): void {
  const { playheads } = crowd;
  const { data } = crowd.instances;
  const { slot } = member;
  const at = slot * MEMBER;
  ahead.seconds = 0;
  writeFrame(data, slot * INSTANCE + FRAMES, playheads, at);
  writeFrame(data, slot * INSTANCE + FRAMES + 1, playheads, at + PLAYHEAD);
  if (isFading(crowd, member)) advanceFades(crowd, slot);
  if (data[slot * INSTANCE + TWIST] === playheads[at + TWIST_GOAL]) return;
  readTwist(twist, crowd, member);
  advanceSpring(twist, crowd);
  writeTwist(crowd, member, twist);
}

export function isFading({ instances }: DrawnCrowd, { slot }: Member): boolean {
  return instances.data[slot * INSTANCE + FADE_COUNT] > 0;
}
