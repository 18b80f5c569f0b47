// A body that is held, stunned, growing, turning or holding on. Only outside code and features begin these, so the step reaches
// them through `stage.conditions`, and a game that never causes one does not bundle them.

import { copyVec3, vec3 } from "../base/vector.ts";
import { findGroundMesh } from "./cache.ts";
import type { Character } from "./character.ts";
import type { Step } from "./features/feature.ts";
import { enterFrame, leaveFrame, toOwnFrame } from "./frame.ts";
import { createInput, readButtons } from "./input.ts";
import { readDriverControls, takeReins } from "./mounts/reins.ts";
import { amendPose, carryRider, findMount, isRiding } from "./mounts/saddle.ts";
import { leaveCarrier } from "./phases/carrier.ts";
import { commitHeld } from "./phases/commit.ts";
import { growTaller, growWider } from "./phases/growth.ts";
import { runStunTimer } from "./phases/jump.ts";
import { measureSpeed } from "./phases/move.ts";
import { anchorHere } from "./phases/rescue.ts";
import { putCharacter } from "./put.ts";
import { loadBody } from "./solver/body.ts";
import { extendPath } from "./solver/resolve.ts";
import type { Stage } from "./stage.ts";
import { startStep, stepFree } from "./step.ts";
import { forgiveSlope, putUp, takeUp, takeUpAtAnchor, tiltInSeat, turnUp } from "./tilt.ts";

export interface ConditionRules {
  /** The tick of a body that is stunned, or is not free. */
  step(stage: Stage, character: Character): void;
  /** Takes a body along with the mesh that it holds on to, unless its features have let go. */
  keepCarrier(step: Step): void;
  growTaller: typeof growTaller;
  growWider: typeof growWider;
  turnUp: typeof turnUp;
  forgiveSlope: typeof forgiveSlope;
  takeUp: typeof takeUp;
  takeUpAtAnchor: typeof takeUpAtAnchor;
  takeReins: typeof takeReins;
  readDriverControls: typeof readDriverControls;
  isRiding: typeof isRiding;
  amendPose: typeof amendPose;
}

const NOWHERE = /* @__PURE__ */ vec3();

/** For a body that is attached to a place in the world. */
function moveToAnchor({ solver: { body, resolve } }: Stage, character: Character): void {
  const { state, settings } = character;
  copyVec3(body.centre, toOwnFrame(state.position, state.anchor, character)).y += settings.radius;
  extendPath(resolve, body.centre);
}

/** A feature has let go of its seat, and left the body where it is to stand. */
function setDown(stage: Stage, character: Character): void {
  putCharacter(stage, character, character.state.position, {});
  anchorHere(stage, character);
}

/** A held body makes no move of its own and keeps its support. An attached one goes where its mesh or mount goes. */
function stepHeld(stage: Stage, character: Character): void {
  const step = startStep(stage, character);
  character.hits.count = 0;
  if (character.state.walls.length > 0) character.state.walls.length = 0;
  const isAttached = character.state.hold === "attached";
  const seat = isAttached ? findGroundMesh(stage, character) : null;
  const mount = findMount(stage, character);
  if (seat) tiltInSeat(step, seat);
  if (mount) putUp(character, mount.state.up);
  enterFrame(stage, character);
  loadBody(stage, character);
  if (isAttached) runStunTimer(step);
  if (isAttached && !seat && !mount) moveToAnchor(stage, character);
  if (seat) stage.riding?.carrySeated(stage, character, seat);
  if (mount && mount.state.hold !== "unplaced") carryRider(stage, character, mount);
  commitHeld(stage, character);
  leaveFrame(stage, character);
  measureSpeed(character, NOWHERE, stage.tickRate);
  character.runner?.finish(step);
  if (isAttached && character.state.hold === "free") setDown(stage, character);
}

/** One that is attached to neither a mesh nor a mount is fixed in the world. */
function hasLostSeat(stage: Stage, character: Character): boolean {
  const { groundMesh, groundCharacter } = character.state;
  return groundCharacter > 0 ? !findMount(stage, character) : groundMesh !== 0 && !findGroundMesh(stage, character);
}

/** An unplaced body has no tick, and a remote one has its own in remote.ts. */
function stepByHold(stage: Stage, character: Character): void {
  const { state } = character;
  if (state.hold === "attached" && hasLostSeat(stage, character)) state.hold = "free";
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

function stepInCondition(stage: Stage, character: Character): void {
  if (character.state.stunTime > 0 && character.state.hold !== "remote") stepStunned(stage, character);
  else stepByHold(stage, character);
}

function keepCarrier({ world, character, holdsOn }: Step): void {
  if (holdsOn) world.riding?.followCarrier(world, character);
  else leaveCarrier(character.state);
}

const CONDITION_RULES: ConditionRules = {
  step: stepInCondition,
  keepCarrier,
  growTaller,
  growWider,
  turnUp,
  forgiveSlope,
  takeUp,
  takeUpAtAnchor,
  takeReins,
  readDriverControls,
  isRiding,
  amendPose,
};

/** Call before holding, stunning, resizing or tilting a character, or giving it features or a state from elsewhere. */
export function allowConditions(stage: Stage): void {
  stage.conditions = CONDITION_RULES;
}
