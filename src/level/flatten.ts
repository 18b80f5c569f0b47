import type { MeshPart, Surface } from "../collision/surface.ts";
import { type Box, vec3 } from "../math/vector.ts";
import { LevelError, quote } from "./errors.ts";
import { isMirrored, type Matrix, multiply, transformPoints } from "./matrix.ts";
import { countTriangles, type Geometry, type PlacedNode } from "./nodes.ts";

/** Triangles in the level's frame. */
export interface Soup {
  positions: Float32Array;
  indices: Uint32Array;
  parts: MeshPart[];
  /** Inside out (min above max) if there are no triangles. */
  bounds: Box;
}

/** Puts the nodes' triangles in one mesh, with instances expanded. */
export function flatten(nodes: PlacedNode[], surfaceOf?: (node: PlacedNode) => Partial<Surface> | undefined): Soup {
  const positions = new Float32Array(nodes.reduce((sum, node) => sum + countCoordinates(node), 0));
  const indices = new Uint32Array(nodes.reduce((sum, node) => sum + countTriangles(node) * 3, 0));
  const parts: MeshPart[] = [];
  let coordinate = 0;
  let corner = 0;

  function place(geometry: Geometry, matrix: Matrix): void {
    transformPoints(positions, coordinate, matrix, geometry.positions);
    // A mirror reverses winding, and the search for a spawn tells floors from ceilings by it.
    const second = isMirrored(matrix) ? 2 : 1;
    const base = coordinate / 3;
    for (let at = 0; at < geometry.indices.length; at += 3) {
      indices[corner++] = base + geometry.indices[at];
      indices[corner++] = base + geometry.indices[at + second];
      indices[corner++] = base + geometry.indices[at + 3 - second];
    }
    coordinate += geometry.positions.length;
  }

  for (const node of nodes) {
    if (countTriangles(node) === 0) continue;
    const { name, matrix, geometries, instances } = node;
    const start = coordinate;
    const surface = surfaceOf?.(node);
    parts.push({ name, firstTriangle: corner / 3, ...(surface && { surface }) });
    for (let instance = 0; instance < (instances?.count ?? 1); instance++) {
      const placed = instances ? multiply(matrix, instances.matrixAt(instance)) : matrix;
      for (const geometry of geometries) place(geometry, placed);
    }
    checkFinite(name, positions.subarray(start, coordinate));
  }
  return { positions, indices, parts, bounds: measure(positions) };
}

/** The box round a list of x, y, z. */
export function measure(points: ArrayLike<number>): Box {
  const min = vec3(Infinity, Infinity, Infinity);
  const max = vec3(-Infinity, -Infinity, -Infinity);
  for (let at = 0; at < points.length; at += 3) {
    min.x = Math.min(min.x, points[at]);
    min.y = Math.min(min.y, points[at + 1]);
    min.z = Math.min(min.z, points[at + 2]);
    max.x = Math.max(max.x, points[at]);
    max.y = Math.max(max.y, points[at + 1]);
    max.z = Math.max(max.z, points[at + 2]);
  }
  return { min, max };
}

export function joinBoxes(a: Box, b: Box): Box {
  return {
    min: vec3(Math.min(a.min.x, b.min.x), Math.min(a.min.y, b.min.y), Math.min(a.min.z, b.min.z)),
    max: vec3(Math.max(a.max.x, b.max.x), Math.max(a.max.y, b.max.y), Math.max(a.max.z, b.max.z)),
  };
}

export function longestSide({ min, max }: Box): number {
  return Math.max(max.x - min.x, max.y - min.y, max.z - min.z);
}

function countCoordinates(node: PlacedNode): number {
  return node.geometries.reduce((sum, { positions }) => sum + positions.length, 0) * (node.instances?.count ?? 1);
}

export function checkFinite(name: string, coordinates: ArrayLike<number>): void {
  for (let at = 0; at < coordinates.length; at++) {
    if (Number.isFinite(coordinates[at])) continue;
    throw new LevelError(
      `${quote(name)} has a coordinate of ${coordinates[at]}, and all must be finite. ` +
        "Check its vertices, its transform and the scale option.",
    );
  }
}
