import { type AnimationClip, type Box3, type Object3D, type SkinnedMesh, Sphere } from "three";
import { show } from "../../../base/check.ts";
import { type Model, prepareModel, REACH } from "../../../pose/model/model.ts";
import { checkModelOptions, type ModelOptions } from "../../../pose/model/options.ts";
import { estimateBounds } from "../avatar/bind-pose.ts";
import { findBones } from "../avatar/bones.ts";
import { type ClipSources, toModelScene } from "../avatar/borrow.ts";
import { listNodes } from "../nodes.ts";
import { toVrmRig } from "../vrm/face.ts";
import { readVrm, type VrmSource } from "../vrm/source.ts";
import { copyModel } from "./copy.ts";

/** What GLTFLoader gives. A humanoid may lie any way. Any other model stands on y = 0 and faces +z. */
export interface CharacterSource {
  /** The meshes and their bones. */
  scene: Object3D;
  /** Default: none. */
  animations?: readonly AnimationClip[];
}

/** For `createCharacterModel`. */
export interface CharacterModelOptions<Button extends string = never> extends ModelOptions<Button> {
  /** Files whose clips are fitted to this model. Default: none. */
  clips?: ClipSources;
}

/** A character file made ready to animate. Any number of characters can share it. */
export interface CharacterModel<Button extends string = never> extends Model<Button>, Required<CharacterSource> {
  /** @internal Null unless it came through three-vrm's loader. */
  readonly vrm: VrmSource | null;
}

/** Makes a loaded file ready to animate, with its own clips or borrowed ones. The file's objects are left as they are. */
export function createCharacterModel<Button extends string = never>(
  loaded: CharacterSource | Object3D,
  options: CharacterModelOptions<Button> = {},
): CharacterModel<Button> {
  const source = readSource(loaded);
  checkModelOptions(options);
  const found = findBones(source, options.bones);
  const scene = copyWithIds(source.scene);
  const vrm = readVrm(source, scene);
  const model = prepareModel(
    {
      scene: toModelScene(scene),
      animations: source.animations ?? [],
      found,
      isBackward: isUnturnedVrm0(source),
      vrm: vrm && toVrmRig(scene, vrm),
    },
    options,
  );
  boundSkins(scene, estimateBounds(scene));
  return { ...model, scene, animations: model.animations as AnimationClip[], vrm };
}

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

/** Clips may name a node by its uuid, which a clone does not keep. */
function copyWithIds(source: Object3D): Object3D {
  const scene = copyModel(source);
  const originals = listNodes(source);
  for (const [i, node] of listNodes(scene).entries()) Object.assign(node, { uuid: originals[i].uuid });
  return scene;
}

/** FBXLoader gives the scene itself, with its clips on it. */
export function readSource(given: CharacterSource | Object3D): CharacterSource {
  const { isObject3D, animations } = (given ?? {}) as Object3D;
  const source = (isObject3D ? { scene: given, animations } : given) as CharacterSource;
  // A glTF's scene, passed alone, has lost its clips and its map of bones.
  if (!source?.scene?.isObject3D || (isObject3D && !isWholeFile(source.scene))) {
    throw new TypeError(
      `createCharacterModel: expected { scene, animations }, got ${show(given)}. Pass all that GLTFLoader gave, awaited.`,
    );
  }
  const clips = source.animations ?? [];
  if (!Array.isArray(clips) || !clips.every((clip) => Array.isArray(clip?.tracks))) {
    throw new TypeError(`createCharacterModel: animations must be a list of AnimationClips, got ${show(clips)}.`);
  }
  return source;
}

/** An FBX with no clips is told by the names that its loader keeps. */
function isWholeFile(scene: Object3D): boolean {
  return scene.animations.length > 0 || listNodes(scene).some(({ userData }) => "originalName" in userData);
}

/** three.js culls a skin by the bounds of its first pose, which a roll leaves, and finds them anew for each clone. */
export function boundSkins(scene: Object3D, bounds: Box3): void {
  const sphere = bounds.getBoundingSphere(new Sphere());
  sphere.radius *= REACH;
  for (const mesh of listNodes(scene) as SkinnedMesh[]) {
    if (mesh.isSkinnedMesh) mesh.boundingSphere = sphere.clone().applyMatrix4(mesh.matrixWorld.clone().invert());
  }
}
