// What a crowd keeps for each model: its baked clips, and the batches of its bodies and of what they hold.

import { Box3, Matrix4, type Object3D, Sphere, Vector3 } from "three";
import { createTroop, KEEP_FRAMES } from "../../../pose/crowd/crowd.ts";
import { createDrawList, type Frustum } from "../../../pose/crowd/culling.ts";
import type { Troop } from "../../../pose/crowd/types.ts";
import { createPosture, readJointMatrix } from "../../../pose/skeleton.ts";
import { copyModel } from "../character/copy.ts";
import { getFigure } from "../character/figure.ts";
import type { CharacterModel } from "../character/model.ts";
import { type Batch, createBatch, createTableUniform, cullBatch, disposeBatch, type TableUniform } from "./batch.ts";
import { joinParts, type Part } from "./geometry.ts";
import { type Palette, readPalette } from "./palette.ts";

export interface ModelTroop extends Troop {
  readonly model: CharacterModel<string>;
  /** Where its meshes go. */
  readonly parent: Object3D;
  /** Both are null if the model cannot be instanced. */
  readonly palette: Palette | null;
  readonly bodies: Batch | null;
  /** Equal things that are held in the same way share a batch. */
  readonly held: Map<string, Batch>;
  idleFrames: number;
}

export function createModelTroop(
  model: CharacterModel<string>,
  parent: Object3D,
  instances: TableUniform,
  shadows: boolean,
): ModelTroop {
  const scene = copyModel(model.scene);
  scene.updateMatrixWorld(true);
  const length = Math.max(...new Box3().setFromObject(scene).getSize(new Vector3())) * model.scale;
  const palette = readPalette(model, scene);
  const troop = createTroop(getFigure(model), palette?.bones ?? null, length);
  const { baked, list } = troop;
  const sources = baked && {
    bones: createTableUniform(baked.table),
    boneCount: baked.bones.length,
    instances,
    shadows,
  };
  const bodies = palette && sources && createBatch(list, sources, joinParts(palette.parts), true);
  for (const mesh of bodies?.meshes ?? []) parent.add(mesh);
  return { figure: troop.figure, baked, list, model, parent, palette, bodies, held: new Map(), idleFrames: 0 };
}

/** Metres from its joint. */
function measureReach({ figure, palette }: ModelTroop, { mesh: { geometry }, bones: [joint], matrix }: Part): number {
  const toMetres = new Matrix4().fromArray(readJointMatrix(createPosture(figure.skeleton), joint)).setPosition(0, 0, 0);
  const offset = new Matrix4().fromArray((palette as Palette).bones[joint].offset);
  if (!geometry.boundingSphere) geometry.computeBoundingSphere();
  const sphere = new Sphere().copy(geometry.boundingSphere as Sphere);
  const { center, radius } = sphere.applyMatrix4(toMetres.multiply(offset).multiply(matrix));
  return center.length() + radius;
}

/** The batch that draws a held mesh. The troop must be one that can be instanced. */
export function getHeldBatch(troop: ModelTroop, part: Part, shadows: boolean): Batch {
  const { geometry, material, morphTargetInfluences, layers, castShadow, receiveShadow } = part.mesh;
  const flags = [layers.mask, shadows || castShadow, shadows || receiveShadow];
  const materials = [material].flat().map(({ uuid }) => uuid);
  const key = [geometry.id, materials, part.bones, part.matrix.elements, morphTargetInfluences, flags].join();
  const known = troop.held.get(key);
  if (known) return known;
  const list = createDrawList(troop.list.radius + measureReach(troop, part));
  const batch = createBatch(list, { ...(troop.bodies as Batch).sources, shadows }, joinParts([part]), false);
  for (const mesh of batch.meshes) troop.parent.add(mesh);
  troop.held.set(key, batch);
  return batch;
}

function showBatch(batch: Batch, frustum: Frustum | null): void {
  const isUsed = batch.list.slots.size > 0;
  batch.idleFrames = isUsed ? 0 : batch.idleFrames + 1;
  for (const mesh of batch.meshes) mesh.visible = isUsed && frustum !== null;
  if (frustum) cullBatch(batch, frustum);
}

/** Culls its batches, or hides them if given no frustum. Returns whether it has had a member lately. */
export function updateTroop(troop: ModelTroop, frustum: Frustum | null): boolean {
  if (troop.bodies) showBatch(troop.bodies, frustum);
  for (const [key, batch] of troop.held) {
    showBatch(batch, frustum);
    if (batch.idleFrames <= KEEP_FRAMES) continue;
    disposeBatch(batch);
    troop.held.delete(key);
  }
  troop.idleFrames = troop.list.slots.size > 0 ? 0 : troop.idleFrames + 1;
  return troop.idleFrames <= KEEP_FRAMES;
}

export function disposeTroop({ bodies, held }: ModelTroop): void {
  if (!bodies) return;
  for (const batch of [bodies, ...held.values()]) disposeBatch(batch);
  bodies.sources.bones.value?.dispose();
}
