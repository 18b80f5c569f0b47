export {
  applyControls,
  type ControlsOptions,
  type ControlsSettings,
  createControls,
  createGamepad,
  createKeyboard,
  createMouse,
  createTouch,
  disposeControls,
  type GamepadOptions,
  type InputDevice,
  type Intent,
  type KeyboardOptions,
  type MouseOptions,
  type TouchOptions,
  updateCamera,
} from "../../controls/index.ts";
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
export type { Controls } from "./controls.ts";
export { createLevelView, type LevelView, updateLevelView } from "./level-view.ts";
export { createMannequin, type MannequinOptions } from "./mannequin/mannequin.ts";
export {
  addCulledObject,
  addCulledScenery,
  createPortalCulling,
  type PortalCulling,
  removeCulledObjects,
  updatePortalCulling,
} from "./portals/culling.ts";
export {
  createRoomLighting,
  type RoomLighting,
  type RoomLightingOptions,
  updateRoomLighting,
} from "./portals/lighting.ts";
