// Reads a model into the terms of the pose layer.

import { scaleVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { createLeg, type Leg } from "../feet/leg.ts";
import { createFigure, type Figure, type JointShare } from "../figure.ts";
import { ARM, LEG, SIDES } from "../humanoid/bones.ts";
import { createLimb, type Limb } from "../limb.ts";
import { createPosture, type Posture } from "../skeleton.ts";
import type { Model } from "./model.ts";
import type { SceneReader } from "./scene.ts";
import { readSkin } from "./skin.ts";

/** Metres. */
const PERSON_HEIGHT = 1.8;

/** The hip, knee, ankle and toes of each leg. A model with no bone map has legs if it stands upright on two feet. */
function findLegJoints({ humanoid: bones, anatomy }: Model<string>, extent: Readonly<Vec3>): number[][] {
  if (bones) return SIDES.map((side) => [...LEG, "Toes" as const].flatMap((joint) => bones[`${side}${joint}`] ?? []));
  const { parents } = anatomy.skeleton;
  const legs = anatomy.feet.map((foot) => [parents[parents[foot]], parents[foot], foot]);
  const isBiped =
    legs.length === 2 && extent.y > extent.z && new Set(legs.flat().filter((joint) => joint > 0)).size === 6;
  return isBiped ? legs : [];
}

function findNeck({ humanoid: bones }: Model<string>): JointShare[] {
  const joints = bones?.head === undefined ? [] : [bones.neck ?? [], bones.head].flat();
  return joints.map((joint) => ({ joint, share: 1 / joints.length }));
}

function measureLegs(scene: SceneReader, rest: Posture, joints: number[][]): Leg[] {
  if (joints.length === 0) return [];
  const [[, , leftFoot, leftToes], [, , rightFoot, rightToes]] = joints;
  const toMetres = (vertex: Vec3): Vec3 => scaleVec3(vec3(), vertex, rest.skeleton.scale);
  const legs = readSkin(scene, { leftFoot, leftToes, rightFoot, rightToes }).feet.map(({ foot, toes }, side) =>
    createLeg(rest, joints[side], { foot: foot.map(toMetres), toes: toes.map(toMetres) }),
  );
  return legs.every(({ length }) => length > 0) ? legs : [];
}

function measureArms(rest: Posture, { humanoid: bones }: Model<string>): Limb[] {
  const joints = bones ? SIDES.map((side) => ARM.map((joint) => bones[`${side}${joint}`])) : [];
  return joints.map((arm) => createLimb(rest, arm, vec3(0, 0, 1)));
}

/** `scene` is the model's, at rest, and `extent` the size of a box round it. */
export function measureFigure(model: Model<string>, scene: SceneReader, extent: Readonly<Vec3>): Figure {
  const { anatomy, tracks, clipIndex, scale } = model;
  const rest = createPosture(anatomy.skeleton);
  return createFigure({
    ...anatomy,
    channels: tracks.channels,
    findTracks: (name) => (clipIndex.has(name) ? tracks.bindClip(clipIndex.get(name) as number) : []),
    size: (extent.y * scale) / PERSON_HEIGHT || 1,
    neck: findNeck(model),
    arms: measureArms(rest, model),
    legs: measureLegs(scene, rest, findLegJoints(model, extent)),
  });
}
