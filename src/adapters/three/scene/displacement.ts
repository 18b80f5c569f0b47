// Moves vertices by a material's displacement map, as three.js's vertex shader does.
import { type Mesh, type MeshStandardMaterial, type SkinnedMesh, type Texture, Vector2, Vector3 } from "three";
import { quote } from "../../../level/errors.ts";
import { nameOf } from "../nodes.ts";
import { type Heights, readHeights, sampleHeights } from "./heights.ts";

type Displacing = Pick<MeshStandardMaterial, "displacementScale" | "displacementBias"> & { displacementMap: Texture };

export function isDisplaced(material: unknown): material is Displacing {
  return Boolean((material as Partial<Displacing> | undefined)?.displacementMap);
}

/** The attribute that lays a map on a mesh. */
export function nameUvs({ channel }: Texture): string {
  return channel > 0 ? `uv${channel}` : "uv";
}

/** Gives a function that displaces a copy of a mesh's vertices. It reads each map once. */
export function createDisplacer(
  warnings: string[],
): (mesh: Mesh, material: unknown, vertices: Float32Array) => Float32Array {
  const maps = new Map<Texture, Heights | string>();
  return (mesh, material, vertices) => {
    if (!isDisplaced(material) || !mesh.geometry.hasAttribute("normal")) return vertices;
    const heights = maps.get(material.displacementMap) ?? readHeights(material.displacementMap);
    maps.set(material.displacementMap, heights);
    if (typeof heights !== "string") return displace(mesh, material, heights, vertices.slice());
    const warning = `${quote(nameOf(mesh))} is solid without its displacement map, which ${heights}`;
    if (!warnings.includes(warning)) warnings.push(warning);
    return vertices;
  };
}

function displace(mesh: Mesh, material: Displacing, heights: Heights, vertices: Float32Array): Float32Array {
  const { displacementMap: map, displacementScale, displacementBias } = material;
  const uvs = mesh.geometry.getAttribute(nameUvs(map));
  if (map.matrixAutoUpdate) map.updateMatrix();
  const [uv, normal, vertex] = [new Vector2(), new Vector3(), new Vector3()];
  for (let i = 0; i < vertices.length / 3; i++) {
    uv.set(uvs?.getX(i) ?? 0, uvs?.getY(i) ?? 0).applyMatrix3(map.matrix);
    const offset = sampleHeights(heights, map, uv) * displacementScale + displacementBias;
    vertex.fromArray(vertices, 3 * i).addScaledVector(readNormal(mesh, i, normal), offset);
    vertex.toArray(vertices, 3 * i);
  }
  return vertices;
}

/** With morphs and bones applied. */
function readNormal(mesh: Mesh, i: number, out: Vector3): Vector3 {
  const { attributes, morphAttributes, morphTargetsRelative } = mesh.geometry;
  out.fromBufferAttribute(attributes.normal, i);
  for (const [target, normals] of morphAttributes.normal?.entries() ?? []) {
    const change = new Vector3().fromBufferAttribute(normals, i);
    if (!morphTargetsRelative) change.sub(new Vector3().fromBufferAttribute(attributes.normal, i));
    out.addScaledVector(change, mesh.morphTargetInfluences?.[target] ?? 0);
  }
  const skinned = mesh as SkinnedMesh;
  if (skinned.isSkinnedMesh) skinned.applyBoneTransform(i, out).sub(skinned.applyBoneTransform(i, new Vector3()));
  return out.normalize();
}
