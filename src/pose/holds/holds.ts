// Puts hands and feet on what a character holds. It goes by traits and handholds, so a game's own modes get it too.

import { turnBetween } from "../../base/pose.ts";
import { UP } from "../../base/up.ts";
import { addVec3, copyVec3, lerpVec3, scaleVec3, subtractVec3, vec3, zeroVec3 } from "../../base/vector.ts";
import type { Animator, PoseSettings } from "../animator.ts";
import { createFootprint, readFootprint } from "../feet/leg.ts";
import type { Figure } from "../figure.ts";
import type { Frame } from "../frame.ts";
import { type LimbGoal, solveLimb } from "../limb.ts";
import { locateJoint, moveJoint, type Posture, placeJoints, vectorToModel } from "../skeleton.ts";
import { advanceSpring, createSpring, type Spring, settleSpring } from "../spring.ts";
import { normalize, quat } from "../turns.ts";
import { createGrip, GRIP_FREQUENCY, type Grip, PALM } from "./grip.ts";
import { createRails, holdLadder, type Rails, readRails } from "./ladder.ts";
import { holdLedge } from "./ledge.ts";
import { type Carriage, carryFigure, createCarriage } from "./moves/carriage.ts";
import { planCarriage, takeHandhold } from "./moves/moves.ts";

export interface Holds {
  /** In pairs, the left and then the right. */
  readonly grips: readonly Grip[];
  readonly rails: Rails;
  /** Metres that a figure with short limbs is drawn nearer to a ladder. */
  readonly approach: Spring;
  readonly carriage: Carriage;
  /** Something is held, or is still being let go. */
  isActive: boolean;
}

/** The share of an arm's length from the palm to the middle of the hand. */
const HAND_DEPTH = 0.06;
/** The way that a hand points. */
const ON_RUNG = /* @__PURE__ */ vec3(0, 0.8, 0.6);
const ON_LEDGE = /* @__PURE__ */ vec3(0, 0, 1);
const HANGING = /* @__PURE__ */ vec3(0, -1, 0.3);
/** The share of the way from the middle of a foot to its tip at which it stands on a rung. */
const BALL = 0.5;
/** Shares of a limb's length: at which it begins to let go of what it cannot reach, and over which it does. */
const OUT_OF_REACH = 1.1;
const LETTING_GO = 0.4;
/** The share of its length that a hanging arm spans, and the sine of the slope below which it hangs towards a hold. */
const SLACK = 0.95;
const BELOW = 0.5;
/** A spring of this many radians in each `fadeTime` keeps pace with a change of clip. */
const FADE = 3.4;
/** Per second. */
const SLIP_RATE = 20;
/** Radians per second of the spring by which a limb reaches for a handhold, which may be far from where it is. */
const REACH_FREQUENCY = 45;
/** Radians that knees are turned out, to keep them from between the rungs, and out of the wall under a ledge. */
const KNEE_SPLAY = 0.45;
const BRACED_SPLAY = 0.7;
/** Shares of the shortest limb's length: how far from the rungs a body is at ease, and the most that it is moved. */
const EASY_DISTANCE = 0.72;
const MAX_APPROACH = 0.6;

const goal: LimbGoal = { position: vec3(), turn: quat(), swivel: 0.5 };
const footprint = createFootprint();
const point = vec3();
const lastReach = vec3();
const fingers = vec3();

export function createHolds({ arms, legs }: Figure): Holds {
  const grips = [
    ...arms.map((arm, i) => createGrip(arm, null, 1 - 2 * i)),
    ...legs.map((leg, i) => createGrip(leg, leg, 1 - 2 * i)),
  ];
  return { grips, rails: createRails(), approach: createSpring(16), carriage: createCarriage(), isActive: false };
}

function approachRails(posture: Posture, { grips, rails, approach }: Holds, frame: Frame): void {
  let shortest = Infinity;
  for (let i = 0; i < grips.length; i++) shortest = Math.min(shortest, grips[i].limb.length);
  const excess = frame.character.settings.radius - EASY_DISTANCE * shortest;
  approach.goal = rails.ladder ? Math.max(0, Math.min(excess, MAX_APPROACH * shortest)) : 0;
  advanceSpring(approach, frame);
  point.x = point.y = 0;
  point.z = approach.value;
  moveJoint(posture, 0, point);
}

