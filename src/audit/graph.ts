// Standing places, joined by the moves that bots have made between them.

import { distance, subtractVec3, vec3 } from "../base/vector.ts";
import type { Vec3 } from "../index.ts";
import { flood } from "../level/survey/flood.ts";
import type { Arrival } from "./bots/attempt.ts";
import type { Bot } from "./bots/bot.ts";
import type { Move } from "./bots/move.ts";
import { castCapsule } from "./bots/upright.ts";
import { createSquares, listSquare, raise, type Squares, thin } from "./points.ts";

export interface Place {
  /** Counts from 0 in the order of discovery. */
  readonly id: number;
  readonly position: Vec3;
  /** The move that first came here, unless that was a plain walk. */
  readonly entry?: Move;
  readonly next: Place[];
  readonly previous: Place[];
  /** Whether a move from here falls out of the world. */
  leaks: boolean;
}

export interface Graph {
  readonly bot: Bot;
  readonly places: Place[];
  readonly squares: Squares<Place>;
}

/** A little thinner than the body, so that the walls that it stands against do not count. */
const SLIMNESS = 0.97;

export function createGraph(bot: Bot): Graph {
  return { bot, places: [], squares: createSquares(bot.spacing) };
}

/** Whether two points in one square are the same place: no more than a step apart in height, with no wall between. */
function isSamePlace({ world, settings }: Bot, a: Vec3, b: Vec3): boolean {
  const step = Math.min(Math.max(settings.stepHeight, settings.radius / 2), settings.radius);
  if (Math.abs(a.y - b.y) > step) return false;
  const maxDistance = distance(a, b);
  if (maxDistance < settings.radius / 2) return true;
  const radius = settings.radius * SLIMNESS;
  const height = Math.max(2 * radius, settings.height * SLIMNESS - step);
  const options = { radius, height, maxDistance, layers: settings.collidesWith };
  return !castCapsule(world, raise(a, step), subtractVec3(vec3(), b, a), options);
}

/** The place that an arrival is at. It is added if it is new. */
export function arrive({ bot, places, squares }: Graph, { position, move }: Arrival): Place {
  const square = listSquare(squares, position);
  const known = square.find((place) => isSamePlace(bot, position, place.position));
  if (known) return known;
  const place: Place = { id: places.length, position, entry: move, next: [], previous: [], leaks: false };
  places.push(place);
  square.push(place);
  return place;
}

export function link(from: Place, to: Place): void {
  if (from === to || from.next.includes(to)) return;
  from.next.push(to);
  to.previous.push(from);
}

/** The places that can be reached from the starts, or with "previous", that can reach them. */
export function follow(starts: Iterable<Place>, way: "next" | "previous"): Set<Place> {
  const found = new Set(starts);
  for (const place of found) for (const other of place[way]) found.add(other);
  return found;
}

/** Splits places into areas, in each of which every place can reach every other (Kosaraju's method). */
export function splitAreas(places: readonly Place[]): Place[][] {
  const unseen = new Set(places);
  const finished: Place[] = [];
  for (const first of places) {
    const path = unseen.delete(first) ? [first] : [];
    while (path.length > 0) {
      const next = path[path.length - 1].next.find((place) => unseen.delete(place));
      if (next) path.push(next);
      else finished.push(path.pop() as Place);
    }
  }
  return flood(finished.reverse(), (place) => place.previous);
}

/** Square metres. */
export function measureArea({ bot: { spacing } }: Graph, places: readonly Place[]): number {
  return thin(places, spacing).length * spacing * spacing;
}
