// Packers such as gltfpack take a node's mesh away and hang it on an unnamed child, which undoes the quantising.

import { groupBy } from "../../base/group.ts";
import type { Matrix } from "../../base/matrix.ts";
import { dotQuat } from "../../base/pose.ts";
import { isMarker } from "../marks/markers.ts";
import { toPose } from "../platforms/frames.ts";
import type { PlacedNode } from "./nodes.ts";

/** The cosine between two rotations that differ only by rounding. */
const ALIGNED = 0.999999;

/** A node's unnamed children that are really its own mesh. */
function findPieces(parent: PlacedNode, children: PlacedNode[], isLeaf: (node: PlacedNode) => boolean): PlacedNode[] {
  const isUnnamed = ({ name, isNamedAfterMesh }: PlacedNode): boolean => name === "" || isNamedAfterMesh === true;
  const bare = children.filter((it) => isUnnamed(it) && it.meshes.length > 0 && isLeaf(it) && !isKeyed(it));
  const isOnlyChild = children.length === 1 && children[0].name === "";
  const pieces = bare.filter((it) => (isOnlyChild || it.meshes[0].isQuantised) && !isTurned(it, parent));
  const [first] = pieces;
  if (pieces.length > 1 && !pieces.every(({ name, matrix }) => name === "" && isSameMatrix(matrix, first.matrix)))
    return [];
  // Solid triangles stay in the file's order, since saved navigation knows a level by them.
  return first === children[0] || isMarker(parent) ? pieces : [];
}

function isTurned(node: PlacedNode, parent: PlacedNode): boolean {
  return Math.abs(dotQuat(toPose(node.matrix).rotation, toPose(parent.matrix).rotation)) < ALIGNED;
}

function isSameMatrix(a: Matrix, b: Matrix): boolean {
  return a.every((value, at) => value === b[at]);
}

function isKeyed({ animation }: PlacedNode): boolean {
  return typeof animation === "object";
}

/** Gives each such mesh back to its node, and returns the nodes without the children that held them. */
export function joinPieces(nodes: PlacedNode[]): PlacedNode[] {
  const families = groupBy(nodes, ({ parent }) => parent);
  const joined = new Set<PlacedNode>();
  for (const [parent, children] of families) {
    if (!parent || parent.meshes.length > 0 || parent.isFileScene || !parent.hasOrigin) continue;
    if (parent.name === "" && Object.keys(parent.extras).length === 0) continue;
    for (const piece of findPieces(parent, children, (node) => !families.has(node))) {
      parent.meshes.push(...piece.meshes);
      if (Object.keys(piece.extras).length > 0) parent.extras = { ...parent.extras, ...piece.extras };
      joined.add(piece);
    }
  }
  return nodes.filter((node) => !joined.has(node));
}
