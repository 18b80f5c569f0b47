import { addScaled, addVec3, copyVec3, subtractVec3, vec3 } from "../../base/vector.ts";
import { type Capsule, type Contact, createContact } from "../closest.ts";
import {
  type Cast,
  createCast,
  createImpact,
  GRAZE,
  type Impact,
  type LeaningCapsule,
  NO_MESH,
  NO_TRIANGLE,
  ON_SURFACE,
} from "./path.ts";
import { sweepToPoint, sweepToSegment } from "./sweep.ts";

// One upright capsule meets another when a capsule of their summed sizes meets the top of the other's axis. It meets a
// leaning one when a capsule of their summed radii meets that axis.
const summed = createCast();
const bottom = vec3();
const top = vec3();
const nearest = vec3();
const candidate = createImpact();
const contact = createContact();

/** Sets `nearest` to the point of the other's axis that is nearest to an upright capsule's. */
function findNearest({ centre, span }: Capsule, other: LeaningCapsule): void {
  const { up } = other;
  if (up.y === 1) {
    copyVec3(nearest, other.centre).y = Math.max(other.centre.y, Math.min(centre.y, other.centre.y + other.span));
    return;
  }
  // The nearest point of each axis to the other's, in turn, gives the nearest two.
  const { x, y, z } = subtractVec3(nearest, centre, other.centre);
  const flat = x * up.x + z * up.z;
  const first = Math.max(0, Math.min(flat / (up.x * up.x + up.z * up.z) || 0, other.span));
  const level = y + Math.max(0, Math.min(first * up.y - y, span));
  const along = Math.max(0, Math.min(flat + level * up.y, other.span));
  nearest.x = other.centre.x + up.x * along;
  nearest.y = other.centre.y + up.y * along;
  nearest.z = other.centre.z + up.z * along;
}

/** Deepens `out` if `other` is deeper in the capsule than `out.depth`, and says whether it was. */
export function touchCapsule(out: Contact, capsule: Capsule, other: LeaningCapsule): boolean {
  const { centre, span, radius } = capsule;
  findNearest(capsule, other);
  const x = centre.x - nearest.x;
  const y = Math.max(centre.y, Math.min(nearest.y, centre.y + span)) - nearest.y;
  const z = centre.z - nearest.z;
  const distance = Math.sqrt(x * x + y * y + z * z);
  if (radius + other.radius - distance <= out.depth) return false;

  const { normal, point } = out;
  out.depth = radius + other.radius - distance;
  out.mesh = NO_MESH;
  out.triangle = NO_TRIANGLE;
  normal.x = distance > 0 ? x / distance : 1;
  normal.y = distance > 0 ? y / distance : 0;
  normal.z = distance > 0 ? z / distance : 0;
  point.x = nearest.x + normal.x * other.radius;
  point.y = nearest.y + normal.y * other.radius;
  point.z = nearest.z + normal.z * other.radius;
  return true;
}

function meetsFromInside({ centre, direction }: Cast): boolean {
  const { normal } = contact;
  const isOnAxis = centre.x === nearest.x && centre.z === nearest.z && normal.y === 0;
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

function meetsLeaning(cast: Cast, target: LeaningCapsule): boolean {
  copyVec3(summed.direction, cast.direction);
  summed.radius = cast.radius + target.radius;
  summed.span = cast.span;
  addScaled(top, subtractVec3(bottom, target.centre, cast.centre), target.up, target.span);
  if (!sweepToSegment(candidate, summed, bottom, top)) return false;
  const { point, normal } = candidate;
  addScaled(point, addVec3(point, point, cast.centre), normal, target.radius);
  return true;
}

function meetsCapsule(cast: Cast, target: LeaningCapsule): boolean {
  contact.depth = -ON_SURFACE;
  if (touchCapsule(contact, cast, target)) return meetsFromInside(cast);
  return target.up.y === 1 ? meetsFromOutside(cast, target) : meetsLeaning(cast, target);
}

/**
 * Shortens `out` if a cast meets a capsule in its own frame sooner than `out.distance`, or as soon when
 * `out` holds no triangle, and says whether it does. A cast that starts inside hits only if it moves further in.
 */
export function castAtCapsule(out: Impact, cast: Cast, target: LeaningCapsule): boolean {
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
