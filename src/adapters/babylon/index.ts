export {
  applyControls,
  type ControlsOptions,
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
} from "../../controls/index.ts";
export { createMannequin } from "./character/mannequin.ts";
export { type CharacterModel, createCharacterModel } from "./character/model.ts";
export {
  type CharacterView,
  createCharacterView,
  disposeCharacterView,
  getHandPosition,
  setViewModel,
  updateCharacterView,
} from "./character/view.ts";
export { extractLevel, extractTriangles } from "./collision.ts";
export { type Controls, createControls, findTapRay, updateCamera } from "./controls.ts";
export { type CrateViews, createCrateViews, updateCrateViews } from "./crates.ts";
export type { CharacterViews } from "./crowd/view-set.ts";
export {
  attachToCharacter,
  createCharacterViews,
  detachFromCharacter,
  disposeCharacterViews,
  setCharacterTint,
  updateCharacterViews,
} from "./crowd/views.ts";
export { createLevelView, type LevelView, updateLevelView } from "./level-view.ts";
export { loadLevel } from "./load.ts";
