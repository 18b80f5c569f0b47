// Babylon's glTF loader drops the names and extras of meshes and scenes, and the extensions that it does not know. So
// each load is watched, from when this module is imported.
import { SceneLoader } from "@babylonjs/core/Loading/sceneLoader.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Observable } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Nameable } from "../../../level/marks/names.ts";
import { readVrmMap, type VrmExtensions } from "../../../pose/model/bones.ts";

interface Item {
  name?: string;
  extras?: unknown;
}

interface Json {
  meshes?: Item[];
  scenes?: Item[];
  scene?: number;
  extensions?: VrmExtensions;
}

/** What is used of `GLTFFileLoader`, whose package a game need not have. */
interface GltfPlugin {
  onParsedObservable?: Observable<{ json: Json }>;
  onMeshLoadedObservable?: Observable<Node>;
}

/** What is kept of a file. Its JSON is not, as the loader hangs all its buffers on that. */
export interface FileNotes {
  readonly meshes: readonly Nameable[];
  readonly scene: Nameable;
  /** The node of each of a VRM's bones. */
  readonly vrmBones: Map<string, number>;
  /** It is a VRM 0.x, which faces -z. */
  readonly isBackward: boolean;
}

/** By each mesh of a file, its `__root__` among them. */
const files = new WeakMap<Node, FileNotes>();

function toNameable({ name = "", extras }: Item = {}): Nameable {
  return { name, extras: typeof extras === "object" ? { ...extras } : {} };
}

SceneLoader.OnPluginActivatedObservable.add((plugin) => {
  const { onParsedObservable, onMeshLoadedObservable } = plugin as GltfPlugin;
  onParsedObservable?.addOnce(({ json: { meshes, scenes, scene = 0, extensions } }) => {
    const notes = {
      meshes: Object.values(meshes ?? []).map(toNameable),
      scene: toNameable(scenes?.[scene]),
      vrmBones: readVrmMap(extensions),
      isBackward: extensions?.VRM !== undefined,
    };
    onMeshLoadedObservable?.add((mesh) => files.set(mesh, notes));
  });
});

/** Those of the file that a mesh, or the one that it is a copy of, came from. */
export function findNotes(node: Node): FileNotes | undefined {
  const original = (node as InstancedMesh).sourceMesh ?? (node as Mesh).source;
  return files.get(node) ?? (original ? findNotes(original) : undefined);
}
