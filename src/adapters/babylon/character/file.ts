// Opens what Babylon's loaders give, as a model or as a source of clips.
import { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import { show } from "../../../base/check.ts";
import { type BoneNames, findSceneBones } from "../../../pose/model/bones.ts";
import { CLIP_RECORDS, type ClipRecord } from "../../../pose/model/records/clips.ts";
import { readRecords } from "../../../pose/model/records/scene.ts";
import type { ClipFormat, Lender, ModelScene } from "../../../pose/model/scene.ts";
import { listRoots } from "../nodes.ts";
import { type FindTarget, readGroup } from "./clips.ts";
import { hasVertices, listMorphTargets, type Reading, readTree } from "./read.ts";
import { readVrm } from "./vrm.ts";

/** An `AssetContainer`, the result of `ImportMeshAsync`, or a node with its clips, as a model is. */
export type CharacterSource =
  | {
      readonly meshes: readonly Node[];
      readonly transformNodes: readonly Node[];
      readonly animationGroups: readonly AnimationGroup[];
    }
  | { readonly scene: TransformNode; readonly animations?: readonly AnimationGroup[] };

/** A loaded file, or a clip for nodes with the names of the model's own. */
export type ClipSource = (CharacterSource & { bones?: BoneNames }) | AnimationGroup;

export interface OpenFile {
  readonly roots: readonly TransformNode[];
  readonly reading: Reading;
  readonly scene: ModelScene;
  readonly clips: readonly ClipRecord[];
}

const FORMAT: ClipFormat = { ...CLIP_RECORDS, isFile: (value) => "meshes" in value || "scene" in value, readLender };

function unpack(source: CharacterSource, where: string): [TransformNode[], readonly AnimationGroup[]] {
  const { scene, meshes, animationGroups, render } = Object(source);
  const isTree = scene instanceof TransformNode;
  const nodes: Node[] = isTree ? [scene] : meshes && !render ? listRoots("createCharacterModel", source as never) : [];
  const roots = nodes.filter((node) => node instanceof TransformNode);
  if (roots.length === 0) {
    throw new TypeError(
      `createCharacterModel: ${where} must be all that LoadAssetContainerAsync or ImportMeshAsync gave, awaited, got ${show(source)}.`,
    );
  }
  const groups = (isTree ? Object(source).animations : animationGroups) ?? [];
  if (!Array.isArray(groups) || !groups.every((group) => group instanceof AnimationGroup)) {
    throw new TypeError(`createCharacterModel: animations must be a list of AnimationGroups, got ${show(groups)}.`);
  }
  return [roots, groups];
}

/** `where` is what to call the source in an error. */
export function openFile(source: CharacterSource, where: string): OpenFile {
  const [roots, groups] = unpack(source, where);
  // The loader starts a file's first clip. A reset takes its nodes back to where they were before.
  for (const group of groups) if (group.isStarted) group.reset().stop();
  const reading = readTree(roots);
  const scene = { ...readRecords(reading), format: FORMAT };
  const targets = new Map<unknown, ReturnType<FindTarget>>();
  for (const [node, part] of reading.parts.entries()) {
    const id = scene.identify(node);
    targets.set(part, { id });
    if (hasVertices(part)) for (const [weight, it] of listMorphTargets(part).entries()) targets.set(it, { id, weight });
  }
  const clips = groups.map((group) => readGroup(group, (target) => targets.get(target) ?? { id: target.name }));
  return { roots, reading, scene, clips };
}

/** `ImportMeshAsync` puts a file in the scene, where it would stand at the origin beside the characters made from it. */
export function hideFile({ roots }: OpenFile): void {
  for (const root of roots) {
    const { meshes, transformNodes } = root.getScene();
    if (transformNodes.includes(root) || meshes.some((mesh) => mesh === root)) root.setEnabled(false);
  }
}

function readLender(source: ClipSource, where: string): Lender {
  if (source instanceof AnimationGroup) return { animations: [readGroup(source, ({ name }) => ({ id: name }))] };
  const file = openFile(source, where);
  hideFile(file);
  const { scene, clips, reading } = file;
  return {
    animations: clips,
    owner: { scene, findBones: (option) => findSceneBones(scene, readVrm(reading.parts).bones, source.bones, option) },
  };
}
