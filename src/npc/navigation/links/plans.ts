// The moves that might join two places, from what the body can do.

import { flatDistance, type Vec3 } from "../../../base/vector.ts";
import type { Character } from "../../../character/character.ts";
import { anyHasTrait } from "../../../character/features/traits.ts";
import type { CharacterSettings } from "../../../character/settings.ts";
import type { Scratch } from "../bake/level/scratch.ts";
import type { Work } from "../bake/work.ts";
import type { NavigationLink } from "../mesh.ts";
import { swimsAt } from "../water.ts";
import { findLinkMove, findLowestHeight, MIN_GRAVITY, readReach } from "./moves.ts";
import { leaps } from "./pilot.ts";
import { crawlsAt, proveInSteps } from "./prove.ts";

/** Body heights. No link is longer in plan, or jumps higher. */
const MAX_SPAN = 4;
/** The share of full speed at which a short link is taken, so that slower characters can use it too. */
const GENTLE_SPEED = 0.6;

/** With little or no gravity, a flight would be simulated for ever. */
const MAX_SECONDS = 15;

/** A link that is swum or crawled may take this many times as long. */
const SLOWNESS = 3;
/** Any will do to compare the reach of two bodies. */
const SOME_GRAVITY = 10;

/** The most metres, in plan, that a link spans. */
export function findLinkRange({ body }: Scratch): number {
  return MAX_SPAN * body.settings.height;
}

export function findGravity({ world, body }: Scratch): number {
  return Math.max(world.gravity * body.settings.gravityScale, MIN_GRAVITY);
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

/** Says whether a link is swum or crawled at either end. */
export function describeEnds(scratch: Scratch, start: Vec3, end: Vec3): Pick<NavigationLink, "isWet" | "isLow"> {
  return {
    ...((swimsAt(scratch, start) || swimsAt(scratch, end)) && { isWet: true }),
    ...((crawlsAt(scratch, start) || crawlsAt(scratch, end)) && { isLow: true }),
  };
}

function listPlans(scratch: Scratch, start: Vec3, end: Vec3, mayWalk: boolean): NavigationLink[] {
  const { radius, speed: fullSpeed, jumpSpeed, stepHeight } = scratch.body.settings;
  const span = flatDistance(start, end);
  const rise = end.y - start.y;
  const flight = findFlightTime(scratch, rise);
  const isLong = span > GENTLE_SPEED * fullSpeed * flight;
  const speed = isLong ? fullSpeed : GENTLE_SPEED * fullSpeed;
  const ends = describeEnds(scratch, start, end);
  const seconds = Math.min((span / speed + flight) * (ends.isWet || ends.isLow ? SLOWNESS : 1), MAX_SECONDS);
  const plan = { start, end, speed, seconds, rungs: null, facing: null, ...ends };
  if (ends.isWet && swimsAt(scratch, start)) return ["climbOut", "jump"].map((kind) => ({ kind, ...plan, runUp: 0 }));
  const runUps = jumpSpeed === 0 || flight > MAX_SECONDS ? [] : isLong ? [2 * radius, span / 2] : [0, 2 * radius];
  const jumps = runUps.map((runUp): NavigationLink => ({ kind: "jump", ...plan, runUp }));
  return mayWalk && rise < stepHeight + span ? [{ kind: "walk", ...plan, runUp: 0 }, ...jumps] : jumps;
}

/** The gentlest move between two stances that `prove` accepts, or null. */
export function* findMove(
  scratch: Scratch,
  start: Vec3,
  end: Vec3,
  mayWalk: boolean,
  prove = proveInSteps,
): Work<NavigationLink | null> {
  if (scratch.body.settings.speed === 0) return null;
  const isLevel = end.y > start.y - scratch.body.settings.stepHeight;
  let skip: NavigationLink | null = null;
  for (const plan of listPlans(scratch, start, end, mayWalk)) {
    const link = yield* prove(scratch, plan);
    // Whether a runner skips over a gap depends on where the ticks fall, so a jump is preferred.
    if (link?.kind === "drop" && isLevel) skip = link;
    else if (link) return link;
  }
  return skip;
}

/** Whether a character has the features that a link needs, and its move reaches as far as the one that was proved. */
function hasMove(character: Character, link: NavigationLink, baked: CharacterSettings): boolean {
  const move = findLinkMove(character, link);
  if (!move || !link.needs?.every((name) => name in character.state.features)) return false;
  const [own, proved] = [character.settings, baked].map((settings) => readReach(move, settings, SOME_GRAVITY));
  return own.up >= proved.up && own.across >= proved.across && own.glideRatio >= proved.glideRatio;
}

/** Whether a character is fast enough for a link that was proved for `baked`, and has what else it needs. */
export function canCross(character: Character, link: NavigationLink, baked: CharacterSettings): boolean {
  const { settings, features } = character;
  const needed = link.kind === "ladder" ? "climbs" : link.kind === "mantle" ? "mantles" : null;
  if (settings.speed < link.speed || (leaps(link) && settings.jumpSpeed < baked.jumpSpeed)) return false;
  if (link.needs && !hasMove(character, link, baked)) return false;
  if (link.isWet && !anyHasTrait(features, "swims")) return false;
  if (link.isLow && findLowestHeight(features, settings) === settings.height) return false;
  return !needed || anyHasTrait(features, needed);
}
