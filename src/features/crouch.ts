import { canRise } from "../character/phases/growth.ts";
import { defineFeature } from "../index.ts";
import { changePace, isOnFoot, switchMode } from "./modes.ts";

/** Ducks while `input.crouch` is held, and for as long after as there is no room to stand. A swimmer curls up. */
export const crouch = /* @__PURE__ */ defineFeature({
  name: "crouch",
  version: 1,
  modes: ["crouch"],
  input: { crouch: false },
  settings: {
    /** Metres. It is kept between twice the radius and the standing height. */
    crouchHeight: 1.1,
    /** Metres per second, and never more than `speed`. */
    crouchSpeed: 2.5,
  },
  state: {
    /** Whether it is below its standing height. */
    isLow: false,
    /** `setMode` asked for the crouch. It lasts until the mode changes or the button is used. */
    isOrdered: false,
  },

  start(step, own): void {
    const { character } = step;
    const { input, state, settings } = character;
    // A mantle was measured for the height that it began with.
    if (state.mode === "mantle" || state.hold === "frozen" || state.stunTime > 0) return;
    own.isOrdered =
      state.mode === "crouch" && state.hold !== "remote" && !input.crouch && (own.isOrdered || !own.isLow);
    // So was the way off a ladder.
    if (state.mode === "climb" && own.isLow) return;
    const ducks =
      own.isOrdered || (input.crouch && (isOnFoot(character) || state.mode === "swim" || state.mode === "climb"));
    if (ducks || own.isLow) {
      const low = Math.max(2 * settings.radius, Math.min(settings.crouchHeight, settings.height));
      const height = ducks ? low : settings.height;
      if (height <= state.height || canRise(step.world, character, height - state.height, step.seconds))
        state.height = height;
      own.isLow = ducks || state.height < settings.height;
    }
    if (isOnFoot(character)) switchMode(step, own.isLow ? "crouch" : "walk");
  },

  steer(step): void {
    const { state, settings } = step.character;
    if (state.mode === "crouch") changePace(step, Math.min(settings.crouchSpeed, settings.speed));
  },

  isIdle: ({ state }, own): boolean => !own.isLow && state.mode !== "crouch",
});
