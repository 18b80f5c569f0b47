// Keeps a mesh in the world for each instance of a shape, in the frame of a three.js object.
import { Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import { checkList } from "../../../base/kinds.ts";
import { IDENTITY, transformPoints } from "../../../base/matrix.ts";
import { checkNames, type OptionTable } from "../../../base/options.ts";
import { createMesh } from "../../../collision/mesh.ts";
import { listMeshTriangles } from "../../../collision/mesh-triangles.ts";
import type { Placement } from "../../../collision/placement.ts";
import { fingerprintShape } from "../../../collision/shape.ts";
import { shareShape } from "../../../collision/shapes/share.ts";
import {
  addMesh,
  type Mesh,
  type MeshOptions,
  removeMesh,
  type Shape,
  type ShapeOptions,
  type World,
} from "../../../index.ts";
import { decompose } from "../../../level/scene/instances.ts";
import { type Kept, updateKept, type Wanted } from "./kept.ts";
import { type PlacementProps, readPlacementProps } from "./placement-props.ts";

/** One copy in a `<ShapeInstances>`, in its frame. */
export interface ShapeInstance extends PlacementProps {
  /** Its mesh's key. By default one is derived. */
  key?: string;
  /** Its mesh's, in place of the component's. */
  userData?: unknown;
}

/** A shape, its copies, and what they have in common. */
export interface Placing extends Pick<MeshOptions, "name" | "surface" | "oneWay" | "layers" | "streamed" | "userData"> {
  /** From `createShape`, or the options for it. */
  shape: Shape | ShapeOptions;
  /** Each becomes a mesh. */
  instances: readonly ShapeInstance[];
}

export interface Placer {
  readonly caller: string;
  readonly world: World;
  readonly kept: Kept<Mesh>[];
  /** The object's, when the meshes were placed. */
  readonly matrix: Matrix4;
  /** Set it after a render. */
  hasRendered: boolean;
  /** What `clearPlacer` left for `fillPlacer` to do. */
  due: { readonly wanted: Wanted<Mesh>[]; readonly hasLost: boolean } | null;
}

const INSTANCE: OptionTable<ShapeInstance> = {
  key: { aka: "meshKey" },
  position: { aka: "translation" },
  rotation: { aka: "quaternion" },
  scale: {},
  userData: {},
};

export function createPlacer(caller: string, world: World): Placer {
  return { caller, world, kept: [], matrix: new Matrix4(), hasRendered: true, due: null };
}

export function disposePlacer({ world, kept }: Placer): void {
  updateKept(kept, [], (mesh) => removeMesh(world, mesh));
}

/** What is sheared by the groups round it gets triangles of its own. */
function placeInFrame(caller: string, local: Placement, frame: Matrix4): Placement {
  if (frame.elements.every((value, at) => value === IDENTITY[at])) return local;
  const mesh = createMesh(caller, local);
  const own = new Matrix4().scale(new Vector3().copy(mesh.scale));
  if (mesh.pose)
    own.compose(
      new Vector3().copy(mesh.pose.position),
      new Quaternion().copy(mesh.pose.rotation),
      new Vector3().copy(mesh.scale),
    );
  if (own.premultiply(frame).determinant() === 0) return { ...local, scale: 0 };
  const pose = decompose(own.elements, mesh.source.bounds);
  if (pose) return { shape: local.shape, ...pose };
  const { positions, indices } = listMeshTriangles(mesh, mesh.pose);
  const placed = new Float64Array(positions.length);
  transformPoints(placed, 0, frame.elements, positions);
  return { positions: placed, indices };
}

/** Takes out what is no longer wanted. All placers do this before any is filled, since a key may pass between two. */
export function clearPlacer(placer: Placer, object: Object3D, placing: Placing): void {
  const { caller, world, kept, matrix } = placer;
  object.updateWorldMatrix(true, false);
  if (!placer.hasRendered && matrix.equals(object.matrixWorld)) return;
  placer.hasRendered = false;
  matrix.copy(object.matrixWorld);

  const { shape: given, instances, userData: _, ...settings } = placing;
  const shape = shareShape(`${caller}: shape`, given);
  const shared = JSON.stringify([fingerprintShape(shape), settings, matrix.elements]);
  checkList(`${caller}: instances`, instances);
  const wanted = instances.map((instance, at): Wanted<Mesh> => {
    checkNames(`${caller}: instances[${at}]`, instance, INSTANCE);
    const { key } = instance;
    const local = readPlacementProps(instance);
    return {
      description: shared + JSON.stringify([key, local]),
      add: () => addMesh(world, { ...settings, key, ...placeInFrame(caller, { ...local, shape }, matrix) }),
    };
  });
  const present = new Set(kept.map(({ description }) => description));
  const staying = wanted.filter(({ description }) => present.has(description));
  placer.due = { wanted, hasLost: updateKept(kept, staying, (mesh) => removeMesh(world, mesh)) };
}

/** Adds what is new. Gives a mesh for each instance, or null if nothing has changed. */
export function fillPlacer(placer: Placer, { instances, userData }: Placing): Mesh[] | null {
  const { world, kept, due } = placer;
  if (!due) return null;
  placer.due = null;
  const isChanged = updateKept(kept, due.wanted, (mesh) => removeMesh(world, mesh)) || due.hasLost;
  for (const [at, { added }] of kept.entries()) added.userData = instances[at].userData ?? userData;
  return isChanged ? kept.map(({ added }) => added) : null;
}
