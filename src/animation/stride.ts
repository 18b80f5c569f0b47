// Reads a clip's ground speed and footsteps from the paths of its feet.
import { atan2 } from "../base/trig.ts";
import { clamp, type Vec3 } from "../base/vector.ts";
import { type Clip, type ClipMarker, LEFT_FOOTSTEP, RIGHT_FOOTSTEP } from "./clip.ts";
import { findShare } from "./pace.ts";

/** Where a sole is at even steps of time, the clip's two ends included. y is 0 at its resting height. */
export type Trajectory = Vec3[];

export interface Footwork {
  /** For the left foot and the right, the path of each sole, with root motion taken off. */
  feet: Trajectory[][];
  duration: number;
  /** Metres from the floor to the hips. Tolerances are shares of it, so that they suit any size of model. */
  legLength: number;
  hasPegs: boolean;
}

/** How near to its lowest a sole counts as planted. */
const PLANTED = 0.02;
/** The same within a pace, which must take in the moments of landing and lifting too. */
const BEARING = 0.04;
/** How high both feet must be for the body to have left the ground. */
const AIRBORNE = 0.08;
/** How near to the floor a foot must come. */
const FLOOR = 0.25;
/** Leg lengths a second, below which a clip stands still. */
const STILL = 0.15;
/** How far apart a foot's first and last places may be in a clip that loops. */
const SEAM = 0.25;
/** The mean share by which a planted foot may stray from its usual speed before the clip is given a pace. */
const UNEVEN = 0.08;
/** The most that a pace hurries or holds back a clip, as a factor. */
const MAX_WARP = 2;
const PACE_STEPS = 64;
const FOOTSTEPS = [LEFT_FOOTSTEP, RIGHT_FOOTSTEP];

function findMedian(values: number[]): number {
  return values.sort((a, b) => a - b)[values.length >> 1] ?? 0;
}

/** At each time, the height of whichever path is lowest. */
function listLowest(paths: Trajectory[]): number[] {
  return paths[0].map((_, i) => Math.min(...paths.map((path) => path[i].y)));
}

/** The ground passes at the speed of a planted sole. The median leaves out the moments of landing and lifting. */
function findGroundVelocity({ feet, duration, legLength }: Footwork): [x: number, z: number] {
  const xs: number[] = [];
  const zs: number[] = [];
  for (const path of feet.flat()) {
    const planted = Math.min(...listLowest([path])) + PLANTED * legLength;
    const perSecond = (path.length - 1) / duration;
    for (let i = 1; i < path.length; i++) {
      if (Math.max(path[i - 1].y, path[i].y) > planted) continue;
      xs.push((path[i - 1].x - path[i].x) * perSecond);
      zs.push((path[i - 1].z - path[i].z) * perSecond);
    }
  }
  return [findMedian(xs), findMedian(zs)];
}

/** A peg leg is as low swinging forward as back, so its stride is taken from its reach: two steps a lap. */
function findPegVelocity({ feet, duration }: Footwork): [x: number, z: number] {
  const reach = feet[0][0].map(({ z }) => z);
  return [0, (2 * (Math.max(...reach) - Math.min(...reach))) / duration];
}

/** The samples at which a foot is set down: it comes to its lowest after having reached out along the heading. */
function findFootsteps(soles: Trajectory[], { legLength, hasPegs }: Footwork, x: number, z: number): number[] {
  const reach = soles[0].slice(0, -1).map((place) => place.x * x + place.z * z);
  const heights = listLowest(soles);
  const middle = (Math.max(...reach) + Math.min(...reach)) / 2;
  const count = reach.length;
  const steps: number[] = [];
  for (let start = 0; start < count; start++) {
    if (reach[start] <= middle || reach[(start + count - 1) % count] > middle) continue;
    const ahead: number[] = [];
    for (let i = start; reach[i % count] > middle; i++) ahead.push(i % count);
    const furthest = ahead.reduce((best, i) => (reach[i] > reach[best] ? i : best));
    const returning = ahead.slice(ahead.indexOf(furthest));
    const planted = Math.min(...returning.map((i) => heights[i])) + PLANTED * legLength;
    steps.push(hasPegs ? furthest : (returning.find((i) => heights[i] <= planted) ?? furthest));
  }
  return steps;
}

/**
 * For each step of time, how fast the planted sole moves, as a share of the usual velocity (x, z), or null if none is
 * planted. Of a heel and a toe that are both down, the one nearer to its own lowest bears the weight.
 */
