// Moves a camera with a character: to its head, round to the way that it should look, and out along a boom.

import { checkRange } from "../../base/check.ts";
import { createPose, rotateVec3 } from "../../base/pose.ts";
import { UP } from "../../base/up.ts";
import { addScaled, clamp, lengthOf, subtractVec3, vec3 } from "../../base/vector.ts";
import { getDrawPose } from "../../index.ts";
import type { Controls } from "../controls.ts";
import type { Intent } from "../devices/device.ts";
import { extendBoom, findFreeDistance, MIN_CAST, measureBoom } from "./boom.ts";
import { advanceGlide, damp } from "./framing.ts";
import { easeHeading, findCameraFrame, findSettledFrame } from "./heading.ts";
import { trackTarget } from "./lock-on.ts";
import { applyShot, findRightSign, getLens, type Shot } from "./mount.ts";
import { RIGS } from "./rigs.ts";
import { findHead, getLocked, updateTarget } from "./targets.ts";

/** A camera nearer to the head than this many body radii would see little but the character. */
const HIDE_WITHIN_RADII = 2.5;
/** Per second. */
const STOOP_RATE = 14;
/** However little room there is, a camera tilts at the square of this share of its rate. */
const MIN_TILT_PACE = 0.35;

const way = /* @__PURE__ */ vec3();
const drawn = { yaw: 0, .../* @__PURE__ */ createPose() };
const drawnUp = /* @__PURE__ */ vec3();
const shot: Shot = { position: /* @__PURE__ */ vec3(), frame: { x: 0, y: 0, z: 0, w: 1 }, yaw: 0, pitch: 0, radius: 0 };

/** Turns and zooms as the player asked, as far as the perspective lets it. */
export function turnCamera(controls: Controls, { lookRight, lookDown, zoomOut }: Intent, seconds: number): void {
  const { perspective, pitch, distance, minDistance, maxDistance } = controls;
  const { turns, tilts } = RIGS[perspective];
  const turn = lookRight * findRightSign(controls);
  updateTarget(controls, turn, seconds);
  const isFree = !getLocked(controls);
  if (turns && isFree) controls.yaw += turn;
  if (tilts && isFree) controls.pitch = clamp(pitch + lookDown, ...tilts);
  if (zoomOut === 0 || perspective === "firstPerson") return;
  controls.distance = clamp(distance * Math.exp(zoomOut), minDistance, maxDistance);
}

/** Moves the camera of some controls, and sets its near plane. Call it after the world has advanced by `seconds`. */
export function updateCamera(controls: Controls, seconds: number): void {
  checkRange("updateCamera: seconds", seconds, 0, Infinity, "Pass the frame's length.");
  const { world, character, heading, search } = controls;
  const { settings, state } = character;
  // A game that writes its own input leaves out `applyControls`.
  if (!search.isFresh) updateTarget(controls, 0, seconds);
  search.isFresh = false;
  const { yaw, pitch, radius, depth } = advanceGlide(controls, seconds);
  const { isCut } = heading;

  controls.stoop = damp(controls.stoop, settings.height - state.height, STOOP_RATE, seconds);
  rotateVec3(drawnUp, UP, getDrawPose(world, character, drawn).rotation);
  shot.yaw = yaw;
  shot.pitch = pitch;
  shot.radius = radius;
  moveToHead(controls, depth);
  followTilt(controls, seconds);
  trackTarget(controls, shot, seconds);
  extendBoom(controls, shot, seconds, isCut);
  shot.pitch += controls.lock.tip;
  controls.hidesCharacter = controls.reach < settings.radius * HIDE_WITHIN_RADII;
  applyShot(getLens(controls), shot);
}

/**
 * Puts the shot `depth` metres under the top of the drawn head. That trails the real head on stairs and in a
 * crouch, and can be inside a lintel, so the way there is checked.
 */
function moveToHead(controls: Controls, depth: number): void {
  const { character, stoop } = controls;
  findHead(shot.position, character);
  subtractVec3(way, addScaled(way, drawn.position, drawnUp, character.settings.height - stoop - depth), shot.position);
  const distance = lengthOf(way);
  if (distance < MIN_CAST) return;
  const free = findFreeDistance(controls, shot.position, way, distance);
  addScaled(shot.position, shot.position, way, free === undefined ? 1 : free / 2 / distance);
}

/**
 * Turns the shot's frame after the character's up. From a floor on to a wall that swings the boom into the floor, so it
 * goes as much more slowly as the boom would be shorter at the end.
 */
function followTilt(controls: Controls, seconds: number): void {
  const { heading, tiltRate, perspective, reach, recovery } = controls;
  let pace = 1;
  if (perspective !== "firstPerson" && heading.lag.w !== 1 && reach > 0) {
    findSettledFrame(shot.frame, heading, drawnUp);
    pace = clamp(measureBoom(controls, shot) / reach, MIN_TILT_PACE, 1);
  }
  // As with the boom, room is taken up gently, or the camera would whip round when it came free.
  heading.pace = Math.min(pace, damp(heading.pace, pace, recovery, seconds));
  easeHeading(heading, drawnUp, damp(0, 1, tiltRate * heading.pace * heading.pace, seconds));
  findCameraFrame(shot.frame, heading);
}
