// Where samples put a body, and which way up. Clients show remotes by it, and the host rewinds to the same.
import { rotateVec3 } from "../../base/pose.ts";
import { atan2, TURN, wrapAngle } from "../../base/trig.ts";
import { normalizeUp, UP } from "../../base/up.ts";
import {
  addScaled,
  copyVec3,
  distance,
  dot,
  isSameVec3,
  lengthOf,
  lerpVec3,
  subtractVec3,
  type Vec3,
  vec3,
} from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import type { Stage } from "../../character/stage.ts";
import { carryYaw, findYawAbout } from "../yaw.ts";
import { findFramePose, findPoseYaw } from "./frame.ts";
import { locateSample, type Sample, UNITS, YAW_STEPS } from "./sample.ts";
import { TILTED_WITH_PLATFORM, UP_STEPS, UPRIGHT } from "./tilt.ts";

export interface Stance {
  /** Of the lower sphere. */
  readonly centre: Vec3;
  readonly up: Vec3;
  /** In the frame of that up. */
  yaw: number;
}

/** Ups that are nearly opposite have no way between them. */
const MIN_BLEND = 1e-3;

const next = /* @__PURE__ */ createStance();
const facing = vec3();
const chord = vec3();
const turn = vec3();
const between = vec3();

export function createStance(): Stance {
  return { centre: vec3(), up: vec3(0, 1, 0), yaw: 0 };
}

/** A sample's stance, with its platform or carrier where that is now. */
export function readStance(out: Stance, stage: Stage, sample: Sample): void {
  const pose = findFramePose(stage, sample);
  const { up } = out;
  locateSample(out.centre, stage, sample);
  if (sample.tilt === UPRIGHT) {
    copyVec3(up, UP);
    out.yaw = (sample.yaw * TURN) / YAW_STEPS + (pose ? findPoseYaw(pose) : 0);
    return;
  }
  copyVec3(up, sample.up);
  copyVec3(facing, sample.facing);
  if (pose) rotateVec3(facing, facing, pose.rotation);
  if (pose && sample.tilt === TILTED_WITH_PLATFORM) rotateVec3(up, up, pose.rotation);
  // Most have the world's own up, and so are in the very frame of the predicted character.
  if (distance(normalizeUp(up), stage.up) < 1 / UP_STEPS) copyVec3(up, stage.up);
  out.yaw = findYawAbout(up, facing);
}

/** Gives a rider the place and facing on its mount that a sample has. It is drawn by those. */
export function readSaddle({ state, settings }: Character, { x, y, z, tilt, yaw, facing }: Sample): void {
  state.anchor.x = x / UNITS;
  state.anchor.y = y / UNITS - settings.radius;
  state.anchor.z = z / UNITS;
  state.seatYaw = tilt === UPRIGHT ? (yaw * TURN) / YAW_STEPS : atan2(facing.x, facing.z);
}

/** Turns both stances to the up between them. Returns the metres by which an arc through both is above their chord. */
function meetUps(stance: Stance, share: number): number {
  const { centre, up } = stance;
  const bow = dot(subtractVec3(chord, next.centre, centre), subtractVec3(turn, next.up, up));
  if (lengthOf(lerpVec3(between, up, next.up, share)) > MIN_BLEND) normalizeUp(between);
  else copyVec3(between, up);
  stance.yaw = carryYaw(stance.yaw, up, between);
  next.yaw = carryYaw(next.yaw, next.up, between);
  copyVec3(up, between);
  return (bow * share * (1 - share)) / 2;
}

/** Moves a stance a share of the way to a later sample's. A straight line would cut through a planet. */
export function blendStance(stance: Stance, stage: Stage, to: Sample, share: number): void {
  const { centre, up } = stance;
  readStance(next, stage, to);
  const rise = isSameVec3(up, next.up) ? 0 : meetUps(stance, share);
  stance.yaw += wrapAngle(next.yaw - stance.yaw) * share;
  addScaled(centre, lerpVec3(centre, centre, next.centre, share), up, rise);
}
