import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { BoundingInfo } from "@babylonjs/core/Culling/boundingInfo.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { type Box, subtractVec3, vec3 } from "../../../base/vector.ts";
import type { Figure } from "../../../pose/figure.ts";
import { findSceneBones } from "../../../pose/model/bones.ts";
import { measureFigure } from "../../../pose/model/figure.ts";
import { isBuiltIn, type Model, type PreparedModel, prepareModel, REACH } from "../../../pose/model/model.ts";
import { checkModelOptions, type ModelOptions } from "../../../pose/model/options.ts";
import type { ClipRecord } from "../../../pose/model/records/clips.ts";
import { boundMeshes } from "../../../pose/model/records/vertices.ts";
import { toGroup } from "./clips.ts";
import { copyParts } from "./copy.ts";
import { type CharacterSource, type ClipSource, hideFile, type OpenFile, openFile } from "./file.ts";
import { hasVertices } from "./read.ts";
import { readVrm } from "./vrm.ts";

/** For `createCharacterModel`. */
export interface CharacterModelOptions<Button extends string = never> extends ModelOptions<Button> {
  /** Files whose clips are fitted to this model: a list, or an object whose keys name the clips. Default: none. */
  clips?: readonly ClipSource[] | Record<string, ClipSource>;
}

/** A character file made ready to animate. Any number of characters can share it. */
export interface CharacterModel<Button extends string = never> extends Model<Button> {
  /** The meshes and their bones, which views are copied from. They are not among the scene's, so they are not drawn. */
  readonly scene: TransformNode;
  /** Its clips, for the nodes of `scene`. They are made when they are first read, and views do not use them. */
  readonly animations: readonly AnimationGroup[];
  /** @internal One for each joint, in right-handed terms. They hang from `scene`, which mirrors them if it must. */
  readonly nodes: readonly TransformNode[];
  /** @internal */
  readonly clips: readonly ClipRecord[];
  /** @internal */
  readonly figure: Figure;
}

/** Makes a loaded file ready to animate, with its own clips or borrowed ones. The file itself is stopped and hidden. */
export function createCharacterModel<Button extends string = never>(
  loaded: CharacterSource,
  options: CharacterModelOptions<Button> = {},
): CharacterModel<Button> {
  checkModelOptions(options);
  const { clips, scene } = Object(loaded) as CharacterModel;
  // To read the mannequin's `animations` would key them all.
  const isMannequin = isBuiltIn(clips);
  const file = openFile(isMannequin ? { scene } : loaded, "the file");
  const vrm = readVrm(file.reading.parts);
  const found = findSceneBones(file.scene, vrm.bones, options.bones);
  // The game may have turned it already.
  const isBackward = vrm.isBackward && Math.abs(file.reading.nodes[0].rotation[1]) < 0.5;
  const source = {
    scene: file.scene,
    animations: isMannequin ? clips : file.clips,
    found,
    isBackward,
    vrm: null,
  };
  const model = buildModel(file, prepareModel(source, options));
  hideFile(file);
  return model;
}

/** Babylon culls a skin by the bounds of its vertices as they were bound, which a roll leaves. */
function boundSkins(nodes: readonly TransformNode[], { min, max }: Box): void {
  const [low, high] = [min, max].map(({ x, y, z }) => new Vector3(x, y, z));
  const radius = (REACH * Vector3.Distance(low, high)) / 2;
  for (const mesh of nodes.filter(hasVertices).filter(({ skeleton }) => skeleton)) {
    const toMesh = mesh.computeWorldMatrix(true).clone().invert();
    const centre = Vector3.TransformCoordinates(Vector3.Center(low, high), toMesh);
    const half = new Vector3().setAll(radius * Vector3.TransformNormal(Vector3.Up(), toMesh).length());
    mesh.setBoundingInfo(new BoundingInfo(centre.subtract(half), centre.add(half)));
  }
}

/** Makes the nodes of a model that has been stood up and given its clips. */
export function buildModel<Button extends string>(
  file: OpenFile,
  model: PreparedModel<Button>,
): CharacterModel<Button> {
  const { reading } = file;
  const stage = file.roots[0].getScene();
  const nodes = copyParts(reading.parts, model.anatomy.skeleton, stage);
  const bounds = boundMeshes(reading.nodes, reading.meshes, false);
  boundSkins(nodes, bounds);
  const scene = new TransformNode("model", stage);
  scene.scaling.x = stage.useRightHandedSystem ? 1 : -1;
  nodes[0].parent = scene;
  nodes[0].markAsDirty();
  for (const node of [scene, ...nodes]) {
    if (hasVertices(node)) stage.removeMesh(node);
    else stage.removeTransformNode(node);
  }
  for (const { skeleton, material } of nodes.filter(hasVertices)) {
    if (skeleton) stage.removeSkeleton(skeleton);
    // A container keeps its materials out of the scene, which then cannot tell them of a change such as fog.
    if (material && !stage.materials.includes(material)) stage.addMaterial(material);
  }
  const clips = model.animations as ClipRecord[];
  const byId = new Map(nodes.map((node, i) => [file.scene.identify(i), node]));
  let groups: AnimationGroup[] | undefined;
  return {
    ...model,
    scene,
    nodes,
    clips,
    figure: measureFigure(model, file.scene, subtractVec3(vec3(), bounds.max, bounds.min)),
    get animations(): AnimationGroup[] {
      groups ??= clips.map((clip) => toGroup(clip, byId));
      return groups;
    },
  };
}
