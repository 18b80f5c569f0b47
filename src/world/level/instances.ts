// A level's mesh may come both whole and taken apart, into copies of shared shapes and the rest.

import { compose } from "../../base/matrix.ts";
import { readVec3, vec3 } from "../../base/vector.ts";
import { createMesh, type Mesh, type MeshOptions } from "../../collision/mesh.ts";
import type { MeshPart } from "../../collision/surface.ts";
import { attachMesh } from "../meshes.ts";
import { checkBetweenTicks, type World } from "../world.ts";
import { type Collapsed, joinFormerMesh, noteFormerMesh, UNNUMBERED } from "./former.ts";
import { claimKey } from "./keys.ts";
import type { Draft } from "./lists.ts";
import { deriveMeshKey } from "./meshes.ts";
import { type NodeKeyOption, noteNode } from "./node-keys.ts";
import { type Copies, createJoiner, digestTriangles } from "./whole.ts";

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
  /** Where it begins in the whole mesh. The part there gives it its name and surface. */
  firstTriangle: number;
  /** Its number in a node that has several. */
  instanceId?: number;
}

/** A mesh taken apart. */
export interface Instancing {
  /** In the order of their triangles. */
  instances: LevelInstance[];
  /** Ten numbers for each: its position, its rotation as a quaternion, and its scale. */
  placements: Float64Array;
  /** The triangles that belong to no instance. */
  rest: LevelTriangles;
  /** @internal With `rest`, what the whole mesh is made of. */
  copies: Copies;
  /** @internal */
  collapsed?: Collapsed;
  /** @internal Of the whole mesh as it was when first read, to tell whether the game has changed it since. */
  checksum?: string;
}

/** A still mesh of a level. */
export type LevelMesh = MeshOptions & {
  /** The same triangles as shared shapes, which `addLevel` adds in their place. */
  instancing?: Instancing;
};

const PLACEMENT_LENGTH = 10;

/** The instances of one node come in a row, and share one list of parts. */
let lastParts: { given: readonly MeshPart[]; built: Mesh["parts"] } | undefined;

/** A mesh whose `shape` is still plain triangles. */
export type InstanceOptions = Omit<MeshOptions, "positions" | "indices" | "shape"> &
  NodeKeyOption & { shape: LevelTriangles };

/** `parts` and `instancing` are those of the whole, if it was split. */
export interface SplitMesh extends Pick<LevelMesh, "parts" | "instancing"> {
  readonly rest: MeshOptions;
  readonly instances: InstanceOptions[];
}

/** Without reading its expanded triangles, unless the game has. If the game has changed them, they are what counts. */
function findInstancing(mesh: LevelMesh): Instancing | undefined {
  const { instancing } = mesh ?? {};
  return !instancing?.checksum || instancing.checksum === digestTriangles(mesh) ? instancing : undefined;
}

/** A game may have spread a level and taken its triangles away, to add only the rest. */
export function hasMainMesh(level: Pick<LevelMesh, "positions" | "indices" | "instancing">): boolean {
  const isUnread = level.instancing && !level.instancing.checksum;
  return Boolean(isUnread || (level.positions ?? level.indices));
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

/** A level's conveyors are in its own frame, and a mesh's rotation would turn them. So a belt has its triangles turned. */
function readPlacement({ instances, placements }: Instancing, at: number, isBelt: boolean): InstanceOptions {
  const { shape } = instances[at];
  const own = placements.subarray(PLACEMENT_LENGTH * at, PLACEMENT_LENGTH * (at + 1));
  const position = readVec3(vec3(), own, 0);
  const [x, y, z, w] = own.subarray(3);
  if (!isBelt || w === 1) return { shape, position, rotation: { x, y, z, w }, scale: readVec3(vec3(), own, 7) };
  const turned = { positions: new Float64Array(shape.positions.length), indices: shape.indices.slice() };
  createJoiner(turned)(shape, compose(undefined, own.subarray(3), own.subarray(7)));
  return { shape: turned, position };
}

/** A level's mesh as the meshes that it becomes. Each takes its name and surface from its part of the whole. */
export function splitMesh(mesh: LevelMesh): SplitMesh {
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
    const isBelt = Boolean(part?.surface?.conveyor ?? surface?.conveyor);
    const firstTriangle = start - taken;
    for (; instancing.instances[next]?.firstTriangle < end; next++) {
      const { key, fromNode, shape, instanceId } = instancing.instances[next];
      const tag = instanceId === undefined ? userData : { instanceId };
      instances.push({ ...settings, ...own, ...readPlacement(instancing, next, isBelt), key, fromNode, userData: tag });
      taken += shape.indices.length / 3;
    }
    const restEnd = Math.min(end - taken, instancing.rest.indices.length / 3);
    if (part && firstTriangle < restEnd) restParts.push({ ...part, firstTriangle });
  }
  return { rest: { ...settings, ...instancing.rest, key, name, parts: restParts }, instances, parts, instancing };
}

/** Lets what format 1 stored find the meshes that `splitMesh` made of a level's. They must have their keys. */
export function noteSplit({ instancing, parts }: SplitMesh, rest: Mesh, meshes: readonly Mesh[]): void {
  if (!instancing?.copies) return;
  const { copies, collapsed, instances } = instancing;
  noteFormerMesh(rest, {
    ...joinFormerMesh(copies, collapsed),
    parts: collapsed?.parts ?? parts,
    instances: {
      ids: meshes.map(({ id }) => id),
      starts: instances.map(({ firstTriangle }) => firstTriangle),
      sizes: instances.map(({ shape }) => shape.indices.length / 3),
    },
  });
}

/** Its key is numbered if it is taken, since a file may be added twice. */
export function draftInstance(caller: string, { key, fromNode, ...options }: MeshOptions & NodeKeyOption): Draft<Mesh> {
  const item = noteNode(createMesh(caller, options), { fromNode });
  item.ordinal = UNNUMBERED;
  if (options.parts) {
    if (lastParts?.given !== options.parts) lastParts = { given: options.parts, built: item.parts };
    Object.assign(item, { parts: lastParts.built });
  }
  // A renderer may respell a name, so that is left out.
  return { caller, item, deriveKey: () => key ?? fromNode?.key ?? deriveMeshKey({ ...item, name: "", parts: [] }) };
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
