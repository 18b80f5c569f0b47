// Reads and makes three.js's clips, so that a model can borrow them from other files.
import {
  AnimationClip,
  Group,
  type KeyframeTrack,
  type Object3D,
  QuaternionKeyframeTrack,
  type Skeleton,
  VectorKeyframeTrack,
} from "three";
import { show } from "../../../base/check.ts";
import type { BoneNames } from "../../../pose/model/bones.ts";
import type { ClipFormat, Lender, ModelScene } from "../../../pose/model/scene.ts";
import { findBones } from "./bones.ts";
import { readScene } from "./scene.ts";
import { readTarget } from "./track-names.ts";

/** What GLTFLoader gave for a glTF or VRMA, what FBXLoader or BVHLoader gave, or a clip for the model's own skeleton. */
export type ClipSource =
  | { scene: Object3D; animations: readonly AnimationClip[]; bones?: BoneNames }
  | Object3D
  | { skeleton: Skeleton; clip: AnimationClip; bones?: BoneNames }
  | AnimationClip;

/** A list, whose clips keep their names, or an object whose keys name them. */
export type ClipSources = readonly ClipSource[] | Record<string, ClipSource>;

interface ClipFile {
  scene: Object3D;
  animations: readonly AnimationClip[];
  bones?: BoneNames;
}

const FORMAT: ClipFormat = {
  createClip: (name, duration, tracks: KeyframeTrack[]) => new AnimationClip(name, duration, tracks),
  createTrack: (id, { path, times, values }) =>
    path === "rotation"
      ? new QuaternionKeyframeTrack(`${id}.quaternion`, times, values)
      : new VectorKeyframeTrack(`${id}.position`, times, values),
  readId: (track: KeyframeTrack) => readTarget(track).node,
  redirect: (track: KeyframeTrack, id) => Object.assign(track.clone(), { name: `${id}.${readTarget(track).property}` }),
  delay: (track: KeyframeTrack, seconds) => track.clone().shift(seconds),
  isFile: (value) => "scene" in value || "skeleton" in value,
  readLender,
};

export function toModelScene(root: Object3D): ModelScene {
  return { ...readScene(root), format: FORMAT };
}

function lend(file: ClipFile): Lender {
  const owner = { scene: toModelScene(file.scene), findBones: (option: string) => findBones(file, file.bones, option) };
  return { animations: file.animations, owner, file };
}

function readLender(source: ClipSource, where: string): Lender {
  const { scene, animations, bones, skeleton, clip, tracks, isObject3D } = (source ?? {}) as Partial<
    ClipFile & { skeleton: Skeleton; clip: AnimationClip } & Pick<AnimationClip, "tracks"> &
      Pick<Object3D, "isObject3D">
  >;
  if (Array.isArray(tracks)) return { animations: [source as AnimationClip] };
  if (isObject3D && animations) return lend({ scene: source as Object3D, animations });
  if (scene?.isObject3D && Array.isArray(animations)) return lend(source as ClipFile);
  // The bones are copied, since adding them to a group would take them from where the game has put them.
  if (skeleton?.bones?.[0] && clip)
    return lend({ scene: new Group().add(skeleton.bones[0].clone()), animations: [clip], bones });
  throw new TypeError(
    `createCharacterModel: ${where} must be all that GLTFLoader, FBXLoader or BVHLoader gave, awaited, got ${show(source)}.`,
  );
}
