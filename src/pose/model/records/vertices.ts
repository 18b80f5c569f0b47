// Where a model's vertices are at rest, worked out from plain data as glTF defines it.
import type { RigNode } from "../../../animation/rig.ts";
import { compose, IDENTITY, type Matrix, multiply } from "../../../base/matrix.ts";
import { type Box, emptyBox, growBox, readVec3, type Vec3, vec3 } from "../../../base/vector.ts";

export interface SkinRecord {
  /** For each bone, its node or -1, and what takes a vertex into its frame. */
  readonly joints: readonly number[];
  readonly inverseBinds: readonly Matrix[];
  /** `PULLS` of each for a vertex. */
  readonly bones: ArrayLike<number>;
  readonly weights: ArrayLike<number>;
}

export interface MeshRecord {
  readonly node: number;
  readonly positions: ArrayLike<number>;
  readonly skin: SkinRecord | null;
  readonly morphWeights: readonly number[];
}

export const PULLS = 4;

/** Each node's transform in the model's frame. */
export function listMatrices(nodes: readonly RigNode[]): Matrix[] {
  const matrices: Matrix[] = [];
  for (const { parent, translation, rotation, scale } of nodes)
    matrices.push(multiply(matrices[parent] ?? IDENTITY, compose(translation, rotation, scale)));
  return matrices;
}

function addTransformed(out: Vec3, m: Matrix, { x, y, z }: Vec3, share: number): Vec3 {
  out.x += share * (m[0] * x + m[4] * y + m[8] * z + m[12]);
  out.y += share * (m[1] * x + m[5] * y + m[9] * z + m[13]);
  out.z += share * (m[2] * x + m[6] * y + m[10] * z + m[14]);
  return out;
}

export function createLocator({ node, positions, skin }: MeshRecord, matrices: Matrix[]): (vertex: number) => Vec3 {
  const point = vec3();
  if (!skin) return (vertex) => addTransformed(vec3(), matrices[node], readVec3(point, positions, 3 * vertex), 1);
  const { joints, inverseBinds, bones, weights } = skin;
  const palette = joints.map((joint, bone) =>
    joint < 0 ? matrices[node] : multiply(matrices[joint], inverseBinds[bone]),
  );
  return (vertex) => {
    const place = vec3();
    const [first, end] = [PULLS * vertex, PULLS * (vertex + 1)];
    let sum = 0;
    for (let at = first; at < end; at++) sum += weights[at];
    readVec3(point, positions, 3 * vertex);
    for (let at = first; at < end; at++)
      if (weights[at] > 0) addTransformed(place, palette[bones[at]], point, weights[at] / sum);
    return place;
  };
}

function listCorners({ positions }: MeshRecord): number[] {
  const box = emptyBox();
  const point = vec3();
  for (let at = 0; at < positions.length; at += 3) growBox(box, readVec3(point, positions, at));
  const ends = positions.length > 0 ? [box.min, box.max] : [];
  return ends.flatMap(({ x }) => ends.flatMap(({ y }) => ends.flatMap(({ z }) => [x, y, z])));
}

/** Unless it `isExact`, a mesh with no skin counts as its own box, as engines have it. */
export function boundMeshes(nodes: readonly RigNode[], meshes: readonly MeshRecord[], isExact: boolean): Box {
  const matrices = listMatrices(nodes);
  const box = emptyBox();
  for (const mesh of meshes) {
    const positions = isExact || mesh.skin ? mesh.positions : listCorners(mesh);
    const locate = createLocator({ ...mesh, positions }, matrices);
    for (let vertex = 0; vertex < positions.length / 3; vertex++) growBox(box, locate(vertex));
  }
  return box;
}
