// Makes three.js objects solid.
import type { Object3D } from "three";
import { readOptions } from "../../base/options.ts";
import type { Level } from "../../level/index.ts";
import { invertPose, toPose } from "../../level/platforms/frames.ts";
import {
  EXTRACT_OPTIONS,
  type ExtractedTriangles,
  type ExtractLevelOptions,
  type ExtractTrianglesOptions,
  toLevel,
  toTriangles,
} from "../shared/extract.ts";
import { checkObject } from "./nodes.ts";
import { type Extracted, extractNodes } from "./scene/extract.ts";

/**
 * Reads an object as `loadLevel` reads a file, in world space, ready for `addLevel`. Meshes marked as collision-only
 * or as markers are taken off every layer, so that they are no longer drawn.
 */
export function extractLevel(root: Object3D, options: ExtractLevelOptions<Object3D> = {}): Level {
  return toLevel(extract("extractLevel", root, options));
}

/** The solid triangles of an object, for `addMesh`, `addPlatform` or `addMovingMesh`. It hides what `extractLevel` does. */
export function extractTriangles(root: Object3D, options: ExtractTrianglesOptions<Object3D> = {}): ExtractedTriangles {
  return toTriangles(root.name, extract("extractTriangles", root, options));
}

function extract(caller: string, root: Object3D, options: ExtractTrianglesOptions<Object3D>): Extracted {
  const { filter, frame } = readOptions(caller, options, EXTRACT_OPTIONS);
  checkObject(caller, root);
  root.updateWorldMatrix(true, false);
  return extractNodes(root, {
    filter,
    frame: frame === "local" ? invertPose(toPose(root.matrixWorld.elements)) : undefined,
  });
}
