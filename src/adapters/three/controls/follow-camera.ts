import { MathUtils, Vector3 } from "three";
import { castSphere } from "../../../index.ts";
import type { Intent } from "./device.ts";
import { aimLens, type CameraSubject, findClearance, findHead, type Head } from "./lens.ts";

/** A third-person camera on a boom. Any field may be changed at any time. */
export interface FollowCamera extends Head {
  /** The boom's length in the open, and the limits of zooming, in metres. */
  distance: number;
  minDistance: number;
  maxDistance: number;
  /** How fast the boom grows back once a wall has passed, per second. */
  recovery: number;
  /** The boom's length now. Hide the character when this is short. */
  reach: number;
}

const MIN_PITCH = -1.1;
const MAX_PITCH = 1.45;

const pivot = new Vector3();
const boom = new Vector3();

/** A camera 7 m behind the head and a little above it, unless told otherwise. */
export function createFollowCamera(options: Partial<FollowCamera> = {}): FollowCamera {
  const { yaw = 0, pitch = 0.24, distance = 7, minDistance = 1.5, maxDistance = 30 } = options;
  const { clearance = 0.22, recovery = 4, reach = distance } = options;
  return { yaw, pitch, distance, minDistance, maxDistance, clearance, recovery, reach, stoop: 0 };
}

/** Turns and zooms as the player asked. */
export function turnFollowCamera(follow: FollowCamera, { lookRight, lookDown, zoomOut }: Intent): void {
  follow.yaw -= lookRight;
  follow.pitch = MathUtils.clamp(follow.pitch + lookDown, MIN_PITCH, MAX_PITCH);
  follow.distance = MathUtils.clamp(follow.distance * Math.exp(zoomOut), follow.minDistance, follow.maxDistance);
}

/** Puts `camera` behind the character's head, short of any wall, and sets its near plane. Call it after the step. */
export function updateFollowCamera(follow: FollowCamera, subject: CameraSubject, seconds: number): void {
  const { yaw, pitch, distance } = follow;
  const { world, character, camera } = subject;
  const radius = findClearance(follow, character);
  findHead(pivot, follow, subject, character.settings.radius, seconds);
  boom.set(-Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch));

  // In at once and out gently: easing inward would show the inside of the wall.
  const free =
    castSphere(world, pivot, boom, { radius, maxDistance: distance, layers: character.settings.collidesWith })
      ?.distance ?? distance;
  follow.reach = Math.min(free, MathUtils.damp(follow.reach, free, follow.recovery, seconds));

  camera.position.copy(pivot).addScaledVector(boom, follow.reach);
  aimLens(camera, follow, radius);
}
