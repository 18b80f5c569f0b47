// Makes tracks find their nodes, which engines do by name.
import { findDuration, findLeadIn, type RigAnimation } from "../../../animation/rig.ts";
import { memoize } from "../../../base/memoize.ts";
import type { ModelClip, ModelScene } from "../scene.ts";

/** Any two skeletons may share a "root" or a "head", so a clip must find more than this share of its nodes. */
const LEAST_BOUND = 0.2;

/** Whether a clip has tracks, and was made for some other model. */
export function isStray(scene: ModelScene, { tracks }: ModelClip): boolean {
  const ids = [...new Set(tracks.map(scene.format.readId))];
  return ids.filter(scene.hasNode).length < LEAST_BOUND * ids.length;
}

/** The name of one of a clip's tracks that finds no node. */
export function findUnbound(scene: ModelScene, { tracks }: ModelClip): string | undefined {
  return tracks.find((track) => !scene.hasNode(scene.format.readId(track)))?.name;
}

/** Exporters add and drop a prefix such as "mixamorig" freely, so a stray clip is matched without it. */
function rebind(scene: ModelScene, clip: ModelClip): ModelClip {
  if (!isStray(scene, clip)) return clip;
  const { createClip, readId, redirect } = scene.format;
  const plain = (name: string): string => name.toLowerCase().replace(/^.*[:|]|^mixamorig\d*|[^\p{L}\d]/gu, "");
  const names = scene.listNames();
  const ids = new Map(scene.readNodes().map(({ name }, node) => [plain(name), names[node]]));
  const tracks = clip.tracks.map((track) => {
    const id = ids.get(plain(readId(track)));
    return id ? redirect(track, id) : track;
  });
  const copy = createClip(clip.name, clip.duration, tracks);
  return isStray(scene, copy) ? clip : copy;
}

/** A clip that starts with its first key, and names the scene's nodes if it can. The one that is given is not changed. */
export function mendClip(scene: ModelScene, clip: ModelClip): ModelClip {
  const leadIn = findLeadIn(clip.tracks);
  if (leadIn === 0) return rebind(scene, clip);
  const tracks = clip.tracks.map((track) => scene.format.delay(track, -leadIn));
  return rebind(scene, scene.format.createClip(clip.name, Math.max(0, clip.duration - leadIn), tracks));
}

/** Makes an engine's clips from keys for the scene's nodes. */
export function toClips(scene: ModelScene, animations: readonly RigAnimation[]): ModelClip[] {
  const { createClip, createTrack } = scene.format;
  const identify = memoize(scene.identify);
  return animations.map((animation) => {
    const tracks = animation.tracks.map((keys) => createTrack(identify(keys.node), keys));
    return createClip(animation.name, findDuration(animation), tracks);
  });
}
