export { updateCamera } from "./camera.ts";
export {
  applyControls,
  type Controls,
  type ControlsOptions,
  type ControlsSettings,
  createControls,
  disposeControls,
} from "./controls.ts";
export type { InputDevice, Intent } from "./device.ts";
export { createGamepad, type GamepadOptions } from "./gamepad.ts";
export { createKeyboard, type KeyboardOptions } from "./keyboard.ts";
export type { ControlledCamera } from "./mount.ts";
export { createMouse, type MouseOptions } from "./mouse.ts";
export { createTouch, type TouchOptions } from "./touch.ts";
