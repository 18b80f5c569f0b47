// A skinned mesh goes where its bones take it, whatever its own node says.

import { type Matrix, multiply } from "../../base/matrix.ts";
import { damaged } from "../errors.ts";
import type { PlacedNode } from "../scene/nodes.ts";
import type { GltfData, Values } from "./data.ts";
import { lookUp } from "./document.ts";
import type { GltfNode } from "./schema.ts";

/** Bones whose transforms differ by less than this share, and this many metres, move a mesh as one. */
const RIGID_SLACK = 0.001;
const BONES_PER_VERTEX = 4;

/** For each bone, the transform from the mesh's frame to the level's. Null if one of them is not in the scene. */
export async function readSkin(
  data: GltfData,
  skin: number,
  nodes: Map<GltfNode, PlacedNode>,
): Promise<Matrix[] | null> {
  const { joints, inverseBindMatrices } = lookUp(data.gltf.skins, skin, "skin");
  const bones = joints.flatMap((joint) => nodes.get(data.gltf.nodes[joint]) ?? []);
  if (bones.length === 0 || bones.length < joints.length) return null;
  if (inverseBindMatrices === undefined) return bones.map(({ matrix }) => matrix);
  const inverses = await data.readAccessor(inverseBindMatrices, "MAT4");
  if (inverses.length < 16 * bones.length) throw damaged(`skin ${skin} has fewer matrices than joints`);
  return bones.map(({ matrix }, bone) => multiply(matrix, [...inverses.subarray(16 * bone, 16 * bone + 16)]));
}

/** Whether all the bones take the mesh alike, as they do in its bind pose. */
export function isRigid([first, ...others]: Matrix[]): boolean {
  const size = Math.max(...first.slice(0, 12).map(Math.abs));
  const isNear = (value: number, at: number): boolean =>
    Math.abs(value - first[at]) <= RIGID_SLACK * (at < 12 ? size : 1);
  return others.every((matrix) => matrix.every(isNear));
}

/** The vertices in the level's frame, each moved by its bones. One with no weights follows the first bone. */
export function bend(vertices: Values, bones: Matrix[], joints: Values, weights: Values): Float64Array {
  const count = vertices.length / 3;
  if (joints.length !== BONES_PER_VERTEX * count || weights.length !== joints.length) {
    throw damaged("a skinned mesh has joints or weights for the wrong number of vertices");
  }
  const bent = new Float64Array(vertices.length);
  for (let vertex = 0; vertex < count; vertex++) {
    const [x, y, z] = vertices.subarray(3 * vertex, 3 * vertex + 3);
    const first = BONES_PER_VERTEX * vertex;
    const total = weights[first] + weights[first + 1] + weights[first + 2] + weights[first + 3];
    for (let at = first; at < first + BONES_PER_VERTEX; at++) {
      const share = total > 0 ? weights[at] / total : Number(at === first);
      if (share === 0) continue;
      const m = lookUp(bones, joints[at], "joint");
      for (let axis = 0; axis < 3; axis++) {
        bent[3 * vertex + axis] += share * (m[axis] * x + m[4 + axis] * y + m[8 + axis] * z + m[12 + axis]);
      }
    }
  }
  return bent;
}
