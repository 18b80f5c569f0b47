// Proves a move on the spot, for a body that stands where the mesh is too coarse to say what it can do.

import { distance, emptyBox, flatDistance, growBox, lerpVec3, padBox, type Vec3, vec3 } from "../../../base/vector.ts";
import type { Character } from "../../../character/character.ts";
import { finishWork, type Work } from "../bake/work.ts";
import { findPolygons, locate, placeInside } from "../locate.ts";
import type { NavigationLink } from "../mesh.ts";
import { type Navigation, settleOnFloor } from "../navigation.ts";
import { findMove } from "./plans.ts";
import { findStance, standsAt, tryLink } from "./prove.ts";

/** Body heights within which a way on to the mesh is looked for, and how many polygons are tried. */
const ENTRY_RANGE = 1.5;
const MAX_ENTRIES = 8;
/** Radii along the path at which to try landing beyond a snag. */
const HOPS = [3, 5];

function moveToMesh({ scratch }: Navigation, start: Vec3, point: Vec3, real?: Character): NavigationLink | null {
  const end = findStance(scratch, settleOnFloor(point, scratch));
  function* tryOnce(_: unknown, plan: NavigationLink): Work<NavigationLink | null> {
    yield;
    return tryLink(scratch, plan, real);
  }
  return end && finishWork(findMove(scratch, start, end, true, tryOnce));
}

/** Whether a body at `point` would stand on something beside the mesh or above it. `nearest` is on the mesh. */
export function isStranded({ scratch, settings }: Navigation, point: Readonly<Vec3>, nearest: Vec3 | null): boolean {
  const { radius } = settings;
  const isOn = nearest && flatDistance(point, nearest) < radius && Math.abs(point.y - nearest.y) < radius;
  return !isOn && standsAt(scratch, point);
}

/** A move from a ledge, a rail or the like on to the mesh, or null. */
export function findWayOn(navigation: Navigation, from: Readonly<Vec3>): NavigationLink | null {
  const { mesh, settings } = navigation;
  const start = vec3(from.x, from.y, from.z);
  const box = emptyBox();
  growBox(box, start);
  padBox(box, box, ENTRY_RANGE * settings.height).min.y -= ENTRY_RANGE * settings.height;
  const points = findPolygons([], mesh, box).map((polygon) => placeInside(polygon, start, settings.radius / 2));
  for (const point of points.sort((a, b) => distance(a, start) - distance(b, start)).slice(0, MAX_ENTRIES)) {
    const link = moveToMesh(navigation, start, point);
    if (link) return link;
  }
  return null;
}

/** The point that is `metres` along a line of points, or its last. */
function goAlong(points: readonly Vec3[], metres: number): Vec3 {
  let left = metres;
  for (let i = 1; i < points.length; i++) {
    const length = flatDistance(points[i - 1], points[i]);
    if (left < length) return lerpVec3(vec3(), points[i - 1], points[i], left / length);
    left -= length;
  }
  return points[points.length - 1];
}

/** A move past whatever has snagged a character at the first of `points`, to a little further along them, or null. */
export function findWayPast(
  navigation: Navigation,
  character: Character,
  points: readonly Vec3[],
): NavigationLink | null {
  const { mesh, reach, settings } = navigation;
  for (const radii of HOPS) {
    const point = vec3();
    const link =
      locate(point, mesh, goAlong(points, radii * settings.radius), reach) &&
      moveToMesh(navigation, points[0], point, character);
    if (link) return link;
  }
  return null;
}
