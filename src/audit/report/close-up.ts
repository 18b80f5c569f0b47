// Cuts through the level round a finding, to be seen from above and from the side.

import { distance, flatDistance, readVec3, vec3 } from "../../base/vector.ts";
import type { Vec3 } from "../../index.ts";
import type { Soup } from "../../level/scene/flatten.ts";
import { highest, lowest } from "../../level/survey/grid.ts";
import { cutWalls } from "../../level/survey/section.ts";
import type { Sighting } from "../findings/finish.ts";

export interface CloseUp {
  /** The finding's own point. */
  position: Vec3;
  extent: Vec3[];
  /** What the pictures are centred on, and the metres from there to their sides. */
  middle: Vec3;
  reach: number;
  /** Where a player stands to meet the fault. */
  from: Vec3;
  /** The way that the bot went, or else the crossing that it could not make. */
  path: Vec3[];
  /** The level direction along which the side view is cut. */
  along: Vec3;
  /** x and z of both ends of each wall, cut at the waist. */
  walls: number[];
  /** Both ends of each line of the side view, as `toSideView` gives them. */
  section: number[];
}

/** Metres. */
const MIN_REACH = 5;
const MAX_REACH = 40;
/** A cut that is exactly in the plane of a face would show it by chance. */
const ASIDE = 0.013;

/** x is metres along the cut, y metres to its side, and z metres down. */
export function toSideView({ middle, along }: Pick<CloseUp, "middle" | "along">, point: Vec3): Vec3 {
  const [x, z] = [point.x - middle.x, point.z - middle.z];
  return vec3(x * along.x + z * along.z, z * along.x - x * along.z, middle.y - point.y);
}

/** The corners of the triangles that may be in the pictures. */
function listCornersNear(soup: Soup, { x, y, z }: Vec3, reach: number): Vec3[] {
  const corners: Vec3[] = [];
  const isNear = (at: number, axis: number, middle: number): boolean =>
    lowest(soup, at, axis) <= middle + reach && highest(soup, at, axis) >= middle - reach;
  for (let at = 0; at < soup.indices.length; at += 3) {
    if (!isNear(at, 0, x) || !isNear(at, 2, z) || !isNear(at, 1, y)) continue;
    for (let i = 0; i < 3; i++) corners.push(readVec3(vec3(), soup.positions, 3 * soup.indices[at + i]));
  }
  return corners;
}

function cut(corners: readonly Vec3[], height: number, { bounds }: Soup): number[] {
  const positions = Float64Array.from(corners.flatMap(({ x, y, z }) => [x, y, z]));
  return cutWalls({ positions, indices: Uint32Array.from(corners.keys()), parts: [], bounds }, height);
}

/** `waist` is in metres above the feet. */
export function takeCloseUp(soup: Soup, { position, extent, sides, trail }: Sighting, waist: number): CloseUp {
  const { from, to: middle } = sides ?? { from: trail[0] ?? position, to: position };
  const reach = Math.min(Math.max(MIN_REACH, 2 * distance(from, middle)), MAX_REACH);
  const apart = flatDistance(from, middle);
  const along = apart > 0 ? vec3((middle.x - from.x) / apart, 0, (middle.z - from.z) / apart) : vec3(1, 0, 0);
  const corners = listCornersNear(soup, middle, reach);
  const turned = corners.map((corner) => toSideView({ middle, along }, corner));
  const path = sides ? [from, middle] : trail.filter((point) => distance(point, middle) < 2 * reach);
  const walls = cut(corners, middle.y + waist, soup);
  return { position, extent, middle, reach, from, path, along, walls, section: cut(turned, ASIDE, soup) };
}
