// Stands a model upright on the floor, facing +z, at the size of a person.
import { type AnimationClip, Box3, Matrix4, type Object3D, Quaternion } from "three";
import { facesBackward } from "../../../animation/facing.ts";
import { checkRange } from "../../../base/check.ts";
import type { Humanoid } from "../../../pose/humanoid/bones.ts";
import { createFigure } from "../../../pose/humanoid/figure.ts";
import { findStage } from "../../../pose/humanoid/retarget.ts";
import { readRig } from "./borrow.ts";

const MAX_HEIGHT = 10_000;
/** The share of its height by which a model's soles may miss the floor and be left as they are. */
const FLOOR_SLACK = 0.02;
const HALF_TURN = /* @__PURE__ */ new Matrix4().makeScale(-1, 1, -1);
/** The longest legs, in a file's units, that are taken to be in each of these: a hundred metres, metres, inches… */
const UNITS = [
  [0.03, 100],
  [15, 1],
  [45, 0.0254],
  [250, 0.01],
  [Infinity, 0.001],
];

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

/** Turns `scene`, which is a copy of the source's. */
export function turnToFront(
  scene: Object3D,
  source: { scene: Object3D; animations: readonly AnimationClip[] },
  bones: Humanoid | null,
  feet?: readonly string[],
): void {
  if (facesBackward(readRig(scene, []), feet) ?? isUnturnedVrm0(source)) scene.applyMatrix4(HALF_TURN);
  if (!bones) return;
  const { nodes, animations } = readRig(scene, source.animations);
  const { x, y, z, w } = findStage(createFigure(nodes, bones), animations);
  // With no toes to show its front, an animated rig may only have its sides misnamed.
  const isInDoubt = Math.abs(y) > 0.99 && bones.leftToes === undefined && animations.length > 0;
  if (Math.abs(w) < 0.99 && !isInDoubt)
    scene.applyMatrix4(new Matrix4().makeRotationFromQuaternion(new Quaternion(x, y, z, w)));
}

export function measureBounds(scene: Object3D): Box3 {
  scene.updateMatrixWorld(true);
  return new Box3().setFromObject(scene, true);
}

/** Stands the scene on the floor, and returns the scale that gives it a height. */
export function fitHeight(scene: Object3D, height: number): number {
  checkRange("createCharacterModel: height", height, 1 / MAX_HEIGHT, MAX_HEIGHT, "It is in metres.");
  const { min, max } = measureBounds(scene);
  const size = max.y - min.y;
  if (!(size > 0)) throw new RangeError("createCharacterModel: the scene has no mesh to fit. Leave out `height`.");
  if (Math.abs(min.y) > FLOOR_SLACK * size) scene.position.y -= min.y;
  return height / size;
}

/** The metres in one unit of a humanoid whose legs are so many units long. */
export function guessUnit(legLength: number): number {
  return UNITS.find(([longest]) => legLength <= longest)?.[1] ?? 1;
}
