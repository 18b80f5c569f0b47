// Turns input into velocity and displacement. Motion is integrated exactly, so that the tick rate changes nothing.

import { findYaw, TURN } from "../../base/trig.ts";
import { copyVec3, vec3, zeroVec3 } from "../../base/vector.ts";
import type { Surface } from "../../collision/surface.ts";
import type { CharacterState } from "../character.ts";
import type { Step } from "../features/feature.ts";
import { DEFAULT_SETTINGS } from "../settings.ts";
import { emitEvent } from "../stage.ts";
import { isCarried, leaveCarrier } from "./carrier.ts";
import { breakFall } from "./fall.ts";

const JUMP_BUTTON = 1;
/** Metres per second away from the ground, above which a body lets go of it. */
const TAKE_OFF_SPEED = 0.01;
/** The share of its jump speed by which a body outruns the ramp that it is climbing, at least. */
const MIN_RAMP_CLEARANCE = 0.25;
/** Metres per second squared at which a stunned body skids to a halt. */
const STUN_BRAKING = 15;
/** Timers are sums of ticks, so they end a rounding error away from zero. */
const NO_TIME = 1e-9;
/** Metres per second. A wish that points back by no more than this is to the side, but for rounding. */
const ABEAM = 1e-6;

/** Metres per second. Any less is rounding. */
const MIN_LAUNCH = 0.01;

const change = vec3();
/** The level velocity that a body has, besides that of what it stands on or jumped from. */
const own = { x: 0, z: 0, speed: 0 };

/** It began the tick on the ground, and nothing has made it let go since. */
function isStanding({ world, character }: Step): boolean {
  return character.state.support === "ground" && world.solver.resolve.ground.hasPlane === true;
}

/** Lets go of the ground if an impulse, a bounce or a feature has sent the body upward. */
function takeOffIfRising({ world, character: { state } }: Step): void {
  if (state.support !== "ground" || state.velocity.y <= TAKE_OFF_SPEED) return;
  const { velocity: v, groundNormal: n } = state;
  if (v.x * n.x + v.y * n.y + v.z * n.z <= TAKE_OFF_SPEED) return;
  world.solver.resolve.ground.hasPlane = false;
  state.coyoteTime = 0;
}

/** Fills the step with what the input asks for, before features have their say. */
function readIntent(step: Step, surface: Surface | null): void {
  const { input, state, settings } = step.character;
  const { move, face } = input;
  const { wish } = step;
  const square = move.x * move.x + move.z * move.z;
  const isStunned = state.stunTime > 0;
  const scale = square > 1 ? settings.speed / Math.sqrt(square) : settings.speed;
  wish.x = move.x * scale;
  wish.y = 0;
  wish.z = move.z * scale;
  copyVec3(step.facing, face.x !== 0 || face.z !== 0 ? face : wish);

  const stands = isStanding(step);
  const friction = stands && surface !== null ? surface.friction : 1;
  let acceleration = stands ? settings.acceleration : settings.airAcceleration;
  if (friction < 1 && acceleration === Infinity) acceleration = DEFAULT_SETTINGS.acceleration;
  step.acceleration = (isStunned ? STUN_BRAKING : acceleration) * friction;
  step.gravity = step.world.gravity * settings.gravityScale;
  step.flies = false;
  step.passesOneWay = false;

  if (isStunned) state.jumpBufferTime = 0;
  else if (step.pressed & JUMP_BUTTON) state.jumpBufferTime = settings.jumpBufferTime + 2 * NO_TIME;
  step.wantsJump = state.jumpBufferTime > 0;
  step.canJump = !isStunned && (stands || state.coyoteTime > 0);
  step.jumpSpeed = settings.jumpSpeed;
}

