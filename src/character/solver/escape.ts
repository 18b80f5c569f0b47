// Frees a body that starts inside something: after a spawn, a teleport, a change of size or a new mesh.
import { createContact, findDeepest } from "../../collision/closest.ts";
import { createRest, dropSphere } from "../../collision/drop.ts";
import { projectOnPlanes } from "../../math/planes.ts";
import { cos, sin } from "../../math/trig.ts";
import { copyVec3, distance, vec3 } from "../../math/vector.ts";
import { blocker, body, findBlocker, SKIN } from "./body.ts";
import { aimForLanding, drop } from "./footing.ts";
import { copyWall, createWalls, MAX_WALLS } from "./resolve.ts";

/** A push shorter than the radius cannot take the axis through a face that the body was clear of. */
const MAX_PUSH = 0.9;
/** Out of a corner takes more. Under two radii, the body still cannot end clear on the far side of a face. */
const MAX_ESCAPE_PUSH = 1.9;
const BEARINGS = 12;
const RINGS = 12;
/** Rising this many times further is as good as moving sideways. */
const UPWARD_PREFERENCE = 3;
/** Metres. A body that finds no room within this height stays where it is. */
const MAX_RISE = 50;

/** The planes that the last `pushOut` pushed the body out of. */
export const pushWalls = createWalls(MAX_WALLS);
const contact = createContact();
const rest = createRest();
const origin = vec3();
const buriedAt = vec3();

/** Moves the body to the nearest clear place, if there is one within most of a radius. Otherwise leaves it. */
export function pushOut(isEscaping = false): boolean {
  const reach = (isEscaping ? MAX_ESCAPE_PUSH : MAX_PUSH) * body.radius;
  copyVec3(origin, body.centre);
  pushWalls.count = 0;
  while (findBlocker(false)) {
    const isFull = pushWalls.count === MAX_WALLS;
    if (!isFull) copyWall(pushWalls.items[pushWalls.count++], blocker);
    if (isFull || !projectOnPlanes(body.centre, origin, pushWalls) || distance(body.centre, origin) > reach) {
      copyVec3(body.centre, origin);
      return false;
    }
  }
  return true;
}

/** Whether the body overlaps something by more than its skin. */
export function isOverlapping(): boolean {
  return findDeepest(contact, body) && contact.depth > 2 * SKIN;
}

/** Drops the lower sphere where the body is, on to what lies from `below` under its centre up to `above` over its soles. */
function findRest(below: number, above: number): boolean {
  aimForLanding(body.centre, body.centre);
  drop.x = body.centre.x;
  drop.z = body.centre.z;
  drop.lowest = body.centre.y - below;
  drop.step = above;
  drop.cap = Infinity;
  drop.walkableOnly = true;
  return dropSphere(rest, drop);
}

/** Lifts the body straight up on to a floor that passes through its lower half. */
function liftOnToFloor(): boolean {
  const { centre } = body;
  if (!findRest(0, body.radius + body.span / 2) || rest.y - rest.point.y < body.walkableY * body.radius) return false;
  centre.y = rest.y;
  if (pushOut(true)) return true;
  copyVec3(centre, buriedAt);
  return false;
}

/** A way down or through a wall, with no floor beneath it, is a way out of the world. */
function pushOutSafely(mayHang: boolean): boolean {
  if (pushOut(true) && ((mayHang && body.centre.y >= buriedAt.y - SKIN) || findRest(MAX_RISE, body.radius)))
    return true;
  copyVec3(body.centre, buriedAt);
  return false;
}

function searchRing(ring: number): boolean {
  const { centre } = body;
  const spacing = body.radius / 2;
  for (let level = 1; level <= UPWARD_PREFERENCE; level++) {
    copyVec3(centre, buriedAt).y += ((ring - 1) * UPWARD_PREFERENCE + level) * spacing;
    if (pushOutSafely(true)) return true;
  }
  for (let bearing = 0; ring <= RINGS && bearing < BEARINGS; bearing++) {
    const angle = (2 * Math.PI * bearing) / BEARINGS;
    centre.x = buriedAt.x + sin(angle) * ring * spacing;
    centre.y = buriedAt.y;
    centre.z = buriedAt.z + cos(angle) * ring * spacing;
    if (pushOutSafely(false)) return true;
  }
  return false;
}

/** Frees an overlapping body, upward by preference. Returns false, and leaves it, if no room is found. */
export function escapeOverlap(): boolean {
  copyVec3(buriedAt, body.centre);
  if (liftOnToFloor() || pushOutSafely(true)) return true;
  const rings = (2 * MAX_RISE) / (UPWARD_PREFERENCE * body.radius);
  for (let ring = 1; ring <= rings; ring++) if (searchRing(ring)) return true;
  return false;
}
