// Poses one character in each frame, for any renderer to copy. It is view state, and never changes the simulation.

import { createFeet, type Feet, fitFeet } from "./feet/feet.ts";
import type { Figure } from "./figure.ts";
import { type Frame, readFrame } from "./frame.ts";
import { createHolds, fitHolds, type Holds } from "./holds/holds.ts";
import { createPlayback, type Playback, play } from "./playback.ts";
import { createPosture, type Posture } from "./skeleton.ts";
import { bendSpine, createSpine, type LookTarget, type Spine, twistLegs, updateLean, updateLook } from "./spine.ts";

/** How a character is posed. Each may be changed between frames. */
export interface PoseSettings {
  /** Seconds that a change of clip takes. Default 0.18. */
  fadeTime: number;
  /** Feet are planted, and fitted to the ground. Default true. */
  feet: boolean;
  /** Hands and feet are put on a ladder's rungs, and hands on a ledge. Default true. */
  holds: boolean;
  /** Metres between the rungs that are drawn on ladders, counted from the bottom of the box. Default 0.3. */
  rungSpacing: number;
  /** The trunk leans into turns, changes of speed and hills. Default true. */
  lean: boolean;
  /** What the head turns to: a point in the world, or "aim" for the character's `input.aim`. Default null. */
  lookAt: LookTarget;
}

export interface Animator {
  readonly figure: Figure;
  readonly frame: Frame;
  /** The result. */
  readonly posture: Posture;
  readonly playback: Playback;
  readonly spine: Spine;
  readonly feet: Feet;
  readonly holds: Holds;
}

export function createAnimator(frame: Frame, figure: Figure): Animator {
  return {
    figure,
    frame,
    posture: createPosture(figure.skeleton),
    playback: createPlayback(figure),
    spine: createSpine(),
    feet: createFeet(figure),
    holds: createHolds(figure),
  };
}

/** Poses another figure from here on. Its feet take over where those of the last one were, so a stride goes on. */
export function replaceFigure(
  { frame, spine, feet, playback: { phase, lead, isStride } }: Animator,
  figure: Figure,
): Animator {
  const animator = createAnimator(frame, figure);
  if (figure.legs.length !== feet.both.length) return animator;
  Object.assign(animator.playback, { phase, lead, isStride });
  const both = feet.both.map((foot, side) => ({ ...foot, leg: figure.legs[side] }));
  return { ...animator, spine, feet: { ...feet, both, gait: { ...feet.gait, size: figure.size } } };
}

/** Set `frame.seconds` first. */
export function updateAnimator(animator: Animator, settings: Readonly<PoseSettings>): void {
  const { figure, frame, posture, playback, spine } = animator;
  readFrame(frame);
  const isNew = playback.whole.cuts < 0;
  // Only feet that are on the ground can have been taken over from another figure.
  frame.isBreak ||= isNew && animator.feet.looseTime > 0;
  play(animator, settings);
  twistLegs(posture, spine, frame);
  updateLean(spine, frame, animator.feet.pelvis.grade, settings.lean);
  updateLook(posture, figure, spine, frame, settings.lookAt);
  bendSpine(posture, figure, spine);
  if (figure.legs.length > 0) fitFeet(animator, settings.feet);
  frame.isBreak ||= isNew;
  fitHolds(animator, settings);
}
