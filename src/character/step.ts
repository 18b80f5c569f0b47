import { ignoreMoving } from "../collision/candidates.ts";
import type { Mesh } from "../collision/mesh.ts";
import { isPlain, type Surface } from "../collision/surface.ts";
import { addVec3, copyVec3, isSameVec3, isZeroVec3, subtractVec3, type Vec3, vec3 } from "../math/vector.ts";
import { changesNothing, isAtRest, noteStillness } from "./cache.ts";
import type { Character } from "./character.ts";
import { isCrowded, jostle } from "./crowd/jostle.ts";
import { followHead } from "./crowd/stack.ts";
import { rememberView, smoothSteps } from "./draw.ts";
import { openStep, step } from "./features/feature.ts";
import { createInput, readButtons } from "./input.ts";
import { noteJam, repeatJam } from "./jam.ts";
import { commit } from "./phases/commit.ts";
import { findConveyorVelocity, findGroundMesh, findSurface } from "./phases/ground.ts";
import { growTaller, growWider } from "./phases/growth.ts";
import { followWithAnchor, watchForFallOut } from "./phases/rescue.ts";
import { accelerate, readIntent, runStunTimer, runTimersAndJump, takeOffIfRising, turn } from "./phases/steer.ts";
import { findRidingRules, ride } from "./riding/rules.ts";
import { body, isGrounded, loadBody, resolve, storeBody } from "./solver/body.ts";
import { escapeOverlap, isOverlapping } from "./solver/escape.ts";
import { sweep } from "./solver/sweep.ts";
import { emitEvent, type Stage } from "./stage.ts";

/** Seconds. */
const SPEED_SMOOTHING = 0.2;
/** Metres per second below which the smoothed speed of a body at rest is cut to zero. */
const NO_SPEED = 0.01;
const NOWHERE = vec3();

const ownStart = vec3();
const conveyed = vec3();
const moved = vec3();
const move = vec3();

export function beginStep(stage: Stage, character: Character): void {
  const { state } = character;
  const buttons = readButtons(character);
  openStep(stage, character);
  step.seconds = 1 / stage.tickRate;
  step.pressed = buttons & ~state.buttons;
  state.buttons = buttons;
  character.rig?.clampAxes();
  character.rig?.start();
}

/** Returns false if the body is inside something and there is no room anywhere near. */
function freeFromStillMeshes({ scene }: Stage, { cache, state }: Character): boolean {
  const isKnownClear =
    cache.clearVersion === scene.version &&
    cache.clearHeight === state.height &&
    isSameVec3(cache.clearAt, state.position);
  if (isKnownClear) return true;
  cache.jam.isKnown = false;
  ignoreMoving(true);
  const isFree = !isOverlapping() || escapeOverlap();
  ignoreMoving(false);
  return isFree;
}

function steer(character: Character, surface: Surface | null): void {
  const { state, rig } = character;
  if (surface !== null && surface.bounce > 0 && state.support === "ground") {
    state.velocity.y = Math.max(state.velocity.y, surface.bounce);
    emitEvent(step.world, "bounce", { character });
  }
  takeOffIfRising(character);
  readIntent(character, surface);
  if (rig !== null) {
    const { y } = state.velocity;
    rig.steer();
    if (state.velocity.y !== y) takeOffIfRising(character);
  }
  runTimersAndJump(character);
  accelerate(character);
  turn(character);
  if (rig !== null) {
    const { y } = step.displacement;
    rig.move();
    if (step.displacement.y > Math.max(0, y)) resolve.ground.hasPlane = false;
  }
}

/** A landing happens partway through a tick, before all of that tick's gravity has acted. */
function rewindImpact({ state: { velocity }, settings }: Character): void {
  if (velocity.y <= -settings.maxFallSpeed) return;
  const before = velocity.y + step.gravity * step.seconds;
  const square = before * before - 2 * step.gravity * moved.y;
  if (velocity.y < 0) velocity.y = Math.max(velocity.y, 0 - Math.sqrt(Math.max(0, square)));
}

/** `own` is the horizontal move that the body made by itself. */
export function measureSpeed({ state }: Character, own: Vec3, tickRate: number): void {
  state.speed = Math.sqrt(own.x * own.x + own.z * own.z) * tickRate;
  const smooth = state.smoothSpeed + (state.speed - state.smoothSpeed) / (SPEED_SMOOTHING * tickRate + 1);
  state.smoothSpeed = state.speed === 0 && smooth < NO_SPEED ? 0 : smooth;
}

