import { isMirrored, type Matrix, multiply, transformPoints } from "../../base/matrix.ts";
import { type Box, vec3 } from "../../base/vector.ts";
import type { MeshPart, Surface } from "../../collision/surface.ts";
import { LevelError, quote } from "../errors.ts";
import { isCollapsed } from "./collapse.ts";
import { countTriangles, type Geometry, type PlacedMesh, type PlacedNode, type Positions } from "./nodes.ts";

/** Triangles in the level's frame. */
export interface Soup {
  positions: Positions;
  indices: Uint32Array;
  parts: MeshPart[];
  /** Inside out (min above max) if there are no triangles. */
  bounds: Box;
}

type SurfaceOf = (node: PlacedNode) => Partial<Surface> | undefined;

/** Metres from the origin. Beyond it, single precision would move a vertex by a millimetre or more. */
const SINGLE_REACH = 16_384;

/** Puts the nodes' triangles in one mesh, with instances expanded and without what is scaled to nothing. */
export function flatten(nodes: PlacedNode[], surfaceOf?: SurfaceOf): Soup {
  const soup = flattenInto(Float32Array, nodes, surfaceOf);
  const isFar = soup.indices.length > 0 && measureReach(soup.bounds) > SINGLE_REACH;
  return isFar ? flattenInto(Float64Array, nodes, surfaceOf) : soup;
}

function flattenInto(storage: new (length: number) => Positions, nodes: PlacedNode[], surfaceOf?: SurfaceOf): Soup {
  const positions = new storage(nodes.flatMap(({ meshes }) => meshes).reduce((sum, it) => sum + countNumbers(it), 0));
  const indices = new Uint32Array(3 * countTriangles(nodes));
  const parts: MeshPart[] = [];
  let coordinate = 0;
  let corner = 0;

  function placeCopy(geometry: Geometry, matrix: Matrix): void {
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

  function placeMesh({ geometries, matrix, instances }: PlacedMesh): void {
    const boxes = geometries.map((geometry) => measure(geometry.positions));
    for (let instance = 0; instance < (instances?.count ?? 1); instance++) {
      const placed = instances ? multiply(matrix, instances.matrixAt(instance)) : matrix;
      for (const [at, geometry] of geometries.entries())
        if (!isCollapsed(boxes[at], placed)) placeCopy(geometry, placed);
    }
  }

  for (const node of nodes) {
    const [start, firstTriangle] = [coordinate, corner / 3];
    for (const mesh of node.meshes) placeMesh(mesh);
    if (coordinate === start) continue;
    checkFinite(node.label, positions.subarray(start, coordinate));
    const surface = surfaceOf?.(node);
    parts.push({ name: node.label, firstTriangle, ...(surface && { surface }) });
  }
  const bounds = measure(positions.subarray(0, coordinate));
  if (corner === indices.length) return { positions, indices, parts, bounds };
  return { positions: positions.slice(0, coordinate), indices: indices.slice(0, corner), parts, bounds };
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

/** The furthest that a box goes from the origin along any axis. */
export function measureReach({ min, max }: Box): number {
  return Math.max(-min.x, -min.y, -min.z, max.x, max.y, max.z);
}

function countNumbers({ geometries, instances }: PlacedMesh): number {
  return geometries.reduce((sum, { positions }) => sum + positions.length, 0) * (instances?.count ?? 1);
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
