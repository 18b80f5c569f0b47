// Finds places on the mesh: the nearest to a point, or one at random.

import { checkRange, checkVec3, MAX_COORDINATE } from "../../base/check.ts";
import { createNameCheck, NO_OPTIONS, type OptionTable } from "../../base/options.ts";
import { nextRandom, type Random } from "../../base/random.ts";
import { distance, flatDistance, type Vec3, vec3 } from "../../base/vector.ts";
import { fromUpright, toUpright } from "../upright/frame.ts";
import { followAtOnce } from "./bake/rebuild/follow.ts";
import { flood } from "./links/flood.ts";
import { findStance } from "./links/prove.ts";
import { holds, locate, measureGap, setHeight } from "./locate.ts";
import type { Polygon } from "./mesh.ts";
import { checkNavigation, type Navigation, settleOnFloor } from "./navigation.ts";
import { findOutlines } from "./obstacles/layer.ts";
import { findObstacleLayer } from "./obstacles/obstacles.ts";
import { isCovered } from "./obstacles/outline.ts";
import { TERRAIN_COSTS } from "./terrain.ts";

/** How far `findNearestPoint` looks. */
export interface NearestPointOptions {
  /** Metres from the point. Default Infinity. */
  maxDistance?: number;
}

/** How far `findRandomPoint` looks. */
export interface RandomPointOptions {
  /** Metres in plan from the centre. Default Infinity. */
  radius?: number;
}

const MAX_RANDOM_TRIES = 64;
/** A random point is at most this many times its radius away on foot. */
const MAX_WINDING = 2;

const checkNearestNames = /* @__PURE__ */ createNameCheck({
  maxDistance: { aka: "far|distance|(search)?Radius|range|(half|query)?Extent", hint: "It is one number, in metres." },
} satisfies OptionTable<NearestPointOptions>);
const checkRandomNames = /* @__PURE__ */ createNameCheck({
  radius: { aka: "maxRadius|(max)?Distance|range", hint: "It is in metres." },
} satisfies OptionTable<RandomPointOptions>);

/** The nearest place on the mesh, or null if there is none within `maxDistance` metres. */
export function findNearestPoint(
  navigation: Navigation,
  point: Readonly<Vec3>,
  options: NearestPointOptions = NO_OPTIONS,
): Vec3 | null {
  checkNearestNames("findNearestPoint", options);
  const { maxDistance = Infinity } = options;
  checkNavigation("findNearestPoint", navigation);
  checkVec3("findNearestPoint: point", point);
  checkRange("findNearestPoint: maxDistance", maxDistance, 0, Infinity, "It is in metres.");
  const nearest = findNearestUpright(navigation, toUpright(navigation.world, point), maxDistance);
  return nearest && fromUpright(navigation.world, nearest);
}

/** The same in the upright frame. */
export function findNearestUpright(navigation: Navigation, point: Readonly<Vec3>, maxDistance: number): Vec3 | null {
  followAtOnce(navigation);
  const nearest = vec3();
  const limit = Math.min(maxDistance + navigation.settings.height, 4 * MAX_COORDINATE);
  // Looking in ever wider boxes keeps the usual, near case cheap.
  for (let size = navigation.settings.height; size < 4 * limit; size *= 4) {
    const polygon = locate(nearest, navigation.mesh, point, { across: size, up: size, down: size });
    if (!polygon || distance(nearest, point) > size) continue;
    return distance(settleOnFloor(nearest, navigation.scratch), point) <= maxDistance ? nearest : null;
  }
  return null;
}

/** The part of a polygon's box that is within the square round the centre: least x and z, then width and depth. */
function cropBounds({ bounds: { min, max } }: Polygon, centre: Readonly<Vec3>, radius: number): number[] {
  const x = Math.max(min.x, centre.x - radius);
  const z = Math.max(min.z, centre.z - radius);
  const size = [Math.min(max.x, centre.x + radius) - x, Math.min(max.z, centre.z + radius) - z];
  return [x, z, Math.max(0, size[0]), Math.max(0, size[1])];
}

/**
 * A place, picked evenly by area, that can be walked to from `centre` with no link, so there is always a way back.
 * The body fits there, and it is not in deep water or a platform's way if that can be helped. Null if `centre` is off the mesh. It advances `random.seed`.
 */
export function findRandomPoint(
  navigation: Navigation,
  centre: Readonly<Vec3>,
  random: Random,
  options: RandomPointOptions = NO_OPTIONS,
): Vec3 | null {
  checkRandomNames("findRandomPoint", options);
  const { radius = Infinity } = options;
  checkNavigation("findRandomPoint", navigation);
  checkVec3("findRandomPoint: centre", centre);
  checkRange("findRandomPoint: random.seed", random?.seed, -Infinity, Infinity, "Pass a record such as { seed: 1 }.");
  checkRange("findRandomPoint: radius", radius, 0, Infinity, "It is in metres.");
  const point = findRandomUpright(navigation, toUpright(navigation.world, centre), random, radius);
  return point && fromUpright(navigation.world, point);
}

/** The same in the upright frame. */
export function findRandomUpright(
  navigation: Navigation,
  centre: Readonly<Vec3>,
  random: Random,
  radius: number,
): Vec3 | null {
  followAtOnce(navigation);
  const { mesh, reach, scratch } = navigation;
  const start = vec3();
  const first = locate(start, mesh, centre, reach);
  if (!first) return null;
  const reached = flood(mesh, first, start, MAX_WINDING * radius, true);
  const restful = reached.filter((it) => it.cost <= TERRAIN_COSTS.shallows && measureGap(it, centre) < radius);
  const polygons = restful.length > 0 && reached.some(({ cost }) => cost > TERRAIN_COSTS.shallows) ? restful : reached;
  const boxes = polygons.map((polygon) => cropBounds(polygon, centre, radius));
  const total = boxes.reduce((sum, box) => sum + box[2] * box[3], 0);
  const obstacles = findObstacleLayer(navigation);
  for (let tries = 0; tries < MAX_RANDOM_TRIES; tries++) {
    let rest = nextRandom(random) * total;
    let at = 0;
    for (; at < boxes.length - 1 && rest >= boxes[at][2] * boxes[at][3]; at++) rest -= boxes[at][2] * boxes[at][3];
    const [x, z, width, depth] = boxes[at];
    const point = vec3(x + nextRandom(random) * width, 0, z + nextRandom(random) * depth);
    if (!holds(polygons[at], point) || flatDistance(point, centre) > radius) continue;
    if (obstacles && isCovered(findOutlines(obstacles, polygons[at].id), point)) continue;
    // Voxels let the mesh come a little nearer to a wall than a body can.
    const stance = findStance(scratch, settleOnFloor(setHeight(point, polygons[at]), scratch));
    if (stance && holds(polygons[at], stance) && flatDistance(stance, centre) <= radius) return stance;
  }
  return settleOnFloor(start, scratch);
}
