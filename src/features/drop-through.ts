import { findGroundMesh } from "../character/cache.ts";
import { castSphere, defineFeature, type Step } from "../index.ts";
import { isFreeToAct, isOnFoot } from "./modes.ts";

const DOWN = { x: 0, y: -1, z: 0 };
/** Metres per second with which it sets off, so that a rising floor does not pick it up again. */
const START_SPEED = 1;
/** Metres by which the search for the floor is wider and higher than the body's own. */
const MARGIN = 0.02;

const from = { x: 0, y: 0, z: 0 };
const probe = { radius: 0, maxDistance: 0, layers: 0 };

/** Whether a one-way floor is still so near over the soles that the body would be put back on it. */
function isInFloor({ world, character: { state, settings } }: Step): boolean {
  probe.radius = settings.radius + MARGIN;
  probe.maxDistance = settings.radius + 2 * MARGIN;
  probe.layers = settings.collidesWith;
  from.x = state.position.x;
  from.y = state.position.y + settings.radius + probe.radius + MARGIN;
  from.z = state.position.z;
  return castSphere(world, from, DOWN, probe)?.mesh?.oneWay === true;
}

/** Falls through the one-way floor that it stands on, when `input.drop` is held. */
export const dropThrough = /* @__PURE__ */ defineFeature({
  name: "dropThrough",
  version: 1,
  input: { drop: false },
  state: {
    /** It is on its way through a floor. */
    isDropping: false,
  },

  steer(step, own): void {
    const { character } = step;
    const { input, state } = character;
    const isAsked = input.drop && state.support === "ground" && isOnFoot(character) && isFreeToAct(character);
    if (isAsked && findGroundMesh(step.world, character)?.oneWay) {
      own.isDropping = true;
      step.world.solver.resolve.ground.hasPlane = false;
      state.velocity.y = -START_SPEED;
      state.coyoteTime = 0;
      step.canJump = false;
    }
    step.world.solver.candidates.passesOneWay ||= own.isDropping;
  },

  finish(step, own): void {
    own.isDropping &&= step.seconds > 0 && step.character.state.support !== "ground" && isInFloor(step);
  },

  isIdle: (_, own): boolean => !own.isDropping,
});
