// Undoes what Babylon's glTF loader makes of a file: it adds a root, makes up names, and splits meshes by material.
import { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { isMirrored } from "../../../base/matrix.ts";
import { type Nameable, type Named, nameNode } from "../../../level/marks/names.ts";
import { keepLevelProperties } from "../../../level/scene/file-scenes.ts";
import { findNotes } from "./gltf-files.ts";

/** The name of a node that has none, from its place in the file, and of its copies. */
const MADE_UP_NAME = /(^|\.|(Clone|instance) of )node\d+$/;
const PRIMITIVE = /_primitive\d+$/;

/** The loader notes there where in its file each node is. */
function listPointers(node: Node): string[] {
  return node._internalMetadata?.gltf?.pointers ?? [];
}

function isFileNode(node: Node): boolean {
  return listPointers(node).length > 0;
}

function findPlace(node: Node, list: "nodes" | "meshes"): number | undefined {
  const pointer = listPointers(node).find((it) => it.startsWith(`/${list}/`));
  return pointer ? Number(pointer.split("/")[2]) : undefined;
}

/** Its place among its file's nodes. A skinned mesh has none, as the loader takes it away from its node. */
export function findIndex(node: Node): number | undefined {
  return findPlace(node, "nodes");
}

/** Whether it is the loader's `__root__`, whatever the game has called it since. */
export function isFileRoot(node: Node): boolean {
  return node.name.endsWith("__root__") || (!isFileNode(node) && node.getChildren().some(isFileNode));
}

/** The root of the file that a node came from, if it did. */
export function findFileRoot(node: Node | null): Node | null {
  return node && (isFileRoot(node) ? node : findFileRoot(node.parent));
}

/** The roots of the files that these nodes are in, or hold. */
export function listFileRoots(nodes: Node[]): Node[] {
  return nodes.flatMap((node) => findFileRoot(node) ?? listFileRoots(node.getChildren()));
}

/** Whether a file is drawn with x mirrored, as Babylon's loaders draw one in a left-handed scene. */
export function isDrawnLeftHanded(roots: Node[]): boolean {
  const [file] = listFileRoots(roots);
  if (file) return isMirrored([...file.computeWorldMatrix(true).asArray()]);
  return roots.some((root) => !root.getScene().useRightHandedSystem);
}

/** Whether it draws one of the materials of its parent's mesh. */
export function isPrimitive(node: Node): node is AbstractMesh {
  return node instanceof AbstractMesh && PRIMITIVE.test(node.name) && node.getChildren().length === 0;
}

/** The file's own mesh for a node that draws one, itself or through its primitives. */
function findFileMesh(node: Node): Nameable | undefined {
  const drawer = node.getChildren().find(isPrimitive) ?? node;
  const index = findPlace((drawer as InstancedMesh).sourceMesh ?? drawer, "meshes");
  return index === undefined ? undefined : findNotes(drawer)?.meshes[index];
}

/** A game's own `metadata` beats a file's `extras`. `file` is the root of the file that the node is in. */
export function describe(node: Node, file: Node | null): Named {
  const { name, metadata } = node;
  const { gltf, ...own } = typeof metadata === "object" ? { ...metadata } : { gltf: null };
  const notes = file ? findNotes(file) : undefined;
  const inFile = node === file ? notes && keepLevelProperties(notes.scene.extras) : undefined;
  const extras = { ...inFile, ...gltf?.extras, ...own };
  const named = nameNode({ name: file && MADE_UP_NAME.test(name) ? "" : name, extras }, findFileMesh(node));
  return { ...named, label: named.label || name };
}
