// What every reader produces: named things with a place and perhaps a shape, before any of it has a meaning.

import { type Matrix, multiply } from "../../base/matrix.ts";
import type { Interpolation } from "../../base/tracks.ts";

export type Positions = Float32Array | Float64Array;

/** Triangles in a mesh's own frame. Every vertex is used by one. */
export interface Geometry {
  positions: Positions;
  indices: Uint32Array;
}

/** Copies of a mesh, each placed in the mesh's frame. */
export interface Instances {
  count: number;
  matrixAt(instance: number): Matrix;
}

/** Triangles where they are drawn. */
export interface PlacedMesh {
  /** Shared between nodes that use the same mesh. */
  geometries: Geometry[];
  /** From the mesh's frame to the level's. */
  matrix: Matrix;
  instances: Instances | null;
  /** The same as a renderer has them, where its rounding differs. */
  drawn?: Pick<PlacedMesh, "matrix" | "instances">;
  /** Its number, if it is one of a node's instances that differ in shape. */
  instanceId?: number;
  /** Whether bones place it. */
  isSkinned?: boolean;
  /** Whether its vertices are stored as whole numbers. */
  isQuantised?: boolean;
  /** What a renderer calls it, where that is not its node's label. */
  label?: string;
}

/** Keyed values of a node's translation, rotation or scale. */
export interface Channel {
  /** Seconds, never falling. */
  times: Float32Array;
  /** A value for each time or, when cubic, an in-tangent, a value and an out-tangent. */
  values: Float32Array;
  interpolation: Interpolation;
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
  /** What its author called it, or else its mesh, or else "". Marks are read from this. */
  name: string;
  isNamedAfterMesh?: boolean;
  /** Whether a loader has kept only its own spelling of the name. */
  isRespelled?: boolean;
  /** What lists and messages call it: its name with whatever an exporter added, or one that is made up. */
  label: string;
  /** Its place among the nodes of a glTF. */
  index?: number;
  /** Custom properties, as the file has them. */
  extras: Record<string, unknown>;
  parent: PlacedNode | null;
  /** From the node's frame to the level's, in metres with y up. */
  matrix: Matrix;
  /** False in formats that keep only vertices, where `matrix` says nothing of where the object stands. */
  hasOrigin: boolean;
  /** Its own z is its up, as in a file that is loaded with `up: "z"`. */
  isZUp?: boolean;
  /** It is from a file whose x has been negated, so directions that its properties give are mirrored too. */
  isLeftHanded?: boolean;
  /** Such a node has no triangles, but is not an empty that stands for something. */
  isLightOrCamera?: boolean;
  /** It holds the nodes of a glTF, and has the name and properties of that file's scene. */
  isFileScene?: boolean;
  /** Each has triangles. */
  meshes: PlacedMesh[];
  /** In formats with animation: `matrix` is the parent's, or at a root `frame`, times `local`. */
  link?: { frame: Matrix; local: Matrix };
  /** "posed" is for a bone, or a node with several clips: the game decides how it moves. */
  animation?: NodeAnimation | "posed";
}

/** Numbers vertices in the order of their first use, and returns how many there are. `sources` gets their old numbers. */
function renumberCorners(
  out: Uint32Array,
  corners: ArrayLike<number>,
  slots: Uint32Array,
  sources: Uint32Array,
): number {
  let used = 0;
  for (let at = 0; at < corners.length; at++) {
    const vertex = corners[at];
    if (slots[vertex] === 0) {
      sources[used] = vertex;
      slots[vertex] = ++used;
    }
    out[at] = slots[vertex] - 1;
  }
  return used;
}

function gatherVertices(out: Positions, vertices: ArrayLike<number>, slots: Uint32Array, sources: Uint32Array): void {
  for (let at = 0, next = 0; at < out.length; at += 3) {
    const vertex = sources[next++];
    // Adding zero turns -0 into 0, as any transform would.
    out[at] = vertices[3 * vertex] + 0;
    out[at + 1] = vertices[3 * vertex + 1] + 0;
    out[at + 2] = vertices[3 * vertex + 2] + 0;
    slots[vertex] = 0;
  }
}

/** Cuts geometries out of vertex lists that they may share, each at a cost that follows its own size. */
export function createGeometryCutter(): (vertices: ArrayLike<number>, corners: ArrayLike<number>) => Geometry {
  // For each source vertex, its new index plus one. All zero between calls.
  let slots = new Uint32Array(0);
  let sources = slots;
  return (vertices, corners) => {
    if (slots.length < vertices.length / 3) [slots, sources] = [0, 1].map(() => new Uint32Array(vertices.length / 3));
    const indices = new Uint32Array(corners.length);
    const used = renumberCorners(indices, corners, slots, sources);
    const positions = vertices instanceof Float32Array ? new Float32Array(used * 3) : new Float64Array(used * 3);
    gatherVertices(positions, vertices, slots, sources);
    return { positions, indices };
  };
}

/** Turns a strip, or else a fan, into separate triangles. */
export function listCorners(order: ArrayLike<number>, isStrip: boolean): Uint32Array {
  const corners = new Uint32Array(Math.max(order.length - 2, 0) * 3);
  for (let triangle = 0; triangle < order.length - 2; triangle++) {
    const swap = isStrip ? triangle % 2 : 0;
    corners[triangle * 3] = order[isStrip ? triangle : 0];
    corners[triangle * 3 + 1] = order[triangle + 1 + swap];
    corners[triangle * 3 + 2] = order[triangle + 2 - swap];
  }
  return corners;
}

/** A mesh with a place but no triangles, where only marks and names matter. */
export function toStandIn(matrix: Matrix): PlacedMesh {
  return { geometries: [], matrix, instances: null };
}

/** From an instance's frame to the level's. A mesh with no instances is its own first. */
export function placeInstance(
  { matrix, instances }: Pick<PlacedMesh, "matrix" | "instances">,
  instance: number,
): Matrix {
  return instances ? multiply(matrix, instances.matrixAt(instance)) : matrix;
}

/** How many triangles the nodes have, with instances expanded. */
export function countTriangles(nodes: PlacedNode[]): number {
  const countMesh = ({ geometries, instances }: PlacedMesh): number =>
    geometries.reduce((sum, { indices }) => sum + indices.length / 3, 0) * (instances?.count ?? 1);
  return nodes.flatMap(({ meshes }) => meshes).reduce((sum, mesh) => sum + countMesh(mesh), 0);
}

/** The nodes that have a mesh, and their ancestors. */
export function findBranchesWithMeshes(nodes: PlacedNode[]): Set<PlacedNode> {
  return findBranches(nodes, ({ meshes }) => meshes.length > 0);
}

export function findBranches(nodes: PlacedNode[], isWanted: (node: PlacedNode) => boolean): Set<PlacedNode> {
  const found = new Set<PlacedNode>();
  for (const node of nodes.toReversed()) {
    if (isWanted(node)) found.add(node);
    if (node.parent && found.has(node)) found.add(node.parent);
  }
  return found;
}

/** From the root down to the node. */
export function listAncestry(node: PlacedNode): PlacedNode[] {
  const line: PlacedNode[] = [];
  for (let at: PlacedNode | null = node; at; at = at.parent) line.push(at);
  return line.reverse();
}
