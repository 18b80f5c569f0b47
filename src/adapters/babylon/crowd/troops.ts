// What a crowd keeps for each model: its baked clips, and the batches of its bodies and of what they hold.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { createTroop, KEEP_FRAMES } from "../../../pose/crowd/crowd.ts";
import { createDrawList, type Frustum } from "../../../pose/crowd/culling.ts";
import type { Member, Troop } from "../../../pose/crowd/types.ts";
import type { CharacterModel } from "../character/model.ts";
import { type Batch, createBatch, disposeBatch, disposeTable, type Sources, updateBatch } from "./batch.ts";
import { findJoint, type Outfit } from "./outfit.ts";
import { type Part, readHeldParts, readPalette } from "./parts.ts";

export interface ModelTroop extends Troop {
  readonly model: CharacterModel<string>;
  /** Null if the model cannot be instanced. */
  readonly bodies: Batch | null;
  /** Equal things that are held in the same way share a batch. */
  readonly held: Map<string, Batch>;
  /** Updates since it last had a member. */
  idleFrames: number;
}

/** `sources` is null if the engine cannot draw instances. */
export function createModelTroop(model: CharacterModel<string>, sources: Omit<Sources, "baked"> | null): ModelTroop {
  const palette = sources && readPalette(model);
  const { min, max } = model.scene.getHierarchyBoundingVectors();
  const troop = createTroop(
    model.figure,
    palette?.bones ?? null,
    Math.max(...max.subtract(min).asArray()) * model.scale,
  );
  const { baked, list } = troop;
  const bodies = palette && baked && createBatch(list, { ...sources, baked }, palette.parts, true);
  return { ...troop, model, bodies, held: new Map(), idleFrames: 0 };
}

/** Metres from its joint. */
function measureReach({ nodes, scale }: CharacterModel<string>, { mesh, bones: [joint], matrix }: Part): number {
  const toModel = matrix.multiply(nodes[joint].computeWorldMatrix(true));
  const corners = mesh.getBoundingInfo().boundingBox.vectors.map((it) => Vector3.TransformCoordinates(it, toModel));
  return scale * Math.max(...corners.map((it) => Vector3.Distance(it, nodes[joint].absolutePosition)));
}

function getHeldBatch({ model, held, list, bodies }: ModelTroop, part: Part): Batch {
  const key = [part.mesh.uniqueId, part.mesh.material?.uniqueId, part.bones, part.matrix.asArray()].join();
  const batch =
    held.get(key) ??
    createBatch(createDrawList(list.radius + measureReach(model, part)), (bodies as Batch).sources, [part], false);
  held.set(key, batch);
  return batch;
}

/** Gives a member's instance these things, in place of any others. Returns false if it could not show them all. */
export function hold({ troop: own, slot }: Member, attached: Outfit["attached"]): boolean {
  const troop = own as ModelTroop;
  const { model, held, bodies } = troop;
  for (const { list } of held.values()) list.slots.delete(slot);
  if (!bodies) return false;
  const things = attached.map(({ bone, object }) => {
    const joint = findJoint(model, bone);
    return joint < 0 ? [] : readHeldParts(model, joint, object);
  });
  for (const part of things.flatMap((parts) => parts ?? [])) getHeldBatch(troop, part).list.slots.add(slot);
  return !things.includes(null);
}

/** `frustum` is null if nobody is instanced. Returns whether the troop has had a member lately. */
export function updateTroop(troop: ModelTroop, frustum: Frustum | null): boolean {
  if (troop.bodies) updateBatch(troop.bodies, frustum);
  for (const [key, batch] of troop.held) {
    updateBatch(batch, frustum);
    if (batch.idleFrames > KEEP_FRAMES && troop.held.delete(key)) disposeBatch(batch);
  }
  troop.idleFrames = troop.list.slots.size > 0 ? 0 : troop.idleFrames + 1;
  return troop.idleFrames <= KEEP_FRAMES;
}

export function disposeTroop({ bodies, held }: ModelTroop): void {
  if (!bodies) return;
  for (const batch of [bodies, ...held.values()]) disposeBatch(batch);
  disposeTable(bodies.sources.baked.table);
}
