// What `extractLevel` and `extractTriangles` do once an adapter has read its renderer's scene.
import { checkFunction, oneOf } from "../../base/kinds.ts";
import type { OptionTable } from "../../base/options.ts";
import type { MeshOptions } from "../../index.ts";
import { assembleLevel, assembleSolids, type Undrawn } from "../../level/assemble.ts";
import type { Level } from "../../level/index.ts";
import { countTriangles, type PlacedNode } from "../../level/scene/nodes.ts";

/** For `extractLevel`. */
export interface ExtractLevelOptions<Node> {
  /** Return false to leave out an object and all beneath it. Default: nothing is left out. */
  filter?(object: Node): boolean;
}

/** For `extractTriangles`. */
export interface ExtractTrianglesOptions<Node> extends ExtractLevelOptions<Node> {
  /** "local" leaves out the object's own place and turn but keeps its scale, as a platform needs. Default "world". */
  frame?: "world" | "local";
}

/** What `extractTriangles` gives. */
export type ExtractedTriangles = Required<Pick<MeshOptions, "name" | "positions" | "indices" | "parts">>;

/** A renderer's objects, read with their triangles. */
export interface ExtractedNodes {
  nodes: PlacedNode[];
  warnings: string[];
  hide(undrawn: Undrawn): void;
}

export const EXTRACT_OPTIONS: OptionTable<ExtractTrianglesOptions<unknown>> = {
  filter: {
    check: checkFunction,
    aka: "predicate|include|exclude|ignore",
    hint: "It is a function that says whether to read an object.",
  },
  frame: {
    default: "world",
    check: /* @__PURE__ */ oneOf("world", "local"),
    aka: "(world|local)?Space|local|applyWorldTransforms",
    hint: 'It is "world" or "local".',
  },
};

export function toLevel({ nodes, warnings, hide }: ExtractedNodes): Level {
  if (countTriangles(nodes) === 0) {
    throw new RangeError("extractLevel: the object has no meshes. Call it once they have loaded and been added.");
  }
  const { level, undrawn } = assembleLevel(nodes, "gltf", warnings);
  hide(undrawn);
  return level;
}

export function toTriangles(name: string, { nodes, warnings, hide }: ExtractedNodes): ExtractedTriangles {
  const { soup, undrawn } = assembleSolids(nodes);
  hide(undrawn);
  for (const warning of warnings) console.warn(`extractTriangles: ${warning}`);
  return { name, positions: soup.positions, indices: soup.indices, parts: soup.parts };
}
