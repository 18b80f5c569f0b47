export { extractLevel, extractTriangles } from "./collision.ts";
export { type CrateViews, createCrateViews, updateCrateViews } from "./crates.ts";
export { createLevelView, type LevelView, updateLevelView } from "./level-view.ts";
export { loadLevel } from "./load.ts";
