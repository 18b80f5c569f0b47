// A rebuild keeps the meshes and shapes that it does not change, so one instance can come or go by itself.
import type { Object3D } from "three";
import { memoize } from "../../../base/memoize.ts";
import { fingerprintShape } from "../../../collision/shape.ts";
import { shareShape } from "../../../collision/shapes/share.ts";
import { addMesh, type Mesh, type MeshOptions, removeMesh, type World } from "../../../index.ts";
import { addInstance, type InstanceOptions, type LevelTriangles, noteSplit } from "../../../world/level/instances.ts";
import { digestTriangles } from "../../../world/level/whole.ts";
import type { Branch } from "./extract.ts";
import { type Kept, updateKept, type Wanted } from "./kept.ts";

/** A tree's still meshes, as they are in the world. */
export interface StillMeshes {
  /** Those that are no instance. */
  readonly plain: Kept<Mesh>[];
  /** By the object that has them. */
  readonly instances: Map<Object3D, Kept<Mesh>[]>;
  /** That object, for each that draws instances. It is a group where there are several materials. */
  owners: ReadonlyMap<Object3D, Object3D>;
}

export function createStillMeshes(): StillMeshes {
  return { plain: [], instances: new Map(), owners: new Map() };
}

export function listStillMeshes({ plain, instances }: StillMeshes): Mesh[] {
  return [plain, ...instances.values()].flat().map(({ added }) => added);
}

function wantPlain(world: World, options: MeshOptions): Wanted<Mesh> {
  const description = JSON.stringify({ ...options, positions: digestTriangles(options), indices: undefined });
  return { description, add: () => addMesh(world, options) };
}

/** Gives a function that replaces one object's instances. */
function createKeeper(world: World, still: StillMeshes): (owner: Object3D, wanted: InstanceOptions[]) => boolean {
  const shapeOf = memoize((triangles: LevelTriangles) => shareShape("<Level>", triangles));

  function want(options: InstanceOptions): Wanted<Mesh> {
    const shape = shapeOf(options.shape);
    return {
      description: JSON.stringify({ ...options, fromNode: undefined, shape: fingerprintShape(shape) }),
      add: () => addInstance("<Level>", world, { ...options, shape }),
    };
  }

  return (owner, wanted) => {
    const kept = still.instances.get(owner) ?? [];
    still.instances.set(owner, kept);
    return updateKept(kept, wanted.map(want), (mesh) => removeMesh(world, mesh));
  };
}

/** Makes the world hold a branch's still meshes in place of the last, or none. */
export function updateStillMeshes(world: World, still: StillMeshes, branch: Branch | undefined): void {
  const { plain = [], instances = new Map(), owners = new Map() } = branch?.split() ?? {};
  const keep = createKeeper(world, still);
  for (const owner of still.instances.keys()) {
    if (instances.has(owner)) continue;
    keep(owner, []);
    still.instances.delete(owner);
  }
  const wanted = plain.map(({ rest }) => wantPlain(world, rest));
  updateKept(still.plain, wanted, (mesh) => removeMesh(world, mesh));
  const meshes = new Map<InstanceOptions, Mesh>();
  for (const [owner, own] of instances) {
    keep(owner, own);
    for (const [at, { added }] of still.instances.get(owner)?.entries() ?? []) meshes.set(own[at], added);
  }
  for (const [at, split] of plain.entries()) {
    const copies = split.instances.flatMap((it) => meshes.get(it) ?? []);
    noteSplit(split, still.plain[at].added, copies);
  }
  still.owners = owners;
}

/** The same for the instances of one object, from a branch that has it. Returns whether any changed. */
export function updateInstances(world: World, still: StillMeshes, owner: Object3D, branch: Branch): boolean {
  return createKeeper(world, still)(owner, branch.split().instances.get(owner) ?? []);
}
