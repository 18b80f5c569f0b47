// Finds the rides between stops: on one platform, or by changing from one to the next.

import { toLocal } from "../../../../base/pose.ts";
import { distance, type Vec3, vec3 } from "../../../../base/vector.ts";
import type { Work } from "../../bake/work.ts";
import { findTimeLimit, type Hop, type Stride } from "../hop.ts";
import type { TimedLink } from "../passage.ts";
import { placeAtTick, poseAtTick } from "../timetable.ts";
import { findAside } from "./landings.ts";
import { createLink, listStrides } from "./link.ts";
import { linkBridge } from "./passes.ts";
import { type Chance, findHop, measureWait, type ProvingGround, staysSeated } from "./prove.ts";
import { type Deck, findDeck, type Stop } from "./stops.ts";
import { pathsMeet, type Survey } from "./survey.ts";

/** A stop, and the decks that are taken from it in turn. */
interface Journey {
  readonly from: Stop;
  readonly decks: Deck[];
}

const MAX_DECKS = 8;
/** The cycles for which a rider waits for another platform, since two may come together only now and then. */
const TRANSFER_CYCLES = 3;

function findPeriod(decks: Deck[]): number {
  return Math.max(...decks.map(({ cycle }) => cycle.length));
}

/** How a journey is made: at which stride and in which seat of each deck, to where, and how early each hop may be. */
interface Fare {
  readonly stride: Stride;
  readonly seat: number;
  /** Left out to stay on the last deck. */
  readonly end?: Vec3;
  /** Those of another seat, which save looking at the ticks before them. */
  readonly lead?: Chance[];
}

/** The hops of a journey, each with the ticks for which one would wait for it. */
function listHops({ from, decks }: Journey, { stride, seat, end }: Fare): { hop: Hop; length: number }[] {
  const seats = decks.map((deck, i) => (i === 0 ? from : deck).seats[seat]);
  const hops = decks.map(({ platform, cycle }, i): { hop: Hop; length: number } => ({
    hop: {
      ...stride,
      kind: "board",
      platform,
      source: decks[i - 1]?.platform,
      from: seats[i - 1] ?? from.point,
      to: seats[i],
    },
    length: i === 0 ? cycle.length : TRANSFER_CYCLES * findPeriod(decks.slice(i - 1, i + 1)),
  }));
  const { platform, cycle } = decks[decks.length - 1];
  if (end)
    hops.push({
      hop: { ...stride, kind: "alight", platform, from: seats[decks.length - 1], to: end },
      length: cycle.length,
    });
  return hops;
}

/** A chance for each hop in turn, with no harm in between. Null if there is none for one of them. */
function* travel(site: ProvingGround, journey: Journey, fare: Fare): Work<Chance[] | null> {
  const chances: Chance[] = [];
  let ready = journey.from.first;
  for (const [i, { hop, length }] of listHops(journey, fare).entries()) {
    const chance = yield* findHop(site, hop, { first: Math.max(ready, fare.lead?.[i].tick ?? 0), length });
    const deck = journey.decks[i - 1];
    if (!chance || (deck && !(yield* staysSeated(site, deck.platform, hop.from, ready, chance.tick)))) return null;
    chances.push(chance);
    ready = chance.tick + Math.ceil(findTimeLimit(chance.hop, chance.tick) * site.world.tickRate);
  }
  return chances;
}