function runTimersAndJump(step: Step): void {
  const { character } = step;
  const { resolve } = step.world.solver;
  const { state, settings, input } = character;
  const { velocity } = state;
  const { seconds } = step;
  if (step.wantsJump && step.canJump && step.jumpSpeed > 0) {
    const n = state.groundNormal;
    const climbRate =
      state.support === "ground" && !state.onEdge ? -(velocity.x * n.x + velocity.z * n.z) / n.y : -Infinity;
    const thrown = resolve.ground.hasPlane ? 0 : velocity.y;
    // In the air it jumps from the frame of the lift that it left, as it steers in that frame.
    const jumpSpeed = step.jumpSpeed + (isCarried(state) ? 0 : state.groundVelocity.y);
    velocity.y = Math.max(jumpSpeed, climbRate + MIN_RAMP_CLEARANCE * step.jumpSpeed, thrown);
    resolve.ground.hasPlane = false;
    state.isJumping = true;
    state.peakY = state.position.y;
    state.fallTime = 0;
    state.coyoteTime = 0;
    step.wantsJump = false;
    emitEvent(step.world, "jump", { character });
  } else if (state.isJumping && (velocity.y <= 0 || !input.jump || state.support === "ground")) {
    if (velocity.y > 0 && state.support !== "ground") velocity.y *= 1 - settings.jumpCut;
    state.isJumping = false;
  }
  state.jumpBufferTime =
    step.wantsJump && state.jumpBufferTime > seconds + NO_TIME ? state.jumpBufferTime - seconds : 0;
  state.coyoteTime = state.coyoteTime > seconds + NO_TIME ? state.coyoteTime - seconds : 0;
  runStunTimer(step);
}

export function runStunTimer({ character: { state }, seconds }: Step): void {
  state.stunTime = state.stunTime > seconds + NO_TIME ? state.stunTime - seconds : 0;
}

function measureOwnSpeed(state: CharacterState): void {
  const { velocity, groundVelocity } = state;
  own.x = isCarried(state) ? velocity.x : velocity.x - groundVelocity.x;
  own.z = isCarried(state) ? velocity.z : velocity.z - groundVelocity.z;
  own.speed = Math.sqrt(own.x * own.x + own.z * own.z);
}

/** Speed that steering did not give is a launch, whatever gave it. A collision turns a launch with the body. */
function watchForLaunch(state: CharacterState): void {
  const { launch } = state;
  const isTurned = (launch.x !== 0 || launch.z !== 0) && state.walls.length > 0;
  measureOwnSpeed(state);
  if (own.speed === 0 || (own.speed <= state.steeredSpeed + MIN_LAUNCH && !isTurned)) return;
  launch.x = own.x / own.speed;
  launch.z = own.z / own.speed;
}

export function halt({ velocity, launch }: CharacterState): void {
  zeroVec3(velocity);
  zeroVec3(launch);
}

/** In the air, only pulling back takes speed from a launch. Any other input can still add to it, or steer aside. */
function spareLaunch({ wish, character }: Step): void {
  const { launch } = character.state;
  const braking = -(change.x * launch.x + change.z * launch.z);
  if (braking <= 0 || wish.x * launch.x + wish.z * launch.z < -ABEAM) return;
  change.x += launch.x * braking;
  change.z += launch.z * braking;
}

/** Finds the change that would give the wished velocity. */
function findChange(step: Step): void {
  const { state } = step.character;
  const { velocity, groundVelocity, groundNormal: n, support } = state;
  const { wish } = step;
  const stands = isStanding(step);
  change.x = wish.x - velocity.x;
  change.y = step.flies ? wish.y - velocity.y : 0;
  change.z = wish.z - velocity.z;
  // With instant control, letting go takes back the speed that the input gave. Any other speed is kept.
  const letsGo = state.isSteering === true && step.acceleration === Infinity && support !== "steep";
  state.isSteering = wish.x !== 0 || wish.z !== 0;
  if (stands || step.flies) return;
  if (!state.isSteering && !letsGo) {
    zeroVec3(change);
    return;
  }
  // Steering is relative to the platform that it jumped from.
  if (!isCarried(state)) {
    change.x += groundVelocity.x;
    change.z += groundVelocity.z;
  }
  spareLaunch(step);

  const braking = support === "steep" && velocity.y <= 0 ? -(change.x * n.x + change.z * n.z) : 0;
  if (braking <= 0) return;
  const share = braking / (n.x * n.x + n.z * n.z);
  change.x += n.x * share;
  change.z += n.z * share;
}

