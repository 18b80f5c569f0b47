// Fingers for poses that have none of their own.

import type { Quat } from "../../base/pose.ts";
import { UP } from "../../base/up.ts";
import { FINGERS, listFingerBones, SIDES } from "./bones.ts";
import type { Turns } from "./physique.ts";
import { AHEAD, compose, LEFT, turnAbout } from "./rotations.ts";

/** The grip of a hand that hangs at ease. */
export const RELAXED = 0.25;
/** Radians at each joint of a fist. */
const FIST = [1.3, 1.6, 1];
/** An open hand's fingers curl more the further they are from the thumb. */
const CASCADE = 0.14;

const HANDS = ["leftHand", "rightHand"] as const;
const FINGER_BONES = /* @__PURE__ */ SIDES.map((side) => FINGERS.flatMap((finger) => listFingerBones(side, finger)));

/** The last shape of each hand, which most clips keep throughout. */
const shapes = /* @__PURE__ */ SIDES.map(() => ({ grip: Number.NaN, curls: [] as Quat[] }));

/** Each finger bone's turn from that of the hand. */
function listCurls(sign: number, grip: number): Quat[] {
  const opposed = turnAbout(LEFT, 0.6 * grip);
  const curls = FIST.map((_, i) => compose(opposed, turnAbout(UP, sign * grip * (0.3 + 0.45 * i))));
  for (let finger = 0; finger < FINGERS.length - 1; finger++) {
    const curl = grip * (1 + CASCADE * (finger - 1) * (1 - grip));
    for (let i = 0, angle = 0; i < FIST.length; i++) {
      angle += curl * FIST[i];
      curls.push(turnAbout(AHEAD, -sign * angle));
    }
  }
  return curls;
}

/** Closes a hand by `grip`, from 0 for flat to 1 for a fist. `side` is 0 for the left and 1 for the right. */
export function curlFingers(turns: Turns, side: number, grip: number): void {
  const shape = shapes[side];
  if (shape.grip !== grip) Object.assign(shape, { grip, curls: listCurls(side ? -1 : 1, grip) });
  const hand = turns[HANDS[side]];
  const bones = FINGER_BONES[side];
  for (let i = 0; i < bones.length; i++) turns[bones[i]] = compose(hand, shape.curls[i]);
}
