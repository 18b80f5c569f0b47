// A level's mesh may come both whole and taken apart, into copies of shared shapes and the rest.

import { createHash, hashNumbers, hashToText } from "../../base/hash.ts";
import type { Quat } from "../../base/pose.ts";
import { type Vec3, vec3 } from "../../base/vector.ts";
import { createMesh, type Mesh, type MeshOptions } from "../../collision/mesh.ts";
import type { MeshPart } from "../../collision/surface.ts";
import { attachMesh } from "../meshes.ts";
import { checkBetweenTicks, type World } from "../world.ts";
import { claimKey } from "./keys.ts";
import type { Draft } from "./lists.ts";
import { deriveMeshKey } from "./meshes.ts";
import { findNodeKey, type NodeKeyOption, noteNode } from "./node-keys.ts";

/** Indexed triangles. */
export interface LevelTriangles {
  /** x, y and z of each vertex. */
  positions: Float32Array | Float64Array;
  /** Three vertices for each triangle. */
  indices: Uint32Array;
}

/** One copy of a shape, which becomes a mesh of its own. */
export interface LevelInstance extends NodeKeyOption {
  /** Its node's key, with its number after it if the node has several: "Rocks[17]". */
  key?: string;
  /** One object for all the copies. A sheared copy has its own, in the level's frame. */
  shape: LevelTriangles;
  /** Where the shape's origin is. */
  position?: Vec3;
  /** How it is turned. */
  rotation?: Quat;
  /** Along its own axes. */
  scale?: Vec3;
  /** Where it begins in the whole mesh. The part there gives it its name and surface. */
  firstTriangle: number;
  /** Its number in a node that has several. */
  userData?: { instanceId: number };
}

/** A mesh taken apart. */
export interface Instancing {
  /** In the order of their triangles. */
  instances: LevelInstance[];
  /** The triangles that belong to no instance. */
  rest: LevelTriangles;
  /** @internal Of the whole mesh as it was when first read, to tell whether the game has changed it since. */
  checksum?: string;
}

/** A still mesh of a level. */
export type LevelMesh = MeshOptions & {
  /** The same triangles as shared shapes, which `addLevel` adds in their place. */
  instancing?: Instancing;
};

/** Equal for equal triangles. */
export function digestTriangles({ positions, indices }: Pick<MeshOptions, "positions" | "indices">): string {
  return hashToText(hashNumbers(hashNumbers(createHash(), positions ?? []), indices ?? []));
}

/** A mesh whose `shape` is still plain triangles. */
export type InstanceOptions = Omit<MeshOptions, "positions" | "indices" | "shape"> & { shape: LevelTriangles };

/** Without reading its expanded triangles, unless the game has. If the game has changed them, they are what counts. */
function findInstancing(mesh: LevelMesh): Instancing | undefined {
  const { instancing } = mesh ?? {};
  return !instancing?.checksum || instancing.checksum === digestTriangles(mesh) ? instancing : undefined;
}

/** A level's main mesh, without its other fields. Its triangles are not read yet. */
export function toMainMesh(level: Pick<LevelMesh, "positions" | "indices" | "parts" | "instancing">): LevelMesh {
  const { parts, instancing } = level;
  return {
    get positions() {
      return level.positions;
    },
    get indices() {
      return level.indices;
    },
    parts,
    instancing,
  };
}

/** A level's mesh as the meshes that it becomes. Each takes its name and surface from its part of the whole. */
export function splitMesh(mesh: LevelMesh): { rest: MeshOptions; instances: InstanceOptions[] } {
  const instancing = findInstancing(mesh);
  if (!instancing) return { rest: mesh, instances: [] };
  const { key, name, parts = [], surface, oneWay, layers, streamed, userData } = mesh;
  const settings = { surface, oneWay, layers, streamed, userData };
  const restParts: MeshPart[] = [];
  const instances: InstanceOptions[] = [];
  let next = 0;
  let taken = 0;
  for (let at = -1; at < parts.length; at++) {
    const part = parts[at];
    const [start, end] = [part?.firstTriangle ?? 0, parts[at + 1]?.firstTriangle ?? Infinity];
    const own = part && { name: part.name, parts: [{ ...part, firstTriangle: 0 }] };
    const firstTriangle = start - taken;
    for (; instancing.instances[next]?.firstTriangle < end; next++) {
      const { firstTriangle: _, ...instance } = instancing.instances[next];
      instances.push({ ...settings, ...own, ...instance });
      taken += instance.shape.indices.length / 3;
    }
    const restEnd = Math.min(end - taken, instancing.rest.indices.length / 3);
    if (part && firstTriangle < restEnd) restParts.push({ ...part, firstTriangle });
  }
  return { rest: { ...settings, ...instancing.rest, key, name, parts: restParts }, instances };
}

/** Its key is numbered if it is taken, since a file may be added twice. */
export function draftInstance(caller: string, { key, ...options }: MeshOptions & NodeKeyOption): Draft<Mesh> {
  const item = noteNode(createMesh(caller, options), options);
  // Saves in format 1 count it as a part of the mesh that it was taken from.
  item.ordinal = -1;
  return {
    caller,
    item,
    deriveKey: () => key ?? findNodeKey(options, options.position ?? vec3()) ?? deriveMeshKey(item),
  };
}

/** Adds one as `addLevel` would. */
export function addInstance(caller: string, world: World, options: MeshOptions): Mesh {
  checkBetweenTicks(caller, world);
  const { item, deriveKey } = draftInstance(caller, options);
  claimKey(caller, item, deriveKey, world.meshes, world.keyRepeats);
  attachMesh(world, item);
  return item;
}

/** How many triangles a level's mesh has, without expanding it. */
export function countMeshTriangles(mesh: LevelMesh): number {
  const { rest, instances = [] } = mesh.instancing ?? { rest: mesh };
  const own = (rest.indices?.length ?? (rest.positions?.length ?? 0) / 3) / 3;
  return instances.reduce((sum, { shape }) => sum + shape.indices.length / 3, own);
}
