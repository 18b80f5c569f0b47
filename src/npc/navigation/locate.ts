// Finds where points lie on the mesh.
import {
  type Box,
  boxesTouch,
  copyVec3,
  emptyBox,
  flatDistance,
  lerpVec3,
  type Vec3,
  vec3,
} from "../../base/vector.ts";
import { type NavMesh, nearestOnSegment, type Polygon, side, tileKey } from "./mesh.ts";

/** How far from a point to look for the mesh, in metres. */
export interface Reach {
  readonly across: number;
  readonly up: number;
  readonly down: number;
}

/** The share of the way to a polygon's centre that takes a point off its outline. */
const INWARD = 1e-4;
/** Square metres of `side` below which a point is on an edge. */
const ON_OUTLINE = 1e-9;

/** So many are always looked up one by one, which allocates nothing. */
const FEW_TILES = 16;

const onEdge = vec3();
const candidate = vec3();
const around = emptyBox();

/** Whether a point is in a polygon, in plan. If `isStrict`, its outline does not count. */
function isWithin({ plan }: Polygon, { x, z }: Readonly<Vec3>, isStrict: boolean): boolean {
  const least = isStrict ? ON_OUTLINE : 0;
  for (let b = 0, a = plan.length - 2; b < plan.length; a = b, b += 2) {
    if ((plan[b] - plan[a]) * (z - plan[a + 1]) - (plan[b + 1] - plan[a + 1]) * (x - plan[a]) < least) return false;
  }
  return true;
}

export function holds(polygon: Polygon, point: Readonly<Vec3>): boolean {
  return isWithin(polygon, point, false);
}

/** Writes the nearest point, in plan, that is strictly inside a polygon. Its height is left to `setHeight`. */
export function clampToPolygon(out: Vec3, polygon: Polygon, point: Readonly<Vec3>): Vec3 {
  const { corners } = polygon;
  let least = Infinity;
  copyVec3(out, point);
  if (isWithin(polygon, point, true)) return out;
  for (let i = 0, last = corners.length - 1; i < corners.length; last = i++) {
    if (side(corners[last], corners[i], point) >= ON_OUTLINE) continue;
    const gap = flatDistance(nearestOnSegment(onEdge, corners[last], corners[i], point), point);
    if (gap >= least) continue;
    least = gap;
    lerpVec3(out, onEdge, polygon.centre, INWARD);
  }
  return out;
}

/** Metres from a point to a polygon, in plan. */
export function measureGap(polygon: Polygon, point: Readonly<Vec3>): number {
  return flatDistance(clampToPolygon(candidate, polygon, point), point);
}

/** Gives a point within a polygon the height of the mesh there. */
export function setHeight(point: Vec3, { relief, centre }: Polygon): Vec3 {
  let deepest = -Infinity;
  point.y = centre.y;
  for (let i = 0; i < relief.length && deepest < 0; i += 3) {
    const a = relief[i];
    const b = relief[i + 1];
    const c = relief[i + 2];
    const whole = side(a, b, c);
    if (whole === 0) continue;
    const u = side(b, c, point) / whole;
    const v = side(c, a, point) / whole;
    const depth = Math.min(u, v, 1 - u - v);
    if (depth <= deepest) continue;
    deepest = depth;
    point.y = u * a.y + v * b.y + (1 - u - v) * c.y;
  }
  return point;
}

/** The point of a polygon nearest to `point`, moved `inset` metres towards its centre. */
export function placeInside(polygon: Polygon, point: Readonly<Vec3>, inset: number): Vec3 {
  const inside = clampToPolygon(vec3(), polygon, point);
  lerpVec3(inside, inside, polygon.centre, Math.min(1, inset / flatDistance(inside, polygon.centre)));
  return setHeight(inside, polygon);
}

function collect(out: Polygon[], polygons: readonly Polygon[] | undefined, box: Box): void {
  if (polygons) for (const polygon of polygons) if (boxesTouch(polygon.bounds, box)) out.push(polygon);
}

/** Fills `out` with the polygons whose bounds touch a box. */
export function findPolygons(out: Polygon[], { byTile, tileSize }: NavMesh, box: Box): Polygon[] {
  const firstX = Math.floor(box.min.x / tileSize);
  const firstZ = Math.floor(box.min.z / tileSize);
  const lastX = Math.floor(box.max.x / tileSize);
  const lastZ = Math.floor(box.max.z / tileSize);
  out.length = 0;
  if ((lastX - firstX + 1) * (lastZ - firstZ + 1) > Math.max(FEW_TILES, byTile.size)) {
    for (const polygons of byTile.values()) collect(out, polygons, box);
  } else {
    for (let x = firstX; x <= lastX; x++) {
      for (let z = firstZ; z <= lastZ; z++) collect(out, byTile.get(tileKey(x, z)), box);
    }
  }
  return out;
}

/** Writes the nearest point of the mesh within reach, and returns its polygon, or null if there is none. */
export function locate(out: Vec3, mesh: NavMesh, point: Readonly<Vec3>, reach: Reach): Polygon | null {
  const { min, max } = around;
  min.x = point.x - reach.across;
  max.x = point.x + reach.across;
  min.y = point.y - reach.down;
  max.y = point.y + reach.up;
  min.z = point.z - reach.across;
  max.z = point.z + reach.across;
  let found: Polygon | null = null;
  let least = Infinity;
  for (const polygon of findPolygons(mesh.near, mesh, around)) {
    const across = flatDistance(clampToPolygon(candidate, polygon, point), point);
    if (across > reach.across || across * across >= least) continue;
    const { y } = setHeight(candidate, polygon);
    const square = across * across + (y - point.y) * (y - point.y);
    if (y < min.y || y > max.y || square >= least) continue;
    least = square;
    found = polygon;
    copyVec3(out, candidate);
  }
  return found;
}
