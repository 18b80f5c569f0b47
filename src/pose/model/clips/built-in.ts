// The built-in clips, in an engine's form for one model. Each is keyed when it is first used, so unused moves cost nothing.
import { type BuiltInName, TIMING } from "../../../motion/built-in.ts";
import { createClipFitter } from "../../clips/fit.ts";
import type { Physique } from "../../humanoid/physique.ts";
import type { ModelClip, ModelScene } from "../scene.ts";
import { toClips } from "./names.ts";
import { keyOnFirstUse } from "./tracks.ts";

export function createBuiltInClips(
  scene: ModelScene,
  physique: Physique,
  names: readonly BuiltInName[],
  size = 1,
): ModelClip[] {
  const { createClip, createTrack, readId } = scene.format;
  const fit = createClipFitter(physique, size);
  // The tracks are named now, since the game may have changed the scene by the time that they are keyed.
  const [{ tracks: outline }] = toClips(scene, [fit("idle", 1)]);
  const ids = outline.map(readId);
  return names.map((name) => {
    const clip = createClip(name, TIMING[name].duration, []);
    keyOnFirstUse(clip, outline, () => fit(name).tracks.map((keys, i) => createTrack(ids[i], keys)));
    return clip;
  });
}
