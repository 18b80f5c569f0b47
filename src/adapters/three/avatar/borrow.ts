// Makes clips from other files, and the built-in ones, into three.js clips for one model's own nodes.
import {
  AnimationClip,
  Group,
  type KeyframeTrack,
  type Object3D,
  PropertyBinding,
  QuaternionKeyframeTrack,
  type Skeleton,
  VectorKeyframeTrack,
} from "three";
import { findLeadIn, type Rig, type RigAnimation } from "../../../animation/rig.ts";
import { show } from "../../../base/check.ts";
import type { Humanoid } from "../../../pose/humanoid/bones.ts";
import { createPhysique, type Physique } from "../../../pose/humanoid/physique.ts";
import { retargetClips } from "../../../pose/humanoid/retarget.ts";
import { toRigNodes } from "../character/rig-nodes.ts";
import { bindTracks, toRig } from "../character/tracks.ts";
import { listNodes, nameOf } from "../nodes.ts";
import { findBones } from "./bones.ts";
import { readSkin } from "./skin.ts";

/** What GLTFLoader gave for a glTF or VRMA, what FBXLoader or BVHLoader gave, or a clip for the model's own skeleton. */
export type ClipSource =
  | { scene: Object3D; animations: readonly AnimationClip[] }
  | Object3D
  | { skeleton: Skeleton; clip: AnimationClip }
  | AnimationClip;

/** A list, whose clips keep their names, or an object whose keys name them. */
export type ClipSources = readonly ClipSource[] | Record<string, ClipSource>;

/** A file's clips, and the skeleton that they were made for if it has one. */
interface Lender {
  scene?: Object3D;
  animations: readonly AnimationClip[];
}

export function toPhysique(scene: Object3D, bones: Humanoid): Physique {
  return createPhysique(toRigNodes(listNodes(scene)), bones, readSkin(scene, bones));
}

export function readRig(scene: Object3D, animations: readonly AnimationClip[]): Rig {
  return toRig(scene, animations, bindTracks(scene, animations), 0);
}

/** A track finds its node by name, so a node that its name does not find is given another. */
function makeFindable(scene: Object3D, node: Object3D, index: number): string {
  const isPlain = node.name !== "" && PropertyBinding.sanitizeNodeName(node.name) === node.name;
  if (isPlain && PropertyBinding.findNode(scene, node.name) === node) return node.name;
  node.userData.name = nameOf(node);
  node.name = `${PropertyBinding.sanitizeNodeName(node.name)}_${index}`;
  return node.name;
}

export function toClips(scene: Object3D, animations: readonly RigAnimation[]): AnimationClip[] {
  const nodes = listNodes(scene);
  const names: string[] = [];
  return animations.map(({ name, duration, tracks }) => {
    const keyed = tracks.map(({ node, path, times, values }) => {
      names[node] ??= makeFindable(scene, nodes[node], node);
      return path === "rotation"
        ? new QuaternionKeyframeTrack(`${names[node]}.quaternion`, times, values)
        : new VectorKeyframeTrack(`${names[node]}.position`, times, values);
    });
    return new AnimationClip(name, duration, keyed);
  });
}

function readTarget({ name }: KeyframeTrack): { node: string; property: string } {
  const { nodeName, objectName, objectIndex, propertyName } = PropertyBinding.parseTrackName(name);
  return { node: objectName === "bones" ? String(objectIndex) : nodeName, property: propertyName };
}

/** Whether a clip has tracks, and none is for a node of the model. */
export function isStray(scene: Object3D, { tracks }: AnimationClip): boolean {
  return tracks.length > 0 && !tracks.some((track) => PropertyBinding.findNode(scene, readTarget(track).node));
}

