import type { Character } from "surefoot";

/** What a player asked for in one frame, relative to the screen. */
export interface Intent {
  /** From -1 to 1. */
  right: number;
  forward: number;
  jump: boolean;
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
  const intent = { right: 0, forward: 0, jump: false, lookRight: 0, lookDown: 0, zoomOut: 0 };
  for (const device of devices) device.read(intent, seconds);
  return intent;
}

/** Writes an intent to a character's input, so that forward is the way a camera with this yaw looks. */
export function steerCharacter(input: Character["input"], intent: Intent, cameraYaw: number): void {
  const sin = Math.sin(cameraYaw);
  const cos = Math.cos(cameraYaw);
  input.move.x = intent.forward * sin - intent.right * cos;
  input.move.z = intent.forward * cos + intent.right * sin;
  input.jump = intent.jump;
}
