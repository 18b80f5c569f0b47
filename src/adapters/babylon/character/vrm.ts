// Babylon's glTF loader drops the extensions that it does not know, and with them a VRM's map of bones. So each load is
// watched, from when this module is imported. A file that was loaded before that has its bones guessed.
import { SceneLoader } from "@babylonjs/core/Loading/sceneLoader.js";
import type { Observable } from "@babylonjs/core/Misc/observable.js";
import { Node } from "@babylonjs/core/node.js";
import { type KnownBones, listKnownBones, readVrmMap, type VrmExtensions } from "../../../pose/model/bones.ts";
import { findIndex } from "../scene/gltf-nodes.ts";
import type { Part } from "./read.ts";

/** What a VRM or VRMA says of its skeleton. */
export interface VrmFacts {
  readonly bones: KnownBones;
  /** It is a VRM 0.x, which faces -z. */
  readonly isBackward: boolean;
}

/** What is used of `GLTFFileLoader`, whose package a game need not have. */
interface GltfPlugin {
  onParsedObservable?: Observable<{ json: { extensions?: VrmExtensions } }>;
  onMeshLoadedObservable?: Observable<Part>;
}

/** By each mesh of a file, its `__root__` among them. */
const files = new WeakMap<object, { map: Map<string, number>; isBackward: boolean }>();

SceneLoader.OnPluginActivatedObservable.add((plugin) => {
  const { onParsedObservable, onMeshLoadedObservable } = plugin as GltfPlugin;
  onParsedObservable?.addOnce(({ json: { extensions } }) => {
    const file = { map: readVrmMap(extensions), isBackward: extensions?.VRM !== undefined };
    if (file.map.size > 0) onMeshLoadedObservable?.add((mesh) => mesh && files.set(mesh, file));
  });
});

export function readVrm(parts: readonly Part[]): VrmFacts {
  const file = parts.map((part) => part && files.get(part)).find(Boolean);
  if (!file) return { bones: {}, isBackward: false };
  const indices = parts.map((part) => (part instanceof Node ? findIndex(part) : undefined));
  const bones = listKnownBones((bone) => (file.map.has(bone) ? indices.indexOf(file.map.get(bone)) : -1));
  return { bones, isBackward: file.isBackward };
}
