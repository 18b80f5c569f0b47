// The built-in clips, as three.js clips for one model. Each is keyed when it is first used, so unused moves cost nothing.
import { AnimationClip, type KeyframeTrack, type Object3D } from "three";
import { type BuiltInName, TIMING } from "../../../motion/built-in.ts";
import { createClipFitter } from "../../../pose/clips/fit.ts";
import type { Physique } from "../../../pose/humanoid/physique.ts";
import { keyOnFirstUse } from "../character/tracks.ts";
import { toClips } from "./borrow.ts";

export function createBuiltInClips(
  scene: Object3D,
  physique: Physique,
  names: readonly BuiltInName[],
  size = 1,
): AnimationClip[] {
  const fit = createClipFitter(physique, size);
  // The tracks are named now, since the game may have changed the scene by the time that they are keyed.
  const [{ tracks: outline }] = toClips(scene, [fit("idle", 1)]);
  const key = (name: BuiltInName): KeyframeTrack[] =>
    fit(name).tracks.map(({ times, values }, i) => Object.assign(outline[i].clone(), { times, values }));
  return names.map((name) => {
    const clip = new AnimationClip(name, TIMING[name].duration, []);
    keyOnFirstUse(clip, outline, () => key(name));
    return clip;
  });
}