/** Sets where a wrist or ankle must be for its palm or sole to be on the grip's point, and whether it can be. */
function aimGrip(posture: Posture, { limb, leg, on, root, reach, pointing, weight, point: held }: Grip): void {
  const isLaid = on === "ladder" || on === "ledge";
  if (!isLaid) copyVec3(point, held);
  else if (leg) {
    copyVec3(pointing, UP);
    readFootprint(footprint, posture, leg);
    addVec3(point, held, footprint.ankle).z -= BALL * leg.halfSpan;
  } else {
    const { y, z } = copyVec3(pointing, on === "ladder" ? ON_RUNG : ON_LEDGE);
    point.x = held.x;
    point.y = held.y + (HAND_DEPTH * z - PALM * y) * limb.length;
    point.z = held.z - (HAND_DEPTH * y + PALM * z) * limb.length;
  }
  const { x, y, z } = subtractVec3(reach, point, root);
  const distance = Math.sqrt(x * x + y * y + z * z);
  const beyond = Math.max(0, Math.min((distance / limb.length - OUT_OF_REACH) / LETTING_GO, 1));
  // An arm hangs towards a hold that it has left below. The clip would have it climb on into the air over the top.
  const hanging = leg || !isLaid || beyond === 0 ? 0 : beyond * Math.max(0, Math.min(-y / (BELOW * distance), 1));
  if (hanging > 0) {
    if (z < 0) reach.z *= 1 - hanging;
    scaleVec3(reach, reach, 1 + hanging * ((SLACK * limb.length) / distance - 1));
    lerpVec3(pointing, pointing, HANGING, hanging);
  }
  if (!isLaid && distance > limb.length) scaleVec3(reach, reach, limb.length / distance);
  weight.goal = 1 - beyond + hanging;
}

/** A limb that goes straight from one hold to another takes time over it. Call it once `reach` has left `lastReach`. */
function slipBetweenHolds({ reach, slip, weight }: Grip, isChange: boolean, frame: Frame): void {
  if (weight.value === 0 || frame.isBreak) zeroVec3(slip);
  else if (isChange) subtractVec3(slip, lastReach, reach);
  addVec3(reach, reach, scaleVec3(slip, slip, Math.exp(-SLIP_RATE * frame.seconds)));
}

function reachGrip(posture: Posture, { limb, leg, side, splay, root, reach, pointing, weight: { value } }: Grip): void {
  locateJoint(goal.position, posture, limb.end);
  goal.position.x += (root.x + reach.x - goal.position.x) * value;
  goal.position.y += (root.y + reach.y - goal.position.y) * value;
  goal.position.z += (root.z + reach.z - goal.position.z) * value;
  goal.swivel = -side * splay * value;
  if (leg) copyVec3(point, UP);
  else normalize(vectorToModel(point, posture, limb.end, limb.pointing));
  turnBetween(goal.turn, point, lerpVec3(fingers, point, pointing, value));
  solveLimb(posture, limb, goal);
}

/** Chooses what a limb holds in this frame. */
function chooseHold({ posture, frame, holds: { grips, rails }, playback }: Animator, index: number): void {
  const grip = grips[index];
  const other = grips[index ^ 1];
  // An action, such as a wave, has the arms, but for those that it hangs by.
  const isBusy = !grip.leg && playback.upper.take !== null;
  if (frame.isHolding && !(isBusy && frame.handhold.kind === "wall")) takeHandhold(posture, grip, other, frame);
  else if (isBusy) grip.on = "nothing";
  else if (rails.ladder) holdLadder(grip, other, rails, frame);
  else if (grip.leg) grip.on = "nothing";
  else holdLedge(grip, frame);
  if (!grip.leg || grip.on === "nothing") return;
  if (grip.on === "ladder") grip.splay = KNEE_SPLAY;
  else grip.splay = frame.handhold.kind === "ledge" ? BRACED_SPLAY : 0;
}

export function fitHolds(animator: Animator, settings: Readonly<PoseSettings>): void {
  const { figure, posture, frame, holds } = animator;
  const { grips, rails } = holds;
  const isClimbing = settings.holds && (frame.traits.climbs || frame.traits.mantles);
  const isHolding = settings.holds && frame.isHolding;
  if (grips.length === 0 || !(isClimbing || isHolding || frame.isSliding || holds.isActive)) return;
  rails.spacing = settings.rungSpacing;
  if (isClimbing) readRails(rails, frame);
  else rails.ladder = null;
  approachRails(posture, holds, frame);
  placeJoints(posture, figure.limbJoints);
  planCarriage(animator, isHolding);
  const isCarried = carryFigure(posture, holds.carriage, frame);
  if (isCarried) placeJoints(posture, figure.limbJoints);
  holds.isActive = isClimbing || isCarried || holds.approach.value !== 0;
  for (let i = 0; i < grips.length; i++) {
    const grip = grips[i];
    const { weight } = grip;
    locateJoint(grip.root, posture, grip.limb.upper);
    const was = grip.on;
    copyVec3(lastReach, grip.reach);
    if (isClimbing || isHolding) chooseHold(animator, i);
    else grip.on = "nothing";
    if (grip.on === "nothing") weight.goal = 0;
    else aimGrip(posture, grip);
    if (isHolding && grip.on !== "nothing") slipBetweenHolds(grip, grip.on !== was, frame);
    // Arms that let go faster than the climbing clip fades would fly up to it.
    const isQuick = isClimbing || grip.on !== "nothing" || (grip.leg !== null && !isCarried);
    const quick = isHolding ? REACH_FREQUENCY : GRIP_FREQUENCY;
    weight.frequency = isQuick ? quick : Math.min(FADE / settings.fadeTime, GRIP_FREQUENCY);
    if (frame.isBreak) settleSpring(weight);
    advanceSpring(weight, frame);
    if (weight.value === 0) continue;
    holds.isActive = true;
    reachGrip(posture, grip);
  }
}
