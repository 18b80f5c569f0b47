// A rope from a body to a point of the level. It only amends the move that the body was about to make, which then
// collides like any other. What that move met in the last tick is solved together with the rope, so the two do not fight.

import { toLocal, toWorld } from "../../base/pose.ts";
import {
  addScaled,
  addVec3,
  copyVec3,
  distance,
  dot,
  lengthOf,
  readVec3,
  scaleVec3,
  subtractVec3,
  type Vec3,
  vec3,
} from "../../base/vector.ts";
import type { Step } from "../../character/features/feature.ts";
import { isStanding } from "../../character/phases/ground.ts";
import type { Mesh } from "../../collision/mesh.ts";
import { WALL_NUMBERS } from "../contact.ts";
import { checkPhase, findFeet, getTickPose } from "../hold.ts";
import { breakFall } from "../jump.ts";
import { constrainSwing, createSwing, flattenSwing, type Swing } from "./pendulum.ts";

/** A rope that is tied to a mesh. Keep one from `createRope` in the feature's `state`. */
export interface Rope {
  /** Where it is tied, in the frame that `getTickPose` gives for `mesh`. */
  readonly anchor: Vec3;
  /** The id of the mesh that it is tied to, or 0. */
  mesh: number;
  /** Metres from the anchor to the middle of the body's head. */
  length: number;
}

/** Metres. Reeling stops here, with the anchor within arm's reach. */
const MIN_LENGTH = 0.8;
/** Metres over its length at which it parts, as when the body is snagged or the mesh has been teleported. */
const MAX_STRETCH = 1;
/** Metres per second. An anchor that moves faster has leapt, and would fling the body. */
const MAX_ANCHOR_SPEED = 100;
/** A rope drags a body along a surface only while it is within 45 degrees of that. Steeper, it pulls straight. */
const MAX_DRAG = Math.SQRT2;
/** Metres of stretch that a body may pick up from uneven ground and still not be lifted. */
const GIVE = 0.02;

const head = /* @__PURE__ */ vec3();
const anchor = /* @__PURE__ */ vec3();
/** How far the anchor moves in this tick, besides what the ground has carried the body. */
const shift = /* @__PURE__ */ vec3();
const normal = /* @__PURE__ */ vec3();
const move = /* @__PURE__ */ vec3();
const swing = /* @__PURE__ */ createSwing();
const flat = /* @__PURE__ */ createSwing();

/** First values, for a feature's `state`. */
export function createRope(): Rope {
  return { anchor: { x: 0, y: 0, z: 0 }, mesh: 0, length: 0 };
}

/** Where a rope meets the body: the middle of its head, as it is when standing. */
function findRopeEnd(out: Vec3, step: Step): Vec3 {
  const { height, radius } = step.character.settings;
  return addScaled(out, findFeet(out, step, null), step.up, height - radius);
}

/** Ties a rope to a `point` of a mesh, such as a cast's hit. It is just long enough to reach. */
export function tieRope(step: Step, rope: Rope, mesh: Mesh, point: Readonly<Vec3>): void {
  toLocal(rope.anchor, point, getTickPose(step, mesh));
  rope.mesh = mesh.id;
  rope.length = Math.max(MIN_LENGTH, distance(point, findRopeEnd(head, step)));
}

/** Where a rope is tied in this tick, in world space. */
export function findAnchor(out: Vec3, step: Step, rope: Rope): Vec3 {
  return toWorld(out, rope.anchor, getTickPose(step, step.world.meshes.get(rope.mesh)));
}