/** Steers, applies gravity, and leaves the tick's displacement in the step. */
function accelerate(step: Step): void {
  const { character } = step;
  const { resolve } = step.world.solver;
  const { velocity } = character.state;
  const { seconds, acceleration, displacement, gravity } = step;
  findChange(step);
  const size = Math.sqrt(change.x * change.x + change.y * change.y + change.z * change.z);
  const needed = size > 0 ? size / acceleration : 0;
  const share = needed > seconds ? seconds / needed : 1;
  const lag = (share * Math.min(needed, seconds)) / 2;
  velocity.x += change.x * share;
  velocity.y += change.y * share;
  velocity.z += change.z * share;
  displacement.x = velocity.x * seconds - change.x * lag;
  displacement.y = velocity.y * seconds - change.y * lag;
  displacement.z = velocity.z * seconds - change.z * lag;

  if (share === 1 && isStanding(step)) zeroVec3(character.state.launch);
  resolve.isHeldUp = step.flies || gravity <= 0;
  if (step.flies && step.wish.y > 0) resolve.ground.hasPlane = false;
  if (isStanding(step)) return;
  const fallen = Math.max(velocity.y - gravity * seconds, Math.min(velocity.y, -character.settings.maxFallSpeed));
  displacement.y += ((fallen - velocity.y) * seconds) / 2;
  velocity.y = fallen;
}

function turn(step: Step): void {
  const { state, settings, cache } = step.character;
  const { facing } = cache;
  const { x, z } = step.facing;
  if (x === 0 && z === 0) return;
  if (x !== facing.x || z !== facing.z) {
    facing.x = x;
    facing.z = z;
    findYaw(facing);
  }
  if (state.yaw === facing.yaw) return;
  const most = settings.turnSpeed * step.seconds;
  const left = facing.yaw - state.yaw - TURN * Math.round((facing.yaw - state.yaw) / TURN);
  const yaw = state.yaw + (left > 0 ? most : -most);
  state.yaw = Math.abs(left) <= most ? facing.yaw : yaw - TURN * Math.round(yaw / TURN);
}

/** Turns the input, as features amend it, into the tick's velocity, facing and displacement. */
export function steer(step: Step, surface: Surface | null): void {
  const { world, character, displacement } = step;
  const { state, runner } = character;
  if (surface !== null && surface.bounce > 0 && state.support === "ground") {
    state.velocity.y = Math.max(state.velocity.y, surface.bounce);
    emitEvent(world, "bounce", { character });
  }
  takeOffIfRising(step);
  readIntent(step, surface);
  if (runner !== null) {
    const { y } = state.velocity;
    runner.steer(step);
    if (state.velocity.y !== y) takeOffIfRising(step);
    if (state.velocity.y > y || step.gravity < world.gravity * character.settings.gravityScale)
      breakFall(world, character);
  }
  world.solver.candidates.passesOneWay = step.passesOneWay;
  runTimersAndJump(step);
  if (state.carrier !== 0 && step.holdsOn) world.riding?.followCarrier(world, character);
  else if (state.carrier !== 0) leaveCarrier(state);
  watchForLaunch(state);
  accelerate(step);
  turn(step);
  if (runner !== null) {
    const { y } = displacement;
    runner.move(step);
    if (displacement.y > Math.max(0, y)) world.solver.resolve.ground.hasPlane = false;
  }
  measureOwnSpeed(state);
  // What it had in flight or in water, it is launched with as that ends.
  state.steeredSpeed = step.flies ? 0 : own.speed;
}
