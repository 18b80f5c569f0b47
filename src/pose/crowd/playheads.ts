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
import { FADE_FRAMES, FADE_WEIGHTS, FRAMES, grow, INSTANCE, TWIST } from "./table.ts";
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
/** Seconds that each fade has still to run. */
const FADE_LEFT = PAIR + 2;
const FADES = 2;
const MEMBER = FADE_LEFT + FADES;

/** A fade has the pair that it left and the pair that it went to, as both stood a frame before it began. */
const FADE = 2 * PAIR;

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
  crowd.fades = grow(crowd.fades, (slot + 1) * FADES * FADE);
  crowd.instances.data.fill(0, slot * INSTANCE + TWIST, (slot + 1) * INSTANCE);
}

/** Writes the frame that a playhead shows `ahead.seconds` from now. */
function writeFrame(out: Float32Array, to: number, heads: Float32Array, head: number): void {
  const span = heads[head + SPAN];
  let at = heads[head + AT] + heads[head + SPEED] * ahead.seconds;
  if (at < 0 || at > span) at = heads[head + IS_CYCLE] ? at - Math.floor(at / span) * span : at < 0 ? 0 : span;
  out[to] = heads[head + FIRST] + at;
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

function findWholeStrip(member: Member, baked: BakedClips, motion: MotionPose): Strip {
  const { take } = member.whole;
  if (!take) return REST;
  const isInPlace = member.isStride || (motion.isCycle && getModeTraits(member.character).climbs);
  return getStrip(baked, take, (isInPlace ? IN_PLACE : 0) | (undoPace(motion, take) ? PACED : 0));
}

/** Takes the place of the fade that is nearer to its end. Returns where its playheads begin. */
function beginFade({ playheads, fades, settings }: DrawnCrowd, slot: number): number {
  const at = slot * MEMBER;
  const fade = playheads[at + FADE_LEFT] <= playheads[at + FADE_LEFT + 1] ? 0 : 1;
  const start = (slot * FADES + fade) * FADE;
  playheads[at + FADE_LEFT + fade] = settings.fadeTime;
  for (let i = 0; i < PAIR; i++) fades[start + i] = playheads[at + i];
  return start;
}

/** Sets a member's playheads from its motion, and begins a fade if its clip has changed. */
export function readMotion(crowd: DrawnCrowd, member: Member): void {
  const { playheads, fades } = crowd;
  const { figure } = member.troop;
  const baked = member.troop.baked as BakedClips;
  const motion = getMotionPose(crowd.world, member.character, lastMotion);
  lastMotion = motion;
  if (crowd.isMirrored) mirrorMotion(motion, member.character);
  const isFirst = member.whole.cuts < 0;
  const isCut = followClip(member.whole, figure, motion);
  member.whole.cuts = motion.cuts;
  const isUpperCut = followClip(member.upper, figure, motion.upper);
  fitStride(member, motion, null);

  const at = member.slot * MEMBER;
  const fade = (isCut || isUpperCut) && !isFirst ? beginFade(crowd, member.slot) : -1;
  const { take } = member.upper;
  setPlayhead(playheads, at, findWholeStrip(member, baked, motion), motion);
  setPlayhead(playheads, at + PLAYHEAD, take ? getStrip(baked, take, UPPER) : NO_STRIP, motion.upper);
  playheads[at + TWIST_GOAL] = motion.twist;
  if (isFirst) crowd.instances.data[member.slot * INSTANCE + TWIST] = motion.twist;
  if (fade < 0) return;
  for (let i = 0; i < PAIR; i++) fades[fade + PAIR + i] = playheads[at + i];
  for (let head = fade + PAIR; head < fade + FADE; head += PLAYHEAD) {
    fades[head + AT] -= fades[head + SPEED] * crowd.seconds;
  }
}

/** For a frame in which the member's motion is not read. */
export function runOn({ playheads, worldSeconds }: DrawnCrowd, { slot }: Member): void {
  const at = slot * MEMBER;
  playheads[at + AT] += playheads[at + SPEED] * worldSeconds;
  playheads[at + PLAYHEAD + AT] += playheads[at + PLAYHEAD + SPEED] * worldSeconds;
}

/** The curve is that of a view's inertia: the gap between two clips, which keeps its speed at first, dies away. */
function advanceFade(crowd: DrawnCrowd, slot: number, fade: number): void {
  const { playheads, fades, settings } = crowd;
  const { data } = crowd.instances;
  const secondsLeft = Math.max(0, playheads[slot * MEMBER + FADE_LEFT + fade] - crowd.seconds);
  playheads[slot * MEMBER + FADE_LEFT + fade] = secondsLeft;
  const left = secondsLeft / settings.fadeTime;
  data[slot * INSTANCE + FADE_WEIGHTS + fade] = left * left * (3 - 2 * left);
  ahead.seconds = (settings.fadeTime - secondsLeft) / (3 - 2 * left);
  const start = (slot * FADES + fade) * FADE;
  const to = slot * INSTANCE + FADE_FRAMES + 4 * fade;
  for (let i = 0; i < 4; i++) writeFrame(data, to + i, fades, start + i * PLAYHEAD);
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
  for (let fade = 0; fade < FADES; fade++) if (playheads[at + FADE_LEFT + fade] > 0) advanceFade(crowd, slot, fade);
  if (data[slot * INSTANCE + TWIST] === playheads[at + TWIST_GOAL]) return;
  readTwist(twist, crowd, member);
  advanceSpring(twist, crowd);
  writeTwist(crowd, member, twist);
}

export function isFading({ playheads }: DrawnCrowd, { slot }: Member): boolean {
  return playheads[slot * MEMBER + FADE_LEFT] > 0 || playheads[slot * MEMBER + FADE_LEFT + 1] > 0;
}
