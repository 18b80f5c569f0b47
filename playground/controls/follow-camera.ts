import { type Character, castSphere, getDrawPose, type World } from "surefoot";
import { MathUtils, type PerspectiveCamera, Vector3 } from "three";
import type { Intent } from "./device.ts";

/** A third-person camera on a boom. Any field may be changed at any time. */
export interface FollowCamera {
  /** The way it looks, in radians, measured as a character's yaw is. */
  yaw: number;
  /** Radians below the horizon. */
  pitch: number;
  /** The boom's length in the open, and the limits of zooming, in metres. */
  distance: number;
  minDistance: number;
  maxDistance: number;
  /** Metres kept between the lens and any surface. */
  clearance: number;
  /** How fast the boom grows back once a wall has passed, per second. */
  recovery: number;
  /** The boom's length now. Hide the character when this is short. */
  reach: number;
}

const MIN_PITCH = -1.1;
const MAX_PITCH = 1.45;
/** The ball that is cast must start inside the body, the one place known to be free. */
const MAX_SHARE_OF_BODY_RADIUS = 0.7;

const pivot = new Vector3();
const boom = new Vector3();

export function createFollowCamera(options: Partial<FollowCamera> = {}): FollowCamera {
  const { yaw = 0, pitch = 0.24, distance = 7, minDistance = 1.5, maxDistance = 30 } = options;
  const { clearance = 0.22, recovery = 4, reach = distance } = options;
  return { yaw, pitch, distance, minDistance, maxDistance, clearance, recovery, reach };
}

/** Turns and zooms as the player asked. */
export function turnFollowCamera(follow: FollowCamera, { lookRight, lookDown, zoomOut }: Intent): void {
  follow.yaw -= lookRight;
  follow.pitch = MathUtils.clamp(follow.pitch + lookDown, MIN_PITCH, MAX_PITCH);
  follow.distance = MathUtils.clamp(follow.distance * Math.exp(zoomOut), follow.minDistance, follow.maxDistance);
}

/** Puts `camera` behind the character's head, short of any wall, and sets its near plane. Call it after the step. */
export function updateFollowCamera(
  follow: FollowCamera,
  { world, character, camera }: { world: World; character: Character; camera: PerspectiveCamera },
  seconds: number,
): void {
  const { yaw, pitch, distance } = follow;
  const radius = Math.min(follow.clearance, character.settings.radius * MAX_SHARE_OF_BODY_RADIUS);
  findPivot(world, character, radius);
  boom.set(-Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch));

  // In at once and out gently: easing inward would show the inside of the wall.
  const free = castSphere(world, pivot, boom, { radius, maxDistance: distance })?.distance ?? distance;
  follow.reach = Math.min(free, MathUtils.damp(follow.reach, free, follow.recovery, seconds));

  camera.position.copy(pivot).addScaledVector(boom, follow.reach);
  camera.rotation.set(-pitch, yaw + Math.PI, 0, "YXZ");
  fitNearPlane(camera, radius);
}

/** The drawn head trails the real one on stairs and can be inside a lintel, so the way there is checked too. */
function findPivot(world: World, character: Character, radius: number): void {
  const headHeight = character.state.height - character.settings.radius;
  pivot.copy(character.state.position);
  boom.copy(getDrawPose(world, character).position).sub(pivot);
  pivot.y += headHeight;
  const maxDistance = boom.length();
  if (maxDistance < Number.EPSILON) return;
  const hit = castSphere(world, pivot, boom.normalize(), { radius, maxDistance });
  pivot.addScaledVector(boom, hit ? hit.distance / 2 : maxDistance);
}

/** Keeps the corners of the near plane inside the ball, however wide the window is. */
function fitNearPlane(camera: PerspectiveCamera, radius: number): void {
  const halfHeight = Math.tan(MathUtils.degToRad(camera.getEffectiveFOV()) / 2);
  const near = radius / Math.hypot(1, halfHeight, halfHeight * camera.aspect);
  if (near === camera.near) return;
  camera.near = near;
  camera.updateProjectionMatrix();
}
