// Chooses the squares of a patch's rim from which bots move. One does for a whole run that faces the same wall or drop.

import { vec3 } from "../../base/vector.ts";
import type { CastHit, Vec3 } from "../../index.ts";
import { type Bot, lookDown } from "../bots/bot.ts";
import { castRay } from "../bots/upright.ts";
import { cluster, findCentral, raise, towards } from "../points.ts";
import { DIAGONAL, type Heading, type Side } from "./patch.ts";

/** A place to make moves from, and the ways in which to make them. */
export interface Probe {
  position: Vec3;
  headings: Heading[];
}

/** Metres by which two floors may differ and be the same. */
const LIKENESS = 0.25;
const FLAT = 0.99;
/** Squares ahead in which the floor is compared. */
const AHEAD = 2;
/** Squares between two sides of one unbroken run. */
const RUN_GAP = 1.5;
/** Squares. A run this short may face a narrow opening, which slanting pushes find their way into. */
const MAX_SLIT = 2;

/** The floors that lie along a way, as far as a jump or the first wall. `rise` is metres above the feet. Null is the void. */
function lookAhead(bot: Bot, from: Vec3, [x, z]: Heading, rise: number): (CastHit | null)[] {
  const { world, spacing, settings, jumpLength } = bot;
  const eye = raise(from, rise);
  const wall = castRay(world, eye, vec3(x, 0, z), { maxDistance: jumpLength, layers: settings.collidesWith });
  return [spacing, AHEAD * spacing, jumpLength]
    .filter((metres) => !wall || metres < wall.distance)
    .map((metres) => lookDown(bot, towards(raise(eye, -settings.radius), vec3(from.x + x, 0, from.z + z), metres)));
}

/** Whether the next square is over a drop with no way back up, and there is floor to land on all along. */
export function isSafeDrop(bot: Bot, from: Vec3, heading: Heading): boolean {
  const floors = lookAhead(bot, from, heading, bot.settings.radius);
  return floors.every(Boolean) && from.y - (floors[0]?.point.y ?? from.y) > bot.jumpHeight + bot.settings.stepHeight;
}

/** What a bot would meet, as text. Null if it might fall out of the world there, since a leak is traced all along. */
function describeSide(bot: Bot, { position, heading }: Side): string | null {
  const { settings, jumpHeight } = bot;
  const facts: unknown[] = [heading];
  // The higher looks find what is over a wall: its top, or a window.
  for (const rise of [settings.radius, jumpHeight, jumpHeight + settings.height / 2]) {
    for (const floor of lookAhead(bot, position, heading, rise)) {
      if (!floor) return null;
      const drop = position.y - floor.point.y;
      const level = floor.normal.y > FLAT ? Math.round(floor.point.y / LIKENESS) : "slope";
      facts.push(rise, level, Math.abs(drop) > settings.stepHeight, drop > jumpHeight);
    }
  }
  return facts.join();
}

export function chooseProbes(bot: Bot, sides: readonly Side[]): Probe[] {
  const alike = new Map<unknown, Side[]>();
  for (const side of sides) {
    const key = side.isOpen ? `open ${side.heading}` : (describeSide(bot, side) ?? side);
    const group = alike.get(key) ?? [];
    group.push(side);
    alike.set(key, group);
  }
  const probes = new Map<Vec3, Probe>();
  for (const run of [...alike.values()].flatMap((group) => cluster(group, RUN_GAP * bot.spacing, bot.spacing))) {
    const { position, heading, isOpen } = findCentral(run);
    const [x, z] = heading;
    const isSlit =
      !isOpen && run.length <= MAX_SLIT && lookAhead(bot, position, heading, bot.settings.radius).length > 0;
    const slants = isSlit ? DIAGONAL.filter((it) => it[0] * x + it[1] * z > 0 && !isSafeDrop(bot, position, it)) : [];
    const headings = [...new Set([...(probes.get(position)?.headings ?? []), heading, ...slants])];
    probes.set(position, { position, headings });
  }
  return [...probes.values()];
}
