// Decides whether a body can stand somewhere. The slope of the one triangle that it touches is not enough: a kerb's
// bevel is steep but walked over, and a trim on a wall is level but no place to stand.
import { createContact, findDeepest } from "../../collision/closest.ts";
import { createDrop, createRest, type Drop, dropSphere, type Rest } from "../../collision/drop.ts";
import { copyVec3, type Vec3, vec3 } from "../../math/vector.ts";
import { body, resolve, SKIN } from "./body.ts";
import { UP } from "./resolve.ts";

/** How much further than a step the body snaps down, in metres. */
const SNAP_MARGIN = 0.05;
/** Room to stand means fitting with the edge this far inside the widest walkable lean. */
const PERCH = 0.85;
const MAX_CLIMB_PROBES = 5;
/** The sine of the least angle between a heading and a wall's normal at which a probe slides along the wall. */
const MIN_SIDESTEP = 0.3;
const MAX_REJECTIONS = 4;
const STAIR_PROBES = 12;
const LEVEL = 1e-7;
/** The most normal y of a wall that counts as vertical. */
const PLUMB = 1e-4;

export const drop = createDrop();

/** The result of `findFooting`. */
export const footing = {
  rest: createRest(),
  /** From the contact point to the centre, of unit length. */
  normal: vec3(),
  /** The height of the centre that the body comes from. */
  fromY: 0,
  move: vec3(),
  isLanding: false,
  /** The highest rest was no place to stand, and lay downhill. */
  isSlipping: false,
  /** The highest rest was no place to stand, and lay uphill. */
  isBarred: false,
  /** It met an edge that it is flying off too fast to stay on. */
  isGlancing: false,
};

const probe = createDrop();
const probed = createRest();
const capsule = { centre: vec3(), span: 0, radius: 0 };
const heading = vec3();
const contact = createContact();

