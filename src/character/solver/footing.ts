// Decides whether a body can stand somewhere. The slope of the one triangle that it touches is not enough: a kerb's
// bevel is steep but walked over, and a trim on a wall is level but no place to stand.

import { UP } from "../../base/up.ts";
import { copyVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { createContact, findDeepest } from "../../collision/closest.ts";
import { createDrop, createDropHit, type Drop, type DropHit, dropSphere } from "../../collision/drop.ts";
import { SKIN } from "./body.ts";
import type { Solver } from "./solver.ts";

/** How much further than a step the body snaps down, in metres. */
const SNAP_MARGIN = 0.05;
/** Room to stand means fitting with the edge this far inside the widest walkable lean. */
const PERCH = 0.85;
const MAX_CLIMB_PROBES = 5;
/** The sine of the least angle between a heading and a wall's normal at which a probe slides along the wall. */
const MIN_SIDESTEP = 0.3;
const MAX_REJECTIONS = 4;
const STAIR_PROBES = 12;
/** Metres within which two heights are the same. */
const LEVEL = 1e-7;
/** The most normal y of a wall that counts as vertical. */
const PLUMB = 1e-4;

/** The result of `findFooting`. */
export interface Footing {
  readonly hit: DropHit;
  /** From the contact point to the centre, of unit length. */
  readonly normal: Vec3;
  /** The height of the centre that the body comes from. */
  fromY: number;
  /** The move that brought it here. */
  move: Readonly<Vec3>;
  isLanding: boolean;
  /** The highest hit was no place to stand, and lay downhill. */
  isSlipping: boolean;
  /** The highest hit was no place to stand, and lay uphill. */
  isBarred: boolean;
  /** It met an edge that it is flying off too fast to stay on. */
  isGlancing: boolean;
}

export function createFooting(): Footing {
  return {
    hit: createDropHit(),
    normal: vec3(),
    fromY: 0,
    move: vec3(),
    isLanding: false,
    isSlipping: false,
    isBarred: false,
    isGlancing: false,
  };
}

/** A second drop and its answer, for looking round a contact while `solver.drop` and `footing.hit` stay as they are. */
const probe = createDrop();
const probed = createDropHit();
const capsule = { centre: vec3(), span: 0, radius: 0 };
/** The level way that `headUphill` last sent the probe. */
const heading = vec3();
const contact = createContact();

function aimDrop(solver: Solver, from: Vec3): void {
  const { body, resolve, drop, footing } = solver;
  drop.radius = body.radius;
  drop.walkableY = body.walkableY;
  drop.hint = resolve.ground.triangle;
  drop.overhead = from.y + Math.max(body.span + body.radius, body.step) + drop.run + SNAP_MARGIN;
  footing.fromY = from.y;
  footing.isSlipping = false;
  footing.isBarred = false;
  footing.isGlancing = false;
}

/** Prepares `drop` for a body that stands at `from` and moves horizontally. */
export function aimForWalking(solver: Solver, from: Vec3, move: Vec3): void {
  const { body, resolve, drop, footing } = solver;
  const { normal, contactDrop, onEdge } = resolve.ground;
  const { radius } = body;
  const contactY = from.y - contactDrop;
  drop.run = Math.sqrt(move.x * move.x + move.z * move.z);
  drop.step = body.step;
  drop.base.x = from.x - normal.x * radius;
  drop.base.z = from.z - normal.z * radius;
  // Merely brushing a step's edge must not bring the next one within reach.
  drop.base.y = Math.min(contactY, from.y - radius + body.lean);
  drop.riseX = onEdge ? 0 : -normal.x / normal.y;
  drop.riseZ = onEdge ? 0 : -normal.z / normal.y;
  drop.lowest = Math.min(contactY + radius - body.step, from.y - drop.run * body.slopeGrade) - SNAP_MARGIN;
  footing.isLanding = false;
  footing.move = move;
  aimDrop(solver, from);
}

/** Prepares `drop` for a body in the air, which comes from `from` and has got to `to`. */
export function aimForLanding(solver: Solver, from: Vec3, to: Vec3): void {
  const { body, drop, footing } = solver;
  const x = to.x - from.x;
  const z = to.z - from.z;
  drop.run = Math.sqrt(x * x + z * z);
  drop.step = Math.max(body.lean + SKIN, Math.min(body.step, body.radius));
  drop.base.x = from.x;
  drop.base.y = Math.max(from.y, to.y) - body.radius;
  drop.base.z = from.z;
  drop.riseX = 0;
  drop.riseZ = 0;
  drop.lowest = to.y - SKIN / 10;
  footing.isLanding = true;
  aimDrop(solver, from);
}

function beginProbe({ drop }: Solver): void {
  probe.x = drop.x;
  probe.z = drop.z;
  probe.radius = drop.radius;
  probe.overhead = drop.overhead;
  copyVec3(probe.base, drop.base);
  probe.riseX = drop.riseX;
  probe.riseZ = drop.riseZ;
  probe.step = drop.step;
  probe.run = drop.run;
  probe.cap = Infinity;
  probe.walkableY = drop.walkableY;
  probe.hint = drop.hint;
}

/** Whether the body would overlap anything at a rest. If so, `contact` has the deepest. */
function isBlocked({ body, candidates }: Solver, { y, isClear }: DropHit, { x, z, overhead }: Drop): boolean {
  const { span, radius } = body;
  capsule.centre.x = x;
  capsule.centre.y = y;
  capsule.centre.z = z;
  capsule.span = span;
  capsule.radius = radius;
  return !(isClear && y + span + radius <= overhead) && findDeepest(candidates, contact, capsule);
}

/** Sends the probe on from a leaning contact, to where it would be over that contact's top. */
function headUphill({ body, drop }: Solver, { point, y, onEdge, top }: DropHit): void {
  const x = point.x - probe.x;
  const z = point.z - probe.z;
  const distance = Math.sqrt(x * x + z * z);
  const faceLeft = onEdge ? 0 : Math.max(0, Math.min(top, drop.base.y + drop.step) - point.y);
  const advance = (faceLeft * (y - point.y)) / distance + distance - PERCH * body.slopeSine * body.radius;
  heading.x = x / distance;
  heading.z = z / distance;
  probe.x += heading.x * advance;
  probe.z += heading.z * advance;
  probe.lowest = y - LEVEL;
}

/** Slides the probe along the wall that it is in, keeping its headway. A kerb may meet a wall at any angle. */
function sidestep(): boolean {
  const { x, z } = contact.normal;
  const across = x * heading.z - z * heading.x;
  if (Math.abs(across) < MIN_SIDESTEP) return false;
  const shift = (contact.depth + SKIN) / across;
  probe.x += heading.z * shift;
  probe.z -= heading.x * shift;
  return true;
}

/** Follows a leaning contact uphill, to see whether it tops out within a step and leaves room to stand there. */
function hasRoomOnTop(solver: Solver): boolean {
  const { body, footing, candidates } = solver;
  beginProbe(solver);
  probe.walkableOnly = false;
  headUphill(solver, footing.hit);

  for (let probes = 0; probes < MAX_CLIMB_PROBES && dropSphere(candidates, probed, probe); probes++) {
    if (isBlocked(solver, probed, probe)) {
      if (!sidestep()) return false;
    } else if (probed.y - probed.point.y >= body.walkableY * body.radius) return true;
    else headUphill(solver, probed);
  }
  return false;
}

/** Looks past the foot of a leaning contact for a floor within a step down. */
function hasFloorBelow(solver: Solver): boolean {
  const { body, drop, footing, candidates } = solver;
  const { hit, normal } = footing;
  const { radius } = body;
  const lean = Math.sqrt(normal.x * normal.x + normal.z * normal.z);
  beginProbe(solver);
  probe.walkableOnly = true;
  const isTread = hit.face.y >= body.walkableY;
  probe.lowest = footing.isLanding || isTread ? hit.point.y + radius - body.step - SNAP_MARGIN : drop.lowest;
  const alongFace = isTread ? 0 : ((hit.y - probe.lowest) * normal.y) / lean;
  const advance = alongFace + radius * (1 - lean) + SKIN;
  probe.x += (normal.x / lean) * advance;
  probe.z += (normal.z / lean) * advance;
  return dropSphere(candidates, probed, probe);
}

/** Rolling round a cliff's edge at speed would pull the body down faster than it falls. */
function fliesOffEdge(solver: Solver): boolean {
  const { body, footing } = solver;
  const { normal } = footing;
  const { velocity, radius } = body;
  const lean = Math.sqrt(normal.x * normal.x + normal.z * normal.z);
  const outward = lean > 0 ? (velocity.x * normal.x + velocity.z * normal.z) / lean : 0;
  if (outward <= 0) return false;
  // A landing must last beyond the next tick, or support would flicker.
  const reach = lean * radius + (footing.isLanding ? outward * body.seconds : 0);
  const isFast = outward * outward >= body.gravity * radius;
  return reach > (isFast ? body.slopeSine * radius : radius) && !hasFloorBelow(solver);
}

/**
 * A wide body with a low step limit touches the second stair before the first. Feels its way there with a thin
 * sphere, and if stairs do lead to the point, measures steps from the last of them.
 */
export function findStairsTo(solver: Solver, point: Vec3): boolean {
  const { body, drop, candidates } = solver;
  beginProbe(solver);
  probe.radius = body.step / 4;
  probe.walkableOnly = true;
  probe.lowest = drop.lowest - body.radius;
  for (let i = 1; i < STAIR_PROBES; i++) {
    probe.x = drop.x + ((point.x - drop.x) * i) / STAIR_PROBES;
    probe.z = drop.z + ((point.z - drop.z) * i) / STAIR_PROBES;
    if (dropSphere(candidates, probed, probe)) probe.base.y = Math.max(probe.base.y, probed.point.y);
  }
  if (point.y > probe.base.y + drop.step || probe.base.y <= drop.base.y) return false;
  drop.base.y = probe.base.y;
  return true;
}

/** Judges a contact with an edge or a steep face. A tread is a face that is walkable itself, as a stair's top is. */
function canStand(solver: Solver): boolean {
  const { body, drop, footing } = solver;
  const { hit, normal } = footing;
  const isTread = hit.face.y >= body.walkableY;
  // An edge within a wall needs no judging: the wall is about to push the body off it.
  if (hit.face.y < PLUMB && isBlocked(solver, hit, drop) && Math.abs(contact.normal.y) < PLUMB) return true;
  if (hit.onEdge && fliesOffEdge(solver)) {
    footing.isGlancing = true;
    return false;
  }
  if (normal.y >= body.walkableY) return true;
  if (isTread) return hasRoomOnTop(solver);
  // A steep face is walked only as a bevel, with a top above it and, on the way down, a floor below.
  return !footing.isLanding && hasRoomOnTop(solver) && (hit.y >= footing.fromY - LEVEL || hasFloorBelow(solver));
}

/** Finds the highest place to stand at `drop.x`, `drop.z`. What it passes over is left to act as a wall. */
export function findFooting(solver: Solver, treadsOnly: boolean): boolean {
  const { body, drop, footing, candidates } = solver;
  const { hit, normal } = footing;
  drop.cap = Infinity;
  drop.walkableOnly = treadsOnly;

  for (let rejections = 0; rejections < MAX_REJECTIONS && dropSphere(candidates, hit, drop); rejections++) {
    if (!hit.onEdge && hit.face.y >= body.walkableY) {
      copyVec3(normal, hit.face);
      return true;
    }
    normal.x = (drop.x - hit.point.x) / body.radius;
    normal.y = (hit.y - hit.point.y) / body.radius;
    normal.z = (drop.z - hit.point.z) / body.radius;
    if (canStand(solver)) return true;
    if (footing.isGlancing) return false;

    const { move, fromY, isLanding } = footing;
    const downhill = isLanding ? 0 : move.x * normal.x + move.z * normal.z;
    footing.isSlipping ||= downhill > 0 && hit.y < fromY;
    footing.isBarred ||= downhill < 0;
    if (hit.face.y >= body.walkableY) drop.cap = hit.point.y - SKIN;
    drop.walkableOnly = true;
  }
  return false;
}

/** Makes the footing the resolve's ground. On an edge the plane is the tread's, not the leaning contact's. */
export function takeFooting({ body, resolve, footing }: Solver): void {
  const { hit, normal } = footing;
  const { ground } = resolve;
  const isTread = hit.face.y >= body.walkableY;
  copyVec3(ground.normal, isTread ? hit.face : UP);
  ground.hasPlane = true;
  ground.contactDrop = normal.y * body.radius;
  ground.onEdge = hit.onEdge || !isTread;
  ground.mesh = hit.mesh;
  ground.triangle = hit.triangle;
  ground.character = 0;
  resolve.hasStood = true;
}
