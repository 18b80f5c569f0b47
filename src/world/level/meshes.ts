// Meshes as level items.
import { createHash, hashNumbers, hashToText } from "../../base/hash.ts";
import type { Mesh } from "../../collision/mesh.ts";
import type { Shape } from "../../collision/shape.ts";
import type { Surface } from "../../collision/surface.ts";
import type { ItemKind } from "./items.ts";

export interface MeshData extends Pick<Mesh, "id" | "name" | "surface" | "parts" | "oneWay" | "layers"> {
  /** The fingerprint of its triangles. */
  shape: string;
  moves: boolean;
}

const shapeDigests: WeakMap<Shape, string> = /* @__PURE__ */ new WeakMap();

/** Three vertex numbers a triangle, in the order that the triangles were given in. */
export function listIndices({ corners, tree }: Shape): Uint32Array {
  const indices = new Uint32Array(corners.length);
  for (let slot = 0; 3 * slot < corners.length; slot++) {
    for (let corner = 0; corner < 3; corner++) indices[3 * tree.order[slot] + corner] = corners[3 * slot + corner] / 3;
  }
  return indices;
}

/** Sixteen hexadecimal digits for a mesh's triangles. They are read only once. */
export function fingerprintShape(shape: Shape): string {
  let digest = shapeDigests.get(shape);
  if (!digest) {
    digest = hashToText(hashNumbers(hashNumbers(createHash(), shape.positions), listIndices(shape)));
    shapeDigests.set(shape, digest);
  }
  return digest;
}

function describeSurface({ material, friction, conveyor, bounce }: Surface): Surface {
  return { material, friction, conveyor, bounce };
}

function describeMesh({ id, name, surface, parts, oneWay, layers, shape, motion }: Mesh): MeshData {
  return {
    id,
    name,
    surface: describeSurface(surface),
    parts: parts.map((it) => ({
      name: it.name,
      firstTriangle: it.firstTriangle,
      surface: describeSurface(it.surface),
    })),
    oneWay,
    layers,
    shape: fingerprintShape(shape),
    moves: motion !== null,
  };
}

/** Its data leaves out the triangles, so unlike a part's items a mesh cannot be made from that alone. */
export const MESH_KIND: ItemKind<Mesh, MeshData> = {
  name: "mesh",
  key: "id",
  list: (world) => world.meshes.values(),
  find: (world, id) => world.meshes.get(id as number),
  describe: describeMesh,
};
