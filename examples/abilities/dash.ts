import { type Character, defineFeature, emitEvent, setMode, wasPressed } from "surefoot";
import { findFacing, flatten, scaleVec3, zeroVec3 } from "surefoot/kit";

declare module "surefoot" {
  interface EventTypes {
    dash: { character: Character };
  }
}

/** A short, level burst the way that the character faces. */
export const dash = defineFeature({
  name: "dash",
  version: 1,
  modes: { dash: { isInterruptible: true } },
  input: { dash: false },
  settings: { dashSpeed: 15, dashDistance: 3, dashCooldown: 0.6 },
  state: { distanceLeft: 0, cooldown: 0 },

  start(step, own): void {
    const { world, character } = step;
    own.cooldown = Math.max(0, own.cooldown - step.seconds);
    if (!wasPressed(step, "dash") || own.cooldown > 0 || character.state.mode !== "walk") return;
    own.distanceLeft = character.settings.dashDistance;
    own.cooldown = character.settings.dashCooldown;
    setMode(world, character, "dash");
    emitEvent(world, "dash", { character });
  },

  steer(step, own): void {
    const { state, settings } = step.character;
    if (state.mode !== "dash") return;
    // Counting metres, not ticks, makes it as long at any tick rate.
    const stride = Math.min(own.distanceLeft, settings.dashSpeed * step.seconds);
    own.distanceLeft -= stride;
    scaleVec3(state.velocity, findFacing(state.velocity, step.character), stride / step.seconds);
    step.acceleration = 0;
    step.gravity = 0;
    step.canJump = false;
    zeroVec3(step.facing);
  },

  finish({ world, character, up }, own): void {
    const { state, input, settings } = character;
    if (state.mode !== "dash" || own.distanceLeft > 0) return;
    scaleVec3(state.velocity, flatten(state.velocity, input.move, up), settings.speed);
    setMode(world, character, "walk");
  },

  isIdle: ({ state }, own): boolean => own.cooldown === 0 && state.mode !== "dash",
});
