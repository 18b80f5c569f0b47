// Finds the stretch of time over which a platform repeats itself.

import { toWorld } from "../../../../base/pose.ts";
import { distance, type Vec3, vec3 } from "../../../../base/vector.ts";
import type { Mesh } from "../../../../collision/mesh.ts";
import { findTrack } from "../../../../world/moving/platforms.ts";
import { LOOK_COST, type Work } from "../../bake/work.ts";
import { poseAtTick, type Site, type StandIn } from "../timetable.ts";

/** All in ticks. */
export interface Cycle {
  readonly first: number;
  readonly length: number;
  /** One for each pose in it that differs much from the last, or in which the platform comes to rest. */
  readonly moments: readonly { readonly tick: number; readonly rests: boolean }[];
}

/** Seconds. A `poseAt` is looked at once whatever it does only at first is over, for a period of up to the second. */
const SETTLED_SECONDS = 600;
const MAX_PERIOD = 180;
const MIN_PERIOD = 1;
const SAMPLE_SECONDS = 0.1;
/** Metres within which two poses are the same. */
const SAME = 1e-3;
const SAMPLES_A_PIECE = 64;

/** Three corners of a platform's box, which between them show any move or turn. */
function placeCorners(standIn: StandIn, tick: number): Vec3[] {
  const { min, max } = standIn.motion.bounds;
  return [min, max, vec3(min.x, min.y, max.z)].map((corner) => toWorld(vec3(), corner, poseAtTick(standIn, tick)));
}

function measureMove(from: Vec3[], to: Vec3[]): number {
  return Math.max(distance(from[0], to[0]), distance(from[1], to[1]), distance(from[2], to[2]));
}

/** In samples. A period need not be a whole number of them, so each may be out by its move to a neighbour. */
function* findLag(samples: Vec3[][], least: number): Work<number> {
  const most = (samples.length >> 1) - 1;
  const moves = samples.map((sample, i) => measureMove(sample, samples[Math.max(0, i - 1)]));
  for (let lag = least; lag < most; lag++) {
    let i = 1;
    while (i < most && measureMove(samples[i], samples[i + lag]) <= Math.max(moves[i], moves[i + 1]) + SAME) i++;
    if (i === most) return lag + 1;
    if (lag % SAMPLES_A_PIECE === 0) yield LOOK_COST;
  }
  return most;
}

function* findSpan(
  platform: Mesh,
  standIn: StandIn,
  tickRate: number,
  gap: number,
): Work<[first: number, length: number]> {
  const track = findTrack(platform);
  const least = MIN_PERIOD * tickRate;
  if (track) {
    const lap = Math.ceil(track.duration * tickRate);
    return [lap + least, Math.max(least, track.loop === "pingPong" ? 2 * lap : track.loop ? lap : 0)];
  }
  const first = SETTLED_SECONDS * tickRate;
  const length = Math.ceil((2 * MAX_PERIOD * tickRate) / gap);
  const samples: Vec3[][] = [];
  for (let i = 0; i < length; i++) {
    if (samples.push(placeCorners(standIn, first + i * gap)) % SAMPLES_A_PIECE === 0) yield LOOK_COST;
  }
  return [first, gap * (yield* findLag(samples, Math.ceil(least / gap)))];
}

/** It does not depend on the world's own time, so every bake gives the same links. */
export function* findCycle({ world, profile }: Site, platform: Mesh, standIn: StandIn): Work<Cycle> {
  const gap = Math.max(1, Math.round(SAMPLE_SECONDS * world.tickRate));
  const [first, length] = (yield* findSpan(platform, standIn, world.tickRate, gap)).map(Math.ceil);
  const moments: { tick: number; rests: boolean }[] = [];
  let noted: Vec3[] | null = null;
  for (let tick = first; tick < first + length; tick += gap) {
    if ((tick - first) % (gap * SAMPLES_A_PIECE) === 0) yield LOOK_COST;
    const corners = placeCorners(standIn, tick);
    const rests = measureMove(corners, placeCorners(standIn, tick + gap)) < SAME;
    if (noted && measureMove(noted, corners) < profile.settings.radius && rests === moments.at(-1)?.rests) continue;
    moments.push({ tick, rests });
    noted = corners;
  }
  return { first, length, moments };
}
