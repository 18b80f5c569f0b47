// Finds the two ends of a zip line's marker.

import { boundsOf } from "../../base/hull.ts";
import { distance, lerpVec3, readVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { type CableEnds, findNearestOnCable, MIN_CABLE_LENGTH } from "../../world/volumes/zip-lines.ts";
import { toPose } from "../platforms/frames.ts";
import type { Soup } from "../scene/flatten.ts";
import type { PlacedNode } from "../scene/nodes.ts";

/** A mesh is a cable if it keeps this many metres from the line between its ends, and this share of its length. */
const MAX_STRAY = 0.5;
const MAX_STRAY_SHARE = 0.2;

function findFarthest(points: Vec3[], from: Vec3): Vec3 {
  return points.reduce((best, point) => (distance(point, from) > distance(best, from) ? point : best));
}

/** Each end is the middle of the vertices that are about as far as any from the other end. */
function findMeshEnds({ positions }: Soup): CableEnds | null {
  const points = Array.from({ length: positions.length / 3 }, (_, i) => readVec3(vec3(), positions, 3 * i));
  const first = findFarthest(points, points[0]);
  const last = findFarthest(points, first);
  const length = distance(first, last);
  const stray = Math.min(MAX_STRAY, MAX_STRAY_SHARE * length);
  const [from, to] = [last, first].map((other) => {
    const { min, max } = boundsOf(points.filter((point) => distance(point, other) >= length - stray / 2));
    return lerpVec3(vec3(), min, max, 0.5);
  });
  const isNear = (point: Vec3): boolean => distance(findNearestOnCable(vec3(), { from, to }, point), point) <= stray;
  return points.every(isNear) ? { from, to } : null;
}

/** In the level's frame. Null unless the marker is two empties, or is long, thin and straight. */
export function findCableEnds({ members, shape }: { members: PlacedNode[]; shape: Soup }): CableEnds | null {
  const [from, to] = members.map(({ matrix }) => toPose(matrix).position);
  const ends = members.length === 1 ? findMeshEnds(shape) : members.length === 2 ? { from, to } : null;
  return ends && distance(ends.from, ends.to) >= 2 * MIN_CABLE_LENGTH ? ends : null;
}
