// Reads a tree of three.js objects with its triangles, ready to be assembled into a level.
import type { Object3D } from "three";
import { regroupObj } from "../../../level/obj/runs.ts";
import { toStandIn } from "../../../level/scene/nodes.ts";
import type { ExtractedNodes } from "../../shared/extract.ts";
import type { SceneNodes } from "../../shared/level-view.ts";
import { createMeshReader } from "./meshes.ts";
import { type Reading, readScene } from "./read.ts";

export type Extracted = ExtractedNodes & SceneNodes<Object3D>;

interface Extraction extends Omit<Reading, "readMeshes"> {
  /** Objects whose marks are wanted, but not their triangles. */
  standIns?: ReadonlySet<Object3D>;
}

export function extractNodes(root: Object3D, { standIns, ...reading }: Extraction): Extracted {
  const warnings: string[] = [];
  const read = createMeshReader(warnings);
  const { objects, drawers } = readScene(root, {
    ...reading,
    readMeshes: (mesh, matrix) => (standIns?.has(mesh) ? [toStandIn(matrix)] : read(mesh, matrix)),
  });
  // Only OBJLoader's groups have this field.
  const objFiles = new Set([...objects].flatMap(([node, object]) => ("materialLibraries" in object ? node : [])));
  return {
    nodes: regroupObj([...objects.keys()], objFiles, warnings),
    objects,
    drawers,
    warnings,
    hide(undrawn): void {
      // `visible` would hide the children too.
      for (const mesh of undrawn.keys()) drawers.get(mesh)?.layers.disableAll();
    },
  };
}
