// `input.aim` as observers are told: three small whole numbers that share an exponent, as it may be a direction or a point.
import { lengthOf, scaleVec3, type Vec3, vec3 } from "../../base/vector.ts";

export interface PackedAim {
  aimX: number;
  aimY: number;
  aimZ: number;
  /** Each of those counts `2 ^ aimExponent / STEPS`. */
  aimExponent: number;
}

/** In 1. A direction is then right to within a twentieth of a degree. */
const STEPS = 1024;
/** The largest axis lies between this and its half, as that of every direction of length 1 does with an exponent of 0. */
export const MAX_AIM_STEPS = 1126;
export const MAX_AIM_EXPONENT = 30;

const ahead = vec3();

function findStep(exponent: number): number {
  return (exponent < 0 ? 1 / (1 << -exponent) : 1 << exponent) / STEPS;
}

function countSteps(value: number, step: number): number {
  return Math.max(-MAX_AIM_STEPS, Math.min(Math.round(value / step), MAX_AIM_STEPS)) | 0;
}

export function packAim(out: PackedAim, { x, y, z }: Readonly<Vec3>): void {
  const wanted = Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) / MAX_AIM_STEPS;
  let exponent = 0;
  while (exponent < MAX_AIM_EXPONENT && wanted > findStep(exponent)) exponent++;
  while (exponent > -MAX_AIM_EXPONENT && wanted > 0 && wanted <= findStep(exponent - 1)) exponent--;
  const step = findStep(exponent);
  out.aimX = countSteps(x, step);
  out.aimY = countSteps(y, step);
  out.aimZ = countSteps(z, step);
  out.aimExponent = exponent;
}

export function unpackAim(out: Vec3, { aimX, aimY, aimZ, aimExponent }: PackedAim): Vec3 {
  const step = findStep(aimExponent);
  out.x = aimX * step;
  out.y = aimY * step;
  out.z = aimZ * step;
  return out;
}

/** Moves `aim` a share of the way to another. A direction keeps its length as it turns, and no aim is not blended with one. */
export function blendAim(aim: Vec3, to: PackedAim, share: number): void {
  const before = lengthOf(aim);
  const after = lengthOf(unpackAim(ahead, to));
  if (before === 0 || after === 0) return;
  ahead.x = aim.x + (ahead.x - aim.x) * share;
  ahead.y = aim.y + (ahead.y - aim.y) * share;
  ahead.z = aim.z + (ahead.z - aim.z) * share;
  const length = lengthOf(ahead);
  if (length > 0) scaleVec3(aim, ahead, (before + (after - before) * share) / length);
}
