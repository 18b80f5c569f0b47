// Takes the body through the tick's displacement, among characters and meshes, and measures what came of it.
import { addVec3, copyVec3, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../character.ts";
import { jostle } from "../crowd/jostle.ts";
import type { Step } from "../features/feature.ts";
import { isGrounded, storeBody } from "../solver/body.ts";
import { sweep } from "../solver/sweep.ts";
import { findConveyorVelocity } from "./ground.ts";

/** Seconds. */
const SPEED_SMOOTHING = 0.2;
/** Metres per second below which the smoothed speed of a body at rest is cut to zero. */
const NO_SPEED = 0.01;

const start = vec3();
const conveyed = vec3();
const move = vec3();

/** A landing happens partway through a tick, before all of that tick's gravity has acted. */
function rewindImpact({ character, gravity, seconds }: Step, moved: Vec3): void {
  const { velocity } = character.state;
  if (velocity.y >= 0 || velocity.y <= -character.settings.maxFallSpeed) return;
  const before = velocity.y + gravity * seconds;
  const square = before * before - 2 * gravity * moved.y;
  velocity.y = Math.max(velocity.y, 0 - Math.sqrt(Math.max(0, square)));
}

/** `own` is the horizontal move that the body made by itself. */
export function measureSpeed({ state }: Character, own: Vec3, tickRate: number): void {
  state.speed = Math.sqrt(own.x * own.x + own.z * own.z) * tickRate;
  const smooth = state.smoothSpeed + (state.speed - state.smoothSpeed) / (SPEED_SMOOTHING * tickRate + 1);
  state.smoothSpeed = state.speed === 0 && smooth < NO_SPEED ? 0 : smooth;
}

/** Completes the resolve. Returns whether another character touched the body. */
export function moveBody(step: Step): boolean {
  const { world, character, displacement, seconds } = step;
  const { solver } = world;
  const { body, resolve, ride } = solver;
  const { moved } = resolve;
  const stood = isGrounded(solver);
  findConveyorVelocity(conveyed, world, character);
  move.x = displacement.x + conveyed.x * seconds;
  move.y = displacement.y - ride.lift;
  move.z = displacement.z + conveyed.z * seconds;
  const isTouched = world.grid.isActive && character.settings.blocksCharacters && jostle(world, character, move);

  copyVec3(start, body.centre);
  // Only hooks read `wanted`.
  if (world.hasCommitHooks === true) addVec3(resolve.wanted, start, move).y -= character.settings.radius;
  resolve.hasStood = stood;
  if (ride.crusher === null) sweep(solver, move);
  else world.riding?.sweepCrushed(solver, character, move);
  subtractVec3(moved, body.centre, start);
  if (!stood && isGrounded(solver)) rewindImpact(step, moved);
  storeBody(solver, character);

  // Being carried or shoved is not walking.
  move.x = moved.x - conveyed.x * seconds;
  move.z = moved.z - conveyed.z * seconds;
  const isShorter =
    move.x * move.x + move.z * move.z < displacement.x * displacement.x + displacement.z * displacement.z;
  const isAllItsOwn = !isTouched && conveyed.x === 0 && conveyed.z === 0;
  measureSpeed(character, isShorter || isAllItsOwn ? move : displacement, world.tickRate);
  return isTouched;
}
