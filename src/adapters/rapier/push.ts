// What characters do to dynamic bodies: they push them, and stop those that run into them.
import type * as Rapier from "@dimforge/rapier3d-compat";
import {
  addScaled,
  clamp,
  copyVec3,
  distance,
  dot,
  emptyBox,
  flatten,
  growBox,
  lengthOf,
  padBox,
  scaleVec3,
  subtractVec3,
  vec3,
} from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { findInIndex } from "../../collision/box-index.ts";
import { findDynamicMirror, type Mirror, type Mirrors } from "./mirror.ts";

export interface Strength {
  /** Kilograms. */
  mass: number;
  /** The most newtons with which it pushes. */
  pushForce: number;
}

/** Metres of air kept under a body that lies on a head, besides what it falls in a step. */
const HEADROOM = 0.01;
/** A body whose direction from the character has this much of its up or more is on its head. */
const OVERHEAD = 0.7;
const GAP_ROUNDS = 3;
/** A normal with less than this across a character's up gives it no way to push. */
const LEVEL = 1e-9;

const box = emptyBox();
const point = vec3();
const direction = vec3();
const arm = vec3();
const impulse = vec3();

/** The metres per second that `point` gains along `direction` for each newton-second. */
function findGive(body: Rapier.RigidBody): number {
  subtractVec3(arm, point, body.worldCom());
  const x = arm.y * direction.z - arm.z * direction.y;
  const y = arm.z * direction.x - arm.x * direction.z;
  const z = arm.x * direction.y - arm.y * direction.x;
  const { m11, m12, m13, m22, m23, m33 } = body.effectiveWorldInvInertia();
  // This mass knows of axes along which the body is locked, as a hinged door or a seesaw may be.
  const linear = body.effectiveInvMass();
  const sliding =
    linear.x * direction.x * direction.x + linear.y * direction.y * direction.y + linear.z * direction.z * direction.z;
  return sliding + m11 * x * x + m22 * y * y + m33 * z * z + 2 * (m12 * x * y + m13 * x * z + m23 * y * z);
}

/** Applies newton-seconds at `point`, along `direction`. */
function applyImpulse(body: Rapier.RigidBody, size: number): void {
  if (!(size > 0 && size < Infinity)) return;
  impulse.x = direction.x * size;
  impulse.y = direction.y * size;
  impulse.z = direction.z * size;
  body.applyImpulseAtPoint(impulse, point, true);
}

/** Pushes what the character walked into, up to the speed at which it wants to go. */
export function pushAhead(mirrors: Mirrors, character: Character, { pushForce }: Strength): void {
  const { hits, input, settings, state } = character;
  for (let i = 0; i < hits.count; i++) {
    const hit = hits.items[i];
    const body = findDynamicMirror(mirrors, hit.mesh)?.collider.parent();
    const across = lengthOf(flatten(direction, hit.normal, state.up));
    if (!body || across < LEVEL || hit.mesh === state.groundMesh) continue;
    scaleVec3(direction, direction, -1 / across);
    // A capsule touches a crate all the way up its side. Pushing at the top would tip it over.
    const overMiddle = dot(subtractVec3(arm, hit.point, body.worldCom()), state.up);
    addScaled(point, hit.point, state.up, -Math.max(0, overMiddle));
    const throttle = Math.max(1, lengthOf(flatten(arm, input.move, state.up)));
    const wished = (dot(input.move, direction) * settings.speed) / throttle;
    const lacking = wished + dot(state.groundVelocity, direction) - dot(body.velocityAtPoint(point), direction);
    applyImpulse(body, Math.min(lacking / findGive(body), pushForce / mirrors.world.tickRate));
  }
}

/** Puts `arm` on the character's axis, as near to `point` as it goes. */
function slideAlongAxis({ state: { position, height, up }, settings: { radius } }: Character): void {
  addScaled(arm, position, up, clamp(dot(subtractVec3(arm, point, position), up), radius, height - radius));
}

/** Aims `direction` from the character's axis to the nearest `point` of a collider, and returns the gap in metres. */
function measureGap({ collider }: Mirror, character: Character): number {
  copyVec3(point, collider.translation(point));
  slideAlongAxis(character);
  for (let round = 0; round < GAP_ROUNDS; round++) {
    copyVec3(point, collider.projectPoint(arm, true)?.point ?? arm);
    slideAlongAxis(character);
  }
  const length = distance(point, arm);
  direction.x = (point.x - arm.x) / length;
  direction.y = (point.y - arm.y) / length;
  direction.z = (point.z - arm.z) / length;
  return length - character.settings.radius;
}

/** Slows bodies that are about to hit the character, as its mass would. A heavy one goes on, and shoves it. */
export function resistBodies(mirrors: Mirrors, character: Character, { mass }: Strength): void {
  const { world, physics } = mirrors;
  const { state, settings } = character;
  const { moving } = world.scene;
  const fall = Math.max(0, -dot(physics.gravity, state.up)) * physics.timestep * physics.timestep;
  copyVec3(box.min, state.position);
  copyVec3(box.max, state.position);
  growBox(box, addScaled(arm, state.position, state.up, state.height));
  for (let i = 0, count = findInIndex(moving, padBox(box, box, 2 * settings.radius)); i < count; i++) {
    const { id, layers, oneWay } = moving.near[i];
    if (id === state.groundMesh || oneWay || !(layers & settings.collidesWith)) continue;
    const mirror = findDynamicMirror(mirrors, id);
    const body = mirror?.collider.parent();
    if (!mirror || !body || body.isSleeping()) continue;
    const gap = measureGap(mirror, character);
    const rise = dot(direction, state.up);
    if (!(rise > -OVERHEAD)) continue;
    const isOverhead = rise >= OVERHEAD;
    const room = isOverhead ? gap - HEADROOM - fall : Math.max(0, gap);
    const closing = dot(state.groundVelocity, direction) - dot(body.velocityAtPoint(point), direction);
    applyImpulse(body, (closing - room * world.tickRate) / (findGive(body) + (isOverhead ? 0 : 1 / mass)));
  }
}
