// Blends between two rotations at an even rate, the shorter way round, with the same bits in every engine.

import { dotQuat, type Quat } from "./pose.ts";
import { atan2, sin } from "./trig.ts";

/** Below this sine of the angle between two quaternions, a straight blend is exact to rounding. */
export const MIN_SINE = 1e-6;

/** The sums of one blend. It is a record because V8 may allocate for a fractional number that crosses a call. */
export interface Arc {
  /** The dot product of the two rotations. */
  cosine: number;
  /** How far to go, from 0 to 1. */
  share: number;
  /** Up to this sine of the angle between them, the blend is straight: quicker, less even, and under unit length. */
  straightSine: number;
  /** The results: how much to take of the first and of the second. */
  keep: number;
  take: number;
}

export function createArc(): Arc {
  return { cosine: 0.5, share: 0.5, straightSine: MIN_SINE, keep: 0.5, take: 0.5 };
}

export function weighArc(arc: Arc): void {
  const { cosine, share, straightSine } = arc;
  arc.keep = 1 - share;
  arc.take = cosine < 0 ? -share : share;
  if (1 - cosine * cosine > straightSine * straightSine) bendArc(arc);
}

function bendArc(arc: Arc): void {
  const { cosine, share } = arc;
  const sine = Math.sqrt(1 - cosine * cosine);
  const angle = atan2(sine, Math.abs(cosine));
  arc.keep = sin((1 - share) * angle) / sine;
  arc.take = (sin(share * angle) / sine) * (cosine < 0 ? -1 : 1);
}

const between = /* @__PURE__ */ createArc();

/** `out` may be `from` or `to`. */
export function slerp(out: Quat, from: Quat, to: Quat, share: number): Quat {
  between.cosine = dotQuat(from, to);
  between.share = share;
  weighArc(between);
  const { keep, take } = between;
  out.x = from.x * keep + to.x * take;
  out.y = from.y * keep + to.y * take;
  out.z = from.z * keep + to.z * take;
  out.w = from.w * keep + to.w * take;
  return out;
}
