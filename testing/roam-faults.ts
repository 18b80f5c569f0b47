// What counts as a fault in the ticks of a roaming bot, as judged by the referee.

import type { Character, Vec3 } from "surefoot";
import { type Body, crossesSurface, penetration, type Referee, UP } from "./referee.ts";
import { advance } from "./referee-geometry.ts";

export const FAULT_KINDS = ["tunnel", "penetration", "stuck", "jitter", "flicker"] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];

/** A body after a tick, with the input that it had. */
export interface Moment {
  position: Vec3;
  /** Default +y. */
  up?: Vec3;
  velocity: Vec3;
  support: Character["state"]["support"];
  move: Vec3;
  jump: boolean;
  jumped: boolean;
}

/** Counts the times that a body turns back while it stays about one spot. */
export interface Shaking {
  spot: Vec3;
  stride: Vec3;
  reversals: number;
}

const MAX_PENETRATION = 0.01;
/** Strides (m) shorter than this cannot be seen. */
const MIN_STRIDE = 0.001;
const SPOT_RADIUS = 0.25;
const MAX_REVERSALS = 5;

type Place = Pick<Moment, "position" | "up">;

/** Whether a body has gone through the level in a tick, or has ended it inside. */
export function findBreach(referee: Referee, body: Body, before: Place, now: Place): "tunnel" | "penetration" | null {
  const { radius, height } = body;
  const centreOf = ({ position, up = UP }: Place): Vec3 => advance(position, up, radius);
  if (crossesSurface(referee, centreOf(before), centreOf(now))) return "tunnel";
  return penetration(referee, now.position, { radius, height, up: now.up }) <= MAX_PENETRATION ? null : "penetration";
}

/** The fault, if any, that shows in the last of a bot's moments. It needs at least three. */
export function findFault(referee: Referee, body: Body, moments: Moment[], shaking: Shaking): FaultKind | null {
  const [earlier, before, now] = moments.slice(-3);
  const breach = findBreach(referee, body, before, now);
  if (breach) return breach;
  if (isShaking(shaking, before.position, now.position)) return "jitter";
  // One tick on the ground is no fault: a fall can clip a ledge. One tick off it flashes the falling pose.
  const blinked = earlier.support === "ground" && before.support !== "ground" && now.support === "ground";
  return blinked && !before.jumped ? "flicker" : null;
}

/** Begins a count. It holds for as long as the input does not change. */
export function watchShaking(spot: Vec3): Shaking {
  return { spot, stride: { x: 0, y: 0, z: 0 }, reversals: 0 };
}

export function distanceBetween(a: Vec3, b: Vec3): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2);
}

function isShaking(shaking: Shaking, from: Vec3, to: Vec3): boolean {
  if (distanceBetween(from, to) < MIN_STRIDE) return false;
  if (distanceBetween(shaking.spot, to) > SPOT_RADIUS) Object.assign(shaking, watchShaking(to));
  const last = shaking.stride;
  const stride = { x: to.x - from.x, y: to.y - from.y, z: to.z - from.z };
  if (stride.x * last.x + stride.y * last.y + stride.z * last.z < 0) shaking.reversals++;
  shaking.stride = stride;
  return shaking.reversals > MAX_REVERSALS;
}
