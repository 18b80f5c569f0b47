// One character's tick. Players, prediction, NPCs and replays all come through `advanceCharacter`, and most go on
// to `stepFree`.

import { copyVec3, vec3 } from "../base/vector.ts";
import { changesNothing, findGroundMesh, isAsleep, isKnownClear, updateCache } from "./cache.ts";
import type { Character } from "./character.ts";
import { isCrowded } from "./crowd/jostle.ts";
import { followHead } from "./crowd/stack.ts";
import { rememberView, smoothSteps } from "./draw.ts";
import { openStep, type Step } from "./features/feature.ts";
import { runHooks } from "./hooks.ts";
import { createInput, readButtons } from "./input.ts";
import { commit, commitHeld } from "./phases/commit.ts";
import { findActingSurface } from "./phases/ground.ts";
import { growTaller, growWider } from "./phases/growth.ts";
import { runStunTimer } from "./phases/jump.ts";
import { measureSpeed, moveBody } from "./phases/move.ts";
import { followWithAnchor, watchForFallOut } from "./phases/rescue.ts";
import { steer } from "./phases/steer.ts";
import { loadBody } from "./solver/body.ts";
import { escapeStillMeshes } from "./solver/escape.ts";
import type { Stage } from "./stage.ts";

const NOWHERE = vec3();

/** A body that moves by itself. */
function stepFree(stage: Stage, character: Character): void {
  const { solver } = stage;
  const isNearMover = beginRide(stage, character);
  if (!isNearMover && isAsleep(stage, character) && !isCrowded(stage, character)) return;

  const step = startStep(stage, character);
  loadBody(stage, character);
  const isClear = isKnownClear(stage, character) || escapeStillMeshes(solver);
  beCarried(stage, character, isNearMover);
  if (character.state.wantedRadius > 0) growWider(solver, character);
  const surface = findActingSurface(stage, character);
  steer(step, surface);
  const isTouched = moveBody(step);
  // Only before the commit can the result be compared with the old state.
  const isLeftAlone = !isNearMover && !isTouched && changesNothing(character, solver.resolve, surface);
  commit(stage, character, solver.resolve);
  finishStep(step);
  updateCache(stage, character, isClear, isLeftAlone);
  watchForFallOut(stage, character);
}

/** A held body makes no move of its own and keeps its support. An attached one goes where its mesh goes. */
function stepHeld(stage: Stage, character: Character): void {
  const step = startStep(stage, character);
  character.hits.count = 0;
  if (character.state.walls.length > 0) character.state.walls.length = 0;
  const seat = character.state.hold === "attached" ? findGroundMesh(stage, character) : null;
  loadBody(stage, character);
  if (seat) {
    runStunTimer(step);
    stage.riding?.carrySeated(stage, character, seat);
  }
  commitHeld(stage, character);
  measureSpeed(character, NOWHERE, stage.tickRate);
  character.runner?.finish(step);
}

/** Clears `solver.ride`, and returns whether any moving mesh is near. */
function beginRide(stage: Stage, character: Character): boolean {
  const { ride } = stage.solver;
  ride.travel = 0;
  ride.lift = 0;
  ride.crusher = null;
  return stage.riding?.findNear(stage, character) === true;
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
  if (mayGrow) growTaller(stage, character, height, step.seconds);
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
  smoothSteps(character, resolve.moved, stands && step.supportBefore === "ground", world.tickRate);
  if (stands) {
    character.state.coyoteTime = character.settings.coyoteTime;
    followWithAnchor(world, character);
  }
  character.runner?.finish(step);
  if (world.hasCommitHooks === true) runHooks(world.hooks.onFinish, character, resolve);
}

/** An unplaced body has no tick, and a remote one has its own in remote.ts. */
function stepByHold(stage: Stage, character: Character): void {
  const { state } = character;
  if (state.hold === "attached" && findGroundMesh(stage, character) === null) state.hold = "free";
  if (state.hold === "free") stepFree(stage, character);
  else if (state.hold === "attached" || state.hold === "frozen") stepHeld(stage, character);
}

/** For the length of a stunned body's tick its input asks for nothing, so that no feature has to remember the stun. */
function stepStunned(stage: Stage, character: Character): void {
  const { input, state } = character;
  const held = readButtons(character);
  const muted = createInput(character.features);
  copyVec3(muted.aim, input.aim);
  Object.assign(character, { input: muted });
  try {
    stepByHold(stage, character);
  } finally {
    Object.assign(character, { input });
    // A button that went down meanwhile is no press once the stun is over.
    state.buttons = held;
  }
}

/** Advances one character by one tick. */
export function advanceCharacter(stage: Stage, character: Character): void {
  if (stage.skipTick?.(character)) return;
  if (character.state.stunTime > 0 && character.state.hold !== "remote") stepStunned(stage, character);
  else stepByHold(stage, character);
}
