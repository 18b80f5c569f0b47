// One crate's own move in a tick, once its platform has carried it: slide, and then settle, fall or float.

import { rotateVec3 } from "../../base/pose.ts";
import {
  addScaled,
  addVec3,
  clamp,
  copyVec3,
  dot,
  flatten,
  isZeroVec3,
  lengthOf,
  scaleVec3,
  subtractVec3,
  type Vec3,
  vec3,
  zeroVec3,
} from "../../base/vector.ts";
import { addMeshVelocity } from "../../character/riding/mesh-velocity.ts";
import type { Stage } from "../../character/stage.ts";
import { findPose, surfaceAt } from "../../collision/mesh.ts";
import { PLAIN_SURFACE, type Surface } from "../../collision/surface.ts";
import { findGravity } from "../volumes/gravity.ts";
import { findWater, getWaterLevel } from "../volumes/water.ts";
import { type Crate, emitCrateEvent } from "./crate.ts";
import { type Block, FLOOR_UP, SKIN, sweepCrate } from "./probe.ts";
import { sumPushes } from "./pushes.ts";
import { CONTACT, type CrateSet } from "./set.ts";
import { type Slide, STEP_HEIGHT, shiftCrate, slideCrate } from "./slide.ts";

/** What has moved a crate in this tick, besides its platform. */
export interface Drift {
  /** Metres that other crates have shoved it. */
  readonly shoved: Vec3;
  /** Metres that the crate under it has slid. */
  readonly base: Vec3;
}

/** Metres per second squared at which a crate on ordinary ground starts and stops. */
const GRIP = 25;
/** The same in water, where it also bounds how fast it bobs. */
const WATER_GRIP = 6;
const WATER_BRAKING = 40;
/** Metres per second. */
const MAX_FALL_SPEED = 60;
const MAX_FLOAT_SPEED = 1.5;
const MIN_LANDING_SPEED = 0.5;
/** The share of the way to its waterline that a crate would cover in a second, at the speed that it takes. */
const FLOAT_RATE = 4;
/** The least share of a pull that is downward, for it to count as straight down. */
const MIN_ALIGNMENT = 0.99;
/** Metres across: the middle of its underside. */
const FOOT = 0.01;

function approach(velocity: Vec3, wanted: Readonly<Vec3>, most: number): void {
  const change = subtractVec3(vec3(), wanted, velocity);
  const size = lengthOf(change);
  if (size <= most) copyVec3(velocity, wanted);
  else addScaled(velocity, velocity, change, most / size);
}

/** What a crate rests on. With no mesh there, it is plain. */
export function findSurface({ meshes }: Stage, { state }: Crate): Surface {
  const ground = meshes.get(state.groundMesh);
  return ground ? surfaceAt(ground, state.groundTriangle) : PLAIN_SURFACE;
}

/** The velocity of the conveyor under a crate, or zero. */
export function findBelt(stage: Stage, crate: Crate): Vec3 {
  const ground = stage.meshes.get(crate.state.groundMesh);
  const pose = ground && findPose(ground);
  const belt = copyVec3(vec3(), findSurface(stage, crate).conveyor);
  return flatten(belt, pose ? rotateVec3(belt, belt, pose.rotation) : belt, stage.up);
}

/** A crate that has been shoved the way that it was going has that much less to go. */
function discount(move: Vec3, shoved: Readonly<Vec3>): Vec3 {
  const square = dot(shoved, shoved);
  return square === 0 ? move : addScaled(move, move, shoved, -clamp(dot(move, shoved) / square, 0, 1));
}

function stopAt(velocity: Vec3, normal: Readonly<Vec3>): void {
  addScaled(velocity, velocity, normal, -Math.min(0, dot(velocity, normal)));
}

/** Of the floors that hold it up alike, the one under its middle counts: a conveyor takes it from half way on. */
function restOn(stage: Stage, crate: Crate, floor: Block): void {
  const { state, size } = crate;
  const down = scaleVec3(vec3(), stage.up, -4 * SKIN);
  const middle = sweepCrate(stage, crate, state.position, down, { skipsCharacters: true }, vec3(FOOT, size.y, FOOT));
  const { mesh, triangle } = middle ?? floor;
  state.support = "ground";
  state.groundMesh = mesh?.id ?? 0;
  state.groundTriangle = triangle;
  copyVec3(state.groundVelocity, findBelt(stage, crate));
  if (mesh) addMeshVelocity(state.groundVelocity, stage, mesh, state.position);
}

/** One that is put down on a platform goes with it from the first tick. */
export function findFooting(stage: Stage, crate: Crate): void {
  const floor = sweepCrate(stage, crate, crate.state.position, scaleVec3(vec3(), stage.up, -CONTACT), {});
  if (floor && dot(floor.normal, stage.up) >= FLOOR_UP) restOn(stage, crate, floor);
}

function leaveGround({ state }: Crate): void {
  addVec3(state.velocity, state.velocity, state.groundVelocity);
  zeroVec3(state.groundVelocity);
  state.support = "air";
  state.groundMesh = 0;
  state.groundTriangle = 0;
}

/** A crate at the foot of a steep face touches both that and the floor, and may meet either first. */
function findFloorBeside(stage: Stage, crate: Crate): Block | null {
  const { size, state } = crate;
  const narrowed = vec3(Math.max(FOOT, size.x - 2 * CONTACT), size.y, Math.max(FOOT, size.z - 2 * CONTACT));
  const floor = sweepCrate(stage, crate, state.position, scaleVec3(vec3(), stage.up, -CONTACT), {}, narrowed);
  return floor && dot(floor.normal, stage.up) >= FLOOR_UP ? floor : null;
}

