// Makes clips from other files into clips for one model's own nodes.
import type { BoneName, Humanoid } from "../../humanoid/bones.ts";
import { createPhysique, type Physique } from "../../humanoid/physique.ts";
import { retargetClips } from "../../humanoid/retarget.ts";
import { type Lender, type ModelClip, type ModelScene, type ModelTrack, readRig } from "../scene.ts";
import { isStray, mendClip, toClips } from "./names.ts";

/** What one file gave. */
export interface Lent {
  clips: ModelClip[];
  /** Null unless it has a skeleton that is no humanoid. Then the bones that were not found: none if it is not upright. */
  missing: BoneName[] | null;
}

/** What a VRM library adds to a model's nodes. */
export interface VrmRig {
  /** A second skeleton, which moves no skin, and the ids of its nodes. */
  readonly normalized: { readonly bones: Humanoid; readonly ids: ReadonlySet<string> } | null;
  /** The nodes that key its expressions and gaze. */
  readonly face: readonly number[];
  /** Carries those keys over from a file's clip. */
  listFaceTracks(file: object, clip: ModelClip): ModelTrack[];
}

/** A model that is to be given clips. */
export interface Body {
  scene: ModelScene;
  /** Null unless it is a humanoid. */
  physique: Physique | null;
  /** The bones for lack of which it is none. */
  missing: BoneName[];
  scale: number;
  vrm: VrmRig | null;
}

interface Borrower extends Body {
  /** The node that is to carry root motion, or -1 to leave that on the hips. */
  root: number;
}

/** Mixamo calls every clip "mixamo.com", and puts an empty take beside it. */
function rename({ format }: ModelScene, clips: ModelClip[], key: string): ModelClip[] {
  const name = (clip: ModelClip): string => (clips.length === 1 ? key : `${key} ${clip.name}`);
  return clips.map((clip) => format.createClip(name(clip), clip.duration, clip.tracks));
}

/** `owner` is the scene that has the `bones` for which the clips were made. */
function retarget(borrower: Borrower, lender: Lender, owner: ModelScene, bones: Humanoid): ModelClip[] {
  const { scene, physique, root, vrm } = borrower;
  const bound = lender.animations.map((clip) => mendClip(owner, clip));
  const { nodes, animations } = readRig(owner, bound);
  const fitted = toClips(scene, retargetClips(animations, createPhysique(nodes, bones), physique as Physique, root));
  return fitted.map((clip, i) => {
    if (isStray(owner, bound[i])) return mendClip(scene, lender.animations[i]);
    const face = vrm?.listFaceTracks(lender.file ?? {}, bound[i]) ?? [];
    return scene.format.createClip(clip.name, clip.duration, [...clip.tracks, ...face]);
  });
}

/** Takes a clip that names the model's own nodes. One for a VRM's normalized rig is retargeted. */
export function adoptClip(borrower: Borrower, given: ModelClip): ModelClip {
  const { scene, physique, vrm } = borrower;
  const clip = mendClip(scene, given);
  if (!vrm?.normalized || !physique) return clip;
  const { bones, ids } = vrm.normalized;
  if (!clip.tracks.some((track) => ids.has(scene.format.readId(track)))) return clip;
  return retarget(borrower, { animations: [clip] }, scene, bones)[0];
}

function fitClips(borrower: Borrower, file: Lender, option: string): Lent {
  const { owner } = file;
  const lender = { ...file, animations: file.animations.filter(({ tracks }) => tracks.length > 0) };
  const found = borrower.physique && owner?.findBones(`${option}.bones`);
  if (found?.bones && owner) return { clips: retarget(borrower, lender, owner.scene, found.bones), missing: null };
  return { clips: lender.animations.map((clip) => adoptClip(borrower, clip)), missing: found?.missing ?? null };
}

/**
 * `sources` is a list of files, or an object whose keys name their clips. A humanoid's clips are retargeted. Any others
 * are matched to the model's nodes by name, and may stay stray.
 */
export function borrowClips(borrower: Borrower, sources: object): Lent[] {
  const { scene } = borrower;
  const isNamed = Object.getPrototypeOf(sources ?? 0) === Object.prototype && !scene.format.isFile(sources);
  const entries = Object.entries(isNamed ? sources : [sources].flat());
  return entries.map(([key, source]) => {
    const option = isNamed ? `clips.${key}` : `clips[${key}]`;
    const lent = fitClips(borrower, scene.format.readLender(source, option), option);
    return isNamed ? { ...lent, clips: rename(scene, lent.clips, key) } : lent;
  });
}
