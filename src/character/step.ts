import type { Mesh } from "../collision/mesh.ts";
import { ignoreMoving } from "../collision/nearby.ts";
import { isPlain, type Surface } from "../collision/surface.ts";
import { MAX_COORDINATE } from "../math/check.ts";
import { addVec3, copyVec3, isSameVec3, isZeroVec3, subtractVec3, type Vec3, vec3, zeroVec3 } from "../math/vector.ts";
import { body, isGrounded, loadBody, resolve, storeBody } from "./body.ts";
import type { Character } from "./character.ts";
import { commit } from "./commit.ts";
import { accelerate, readIntent, runTimersAndJump, takeOffIfRising, turn } from "./control.ts";
import { rememberView, smoothSteps } from "./draw.ts";
import { escapeOverlap, isOverlapping } from "./escape.ts";
import { openStep, step } from "./feature.ts";
import { findConveyorVelocity, findGroundMesh, findSurface, isOnMover } from "./ground.ts";
import { readButtons } from "./input.ts";
import { noteJam, repeatJam } from "./jam.ts";
import { isCrowded, jostle } from "./jostle.ts";
import { placeCharacter } from "./place.ts";
import { changesNothing, isAtRest, noteStillness } from "./rest.ts";
import { findRidingRules, ride } from "./riding.ts";
import { emitEvent, type Stage } from "./stage.ts";
import { sweep } from "./sweep.ts";

/** Seconds. */
const SPEED_SMOOTHING = 0.2;
/** Metres per second below which the smoothed speed of a body at rest is cut to zero. */
const NO_SPEED = 0.01;
const DEEPEST = -MAX_COORDINATE / 2;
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
function rewindImpact({ state: { velocity } }: Character): void {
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
  if (!state.onEdge && !isOnMover(stage, character)) copyVec3(state.anchor, state.position);
}

function watchForFallOut(stage: Stage, character: Character): void {
  const { state, settings } = character;
  const wasOut = state.hasFallenOut;
  // A body left to fall for days must not leave the range of coordinates, which would stop the whole world.
  if (state.position.y < DEEPEST) state.position.y = DEEPEST;
  // A lift may go lower than the default limit could know.
  state.hasFallenOut = state.position.y < stage.fallLimit && !isOnMover(stage, character);
  if (wasOut || !state.hasFallenOut) return;
  const rescued = settings.rescue && state.anchor.y >= stage.fallLimit;
  emitEvent(stage, "fellOut", { character, position: copyVec3(vec3(), state.position), rescued });
  if (!rescued) return;
  zeroVec3(state.velocity);
  placeCharacter(stage, character, state.anchor);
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
  beginStep(stage, character);
  loadBody(stage, character);
  const isFree = freeFromStillMeshes(stage, character);
  if (isNearMover) {
    cache.jam.isKnown = false;
    riding.ride(stage, character);
  }
  state.crushedBy = (ride.crusher as Mesh | null)?.id ?? 0;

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
  if (seat) findRidingRules(stage)?.carrySeated(stage, character, seat);
  measureSpeed(character, NOWHERE, stage.tickRate);
  character.rig?.finish();
}

/** Advances one character by one tick, for players, prediction, NPCs and replays alike. */
export function advanceCharacter(stage: Stage, character: Character): void {
  const { state } = character;
  const seat = state.hold === "attached" ? findGroundMesh(stage, character) : null;
  if (seat === null && state.hold === "attached") state.hold = "free";
  if (state.hold === "free") stepFree(stage, character);
  else if (seat || state.hold === "frozen") stepHeld(stage, character, seat);
}
