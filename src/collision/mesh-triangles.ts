// All of a mesh's triangles at once, for drawing it or copying it elsewhere.

import { type Pose, toWorld } from "../base/pose.ts";
import { vec3 } from "../base/vector.ts";
import type { Mesh } from "./mesh.ts";
import { type IndexedTriangles, listTriangles } from "./soup.ts";

/** In the order of their numbers, scaled, and then posed if a pose is given. Do not change the positions. */
export function listMeshTriangles({ source, scale }: Mesh, pose: Pose | null = null): IndexedTriangles {
  const triangles = listTriangles(source);
  if (!pose && scale.x === 1 && scale.y === 1 && scale.z === 1) return triangles;
  const { indices } = triangles;
  const positions = Float64Array.from(triangles.positions);
  const corner = vec3();
  for (let at = 0; at < positions.length; at += 3) {
    corner.x = positions[at] * scale.x;
    corner.y = positions[at + 1] * scale.y;
    corner.z = positions[at + 2] * scale.z;
    if (pose) toWorld(corner, corner, pose);
    positions.set([corner.x, corner.y, corner.z], at);
  }
  // A mirror would turn them inside out.
  if (scale.x * scale.y * scale.z < 0)
    for (let at = 0; at < indices.length; at += 3) indices.subarray(at + 1, at + 3).reverse();
  return { positions, indices };
}
