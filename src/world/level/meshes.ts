// Meshes as level items.
import type { Quat } from "../../base/pose.ts";
import type { Vec3 } from "../../base/vector.ts";
import type { Mesh } from "../../collision/mesh.ts";
import { fingerprintShape } from "../../collision/shape.ts";
import type { Surface } from "../../collision/surface.ts";
import type { ItemKind } from "./items.ts";

export interface MeshData extends Pick<Mesh, "id" | "name" | "surface" | "parts" | "oneWay" | "layers"> {
  /** The fingerprint of its shape. */
  shape: string;
  /** These are left out where they were not given, and so is where a moving mesh starts. */
  position?: Vec3;
  rotation?: Quat;
  scale?: Vec3;
  moves: boolean;
}

function describeSurface({ material, friction, conveyor, bounce }: Surface): Surface {
  return { material, friction, conveyor, bounce };
}

function describePlacement({ pose, scale, motion }: Mesh): Pick<MeshData, "position" | "rotation" | "scale"> {
  const isScaled = scale.x !== 1 || scale.y !== 1 || scale.z !== 1;
  return { ...(motion ? null : pose), ...(isScaled && { scale }) };
}

function describeMesh(mesh: Mesh): MeshData {
  const { id, name, surface, parts, oneWay, layers, shape, motion } = mesh;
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
    ...describePlacement(mesh),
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
