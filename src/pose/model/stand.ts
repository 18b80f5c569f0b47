// Stands a model upright over its origin, facing +z.

import { facesBackward } from "../../animation/facing.ts";
import { createPoser, type RigAnimation } from "../../animation/rig.ts";
import { UP } from "../../base/up.ts";
import { flatDistance, vec3 } from "../../base/vector.ts";
import { type Humanoid, swapSides } from "../humanoid/bones.ts";
import type { HumanoidGuess } from "../humanoid/find.ts";
import { createPhysique } from "../humanoid/physique.ts";
import { findStage } from "../humanoid/retarget.ts";
import { invert, NO_TURN, rotate } from "../humanoid/rotations.ts";
import { findToeward } from "../humanoid/shape.ts";
import { findMiddle } from "../humanoid/tree.ts";
import { type ModelClip, readRig, type SceneReader } from "./scene.ts";
import { toPhysique } from "./skin.ts";

/** A part of a quaternion that is larger than this is as good as the whole. */
const ALIGNED = 0.9999;
/** Leg lengths from the middle beyond which a figure was only left there, as one of a row in its maker's scene. */
const ASTRAY = 1;
/** A shoe reaches at least so many times as far ahead of the ankle as behind. */
const SHOE_SHAPE = 1.4;
const HALF_TURN = { x: 0, y: 1, z: 0, w: 0 };

/** Whether a rig with no toes has its "left" on its right: its shoes point back, or it was animated to face +z. */
function areSidesMisnamed(scene: SceneReader, bones: Humanoid, isAnimated: boolean): boolean {
  const { tree, upright, soles } = toPhysique(scene, bones);
  if (findToeward(tree, bones.leftFoot, rotate(invert(upright), UP))) return false;
  const reach = soles[0].outline.map(({ z }) => z);
  const [toe, heel] = [Math.max(...reach), -Math.min(...reach)];
  const isShod = soles[0].isMeasured && Math.max(toe, heel) > SHOE_SHAPE * Math.min(toe, heel);
  return isShod ? heel > toe : isAnimated && Math.abs(upright.y) > ALIGNED;
}

/** Moves a figure that stands far from its origin, at rest and as each of its own clips starts, over it. */
function centre(scene: SceneReader, bones: Humanoid, clips: readonly ModelClip[]): void {
  const rig = readRig(scene, clips);
  const { tree, legLength } = createPhysique(rig.nodes, bones);
  const hips = findMiddle(tree, bones.leftUpperLeg, bones.rightUpperLeg);
  const startsThere = ({ tracks }: RigAnimation): boolean =>
    flatDistance(createPoser(rig, tracks)(0)(bones.hips), hips) < ASTRAY * legLength;
  if (flatDistance(hips, vec3()) > ASTRAY * legLength && rig.animations.every(startsThere))
    scene.move(NO_TURN, vec3(-hips.x, 0, -hips.z));
}

/**
 * Turns `scene`. `isBackward` is what its file says, for when its feet do not tell.
 * Returns its bones, with their sides as they then are.
 */
export function turnToFront(
  scene: SceneReader,
  source: { animations: readonly ModelClip[]; isBackward: boolean },
  { bones: found, areSidesKnown }: HumanoidGuess,
  feet?: readonly string[],
): Humanoid | null {
  if (facesBackward(readRig(scene, []), feet) ?? source.isBackward) scene.move(HALF_TURN, vec3());
  if (!found) return null;
  const { nodes, animations } = readRig(scene, source.animations);
  const mayBeMisnamed = !areSidesKnown && found.leftToes === undefined;
  const bones = mayBeMisnamed && areSidesMisnamed(scene, found, animations.length > 0) ? swapSides(found) : found;
  const stage = findStage(createPhysique(nodes, bones), animations);
  if (Math.abs(stage.w) < ALIGNED) scene.move(stage, vec3());
  centre(scene, bones, source.animations);
  return bones;
}
