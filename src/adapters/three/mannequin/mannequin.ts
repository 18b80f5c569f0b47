import {
  type AnimationClip,
  Bone,
  Box3,
  BufferAttribute,
  BufferGeometry,
  Color,
  type ColorRepresentation,
  Group,
  MeshStandardMaterial,
  Skeleton,
  SkinnedMesh,
} from "three";
import { readOptions } from "../../../base/options.ts";
import { createMannequinBody } from "../../../pose/mannequin/body.ts";
import { MANNEQUIN_OPTIONS, prepareMannequin } from "../../../pose/mannequin/model.ts";
import { listMannequinBones, type MannequinBone } from "../../../pose/mannequin/skeleton.ts";
import { toModelScene } from "../avatar/borrow.ts";
import { boundSkins, type CharacterModel } from "../character/model.ts";

/** For `createMannequin`. */
export interface MannequinOptions {
  /** Of its suit. Default orange. */
  color?: ColorRepresentation;
}

function createBones(skeleton: readonly MannequinBone[]): Bone[] {
  const bones = skeleton.map(({ name }) => Object.assign(new Bone(), { name }));
  for (const [i, { parent, offset }] of skeleton.entries()) {
    bones[i].position.set(...offset);
    bones[parent]?.add(bones[i]);
  }
  return bones;
}

function createGeometry(skeleton: readonly MannequinBone[], suit: ColorRepresentation): BufferGeometry {
  const body = createMannequinBody(skeleton, suit, (color) => new Color(color).toArray());
  return new BufferGeometry()
    .setIndex(new BufferAttribute(body.indices, 1))
    .setAttribute("position", new BufferAttribute(body.positions, 3))
    .setAttribute("normal", new BufferAttribute(body.normals, 3))
    .setAttribute("color", new BufferAttribute(body.colors, 3))
    .setAttribute("skinIndex", new BufferAttribute(body.joints, 4))
    .setAttribute("skinWeight", new BufferAttribute(body.weights, 4));
}

/** A model that needs no file: 1.8 m tall, one draw call, and animated for every mode. Make one for each colour. */
export function createMannequin(options: MannequinOptions = {}): CharacterModel<"wave"> {
  const { color } = readOptions("createMannequin", options, MANNEQUIN_OPTIONS);
  const skeleton = listMannequinBones();
  const bones = createBones(skeleton);
  const scene = new Group().add(bones[0]);
  scene.updateMatrixWorld(true);
  const material = new MeshStandardMaterial({ vertexColors: true, roughness: 0.55 });
  const skin = new SkinnedMesh(createGeometry(skeleton, color), material);
  skin.bind(new Skeleton(bones));
  scene.add(skin);
  boundSkins(scene, new Box3().setFromArray(skin.geometry.getAttribute("position").array));
  const model = prepareMannequin(toModelScene(scene));
  return { ...model, scene, animations: model.animations as AnimationClip[], vrm: null };
}
