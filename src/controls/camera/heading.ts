// Carries a camera's heading along as its character's up turns, so that it never spins at a pole.

import { createPose, multiplyQuat, type Quat, rotateVec3, turnBetween } from "../../base/pose.ts";
import { slerp } from "../../base/slerp.ts";
import { wrapAngle } from "../../base/trig.ts";
import { findFrameRotation } from "../../base/up.ts";
import { copyVec3, dot, isSameVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../../index.ts";

/** The way that a camera looks over the ground. */
export interface Heading {
  /** Radians, in the frame of `up`. */
  yaw: number;
  /** The character's, when it was last looked at. */
  readonly up: Vec3;
  /** The turn by which the camera trails that up. */
  readonly lag: Quat;
  /** Up to 1, and less while walls slow its catching up. */
  pace: number;
  /** Seconds of input since `updateCamera` last moved the camera. */
  unseen: number;
  /** The camera has not been moved since it began to follow this character, or since that was teleported. */
  isCut: boolean;
  /** Whom it last followed, and how often that one had been teleported. */
  character: Character;
  teleports: number;
}

/** The square of the sine of half a lag that counts as none, so that a camera comes to rest exactly level. */
const SETTLED = 1e-12;

/** Seconds without `updateCamera` after which the game is taken to have a camera of its own. */
const OWN_CAMERA_AFTER = 0.25;

const way = /* @__PURE__ */ vec3();
const { rotation: turn } = /* @__PURE__ */ createPose();

export function createHeading(character: Character, yaw: number): Heading {
  const { up, teleports } = character.state;
  const lag = createPose().rotation;
  return { yaw, up: copyVec3(vec3(), up), lag, pace: 1, unseen: Infinity, isCut: true, character, teleports };
}

function dropLag({ lag }: Heading): void {
  lag.x = lag.y = lag.z = 0;
  lag.w = 1;
}

/** Takes the heading the shortest way to a character's present up. The camera stays behind, unless this is a cut. */
export function carryHeading(heading: Heading, character: Character): Heading {
  const { up, teleports } = character.state;
  if (!isSameVec3(heading.up, up)) {
    way.x = Math.sin(heading.yaw);
    way.y = 0;
    way.z = Math.cos(heading.yaw);
    rotateVec3(way, way, findFrameRotation(turn, heading.up));
    // Right over, any way is as short. A roll keeps what is ahead in view.
    if (turnBetween(turn, up, heading.up).w === 1 && dot(heading.up, up) < 0) Object.assign(turn, way).w = 0;
    multiplyQuat(heading.lag, heading.lag, turn);
    rotateVec3(way, way, turn, -1);
    rotateVec3(way, way, findFrameRotation(turn, up), -1);
    heading.yaw += wrapAngle(Math.atan2(way.x, way.z) - heading.yaw);
    copyVec3(heading.up, up);
  }
  if (heading.character !== character || heading.teleports !== teleports) {
    dropLag(heading);
    heading.isCut = true;
  }
  heading.character = character;
  heading.teleports = teleports;
  return heading;
}

/** Call it as input is read. A game's own camera does not trail, and nothing would ever ease its lag. */
export function ageHeading(heading: Heading, seconds: number): void {
  if (heading.unseen > OWN_CAMERA_AFTER) dropLag(heading);
  heading.unseen += seconds;
}

/** Turns the camera by a share of the way to the up with which its character is drawn. */
export function easeHeading(heading: Heading, drawnUp: Readonly<Vec3>, share: number): void {
  heading.unseen = 0;
  heading.isCut = false;
  const { x, y, z } = slerp(heading.lag, heading.lag, turnBetween(turn, heading.up, drawnUp), share);
  if (x * x + y * y + z * z < SETTLED) dropLag(heading);
}

/** The frame that the camera has once it has caught up. */
export function findSettledFrame(out: Quat, { up }: Heading, drawnUp: Readonly<Vec3>): Quat {
  return multiplyQuat(out, turnBetween(turn, up, drawnUp), findFrameRotation(out, up));
}

/** `out` becomes the turn from the frame in which the camera's yaw and pitch are measured to the world's. */
export function findCameraFrame(out: Quat, { up, lag }: Heading): Quat {
  return multiplyQuat(out, lag, findFrameRotation(out, up));
}