function slideOnGround(set: CrateSet, crate: Crate, { shoved, base }: Drift, mayShove: Slide["mayShove"]): void {
  const { world } = set;
  const { up, tickRate } = world;
  const { state } = crate;
  const { velocity } = state;
  const { friction } = findSurface(world, crate);
  approach(velocity, sumPushes(vec3(), crate), (GRIP * friction) / tickRate);
  const move = addScaled(
    vec3(),
    flatten(vec3(), base, up),
    addVec3(vec3(), velocity, findBelt(world, crate)),
    1 / tickRate,
  );
  const reach = STEP_HEIGHT + Math.max(lengthOf(move), lengthOf(shoved)) + Math.max(0, -dot(base, up));
  for (const { normal } of slideCrate(set, crate, discount(move, flatten(vec3(), shoved, up)), {
    mayShove,
    climbs: true,
  })) {
    const level = flatten(vec3(), normal, up);
    if (isZeroVec3(level)) zeroVec3(velocity);
    else stopAt(velocity, scaleVec3(level, level, 1 / lengthOf(level)));
  }

  const down = scaleVec3(vec3(), up, -reach);
  const floor = sweepCrate(world, crate, state.position, down, {});
  if (floor && dot(floor.normal, up) >= FLOOR_UP) {
    shiftCrate(set, crate, down, floor.share);
    restOn(world, crate, floor);
    return;
  }
  const beside = floor && findFloorBeside(world, crate);
  if (beside) restOn(world, crate, beside);
  else leaveGround(crate);
}

function land(stage: Stage, crate: Crate, floor: Block): void {
  const { velocity, groundVelocity } = crate.state;
  restOn(stage, crate, floor);
  const speed = -dot(subtractVec3(velocity, velocity, groundVelocity), stage.up);
  flatten(velocity, velocity, stage.up);
  if (speed >= MIN_LANDING_SPEED && !crate.isReplica) emitCrateEvent(stage, "crateLand", crate, { speed });
}

/** The velocity at which water would have a crate go, or null if it is not in as deep as it floats or can sink. */
export function findFloating(stage: Stage, { state, size, settings }: Crate): Vec3 | null {
  const { up } = stage;
  const water = findWater(stage, state.position, size.y);
  if (!water) return null;
  const depth = getWaterLevel(stage, water, state.position) - dot(state.position, up);
  const under = settings.density < 1 ? depth - settings.density * size.y : -Infinity;
  if (state.support === "ground" && under <= STEP_HEIGHT) return null;
  const rate = Math.min(FLOAT_RATE, stage.tickRate);
  const rise = Math.abs(under) < SKIN ? 0 : clamp(under * rate, -MAX_FLOAT_SPEED, MAX_FLOAT_SPEED);
  return addScaled(vec3(), flatten(vec3(), water.current, up), up, rise);
}

/** A crate cannot turn over, so only a field that pulls the world's way acts on it. */
function measureGravity(stage: Stage, { state }: Crate): number {
  const pull = findGravity(stage, state.position);
  const downward = -dot(pull, stage.up);
  return downward >= MIN_ALIGNMENT * lengthOf(pull) ? downward : stage.gravity;
}

/** Changes the velocity of a crate that is off the ground, and returns the tick's move. */
function accelerate(stage: Stage, crate: Crate, floating: Vec3 | null): Vec3 {
  const { up, tickRate } = stage;
  const { velocity, support } = crate.state;
  const before = dot(velocity, up);
  const level = flatten(vec3(), velocity, up);
  const pushed = sumPushes(vec3(), crate);
  let rise = Math.max(before - measureGravity(stage, crate) / tickRate, Math.min(before, -MAX_FALL_SPEED));
  if (floating) {
    approach(level, addVec3(pushed, pushed, flatten(vec3(), floating, up)), WATER_GRIP / tickRate);
    rise = clamp(dot(floating, up), before - WATER_BRAKING / tickRate, before + WATER_BRAKING / tickRate);
  } else if (support === "steep" && !isZeroVec3(pushed)) approach(level, pushed, GRIP / tickRate);
  addScaled(velocity, level, up, rise);
  return scaleVec3(level, addScaled(level, level, up, floating ? rise : (before + rise) / 2), 1 / tickRate);
}

export function stepCrate(set: CrateSet, crate: Crate, drift: Drift, mayShove: Slide["mayShove"]): void {
  const { world } = set;
  const { state } = crate;
  const floating = findFloating(world, crate);
  const { bounce } = findSurface(world, crate);
  const rise = dot(state.velocity, world.up);
  if (bounce > 0 && bounce > rise) addScaled(state.velocity, state.velocity, world.up, bounce - rise);
  if (state.support === "ground" && !floating && bounce === 0 && rise < MIN_LANDING_SPEED) {
    slideOnGround(set, crate, drift, mayShove);
    return;
  }
  if (state.support === "ground") leaveGround(crate);
  const move = discount(accelerate(world, crate, floating), drift.shoved);
  state.support = floating ? "water" : "air";
  for (const block of slideCrate(set, crate, move, { mayShove, climbs: false })) {
    const flatness = dot(block.normal, world.up);
    if (flatness >= FLOOR_UP) land(world, crate, block);
    else stopAt(state.velocity, block.normal);
    if (state.support === "air" && flatness > SKIN) state.support = "steep";
  }
}
