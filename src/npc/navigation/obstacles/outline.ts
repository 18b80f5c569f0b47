// What a body must walk round, in plan: a box or a circle, grown by the body's radius.

import { cos, sin } from "../../../base/trig.ts";
import { flatDistance, type Vec3, vec3 } from "../../../base/vector.ts";
import type { CharacterSettings } from "../../../character/settings.ts";

export interface Outline {
  /** The middle of its base. */
  readonly centre: Vec3;
  readonly cos: number;
  readonly sin: number;
  /** For a round one, both are its radius. */
  readonly halfX: number;
  readonly halfZ: number;
  readonly isRound: boolean;
  /** The heights of the feet between which it is in the way. */
  readonly low: number;
  readonly high: number;
}

/** A box, or the cylinder that fills one. `position` is the middle of its base, in the upright frame. */
export interface Solid {
  readonly position: Vec3;
  readonly size: Readonly<Vec3>;
  readonly yaw: number;
  readonly isRound: boolean;
}

/** A part of a line, in shares of its length. */
export interface Span {
  first: number;
  last: number;
}

/** Metres by which a way means to miss a corner. */
export const MARGIN = 0.1;
/** Metres by which a line may cut an outline, so that one along its edge is clear. */
const GRAZE = 0.01;
/** A way round a circle has this many corners for the root of each metre of radius, which keeps them within `MARGIN`. */
const CORNERS_A_ROOT_METRE = 10;
const MIN_CORNERS = 8;
const MAX_CORNERS = 64;
const SIGNS = [-1, 1];

const span: Span = { first: 0.5, last: 0.5 };
/** Lines that are tried in a row are alike, so the outline that stopped the last is tried first. */
let lastCrossed = 0;

export function toOutline({ position, size, yaw, isRound }: Solid, { radius, height }: CharacterSettings): Outline {
  const [halfX, halfZ] = [size.x / 2 + radius, size.z / 2 + radius];
  const [low, high] = [position.y - height, position.y + size.y];
  return { centre: position, cos: cos(yaw), sin: sin(yaw), halfX, halfZ, isRound, low, high };
}

export function toLocal({ centre, cos: c, sin: s }: Outline, point: Readonly<Vec3>): Vec3 {
  const x = point.x - centre.x;
  const z = point.z - centre.z;
  return vec3(x * c - z * s, 0, x * s + z * c);
}

function fromLocal({ centre, cos: c, sin: s }: Outline, x: number, z: number): Vec3 {
  return vec3(centre.x + x * c + z * s, centre.y, centre.z - x * s + z * c);
}

/** Metres by which a point is inside. */
export function measureDepth(
  { centre, cos: c, sin: s, halfX, halfZ, isRound }: Outline,
  point: Readonly<Vec3>,
): number {
  if (isRound) return halfX - flatDistance(centre, point);
  const x = point.x - centre.x;
  const z = point.z - centre.z;
  return Math.min(halfX - Math.abs(x * c - z * s), halfZ - Math.abs(x * s + z * c));
}

export function isCovered(outlines: readonly Outline[], point: Readonly<Vec3>): boolean {
  return outlines.some((outline) => measureDepth(outline, point) > GRAZE);
}

function narrowToSlab(from: number, move: number, half: number): void {
  if (move === 0 && Math.abs(from) < half) return;
  const side = Math.sign(move) * half;
  span.first = move === 0 ? 1 : Math.max(span.first, (-side - from) / move);
  span.last = move === 0 ? 0 : Math.min(span.last, (side - from) / move);
}

function narrowToCircle(fromX: number, fromZ: number, x: number, z: number, radius: number): void {
  const square = x * x + z * z;
  const inside = radius * radius - fromX * fromX - fromZ * fromZ;
  if (square === 0 && inside > 0) return;
  const middle = square && -(fromX * x + fromZ * z) / square;
  const half = square && Math.sqrt(Math.max(0, middle * middle + inside / square));
  span.first = Math.max(0, middle - half);
  span.last = Math.min(1, middle + half);
}

