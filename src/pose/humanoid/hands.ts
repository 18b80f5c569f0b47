// Fingers for poses that have none of their own.
import { FINGERS, listFingerBones, SIDES } from "./bones.ts";
import type { Turns } from "./physique.ts";
import { AHEAD, compose, LEFT, turnAbout, UP } from "./rotations.ts";

/** The grip of a hand that hangs at ease. */
export const RELAXED = 0.25;
/** Radians at each joint of a fist. */
const FIST = [1.3, 1.6, 1];
/** An open hand's fingers curl more the further they are from the thumb. */
const CASCADE = 0.14;

const FINGER_BONES = /* @__PURE__ */ SIDES.map((side) => FINGERS.map((finger) => listFingerBones(side, finger)));

/** Closes a hand by `grip`, from 0 for flat to 1 for a fist. `side` is 0 for the left and 1 for the right. */
export function curlFingers(turns: Turns, side: number, grip: number): void {
  const sign = side ? -1 : 1;
  const hand = turns[`${SIDES[side]}Hand`];
  const [thumb, ...fingers] = FINGER_BONES[side];
  const opposed = compose(hand, turnAbout(LEFT, 0.6 * grip));
  for (const [i, bone] of thumb.entries())
    turns[bone] = compose(opposed, turnAbout(UP, sign * grip * (0.3 + 0.45 * i)));
  for (const [finger, bones] of fingers.entries()) {
    const curl = grip * (1 + CASCADE * (finger - 1) * (1 - grip));
    let angle = 0;
    for (const [i, bone] of bones.entries()) {
      angle += curl * FIST[i];
      turns[bone] = compose(hand, turnAbout(AHEAD, -sign * angle));
    }
  }
}
