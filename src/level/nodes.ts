// What every reader produces: named things with a place and perhaps a shape, before any of it has a meaning.
import type { Matrix } from "./matrix.ts";

/** Triangles in a node's own frame. Every vertex is used by one. */
export interface Geometry {
  positions: Float32Array | Float64Array;
  indices: Uint32Array;
}

/** Copies of a node's geometry, each placed in the node's frame. */
export interface Instances {
  count: number;
  matrixAt(instance: number): Matrix;
}

/** Keyed values of a node's translation, rotation or scale. */
export interface Channel {
  /** Seconds, never falling. */
  times: Float32Array;
  /** A value for each time or, when cubic, an in-tangent, a value and an out-tangent. */
  values: Float32Array;
  interpolation: "LINEAR" | "STEP" | "CUBICSPLINE";
  /** Times between which it eases in and out. */
  stops?: Float32Array;
}

export type Property = "translation" | "rotation" | "scale";

/** How one looping clip moves a node within its parent. */
export interface NodeAnimation {
  /** Seconds. */
  duration: number;
  channels: Partial<Record<Property, Channel>>;
  /** For what has no channel. */
  rest: Partial<Record<Property, number[]>>;
}

/** In a list of these, a parent comes before its children. */
export interface PlacedNode {
  name: string;
  /** Custom properties, as the file has them. */
  extras: Record<string, unknown>;
  parent: PlacedNode | null;
  /** From the node's frame to the level's, in metres with y up. */
  matrix: Matrix;
  /** False in formats that keep only vertices, where `matrix` says nothing of where the object stands. */
  hasOrigin: boolean;
  /** Such a node has no triangles, but is not an empty that stands for something. */
  isLightOrCamera?: boolean;
  /** Shared between nodes that use the same mesh. */
  geometries: Geometry[];
  instances: Instances | null;
  /** In formats with animation: `matrix` is the parent's, or at a root `frame`, times `local`. */
  link?: { frame: Matrix; local: Matrix };
  /** "posed" is for a bone, or a node with several clips: the game decides how it moves. */
  animation?: NodeAnimation | "posed";
}

/** Cuts geometries out of vertex lists that they may share, each at a cost that follows its own size. */
export function createGeometryCutter(): (vertices: ArrayLike<number>, corners: ArrayLike<number>) => Geometry {
  // For each source vertex, its new index plus one. All zero between calls.
  let slots = new Uint32Array(0);
  return (vertices, corners) => {
    if (slots.length < vertices.length / 3) slots = new Uint32Array(vertices.length / 3);
    const indices = new Uint32Array(corners.length);
    let used = 0;
    for (let at = 0; at < corners.length; at++) {
      slots[corners[at]] ||= ++used;
      indices[at] = slots[corners[at]] - 1;
    }
    const positions = vertices instanceof Float32Array ? new Float32Array(used * 3) : new Float64Array(used * 3);
    for (let at = 0; at < corners.length; at++) {
      const vertex = corners[at];
      if (slots[vertex] === 0) continue;
      for (let axis = 0; axis < 3; axis++) positions[indices[at] * 3 + axis] = vertices[vertex * 3 + axis];
      slots[vertex] = 0;
    }
    return { positions, indices };
  };
}

/** How many triangles a node has, with instances expanded. */
export function countTriangles(node: PlacedNode): number {
  return node.geometries.reduce((sum, { indices }) => sum + indices.length / 3, 0) * (node.instances?.count ?? 1);
}