/** The part of a line that is more than `inset` metres inside, or null if none is. The next call overwrites it. */
export function clipLine(outline: Outline, from: Readonly<Vec3>, to: Readonly<Vec3>, inset = 0): Readonly<Span> | null {
  const { centre, cos: c, sin: s } = outline;
  const halfX = outline.halfX - inset;
  const halfZ = outline.halfZ - inset;
  if (halfX <= 0 || halfZ <= 0) return null;
  const fromX = from.x - centre.x;
  const fromZ = from.z - centre.z;
  const x = to.x - from.x;
  const z = to.z - from.z;
  span.first = 0;
  span.last = 1;
  if (outline.isRound) narrowToCircle(fromX, fromZ, x, z, halfX);
  else {
    narrowToSlab(fromX * c - fromZ * s, x * c - z * s, halfX);
    narrowToSlab(fromX * s + fromZ * c, x * s + z * c, halfZ);
  }
  return span.first < span.last ? span : null;
}

/** A line that starts inside, as a round body can at a corner, crosses only if it goes deeper. */
export function crosses(outline: Outline, from: Readonly<Vec3>, to: Readonly<Vec3>): boolean {
  const { centre, halfX, halfZ } = outline;
  const x = to.x - from.x;
  const z = to.z - from.z;
  // Most are far to one side of the line.
  const aside = (centre.x - from.x) * z - (centre.z - from.z) * x;
  if (aside * aside > (halfX * halfX + halfZ * halfZ) * (x * x + z * z)) return false;
  return clipLine(outline, from, to, GRAZE + Math.max(0, measureDepth(outline, from))) !== null;
}

export function isClear(outlines: readonly Outline[], from: Readonly<Vec3>, to: Readonly<Vec3>): boolean {
  if (lastCrossed < outlines.length && crosses(outlines[lastCrossed], from, to)) return false;
  for (let i = 0; i < outlines.length; i++) {
    if (!crosses(outlines[i], from, to)) continue;
    lastCrossed = i;
    return false;
  }
  return true;
}

/** The places at which a way round it turns. */
export function listCorners(outline: Outline): Vec3[] {
  const [halfX, halfZ] = [outline.halfX + MARGIN, outline.halfZ + MARGIN];
  if (!outline.isRound) return SIGNS.flatMap((x) => SIGNS.map((z) => fromLocal(outline, x * halfX, z * halfZ)));
  const count = Math.min(MAX_CORNERS, Math.max(MIN_CORNERS, Math.ceil(CORNERS_A_ROOT_METRE * Math.sqrt(halfX))));
  const step = (2 * Math.PI) / count;
  return Array.from({ length: count }, (_, i) => fromLocal(outline, halfX * cos(i * step), halfX * sin(i * step)));
}

/** The places just outside each of its sides that are nearest to a point. */
export function listNearest(outline: Outline, point: Readonly<Vec3>): Vec3[] {
  const [halfX, halfZ] = [outline.halfX + GRAZE, outline.halfZ + GRAZE];
  const { x, z } = toLocal(outline, point);
  const scale = halfX / flatDistance(outline.centre, point);
  if (outline.isRound) return scale < Infinity ? [fromLocal(outline, x * scale, z * scale)] : [];
  return SIGNS.flatMap((sign) => [fromLocal(outline, sign * halfX, z), fromLocal(outline, x, sign * halfZ)]);
}

/** The level unit vector that leads out by the nearest way from a point that is inside, or beside it. */
export function findWayOut(
  out: Vec3,
  { centre, cos: c, sin: s, halfX, halfZ, isRound }: Outline,
  point: Readonly<Vec3>,
): Vec3 {
  const x = point.x - centre.x;
  const z = point.z - centre.z;
  const alongX = x * c - z * s;
  const alongZ = x * s + z * c;
  const isByX = halfX - Math.abs(alongX) < halfZ - Math.abs(alongZ);
  const scale = isRound ? 1 / (Math.sqrt(x * x + z * z) || 1) : Math.sign(isByX ? alongX : alongZ);
  out.x = scale * (isRound ? x : isByX ? c : s);
  out.y = 0;
  out.z = scale * (isRound ? z : isByX ? -s : c);
  return out;
}
