// Draws one list of instances: a mesh for each material, culled anew for each camera and light that draws it.
import type { BoundingInfo } from "@babylonjs/core/Culling/boundingInfo.js";
import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Scene } from "@babylonjs/core/scene.js";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import type { BakedClips } from "../../../pose/crowd/bake.ts";
import { createFrustum, cullList, type DrawList, type Frustum, setFrustum } from "../../../pose/crowd/culling.ts";
import { TABLE_WIDTH, type Table } from "../../../pose/crowd/table.ts";
import { addShadows } from "../character/view.ts";
import { joinParts, type Part, type Shape } from "./parts.ts";
import { createCrowdMaterial } from "./plugin.ts";

/** What the batches of one model share. */
export interface Sources {
  readonly parent: TransformNode;
  readonly baked: BakedClips;
  readonly instances: Table;
  /** Round all the instances, so that a light can fit its shadows to them. */
  readonly bounds: BoundingInfo;
  readonly shadows: boolean;
}

export interface Batch {
  readonly list: DrawList;
  readonly sources: Sources;
  readonly meshes: Mesh[];
  /** The most instances that its meshes have room for. */
  room: number;
  /** Updates for which it has had no member. */
  idleFrames: number;
}

/** Where a frustum's near and far planes begin. */
const DEPTH_PLANES = 16;

const uploads: WeakMap<Table, { texture: RawTexture; data: Float32Array; version: number }> =
  /* @__PURE__ */ new WeakMap();
const toClip = /* @__PURE__ */ new Matrix();
const passFrustum = /* @__PURE__ */ createFrustum();

function upload(table: Table, scene: Scene): RawTexture {
  const { data, channels, version } = table;
  const known = uploads.get(table);
  if (known?.data === data) {
    if (known.version !== version) known.texture.update(data);
    known.version = version;
    return known.texture;
  }
  disposeTable(table);
  const format = channels === 1 ? Constants.TEXTUREFORMAT_R : Constants.TEXTUREFORMAT_RGBA;
  const { TEXTURE_NEAREST_SAMPLINGMODE: nearest, TEXTURETYPE_FLOAT: float } = Constants;
  const height = data.length / (channels * TABLE_WIDTH);
  const texture = new RawTexture(data, TABLE_WIDTH, height, format, scene, false, false, nearest, float);
  uploads.set(table, { texture, data, version });
  return texture;
}

export function disposeTable(table: Table): void {
  uploads.get(table)?.texture.dispose();
  uploads.delete(table);
}

function cull({ list, sources, meshes }: Batch, frustum: Frustum): void {
  cullList(list, sources.instances, frustum);
  // With none, Babylon would draw the mesh itself. The shader leaves out any beyond the count.
  for (const mesh of meshes) mesh.thinInstanceCount = Math.max(list.count, 1);
}

function bindForPass(batch: Batch, effect: Effect): void {
  const { parent, baked, instances } = batch.sources;
  const scene = parent.getScene();
  setFrustum(passFrustum, parent.getWorldMatrix().multiplyToRef(scene.getTransformMatrix(), toClip).asArray());
  // A cascaded shadow map draws what is nearer than its near plane.
  cull(batch, passFrustum.fill(0, DEPTH_PLANES));
  // An upload unbinds a texture, so all come before the first is bound.
  const textures = [upload(baked.table, scene), upload(instances, scene), upload(batch.list.order, scene)];
  effect.setTexture("crowdBones", textures[0]);
  effect.setTexture("crowdInstances", textures[1]);
  effect.setTexture("crowdOrder", textures[2]);
  effect.setInt("crowdBoneCount", baked.bones.length).setInt("crowdCount", batch.list.count);
}

function createMesh(batch: Batch, { vertices, material, mesh: source }: Shape, isTinted: boolean): Mesh {
  const { parent, bounds, shadows } = batch.sources;
  const mesh = new Mesh(`crowd ${source.name}`, parent.getScene(), parent);
  vertices.applyToMesh(mesh);
  const { sideOrientation, hasVertexAlpha, useVertexColors, layerMask, renderingGroupId, receiveShadows } = source;
  Object.assign(mesh, {
    sideOrientation,
    hasVertexAlpha,
    useVertexColors,
    layerMask,
    renderingGroupId,
    receiveShadows,
    // Its geometry is one body at the origin, where nobody is drawn.
    isPickable: false,
    isVisible: false,
    alwaysSelectAsActiveMesh: true,
    doNotSyncBoundingInfo: true,
  });
  mesh.setBoundingInfo(bounds);
  mesh.material = createCrowdMaterial(material, isTinted, (effect) => bindForPass(batch, effect));
  if (shadows) addShadows(mesh);
  return mesh;
}

export function createBatch(list: DrawList, sources: Sources, parts: readonly Part[], isTinted: boolean): Batch {
  const batch: Batch = { list, sources, meshes: [], room: 0, idleFrames: 0 };
  batch.meshes.push(...joinParts(parts).map((shape) => createMesh(batch, shape, isTinted)));
  return batch;
}

/** `frustum` is the camera's, or null if nobody is instanced. */
export function updateBatch(batch: Batch, frustum: Frustum | null): void {
  const { size } = batch.list.slots;
  batch.idleFrames = size > 0 ? 0 : batch.idleFrames + 1;
  if (size > batch.room) {
    batch.room = 2 * size;
    const zeros = new Float32Array(16 * batch.room);
    for (const mesh of batch.meshes) mesh.thinInstanceSetBuffer("matrix", zeros, 16, true);
  }
  for (const mesh of batch.meshes) mesh.isVisible = size > 0 && frustum !== null;
  if (frustum && size > 0) cull(batch, frustum);
}

export function disposeBatch({ meshes, list }: Batch): void {
  disposeTable(list.order);
  for (const mesh of meshes) {
    const { material } = mesh;
    mesh.dispose();
    material?.shadowDepthWrapper?.dispose();
    material?.dispose();
  }
}
