// Fits a figure to the handhold of its move. It goes by the kind of hold, so a game's own moves get it too.

import { UP } from "../../../base/up.ts";
import { cross, lerpVec3, vec3, zeroVec3 } from "../../../base/vector.ts";
import { WALK } from "../../../character/features/modes.ts";
import type { Animator } from "../../animator.ts";
import { type Frame, vectorToBody } from "../../frame.ts";
import { locateJoint, type Posture } from "../../skeleton.ts";
import type { Grip } from "../grip.ts";
import { carryAtEdge, carryOverHurdle, holdEdge } from "./edge.ts";
import { carryOnRope, carryUnderCable, holdCable, holdRope } from "./line.ts";
import { carryAlongWall, kickOffWall, runOnWall } from "./wall.ts";

const shoulders = vec3();
const point = vec3();

/** Sets the shift and tilt that the move wants. The joints of the limbs must be placed. */
export function planCarriage(animator: Animator, isHolding: boolean): void {
  const { figure, posture, frame, holds } = animator;
  const { arms, legs } = figure;
  const { state } = frame.character;
  const { shift, tilt } = holds.carriage;
  zeroVec3(shift);
  zeroVec3(tilt);
  if (frame.isSliding) cross(tilt, UP, vectorToBody(point, state.groundNormal, frame));
  if (!isHolding || arms.length === 0 || legs.length === 0) return;
  lerpVec3(shoulders, locateJoint(shoulders, posture, arms[0].upper), locateJoint(point, posture, arms[1].upper), 0.5);
  const { kind } = frame.handhold;
  if (kind === "rope") carryOnRope(animator);
  else if (kind === "cable") carryUnderCable(animator, shoulders);
  else if (kind === "hurdle") carryOverHurdle(animator);
  else if (kind !== "wall") carryAtEdge(animator, shoulders);
  else if (state.mode !== WALK) carryAlongWall(animator);
}

/** `other` is the same limb on the other side. */
export function takeHandhold(posture: Posture, grip: Grip, other: Grip, frame: Frame): void {
  const { kind } = frame.handhold;
  if (kind === "rope") holdRope(grip, frame);
  else if (kind === "cable") holdCable(grip, frame);
  else if (kind !== "wall") holdEdge(posture, grip, other, frame);
  else if (frame.character.state.mode === WALK) kickOffWall(posture, grip, frame);
  else runOnWall(posture, grip, frame);
}