/** Exporters add and drop a prefix such as "mixamorig" freely, so a stray clip is matched without it. */
function rebind(scene: Object3D, clip: AnimationClip): AnimationClip {
  if (!isStray(scene, clip)) return clip;
  const plain = (name: string): string => name.toLowerCase().replace(/^.*[:|]|^mixamorig\d*|[^\p{L}\d]/gu, "");
  const names = new Map(listNodes(scene).map((node) => [plain(nameOf(node)), node.name]));
  const copy = clip.clone();
  for (const track of copy.tracks) {
    const { node, property } = readTarget(track);
    if (names.get(plain(node))) track.name = `${names.get(plain(node))}.${property}`;
  }
  return isStray(scene, copy) ? clip : copy;
}

/** A clip that starts with its first key, and names the scene's nodes if it can. The one that is given is not changed. */
export function mendClip(scene: Object3D, clip: AnimationClip): AnimationClip {
  const leadIn = findLeadIn(clip.tracks);
  if (leadIn === 0) return rebind(scene, clip);
  const tracks = clip.tracks.map((track) => track.clone().shift(-leadIn));
  return rebind(scene, new AnimationClip(clip.name, Math.max(0, clip.duration - leadIn), tracks));
}

function readLender(source: ClipSource, where: string): Lender {
  const { scene, animations, skeleton, clip, tracks, isObject3D } = (source ?? {}) as Partial<
    Lender & { skeleton: Skeleton; clip: AnimationClip } & Pick<AnimationClip, "tracks"> & Pick<Object3D, "isObject3D">
  >;
  if (Array.isArray(tracks)) return { animations: [source as AnimationClip] };
  if (isObject3D && animations) return { scene: source as Object3D, animations };
  if (scene?.isObject3D && Array.isArray(animations)) return source as Lender;
  // The bones are copied, since adding them to a group would take them from where the game has put them.
  if (skeleton?.bones?.[0] && clip) return { scene: new Group().add(skeleton.bones[0].clone()), animations: [clip] };
  throw new TypeError(
    `createCharacterModel: ${where} must be all that GLTFLoader, FBXLoader or BVHLoader gave, awaited, got ${show(source)}.`,
  );
}

/** Mixamo calls every clip "mixamo.com", and puts an empty take beside it. */
function rename(clips: AnimationClip[], key: string): AnimationClip[] {
  const name = (clip: AnimationClip): string => (clips.length === 1 ? key : `${key} ${clip.name}`);
  return clips.map((clip) => new AnimationClip(name(clip), clip.duration, clip.tracks));
}

/** The model that borrows. */
export interface Borrower {
  scene: Object3D;
  /** Null unless it is a humanoid. */
  physique: Physique | null;
  /** The node that is to carry root motion, or -1 to leave that on the hips. */
  root: number;
}

function fitClips({ scene, physique, root }: Borrower, lender: Lender): AnimationClip[] {
  const clips = lender.animations.filter(({ tracks }) => tracks.length > 0);
  const bones = physique && lender.scene && findBones(lender as Required<Lender>).bones;
  if (!bones || !lender.scene) return clips.map((clip) => mendClip(scene, clip));
  const owner = lender.scene;
  const bound = clips.map((clip) => mendClip(owner, clip));
  const { nodes, animations } = readRig(owner, bound);
  const fitted = toClips(scene, retargetClips(animations, createPhysique(nodes, bones), physique, root));
  return fitted.map((clip, i) => (isStray(owner, bound[i]) ? mendClip(scene, clips[i]) : clip));
}

/** A humanoid's clips are retargeted. Any others are matched to the model's nodes by name, and may stay stray. */
export function borrowClips(borrower: Borrower, sources: ClipSources): AnimationClip[][] {
  const isNamed =
    Object.getPrototypeOf(sources ?? 0) === Object.prototype && !("scene" in sources || "skeleton" in sources);
  const entries = Object.entries(isNamed ? sources : [sources].flat());
  return entries.map(([key, source]) => {
    const clips = fitClips(borrower, readLender(source as ClipSource, isNamed ? `clips.${key}` : `clips[${key}]`));
    return isNamed ? rename(clips, key) : clips;
  });
}
