import { defineFeature, findLadder, type Ladder, type Step } from "surefoot";
import {
  beginHaul,
  copyVec3,
  createHaul,
  dot,
  enterMode,
  findFeet,
  findLedge,
  finishHaul,
  getLadderAxes,
  holdOn,
  leaveMode,
  scaleVec3,
  steerHaul,
  vec3,
} from "surefoot/kit";

/** Metres from the body within which it can reach the rungs. */
const REACH = 0.1;

const feet = vec3();

function findRungs(step: Step): Ladder | null {
  const { settings, state } = step.character;
  // It keeps its hold from further than it takes it, so that the mode does not flicker.
  const reach = state.mode === "rungs" ? 2 * REACH : REACH;
  const body = { radius: settings.radius + reach, height: state.height, up: step.up };
  return findLadder(step.world, findFeet(feet, step), body);
}

/** From 1, at the rungs, to -1, away from them. */
function readPush({ character, up }: Step, ladder: Ladder): number {
  return dot(character.input.move, getLadderAxes(ladder, up).through);
}

/** A plain ladder, for those that `addLadder` was given a `facing` for. It may ride a platform. */
export const rungs = defineFeature({
  name: "rungs",
  version: 1,
  modes: { rungs: { priority: 20, isHeldUp: true, climbs: true, refillsJumps: true, isInterruptible: true } },
  settings: { rungSpeed: 2 },
  state: { haul: createHaul() },

  start(step, { haul }): void {
    const { state, settings } = step.character;
    const ladder = step.isRemote || haul.isUnderWay ? null : findRungs(step);
    if (!ladder || readPush(step, ladder) <= 0) return;
    const axes = getLadderAxes(ladder, step.up);
    if (state.mode !== "rungs") {
      // At the top it stands beside the ladder still, and must not take hold again.
      if (axes.top > dot(feet, step.up) + settings.stepHeight) enterMode(step, "rungs");
      return;
    }
    const top = findLedge(step, { direction: axes.through, lowest: 0, highest: state.height / 2, reach: 2 * REACH });
    if (top) beginHaul(step, haul, top, settings.rungSpeed);
  },

  steer(step, { haul }): void {
    const { state, settings } = step.character;
    if (state.mode !== "rungs") return;
    if (haul.isUnderWay) {
      steerHaul(step, haul, settings.rungSpeed);
      return;
    }
    const ladder = findRungs(step);
    if (!ladder || step.wantsJump) {
      // With no call of holdOn in this tick, it lets go with the ladder's own speed.
      leaveMode(step, "rungs");
      return;
    }
    holdOn(step, ladder.mesh);
    const axes = getLadderAxes(ladder, step.up);
    scaleVec3(step.wish, axes.up, readPush(step, ladder) * settings.rungSpeed);
    copyVec3(step.facing, axes.through);
    step.flies = true;
    step.gravity = 0;
    step.acceleration = Infinity;
  },

  finish(step, { haul }): void {
    const { state } = step.character;
    if (state.mode !== "rungs") haul.isUnderWay = false;
    else if (haul.isUnderWay ? finishHaul(step, haul) : state.support === "ground") leaveMode(step, "rungs");
  },

  isIdle: ({ state }): boolean => state.mode !== "rungs",
});
