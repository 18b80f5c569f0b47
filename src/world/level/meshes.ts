// Meshes as level items.
import { createPose, type Pose, type Quat } from "../../base/pose.ts";
import type { Vec3 } from "../../base/vector.ts";
import type { Stage } from "../../character/stage.ts";
import type { Mesh } from "../../collision/mesh.ts";
import { fingerprintShape } from "../../collision/shape.ts";
import { isPlain, type Surface } from "../../collision/surface.ts";
import type { ItemKind } from "./items.ts";
import { deriveKey, packPose } from "./keys.ts";

export interface MeshData extends Pick<Mesh, "key" | "id" | "name" | "surface" | "parts" | "oneWay" | "layers"> {
  /** The fingerprint of its shape. */
  shape: string;
  /** These are left out where they were not given, and so is where a moving mesh starts. */
  position?: Vec3;
  rotation?: Quat;
  scale?: Vec3;
  moves: boolean;
  streamed?: boolean;
}

/** A moving mesh starts at `first`. `route` is plain data that tells a platform from others that start there. */
export function deriveMeshKey(mesh: Mesh, first?: Pose, route?: unknown): string {
  const { name, shape, pose, scale, oneWay, layers, surface, parts, streamed } = mesh;
  const content = [fingerprintShape(shape), packPose(first ?? pose ?? createPose()), scale, oneWay, layers, !first];
  const isOrdinary = isPlain(surface) && !surface.material && parts.length === 0 && !streamed && !route;
  return deriveKey(name, content, isOrdinary ? undefined : [surface, parts, streamed, route]);
}

function describeSurface({ material, friction, conveyor, bounce }: Surface): Surface {
  return { material, friction, conveyor, bounce };
}

function describeParts({ parts }: Mesh): Mesh["parts"] {
  return parts.map(({ name, firstTriangle, surface }) => ({ name, firstTriangle, surface: describeSurface(surface) }));
}

function describePlacement({ pose, scale, motion }: Mesh): Pick<MeshData, "position" | "rotation" | "scale"> {
  const isScaled = scale.x !== 1 || scale.y !== 1 || scale.z !== 1;
  return { ...(motion ? null : pose), ...(isScaled && { scale }) };
}

function describeMesh(mesh: Mesh): MeshData {
  const { key, id, name, surface, oneWay, layers, streamed, shape, motion } = mesh;
  return {
    key,
    id,
    name,
    surface: describeSurface(surface),
    parts: describeParts(mesh),
    oneWay,
    layers,
    shape: fingerprintShape(shape),
    ...describePlacement(mesh),
    moves: motion !== null,
    streamed: streamed || undefined,
  };
}

/** All but the boxes of crates, which come and go with the world's state. */
export function listLevelMeshes({ meshes }: Stage): Mesh[] {
  return [...meshes.values()].filter(({ crate }) => !crate);
}

/** Its data leaves out the triangles, so unlike a part's items a mesh cannot be made from that alone. */
export const MESH_KIND: ItemKind<Mesh, MeshData> = {
  name: "mesh",
  list: listLevelMeshes,
  find: (world, id) => (world.meshes.get(id)?.crate ? undefined : world.meshes.get(id)),
  describe: describeMesh,
};
