// Puts a mesh that was taken apart together again, to the last bit.

import { createHash, hashNumbers, hashToText } from "../../base/hash.ts";
import { IDENTITY, isMirrored, type Matrix, transformPoints } from "../../base/matrix.ts";
import type { MeshOptions } from "../../collision/mesh.ts";
import type { IndexedTriangles } from "../../collision/soup.ts";

/** What a whole mesh has besides the triangles that belong to no instance. */
export interface Copies {
  readonly geometries: IndexedTriangles[];
  /** Sixteen numbers for each. */
  readonly matrices: Float64Array;
  /** The triangle of the whole at which each begins. */
  readonly starts: Uint32Array;
}

/** Equal for equal triangles. */
export function digestTriangles({ positions, indices }: Pick<MeshOptions, "positions" | "indices">): string {
  return hashToText(hashNumbers(hashNumbers(createHash(), positions ?? []), indices ?? []));
}

function shiftCorners(out: Uint32Array, start: number, indices: Uint32Array, base: number, flips: boolean): void {
  const second = flips ? 2 : 1;
  for (let at = 0; at < indices.length; at += 3) {
    out[start + at] = base + indices[at];
    out[start + at + 1] = base + indices[at + second];
    out[start + at + 2] = base + indices[at + 3 - second];
  }
}

/** Gives a function that fills `out` from its start, with one placed geometry after another. */
export function createJoiner(out: IndexedTriangles): (geometry: IndexedTriangles, matrix: Matrix) => void {
  let coordinate = 0;
  let corner = 0;
  return ({ positions, indices }, matrix) => {
    transformPoints(out.positions, coordinate, matrix, positions);
    // A mirror reverses winding, and the search for a spawn tells floors from ceilings by it.
    shiftCorners(out.indices, corner, indices, coordinate / 3, isMirrored(matrix));
    corner += indices.length;
    coordinate += positions.length;
  };
}

/** A run of triangles that shares no vertex with the others. */
function cutRun({ positions, indices }: IndexedTriangles, start: number, end: number): IndexedTriangles {
  const corners = indices.subarray(3 * start, 3 * end);
  const first = corners.reduce((least, vertex) => Math.min(least, vertex), Infinity);
  const last = corners.reduce((most, vertex) => Math.max(most, vertex), 0);
  return { positions: positions.subarray(3 * first, 3 * last + 3), indices: corners.map((vertex) => vertex - first) };
}

export function joinWhole(rest: IndexedTriangles, { geometries, matrices, starts }: Copies): IndexedTriangles {
  const count = (field: keyof IndexedTriangles): number =>
    geometries.reduce((sum, geometry) => sum + geometry[field].length, rest[field].length);
  const storage = rest.positions instanceof Float32Array ? Float32Array : Float64Array;
  const whole = { positions: new storage(count("positions")), indices: new Uint32Array(count("indices")) };
  const append = createJoiner(whole);
  let [own, copied] = [0, 0];
  for (const [at, geometry] of geometries.entries()) {
    append(cutRun(rest, own, starts[at] - copied), IDENTITY);
    own = starts[at] - copied;
    append(geometry, Array.from(matrices.subarray(16 * at, 16 * at + 16)));
    copied += geometry.indices.length / 3;
  }
  append(cutRun(rest, own, Infinity), IDENTITY);
  return whole;
}
