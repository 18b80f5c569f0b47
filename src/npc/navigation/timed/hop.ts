// A hop is a straight dash on to a platform, off it, or past it. Each is rehearsed with the real step just before it is made.

import { copyPose, createPose, isSamePose, toLocal } from "../../../base/pose.ts";
import {
  clamp,
  copyVec3,
  distance,
  emptyBox,
  flatDistance,
  growBox,
  padBox,
  type Vec3,
  vec3,
} from "../../../base/vector.ts";
import type { Character } from "../../../character/character.ts";
import { stepWorld } from "../../../world/tick.ts";
import type { World } from "../../../world/world.ts";
import { headFor } from "../../arrive.ts";
import { putAt } from "../links/prove.ts";
import { placeAtTick, poseAtTick, type Site, type StandIn, withPlatforms } from "./timetable.ts";

/** How fast a hop is made, in metres per second, and whether with a jump. */
export interface Stride {
  speed: number;
  leaps: boolean;
}

export interface Hop extends Stride {
  kind: "board" | "alight" | "pass";
  platform: StandIn;
  /** An end that is on the platform is in its frame. */
  from: Readonly<Vec3>;
  to: Readonly<Vec3>;
}

/** Body heights from a landing within which a deck is worth a try, and from which a leap to it begins. */
export const GANGWAY = 1.3;
/** Times a second that a hop is tried while its platform moves, and while it rests. It must work a try early and late too. */
const TRY_RATE = 30;
const RESTING_TRY_RATE = 6;
/** Radii from its end within which a hop is over. */
const ARRIVED = 0.4;
/** Seconds that a hop may take beyond its length over its speed, and more for a leap. */
const SPARE_SECONDS = 0.6;
const LEAP_SECONDS = 0.8;
/** Without a leap, the seconds for which the feet may be off the ground. */
const MAX_AIR_SECONDS = 0.25;
/** Radii by which the feet may sink below both ends. One who scrambles over a wider gap does so only by luck. */
const MAX_SAG = 0.35;

const origin = vec3();
const target = vec3();
const spot = vec3();
const earlier = createPose();
const area = emptyBox();

export function placeOrigin(out: Vec3, { kind, platform, from }: Hop, tick: number): Vec3 {
  return kind === "alight" ? placeAtTick(out, platform, from, tick) : copyVec3(out, from);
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
  const isAtBrink = state.support === "ground" && (hop.kind === "board" || gap < GANGWAY * settings.height);
  headFor(world, character, target, hop.speed);
  input.jump = hop.leaps && (state.isJumping || (isAtBrink && !isOver(character, hop)));
  return isLevel && gap < ARRIVED * settings.radius && (hop.kind === "pass" || isOver(character, hop));
}

/** Seconds after which a hop that begins at a tick has gone wrong. */
export function findTimeLimit(hop: Hop, tick: number): number {
  const span = flatDistance(placeOrigin(origin, hop, tick), placeTarget(target, hop, tick));
  return span / hop.speed + SPARE_SECONDS + (hop.leaps ? LEAP_SECONDS : 0);
}

/** Puts the scratch body down at the end of a tick. */
export function putAtTick({ scratch }: Site, place: Readonly<Vec3>, tick: number): void {
  scratch.world.tick = tick;
  scratch.world.scene.tick = tick;
  putAt(scratch, place);
}

/** Runs a tick of the scratch world, and returns whether the body came through it unharmed. */
export function stepUnharmed({ scratch: { world, body } }: Site): boolean {
  stepWorld(world);
  return body.state.up.y === 1 && !world.events.some(({ type }) => type === "crushed");
}

function touchesMover(world: World, { hits }: Character): boolean {
  for (let i = 0; i < hits.count; i++) if (world.meshes.get(hits.items[i].mesh)?.motion) return true;
  return false;
}

function tryHop(site: Site, hop: Hop, tick: number): boolean {
  const { world, body } = site.scratch;
  const last = tick + findTimeLimit(hop, tick) * world.tickRate;
  let airTicks = 0;
  putAtTick(site, placeOrigin(origin, hop, tick), tick);
  while (!steerHop(world, body, hop)) {
    if (world.tick > last || !stepUnharmed(site)) return false;
    if (hop.kind === "pass" && touchesMover(world, body)) return false;
    const { y } = body.state.position;
    const lowest = Math.min(placeOrigin(origin, hop, world.tick).y, placeTarget(target, hop, world.tick).y);
    if (y < lowest - MAX_SAG * body.settings.radius) return false;
    airTicks = body.state.support === "ground" ? 0 : airTicks + 1;
    if (!hop.leaps && airTicks > MAX_AIR_SECONDS * world.tickRate) return false;
  }
  return true;
}

/** Ticks between one try and the next. */
export function findTryGap({ tickRate }: World, rate = TRY_RATE): number {
  return Math.max(1, Math.round(tickRate / rate));
}

/** Whether a landing is within a gangway of the platform's box, and about level with a seat, at a tick. */
function isBerthed({ profile }: Site, { kind, platform, from, to }: Hop, tick: number): boolean {
  const { height } = profile.settings;
  const landing = kind === "board" ? from : to;
  if (Math.abs(placeAtTick(spot, platform, kind === "board" ? to : from, tick).y - landing.y) > height / 2)
    return false;
  return measureToPlatform(platform, landing, tick) < GANGWAY * height;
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

/** A cheap look at the timetable, which rules out most ticks. */
export function isWorthTrying(site: Site, hop: Hop, tick: number): boolean {
  const { world } = site;
  const gap = findTryGap(world);
  if (tick % gap !== 0) return false;
  const ticks = Math.ceil(Math.min(findTimeLimit(hop, tick), 2 * LEAP_SECONDS) * world.tickRate);
  copyPose(earlier, poseAtTick(hop.platform, tick));
  const rests = isSamePose(earlier, poseAtTick(hop.platform, tick + ticks));
  if (rests && tick % findTryGap(world, RESTING_TRY_RATE) >= gap) return false;
  if (hop.kind === "pass") return true;
  for (let part = 0; part <= 4; part++) if (isBerthed(site, hop, tick + Math.round((ticks * part) / 4))) return true;
  return false;
}

/** Does some work in the scratch world, among the platforms that come near a hop. */
export function amongPlatforms<Result>(site: Site, hop: Hop, tick: number, work: () => Result): Result {
  copyVec3(area.max, placeOrigin(area.min, hop, tick));
  growBox(area, placeTarget(target, hop, tick));
  return withPlatforms(site, padBox(area, area, site.profile.settings.height), work);
}

/** Whether a hop from rest works if it begins a little before a tick, and a little after. */
export function rehearse(site: Site, hop: Hop, tick: number): boolean {
  const gap = findTryGap(site.world);
  return amongPlatforms(
    site,
    hop,
    tick,
    () => tryHop(site, hop, Math.max(0, tick - gap)) && tryHop(site, hop, tick + gap),
  );
}
