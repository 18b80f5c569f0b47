import { copyVec3, isZeroVec3, vec3 } from "../../base/vector.ts";
import { type Cast, type Corners, findNormal, GRAZE, type Impact, ON_SURFACE } from "./path.ts";

// Two axes across the cast. Seen along it, a corner lands on the same spot for every triangle that shares it,
// so no ray slips between neighbours.
const right = vec3();
const above = vec3();
/** The corners as the cast sees them, and how far its own outline reaches along each axis. */
const seen = { ax: 0, ay: 0, bx: 0, by: 0, cx: 0, cy: 0, side: 0, top: 0 };

/** Call once a cast, before `isInView`. */
export function lookAlong({ direction, radius, span }: Cast): void {
  const { x, y, z } = direction;
  const flat = Math.sqrt(x * x + z * z);
  const isVertical = flat < 1e-100;
  right.x = isVertical ? 1 : z / flat;
  right.z = isVertical ? 0 : -x / flat;
  above.x = y * right.z;
  above.y = flat;
  above.z = -y * right.x;
  seen.side = radius;
  seen.top = radius + span * flat;
}

/** Whether a triangle's outline, seen along the cast, may overlap the cast's own. */
export function isInView({ a, b, c }: Corners): boolean {
  const { side, top } = seen;
  const ax = a.x * right.x + a.z * right.z;
  const bx = b.x * right.x + b.z * right.z;
  const cx = c.x * right.x + c.z * right.z;
  if ((ax > side && bx > side && cx > side) || (ax < -side && bx < -side && cx < -side)) return false;
  const ay = a.x * above.x + a.y * above.y + a.z * above.z;
  const by = b.x * above.x + b.y * above.y + b.z * above.z;
  const cy = c.x * above.x + c.y * above.y + c.z * above.z;
  if ((ay > top && by > top && cy > top) || (ay < -side && by < -side && cy < -side)) return false;
  seen.ax = ax;
  seen.ay = ay;
  seen.bx = bx;
  seen.by = by;
  seen.cx = cx;
  seen.cy = cy;
  return true;
}

/** Shortens `out` if a ray meets the triangle last found in view no later, and says whether it does. */
export function pierceTriangle(out: Impact, { centre, direction }: Cast, triangle: Corners): boolean {
  const { ax, ay, bx, by, cx, cy } = seen;
  const shareA = bx * cy - by * cx;
  const shareB = cx * ay - cy * ax;
  const shareC = ax * by - ay * bx;
  if ((shareA < 0 || shareB < 0 || shareC < 0) && (shareA > 0 || shareB > 0 || shareC > 0)) return false;
  const total = shareA + shareB + shareC;
  if (total === 0) return false;

  const { a, b, c, normal } = triangle;
  const x = (shareA * a.x + shareB * b.x + shareC * c.x) / total;
  const y = (shareA * a.y + shareB * b.y + shareC * c.y) / total;
  const z = (shareA * a.z + shareB * b.z + shareC * c.z) / total;
  const along = x * direction.x + y * direction.y + z * direction.z;
  const distance = along > ON_SURFACE ? along : 0;
  if (along < -ON_SURFACE || distance > out.distance) return false;

  findNormal(triangle);
  const side = normal.x * direction.x + normal.y * direction.y + normal.z * direction.z > 0 ? -1 : 1;
  // A ray that starts on a triangle is taken to be on top of it, or on a wall's far side.
  if (distance === 0 && side * normal.y <= GRAZE) return false;
  // A triangle too thin to have a normal still plugs the crack between its neighbours.
  const isThin = isZeroVec3(normal);
  const facing = isThin ? -1 : side;
  copyVec3(out.normal, isThin ? direction : normal);
  out.normal.x *= facing;
  out.normal.y *= facing;
  out.normal.z *= facing;
  out.distance = distance;
  out.point.x = centre.x + x;
  out.point.y = centre.y + y;
  out.point.z = centre.z + z;
  return true;
}