/** Fills `swing` with the move that the body is about to make, as the anchor sees it. */
function readSwing(step: Step, rope: Rope, mesh: Mesh): void {
  const { displacement, seconds, character } = step;
  const { position, velocity } = character.state;
  findAnchor(anchor, step, rope);
  subtractVec3(shift, anchor, mesh.motion ? toWorld(shift, rope.anchor, mesh.motion.from) : anchor);
  subtractVec3(shift, shift, subtractVec3(move, findFeet(move, step, null), position));
  addVec3(swing.from, subtractVec3(swing.from, findRopeEnd(head, step), anchor), shift);
  addVec3(swing.to, swing.from, subtractVec3(move, displacement, shift));
  addScaled(swing.after, velocity, shift, -1 / seconds);
  // Under a steady acceleration, the mean of the two velocities makes the move.
  subtractVec3(swing.before, scaleVec3(swing.before, move, 2 / seconds), swing.after);
  swing.length = rope.length;
  swing.seconds = seconds;
}

function writeSwing({ displacement, seconds, character }: Step): void {
  addVec3(displacement, subtractVec3(displacement, swing.to, swing.from), shift);
  addScaled(character.state.velocity, swing.after, shift, 1 / seconds);
}

function findStretch({ from, length }: Swing): number {
  return Math.max(0, lengthOf(from) - length);
}

/** Sets `flat` to the swing along the surface with that `normal`, and says whether the rope lets the body keep to it. */
function canKeepTo(normal: Readonly<Vec3>): boolean {
  return findStretch(flattenSwing(flat, swing, normal)) <= MAX_DRAG * findStretch(swing) + GIVE;
}

/** Takes the part of `swing` that lies along a surface from `flat`. */
function swingAlong(normal: Readonly<Vec3>): void {
  constrainSwing(flat);
  addScaled(swing.to, flat.to, normal, dot(swing.to, normal));
  addScaled(swing.after, flat.after, normal, dot(swing.after, normal));
}

/** Sets `normal` to that of the last move's wall that the body will press on hardest, if it will press on any. */
function findPressedWall({ character }: Step): boolean {
  const { walls } = character.state;
  if (walls.length === 0) return false;
  scaleVec3(move, swing.to, Math.min(1, swing.length / lengthOf(swing.to)));
  subtractVec3(move, move, swing.from);
  let deepest = 0;
  for (let at = 0; at < walls.length; at += WALL_NUMBERS) {
    const depth = -dot(readVec3(head, walls, at), move);
    if (depth > deepest) copyVec3(normal, head);
    deepest = Math.max(deepest, depth);
  }
  return deepest > 0;
}

/** Says whether the rope pulled. */
function swingInAir(step: Step): boolean {
  const isOnWall = findPressedWall(step) && canKeepTo(normal);
  const isTaut = constrainSwing(swing);
  if (isOnWall) swingAlong(normal);
  return isTaut || isOnWall;
}

/**
 * In `move`, keeps the body within the rope's length, and winds that in at `reelSpeed` metres per second. A slack rope
 * does nothing. Returns false if the rope has parted, because its mesh has gone or has left the body behind.
 */
export function pullRope(step: Step, rope: Rope, reelSpeed = 0): boolean {
  checkPhase("pullRope", step, "move");
  const { seconds, up } = step;
  const mesh = step.world.meshes.get(rope.mesh);
  if (!mesh) return false;
  readSwing(step, rope, mesh);
  if (findStretch(swing) > MAX_STRETCH || lengthOf(shift) > MAX_ANCHOR_SPEED * seconds) return false;

  // Reeling goes by where the body is, so one that is blocked does not wind up a stretch.
  const reach = lengthOf(swing.from);
  if (reelSpeed > 0) rope.length = Math.min(rope.length, Math.max(MIN_LENGTH, reach - reelSpeed * seconds));
  swing.length = rope.length;
  swing.isWound = reelSpeed > 0;
  if (isStanding(step) && canKeepTo(up)) {
    if (lengthOf(flat.to) <= flat.length) return true;
    swingAlong(up);
  } else if (swingInAir(step)) {
    const wound = Math.min(reelSpeed, findStretch(swing) / seconds);
    addScaled(swing.after, swing.after, swing.to, -wound / (lengthOf(swing.to) || 1));
  } else return true;
  writeSwing(step);
  breakFall(step);
  return true;
}
