import { defineFeature, getModeTraits } from "surefoot";
import { addScaled, copyVec3, dot, listWalls, scaleVec3, vec3 } from "surefoot/kit";

/** A face whose normal points up or down by less than this is a wall. */
const WALL = 0.3;

/** In the air, jumps away from a wall that the character has just touched. */
export const wallJump = defineFeature({
  name: "wallJump",
  version: 1,
  settings: { wallJumpPush: 6, wallJumpSpeed: 7, wallJumpGrace: 0.15 },
  state: { timeLeft: 0, normal: vec3() },

  steer(step, own): void {
    const { state, settings } = step.character;
    if (!step.wantsJump || own.timeLeft === 0 || !getModeTraits(step.character).isOnFoot) return;
    scaleVec3(state.velocity, own.normal, settings.wallJumpPush);
    addScaled(state.velocity, state.velocity, step.up, settings.wallJumpSpeed);
    own.timeLeft = 0;
    // The press is used up, so that it is not a double jump as well.
    step.wantsJump = false;
    step.canJump = false;
  },

  finish(step, own): void {
    const { state, settings } = step.character;
    const isFlying = state.support === "air" && step.seconds > 0;
    own.timeLeft = isFlying ? Math.max(0, own.timeLeft - step.seconds) : 0;
    const wall = isFlying && listWalls(step).find(({ normal }) => Math.abs(dot(normal, step.up)) < WALL);
    if (!wall) return;
    own.timeLeft = settings.wallJumpGrace;
    copyVec3(own.normal, wall.normal);
  },

  isIdle: (): boolean => true,
});
