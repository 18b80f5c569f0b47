// Makes tracks find their nodes, which three.js does by name.
import { AnimationClip, type KeyframeTrack, type Object3D, PropertyBinding } from "three";
import { findLeadIn } from "../../../animation/rig.ts";
import { listNodes, nameOf } from "../nodes.ts";

/** A track finds its node by name, so a node that its name does not find is given another. */
export function makeFindable(scene: Object3D, node: Object3D, index: number): string {
  const isPlain = node.name !== "" && PropertyBinding.sanitizeNodeName(node.name) === node.name;
  if (isPlain && PropertyBinding.findNode(scene, node.name) === node) return node.name;
  node.userData.name = nameOf(node);
  node.name = `${PropertyBinding.sanitizeNodeName(node.name)}_${index}`;
  return node.name;
}

export function readTarget({ name }: KeyframeTrack): { node: string; property: string } {
  const { nodeName, objectName, objectIndex, propertyName } = PropertyBinding.parseTrackName(name);
  return { node: objectName === "bones" ? String(objectIndex) : nodeName, property: propertyName };
}

/** Any two skeletons may share a "root" or a "head", so a clip must find more than this share of its nodes. */
const LEAST_BOUND = 0.2;

/** Whether a clip has tracks, and was made for some other model. */
export function isStray(scene: Object3D, { tracks }: AnimationClip): boolean {
  const names = [...new Set(tracks.map((track) => readTarget(track).node))];
  return names.filter((name) => PropertyBinding.findNode(scene, name)).length < LEAST_BOUND * names.length;
}

/** The name of one of a clip's tracks that finds no node. */
export function findUnbound(scene: Object3D, { tracks }: AnimationClip): string | undefined {
  return tracks.find((track) => !PropertyBinding.findNode(scene, readTarget(track).node))?.name;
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
