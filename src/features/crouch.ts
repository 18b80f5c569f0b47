import { defineFeature, getModeTraits, setMode } from "../index.ts";
import { hasHeadroom } from "../kit/index.ts";
import { changePace } from "./steering.ts";

/** Ducks while `input.crouch` is held, and for as long after as there is no room to stand. A swimmer curls up. */
export const crouch = /* @__PURE__ */ defineFeature({
  name: "crouch",
  version: 1,
  modes: { crouch: { priority: 0, isOnFoot: true, canCrouch: true } },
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
    /** The height that it ducked from. */
    from: 0,
  },

  start(step, own): void {
    const { world, character } = step;
    const { input, state, settings } = character;
    const { canCrouch, staysLow } = getModeTraits(character);
    if (step.isRemote || state.hold === "frozen" || state.stunTime > 0 || (staysLow && own.isLow)) return;
    own.isOrdered = state.mode === "crouch" && !input.crouch && (own.isOrdered || !own.isLow);
    const ducks = own.isOrdered || (input.crouch && canCrouch);
    if (ducks || own.isLow) {
      const low = Math.max(2 * settings.radius, Math.min(settings.crouchHeight, settings.height));
      if (!own.isLow) own.from = state.height;
      // One who had no room for its full height stands as tall as it was, and then asks for the rest, which can wait.
      const isBackUp = !ducks && state.height === own.from;
      const height = ducks ? low : Math.min(own.from || Infinity, settings.height);
      if (isBackUp) state.height = settings.height;
      else if (hasHeadroom(step, height)) state.height = height;
      own.isLow = ducks || state.height < settings.height;
    }
    if (state.mode === "walk" || state.mode === "crouch") setMode(world, character, own.isLow ? "crouch" : "walk");
  },

  steer(step): void {
    const { state, settings } = step.character;
    if (state.mode === "crouch") changePace(step, Math.min(settings.crouchSpeed, settings.speed));
  },

  remove({ state, settings }, own): void {
    if (own.isLow) state.height = settings.height;
  },

  isIdle: ({ state }, own): boolean => !own.isLow && state.mode !== "crouch",
});
