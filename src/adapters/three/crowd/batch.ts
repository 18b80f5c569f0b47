// Draws one list of instances: a mesh for each material, culled anew for each camera and light that draws it.

import {
  type Camera,
  DataTexture,
  FloatType,
  type InstancedBufferGeometry,
  type Material,
  Matrix4,
  Mesh,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  RedFormat,
  RGBADepthPacking,
  RGBAFormat,
  type WebGLRenderer,
} from "three";
import { createFrustum, cullList, type DrawList, type Frustum, setFrustum } from "../../../pose/crowd/culling.ts";
import { TABLE_WIDTH, type Table } from "../../../pose/crowd/table.ts";
import type { Shape } from "./geometry.ts";
import { createCrowdMaterial } from "./shader.ts";

/** A table as a shader's uniform. */
export interface TableUniform {
  readonly table: Table;
  value: DataTexture | null;
  version: number;
}

/** What the batches of one model share. */
export interface Sources {
  readonly bones: TableUniform;
  readonly boneCount: number;
  readonly instances: TableUniform;
  /** Every mesh casts and receives shadows. */
  readonly shadows: boolean;
}

export interface Batch {
  readonly list: DrawList;
  readonly sources: Sources;
  readonly order: TableUniform;
  readonly meshes: Mesh<InstancedBufferGeometry, Material>[];
  /** Updates for which it has had no member. */
  idleFrames: number;
}

const toClip = /* @__PURE__ */ new Matrix4();
const passFrustum = /* @__PURE__ */ createFrustum();

export function createTableUniform(table: Table): TableUniform {
  return { table, value: null, version: -1 };
}

/** Returns whether its table had changed. */
function refresh(uniform: TableUniform): boolean {
  const { data, channels, version } = uniform.table;
  if (uniform.version === version) return false;
  uniform.version = version;
  if (uniform.value?.image.data !== data) {
    uniform.value?.dispose();
    const format = channels === 1 ? RedFormat : RGBAFormat;
    uniform.value = new DataTexture(data, TABLE_WIDTH, data.length / (channels * TABLE_WIDTH), format, FloatType);
  }
  uniform.value.needsUpdate = true;
  return true;
}

/** Returns whether the order of its instances was written anew. */
export function cullBatch({ list, sources, order, meshes }: Batch, frustum: Frustum): boolean {
  cullList(list, sources.instances.table, frustum);
  for (let i = 0; i < meshes.length; i++) meshes[i].geometry.instanceCount = list.count;
  refresh(sources.bones);
  refresh(sources.instances);
  return refresh(order);
}

function cullForPass(batch: Batch, mesh: Mesh, renderer: WebGLRenderer, camera: Camera): void {
  toClip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse).multiply(mesh.matrixWorld);
  setFrustum(passFrustum, toClip.elements);
  // A point light draws six faces with one camera, and three.js would not look at the textures again between them.
  if (cullBatch(batch, passFrustum)) renderer.state.useProgram(null as never);
}

function createMesh(batch: Batch, shape: Shape, isTinted: boolean): Batch["meshes"][number] {
  const { bones, boneCount, instances, shadows } = batch.sources;
  const uniforms = {
    crowdBones: bones,
    crowdBoneCount: { value: boneCount },
    crowdInstances: instances,
    crowdOrder: batch.order,
  };
  const mesh = new Mesh(shape.geometry, createCrowdMaterial(shape.material, uniforms, isTinted));
  const depth = new MeshDepthMaterial({ depthPacking: RGBADepthPacking });
  mesh.customDepthMaterial = createCrowdMaterial(depth, uniforms, false);
  mesh.customDistanceMaterial = createCrowdMaterial(new MeshDistanceMaterial(), uniforms, false);
  mesh.castShadow = shadows || shape.mesh.castShadow;
  mesh.receiveShadow = shadows || shape.mesh.receiveShadow;
  mesh.renderOrder = shape.mesh.renderOrder;
  mesh.layers.mask = shape.mesh.layers.mask;
  mesh.frustumCulled = false;
  mesh.userData.collision = false;
  // Its geometry is one body at the origin, where nobody is drawn.
  mesh.raycast = (): void => {};
  mesh.onBeforeShadow = (renderer, _mesh, _camera, light): void => cullForPass(batch, mesh, renderer, light);
  mesh.onBeforeRender = (renderer, _scene, camera, _geometry, material): void => {
    // A scene's `overrideMaterial` has no way to place them.
    if (material === mesh.material) cullForPass(batch, mesh, renderer, camera);
    else mesh.geometry.instanceCount = 0;
  };
  return mesh;
}

export function createBatch(list: DrawList, sources: Sources, shapes: readonly Shape[], isTinted: boolean): Batch {
  const batch: Batch = { list, sources, order: createTableUniform(list.order), meshes: [], idleFrames: 0 };
  batch.meshes.push(...shapes.map((shape) => createMesh(batch, shape, isTinted)));
  return batch;
}

export function disposeBatch({ meshes, order }: Batch): void {
  order.value?.dispose();
  for (const mesh of meshes) {
    mesh.removeFromParent();
    for (const own of [mesh.geometry, mesh.material, mesh.customDepthMaterial, mesh.customDistanceMaterial]) {
      own?.dispose();
    }
  }
}
