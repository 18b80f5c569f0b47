import { castSphere, defineFeature, getModeTraits, type Step } from "../index.ts";
import { addScaled, copyVec3, flatten, getGroundMesh, leaveGround, scaleVec3, vec3 } from "../kit/index.ts";

/** Metres per second with which it sets off, so that a rising floor does not pick it up again. */
const START_SPEED = 1;
/** Metres by which the search for the floor is wider and higher than the body's own. */
const MARGIN = 0.02;

const from = /* @__PURE__ */ vec3();
const down = /* @__PURE__ */ vec3();
const probe = { radius: 0, maxDistance: 0, layers: 0, up: /* @__PURE__ */ vec3() };

/** Whether a one-way floor is still so near over the soles that the body would be put back on it. */
function isInFloor({ world, up, character: { state, settings } }: Step): boolean {
  probe.radius = settings.radius + MARGIN;
  probe.maxDistance = settings.radius + 2 * MARGIN;
  probe.layers = settings.collidesWith;
  copyVec3(probe.up, up);
  addScaled(from, state.position, up, settings.radius + probe.radius + MARGIN);
  return castSphere(world, from, scaleVec3(down, up, -1), probe)?.mesh?.oneWay === true;
}

/** Falls through the one-way floor that it stands on, when `input.drop` is held. */
export const dropThrough = /* @__PURE__ */ defineFeature({
  name: "dropThrough",
  version: 1,
  priority: 0,
  input: { drop: false },
  state: {
    /** It is on its way through a floor. */
    isDropping: false,
  },

  steer(step, own): void {
    const { character } = step;
    const { input, state } = character;
    const isAsked = input.drop && state.support === "ground" && getModeTraits(character).isOnFoot;
    if (isAsked && getGroundMesh(step)?.oneWay) {
      own.isDropping = true;
      leaveGround(step);
      addScaled(state.velocity, flatten(state.velocity, state.velocity, step.up), step.up, -START_SPEED);
    }
    step.passesOneWay ||= own.isDropping;
  },

  finish(step, own): void {
    own.isDropping &&= step.seconds > 0 && step.character.state.support !== "ground" && isInFloor(step);
  },

  isIdle: (_, own): boolean => !own.isDropping,
});
