// Shifts and tilts the whole figure. The body is a capsule, and limbs of any length must reach from it to what it holds.

import { rotateVec3 } from "../../../base/pose.ts";
import { addVec3, isZeroVec3, subtractVec3, type Vec3, vec3 } from "../../../base/vector.ts";
import type { Frame } from "../../frame.ts";
import { locateJoint, moveJoint, type Posture, turnJoint } from "../../skeleton.ts";
import { advanceSpring, createSpring, type Spring, settleSpring } from "../../spring.ts";
import { quat, turnAbout } from "../../turns.ts";

export interface Carriage {
  /** What is wanted in this frame: metres, and a turn about the soles by as many radians as it is long. */
  readonly shift: Vec3;
  readonly tilt: Vec3;
  /** What is shown: the three parts of each. */
  readonly springs: readonly Spring[];
}

/** Radians per second. A vault is over before the usual shift would have begun. */
const SHIFT_FREQUENCY = 26;
const VAULT_FREQUENCY = 90;
const TILT_FREQUENCY = 16;

const shift = vec3();
const tilt = vec3();
const point = vec3();
const moved = vec3();
const turn = quat();

export function createCarriage(): Carriage {
  const springs = [SHIFT_FREQUENCY, TILT_FREQUENCY].flatMap((frequency) =>
    [0, 1, 2].map(() => createSpring(frequency)),
  );
  return { shift: vec3(), tilt: vec3(), springs };
}

/** Adds to the shift what keeps a point in its place under the tilt. */
export function pivotOn(carriage: Carriage, pivot: Readonly<Vec3>): void {
  rotateVec3(moved, pivot, turnAbout(turn, carriage.tilt));
  addVec3(carriage.shift, carriage.shift, subtractVec3(moved, pivot, moved));
}

function follow(out: Vec3, springs: readonly Spring[], first: number, goal: Vec3, frame: Frame): void {
  springs[first].goal = goal.x;
  springs[first + 1].goal = goal.y;
  springs[first + 2].goal = goal.z;
  for (let i = first; i < first + 3; i++) {
    if (frame.isBreak) settleSpring(springs[i]);
    advanceSpring(springs[i], frame);
  }
  out.x = springs[first].value;
  out.y = springs[first + 1].value;
  out.z = springs[first + 2].value;
}

/** Returns whether it moved the figure, whose topmost joint must be placed. */
export function carryFigure(posture: Posture, carriage: Carriage, frame: Frame): boolean {
  const isVault = frame.isHolding && frame.handhold.kind === "hurdle";
  for (let i = 0; i < 3; i++) carriage.springs[i].frequency = isVault ? VAULT_FREQUENCY : SHIFT_FREQUENCY;
  follow(shift, carriage.springs, 0, carriage.shift, frame);
  follow(tilt, carriage.springs, 3, carriage.tilt, frame);
  if (isZeroVec3(shift) && isZeroVec3(tilt)) return false;
  turnJoint(posture, 0, turnAbout(turn, tilt));
  rotateVec3(moved, locateJoint(point, posture, 0), turn);
  moveJoint(posture, 0, addVec3(moved, subtractVec3(moved, moved, point), shift));
  return true;
}
