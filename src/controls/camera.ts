// Moves a camera with a character. A ball round the lens is kept out of walls.

import { checkRange } from "../base/check.ts";
import { createPose, rotateVec3 } from "../base/pose.ts";
import { UP } from "../base/up.ts";
import { addScaled, clamp, dot, subtractVec3, vec3 } from "../base/vector.ts";
import { castSphere, getDrawPose } from "../index.ts";
import type { Controls } from "./controls.ts";
import type { Intent } from "./device.ts";
import { carryHeading, easeHeading, findCameraFrame, findSettledFrame } from "./heading.ts";
import { applyShot, type Shot } from "./mount.ts";

/** Radians below the horizon: the least and the most. */
const PITCH_LIMITS = { thirdPerson: [-1.1, 1.45], firstPerson: [-1.55, 1.55] };
/** The ball that is cast must start inside the body, the one place known to be free. */
const MAX_SHARE_OF_BODY_RADIUS = 0.7;
/** The ball must also fit between the eyes and a ceiling that touches the head. */
const MAX_SHARE_OF_EYE_DEPTH = 2 / 3;
/** A camera nearer to the head than this many body radii would see little but the character. */
const HIDE_WITHIN_RADII = 2.5;
/** Per second. */
const STOOP_RATE = 14;
/** However little room there is, a camera tilts at the square of this share of its rate. */
const MIN_TILT_PACE = 0.35;
/** Metres. A shorter way has no direction to speak of. */
const MIN_CAST = 1e-6;

const way = /* @__PURE__ */ vec3();
const drawn = { yaw: 0, .../* @__PURE__ */ createPose() };
const drawnUp = /* @__PURE__ */ vec3();
const shot: Shot = { position: /* @__PURE__ */ vec3(), frame: { x: 0, y: 0, z: 0, w: 1 }, yaw: 0, pitch: 0, radius: 0 };

/** Turns and zooms as the player asked. */
export function turnCamera(controls: Controls, { lookRight, lookDown, zoomOut }: Intent): void {
  const { perspective, pitch, distance, minDistance, maxDistance } = controls;
  const [highest, lowest] = PITCH_LIMITS[perspective];
  controls.yaw -= lookRight;
  controls.pitch = clamp(pitch + lookDown, highest, lowest);
  if (zoomOut === 0 || perspective === "firstPerson") return;
  controls.distance = clamp(distance * Math.exp(zoomOut), minDistance, maxDistance);
}

/** Moves the camera of some controls, and sets its near plane. Call it after the world has advanced by `seconds`. */
export function updateCamera(controls: Controls, seconds: number): void {
  checkRange("updateCamera: seconds", seconds, 0, Infinity, "Pass the frame's length.");
  const { world, character, camera, heading, perspective, clearance, eyeDepth } = controls;
  const { settings, state } = character;
  const isFirstPerson = perspective === "firstPerson";
  const room = isFirstPerson ? eyeDepth * MAX_SHARE_OF_EYE_DEPTH : Infinity;
  const radius = Math.min(clearance, settings.radius * MAX_SHARE_OF_BODY_RADIUS, room);

  controls.stoop = damp(controls.stoop, settings.height - state.height, STOOP_RATE, seconds);
  rotateVec3(drawnUp, UP, getDrawPose(world, character, drawn).rotation);
  shot.yaw = carryHeading(heading, character).yaw;
  shot.pitch = controls.pitch;
  shot.radius = radius;
  moveToHead(controls, isFirstPerson ? eyeDepth : settings.radius);
  followTilt(controls, seconds);
  if (isFirstPerson) controls.reach = 0;
  else extendBoom(controls, seconds);
  controls.hidesCharacter = controls.reach < settings.radius * HIDE_WITHIN_RADII;
  applyShot(camera, shot);
}

/** Eases towards a target at `rate` per second, alike at any frame rate. */
function damp(value: number, target: number, rate: number, seconds: number): number {
  return target + (value - target) * Math.exp(-rate * seconds);
}

/** Metres that the shot's ball can go along `way`, or undefined if nothing stops it. */
function findFreeDistance({ world, character }: Controls, maxDistance: number): number | undefined {
  const { position, radius } = shot;
  return castSphere(world, position, way, { radius, maxDistance, layers: character.settings.collidesWith })?.distance;
}

function moveAlongWay(times: number): void {
  shot.position.x += way.x * times;
  shot.position.y += way.y * times;
  shot.position.z += way.z * times;
}

/**
 * Puts the shot `depth` metres under the top of the drawn head. That trails the real head on stairs and in a
 * crouch, and can be inside a lintel, so the way there is checked.
 */
function moveToHead(controls: Controls, depth: number): void {
  const { character, stoop } = controls;
  const { state, settings } = character;
  addScaled(shot.position, state.position, state.up, state.height - settings.radius);
  subtractVec3(way, addScaled(way, drawn.position, drawnUp, settings.height - stoop - depth), shot.position);
  const distance = Math.sqrt(dot(way, way));
  if (distance < MIN_CAST) return;
  const free = findFreeDistance(controls, distance);
  moveAlongWay(free === undefined ? 1 : free / 2 / distance);
}

/** Metres that the boom can have in the shot's frame. It leaves `way` along it. */
function measureBoom(controls: Controls): number {
  const { yaw, pitch, frame } = shot;
  way.x = -Math.sin(yaw) * Math.cos(pitch);
  way.y = Math.sin(pitch);
  way.z = -Math.cos(yaw) * Math.cos(pitch);
  rotateVec3(way, way, frame);
  return findFreeDistance(controls, controls.distance) ?? controls.distance;
}

/**
 * Turns the shot's frame after the character's up. From a floor on to a wall that swings the boom into the floor, so it
 * goes as much more slowly as the boom would be shorter at the end.
 */
function followTilt(controls: Controls, seconds: number): void {
  const { heading, tiltRate, perspective, reach, recovery } = controls;
  let pace = 1;
  if (perspective === "thirdPerson" && heading.lag.w !== 1 && reach > 0) {
    findSettledFrame(shot.frame, heading, drawnUp);
    pace = clamp(measureBoom(controls) / reach, MIN_TILT_PACE, 1);
  }
  // As with the boom, room is taken up gently, or the camera would whip round when it came free.
  heading.pace = Math.min(pace, damp(heading.pace, pace, recovery, seconds));
  easeHeading(heading, drawnUp, damp(0, 1, tiltRate * heading.pace * heading.pace, seconds));
  findCameraFrame(shot.frame, heading);
}

function extendBoom(controls: Controls, seconds: number): void {
  const { reach, recovery } = controls;
  const free = measureBoom(controls);
  // In at once and out gently: easing inward would show the inside of the wall.
  controls.reach = Math.min(free, damp(reach, free, recovery, seconds));
  moveAlongWay(controls.reach);
}
