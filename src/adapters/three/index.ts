export type { InputDevice, Intent } from "../../controls/device.ts";
export { createGamepad, type GamepadOptions } from "../../controls/gamepad.ts";
export { createKeyboard, type KeyboardOptions } from "../../controls/keyboard.ts";
export { createMouse, type MouseOptions } from "../../controls/mouse.ts";
export { createTouch, type TouchOptions } from "../../controls/touch.ts";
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
export {
  type CharacterViews,
  createCharacterViews,
  disposeCharacterViews,
  updateCharacterViews,
} from "./character/views.ts";
export { type ExtractLevelOptions, type ExtractTrianglesOptions, extractLevel, extractTriangles } from "./collision.ts";
export { updateCamera } from "./controls/camera.ts";
export {
  applyControls,
  type Controls,
  type ControlsOptions,
  type ControlsSettings,
  createControls,
  disposeControls,
} from "./controls/controls.ts";
export { createLevelView, type LevelView, updateLevelView } from "./level-view.ts";
export { createMannequin, type MannequinOptions } from "./mannequin/mannequin.ts";
export {
  addCulledObject,
  addCulledScenery,
  createPortalCulling,
  type PortalCulling,
  removeCulledObjects,
  updatePortalCulling,
} from "./portal-culling.ts";
export {
  createRoomLighting,
  type RoomLighting,
  type RoomLightingOptions,
  updateRoomLighting,
} from "./portal-lighting.ts";