function listPlantedShares(work: Footwork, x: number, z: number, tolerance: number): (number | null)[] {
  const { feet, duration, legLength } = work;
  const soles = feet.flat().map((path) => ({ path, floor: Math.min(...listLowest([path])) }));
  const steps = soles[0].path.length - 1;
  return Array.from({ length: steps }, (_, i) => {
    const heights = soles.map(({ path, floor }) => Math.max(path[i].y, path[i + 1].y) - floor);
    const lowest = Math.min(...heights);
    if (lowest > tolerance * legLength) return null;
    const { path } = soles[heights.indexOf(lowest)];
    const along = (path[i].x - path[i + 1].x) * x + (path[i].z - path[i + 1].z) * z;
    return clamp((along * steps) / duration / (x * x + z * z), 1 / MAX_WARP, MAX_WARP);
  });
}

/** In a clip made by hand the planted foot may speed up and slow down, so that no one rate of play holds it still. */
function measurePace(work: Footwork, x: number, z: number): Pick<Clip, "speed" | "pace"> {
  const speed = Math.sqrt(x * x + z * z);
  const planted = work.hasPegs ? [] : listPlantedShares(work, x, z, PLANTED).filter((share) => share !== null);
  if (planted.reduce((sum, share) => sum + Math.abs(share - 1), 0) <= UNEVEN * planted.length) return { speed };
  const shares = listPlantedShares(work, x, z, BEARING);
  let total = 0;
  const covered = [0];
  for (const share of shares) {
    total += share ?? 1;
    covered.push(total);
  }
  const pace = Array.from(
    { length: PACE_STEPS + 1 },
    (_, i) => work.duration * findShare(covered, total * (i / PACE_STEPS)),
  );
  return { speed: (speed * total) / shares.length, pace };
}

function isLoop({ feet, legLength }: Footwork): boolean {
  return feet.every(([path]) => {
    const [first, last] = [path[0], path[path.length - 1]];
    return Math.abs(first.x - last.x) + Math.abs(first.y - last.y) + Math.abs(first.z - last.z) < SEAM * legLength;
  });
}

/** A swimmer's feet never meet the floor. */
function meetsFloor({ feet, legLength }: Footwork): boolean {
  return feet.every((soles) => Math.abs(Math.min(...listLowest(soles))) < FLOOR * legLength);
}

/** In a stride the feet take turns, at roughly even times. In a hop or a stagger they do not. */
function takesTurns(steps: ClipMarker[], duration: number): boolean {
  const isInTurn = ({ name, time }: ClipMarker, i: number): boolean => {
    const next = steps[(i + 1) % steps.length];
    return next.name !== name && (next.time - time + duration) % duration > duration / steps.length / 3;
  };
  return steps.length > 0 && steps.every(isInTurn);
}

/** The speed, heading and footsteps of a clip that strides, and nothing for any other. */
export function measureStride(work: Footwork): Pick<Clip, "speed" | "pace" | "heading" | "markers"> {
  const [x, z] = work.hasPegs ? findPegVelocity(work) : findGroundVelocity(work);
  const speed = Math.sqrt(x * x + z * z);
  if (!(speed > STILL * work.legLength) || !isLoop(work) || !meetsFloor(work)) return {};
  const markers = work.feet.flatMap((soles, side): ClipMarker[] =>
    findFootsteps(soles, work, x, z).map((sample) => ({
      name: FOOTSTEPS[side],
      time: (work.duration * sample) / (soles[0].length - 1),
    })),
  );
  markers.sort((a, b) => a.time - b.time);
  return takesTurns(markers, work.duration) ? { ...measurePace(work, x, z), heading: atan2(x, z), markers } : {};
}

/** When a clip that jumps leaves the ground, and when one that lands meets it. */
export function measureFlight({ feet, duration, legLength }: Footwork): Pick<Clip, "takeOff" | "touchDown"> {
  const isUp = listLowest(feet.flat()).map((height) => height > AIRBORNE * legLength);
  const takeOff = isUp.findIndex((up, i) => up && isUp[i - 1] === false);
  const touchDown = isUp.findIndex((up, i) => !up && isUp[i - 1]);
  const timeOf = (sample: number): number => (duration * sample) / (isUp.length - 1);
  return {
    ...(takeOff > 0 && { takeOff: timeOf(takeOff - 1) }),
    ...(touchDown > 0 && { touchDown: timeOf(touchDown) }),
  };
}