function aimDrop(from: Vec3): void {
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
export function aimForWalking(from: Vec3, move: Vec3): void {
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
  aimDrop(from);
}

/** Prepares `drop` for a body in the air, which comes from `from` and has got to `to`. */
export function aimForLanding(from: Vec3, to: Vec3): void {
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
  aimDrop(from);
}

function beginProbe(): void {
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
function isBlocked({ y, isClear }: Rest, { x, z, overhead }: Drop): boolean {
  const { span, radius } = body;
  capsule.centre.x = x;
  capsule.centre.y = y;
  capsule.centre.z = z;
  capsule.span = span;
  capsule.radius = radius;
  return !(isClear && y + span + radius <= overhead) && findDeepest(contact, capsule);
}

/** Sends the probe on from a leaning contact, to where it would be over that contact's top. */
function headUphill({ point, y, onEdge, top }: Rest): void {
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
function hasRoomOnTop(): boolean {
  beginProbe();
  probe.walkableOnly = false;
  headUphill(footing.rest);

  for (let probes = 0; probes < MAX_CLIMB_PROBES && dropSphere(probed, probe); probes++) {
    if (isBlocked(probed, probe)) {
      if (!sidestep()) return false;
    } else if (probed.y - probed.point.y >= body.walkableY * body.radius) return true;
    else headUphill(probed);
  }
  return false;
}

/** Looks past the foot of a leaning contact for a floor within a step down. */
function hasFloorBelow(): boolean {
  const { rest, normal } = footing;
  const { radius } = body;
  const lean = Math.sqrt(normal.x * normal.x + normal.z * normal.z);
  beginProbe();
  probe.walkableOnly = true;
  const isTread = rest.face.y >= body.walkableY;
  probe.lowest = footing.isLanding || isTread ? rest.point.y + radius - body.step - SNAP_MARGIN : drop.lowest;
  const alongFace = isTread ? 0 : ((rest.y - probe.lowest) * normal.y) / lean;
  const advance = alongFace + radius * (1 - lean) + SKIN;
  probe.x += (normal.x / lean) * advance;
  probe.z += (normal.z / lean) * advance;
  return dropSphere(probed, probe);
}

/** Rolling round a cliff's edge at speed would pull the body down faster than it falls. */
function fliesOffEdge(): boolean {
  const { normal } = footing;
  const { velocity, radius } = body;
  const lean = Math.sqrt(normal.x * normal.x + normal.z * normal.z);
  const outward = lean > 0 ? (velocity.x * normal.x + velocity.z * normal.z) / lean : 0;
  if (outward <= 0) return false;
  // A landing must last beyond the next tick, or support would flicker.
  const reach = lean * radius + (footing.isLanding ? outward * body.seconds : 0);
  const isFast = outward * outward >= body.gravity * radius;
  return reach > (isFast ? body.slopeSine * radius : radius) && !hasFloorBelow();
}

/**
 * A wide body with a low step limit touches the second stair before the first. Feels its way there with a thin
 * sphere, and if stairs do lead to the point, measures steps from the last of them.
 */
export function findStairsTo(point: Vec3): boolean {
  beginProbe();
  probe.radius = body.step / 4;
  probe.walkableOnly = true;
  probe.lowest = drop.lowest - body.radius;
  for (let i = 1; i < STAIR_PROBES; i++) {
    probe.x = drop.x + ((point.x - drop.x) * i) / STAIR_PROBES;
    probe.z = drop.z + ((point.z - drop.z) * i) / STAIR_PROBES;
    if (dropSphere(probed, probe)) probe.base.y = Math.max(probe.base.y, probed.point.y);
  }
  if (point.y > probe.base.y + drop.step || probe.base.y <= drop.base.y) return false;
  drop.base.y = probe.base.y;
  return true;
}

function canStand(): boolean {
  const { rest, normal } = footing;
  const isTread = rest.face.y >= body.walkableY;
  // An edge within a wall needs no judging: the wall is about to push the body off it.
  if (rest.face.y < PLUMB && isBlocked(rest, drop) && Math.abs(contact.normal.y) < PLUMB) return true;
  if (rest.onEdge && fliesOffEdge()) {
    footing.isGlancing = true;
    return false;
  }
  if (normal.y >= body.walkableY) return true;
  if (isTread) return hasRoomOnTop();
  return !footing.isLanding && hasRoomOnTop() && (rest.y >= footing.fromY - LEVEL || hasFloorBelow());
}

/** Finds the highest place to stand at `drop.x`, `drop.z`. What it passes over is left to act as a wall. */
export function findFooting(treadsOnly: boolean): boolean {
  const { rest, normal } = footing;
  drop.cap = Infinity;
  drop.walkableOnly = treadsOnly;

  for (let rejections = 0; rejections < MAX_REJECTIONS && dropSphere(rest, drop); rejections++) {
    if (!rest.onEdge && rest.face.y >= body.walkableY) {
      copyVec3(normal, rest.face);
      return true;
    }
    normal.x = (drop.x - rest.point.x) / body.radius;
    normal.y = (rest.y - rest.point.y) / body.radius;
    normal.z = (drop.z - rest.point.z) / body.radius;
    if (canStand()) return true;
    if (footing.isGlancing) return false;

    const { move, fromY, isLanding } = footing;
    const downhill = isLanding ? 0 : move.x * normal.x + move.z * normal.z;
    footing.isSlipping ||= downhill > 0 && rest.y < fromY;
    footing.isBarred ||= downhill < 0;
    if (rest.face.y >= body.walkableY) drop.cap = rest.point.y - SKIN;
    drop.walkableOnly = true;
  }
  return false;
}

/** Makes the footing the resolve's ground. On an edge the plane is the tread's, not the leaning contact's. */
export function takeFooting(): void {
  const { rest, normal } = footing;
  const { ground } = resolve;
  const isTread = rest.face.y >= body.walkableY;
  copyVec3(ground.normal, isTread ? rest.face : UP);
  ground.hasPlane = true;
  ground.contactDrop = normal.y * body.radius;
  ground.onEdge = rest.onEdge || !isTread;
  ground.mesh = rest.mesh;
  ground.triangle = rest.triangle;
  ground.character = 0;
  resolve.hasStood = true;
}
