// Finds the links that wait for a platform: rides between its landings, and ways through the space that it sweeps.

import { toLocal } from "../../../base/pose.ts";
import {
  type Box,
  boxesTouch,
  distance,
  emptyBox,
  flatDistance,
  padBox,
  subtractVec3,
  type Vec3,
  vec3,
} from "../../../base/vector.ts";
import type { Mesh } from "../../../collision/mesh.ts";
import { castSphere } from "../../../world/queries/first.ts";
import { listColliders } from "../bake/solids.ts";
import { findSweep } from "../bake/sweeps.ts";
import { LOOK_COST, type Work } from "../bake/work.ts";
import { findStance } from "../links/prove.ts";
import { settleOnFloor } from "../navigation.ts";
import { findCycle } from "./cycle.ts";
import { chooseSeats, listDeckSpots } from "./deck.ts";
import { findTimeLimit, type Stride } from "./hop.ts";
import { type Berth, findAside, groupLandings, isVisited, listBerths, listShores, type Shore } from "./landings.ts";
import type { TimedLink } from "./passage.ts";
import { type Chance, findHop, type Line, measureWait, proveRide } from "./prove.ts";
import { findStandIn, placeAtTick, poseAtTick, type Site } from "./timetable.ts";

/** A landing from which a platform has been boarded. */
interface Stop {
  readonly point: Vec3;
  readonly tick: number;
  readonly seats: Vec3[];
  readonly stride: Stride;
}

/** The share of full speed that is tried first, so that slow characters can use the link too. */
const GENTLE_SPEED = 0.3;
/** The places that are tried at each landing, and the radii between them. */
const MAX_TRIES = 4;
const TRY_SPACING = 2.5;
/** The most landings that rides join, and sides that a door has. */
const MAX_LANDINGS = 12;
const MAX_SIDES = 4;
/** Seconds before a deck lies best at which the search for a way on to it begins. */
const LEAD_SECONDS = 1.5;
/** Body heights. A change this near to a platform's path may alter its links. */
const CHANGE_RANGE = 8;

function listStrides({ profile: { settings } }: Site, mayLeap: boolean): Stride[] {
  const { speed, jumpSpeed } = settings;
  return [
    { speed: GENTLE_SPEED * speed, leaps: false },
    { speed, leaps: false },
    ...(mayLeap && jumpSpeed > 0 ? [{ speed, leaps: true }] : []),
  ];
}

function standOn({ scratch }: Site, { point }: Shore): Vec3 | null {
  return findStance(scratch, settleOnFloor(vec3(point.x, point.y, point.z), scratch));
}

/** Whether the still level has no wall in the straight way between two points. */
function isClear({ scratch, profile }: Site, from: Vec3, to: Vec3): boolean {
  const { radius, height } = profile.settings;
  const waist = vec3(from.x, from.y + height / 2, from.z);
  const maxDistance = distance(from, to);
  return (
    maxDistance > 0 &&
    !castSphere(scratch.world, waist, subtractVec3(vec3(), to, from), { radius: radius / 2, maxDistance })
  );
}

/** The first few that are well apart. */
function spread<Item>({ profile }: Site, items: Item[], measure: (a: Item, b: Item) => number): Item[] {
  const kept: Item[] = [];
  for (const item of items) {
    if (kept.length === MAX_TRIES) break;
    if (kept.every((other) => measure(item, other) > TRY_SPACING * profile.settings.radius)) kept.push(item);
  }
  return kept;
}

function createLink(
  line: Line,
  ends: [Vec3, Vec3],
  stride: Stride,
  seconds: number,
  seats: Vec3[],
  beyond: Vec3,
): TimedLink {
  const { site, platform, cycle } = line;
  const [start, end] = ends;
  const period = cycle.length / site.world.tickRate;
  return {
    kind: seats.length > 0 ? "ride" : "door",
    start,
    end,
    speed: stride.speed,
    seconds: Math.round(seconds * 100) / 100,
    runUp: 0,
    rungs: null,
    facing: null,
    timed: { platform: platform.id, period, seats, aside: findAside(site, start, beyond), leaps: stride.leaps },
  };
}

function board(line: Line, { point, tick }: Omit<Stop, "stride">, seat: Vec3, stride: Stride): Work<Chance | null> {
  const from = Math.max(0, tick - Math.round(LEAD_SECONDS * line.site.world.tickRate));
  return findHop(line, { ...stride, kind: "board", from: point, to: seat }, from);
}

/** A place at a landing from which the deck can be walked on to, or failing that jumped on to. */
function* findStop(line: Line, spots: Vec3[], landing: Berth[]): Work<Stop | null> {
  const { site, platform } = line;
  const berths = spread(site, landing, (a, b) => distance(a.point, b.point));
  const strides = listStrides(site, true);
  for (const tried of [strides.filter(({ leaps }) => !leaps), strides.filter(({ leaps }) => leaps)]) {
    for (const berth of berths) {
      const point = standOn(site, berth);
      const seats = point ? chooseSeats(site, platform, spots, point, berth.tick) : [];
      if (!point || seats.length === 0) continue;
      if (!isClear(site, point, placeAtTick(vec3(), platform, seats[0], berth.tick))) continue;
      const stop = { point, tick: berth.tick, seats };
      for (const stride of tried) if (yield* board(line, stop, seats[0], stride)) return { ...stop, stride };
    }
  }
  return null;
}

