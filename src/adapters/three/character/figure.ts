// Reads a model into the terms of the pose layer.

import { Box3, type Mesh, type Object3D, type SkinnedMesh, Vector3 } from "three";
import { type Vec3, vec3 } from "../../../base/vector.ts";
import { createLeg } from "../../../pose/feet/leg.ts";
import { createFigure, type Figure, type JointShare } from "../../../pose/figure.ts";
import { LEG, SIDES } from "../../../pose/humanoid/bones.ts";
import { createChannel, createPosture } from "../../../pose/skeleton.ts";
import { listNodes } from "../nodes.ts";
import { copyModel } from "./copy.ts";
import type { CharacterModel } from "./model.ts";
import { writePose } from "./tracks.ts";

/** Metres. */
const PERSON_HEIGHT = 1.8;

const PARTS = ["translation", "rotation", "scale"] as const;

const figures = new WeakMap<object, Figure>();

/** The hip, knee, ankle and toes of each leg. A model with no bone map has legs if it stands upright on two feet. */
function findLegJoints({ humanoid: bones, anatomy }: CharacterModel<string>, extent: Vector3): number[][] {
  if (bones) return SIDES.map((side) => [...LEG, "Toes" as const].flatMap((joint) => bones[`${side}${joint}`] ?? []));
  const { parents } = anatomy.skeleton;
  const legs = anatomy.feet.map((foot) => [parents[parents[foot]], parents[foot], foot]);
  const isBiped =
    legs.length === 2 && extent.y > extent.z && new Set(legs.flat().filter((joint) => joint > 0)).size === 6;
  return isBiped ? legs : [];
}

function findNeck({ humanoid: bones }: CharacterModel<string>): JointShare[] {
  const joints = bones?.head === undefined ? [] : [bones.neck ?? [], bones.head].flat();
  return joints.map((joint) => ({ joint, share: 1 / joints.length }));
}

/** The vertices that mostly follow a node or what hangs from it, in metres. */
function listSkin(nodes: readonly Object3D[], branch: Object3D, scale: number): Vec3[] {
  const held = new Set(listNodes(branch));
  const skin: Vec3[] = [];
  const vertex = new Vector3();
  for (const mesh of nodes.filter((node) => (node as Mesh).isMesh) as SkinnedMesh[]) {
    const { position, skinIndex, skinWeight } = mesh.geometry.attributes;
    const isHeld = mesh.isSkinnedMesh && skinIndex ? mesh.skeleton.bones.map((bone) => held.has(bone)) : null;
    if (!position || !(isHeld?.includes(true) ?? held.has(mesh))) continue;
    for (let i = 0; i < position.count; i++) {
      let share = isHeld ? 0 : 1;
      for (let k = 0; isHeld && k < skinIndex.itemSize; k++) {
        if (isHeld[skinIndex.getComponent(i, k)]) share += skinWeight.getComponent(i, k);
      }
      if (share <= 0.5) continue;
      const { x, y, z } = mesh.getVertexPosition(i, vertex).applyMatrix4(mesh.matrixWorld).multiplyScalar(scale);
      skin.push(vec3(x, y, z));
    }
  }
  return skin;
}

function readFigure(model: CharacterModel<string>): Figure {
  const { anatomy, tracks, clipIndex, scale } = model;
  // The game may have moved the model's own scene, and the pose at rest is the one that the model was made with.
  const nodes = listNodes(copyModel(model.scene));
  const rest = createPosture(anatomy.skeleton);
  writePose(
    nodes,
    rest.pose,
    [...nodes.keys()].flatMap((joint) => PARTS.map((path) => createChannel(joint, path))),
  );
  nodes[0].updateMatrixWorld(true);
  const extent = new Box3().setFromObject(nodes[0]).getSize(new Vector3());
  const legs = findLegJoints(model, extent).map((joints) =>
    createLeg(rest, joints, listSkin(nodes, nodes[joints[2]], scale)),
  );
  return createFigure({
    ...anatomy,
    channels: tracks.channels,
    clips: new Map([...clipIndex].map(([name, index]) => [name, tracks.clips[index]])),
    size: (extent.y * scale) / PERSON_HEIGHT || 1,
    neck: findNeck(model),
    legs: legs.every(({ length }) => length > 0) ? legs : [],
  });
}

/** It is read when the model is first drawn. */
export function getFigure(model: CharacterModel<string>): Figure {
  const figure = figures.get(model) ?? readFigure(model);
  figures.set(model, figure);
  return figure;
}
