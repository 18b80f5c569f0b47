// Takes a leg to where its foot is to be. Where that is too near or too far, the foot rolls to make up for it.

import { multiplyQuat, rotateVec3, turnBetween } from "../../base/pose.ts";
import { UP } from "../../base/up.ts";
import { addVec3, copyVec3, cross, subtractVec3, vec3 } from "../../base/vector.ts";
import { EASY_REACH, type LimbGoal, solveLimb } from "../limb.ts";
import { blendPose } from "../sample.ts";
import { type Posture, placeJoints, turnJoint, vectorToModel } from "../skeleton.ts";
import { quat, turnAbout } from "../turns.ts";
import type { Foot } from "./foot.ts";
import { createFootprint, readFootprint } from "./leg.ts";
import type { Pelvis } from "./pelvis.ts";

/** Radians that a heel may rise for a foot that is left behind. */
const MAX_HEEL_LIFT = 0.6;
/** The share of a foot's turn that its knee follows. */
const KNEE_TURN = 0.6;
/** The share of a swinging foot's spare height that it gives up to rising ground. */
const SPARE_HEIGHT = 0.85;
/** Shares of its length: to which a leg folds before its heel comes down, at most in a swing, and at most on the ground. */
const EASY_FOLD = 0.5;
const SWING_FOLD = 0.4;
const FULL_FOLD = 0.25;

const goal: LimbGoal = { position: vec3(), turn: quat(), swivel: 0.5 };
/** The lowest point of the sole, how far that is raised towards the hip, and from 0 to 1 how free it is of the ground. */
const sole = { place: vec3(), fold: 0.5, freedom: 0.5 };
/** A bowl under the hip that the ankle keeps out of: its depth, and how far into it the goal lies. */
const bowl = { depth: 0.5, overlap: 0.5 };
const levelling = { share: 0.5 };
const levelled = createFootprint();
const point = vec3();
const pivot = vec3();
const axis = vec3();
const reach = vec3();
const turn = quat();

/** A foot that the clip holds high need not rise by as much as the ground does. If it did, its heel would meet its hip. */
function placeSole({ place, posed, lift, clearing, leg, progress }: Foot, pelvis: Pelvis): void {
  const airborne = Math.min(1, 6 * progress * (1 - progress));
  sole.freedom = airborne * airborne * (3 - 2 * airborne);
  // The matrices are those of the hips before they move, so the sole moves the other way.
  sole.fold = place.y + lift - pelvis.height;
  const spare = SPARE_HEIGHT * (posed.centre.y - Math.max(clearing, leg.halfSpan / 2));
  if (sole.fold > 0 && spare > 0) sole.fold -= spare * Math.tanh(sole.fold / spare);
  copyVec3(sole.place, place).y = posed.centre.y + sole.fold;
}

function aimAnkle({ posed }: Foot): void {
  addVec3(goal.position, rotateVec3(goal.position, posed.ankle, goal.turn), sole.place);
}

/** The overlap sets in gradually, and is never more than the fitting has caused. */
function measureOverlap({ posed }: Foot): void {
  const { depth } = bowl;
  const { x, y, z } = subtractVec3(reach, goal.position, posed.hip);
  const over = Math.max(0, y + 1.25 * depth - (x * x + z * z) / (3 * depth));
  bowl.overlap = Math.min(over > depth / 2 ? over - depth / 4 : (over * over) / depth, sole.fold);
}

/** Brings down the heel of a leg that is folded tight, as on the way down stairs. */
function lowerHeel(foot: Foot, posture: Posture): void {
  const { leg, posed } = foot;
  bowl.depth = EASY_FOLD * leg.length;
  measureOverlap(foot);
  if (bowl.overlap <= 0) return;
  const { x, y, z } = vectorToModel(point, posture, leg.end, leg.front);
  const sine = Math.sin(posed.yaw);
  const cosine = Math.cos(posed.yaw);
  const pitch = Math.atan2(-y, x * sine + z * cosine);
  if (pitch <= 0) return;
  levelling.share = Math.tanh(bowl.overlap / leg.halfSpan);
  axis.x = -cosine * pitch * levelling.share;
  axis.y = 0;
  axis.z = sine * pitch * levelling.share;
  turnJoint(posture, leg.end, turnAbout(turn, axis));
  blendPose(posture.pose, posture.skeleton.rest, leg.toeMask, levelling);
  placeJoints(posture, leg.footJoints);
  readFootprint(levelled, posture, leg);
  // On the ground it rolls about its toes. In the air that would jerk the ankle back.
  const { ankle } = levelled;
  ankle.x += (posed.ankle.x - ankle.x) * sole.freedom;
  ankle.z += (posed.ankle.z - ankle.z) * sole.freedom;
  copyVec3(posed.ankle, ankle);
  copyVec3(posed.tip, levelled.tip);
  aimAnkle(foot);
}

/** Rolls a foot that the leg cannot reach on to its toes. */
function raiseHeel({ leg, posed, yaw }: Foot): void {
  const { x, y, z } = subtractVec3(reach, posed.hip, goal.position);
  const span = Math.sqrt(x * x + y * y + z * z);
  const shortfall = span - Math.max(posed.span, EASY_REACH * leg.length);
  if (shortfall <= 0) return;
  addVec3(pivot, rotateVec3(pivot, posed.tip, goal.turn), sole.place);
  axis.x = Math.cos(yaw);
  axis.y = 0;
  axis.z = -Math.sin(yaw);
  subtractVec3(goal.position, goal.position, pivot);
  // Metres that the ankle comes nearer to the hip for each radian. Where that is little, the heel stays down.
  cross(point, axis, goal.position);
  const gain = Math.max(0, (point.x * x + point.y * y + point.z * z) / span);
  const radians = Math.min((shortfall * gain) / (gain * gain + leg.halfSpan * leg.halfSpan * 0.25), MAX_HEEL_LIFT);
  axis.x *= radians;
  axis.z *= radians;
  turnAbout(turn, axis);
  addVec3(goal.position, rotateVec3(goal.position, goal.position, turn), pivot);
  multiplyQuat(goal.turn, turn, goal.turn);
}

/** The leg's joints must be placed, as they were before the hips moved. */
export function reachFoot(posture: Posture, foot: Foot, pelvis: Pelvis): void {
  axis.x = axis.z = 0;
  axis.y = foot.turn;
  multiplyQuat(goal.turn, turnBetween(goal.turn, UP, foot.normal), turnAbout(turn, axis));
  goal.swivel = -KNEE_TURN * foot.turn;
  placeSole(foot, pelvis);
  aimAnkle(foot);
  if (sole.fold > 0) {
    lowerHeel(foot, posture);
    // An ankle that passed close by the hip would whip the knee round.
    const { length, shortest } = foot.leg;
    const span = (FULL_FOLD + (SWING_FOLD - FULL_FOLD) * sole.freedom) * length;
    bowl.depth = Math.sqrt(span * span + shortest * shortest);
    measureOverlap(foot);
    goal.position.y -= bowl.overlap;
  }
  raiseHeel(foot);
  solveLimb(posture, foot.leg, goal);
}
