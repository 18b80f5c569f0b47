// Notes what is taken out of a mesh, so that the whole can be put together again.

import type { Matrix } from "../../base/matrix.ts";
import { type Collapsed, joinFormerMesh, noteFormerMesh } from "../../world/level/former.ts";
import type { Copies } from "../../world/level/whole.ts";
import { forEachCopy, type SurfaceOf } from "./flatten.ts";
import type { Geometry, PlacedNode } from "./nodes.ts";

interface Copy {
  readonly geometry: Geometry;
  readonly matrix: Matrix;
  /** The triangle of the whole at which it begins. */
  readonly start: number;
}

/** Gives one object for all geometries that are equal. */
type Share = (geometry: Geometry) => Geometry;

function packCopies(copies: Copy[], share: Share): Copies {
  return {
    geometries: copies.map(({ geometry }) => share(geometry)),
    matrices: Float64Array.from(copies.flatMap(({ matrix }) => matrix)),
    starts: Uint32Array.from(copies, ({ start }) => start),
  };
}

/** `starts` has the triangle at which each of the nodes begins. */
export function listCopies(starts: ReadonlyMap<PlacedNode, number>, share: Share): Copies {
  const copies: Copy[] = [];
  for (const [node, first] of starts) {
    let start = first;
    forEachCopy(node.meshes, (geometry, matrix) => {
      copies.push({ geometry, matrix, start });
      start += geometry.indices.length / 3;
    });
  }
  return packCopies(copies, share);
}

/** Undefined if nothing is scaled to nothing. */
export function listCollapsed(
  nodes: PlacedNode[],
  surfaceOf?: SurfaceOf,
  share: Share = (geometry) => geometry,
): Collapsed | undefined {
  const copies: Copy[] = [];
  let start = 0;
  const pass = ({ indices }: Geometry): void => {
    start += indices.length / 3;
  };
  const parts = nodes.map((node) => {
    const part = { name: node.label, firstTriangle: start, surface: surfaceOf?.(node) };
    forEachCopy(node.meshes, pass, (geometry, matrix) => {
      copies.push({ geometry, matrix, start });
      pass(geometry);
    });
    return part;
  });
  return copies.length > 0 ? { ...packCopies(copies, share), parts } : undefined;
}

/** Lets what format 1 stored find a mesh that the game makes of these triangles. */
export function noteCollapsed({ positions }: Geometry, collapsed: Collapsed | undefined): void {
  if (collapsed) noteFormerMesh(positions, joinFormerMesh(undefined, collapsed));
}
