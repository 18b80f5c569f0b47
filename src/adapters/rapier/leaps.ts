// Tells a collider that was put somewhere else from one that travelled there, carrying and pushing on the way.

import type * as Rapier from "@dimforge/rapier3d-compat";
import { dotQuat, type Pose } from "../../base/pose.ts";
import { copyVec3, distance, lengthOf, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";

/** A collider's move between two ticks. */
export interface Move {
  /** Metres that its origin moved. */
  readonly shift: Vec3;
  /** Metres that turning moved its farthest corner. */
  swing: number;
  /** The metres per second at which it travelled, which are none in a leap. */
  speed: number;
}

/** What `judgeMove` needs of a collider. */
export interface Mover {
  readonly collider: Rapier.Collider;
  /** Where it was. */
  readonly pose: Pose;
  readonly lastMove: Move;
}

/** Metres per second. As for a platform, a slower change of pose is always travel. */
const SUSPECT_SPEED = 10;
/** Metres. Where the game gives poses and not velocities, a sudden start of up to this is travel too. */
const SUDDEN_START = 1;
const KINEMATIC_BY_POSITION = 2;

const shift = vec3();
const scratch = vec3();

export function createMove(): Move {
  return { shift: vec3(), swing: 0, speed: 0 };
}

export function measureSwing(from: Pose, to: Pose, radius: number): number {
  return 2 * radius * Math.sqrt(Math.max(0, 1 - dotQuat(from.rotation, to.rotation) ** 2));
}

/** The most that any corner's speed can be, or null if it has none of its own: Rapier derives one from any next pose. */
function findOwnSpeed(body: Rapier.RigidBody | null, at: Vec3, radius: number): number | null {
  if (!body || body.isFixed() || body.bodyType() === KINEMATIC_BY_POSITION) return null;
  return lengthOf(body.velocityAtPoint(at, scratch)) + lengthOf(body.angvel(scratch)) * radius;
}

/** Notes a move to `to` that took `seconds`. It is a leap if neither velocity nor the move before it explains it. */
export function judgeMove(
  { collider, pose, lastMove }: Mover,
  to: Pose,
  radius: number,
  seconds: number,
): "leap" | "travel" {
  const swing = measureSwing(pose, to, radius);
  const metres = lengthOf(subtractVec3(shift, to.position, pose.position)) + swing;
  let isLeap = metres > (SUSPECT_SPEED + lastMove.speed) * seconds;
  if (isLeap) {
    const ownSpeed = findOwnSpeed(collider.parent(), to.position, radius);
    const slack = Math.max(SUSPECT_SPEED * seconds, ownSpeed === null ? SUDDEN_START : 0);
    const isRepeat = distance(shift, lastMove.shift) + Math.abs(swing - lastMove.swing) <= slack;
    isLeap = !isRepeat && metres > slack + Math.max(ownSpeed ?? 0, lastMove.speed) * seconds;
  }
  copyVec3(lastMove.shift, shift);
  lastMove.swing = swing;
  lastMove.speed = isLeap ? 0 : metres / seconds;
  return isLeap ? "leap" : "travel";
}
