// Rolls a foot over its own heel and toes, without slipping.
import { clamp, lerpVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { Sole } from "../humanoid/sole.ts";
import { ease } from "./curves.ts";

export interface Roll {
  /** From the floor under the ankle of the flat foot. */
  ankle: Vec3;
  /** Radians that the foot and its toes point down. */
  pitch: number;
  toePitch: number;
}

/** Leg lengths from the ankle to the tip of a usual foot. A longer one rolls less, or it would lift the knee too high. */
const USUAL_FOOT = 0.28;
/** Metres of lift within which bent toes straighten. */
const TOES_RELEASE = 0.06;
const STEPS = 4;

/** How far below the ankle the lowest of some points is, once the foot has pitched. */
function findDepth(points: readonly Vec3[], pitch: number): number {
  const sine = Math.sin(pitch);
  const cosine = Math.cos(pitch);
  let depth = -Infinity;
  for (let i = 0; i < points.length; i++) depth = Math.max(depth, points[i].z * sine - points[i].y * cosine);
  return depth;
}

/** As on a wheel, the ankle goes forward by its height for each radian. */
function rollWhole({ outline }: Sole, pitch: number): Vec3 {
  let ahead = 0;
  for (let step = 0.5; step < STEPS; step++) ahead += (findDepth(outline, (pitch * step) / STEPS) * pitch) / STEPS;
  return vec3(0, findDepth(outline, pitch), ahead);
}

/** The share of a clip's pitch that a foot takes. */
export function findRollShare({ height, outline }: Sole, legLength: number): number {
  return clamp((USUAL_FOOT * legLength) / Math.max(height, ...outline.map(({ z }) => z)), 0.3, 1);
}

/** `lift` is the metres by which the foot is off the floor. */
export function rollFoot(sole: Sole, pitch: number, lift: number): Roll {
  const { ball, heel, height } = sole;
  // Most feet in most clips are flat.
  const ankle = pitch === 0 ? vec3(0, findDepth(sole.outline, pitch), 0) : rollWhole(sole, pitch);
  if (!ball || pitch <= 0) return { ankle, pitch, toePitch: pitch };
  const sine = Math.sin(pitch);
  const cosine = Math.cos(pitch);
  const overBall = height + ball.y * (1 - cosine) + ball.z * sine;
  const onToes = vec3(0, Math.max(overBall, findDepth(heel, pitch)), ball.z * (1 - cosine) - ball.y * sine);
  const release = ease(lift, 0, TOES_RELEASE);
  return { ankle: lerpVec3(ankle, onToes, ankle, release), pitch, toePitch: pitch * release };
}
