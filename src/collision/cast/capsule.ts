import { copyVec3, vec3 } from "../../base/vector.ts";
import { type Capsule, type Contact, createContact } from "../closest.ts";
import { type Cast, createCast, createImpact, GRAZE, type Impact, NO_MESH, NO_TRIANGLE, ON_SURFACE } from "./path.ts";
import { sweepToPoint } from "./sweep.ts";

// One upright capsule meets another when a capsule of their summed sizes meets the top of the other's axis.
const summed = createCast();
const top = vec3();
const candidate = createImpact();
const contact = createContact();

/** Deepens `out` if `other` is deeper in the capsule than `out.depth`, and says whether it was. */
export function touchCapsule(out: Contact, { centre, span, radius }: Capsule, other: Capsule): boolean {
  const level = Math.max(other.centre.y, Math.min(centre.y, other.centre.y + other.span));
  const x = centre.x - other.centre.x;
  const y = Math.max(centre.y, Math.min(level, centre.y + span)) - level;
  const z = centre.z - other.centre.z;
  const distance = Math.sqrt(x * x + y * y + z * z);
  if (radius + other.radius - distance <= out.depth) return false;

  const { normal, point } = out;
  out.depth = radius + other.radius - distance;
  out.mesh = NO_MESH;
  out.triangle = NO_TRIANGLE;
  normal.x = distance > 0 ? x / distance : 1;
  normal.y = distance > 0 ? y / distance : 0;
  normal.z = distance > 0 ? z / distance : 0;
  point.x = other.centre.x + normal.x * other.radius;
  point.y = level + normal.y * other.radius;
  point.z = other.centre.z + normal.z * other.radius;
  return true;
}

function meetsFromInside({ centre, direction }: Cast, target: Capsule): boolean {
  const { normal } = contact;
  const isOnAxis = centre.x === target.centre.x && centre.z === target.centre.z && normal.y === 0;
  if (isOnAxis || normal.x * direction.x + normal.y * direction.y + normal.z * direction.z >= -GRAZE) return false;
  candidate.distance = 0;
  copyVec3(candidate.normal, normal);
  copyVec3(candidate.point, contact.point);
  return true;
}

function meetsFromOutside(cast: Cast, target: Capsule): boolean {
  const { centre, direction } = cast;
  copyVec3(summed.direction, direction);
  summed.radius = cast.radius + target.radius;
  summed.span = cast.span + target.span;
  top.x = target.centre.x - centre.x;
  top.y = target.centre.y + target.span - centre.y;
  top.z = target.centre.z - centre.z;
  if (!sweepToPoint(candidate, summed, top)) return false;

  const { point, normal, distance } = candidate;
  const level = Math.max(target.centre.y, Math.min(centre.y + direction.y * distance, target.centre.y + target.span));
  point.x = target.centre.x + normal.x * target.radius;
  point.y = level + normal.y * target.radius;
  point.z = target.centre.z + normal.z * target.radius;
  return true;
}

function meetsCapsule(cast: Cast, target: Capsule): boolean {
  contact.depth = -ON_SURFACE;
  return touchCapsule(contact, cast, target) ? meetsFromInside(cast, target) : meetsFromOutside(cast, target);
}

/**
 * Shortens `out` if a cast meets an upright capsule sooner than `out.distance`, or as soon when
 * `out` holds no triangle, and says whether it does. A cast that starts inside hits only if it moves further in.
 */
export function castAtCapsule(out: Impact, cast: Cast, target: Capsule): boolean {
  candidate.distance = out.distance;
  const meets = cast.box ? cast.box.meetCapsule(candidate, cast, target) : meetsCapsule(cast, target);
  if (!meets || (candidate.distance === out.distance && out.mesh !== NO_MESH)) return false;
  out.distance = candidate.distance;
  out.mesh = NO_MESH;
  out.triangle = NO_TRIANGLE;
  copyVec3(out.point, candidate.point);
  copyVec3(out.normal, candidate.normal);
  return true;
}
