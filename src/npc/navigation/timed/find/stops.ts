// Finds where a platform can be boarded.

import { distance, type Vec3, vec3 } from "../../../../base/vector.ts";
import type { Work } from "../../bake/work.ts";
import type { Hop } from "../hop.ts";
import { placeAtTick } from "../timetable.ts";
import { chooseMiddleSeats, chooseSeats, listDeckSpots } from "./deck.ts";
import { type Berth, isClear, listBerths, MAX_PLACES, PLACE_SPACING, standOn } from "./landings.ts";
import { listStrides } from "./link.ts";
import { findHop, type ProvingGround } from "./prove.ts";
import type { Line } from "./survey.ts";

/** A place at a landing from which a platform has been boarded. */
export interface Stop {
  readonly berth: Berth;
  readonly point: Vec3;
  readonly seats: Vec3[];
  /** The tick from which a way on to it is looked for. */
  readonly first: number;
}

/** A platform that can be stood on. */
export interface Deck extends Line {
  readonly stops: Stop[];
  /** For those who come from another platform. */
  readonly seats: Vec3[];
}

/** The most landings that rides join. */
const MAX_LANDINGS = 12;
/** Seconds before a deck lies best at which the search for a way on to it begins. */
const LEAD_SECONDS = 1.5;

/** One from which the deck can be walked on to, or failing that jumped on to. */
function* findStop(site: ProvingGround, line: Line, spots: Vec3[], landing: Berth[]): Work<Stop | null> {
  const { platform, cycle } = line;
  const spacing = PLACE_SPACING * site.profile.settings.radius;
  const berths: Berth[] = [];
  for (const berth of landing) {
    const isApart = berths.every(({ point }) => distance(point, berth.point) > spacing);
    if (isApart && berths.length < MAX_PLACES) berths.push(berth);
  }
  // What cannot be boarded at full speed cannot be boarded gently, which takes longer to find out.
  for (const stride of listStrides(site, true).filter(({ speed }) => speed === site.profile.settings.speed)) {
    for (const berth of berths) {
      const point = standOn(site, berth.point);
      const seats = point ? chooseSeats(site, platform, spots, point, berth.tick) : [];
      if (!point || seats.length === 0) continue;
      if (!isClear(site, point, placeAtTick(vec3(), platform, seats[0], berth.tick))) continue;
      const first = Math.max(0, berth.tick - Math.round(LEAD_SECONDS * site.world.tickRate));
      const hop: Hop = { ...stride, kind: "board", platform, from: point, to: seats[0] };
      if (yield* findHop(site, hop, { first, length: cycle.length })) return { berth, point, seats, first };
    }
  }
  return null;
}

/** Null if there is no standing on it, or if it leads nowhere: it comes to one landing at most, and `isAlone`. */
export function* findDeck(site: ProvingGround, line: Line, isAlone: boolean): Work<Deck | null> {
  const { platform, cycle } = line;
  if (isAlone && line.landings.length < 2) return null;
  const { spots, tick } = yield* listDeckSpots(site, platform, cycle);
  if (spots.length === 0) return null;
  const landings: Berth[][] = [];
  for (const shores of line.landings) {
    const berths = yield* listBerths(site, platform, cycle, spots, shores);
    if (berths.length > 0) landings.push(berths);
  }
  if (isAlone && landings.length < 2) return null;
  const stops: Stop[] = [];
  for (const landing of landings.sort((a, b) => a[0].rank - b[0].rank).slice(0, MAX_LANDINGS)) {
    const stop = yield* findStop(site, line, spots, landing);
    if (stop) stops.push(stop);
  }
  return { ...line, stops, seats: chooseMiddleSeats(site, platform, spots, tick) };
}
