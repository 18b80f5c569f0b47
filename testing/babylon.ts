// Babylon.js with no renderer.
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { ImportMeshAsync, type ISceneLoaderAsyncResult } from "@babylonjs/core/Loading/sceneLoader.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Scene } from "@babylonjs/core/scene.js";
import "@babylonjs/core/Materials/standardMaterial.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/ExtrasAsMetadata.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/EXT_mesh_gpu_instancing.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/KHR_lights_punctual.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/KHR_mesh_quantization.js";
import { onTestFinished } from "vitest";

export const HANDS = ["left", "right"] as const;

/** A scene that is disposed of when the test ends. */
export function createScene(hand: (typeof HANDS)[number] = "left"): Scene {
  Logger.LogLevels = Logger.ErrorLogLevel;
  const engine = new NullEngine();
  onTestFinished(() => engine.dispose());
  return Object.assign(new Scene(engine), { useRightHandedSystem: hand === "right" });
}

/** Adds a GLB, or a glTF that needs no other file, to a scene. */
export function importFile(scene: Scene, file: ArrayBuffer | Uint8Array, gltf = {}): Promise<ISceneLoaderAsyncResult> {
  const bytes = new Uint8Array(file);
  const isText = String.fromCharCode(bytes[0]) === "{";
  return ImportMeshAsync(isText ? `data:${new TextDecoder().decode(bytes)}` : bytes, scene, {
    pluginExtension: isText ? ".gltf" : ".glb",
    pluginOptions: { gltf },
  });
}
