// Leaving the ground, by a jump or a push, and the timers that decide whether a jump is allowed.

import type { Step } from "../features/feature.ts";
import { emitEvent } from "../stage.ts";
import { isCarried } from "./carrier.ts";
import { isStanding } from "./ground.ts";

/** Its bit in `step.pressed`. */
const JUMP_BUTTON = 1;
/** Metres per second away from the ground, above which a body lets go of it. */
const TAKE_OFF_SPEED = 0.01;
/** The share of its jump speed by which a body outruns the ramp that it is climbing, at least. */
const MIN_RAMP_CLEARANCE = 0.25;
/** Timers are sums of ticks, so they end a rounding error away from zero. */
const NO_TIME = 1e-9;

/** Lets go of the ground if an impulse, a bounce or a feature has sent the body upward. */
export function takeOffIfRising({ world, character: { state } }: Step): void {
  if (state.support !== "ground" || state.velocity.y <= TAKE_OFF_SPEED) return;
  const { velocity: v, groundNormal: n } = state;
  if (v.x * n.x + v.y * n.y + v.z * n.z <= TAKE_OFF_SPEED) return;
  world.solver.resolve.ground.hasPlane = false;
  state.coyoteTime = 0;
}

/** Fills in the step's jump, before features have their say. */
export function readJump(step: Step): void {
  const { state, settings } = step.character;
  const isStunned = state.stunTime > 0;
  if (isStunned) state.jumpBufferTime = 0;
  // A little is added, so that a press counts in its own tick even with no buffer.
  else if (step.pressed & JUMP_BUTTON) state.jumpBufferTime = settings.jumpBufferTime + 2 * NO_TIME;
  step.wantsJump = state.jumpBufferTime > 0;
  step.canJump = !isStunned && (state.coyoteTime > 0 || isStanding(step));
  step.jumpSpeed = settings.jumpSpeed;
}

function jump(step: Step): void {
  const { world, character } = step;
  const { ground } = world.solver.resolve;
  const { state } = character;
  const { velocity, groundNormal: n } = state;
  const isOnFace = state.support === "ground" && !state.onEdge;
  const climbRate = isOnFace ? -(velocity.x * n.x + velocity.z * n.z) / n.y : -Infinity;
  // A jump never slows a body that a bounce or an impulse has thrown up faster.
  const thrown = ground.hasPlane ? 0 : velocity.y;
  // In the air it jumps from the frame of the lift that it left, as it steers in that frame.
  const jumpSpeed = step.jumpSpeed + (isCarried(state) ? 0 : state.groundVelocity.y);
  velocity.y = Math.max(jumpSpeed, climbRate + MIN_RAMP_CLEARANCE * step.jumpSpeed, thrown);
  ground.hasPlane = false;
  state.isJumping = true;
  state.peakY = state.position.y;
  state.fallTime = 0;
  state.coyoteTime = 0;
  step.wantsJump = false;
  emitEvent(world, "jump", { character });
}

/** A jump is over at its top or on the ground. Letting go of the button before that cuts it short. */
function watchForJumpEnd({ character: { state, settings, input } }: Step): void {
  const isRising = state.velocity.y > 0 && state.support !== "ground";
  if (isRising && input.jump) return;
  if (isRising) state.velocity.y *= 1 - settings.jumpCut;
  state.isJumping = false;
}

export function runTimersAndJump(step: Step): void {
  const { seconds } = step;
  const { state } = step.character;
  if (step.wantsJump && step.canJump && step.jumpSpeed > 0) jump(step);
  else if (state.isJumping) watchForJumpEnd(step);
  state.jumpBufferTime =
    step.wantsJump && state.jumpBufferTime > seconds + NO_TIME ? state.jumpBufferTime - seconds : 0;
  state.coyoteTime = state.coyoteTime > seconds + NO_TIME ? state.coyoteTime - seconds : 0;
  runStunTimer(step);
}

export function runStunTimer({ character: { state }, seconds }: Step): void {
  state.stunTime = state.stunTime > seconds + NO_TIME ? state.stunTime - seconds : 0;
}
