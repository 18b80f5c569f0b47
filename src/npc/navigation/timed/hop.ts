// A hop is a straight dash on to a platform, off it, or past it.

import { copyPose, createPose, isSamePose, toLocal } from "../../../base/pose.ts";
import { clamp, copyVec3, distance, flatDistance, type Vec3, vec3 } from "../../../base/vector.ts";
import type { Character } from "../../../character/character.ts";
import type { World } from "../../../world/world.ts";
import { headFor } from "../../arrive.ts";
import { placeAtTick, poseAtTick, type Site, type StandIn } from "./timetable.ts";

/** How fast a hop is made, in metres per second, and whether with a jump. */
export interface Stride {
  speed: number;
  leaps: boolean;
}

export interface Hop extends Stride {
  kind: "board" | "alight" | "pass";
  platform: StandIn;
  /** The platform that it is boarded from, if it is not from the shore. */
  source?: StandIn;
  /** Whether nothing that moves may be touched. */
  isThroughDoor?: boolean;
  /** An end that is on a platform is in its frame. */
  from: Readonly<Vec3>;
  to: Readonly<Vec3>;
}

/** Body heights from a landing within which a deck is worth a try, and from which a leap to it begins. */
export const GANGWAY = 1.3;
/** Times a second that a hop is tried while its platform moves, and while it rests. It must work a try early and late too. */
const TRY_RATE = 30;
const RESTING_TRY_RATE = 6;
/** The moments after its start at which the timetable is looked at. */
const LOOKS = 4;
/** Radii from its end within which a hop is over. */
const ARRIVED = 0.4;
/** Seconds that a hop may take beyond its length over its speed, and more for a leap. */
const SPARE_SECONDS = 0.6;
const LEAP_SECONDS = 0.8;

const origin = vec3();
const target = vec3();
const spot = vec3();
const earlier = createPose();

export function placeOrigin(out: Vec3, { kind, platform, source, from }: Hop, tick: number): Vec3 {
  const deck = kind === "alight" ? platform : source;
  return deck ? placeAtTick(out, deck, from, tick) : copyVec3(out, from);
}

export function placeTarget(out: Vec3, { kind, platform, to }: Hop, tick: number): Vec3 {
  return kind === "board" ? placeAtTick(out, platform, to, tick) : copyVec3(out, to);
}

export function isAboard({ state }: Character, platform: StandIn): boolean {
  return state.support === "ground" && state.groundMesh === platform.id;
}

/** Whether a body stands on the side that its hop leads to. */
export function isOver(character: Character, { kind, platform }: Hop): boolean {
  return character.state.support === "ground" && isAboard(character, platform) === (kind === "board");
}

/** Writes one tick's input, and returns whether the hop is over. */
export function steerHop(world: World, character: Character, hop: Hop): boolean {
  const { state, settings, input } = character;
  const gap = flatDistance(state.position, placeTarget(target, hop, world.tick));
  const isLevel = state.support === "ground" && Math.abs(state.position.y - target.y) < settings.height / 4;
  headFor(world, character, target, hop.speed);
  const left =
    hop.kind !== "board" ? gap : hop.source ? measureToPlatform(hop.platform, state.position, world.tick) : 0;
  const isAtBrink = state.support === "ground" && left < GANGWAY * settings.height;
  input.jump = hop.leaps && (state.isJumping || (isAtBrink && !isOver(character, hop)));
  return isLevel && gap < ARRIVED * settings.radius && (hop.kind === "pass" || isOver(character, hop));
}

/** Seconds after which a hop that begins at a tick has gone wrong. */
export function findTimeLimit(hop: Hop, tick: number): number {
  const span = flatDistance(placeOrigin(origin, hop, tick), placeTarget(target, hop, tick));
  return span / hop.speed + SPARE_SECONDS + (hop.leaps ? LEAP_SECONDS : 0);
}

/** Ticks between one try and the next. */
export function findTryGap({ tickRate }: World, rate = TRY_RATE): number {
  return Math.max(1, Math.round(tickRate / rate));
}

/** Whether a landing is within a gangway of the platform's box, and about level with a seat, at a tick. */
function isBerthed({ profile }: Site, hop: Hop, tick: number): boolean {
  const { height } = profile.settings;
  if (Math.abs(placeOrigin(origin, hop, tick).y - placeTarget(target, hop, tick).y) > height / 2) return false;
  const range = GANGWAY * height + (hop.source?.motion.radius ?? 0);
  return measureToPlatform(hop.platform, hop.kind === "board" ? origin : hop.to, tick) < range;
}

/** Metres from a point to a platform's own box at a tick. */
export function measureToPlatform(platform: StandIn, point: Readonly<Vec3>, tick: number): number {
  const { min, max } = platform.motion.bounds;
  const { x, y, z } = toLocal(spot, point, poseAtTick(platform, tick));
  target.x = clamp(x, min.x, max.x);
  target.y = clamp(y, min.y, max.y);
  target.z = clamp(z, min.z, max.z);
  return distance(spot, target);
}

/** The ticks ahead that decide most hops. */
function findHorizon({ world }: Site, hop: Hop, tick: number): number {
  return Math.ceil(Math.min(findTimeLimit(hop, tick), 2 * LEAP_SECONDS) * world.tickRate);
}

function keepsStill(platform: StandIn, tick: number, ticks: number): boolean {
  copyPose(earlier, poseAtTick(platform, tick));
  // One that comes and turns back is where it was, too.
  return [ticks >> 1, ticks].every((ahead) => isSamePose(earlier, poseAtTick(platform, tick + ahead)));
}

export function isResting(site: Site, hop: Hop, tick: number): boolean {
  const ticks = findHorizon(site, hop, tick);
  return keepsStill(hop.platform, tick, ticks) && (!hop.source || keepsStill(hop.source, tick, ticks));
}

/** A cheap look at the timetable, which rules out most ticks. */
export function isWithinReach(site: Site, hop: Hop, tick: number): boolean {
  if (hop.kind === "pass") return true;
  const ticks = findHorizon(site, hop, tick);
  const { stepHeight, radius } = site.profile.settings;
  let isNear = false;
  let isLowEnough = hop.leaps;
  for (let look = 0; look <= LOOKS && !(isNear && isLowEnough); look++) {
    const at = tick + Math.round((ticks * look) / LOOKS);
    isNear ||= isBerthed(site, hop, at);
    isLowEnough ||= placeTarget(target, hop, at).y - placeOrigin(origin, hop, at).y < stepHeight + radius / 2;
  }
  return isNear && isLowEnough;
}

export function isWorthTrying(site: Site, hop: Hop, tick: number): boolean {
  const gap = findTryGap(site.world);
  if (tick % gap !== 0 || !isWithinReach(site, hop, tick)) return false;
  return tick % findTryGap(site.world, RESTING_TRY_RATE) < gap || !isResting(site, hop, tick);
}
