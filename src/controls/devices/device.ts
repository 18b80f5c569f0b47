import type { Binder, Changes } from "../bindings/layout.ts";
import type { Offer } from "../bindings/offer.ts";
import type { Tap } from "./taps.ts";

/** What a player asked for in one frame, relative to the screen. */
export interface Intent {
  /** The move to the right, from -1 to 1. */
  right: number;
  /** The move away from the camera, from -1 to 1. */
  forward: number;
  /** What is held, by its name in a character's input, as in `jump`. Those that the character lacks are ignored. */
  readonly buttons: Record<string, boolean>;
  /** Radians to turn the view to the right. */
  lookRight: number;
  /** Radians to turn the view down. */
  lookDown: number;
  /** The natural logarithm of the factor by which to move the camera away. */
  zoomOut: number;
  /** Where the picture was clicked or tapped, if it was. */
  tap?: Tap | null;
  /** @internal The buttons that there are to press. */
  offer?: Offer;
  /** @internal What the player has rebound. */
  changes?: Changes;
  /** @internal The camera is not steered by looking, so a pointer that was captured for another is of no use. */
  needsCursor?: boolean;
}

/** A keyboard, mouse, gamepad or touch screen, or a device of your own. */
export interface InputDevice {
  /** Adds what happened since the last call, `seconds` ago, to what other devices have put in `intent`. */
  read(intent: Intent, seconds: number): void;
  /** Stops listening, and removes anything that it put on the page. */
  dispose(): void;
  /** @internal Of one that can be rebound. */
  readonly binder?: Binder;
}

export function createIntent(buttons: Record<string, boolean> = { jump: false }): Intent {
  return { right: 0, forward: 0, buttons, lookRight: 0, lookDown: 0, zoomOut: 0, tap: null };
}

/** A held button's name stays, so that it is let go of even if its device has gone. After that, the game may write it. */
function clearIntent(intent: Intent): void {
  const { buttons } = Object.assign(intent, createIntent(intent.buttons));
  for (const name in buttons) {
    if (buttons[name] || name === "jump") buttons[name] = false;
    else delete buttons[name];
  }
}

/** Sums what the devices ask for. */
export function readDevices(intent: Intent, devices: readonly InputDevice[], seconds: number): void {
  clearIntent(intent);
  for (const device of devices) device.read(intent, seconds);
}

/** Reads the devices and drops what they ask for, which would otherwise all land in a later frame. */
export function ignoreDevices(intent: Intent, devices: readonly InputDevice[]): void {
  clearIntent(intent);
  const dropped = { ...intent, buttons: {} };
  for (const device of devices) device.read(dropped, 0);
}
