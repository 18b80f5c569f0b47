// Stands a model upright over its origin, facing +z.

import { type AnimationClip, Matrix4, type Object3D, Quaternion } from "three";
import { facesBackward } from "../../../animation/facing.ts";
import { createPoser, type RigAnimation } from "../../../animation/rig.ts";
import { UP } from "../../../base/up.ts";
import { flatDistance, vec3 } from "../../../base/vector.ts";
import { type Humanoid, swapSides } from "../../../pose/humanoid/bones.ts";
import type { HumanoidGuess } from "../../../pose/humanoid/find.ts";
import { createPhysique } from "../../../pose/humanoid/physique.ts";
import { findStage } from "../../../pose/humanoid/retarget.ts";
import { invert, rotate } from "../../../pose/humanoid/rotations.ts";
import { findToeward } from "../../../pose/humanoid/shape.ts";
import { findMiddle } from "../../../pose/humanoid/tree.ts";
import { readRig, toPhysique } from "./borrow.ts";

/** A part of a quaternion that is larger than this is as good as the whole. */
const ALIGNED = 0.9999;
/** Leg lengths from the middle beyond which a figure was only left there, as one of a row in its maker's scene. */
const ASTRAY = 1;
/** A shoe reaches at least so many times as far ahead of the ankle as behind. */
const SHOE_SHAPE = 1.4;
const HALF_TURN = /* @__PURE__ */ new Matrix4().makeScale(-1, 1, -1);

/** VRM 0.x faces -z. GLTFLoader keeps its extension, three-vrm's own record has its version, and a game may turn it. */
function isUnturnedVrm0(source: { scene: Object3D }): boolean {
  const { userData, meta } = source as {
    userData?: { gltfExtensions?: { VRM?: object } };
    meta?: { metaVersion?: string };
  };
  return (
    Boolean(userData?.gltfExtensions?.VRM ?? meta?.metaVersion === "0") && Math.abs(source.scene.quaternion.y) < 0.5
  );
}

/** Whether a rig with no toes has its "left" on its right: its shoes point back, or it was animated to face +z. */
function areSidesMisnamed(scene: Object3D, bones: Humanoid, isAnimated: boolean): boolean {
  const { tree, upright, soles } = toPhysique(scene, bones);
  if (findToeward(tree, bones.leftFoot, rotate(invert(upright), UP))) return false;
  const reach = soles[0].outline.map(({ z }) => z);
  const [toe, heel] = [Math.max(...reach), -Math.min(...reach)];
  const isShod = soles[0].isMeasured && Math.max(toe, heel) > SHOE_SHAPE * Math.min(toe, heel);
  return isShod ? heel > toe : isAnimated && Math.abs(upright.y) > ALIGNED;
}

/** Moves a figure that stands far from its origin, at rest and as each of its own clips starts, over it. */
function centre(scene: Object3D, bones: Humanoid, clips: readonly AnimationClip[]): void {
  const rig = readRig(scene, clips);
  const { tree, legLength } = createPhysique(rig.nodes, bones);
  const hips = findMiddle(tree, bones.leftUpperLeg, bones.rightUpperLeg);
  const startsThere = ({ tracks }: RigAnimation): boolean =>
    flatDistance(createPoser(rig, tracks)(0)(bones.hips), hips) < ASTRAY * legLength;
  if (flatDistance(hips, vec3()) > ASTRAY * legLength && rig.animations.every(startsThere))
    scene.applyMatrix4(new Matrix4().makeTranslation(-hips.x, 0, -hips.z));
}

/** Turns `scene`, which is a copy of the source's. Returns its bones, with their sides as they then are. */
export function turnToFront(
  scene: Object3D,
  source: { scene: Object3D; animations: readonly AnimationClip[] },
  { bones: found, areSidesKnown }: HumanoidGuess,
  feet?: readonly string[],
): Humanoid | null {
  if (facesBackward(readRig(scene, []), feet) ?? isUnturnedVrm0(source)) scene.applyMatrix4(HALF_TURN);
  if (!found) return null;
  const { nodes, animations } = readRig(scene, source.animations);
  const mayBeMisnamed = !areSidesKnown && found.leftToes === undefined;
  const bones = mayBeMisnamed && areSidesMisnamed(scene, found, animations.length > 0) ? swapSides(found) : found;
  const { x, y, z, w } = findStage(createPhysique(nodes, bones), animations);
  if (Math.abs(w) < ALIGNED) scene.applyMatrix4(new Matrix4().makeRotationFromQuaternion(new Quaternion(x, y, z, w)));
  centre(scene, bones, source.animations);
  return bones;
}
