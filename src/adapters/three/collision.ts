// Makes three.js objects solid.
import type { Object3D } from "three";
import { checkFunction, oneOf } from "../../base/kinds.ts";
import { type OptionTable, readOptions } from "../../base/options.ts";
import type { MeshOptions } from "../../index.ts";
import { assembleLevel, assembleSolids } from "../../level/assemble.ts";
import type { Level } from "../../level/index.ts";
import { invertPose, toPose } from "../../level/platforms/frames.ts";
import { countTriangles } from "../../level/scene/nodes.ts";
import { checkObject } from "./nodes.ts";
import { type Extracted, extractNodes } from "./scene/extract.ts";

/** For `extractLevel`. */
export interface ExtractLevelOptions {
  /** Return false to leave out an object and all beneath it. Default: nothing is left out. */
  filter?(object: Object3D): boolean;
}

/** For `extractTriangles`. */
export interface ExtractTrianglesOptions extends ExtractLevelOptions {
  /** "local" leaves out the object's own place and turn but keeps its scale, as a platform needs. Default "world". */
  frame?: "world" | "local";
}

const EXTRACT_OPTIONS = {
  filter: {
    check: checkFunction,
    aka: "predicate|include|exclude|ignore",
    hint: "It is a function that says whether to read an object.",
  },
  frame: {
    default: "world",
    check: oneOf("world", "local"),
    aka: "(world|local)?Space|local|applyWorldTransforms",
    hint: 'It is "world" or "local".',
  },
} satisfies OptionTable<ExtractTrianglesOptions>;

/**
 * Reads an object as `loadLevel` reads a file, in world space, ready for `addLevel`. Meshes marked as collision-only
 * or as markers are taken off every layer, so that they are no longer drawn.
 */
export function extractLevel(root: Object3D, options: ExtractLevelOptions = {}): Level {
  const { nodes, warnings, hide } = extract("extractLevel", root, options);
  if (countTriangles(nodes) === 0) {
    throw new RangeError("extractLevel: the object has no meshes. Call it once they have loaded and been added.");
  }
  const { level, undrawn } = assembleLevel(nodes, "gltf", warnings);
  hide(undrawn);
  return level;
}

/** The solid triangles of an object, for `addMesh`, `addPlatform` or `addMovingMesh`. It hides what `extractLevel` does. */
export function extractTriangles(
  root: Object3D,
  options: ExtractTrianglesOptions = {},
): Required<Pick<MeshOptions, "name" | "positions" | "indices" | "parts">> {
  const { nodes, warnings, hide } = extract("extractTriangles", root, options);
  const { soup, undrawn } = assembleSolids(nodes);
  hide(undrawn);
  for (const warning of warnings) console.warn(`extractTriangles: ${warning}`);
  return { name: root.name, positions: soup.positions, indices: soup.indices, parts: soup.parts };
}

function extract(caller: string, root: Object3D, options: ExtractTrianglesOptions): Extracted {
  const { filter, frame } = readOptions(caller, options, EXTRACT_OPTIONS);
  checkObject(caller, root);
  root.updateWorldMatrix(true, false);
  return extractNodes(root, {
    filter,
    frame: frame === "local" ? invertPose(toPose(root.matrixWorld.elements)) : undefined,
  });
}
