// Makes Babylon.js nodes solid.
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { readOptions } from "../../base/options.ts";
import type { Level } from "../../level/index.ts";
import { invertPose, toPose } from "../../level/platforms/frames.ts";
import {
  EXTRACT_OPTIONS,
  type ExtractedNodes,
  type ExtractedTriangles,
  type ExtractLevelOptions,
  type ExtractTrianglesOptions,
  toLevel,
  toTriangles,
} from "../shared/extract.ts";
import { isNode, listRoots, type Nodes } from "./nodes.ts";
import { isDrawnLeftHanded } from "./scene/gltf-nodes.ts";
import { createMeshReader, hideMesh } from "./scene/meshes.ts";
import { readMatrix, readScene } from "./scene/read.ts";

/**
 * Reads a scene or any node as `loadLevel` reads a file, in the scene's own coordinates, ready for `addLevel`. Meshes
 * marked as collision-only or as markers are made invisible.
 */
export function extractLevel(source: Nodes, options: ExtractLevelOptions<Node> = {}): Level {
  const level = toLevel(extract("extractLevel", source, options));
  if (isDrawnLeftHanded(listRoots("extractLevel", source))) level.source.leftHanded = true;
  return level;
}

/** The solid triangles of a node, for `addMesh`, `addPlatform` or `addMovingMesh`. It hides what `extractLevel` does. */
export function extractTriangles(source: Nodes, options: ExtractTrianglesOptions<Node> = {}): ExtractedTriangles {
  return toTriangles(isNode(source) ? source.name : "", extract("extractTriangles", source, options));
}

function extract(caller: string, source: Nodes, options: ExtractTrianglesOptions<Node>): ExtractedNodes {
  const { filter, frame } = readOptions(caller, options, EXTRACT_OPTIONS);
  const { objects, drawers } = readScene(listRoots(caller, source), {
    filter: (node) => (node === source || node.isEnabled(false)) && filter?.(node) !== false,
    frame: frame === "local" && isNode(source) ? invertPose(toPose(readMatrix(source))) : undefined,
    isScene: !isNode(source),
    readMeshes: createMeshReader(caller),
  });
  return {
    nodes: [...objects.keys()],
    warnings: [],
    hide(undrawn): void {
      for (const mesh of undrawn.keys()) hideMesh(drawers.get(mesh) as AbstractMesh);
    },
  };
}
