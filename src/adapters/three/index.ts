export {
  type CharacterModel,
  type CharacterModelOptions,
  type CharacterSource,
  createCharacterModel,
} from "./character/model.ts";
export {
  type CharacterView,
  type CharacterViewOptions,
  createCharacterView,
  disposeCharacterView,
  updateCharacterView,
} from "./character/view.ts";
export { levelFromObject, type ObjectOptions, type TrianglesOptions, trianglesFromObject } from "./collision.ts";
export {
  applyControls,
  type Controls,
  type ControlsOptions,
  createControls,
  disposeControls,
  updateCamera,
} from "./controls/controls.ts";
export { type InputDevice, type Intent, readDevices, steerCharacter } from "./controls/device.ts";
export {
  createFirstPersonCamera,
  type FirstPersonCamera,
  turnFirstPersonCamera,
  updateFirstPersonCamera,
} from "./controls/first-person-camera.ts";
export {
  createFollowCamera,
  type FollowCamera,
  turnFollowCamera,
  updateFollowCamera,
} from "./controls/follow-camera.ts";
export { createGamepad, type GamepadOptions } from "./controls/gamepad.ts";
export { createKeyboard, isKeyForPage, type KeyboardOptions } from "./controls/keyboard.ts";
export type { CameraSubject } from "./controls/lens.ts";
export { createMouse, type MouseOptions } from "./controls/mouse.ts";
export { createTouch, type TouchOptions } from "./controls/touch.ts";
export { createMannequin, type MannequinOptions } from "./mannequin/mannequin.ts";
export {
  createPortalCulling,
  cullObject,
  cullScenery,
  type PortalCulling,
  stopCulling,
  updatePortalCulling,
} from "./portal-culling.ts";
export {
  createRoomLighting,
  type RoomLighting,
  type RoomLightingOptions,
  updateRoomLighting,
} from "./portal-lighting.ts";