/** The ride at the gentlest stride that works, with every seat from which it then does. */
function* linkStops(line: Line, from: Stop, to: Stop): Work<TimedLink | null> {
  const { site, platform } = line;
  const strides = listStrides(site, true).filter(
    ({ speed, leaps }) => speed >= from.stride.speed && leaps >= from.stride.leaps,
  );
  for (const stride of strides) {
    const seats: Vec3[] = [];
    let seconds = 0;
    for (const seat of from.seats) {
      const boarding = yield* board(line, from, seat, stride);
      const riding = boarding ? yield* proveRide(line, boarding, to.point, stride) : Number.NaN;
      if (!boarding || Number.isNaN(riding)) {
        if (seats.length === 0) break;
      } else if (seats.push(seat) === 1) seconds = riding + (yield* measureWait(line, boarding.hop, boarding.tick));
    }
    if (seats.length === 0) continue;
    const beyond = placeAtTick(vec3(), platform, seats[0], from.tick);
    const entry = toLocal(vec3(), from.point, poseAtTick(platform, from.tick));
    // Those who board first go farthest in, to leave the way clear.
    seats.sort((a, b) => distance(b, entry) - distance(a, entry));
    return createLink(line, [from.point, to.point], stride, seconds, seats, beyond);
  }
  return null;
}

function* findRides(line: Line, box: Box, shores: Shore[]): Work<TimedLink[]> {
  const { site, platform, cycle } = line;
  const spots = listDeckSpots(site, platform, cycle);
  const landings = groupLandings(site, box, yield* listBerths(site, platform, cycle, spots, shores));
  const stops: Stop[] = [];
  for (const landing of landings.length > 1 ? landings.slice(0, MAX_LANDINGS) : []) {
    const stop = yield* findStop(line, spots, landing);
    if (stop) stops.push(stop);
  }
  const links: TimedLink[] = [];
  for (const from of stops) {
    for (const to of stops) {
      const link = from !== to && (yield* linkStops(line, from, to));
      if (link) links.push(link);
    }
  }
  return links;
}

/** The shortest straight way from one landing to another that is sometimes open. */
function* linkThresholds(line: Line, near: Shore[], far: Shore[]): Work<TimedLink | null> {
  const { site, cycle } = line;
  const { height } = site.profile.settings;
  const pairs = near
    .flatMap((from) => far.map((to) => ({ from, to, span: distance(from.point, to.point) })))
    .filter(
      ({ from, to }) =>
        Math.abs(from.point.y - to.point.y) < Math.max(height / 4, flatDistance(from.point, to.point) / 2),
    )
    .sort((a, b) => a.span - b.span)
    .filter(({ from, to }) => isClear(site, from.point, to.point));
  for (const { from, to } of spread(
    site,
    pairs,
    (a, b) => distance(a.from.point, b.from.point) + distance(a.to.point, b.to.point),
  )) {
    const [start, end] = [standOn(site, from), standOn(site, to)];
    if (!start || !end) continue;
    for (const stride of listStrides(site, false)) {
      const chance = yield* findHop(line, { ...stride, kind: "pass", from: start, to: end }, cycle.first);
      if (!chance) continue;
      const seconds = findTimeLimit(chance.hop, chance.tick) + (yield* measureWait(line, chance.hop, chance.tick));
      return createLink(line, [start, end], stride, seconds, [], end);
    }
  }
  return null;
}

function* findDoors(line: Line, box: Box, shores: Shore[]): Work<TimedLink[]> {
  const thresholds = shores.filter(({ isThreshold }) => isThreshold);
  const landings = groupLandings(line.site, box, thresholds).slice(0, MAX_SIDES);
  const links: TimedLink[] = [];
  for (const near of landings) {
    for (const far of landings) {
      const link = near !== far && (yield* linkThresholds(line, near, far));
      if (link) links.push(link);
    }
  }
  return links;
}

function* linkPlatform(site: Site, mesh: Mesh, box: Box): Work<TimedLink[]> {
  const around = yield* listShores(site, box, mesh.oneWay);
  const platform = groupLandings(site, box, around).length > 1 && findStandIn(site, mesh);
  if (!platform) return [];
  const cycle = findCycle(site, mesh, platform);
  const shores: Shore[] = [];
  for (const shore of around) {
    if (isVisited(site, platform, cycle, shore)) shores.push(shore);
    yield LOOK_COST;
  }
  if (groupLandings(site, box, shores).length < 2) return [];
  const line = { site, platform, cycle };
  return [...(yield* findRides(line, box, shores)), ...(yield* findDoors(line, box, shores))];
}

/** The links of every platform. In a rebuild, those that are far from all the `changes` are kept from `before`. */
export function* findTimedLinks(
  site: Site,
  rebuild?: { readonly before: readonly TimedLink[]; readonly changes: readonly Box[] },
): Work<TimedLink[]> {
  const { world, profile } = site;
  const links: TimedLink[] = [];
  if (!profile.links || profile.settings.speed === 0) return links;
  for (const mesh of listColliders(world, profile)) {
    const sweep = findSweep(world, profile, mesh);
    if (!sweep?.stops.length) continue;
    const near = padBox(emptyBox(), sweep.box, CHANGE_RANGE * profile.settings.height);
    const isKept = rebuild?.changes.every((change) => !boxesTouch(change, near));
    const kept = isKept && rebuild?.before.filter(({ timed }) => timed.platform === mesh.id);
    links.push(...(kept || (yield* linkPlatform(site, mesh, sweep.box))));
  }
  return links;
}
