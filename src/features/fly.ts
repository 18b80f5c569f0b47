import { defineFeature, setMode } from "../index.ts";
import { leaveMode } from "../kit/index.ts";
import { steerFreely } from "./steering.ts";

/** Flies from when `input.fly` goes true until it goes false. A move along its up climbs, as does jump. It still collides. */
export const fly = /* @__PURE__ */ defineFeature({
  name: "fly",
  version: 1,
  modes: { fly: { priority: 100, isHeldUp: true } },
  input: { fly: false },
  settings: {
    /** Metres per second. */
    flySpeed: 8,
    /** Metres per second squared, for starting and stopping. */
    flyAcceleration: 30,
  },
  aka: { flySpeed: ["maxFlySpeed"] },
  ranges: { flyAcceleration: [0, Infinity] },
  state: { wasAsked: false },

  start(step, own): void {
    const { input, state } = step.character;
    // Acting on changes alone leaves a game free to use `setMode` instead of the button.
    if (input.fly === own.wasAsked || state.stunTime > 0) return;
    own.wasAsked = input.fly;
    if (input.fly) setMode(step.world, step.character, "fly");
    else leaveMode(step, "fly");
  },

  steer(step): void {
    const { input, state, settings } = step.character;
    if (state.mode !== "fly") return;
    steerFreely(step, settings.flySpeed, input.jump ? 1 : 0);
    step.acceleration = settings.flyAcceleration;
    step.wantsJump = false;
  },

  isIdle: (_, own): boolean => !own.wasAsked,
});
