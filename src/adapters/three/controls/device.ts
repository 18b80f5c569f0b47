import type { Character } from "../../../index.ts";

/** What a player asked for in one frame, relative to the screen. */
export interface Intent {
  /** From -1 to 1. */
  right: number;
  forward: number;
  jump: boolean;
  crouch: boolean;
  sprint: boolean;
  /** Radians to turn the view by. */
  lookRight: number;
  lookDown: number;
  /** The natural logarithm of the factor by which to move the camera away. */
  zoomOut: number;
}

/** A keyboard, mouse, gamepad or touch screen. */
export interface InputDevice {
  /** Adds what happened since the last call, `seconds` ago. */
  read(intent: Intent, seconds: number): void;
  /** Stops listening, and removes anything that it put on the page. */
  dispose(): void;
}

/** Sums what all the devices ask for. Call it once a frame. */
export function readDevices(devices: readonly InputDevice[], seconds: number): Intent {
  const intent = {
    right: 0,
    forward: 0,
    jump: false,
    crouch: false,
    sprint: false,
    lookRight: 0,
    lookDown: 0,
    zoomOut: 0,
  };
  for (const device of devices) device.read(intent, seconds);
  return intent;
}

/**
 * Writes an intent to a character's input, so that forward is the way that a camera looks. Crouch and sprint reach
 * only a character with those features. Crouch also dives, when swimming or flying.
 */
export function steerCharacter({ input, state }: Character, intent: Intent, camera: { yaw: number }): void {
  const sin = Math.sin(camera.yaw);
  const cos = Math.cos(camera.yaw);
  input.move.x = intent.forward * sin - intent.right * cos;
  input.move.y = intent.crouch && (state.mode === "swim" || state.mode === "fly") ? -1 : 0;
  input.move.z = intent.forward * cos + intent.right * sin;
  input.jump = intent.jump;
  if ("crouch" in input) input.crouch = intent.crouch;
  if ("sprint" in input) input.sprint = intent.sprint;
}
