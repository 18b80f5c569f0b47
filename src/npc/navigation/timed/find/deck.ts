// Finds the places on a platform where a body may stand.

import { toLocal, toWorld } from "../../../../base/pose.ts";
import { distance, emptyBox, lerpVec3, type Vec3, vec3 } from "../../../../base/vector.ts";
import { growByPose } from "../../../../world/moving/motion.ts";
import { findFloor } from "../../../../world/queries/first.ts";
import { LOOK_COST, type Work } from "../../bake/work.ts";
import { standsAt } from "../../links/prove.ts";
import { isAboard } from "../hop.ts";
import { putAtTick } from "../rehearsal.ts";
import { placeAtTick, poseAtTick, type Site, type StandIn, withPlatforms } from "../timetable.ts";
import type { Cycle } from "./cycle.ts";

/** The most places that are tried from the middle of a deck to its edge, and the most decks one over another. */
const MAX_STEPS = 8;
const MAX_STOREYS = 4;
/** The poses in which a deck is looked for. One that tilts, as a drawbridge does, is level in few. */
const POSES = 3;
/** Radii between seats, and the most of them. */
const SEAT_SPACING = 2.2;
const MAX_SEATS = 6;
/** Body heights from its landing within which a seat lies, on a deck that is larger than that. */
const MAX_WALK = 1.6;

function measureTallness(standIn: StandIn, tick: number): number {
  const { min, max } = standIn.motion.bounds;
  const [a, b, c] = [vec3(max.x, min.y, min.z), vec3(min.x, max.y, min.z), vec3(min.x, min.y, max.z)];
  const pose = poseAtTick(standIn, tick);
  const rise = (corner: Vec3): number => Math.abs(toWorld(vec3(), corner, pose).y - toWorld(vec3(), min, pose).y);
  return rise(a) + rise(b) + rise(c);
}

/** The floors of a platform in one column, from the top down. */
function listFloors({ scratch, profile }: Site, standIn: StandIn, top: Vec3, bottom: number): Vec3[] {
  const floors: Vec3[] = [];
  const from = vec3(top.x, top.y, top.z);
  for (let storey = 0; storey < MAX_STOREYS && from.y > bottom; storey++) {
    const floor = findFloor(scratch.world, from, { maxDistance: from.y - bottom });
    if (!floor) break;
    if (floor.mesh === standIn) floors.push(vec3(from.x, floor.point.y, from.z));
    from.y = floor.point.y - profile.settings.height / 2;
  }
  return floors;
}

function* listSpotsAt(site: Site, standIn: StandIn, tick: number): Work<Vec3[]> {
  const { radius } = site.profile.settings;
  const box = emptyBox();
  growByPose(box, standIn, poseAtTick(standIn, tick));
  const middle = lerpVec3(vec3(), box.min, box.max, 0.5);
  const [xs, zs] = (["x", "z"] as const).map((axis) => {
    const half = Math.max(0, middle[axis] - box.min[axis] - radius);
    const steps = Math.min(MAX_STEPS, Math.floor(half / radius));
    return Array.from({ length: 2 * steps + 1 }, (_, i) => middle[axis] + (half * (i - steps)) / (steps || 1));
  });
  const spots: Vec3[] = [];
  for (const x of xs) {
    const row = withPlatforms(site, box, () => {
      putAtTick(site, middle, tick);
      return zs
        .flatMap((z) => listFloors(site, standIn, vec3(x, box.max.y + radius, z), box.min.y - radius))
        .filter((spot) => standsAt(site.scratch, spot) && isAboard(site.scratch.body, standIn));
    });
    spots.push(...row.map((spot) => toLocal(vec3(), spot, poseAtTick(standIn, tick))));
    yield LOOK_COST;
  }
  return spots;
}

/** In the platform's frame, with the tick at which they were found. They are looked for where it lies flattest. */
export function* listDeckSpots(
  site: Site,
  standIn: StandIn,
  { moments }: Cycle,
): Work<{ spots: Vec3[]; tick: number }> {
  const heights = moments.map(({ tick }) => measureTallness(standIn, tick));
  const least = heights.reduce((a, b) => Math.min(a, b));
  const flat = moments.filter((_, i) => heights[i] < least + site.profile.settings.radius);
  let most = { spots: [] as Vec3[], tick: 0 };
  for (const { tick } of new Set(
    Array.from({ length: POSES }, (_, i) => flat[Math.floor((i * flat.length) / POSES)]),
  )) {
    const spots = yield* listSpotsAt(site, standIn, tick);
    if (spots.length > most.spots.length) most = { spots, tick };
  }
  return most;
}

function findMean(points: Vec3[]): Vec3 {
  return points.reduce((mean, point, i) => lerpVec3(mean, mean, point, 1 / (i + 1)), vec3());
}

/** Seats for those who may come from any side. */
export function chooseMiddleSeats(site: Site, standIn: StandIn, spots: Vec3[], tick: number): Vec3[] {
  const mean = findMean(spots);
  const middle = spots.reduce((best, spot) => (distance(spot, mean) < distance(best, mean) ? spot : best));
  return chooseSeats(site, standIn, spots, placeAtTick(vec3(), standIn, middle, tick), tick);
}

/** Seats for those who board from a landing at a tick. The first is the likeliest to work. */
export function chooseSeats({ profile }: Site, standIn: StandIn, spots: Vec3[], landing: Vec3, tick: number): Vec3[] {
  const { radius, height } = profile.settings;
  const pose = poseAtTick(standIn, tick);
  const entry = toLocal(vec3(), landing, pose);
  const level = spots.filter((spot) => Math.abs(toWorld(vec3(), spot, pose).y - landing.y) < height / 2);
  const reach = level.reduce((least, spot) => Math.min(least, distance(spot, entry)), Infinity) + MAX_WALK * height;
  const near = level.filter((spot) => distance(spot, entry) < reach);
  const middle = findMean(near);
  const seats: Vec3[] = [];
  for (const spot of near.sort((a, b) => distance(a, middle) - distance(b, middle))) {
    const isApart = seats.every((seat) => distance(seat, spot) >= SEAT_SPACING * radius);
    if (isApart && seats.length < MAX_SEATS) seats.push(spot);
  }
  return seats;
}
