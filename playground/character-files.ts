import { guessMotionTable } from "surefoot/animation";
import { loadClips } from "surefoot/level";
import { type CharacterModel, createCharacterModel } from "surefoot/three";

/** A character has a walk or a run, or feet and any clip. One with no clips is opened with the button, not by a drop. */
export async function isCharacterFile(main: File, files: File[]): Promise<boolean> {
  // What is wrong with an unreadable file is for the level loader to say.
  const clipSet = await loadClips(main, { files }).catch(() => null);
  if (!clipSet) return false;
  const { walk, run } = guessMotionTable(clipSet).roles;
  return Boolean(walk || run || (clipSet.feet.length > 0 && clipSet.clips.length > 0));
}

/** Loads a character, fitted to a height in metres. */
export async function readCharacterFiles(main: File, files: File[], height: number): Promise<CharacterModel> {
  // This names the file and the cause, which three.js's loader does not.
  await loadClips(main, { files });
  const { loadGltf } = await import("./view/model.ts");
  return createCharacterModel(await loadGltf(main, files), { height });
}
