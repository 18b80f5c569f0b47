export {
  applyControls,
  type ControlsOptions,
  createControls,
  createGamepad,
  createKeyboard,
  createMouse,
  createTouch,
  disposeControls,
  type InputDevice,
  type Intent,
  listBindings,
  listenForBinding,
  rebind,
  resetBindings,
  restoreBindings,
  saveBindings,
  updateCamera,
} from "../../controls/index.ts";
export { getHandPosition } from "./character/hands.ts";
export { type CharacterModel, createCharacterModel } from "./character/model.ts";
export {
  type CharacterView,
  createCharacterView,
  disposeCharacterView,
  setViewModel,
  updateCharacterView,
} from "./character/view.ts";
export {
  type CharacterViews,
  createCharacterViews,
  disposeCharacterViews,
  updateCharacterViews,
} from "./character/views.ts";
export { extractLevel, extractTriangles } from "./collision.ts";
export type { Controls } from "./controls.ts";
export { type CrateViews, createCrateViews, updateCrateViews } from "./crates.ts";
export { attachToCharacter, detachFromCharacter, setCharacterTint } from "./crowd/attach.ts";
export { createLevelView, type LevelView, updateLevelView } from "./level-view.ts";
export { createMannequin } from "./mannequin/mannequin.ts";
export {
  addCulledObject,
  addCulledScenery,
  createPortalCulling,
  type PortalCulling,
  removeCulledObjects,
  updatePortalCulling,
} from "./portals/culling.ts";
export { createRoomLighting, type RoomLighting, updateRoomLighting } from "./portals/lighting.ts";
