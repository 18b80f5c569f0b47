// Finds the links that are one straight dash: through a door while it is open, or over a bridge while it is there.

import { distance, flatDistance, lerpVec3, type Vec3, vec3 } from "../../../../base/vector.ts";
import { findFloor } from "../../../../world/queries/first.ts";
import { GLANCE_COST, type Work } from "../../bake/work.ts";
import { findTimeLimit, type Hop, measureToPlatform } from "../hop.ts";
import type { TimedLink } from "../passage.ts";
import type { Site } from "../timetable.ts";
import { findAside, isClear, MAX_PLACES, PLACE_SPACING, type Shore, standOn } from "./landings.ts";
import { createLink, listStrides } from "./link.ts";
import { findHop, measureWait, type ProvingGround } from "./prove.ts";
import type { Line } from "./survey.ts";

/** The most sides that a door has. */
const MAX_SIDES = 4;
/** The points of a way at which a bridge is looked for, and the body heights within which it must lie. */
const BRIDGE_SAMPLES = 8;
const BRIDGE_RANGE = 0.5;

function isGentle({ profile }: Site, from: Vec3, to: Vec3): boolean {
  return Math.abs(from.y - to.y) < Math.max(profile.settings.height / 4, flatDistance(from, to) / 2);
}

function* linkPass(
  site: ProvingGround,
  line: Line,
  kind: "door" | "ride",
  from: Vec3,
  to: Vec3,
): Work<TimedLink | null> {
  const { platform, cycle } = line;
  for (const stride of listStrides(site, false)) {
    const hop: Hop = { ...stride, kind: "pass", platform, from, to, isThroughDoor: kind === "door" };
    const chance = yield* findHop(site, hop, cycle);
    if (!chance) continue;
    const seconds = findTimeLimit(hop, chance.tick) + (yield* measureWait(site, chance, cycle.length));
    const period = cycle.length / site.world.tickRate;
    const timed = { platform: platform.id, period, seats: [], aside: findAside(site, from, to), leaps: false };
    return createLink({ kind, start: from, end: to, speed: stride.speed, seconds, timed });
  }
  return null;
}

/** The shortest straight way from one side to another that is sometimes open. */
function* linkSides(site: ProvingGround, line: Line, near: Shore[], far: Shore[]): Work<TimedLink | null> {
  const pairs: { from: Vec3; to: Vec3; span: number }[] = [];
  for (const { point: from } of near) {
    for (const { point: to } of far) if (isGentle(site, from, to)) pairs.push({ from, to, span: distance(from, to) });
    yield GLANCE_COST;
  }
  const spacing = PLACE_SPACING * site.profile.settings.radius;
  const tried: typeof pairs = [];
  for (const pair of pairs.sort((a, b) => a.span - b.span)) {
    if (tried.length === MAX_PLACES) break;
    if (tried.some(({ from, to }) => distance(from, pair.from) + distance(to, pair.to) <= spacing)) continue;
    yield GLANCE_COST;
    if (!isClear(site, pair.from, pair.to)) continue;
    tried.push(pair);
    const [start, end] = [standOn(site, pair.from), standOn(site, pair.to)];
    const link = start && end && (yield* linkPass(site, line, "door", start, end));
    if (link) return link;
  }
  return null;
}

export function* findDoors(site: ProvingGround, line: Line): Work<TimedLink[]> {
  const sides = line.thresholds.slice(0, MAX_SIDES);
  const links: TimedLink[] = [];
  for (const near of sides) {
    for (const far of sides) {
      const link = near !== far && (yield* linkSides(site, line, near, far));
      if (link) links.push(link);
    }
  }
  return links;
}

/** Whether, at a tick, some platform lies along all of the way between two points. */
function isSpanned({ profile }: Site, lines: Line[], from: Vec3, to: Vec3, tick: number): boolean {
  const range = BRIDGE_RANGE * profile.settings.height;
  const point = vec3();
  for (let i = 1; i < BRIDGE_SAMPLES; i++) {
    lerpVec3(point, from, to, i / BRIDGE_SAMPLES);
    if (lines.every(({ platform }) => measureToPlatform(platform, point, tick) > range)) return false;
  }
  return true;
}

/** A door that sinks into the floor bridges nothing. */
function hasFloorBetween({ scratch, profile }: Site, from: Vec3, to: Vec3): boolean {
  const { radius } = profile.settings;
  const middle = lerpVec3(vec3(), from, to, 0.5);
  middle.y += radius;
  return findFloor(scratch.world, middle, { maxDistance: 2 * radius }) !== null;
}

/** A bridge may tip or draw back from under one who stops on it, so it is crossed in one go. It may have several leaves. */
export function* linkBridge(site: ProvingGround, leaves: Line[], from: Vec3, to: Vec3): Work<TimedLink | null> {
  if (!isGentle(site, from, to) || !isClear(site, from, to) || hasFloorBetween(site, from, to)) return null;
  // Both ways name the same leaf, so that a crowd takes turns.
  const line = leaves.reduce((a, b) => (a.platform.id < b.platform.id ? a : b));
  for (const { tick } of line.cycle.moments) {
    if (isSpanned(site, leaves, from, to, tick)) return yield* linkPass(site, line, "ride", from, to);
    yield GLANCE_COST;
  }
  return null;
}
