// Moves a camera with a character. A ball round the lens is kept out of walls.
import { MathUtils, type PerspectiveCamera, Vector3 } from "three";
import type { Intent } from "../../../controls/device.ts";
import { castSphere, getDrawPose } from "../../../index.ts";
import { checkRange } from "../../../math/check.ts";
import type { Controls } from "./controls.ts";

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

const way = /* @__PURE__ */ new Vector3();
const pivot = /* @__PURE__ */ new Vector3();
const drawn = { position: /* @__PURE__ */ new Vector3(), yaw: 0 };

/** Turns and zooms as the player asked. */
export function turnCamera(controls: Controls, { lookRight, lookDown, zoomOut }: Intent): void {
  const { perspective, pitch, distance, minDistance, maxDistance } = controls;
  const [highest, lowest] = PITCH_LIMITS[perspective];
  controls.yaw -= lookRight;
  controls.pitch = MathUtils.clamp(pitch + lookDown, highest, lowest);
  if (zoomOut === 0 || perspective === "firstPerson") return;
  controls.distance = MathUtils.clamp(distance * Math.exp(zoomOut), minDistance, maxDistance);
}

/** Moves the camera of some controls, and sets its near plane. Call it after the world has advanced by `seconds`. */
export function updateCamera(controls: Controls, seconds: number): void {
  checkRange("updateCamera: seconds", seconds, 0, Infinity, "Pass the frame's length.");
  const { character, camera, perspective, clearance, eyeDepth } = controls;
  const { settings, state } = character;
  const isFirstPerson = perspective === "firstPerson";
  const room = isFirstPerson ? eyeDepth * MAX_SHARE_OF_EYE_DEPTH : Infinity;
  const radius = Math.min(clearance, settings.radius * MAX_SHARE_OF_BODY_RADIUS, room);

  controls.stoop = MathUtils.damp(controls.stoop, settings.height - state.height, STOOP_RATE, seconds);
  findPivot(controls, isFirstPerson ? eyeDepth : settings.radius, radius);
  camera.position.copy(pivot);
  if (isFirstPerson) controls.reach = 0;
  else extendBoom(controls, radius, seconds);
  controls.hidesCharacter = controls.reach < settings.radius * HIDE_WITHIN_RADII;
  camera.rotation.set(-controls.pitch, controls.yaw + Math.PI, 0, "YXZ");
  if (camera.isPerspectiveCamera) fitNearPlane(camera, radius);
}

/** Metres that the ball can go from `pivot` along `way`, or undefined if nothing stops it. */
function findFreeDistance({ world, character }: Controls, radius: number, maxDistance: number): number | undefined {
  return castSphere(world, pivot, way, { radius, maxDistance, layers: character.settings.collidesWith })?.distance;
}

/**
 * Finds the point `depth` metres under the top of the drawn head. That trails the real head on stairs and in a
 * crouch, and can be inside a lintel, so the way there is checked.
 */
function findPivot(controls: Controls, depth: number, radius: number): void {
  const { world, character, stoop } = controls;
  const { state, settings } = character;
  pivot.copy(state.position).y += state.height - settings.radius;
  way.copy(getDrawPose(world, character, drawn).position).y += settings.height - stoop - depth;
  const distance = way.sub(pivot).length();
  if (distance < Number.EPSILON) return;
  way.normalize();
  const free = findFreeDistance(controls, radius, distance);
  pivot.addScaledVector(way, free === undefined ? distance : free / 2);
}

function extendBoom(controls: Controls, radius: number, seconds: number): void {
  const { camera, yaw, pitch, distance, reach, recovery } = controls;
  way.set(-Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch));
  const free = findFreeDistance(controls, radius, distance) ?? distance;
  // In at once and out gently: easing inward would show the inside of the wall.
  controls.reach = Math.min(free, MathUtils.damp(reach, free, recovery, seconds));
  camera.position.addScaledVector(way, controls.reach);
}

/** Keeps the corners of the near plane inside the ball, however wide the window is. */
function fitNearPlane(camera: PerspectiveCamera, radius: number): void {
  const halfHeight = Math.tan(MathUtils.degToRad(camera.getEffectiveFOV()) / 2);
  const near = radius / Math.hypot(1, halfHeight, halfHeight * camera.aspect);
  if (near === camera.near) return;
  camera.near = near;
  camera.updateProjectionMatrix();
}
