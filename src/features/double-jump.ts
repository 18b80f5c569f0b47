import { defineFeature, getModeTraits, wasPressed } from "../index.ts";

/** Jumps again in the air. The ground gives the jumps back, and so does any mode that `refillsJumps`. */
export const doubleJump = /* @__PURE__ */ defineFeature({
  name: "doubleJump",
  version: 1,
  // Whatever else has a use for a press of jump comes first.
  priority: -1,
  settings: {
    /** How many jumps it has in the air. */
    airJumps: 1,
    /** Upward metres per second. */
    airJumpSpeed: 7,
  },
  aka: {
    airJumps: ["jumpMaxCount", "maxJumps", "jumpCount", "extraJumps"],
    airJumpSpeed: ["doubleJumpSpeed", "doubleJumpHeight", "airJumpHeight"],
  },
  state: {
    /** How many jumps it has made in this flight. */
    used: 0,
    /** True only within a tick. */
    isOffered: false,
  },
  links: [
    {
      kind: "doubleJump",
      findReach: ({ airJumps, airJumpSpeed, speed }, gravity) => ({
        up: (airJumps * airJumpSpeed * airJumpSpeed) / (2 * gravity),
        across: (2 * airJumps * airJumpSpeed * speed) / gravity,
      }),
      press(input, { isFalling, rise, gap }): void {
        // The later it jumps the further it goes. Over the end, a press would only bounce it off again.
        if (isFalling && rise > 0 && gap > 0.3) input.jump = true;
      },
    },
  ],

  steer(step, own): void {
    const { character } = step;
    const isAsked = step.wantsJump && !step.canJump && wasPressed(step, "jump");
    own.isOffered = isAsked && getModeTraits(character).isOnFoot && own.used < character.settings.airJumps;
    if (!own.isOffered) return;
    step.canJump = true;
    step.jumpSpeed = character.settings.airJumpSpeed;
  },

  move(step, own): void {
    // A later feature that has its own use for the press withdraws the offer by clearing `canJump`.
    if (own.isOffered && step.canJump) own.used++;
    own.isOffered = false;
  },

  finish({ character }, own): void {
    if (character.state.support === "ground" || getModeTraits(character).refillsJumps) own.used = 0;
  },

  isIdle: (_, own): boolean => own.used === 0,
});
