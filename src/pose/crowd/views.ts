// Poses the members that have bones of their own, and hands each over between those and its instance.
// An instance shows clips and twist alone, so a view eases all else out before it goes, and in after it comes.

import { createHandhold } from "../../character/features/handhold.ts";
import { getDrawPose } from "../../index.ts";
import { getHandhold } from "../../motion/index.ts";
import { type Animator, createAnimator } from "../animator.ts";
import type { Stride } from "../playback.ts";
import { blendPose } from "../sample.ts";
import { createPosture, type Posture } from "../skeleton.ts";
import { bendSpine, createSpine, turnLegs } from "../spine.ts";
import { clearPlayheads, isFading, readMotion, readTwist, writeFrames, writeTwist } from "./playheads.ts";
import { type CrowdView, type DrawnCrowd, FAR, type Member } from "./types.ts";

/** Seconds. */
const EASE_TIME = 0.25;
/** Frames between poses at each level, and for a far member that is out of sight. */
const INTERVALS = [1, 2, 4];
const UNSEEN_INTERVAL = 12;
/** Seconds after which it is posed whatever the frame rate: seen, and out of sight. */
const MAX_WAIT = 0.06;
const MAX_UNSEEN_WAIT = 0.25;

const plainPostures = new WeakMap<object, Posture>();
const twistOnly = /* @__PURE__ */ createSpine();
const plain = { share: 0.5 };
const handhold = /* @__PURE__ */ createHandhold();

/** Takes a pose part of the way to what an instance would show. */
function ease({ figure, posture, playback, spine }: Animator, { detail }: Member): void {
  if (!plainPostures.has(figure)) plainPostures.set(figure, createPosture(figure.skeleton));
  const other = plainPostures.get(figure) as Posture;
  other.pose.set(playback.inertia.last);
  twistOnly.twist.value = spine.twist.value;
  turnLegs(other, twistOnly.twist);
  bendSpine(other, figure, twistOnly);
  plain.share = 1 - detail * detail * (3 - 2 * detail);
  blendPose(posture.pose, other.pose, figure.outputs, plain);
}

function copyStride(to: Stride, { isStride, phase, lead }: Stride): void {
  to.isStride = isStride;
  to.phase = phase;
  to.lead = lead;
}

function show(crowd: DrawnCrowd, member: Member, view: CrowdView): void {
  if (member.detail < 1) ease(view.animator, member);
  crowd.adapter.show(view);
}

/** A view times a climb or a vault by the body's progress, which an instance does not follow. */
function isCrossingEdge({ world }: DrawnCrowd, { character }: Member): boolean {
  const kind = getHandhold(world, character, handhold)?.kind;
  return kind === "top" || kind === "hurdle";
}

/** Whether a view would begin just where the member's instance is. */
export function canOpenView(crowd: DrawnCrowd, member: Member): boolean {
  return !isFading(crowd, member) && !isCrossingEdge(crowd, member);
}

/** Unless the member is new, its instance must be up to date. */
export function openView(crowd: DrawnCrowd, member: Member): void {
  const view = crowd.adapter.openView(member);
  member.view = view;
  member.waited = 0;
  member.detail = member.isNew && member.level !== FAR ? 1 : 0;
  if (!member.isNew) {
    view.animator = createAnimator(view.animator.frame, view.animator.figure);
    copyStride(view.animator.playback, member);
    crowd.adapter.animate(view, 0);
    readTwist(view.animator.spine.twist, crowd, member);
  }
  show(crowd, member, view);
}

function closeView(crowd: DrawnCrowd, member: Member, view: CrowdView): void {
  const { playback, spine } = view.animator;
  if (playback.inertia.elapsed < playback.inertia.duration || isCrossingEdge(crowd, member)) return;
  crowd.adapter.closeView(member, view);
  if (member.keepsView) return;
  member.view = null;
  member.whole.cuts = -1;
  copyStride(member, playback);
  clearPlayheads(crowd, member.slot);
  readMotion(crowd, member);
  writeFrames(crowd, member);
  writeTwist(crowd, member, spine.twist);
}

function isDue({ frame }: DrawnCrowd, member: Member): boolean {
  const isIdle = member.level === FAR && member.detail === 0;
  if (isIdle && !member.isSeen) return (frame + member.slot) % UNSEEN_INTERVAL === 0 || member.waited > MAX_UNSEEN_WAIT;
  const interval = INTERVALS[isIdle || member.level !== FAR ? member.level : FAR - 1];
  return (frame + member.slot) % interval === 0 || member.waited > MAX_WAIT;
}

/** Places a member's view, poses it if its turn has come, and closes it once an instance can take over. */
export function updateView(crowd: DrawnCrowd, member: Member, view: CrowdView): void {
  const { adapter } = crowd;
  member.waited += crowd.seconds;
  // A frame of no length follows a change that the game wants shown, such as a restore.
  if (crowd.seconds > 0 && !isDue(crowd, member)) {
    getDrawPose(crowd.world, member.character, view.animator.frame.drawn);
    adapter.move(view);
    return;
  }
  const step = member.waited / EASE_TIME;
  member.detail = member.level === FAR ? Math.max(0, member.detail - step) : Math.min(member.detail + step, 1);
  const { feet } = view;
  view.feet = feet && member.detail > 0;
  adapter.animate(view, member.waited);
  view.feet = feet;
  member.waited = 0;
  show(crowd, member, view);
  if (member.level === FAR && member.detail === 0 && !needsView(crowd, member)) closeView(crowd, member, view);
}

/** Whether it could not be drawn as an instance. */
export function needsView({ canInstance }: DrawnCrowd, { keepsView, troop }: Member): boolean {
  return keepsView || !canInstance || troop.baked === null;
}
