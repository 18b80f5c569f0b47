// Two-bone inverse kinematics, for a leg or an arm.

import { multiplyQuat, type Quat, rotateVec3 } from "../base/pose.ts";
import { addScaled, addVec3, cross, distance, dot, scaleVec3, subtractVec3, type Vec3, vec3 } from "../base/vector.ts";
import {
  listWithAncestors,
  locateJoint,
  moveJoint,
  type Posture,
  turnJoint,
  vectorToJoint,
  vectorToModel,
} from "./skeleton.ts";
import { invertQuat, normalize, quat, turnAbout, turnBetween } from "./turns.ts";

/** The joints of a hip, knee and ankle, or of a shoulder, elbow and wrist. Others may lie between them. */
export interface Limb {
  readonly upper: number;
  readonly middle: number;
  readonly end: number;
  /** Metres, when straight. */
  readonly length: number;
  /** In the upper joint's frame: the axis about which the middle one bends. */
  readonly hinge: Vec3;
  /** False if the end hangs from a control, and not from the limb. */
  readonly isJoined: boolean;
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

function readBones(posture: Posture, { upper, middle, end }: Pick<Limb, "upper" | "middle" | "end">): void {
  locateJoint(root, posture, upper);
  subtractVec3(second, locateJoint(second, posture, end), locateJoint(first, posture, middle));
  subtractVec3(first, first, root);
}

/** `bendsTo` is the way that the end goes as the limb bends from rest: back for a leg, and ahead for an arm. */
export function createLimb(rest: Posture, [upper, middle, end]: readonly number[], bendsTo: Readonly<Vec3>): Limb {
  readBones(rest, { upper, middle, end });
  const length = distance(first, vec3()) + distance(second, vec3());
  const hinge = normalize(cross(vec3(), normalize(first), bendsTo));
  if (dot(cross(normal, first, normalize(second)), hinge) < -CLEAR_BEND) scaleVec3(hinge, hinge, -1);
  const isJoined = listWithAncestors(rest.skeleton, [end]).includes(middle);
  return { upper, middle, end, length, hinge: vectorToJoint(hinge, rest, upper, hinge), isJoined };
}

/** Sets `bend` to what makes the bones span `reach`, or as much of it as they can. */
function findBend(posture: Posture, limb: Limb): void {
  const firstSquare = dot(first, first);
  const secondSquare = dot(second, second);
  const product = Math.sqrt(firstSquare * secondSquare) || 1;
  normalize(vectorToModel(axis, posture, limb.upper, limb.hinge));
  cross(normal, first, second);
  const ofPlane = dot(normal, axis) > 0 ? 1 / (product * HINGE_WEIGHT) : 0;
  axis.x += normal.x * ofPlane;
  axis.y += normal.y * ofPlane;
  axis.z += normal.z * ofPlane;
  normalize(axis);

  const length = Math.sqrt(firstSquare) + Math.sqrt(secondSquare);
  const overlap = dot(first, second);
  const easy = Math.max(Math.sqrt(firstSquare + secondSquare + 2 * overlap), EASY_REACH * length);
  const slack = Math.max(FULL_REACH * length - easy, 1e-9);
  const wanted = Math.sqrt(dot(reach, reach));
  const span = wanted > easy ? easy + slack * (1 - Math.exp((easy - wanted) / slack)) : wanted;

  // The law of cosines, for the parts of the bones that lie across the axis.
  const along = dot(first, axis) * dot(second, axis);
  const cosine = overlap - along;
  const sine = dot(normal, axis);
  const ratio =
    ((span * span - firstSquare - secondSquare) / 2 - along) / (Math.sqrt(cosine * cosine + sine * sine) || 1);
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
  findBend(posture, limb);
  addVec3(axis, first, rotateVec3(axis, second, bend));
  turnBetween(swing, axis, reach);
  if (goal.swivel !== 0) {
    const scale = goal.swivel / (Math.sqrt(dot(reach, reach)) || 1);
    reach.x *= scale;
    reach.y *= scale;
    reach.z *= scale;
    multiplyQuat(swing, turnAbout(turn, reach), swing);
  }
  turnJoint(posture, limb.upper, swing);
  turnJoint(posture, limb.middle, bend);
  if (limb.isJoined) {
    invertQuat(turn, multiplyQuat(turn, swing, bend));
    turnJoint(posture, limb.end, multiplyQuat(turn, turn, goal.turn));
    return;
  }
  turnJoint(posture, limb.end, goal.turn);
  moveJoint(posture, limb.end, addScaled(axis, rotateVec3(axis, axis, swing), addVec3(first, first, second), -1));
}
