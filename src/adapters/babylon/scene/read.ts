// Copies a tree of Babylon.js nodes into those that the file readers give, so that marks mean the same in both.
import { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import { IDENTITY, isMirrored, type Matrix, multiply } from "../../../base/matrix.ts";
import type { PlacedMesh, PlacedNode } from "../../../level/scene/nodes.ts";
import type { SceneNodes } from "../../shared/level-view.ts";
import { describe, findFileRoot, findIndex, isFileRoot, isPrimitive } from "./gltf-nodes.ts";

interface Reading {
  /** Return false to leave out a node and all beneath it. */
  filter?(node: Node): boolean;
  /** From world space to the level's frame. */
  frame?: Matrix;
  /** The roots stand side by side in a scene, and may be markers. Otherwise the one root was asked for. */
  isScene: boolean;
  readMeshes(mesh: AbstractMesh, matrix: Matrix): PlacedMesh[];
}

/** Babylon's rows are glTF's columns, so the numbers come in the same order. */
export function readMatrix(node: Node): Matrix {
  return [...node.computeWorldMatrix(true).asArray()];
}

function isLightOrCamera(node: Node): boolean {
  return !(node instanceof TransformNode);
}

export function readScene(roots: Node[], reading: Reading): SceneNodes<Node, AbstractMesh> {
  const { filter, frame = IDENTITY, isScene, readMeshes } = reading;
  const scene: SceneNodes<Node, AbstractMesh> = { objects: new Map(), drawers: new Map() };
  const matrixOf = (node: Node): Matrix => multiply(frame, readMatrix(node));

  function visit(object: Node, parent: PlacedNode | null, above: Node | null): void {
    if (filter?.(object) === false) return;
    const file = isFileRoot(object) ? object : above;
    const children = object.getChildren();
    const node: PlacedNode = {
      ...describe(object, file),
      index: findIndex(object),
      parent,
      matrix: matrixOf(object),
      hasOrigin: true,
      isLeftHanded: file !== null && isMirrored(readMatrix(file)),
      isLightOrCamera: isLightOrCamera(object) || (file !== null && children.some(isLightOrCamera)),
      isFileScene: file === object,
      meshes: [],
    };
    scene.objects.set(node, object);
    const primitives = children.filter(isPrimitive).filter((it) => filter?.(it) !== false);
    for (const drawer of object instanceof AbstractMesh ? [object, ...primitives] : primitives) {
      for (const mesh of readMeshes(drawer, matrixOf(drawer))) {
        node.meshes.push(mesh);
        scene.drawers.set(mesh, drawer);
      }
    }
    for (const child of children) if (!isPrimitive(child)) visit(child, node, file);
  }

  const top: PlacedNode | null = isScene
    ? { name: "", label: "", extras: {}, parent: null, matrix: frame, hasOrigin: true, isFileScene: true, meshes: [] }
    : null;
  if (top) scene.objects.set(top, roots[0]);
  for (const root of roots) visit(root, top, findFileRoot(root));
  return scene;
}
