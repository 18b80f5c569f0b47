// One character's tick. Players, prediction, NPCs and replays all come through `advanceCharacter`, and most go on
// to `stepFree`.

import { changesNothing, isAsleep, isKnownClear, updateCache } from "./cache.ts";
import type { Character } from "./character.ts";
import { isCrowded } from "./crowd/jostle.ts";
import { followHead } from "./crowd/stack.ts";
import { rememberView, smoothSteps } from "./draw.ts";
import { openStep, type Step } from "./features/feature.ts";
import { enterFrame, leaveFrame } from "./frame.ts";
import { runHooks } from "./hooks.ts";
import { readButtons } from "./input.ts";
import { commit } from "./phases/commit.ts";
import { findActingSurface } from "./phases/ground.ts";
import { moveBody } from "./phases/move.ts";
import { followWithAnchor, watchForFallOut } from "./phases/rescue.ts";
import { steer } from "./phases/steer.ts";
import { loadBody } from "./solver/body.ts";
import { escapeStillMeshes } from "./solver/escape.ts";
import type { Stage } from "./stage.ts";

/** A body that moves by itself. */
export function stepFree(stage: Stage, character: Character): void {
  const { solver } = stage;
  const isNearMover = stage.riding?.findNear(stage, character) === true;
  if (!isNearMover && isAsleep(stage, character) && !isCrowded(stage, character)) return;

  const step = startStep(stage, character);
  const isTurning = stage.conditions?.turnUp(step) === true;
  const wasClear = isKnownClear(stage, character);
  enterFrame(stage, character);
  loadBody(stage, character);
  const isClear = wasClear || escapeStillMeshes(solver);
  beCarried(stage, character, isNearMover);
  if (character.state.wantedRadius > 0) stage.conditions?.growWider(solver, character);
  const surface = findActingSurface(stage, character);
  steer(step, surface);
  const isTouched = moveBody(step);
  if (isTurning) stage.conditions?.forgiveSlope(step);
  // Only before the commit can the result be compared with the old state.
  const isLeftAlone = !isNearMover && !isTouched && !isTurning && changesNothing(character, solver.resolve, surface);
  commit(stage, character, solver.resolve);
  leaveFrame(stage, character);
  finishStep(step);
  updateCache(stage, character, isClear, isLeftAlone);
  watchForFallOut(stage, character);
}

/** Reads the buttons, and runs the features' first phase. */
export function startStep(stage: Stage, character: Character): Step {
  const { state, runner } = character;
  const { height } = state;
  const buttons = readButtons(character);
  const step = openStep(stage, character);
  step.seconds = 1 / stage.tickRate;
  step.pressed = buttons & ~state.buttons;
  state.buttons = buttons;
  rememberView(character);
  runner?.clampAxes();
  runner?.start(step);
  const mayGrow = state.height !== height || state.heightOwed > 0;
  if (mayGrow) stage.conditions?.growTaller(stage, character, height, step.seconds);
  return step;
}

/** Lets moving meshes, and the head that it stands on, act on the body before it moves itself. */
function beCarried(stage: Stage, character: Character, isNearMover: boolean): void {
  const { state } = character;
  if (isNearMover) stage.riding?.ride(stage, character);
  else state.pressedBy = 0;
  state.crushedBy = stage.solver.ride.crusher?.id ?? 0;
  if (state.groundCharacter > 0) followHead(stage, character);
}

/** Notes what follows from the commit, and runs the features' last phase. */
function finishStep(step: Step): void {
  const { world, character } = step;
  const { resolve } = world.solver;
  const stands = character.state.support === "ground";
  smoothSteps(character, resolve, stands && step.supportBefore === "ground", world.tickRate);
  if (stands) {
    character.state.coyoteTime = character.settings.coyoteTime;
    followWithAnchor(world, character);
  }
  character.runner?.finish(step);
  if (world.hasCommitHooks === true) runHooks(world.hooks.onFinish, character, resolve);
}

/** Advances one character by one tick. */
export function advanceCharacter(stage: Stage, character: Character): void {
  if (stage.skipTick?.(character)) return;
  const { hold, stunTime } = character.state;
  if (hold === "free" && stunTime === 0) stepFree(stage, character);
  else stage.conditions?.step(stage, character);
}
