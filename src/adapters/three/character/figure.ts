// Reads a model into the terms of the pose layer.

import { Box3, type Object3D, Vector3 } from "three";
import { scaleVec3, type Vec3, vec3 } from "../../../base/vector.ts";
import { createLeg, type Leg } from "../../../pose/feet/leg.ts";
import { createFigure, type Figure, type JointShare } from "../../../pose/figure.ts";
import { ARM, LEG, SIDES } from "../../../pose/humanoid/bones.ts";
import { createLimb, type Limb } from "../../../pose/limb.ts";
import { createChannel, createPosture, type Posture } from "../../../pose/skeleton.ts";
import { readSkin } from "../avatar/skin.ts";
import { listNodes } from "../nodes.ts";
import { copyModel } from "./copy.ts";
import type { CharacterModel } from "./model.ts";
import { findTargets, writePose } from "./tracks.ts";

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

function measureLegs(scene: Object3D, rest: Posture, joints: number[][]): Leg[] {
  if (joints.length === 0) return [];
  const [[, , leftFoot, leftToes], [, , rightFoot, rightToes]] = joints;
  const toMetres = (vertex: Vec3): Vec3 => scaleVec3(vec3(), vertex, rest.skeleton.scale);
  const legs = readSkin(scene, { leftFoot, leftToes, rightFoot, rightToes }).feet.map(({ foot, toes }, side) =>
    createLeg(rest, joints[side], { foot: foot.map(toMetres), toes: toes.map(toMetres) }),
  );
  return legs.every(({ length }) => length > 0) ? legs : [];
}

function measureArms(rest: Posture, { humanoid: bones }: CharacterModel<string>): Limb[] {
  const joints = bones ? SIDES.map((side) => ARM.map((joint) => bones[`${side}${joint}`])) : [];
  return joints.map((arm) => createLimb(rest, arm, vec3(0, 0, 1)));
}

function readFigure(model: CharacterModel<string>): Figure {
  const { anatomy, tracks, clipIndex, scale } = model;
  // The game may have moved the model's own scene, and the pose at rest is the one that the model was made with.
  const nodes = listNodes(copyModel(model.scene));
  const rest = createPosture(anatomy.skeleton);
  const channels = [...nodes.keys()].flatMap((joint) => PARTS.map((path) => createChannel(joint, path)));
  writePose(findTargets(nodes, channels), rest.pose);
  nodes[0].updateMatrixWorld(true);
  const extent = new Box3().setFromObject(nodes[0]).getSize(new Vector3());
  return createFigure({
    ...anatomy,
    channels: tracks.channels,
    findTracks: (name) => (clipIndex.has(name) ? tracks.bindClip(clipIndex.get(name) as number) : []),
    size: (extent.y * scale) / PERSON_HEIGHT || 1,
    neck: findNeck(model),
    arms: measureArms(rest, model),
    legs: measureLegs(nodes[0], rest, findLegJoints(model, extent)),
  });
}

/** It is read when the model is first drawn. */
export function getFigure(model: CharacterModel<string>): Figure {
  const figure = figures.get(model) ?? readFigure(model);
  figures.set(model, figure);
  return figure;
}
