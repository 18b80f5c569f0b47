import { MathUtils } from "three";
import type { Intent } from "./device.ts";
import { aimLens, type CameraSubject, findClearance, findHead, type Head } from "./lens.ts";

/** A camera at a character's eyes. Any field may be changed at any time. */
export interface FirstPersonCamera extends Head {
  /** Metres from the top of the head down to the eyes. */
  eyeDepth: number;
}

const MAX_PITCH = 1.55;

/** A camera 15 cm under the top of the head, looking level, unless told otherwise. */
export function createFirstPersonCamera(options: Partial<FirstPersonCamera> = {}): FirstPersonCamera {
  const { yaw = 0, pitch = 0, eyeDepth = 0.15, clearance = 0.1 } = options;
  return { yaw, pitch, eyeDepth, clearance, stoop: 0 };
}

/** Turns as the player asked. */
export function turnFirstPersonCamera(eyes: FirstPersonCamera, { lookRight, lookDown }: Intent): void {
  eyes.yaw -= lookRight;
  eyes.pitch = MathUtils.clamp(eyes.pitch + lookDown, -MAX_PITCH, MAX_PITCH);
}

/** Puts `camera` at the character's eyes, smoothly on stairs and in a crouch. Call it after the step. */
export function updateFirstPersonCamera(eyes: FirstPersonCamera, subject: CameraSubject, seconds: number): void {
  const { character, camera } = subject;
  findHead(camera.position, eyes, subject, eyes.eyeDepth, seconds);
  aimLens(camera, eyes, findClearance(eyes, character));
}
