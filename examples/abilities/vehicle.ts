// A mount that turns like a vehicle: it goes only the way that it faces, and turns only while it rolls.
import { defineFeature } from "surefoot";
import {
  addScaled,
  clamp,
  dot,
  findFacing,
  findYawTowards,
  flatten,
  isZeroVec3,
  lengthOf,
  scaleVec3,
  vec3,
  zeroVec3,
} from "surefoot/kit";

const ahead = vec3();
const TURN = 2 * Math.PI;

export const vehicle = defineFeature({
  name: "vehicle",
  version: 1,
  // After `sprint`, `swim` and `fly`, which say how fast it would like to go.
  priority: -1,
  input: { reverse: false },
  bindings: { reverse: { key: "KeyC", padButton: 1, label: "Back" } },
  settings: {
    /** Metres: the radius of its tightest circle. */
    turningRadius: 3,
    /** The share of `speed` at which it backs. */
    reverseShare: 0.4,
  },
  ranges: { turningRadius: [0.1, 1000], reverseShare: [0, 1] },
  isIdle: () => true,

  steer(step) {
    const { character, wish, up, seconds } = step;
    const { state, input, settings } = character;
    const sense = input.reverse ? -settings.reverseShare : 1;
    // With `swim` or `fly`, rising and sinking are left to that.
    const rise = dot(wish, up);
    flatten(wish, wish, up);
    if (!isZeroVec3(wish) && (state.support === "ground" || step.flies)) {
      // The stick says where the leading end is to go, and the distance rolled says how far it can turn that way.
      const error = findYawTowards(character, wish) - state.yaw - (input.reverse ? Math.PI : 0);
      const most = (Math.abs(dot(state.velocity, findFacing(ahead, character))) * seconds) / settings.turningRadius;
      const yaw = state.yaw + clamp(error - TURN * Math.round(error / TURN), -most, most);
      state.yaw = yaw - TURN * Math.round(yaw / TURN);
    }
    scaleVec3(wish, findFacing(ahead, character), sense * lengthOf(wish));
    addScaled(wish, wish, up, rise);
    zeroVec3(step.facing);
  },
});
