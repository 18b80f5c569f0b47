// Makes clips from other files, and the built-in ones, into three.js clips for one model's own nodes.
import {
  AnimationClip,
  Group,
  type Object3D,
  QuaternionKeyframeTrack,
  type Skeleton,
  VectorKeyframeTrack,
} from "three";
import type { Rig, RigAnimation } from "../../../animation/rig.ts";
import { show } from "../../../base/check.ts";
import type { BoneName, Humanoid } from "../../../pose/humanoid/bones.ts";
import { createPhysique, type Physique } from "../../../pose/humanoid/physique.ts";
import { retargetClips } from "../../../pose/humanoid/retarget.ts";
import { toRigNodes } from "../character/rig-nodes.ts";
import { bindTracks, toRig } from "../character/tracks.ts";
import { listNodes } from "../nodes.ts";
import { listFaceTracks } from "../vrm/face.ts";
import type { VrmSource } from "../vrm/source.ts";
import { type BoneNames, findBones } from "./bones.ts";
import { readSkin } from "./skin.ts";
import { isStray, makeFindable, mendClip, readTarget } from "./track-names.ts";

/** What GLTFLoader gave for a glTF or VRMA, what FBXLoader or BVHLoader gave, or a clip for the model's own skeleton. */
export type ClipSource =
  | { scene: Object3D; animations: readonly AnimationClip[]; bones?: BoneNames }
  | Object3D
  | { skeleton: Skeleton; clip: AnimationClip; bones?: BoneNames }
  | AnimationClip;

/** A list, whose clips keep their names, or an object whose keys name them. */
export type ClipSources = readonly ClipSource[] | Record<string, ClipSource>;

/** A file's clips, and the skeleton that they were made for if it has one. */
interface Lender {
  scene?: Object3D;
  animations: readonly AnimationClip[];
  bones?: BoneNames;
}

/** What one file gave. */
export interface Lent {
  clips: AnimationClip[];
  /** Null unless it has a skeleton that is no humanoid. Then the bones that were not found: none if it is not upright. */
  missing: BoneName[] | null;
}

export function toPhysique(scene: Object3D, bones: Humanoid): Physique {
  return createPhysique(toRigNodes(listNodes(scene)), bones, readSkin(scene, bones));
}

export function readRig(scene: Object3D, animations: readonly AnimationClip[]): Rig {
  return toRig(scene, animations, bindTracks(scene, animations), 0);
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

function readLender(source: ClipSource, where: string): Lender {
  const { scene, animations, bones, skeleton, clip, tracks, isObject3D } = (source ?? {}) as Partial<
    Lender & { skeleton: Skeleton; clip: AnimationClip } & Pick<AnimationClip, "tracks"> & Pick<Object3D, "isObject3D">
  >;
  if (Array.isArray(tracks)) return { animations: [source as AnimationClip] };
  if (isObject3D && animations) return { scene: source as Object3D, animations };
  if (scene?.isObject3D && Array.isArray(animations)) return source as Lender;
  // The bones are copied, since adding them to a group would take them from where the game has put them.
  if (skeleton?.bones?.[0] && clip)
    return { scene: new Group().add(skeleton.bones[0].clone()), animations: [clip], bones };
  throw new TypeError(
    `createCharacterModel: ${where} must be all that GLTFLoader, FBXLoader or BVHLoader gave, awaited, got ${show(source)}.`,
  );
}

/** Mixamo calls every clip "mixamo.com", and puts an empty take beside it. */
function rename(clips: AnimationClip[], key: string): AnimationClip[] {
  const name = (clip: AnimationClip): string => (clips.length === 1 ? key : `${key} ${clip.name}`);
  return clips.map((clip) => new AnimationClip(name(clip), clip.duration, clip.tracks));
}

/** A model that is to be given clips. */
export interface Body {
  scene: Object3D;
  /** Null unless it is a humanoid. */
  physique: Physique | null;
  /** The bones for lack of which it is none. */
  missing: BoneName[];
  scale: number;
  vrm: VrmSource | null;
}

interface Borrower extends Body {
  /** The node that is to carry root motion, or -1 to leave that on the hips. */
  root: number;
}

/** `owner` is the scene that has the `bones` for which the clips were made. */
function retarget(borrower: Borrower, lender: Lender, owner: Object3D, bones: Humanoid): AnimationClip[] {
  const { scene, physique, root, vrm } = borrower;
  const bound = lender.animations.map((clip) => mendClip(owner, clip));
  const { nodes, animations } = readRig(owner, bound);
  const fitted = toClips(scene, retargetClips(animations, createPhysique(nodes, bones), physique as Physique, root));
  return fitted.map((clip, i) => {
    if (isStray(owner, bound[i])) return mendClip(scene, lender.animations[i]);
    if (vrm) clip.tracks.push(...listFaceTracks(scene, vrm, lender, bound[i]));
    return clip;
  });
}

/** Takes a clip that names the model's own nodes. One for a VRM's normalized rig, which moves no skin, is retargeted. */
export function adoptClip(borrower: Borrower, given: AnimationClip): AnimationClip {
  const { scene, physique, vrm } = borrower;
  const clip = mendClip(scene, given);
  if (!vrm?.normalized || !physique) return clip;
  const names = new Set(Object.values(vrm.normalized).map((node) => vrm.nodes[node].name));
  if (!clip.tracks.some((track) => names.has(readTarget(track).node))) return clip;
  return retarget(borrower, { animations: [clip] }, scene, vrm.normalized)[0];
}

function fitClips(borrower: Borrower, file: Lender, option: string): Lent {
  const lender = { ...file, animations: file.animations.filter(({ tracks }) => tracks.length > 0) };
  const found = borrower.physique && file.scene && findBones(file as Required<Lender>, file.bones, `${option}.bones`);
  if (found?.bones && file.scene) return { clips: retarget(borrower, lender, file.scene, found.bones), missing: null };
  return { clips: lender.animations.map((clip) => adoptClip(borrower, clip)), missing: found?.missing ?? null };
}

/** A humanoid's clips are retargeted. Any others are matched to the model's nodes by name, and may stay stray. */
export function borrowClips(borrower: Borrower, sources: ClipSources): Lent[] {
  const isNamed =
    Object.getPrototypeOf(sources ?? 0) === Object.prototype && !("scene" in sources || "skeleton" in sources);
  const entries = Object.entries(isNamed ? sources : [sources].flat());
  return entries.map(([key, source]) => {
    const option = isNamed ? `clips.${key}` : `clips[${key}]`;
    const lent = fitClips(borrower, readLender(source as ClipSource, option), option);
    return isNamed ? { ...lent, clips: rename(lent.clips, key) } : lent;
  });
}
