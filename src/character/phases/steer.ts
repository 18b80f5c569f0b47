// Turns input into velocity, facing and displacement. The features' `steer` and `move` run here.

import { findYaw, TURN } from "../../base/trig.ts";
import { copyVec3 } from "../../base/vector.ts";
import type { Surface } from "../../collision/surface.ts";
import type { Step } from "../features/feature.ts";
import { toOwnFrame } from "../frame.ts";
import { DEFAULT_SETTINGS } from "../settings.ts";
import { emitEvent, getGravity } from "../stage.ts";
import { accelerate } from "./accelerate.ts";
import { isStanding } from "./ground.ts";
import { readJump, runTimersAndJump, takeOffIfRising } from "./jump.ts";
import { noteSteeredSpeed, watchForLaunch } from "./launch.ts";

/** Metres per second squared at which a stunned body skids to a halt. */
const STUN_BRAKING = 15;

/** Fills the step with what the input asks for, before features have their say. */
function readIntent(step: Step, surface: Surface | null): void {
  const { world, character, wish, facing } = step;
  const { input, state, settings } = character;
  const move = toOwnFrame(wish, input.move, character);
  const square = move.x * move.x + move.z * move.z;
  const isStunned = state.stunTime > 0;
  const scale = square > 1 ? settings.speed / Math.sqrt(square) : settings.speed;
  wish.x = move.x * scale;
  wish.y = 0;
  wish.z = move.z * scale;
  toOwnFrame(facing, input.face, character);
  if (facing.x === 0 && facing.z === 0) copyVec3(facing, wish);

  const stands = isStanding(step);
  const friction = stands && surface !== null ? surface.friction : 1;
  let acceleration = stands ? settings.acceleration : settings.airAcceleration;
  // No share of an infinite acceleration would slip on ice.
  if (friction < 1 && acceleration === Infinity) acceleration = DEFAULT_SETTINGS.acceleration;
  step.acceleration = (isStunned ? STUN_BRAKING : acceleration) * friction;
  step.gravity = getGravity(world, character);
  step.flies = false;
  step.passesOneWay = false;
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
  // `wrapAngle` is written out twice, so that no fraction crosses a call.
  const left = facing.yaw - state.yaw - TURN * Math.round((facing.yaw - state.yaw) / TURN);
  const yaw = state.yaw + (left > 0 ? most : -most);
  state.yaw = Math.abs(left) <= most ? facing.yaw : yaw - TURN * Math.round(yaw / TURN);
}

/** Turns the input, as features amend it, into the tick's velocity, facing and displacement. */
export function steer(step: Step, surface: Surface | null): void {
  const { world, character } = step;
  const { state, runner } = character;
  if (surface !== null && surface.bounce > 0 && state.support === "ground") {
    state.velocity.y = Math.max(state.velocity.y, surface.bounce);
    emitEvent(world, "bounce", { character });
  }
  takeOffIfRising(step);
  readIntent(step, surface);
  readJump(step);
  if (runner !== null) runner.amendSteering(step, runner);
  world.solver.candidates.passesOneWay = step.passesOneWay;
  runTimersAndJump(step);
  if (state.carrier !== 0) world.conditions?.keepCarrier(step);
  watchForLaunch(state);
  accelerate(step);
  turn(step);
  if (runner !== null) runner.amendMove(step, runner);
  noteSteeredSpeed(step);
}