/** The ride at the gentlest stride that works, with every seat from which it then does. Beside a `bridge`, it is for those too slow for that. */
function* linkJourney(site: ProvingGround, journey: Journey, end: Vec3, bridge?: TimedLink): Work<TimedLink | null> {
  const { from, decks } = journey;
  const [{ platform, cycle }, ...onward] = decks;
  const { tickRate } = site.world;
  for (const stride of listStrides(site, true)) {
    if (bridge && stride.speed >= bridge.speed) break;
    const chances = yield* travel(site, journey, { stride, seat: 0, end });
    if (!chances) continue;
    const taken = [0];
    const count = Math.min(from.seats.length, ...onward.map(({ seats }) => seats.length));
    for (let seat = 1; seat < count; seat++) {
      if (yield* travel(site, journey, { stride, seat, end, lead: chances })) taken.push(seat);
    }
    const entry = toLocal(vec3(), from.point, poseAtTick(platform, from.berth.tick));
    // Those who board first go farthest in, to leave the way clear.
    taken.sort((a, b) => distance(from.seats[b], entry) - distance(from.seats[a], entry));
    const transfers = onward.map((deck) => ({ platform: deck.platform.id, seats: taken.map((i) => deck.seats[i]) }));
    const timed = {
      platform: platform.id,
      period: findPeriod(decks) / tickRate,
      seats: taken.map((i) => from.seats[i]),
      aside: findAside(site, from.point, placeAtTick(vec3(), platform, from.seats[0], from.berth.tick)),
      leaps: stride.leaps,
      ...(transfers.length > 0 && { transfers }),
    };
    const [first, last] = [chances[0], chances[chances.length - 1]];
    const riding = (last.tick - first.tick) / tickRate + findTimeLimit(last.hop, last.tick);
    const seconds = riding + (yield* measureWait(site, first, cycle.length));
    return createLink({ kind: "ride", start: from.point, end, speed: stride.speed, seconds, timed });
  }
  return null;
}

/** Between two platforms that each lead somewhere by themselves, one changes ashore. */
function mayTransfer(site: ProvingGround, a: Deck, b: Deck): boolean {
  return Math.min(a.stops.length, b.stops.length) < 2 && pathsMeet(site, a.box, b.box);
}

function* linkStop(site: ProvingGround, { districts }: Survey, all: Deck[], deck: Deck, from: Stop): Work<TimedLink[]> {
  const boldest = listStrides(site, true).at(-1) as Stride;
  const home = districts.find((shores) => shores.includes(from.berth.shore));
  const leadsAway = (to: Stop): boolean => (deck.stops.includes(to) ? to !== from : !home?.includes(to.berth.shore));
  const journeys: Journey[] = [{ from, decks: [deck] }];
  const others = all.filter((other) => other !== deck);
  const left = new Set(others.some(({ stops }) => stops.some(leadsAway)) ? others : []);
  const links: TimedLink[] = [];
  const bridges = new Map<Stop, TimedLink>();
  for (const other of [deck, ...[...left].filter((it) => mayTransfer(site, deck, it))]) {
    for (const to of other.stops.filter(leadsAway)) {
      const link = yield* linkBridge(site, [deck, other], from.point, to.point);
      if (!link) continue;
      links.push(link);
      bridges.set(to, link);
      left.delete(other);
    }
  }
  for (const journey of journeys) {
    const { decks } = journey;
    const last = decks[decks.length - 1];
    for (const to of last.stops) {
      const link = leadsAway(to) && (yield* linkJourney(site, journey, to.point, bridges.get(to)));
      if (link) links.push(link);
    }
    for (const next of decks.length < MAX_DECKS ? left : []) {
      const longer = { from, decks: [...decks, next] };
      if (!mayTransfer(site, last, next) || !(yield* travel(site, longer, { stride: boldest, seat: 0 }))) continue;
      left.delete(next);
      journeys.push(longer);
    }
  }
  return links;
}

export function* findRides(site: ProvingGround, survey: Survey): Work<TimedLink[]> {
  const { lines, districts } = survey;
  const isAlone = lines.length < 2 || districts.length < 2;
  const decks: Deck[] = [];
  for (const line of lines) {
    const deck = yield* findDeck(site, line, isAlone);
    if (deck) decks.push(deck);
  }
  const links: TimedLink[] = [];
  for (const deck of decks) {
    for (const stop of deck.stops) links.push(...(yield* linkStop(site, survey, isAlone ? [] : decks, deck, stop)));
  }
  return links;
}