/** Returns whether another character touched it. */
function moveBody(stage: Stage, character: Character): boolean {
  const { displacement, seconds } = step;
  const stood = isGrounded();
  findConveyorVelocity(conveyed, stage, character);
  move.x = displacement.x + conveyed.x * seconds;
  move.y = displacement.y - ride.lift;
  move.z = displacement.z + conveyed.z * seconds;
  const isTouched = stage.crowd.isActive && character.settings.blocksCharacters && jostle(stage, character, move);

  copyVec3(ownStart, body.centre);
  if (stage.probe !== null) addVec3(resolve.wanted, ownStart, move).y -= character.settings.radius;
  resolve.hasStood = stood;
  if (ride.crusher !== null) findRidingRules(stage)?.sweepCrushed(character, move);
  else if (!repeatJam(character, move)) sweep(move);
  subtractVec3(moved, body.centre, ownStart);
  if (stood && isZeroVec3(moved)) noteJam(character, move);
  if (!stood && isGrounded()) rewindImpact(character);

  // Being carried or shoved is not walking.
  move.x = moved.x - conveyed.x * seconds;
  move.z = moved.z - conveyed.z * seconds;
  const isShorter =
    move.x * move.x + move.z * move.z < displacement.x * displacement.x + displacement.z * displacement.z;
  measureSpeed(
    character,
    isShorter || (!isTouched && conveyed.x === 0 && conveyed.z === 0) ? move : displacement,
    stage.tickRate,
  );
  return isTouched;
}

function rememberGround(stage: Stage, character: Character): void {
  const { state, settings } = character;
  if (state.support !== "ground") return;
  state.coyoteTime = settings.coyoteTime;
  followWithAnchor(stage, character);
}

function stepFree(stage: Stage, character: Character): void {
  const { state, cache } = character;
  ride.travel = 0;
  ride.lift = 0;
  ride.crusher = null;
  const riding = findRidingRules(stage);
  const isNearMover = riding?.findNear(stage, character) === true;
  const mayRest = !isNearMover && isAtRest(stage, character);
  if (mayRest && !(stage.crowd.isActive && character.settings.blocksCharacters && isCrowded(stage, character))) return;

  rememberView(character);
  const { height } = state;
  beginStep(stage, character);
  if (state.height !== height || state.heightOwed > 0) growTaller(stage, character, height, step.seconds);
  loadBody(stage, character);
  const isFree = freeFromStillMeshes(stage, character);
  if (isNearMover) {
    cache.jam.isKnown = false;
    riding.ride(stage, character);
  } else state.pressedBy = 0;
  state.crushedBy = (ride.crusher as Mesh | null)?.id ?? 0;
  if (state.groundCharacter > 0) followHead(stage, character);
  if (state.radiusOwed > 0 && growWider(character)) cache.jam.isKnown = false;

  const surface = stage.scene.isPlain === true ? null : findSurface(stage, character);
  steer(character, surface);
  const isTouched = moveBody(stage, character);
  storeBody(character);
  const isAlone = !isNearMover && !isTouched && changesNothing(character, resolve);
  if (!isAlone) cache.jam.isKnown = false;
  commit(stage, character, resolve);

  smoothSteps(character, moved, step.supportBefore === "ground" && state.support === "ground", stage.tickRate);
  rememberGround(stage, character);
  copyVec3(cache.clearAt, state.position);
  cache.clearHeight = state.height;
  cache.clearVersion = isFree ? stage.scene.version : -1;
  character.rig?.finish();
  stage.probe?.(character, resolve, "finished");
  watchForFallOut(stage, character);
  noteStillness(character, isAlone && (surface === null || isPlain(surface)));
}

/** A held body makes no move of its own and keeps its support. An attached one goes where its mesh goes. */
function stepHeld(stage: Stage, character: Character, seat: Mesh | null): void {
  rememberView(character);
  character.hits.count = 0;
  character.cache.jam.isKnown = false;
  beginStep(stage, character);
  if (seat) runStunTimer(character.state);
  if (seat) findRidingRules(stage)?.carrySeated(stage, character, seat);
  measureSpeed(character, NOWHERE, stage.tickRate);
  character.rig?.finish();
}

function stepByHold(stage: Stage, character: Character): void {
  const { state } = character;
  const seat = state.hold === "attached" ? findGroundMesh(stage, character) : null;
  if (seat === null && state.hold === "attached") state.hold = "free";
  if (state.hold === "free") stepFree(stage, character);
  else if (seat || state.hold === "frozen") stepHeld(stage, character, seat);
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

/** Advances one character by one tick, for players, prediction, NPCs and replays alike. */
export function advanceCharacter(stage: Stage, character: Character): void {
  if (character.state.stunTime > 0 && character.state.hold !== "remote") stepStunned(stage, character);
  else stepByHold(stage, character);
}
