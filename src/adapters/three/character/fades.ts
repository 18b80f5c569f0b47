// Remembers the clips that have just been left, so that they can fade out. It decides nothing about what plays.

import { MathUtils } from "three";
import { type Clip, getTimeAtPhase } from "../../../animation/index.ts";
import type { ClipPose } from "../../../motion/pose.ts";

/** A clip that is being shown. */
export interface Fade extends ClipPose {
  /** How far it has faded in over those before it, from 0 to 1. */
  progress: number;
  /** Its share of the pose. A list's shares add up to 1. */
  weight: number;
  /** Radians that its legs are turned by. */
  twist: number;
  /** Nothing but strides has played since it began, so the stride's phase is still its own. */
  isInStep: boolean;
}

/** More than this many at once needs a new clip nearly every frame. */
const MAX_FADES = 8;

function isStride(pose: ClipPose): pose is ClipPose & { clip: Clip } {
  return pose.isCycle && (pose.clip?.speed ?? 0) > 0;
}

/** A stride that is left for another keeps in step with it. Any other clip plays on as it was. */
function playOn(fade: Fade, now: ClipPose, phase: number, seconds: number): void {
  const duration = fade.clip?.duration ?? 0;
  const time = fade.time + fade.rate * seconds;
  fade.isInStep &&= isStride(now);
  if (fade.isInStep && isStride(fade)) fade.time = getTimeAtPhase(fade.clip, phase);
  else if (fade.isCycle && duration > 0) fade.time = MathUtils.euclideanModulo(time, duration);
  else fade.time = MathUtils.clamp(time, 0, duration);
}

/** Each clip fades in over the whole mix before it, so one that interrupts a fade starts from the pose on screen. */
function weigh(fades: Fade[]): void {
  let left = 1;
  for (let i = fades.length - 1; i >= 0; i--) {
    fades[i].weight = i === 0 ? left : left * MathUtils.smoothstep(fades[i].progress, 0, 1);
    left -= fades[i].weight;
  }
}

/** Brings a list up to date with what is playing, which comes last in it. */
export function updateFades(fades: Fade[], now: ClipPose, phase: number, seconds: number, fadeTime: number): void {
  const { clip, time, rate, isCycle, cuts } = now;
  let last = fades.at(-1);
  if (!last || last.clip !== clip || (clip !== null && last.cuts !== cuts)) {
    last = {
      clip,
      time,
      rate,
      isCycle,
      cuts,
      progress: fades.length === 0 ? 1 : 0,
      weight: 0,
      twist: Number.NaN,
      isInStep: true,
    };
    fades.push(last);
  }
  last.time = time;
  last.rate = rate;
  for (const fade of fades) {
    fade.progress = fadeTime > 0 ? Math.min(fade.progress + seconds / fadeTime, 1) : 1;
    if (fade !== last) playOn(fade, now, phase, seconds);
  }
  while (fades.length > MAX_FADES || fades[1]?.progress === 1) fades.shift();
  weigh(fades);
}
