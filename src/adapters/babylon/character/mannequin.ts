import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { EngineStore } from "@babylonjs/core/Engines/engineStore.js";
import { Material } from "@babylonjs/core/Materials/material.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Scene } from "@babylonjs/core/scene.js";
import { show } from "../../../base/check.ts";
import { type OptionTable, readOptions } from "../../../base/options.ts";
import { createMannequinBody } from "../../../pose/mannequin/body.ts";
import { MANNEQUIN_OPTIONS, prepareMannequin } from "../../../pose/mannequin/model.ts";
import { listMannequinBones } from "../../../pose/mannequin/skeleton.ts";
import { type ColorLike, readColor } from "../color.ts";
import { openFile } from "./file.ts";
import { buildModel, type CharacterModel } from "./model.ts";

/** For `createMannequin`. */
export interface MannequinOptions {
  /** Of its suit. Default orange. */
  color?: ColorLike;
  /** Default: the one that was made last. */
  scene?: Scene;
}

const OPTIONS = { ...MANNEQUIN_OPTIONS, scene: {} } satisfies OptionTable<MannequinOptions>;
const GLOSS = 0.15;

/** As the glTF loader would make it: right-handed, under a root that mirrors it in a left-handed scene. */
function createTree(suit: Color3, scene: Scene): [TransformNode, Skeleton] {
  const root = new TransformNode("mannequin", scene);
  root.scaling.x = scene.useRightHandedSystem ? 1 : -1;
  const joints = listMannequinBones();
  const skeleton = new Skeleton("mannequin", "mannequin", scene);
  for (const { name, parent, offset } of joints) {
    const node = new TransformNode(name, scene);
    node.position.set(...offset);
    node.parent = skeleton.bones[parent]?.getTransformNode() ?? root;
    new Bone(name, skeleton, skeleton.bones[parent], Matrix.Translation(...offset)).linkTransformNode(node);
  }
  const body = createMannequinBody(joints, suit, (color) => [...readColor("createMannequin", color).asArray(), 1]);
  const { positions, normals, colors, indices } = body;
  const skin = { matricesIndices: Float32Array.from(body.joints), matricesWeights: body.weights };
  const mesh = Object.assign(new Mesh("mannequin body", scene), { parent: root, skeleton });
  Object.assign(new VertexData(), { positions, normals, colors, indices, ...skin }).applyToMesh(mesh);
  mesh.sideOrientation = scene.useRightHandedSystem
    ? Material.CounterClockWiseSideOrientation
    : Material.ClockWiseSideOrientation;
  mesh.material = Object.assign(new StandardMaterial("mannequin", scene), {
    specularColor: new Color3().setAll(GLOSS),
  });
  return [root, skeleton];
}

/** A model that needs no file: 1.8 m tall, one draw call, and animated for every mode. Make one for each colour. */
export function createMannequin(options: MannequinOptions = {}): CharacterModel<"wave"> {
  const { color, scene = EngineStore.LastCreatedScene } = readOptions("createMannequin", options, OPTIONS);
  if (!(scene instanceof Scene)) {
    throw new TypeError(`createMannequin: scene must be a Scene, got ${show(scene)}. Make one before the mannequin.`);
  }
  const [root, skeleton] = createTree(readColor("createMannequin: color", color), scene);
  const file = openFile({ scene: root }, "the mannequin");
  const model = buildModel(file, prepareMannequin(file.scene));
  root.dispose();
  skeleton.dispose();
  return model;
}
