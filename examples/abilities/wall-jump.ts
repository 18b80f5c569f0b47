import { defineFeature, listHits } from "surefoot";

/** A face whose normal has less y than this is a wall. */
const WALL = 0.3;

/** In the air, jumps away from a wall that the character has just touched. */
export const wallJump = defineFeature({
  name: "wallJump",
  version: 1,
  settings: { wallJumpPush: 6, wallJumpSpeed: 7, wallJumpGrace: 0.15 },
  // Hits are not saved, so the wall is copied into state, where a rewind finds it.
  state: { timeLeft: 0, normal: { x: 0, z: 0 } },

  steer(step, own): void {
    const { state, settings } = step.character;
    if (!step.wantsJump || own.timeLeft === 0 || state.mode !== "walk") return;
    state.velocity.x = own.normal.x * settings.wallJumpPush;
    state.velocity.y = settings.wallJumpSpeed;
    state.velocity.z = own.normal.z * settings.wallJumpPush;
    own.timeLeft = 0;
    // The press is used up, so that it is not a double jump as well.
    step.wantsJump = false;
    step.canJump = false;
  },

  finish({ world, character, seconds }, own): void {
    const isFlying = character.state.support === "air" && seconds > 0;
    own.timeLeft = isFlying ? Math.max(0, own.timeLeft - seconds) : 0;
    const wall = isFlying && listHits(world, character).find(({ mesh, normal }) => mesh && Math.abs(normal.y) < WALL);
    if (!wall) return;
    own.timeLeft = character.settings.wallJumpGrace;
    own.normal.x = wall.normal.x;
    own.normal.z = wall.normal.z;
  },

  isIdle: (): boolean => true,
});
