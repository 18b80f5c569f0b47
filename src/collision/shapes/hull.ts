// The convex hull of points, as triangles.

import { checkVec3, MAX_COORDINATE, refuseCoordinate } from "../../base/check.ts";
import { boundsOf, wrapPoints } from "../../base/hull.ts";
import { refuse } from "../../base/kinds.ts";
import { distance, readVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { IndexedTriangles } from "../soup.ts";
import { MIN_SIZE, type ShapeOptions } from "./options.ts";

const MAX_POINTS = 100_000;
/** A few times the relative error of single precision. */
const ROUNDING = 5e-7;

function readPoints(name: string, given: NonNullable<ShapeOptions["hull"]>): Vec3[] {
  const isFlat = typeof given[0] === "number";
  const length = isFlat ? given.length / 3 : given.length;
  if (!Number.isInteger(length)) refuse(name, "a list of { x, y, z }, or of three numbers a point", given);
  if (length > MAX_POINTS) throw new RangeError(`${name} has ${length} points, over the limit of ${MAX_POINTS}.`);
  for (let at = 0; at < given.length; at++) {
    const value = given[at];
    if (!isFlat) checkVec3(`${name}[${at}]`, value);
    else if (typeof value !== "number" || !(Math.abs(value) <= MAX_COORDINATE))
      refuseCoordinate(`${name}[${at}]`, value);
  }
  const points = given as readonly Vec3[];
  return Array.from({ length }, (_, at) =>
    isFlat ? readVec3(vec3(), given as ArrayLike<number>, 3 * at) : vec3(points[at].x, points[at].y, points[at].z),
  );
}

/** A tilted plane's points are off it by their rounding, which is no volume. */
function findLeastThickness(points: Vec3[]): number {
  const { min, max } = boundsOf(points);
  return Math.max(MIN_SIZE / 2, ROUNDING * distance(min, max));
}

/** It is made from its own vertices alone, so that those, given again, make the very same triangles. */
function wrap(name: string, points: Vec3[]): IndexedTriangles {
  const corners = wrapPoints(points, findLeastThickness(points))?.flatMap((facet) => facet.corners);
  if (!corners) {
    throw new RangeError(
      `${name} is flat: its ${points.length} points enclose no volume. It needs four that are not in one plane. ` +
        "For a sheet, give positions and indices.",
    );
  }
  const used = new Set(corners);
  const vertices = points.filter((_, at) => used.has(at));
  if (vertices.length < points.length) return wrap(name, vertices);
  return {
    positions: Float64Array.from(points.flatMap(({ x, y, z }) => [x, y, z])),
    indices: Uint32Array.from(corners),
  };
}

export function cutHull(name: string, points: NonNullable<ShapeOptions["hull"]>): IndexedTriangles {
  return wrap(name, readPoints(name, points));
}
