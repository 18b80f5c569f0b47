import { defineFeature } from "../index.ts";
import { changePace } from "./steering.ts";

/** Runs faster while `input.sprint` is held. The mode stays "walk". */
export const sprint = /* @__PURE__ */ defineFeature({
  name: "sprint",
  version: 1,
  priority: 0,
  input: { sprint: false },
  settings: {
    /** Metres per second, and never less than `speed`. */
    sprintSpeed: 8,
  },
  aka: { sprintSpeed: ["runSpeed", "maxRunVel", "sprintMult", "sprintMultiplier"] },

  steer(step): void {
    const { input, state, settings } = step.character;
    if (input.sprint && state.mode === "walk") changePace(step, Math.max(settings.sprintSpeed, settings.speed));
  },

  isIdle: (): boolean => true,
});
