// What the hero wears: a body, the clips that are lent to it, and the bones that the visitor has corrected.
import { type CharacterModel, createCharacterModel } from "surefoot/three";
import type { RigFile } from "./files.ts";

export type Bones = CharacterModel["bones"];

export interface Outfit {
  /** Null for the mannequin. */
  body: RigFile | null;
  lenders: readonly RigFile[];
  bones: Bones;
}

export const PLAIN_OUTFIT: Outfit = { body: null, lenders: [], bones: {} };

/** Each file lends its clips, in place of any earlier file of its name. */
export function addClips(outfit: Outfit, files: RigFile[]): Outfit {
  const kept = outfit.lenders.filter((lender) => !files.some(({ name }) => name === lender.name));
  return { ...outfit, lenders: [...kept, ...files] };
}

/** Of several files with a body, the one with the fewest clips is the avatar, as in a download from Mixamo. */
export function addFiles(outfit: Outfit, files: RigFile[]): Outfit {
  const countClips = ({ source }: RigFile): number => source.animations.filter((it) => it.tracks.length > 0).length;
  const [body] = files.filter(({ hasBody }) => hasBody).toSorted((a, b) => countClips(a) - countClips(b));
  const lenders = files.filter((file) => file !== body);
  return addClips(body ? { ...outfit, body, bones: {} } : outfit, lenders);
}

export function createOutfitModel(
  { body, lenders, bones }: Outfit,
  mannequin: CharacterModel<string>,
  height: number,
): CharacterModel<string> {
  const clips = lenders.length > 0 ? lenders.map(({ source }) => source) : undefined;
  if (!body && !clips && Object.keys(bones).length === 0) return mannequin;
  return createCharacterModel(body?.source ?? { scene: mannequin.scene }, { height, clips, bones });
}
