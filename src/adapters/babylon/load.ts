// Reads a level file to where Babylon.js draws it.
import type { Scene } from "@babylonjs/core/scene.js";
import { type FileSource, type Level, type LevelOptions, loadLevel as loadAnyLevel } from "../../level/index.ts";

/** For `loadLevel`. */
export interface SceneLevelOptions extends LevelOptions {
  /** The scene that draws the level, which decides `leftHanded`. With neither, it is left-handed as Babylon's are. */
  scene?: Scene;
}

/** As in `surefoot/level`, but left-handed unless the scene is not, so that it lies where Babylon's loaders draw it. */
export function loadLevel(source: FileSource, { scene, ...options }: SceneLevelOptions = {}): Promise<Level> {
  return loadAnyLevel(source, { ...options, leftHanded: options.leftHanded ?? !scene?.useRightHandedSystem });
}
