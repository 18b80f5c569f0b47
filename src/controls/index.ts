export { updateCamera } from "./camera.ts";
export { applyControls, type Controls, type ControlsOptions, createControls, disposeControls } from "./controls.ts";
export type { InputDevice, Intent } from "./device.ts";
export { createGamepad } from "./gamepad.ts";
export { createKeyboard } from "./keyboard.ts";
export type { ControlledCamera } from "./mount.ts";
export { createMouse } from "./mouse.ts";
export { findTapRay, onTap, readTap, type Tap } from "./taps.ts";
export { createTouch } from "./touch.ts";
