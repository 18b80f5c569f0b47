// Copies a tree of three.js objects into the nodes that the file readers give, so that marks mean the same in both.
import type { LOD, Mesh, Object3D } from "three";
import { IDENTITY, type Matrix, multiply } from "../../../base/matrix.ts";
import type { PlacedMesh, PlacedNode } from "../../../level/scene/nodes.ts";
import type { SceneNodes } from "../../shared/level-view.ts";
import { hasTriangles } from "../nodes.ts";
import { isFileScene, isNamedNode, unpack } from "./gltf-objects.ts";

export interface Reading {
  /** Return false to leave out an object and all beneath it. */
  filter?(object: Object3D): boolean;
  /** From world space to the level's frame. */
  frame?: Matrix;
  readMeshes(mesh: Mesh, matrix: Matrix): PlacedMesh[];
}

export function readScene(root: Object3D, { filter, frame = IDENTITY, readMeshes }: Reading): SceneNodes<Object3D> {
  root.updateWorldMatrix(true, false);
  root.updateMatrixWorld(true);
  const scene: SceneNodes<Object3D> = { objects: new Map(), drawers: new Map() };
  const matrixOf = ({ matrixWorld }: Object3D): Matrix => multiply(frame, matrixWorld.elements);

  function visit(object: Object3D, parent: PlacedNode | null, isInFile: boolean): void {
    if (filter?.(object) === false) return;
    const unpacked = unpack(object);
    const { drawers, children, ...described } = unpacked;
    const node: PlacedNode = {
      ...described,
      parent,
      matrix: matrixOf(object),
      hasOrigin: true,
      isFileScene: isFileScene(object, unpacked),
      isRespelled: isInFile && !isNamedNode(object),
      meshes: [],
    };
    scene.objects.set(node, object);
    for (const drawer of drawers) {
      if (!hasTriangles(drawer) || (drawer !== object && filter?.(drawer) === false)) continue;
      for (const mesh of readMeshes(drawer, matrixOf(drawer))) {
        node.meshes.push(mesh);
        scene.drawers.set(mesh, drawer);
      }
    }
    const coarser = (object as LOD).isLOD ? (object as LOD).levels.slice(1).map((level) => level.object) : [];
    const holdsFile = isInFile || node.isFileScene === true;
    for (const child of children) if (!coarser.includes(child)) visit(child, node, holdsFile);
  }

  visit(root, null, false);
  return scene;
}
