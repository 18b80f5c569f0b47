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
import { board, type Deck, findDeck, type Stop } from "./stops.ts";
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

/** The next chance for one who has `boarded` to make a hop from its seat, if it comes to no harm until then. */
function* rideUntil(site: ProvingGround, boarded: Chance, hop: Omit<Hop, "from">, length: number): Work<Chance | null> {
  const { platform, to: seat } = boarded.hop;
  const first = boarded.tick + Math.ceil(findTimeLimit(boarded.hop, boarded.tick) * site.world.tickRate);
  const next = yield* findHop(site, { ...hop, from: seat }, { first, length });
  return next && (yield* staysSeated(site, platform, seat, first, next.tick)) ? next : null;
}

/** The hops on to each deck, for one who takes the same `seat` on all, and then the one to `end`. Null if any fails. */
function* travel(
  site: ProvingGround,
  { from, decks }: Journey,
  seat: number,
  stride: Stride,
  end?: Vec3,
): Work<Chance[] | null> {
  const chances = [yield* board(site, decks[0], from, from.seats[seat], stride)];
  for (const [i, { platform: source, cycle }] of decks.entries()) {
    const [boarded, next] = [chances[i], decks[i + 1]];
    if (!boarded) return null;
    if (next) {
      const hop = { ...stride, kind: "board", source, platform: next.platform, to: next.seats[seat] } as const;
      chances.push(yield* rideUntil(site, boarded, hop, TRANSFER_CYCLES * findPeriod([decks[i], next])));
    } else if (end) {
      chances.push(
        yield* rideUntil(site, boarded, { ...stride, kind: "alight", platform: source, to: end }, cycle.length),
      );
    }
  }
  return chances.every((chance) => chance !== null) ? chances : null;
}

/** The ride at the gentlest stride that works, with every seat from which it then does. */
function* linkJourney(site: ProvingGround, journey: Journey, end: Vec3): Work<TimedLink | null> {
  const { from, decks } = journey;
  const [{ platform, cycle }, ...onward] = decks;
  const { tickRate } = site.world;
  for (const stride of listStrides(site, true)) {
    const chances = yield* travel(site, journey, 0, stride, end);
    if (!chances) continue;
    const taken = [0];
    const count = Math.min(from.seats.length, ...onward.map(({ seats }) => seats.length));
    for (let seat = 1; seat < count; seat++) if (yield* travel(site, journey, seat, stride, end)) taken.push(seat);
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
  const left = new Set(all.filter((other) => other !== deck));
  const links: TimedLink[] = [];
  for (const journey of journeys) {
    const { decks } = journey;
    const last = decks[decks.length - 1];
    for (const { point } of last.stops.filter(leadsAway)) {
      const link = (yield* linkBridge(site, decks, from.point, point)) ?? (yield* linkJourney(site, journey, point));
      if (link) links.push(link);
    }
    for (const next of decks.length < MAX_DECKS ? left : []) {
      const longer = { from, decks: [...decks, next] };
      if (!mayTransfer(site, last, next) || !(yield* travel(site, longer, 0, boldest))) continue;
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
