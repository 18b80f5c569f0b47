// The moves that might join two places, from what the body can do.

import { flatDistance, type Vec3 } from "../../../base/vector.ts";
import type { Character } from "../../../character/character.ts";
import { anyHasTrait } from "../../../character/features/traits.ts";
import type { CharacterSettings } from "../../../character/settings.ts";
import type { Scratch } from "../bake/scratch.ts";
import type { NavigationLink } from "../mesh.ts";
import { proveLink } from "./prove.ts";

/** Body heights. No link is longer in plan, or jumps higher. */
const MAX_SPAN = 4;
/** The share of full speed at which a short link is taken, so that slower characters can use it too. */
const GENTLE_SPEED = 0.6;

/** With little or no gravity, a flight would be simulated for ever. */
const MAX_SECONDS = 15;

/** The most metres, in plan, that a link spans. */
export function findLinkRange({ body }: Scratch): number {
  return MAX_SPAN * body.settings.height;
}

function findGravity({ world, body }: Scratch): number {
  return Math.max(world.gravity * body.settings.gravityScale, 1e-3);
}

/** Metres that the feet can gain, by a jump and then a step or a mantle. */
export function findMaxRise(scratch: Scratch): number {
  const settings: CharacterSettings & { mantleHeight?: number } = scratch.body.settings;
  const { jumpSpeed, stepHeight, radius, height } = settings;
  // A feature that does not say how high it reaches is tried up to the body's height.
  const mantleHeight = anyHasTrait(scratch.body.features, "mantles") ? (settings.mantleHeight ?? height) : 0;
  const jump = Math.min((jumpSpeed * jumpSpeed) / (2 * findGravity(scratch)), findLinkRange(scratch));
  return jump + Math.max(mantleHeight, Math.min(stepHeight, radius));
}

/** Seconds from a jump until the feet come down to `rise`, or reach their highest. */
export function findFlightTime(scratch: Scratch, rise: number): number {
  const { jumpSpeed } = scratch.body.settings;
  const gravity = findGravity(scratch);
  return (jumpSpeed + Math.sqrt(Math.max(0, jumpSpeed * jumpSpeed - 2 * gravity * rise))) / gravity;
}

function listPlans(scratch: Scratch, start: Vec3, end: Vec3, mayWalk: boolean): NavigationLink[] {
  const { radius, speed: fullSpeed, jumpSpeed, stepHeight } = scratch.body.settings;
  const span = flatDistance(start, end);
  const rise = end.y - start.y;
  const flight = findFlightTime(scratch, rise);
  const isLong = span > GENTLE_SPEED * fullSpeed * flight;
  const speed = isLong ? fullSpeed : GENTLE_SPEED * fullSpeed;
  const plan = { start, end, speed, seconds: Math.min(span / speed + flight, MAX_SECONDS), rungs: null, facing: null };
  const runUps = jumpSpeed === 0 || flight > MAX_SECONDS ? [] : isLong ? [2 * radius, span / 2] : [0, 2 * radius];
  const jumps = runUps.map((runUp): NavigationLink => ({ kind: "jump", ...plan, runUp }));
  return mayWalk && rise < stepHeight + span ? [{ kind: "walk", ...plan, runUp: 0 }, ...jumps] : jumps;
}

/** The gentlest move between two stances that `prove` accepts, or null. */
export function findMove(
  scratch: Scratch,
  start: Vec3,
  end: Vec3,
  mayWalk: boolean,
  prove = proveLink,
): NavigationLink | null {
  if (scratch.body.settings.speed === 0) return null;
  const isLevel = end.y > start.y - scratch.body.settings.stepHeight;
  let skip: NavigationLink | null = null;
  for (const plan of listPlans(scratch, start, end, mayWalk)) {
    const link = prove(scratch, plan);
    // Whether a runner skips over a gap depends on where the ticks fall, so a jump is preferred.
    if (link?.kind === "drop" && isLevel) skip = link;
    else if (link) return link;
  }
  return skip;
}

/** Whether a character is fast enough for a link that was proved for `baked`, and has what else it needs. */
export function canCross({ settings, features }: Character, link: NavigationLink, baked: CharacterSettings): boolean {
  const needed = link.kind === "ladder" ? "climbs" : link.kind === "mantle" ? "mantles" : null;
  const leaps = link.kind === "jump" || link.kind === "mantle";
  if (settings.speed < link.speed || (leaps && settings.jumpSpeed < baked.jumpSpeed)) return false;
  return !needed || anyHasTrait(features, needed);
}
