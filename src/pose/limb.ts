// Two-bone inverse kinematics, for a leg or an arm.

import { multiplyQuat, type Quat, rotateVec3, turnBetween } from "../base/pose.ts";
import { addVec3, cross, dot, lengthOf, scaleVec3, subtractVec3, type Vec3, vec3 } from "../base/vector.ts";
import {
  listWithAncestors,
  locateJoint,
  moveJoint,
  type Posture,
  pointToJoint,
  turnJoint,
  vectorToJoint,
  vectorToModel,
} from "./skeleton.ts";
import { invertQuat, normalize, quat, turnAbout } from "./turns.ts";

/** The joints of a hip, knee and ankle, or of a shoulder, elbow and wrist. Others may lie between them. */
export interface Limb {
  readonly upper: number;
  readonly middle: number;
  readonly end: number;
  /** Metres, when straight and when folded flat. */
  readonly length: number;
  readonly shortest: number;
  /** In the upper joint's frame: the axis about which the middle one bends. */
  readonly hinge: Vec3;
  /** In the end's frame: the way that the lower bone points at rest. */
  readonly pointing: Vec3;
  /** If the end hangs from a control and not from the limb: where it belongs, in the middle joint's frame. */
  readonly socket: Vec3 | null;
}

/** What is asked of a limb's end, in model space. */
export interface LimbGoal {
  readonly position: Vec3;
  /** From how the pose has it turned. */
  readonly turn: Quat;
  /** Radians to swing the middle joint round the line from the upper joint to the end. */
  swivel: number;
}

/** Shares of its length. Near straight, a knee moves far for a small change of reach, so it eases from one to the other. */
export const EASY_REACH = 0.975;
const FULL_REACH = 0.998;
/** How much the hinge counts beside the plane of the limb, which a straight one lacks. */
const HINGE_WEIGHT = 0.2;
/** The sine of a bend at rest that shows which way the joint goes, as in a bird's leg. */
const CLEAR_BEND = 0.4;

const root = vec3();
const first = vec3();
const second = vec3();
const axis = vec3();
const normal = vec3();
const reach = vec3();
const bend = quat();
const swing = quat();
const turn = quat();

function readBones(
  posture: Posture,
  { upper, middle, end, socket }: Pick<Limb, "upper" | "middle" | "end" | "socket">,
): void {
  locateJoint(root, posture, upper);
  locateJoint(first, posture, middle);
  if (socket) vectorToModel(second, posture, middle, socket);
  else subtractVec3(second, locateJoint(second, posture, end), first);
  subtractVec3(first, first, root);
}

/** `bendsTo` is the way that the end goes as the limb bends from rest: back for a leg, and ahead for an arm. */
export function createLimb(rest: Posture, [upper, middle, end]: readonly number[], bendsTo: Readonly<Vec3>): Limb {
  const isJoined = listWithAncestors(rest.skeleton, [end]).includes(middle);
  const socket = isJoined ? null : pointToJoint(rest, middle, locateJoint(vec3(), rest, end));
  readBones(rest, { upper, middle, end, socket });
  const length = lengthOf(first) + lengthOf(second);
  const shortest = Math.abs(lengthOf(first) - lengthOf(second));
  const hinge = normalize(cross(vec3(), normalize(first), bendsTo));
  if (dot(cross(normal, first, normalize(second)), hinge) < -CLEAR_BEND) scaleVec3(hinge, hinge, -1);
  const pointing = vectorToJoint(vec3(), rest, end, second);
  return { upper, middle, end, length, shortest, pointing, hinge: vectorToJoint(hinge, rest, upper, hinge), socket };
}

/** Sets `axis` to what the limb bends about, and `normal` to the cross product of its bones. */
function findAxis(posture: Posture, limb: Limb): void {
  normalize(vectorToModel(axis, posture, limb.upper, limb.hinge));
  const { x, y, z } = cross(normal, first, second);
  const isBent = x * axis.x + y * axis.y + z * axis.z > 0;
  const ofPlane = isBent ? 4 / (limb.length * limb.length * HINGE_WEIGHT) : 0;
  axis.x += x * ofPlane;
  axis.y += y * ofPlane;
  axis.z += z * ofPlane;
  normalize(axis);
}

/** Sets `bend` to what makes the bones span `reach`, or as much of it as they can. */
function findBend(): void {
  // Written out, since V8 allocates for the result of each `dot` that it does not inline.
  const { x: ax, y: ay, z: az } = first;
  const { x: bx, y: by, z: bz } = second;
  const { x, y, z } = axis;
  const firstSquare = ax * ax + ay * ay + az * az;
  const secondSquare = bx * bx + by * by + bz * bz;
  const overlap = ax * bx + ay * by + az * bz;
  const length = Math.sqrt(firstSquare) + Math.sqrt(secondSquare);
  const easy = Math.max(Math.sqrt(firstSquare + secondSquare + 2 * overlap), EASY_REACH * length);
  const slack = Math.max(FULL_REACH * length - easy, 1e-9);
  const wanted = Math.sqrt(reach.x * reach.x + reach.y * reach.y + reach.z * reach.z);
  const span = wanted > easy ? easy + slack * (1 - Math.exp((easy - wanted) / slack)) : wanted;

  // The law of cosines, for the parts of the bones that lie across the axis.
  const along = (ax * x + ay * y + az * z) * (bx * x + by * y + bz * z);
  const cosine = overlap - along;
  const sine = normal.x * x + normal.y * y + normal.z * z;
  const across = Math.sqrt(cosine * cosine + sine * sine) || 1;
  const ratio = ((span * span - firstSquare - secondSquare) / 2 - along) / across;
  const radians = Math.acos(Math.max(-1, Math.min(ratio, 1))) - Math.atan2(sine, cosine);
  axis.x *= radians;
  axis.y *= radians;
  axis.z *= radians;
  turnAbout(bend, axis);
}

/** Puts a limb's end as near to a goal as it reaches. Its joints must be placed, and their matrices are left as they were. */
export function solveLimb(posture: Posture, limb: Limb, goal: LimbGoal): void {
  readBones(posture, limb);
  subtractVec3(reach, goal.position, root);
  findAxis(posture, limb);
  findBend();
  addVec3(axis, first, rotateVec3(axis, second, bend));
  // A tight fold may point the end nearly away from its goal, and the shortest turn from there would twist the limb.
  addVec3(normal, first, second);
  multiplyQuat(swing, turnBetween(swing, normal, reach), turnBetween(turn, axis, normal));
  if (goal.swivel !== 0) {
    normalize(reach);
    reach.x *= goal.swivel;
    reach.y *= goal.swivel;
    reach.z *= goal.swivel;
    multiplyQuat(swing, turnAbout(turn, reach), swing);
  }
  turnJoint(posture, limb.upper, swing);
  turnJoint(posture, limb.middle, bend);
  if (!limb.socket) {
    invertQuat(turn, multiplyQuat(turn, swing, bend));
    turnJoint(posture, limb.end, multiplyQuat(turn, turn, goal.turn));
    return;
  }
  turnJoint(posture, limb.end, goal.turn);
  addVec3(axis, root, rotateVec3(axis, axis, swing));
  moveJoint(posture, limb.end, subtractVec3(axis, axis, locateJoint(first, posture, limb.end)));
}
