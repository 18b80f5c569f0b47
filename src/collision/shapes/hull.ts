// The convex hull of points, as triangles.

import { checkVec3, MAX_COORDINATE, refuseCoordinate } from "../../base/check.ts";
import { wrapPoints } from "../../base/hull.ts";
import { refuse } from "../../base/kinds.ts";
import { copyVec3, readVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { IndexedTriangles } from "../soup.ts";
import type { ShapeOptions } from "./options.ts";

const MAX_POINTS = 100_000;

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
  return Array.from({ length }, (_, at) =>
    isFlat ? readVec3(vec3(), given as ArrayLike<number>, 3 * at) : copyVec3(vec3(), given[at] as Vec3),
  );
}

/** It is made from its own vertices alone, so that those, given again, make the very same triangles. */
function wrap(name: string, points: Vec3[]): IndexedTriangles {
  const corners = wrapPoints(points)?.flatMap((facet) => facet.corners);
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
