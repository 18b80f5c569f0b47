// Binds three.js's tracks to places in a pose, and copies a pose back to the nodes.

import {
  type AnimationClip,
  type Interpolant,
  InterpolateDiscrete,
  InterpolateLinear,
  type KeyframeTrack,
  type Mesh,
  type Object3D,
  PropertyBinding,
  type Quaternion,
} from "three";
import type { Rig } from "../../../animation/index.ts";
import type { RigTrack } from "../../../animation/rig.ts";
import { createTrack, type Keys, type Track } from "../../../base/tracks.ts";
import { type Channel, createChannel, JOINT } from "../../../pose/skeleton.ts";
import { listNodes } from "../nodes.ts";
import { toRigNodes } from "./rig-nodes.ts";

const PATHS = {
  position: "translation",
  quaternion: "rotation",
  scale: "scale",
  morphTargetInfluences: "weights",
} as const;

/** Shared by every character that is drawn with a model. */
export interface Tracks {
  /** A joint is an index into `listNodes`. */
  readonly channels: readonly Channel[];
  /** The morph weights at rest, which follow the joints in a pose. */
  readonly weights: readonly number[];
  /** Those of the animation at an index. A clip that is keyed on first use is keyed by this. */
  bindClip(index: number): readonly Track[];
}

/** Keys a second, for a kind of curve that glTF lacks. */
const RESAMPLE_RATE = 120;

/** For each clip that has yet to be keyed, tracks with the names that its own will have. */
const outlines = new WeakMap<AnimationClip, readonly KeyframeTrack[]>();

/** Has a clip make its tracks when they are first read. */
export function keyOnFirstUse(
  clip: AnimationClip,
  outline: readonly KeyframeTrack[],
  key: () => KeyframeTrack[],
): void {
  function settle(value: KeyframeTrack[]): KeyframeTrack[] {
    outlines.delete(clip);
    Object.defineProperty(clip, "tracks", { value, writable: true });
    return value;
  }
  outlines.set(clip, outline);
  Object.defineProperty(clip, "tracks", { get: () => settle(key()), set: settle });
}

function readWeights(node: Object3D): number[] {
  return (node as Mesh).morphTargetInfluences ?? [];
}

/** Tracks of other properties, and of nodes that the model lacks, are left out. */
export function bindTracks(scene: Object3D, animations: readonly AnimationClip[]): Tracks {
  const nodes = listNodes(scene);
  const channels: Channel[] = [];
  const byTrackName = new Map<string, Channel | null>();
  const weights: number[] = [];

  function findChannel(trackName: string): Channel | null {
    const { nodeName, objectName, objectIndex, propertyName, propertyIndex } =
      PropertyBinding.parseTrackName(trackName);
    // Retargeted clips name a bone as in ".bones[Hips].quaternion".
    const name = objectName === "bones" ? String(objectIndex) : nodeName;
    const node = nodes.indexOf(PropertyBinding.findNode(scene, name) as Object3D);
    if (node < 0 || !Object.hasOwn(PATHS, propertyName) || propertyIndex !== undefined) return null;
    const path = PATHS[propertyName as keyof typeof PATHS];
    const known = channels.find((it) => it.joint === node && it.path === path);
    if (known) return known;
    const morphs = path === "weights" ? readWeights(nodes[node]) : [];
    const at = nodes.length * JOINT + weights.length;
    const channel = path === "weights" ? { joint: node, path, at, size: morphs.length } : createChannel(node, path);
    weights.push(...morphs);
    channels.push(channel);
    return channel;
  }

  function findKnownChannel(trackName: string): Channel | null | undefined {
    if (!byTrackName.has(trackName)) byTrackName.set(trackName, findChannel(trackName));
    return byTrackName.get(trackName);
  }

  function bind(track: KeyframeTrack): Track | [] {
    const channel = findKnownChannel(track.name);
    if (!channel) return [];
    const bound = createTrack(readKeys(track, channel.size), channel.at, channel.path === "rotation");
    return bound.width === channel.size ? bound : [];
  }

  const clips = animations.map((clip) => {
    const outline = outlines.get(clip);
    if (!outline) return clip.tracks.flatMap(bind);
    for (const { name } of outline) findKnownChannel(name);
    return null;
  });
  const bindClip = (index: number): Track[] => (clips[index] ??= animations[index].tracks.flatMap(bind));
  return { channels, weights, bindClip };
}

/** Every track has this method, but the published types leave it out. */
type PlayableTrack = KeyframeTrack & { createInterpolant(): Interpolant };

/** A track's keys as glTF would have them. `size` is that of one value. */
function readKeys(track: KeyframeTrack, size: number): Keys {
  const { times, values } = track;
  const kind = track.getInterpolation();
  if (track.getValueSize() === 3 * size) return { times, values, interpolation: "CUBICSPLINE" };
  if (kind === InterpolateDiscrete) return { times, values, interpolation: "STEP" };
  if (kind === InterpolateLinear) return { times, values };

  const interpolant = (track as PlayableTrack).createInterpolant();
  const [start, end] = [times[0], times[times.length - 1]];
  const steps = Math.max(1, Math.ceil((end - start) * RESAMPLE_RATE));
  const dense = Float32Array.from({ length: steps + 1 }, (_, step) => start + ((end - start) * step) / steps);
  return { times: dense, values: Float32Array.from([...dense].flatMap((time) => [...interpolant.evaluate(time)])) };
}

/** The model in the terms that `measureClips` takes. `first` is 1 to leave out the scene's own node. */
export function toRig(scene: Object3D, animations: readonly AnimationClip[], tracks: Tracks, first: number): Rig {
  const nodes = listNodes(scene).slice(first);
  const channels = new Map(tracks.channels.map((channel) => [channel.at, channel]));
  const toRigTrack = ({ at, times, values, interpolation }: Track): RigTrack | [] => {
    const { joint, path } = channels.get(at) as Channel;
    return path === "weights" ? [] : { node: joint - first, path, times, values, interpolation };
  };
  return {
    nodes: toRigNodes(nodes),
    animations: animations.map(({ name, duration }, i) => ({
      name,
      duration,
      tracks: tracks.bindClip(i).flatMap(toRigTrack),
    })),
  };
}

/** Where the channels of a pose go in one copy of a model. */
export interface PoseTargets {
  readonly nodes: readonly Object3D[];
  /** Rotations are most of them, and most of their cost is in reaching them. `turnsAt` has their places in a pose. */
  readonly turns: readonly Quaternion[];
  readonly turnsAt: Int32Array;
  readonly others: readonly Channel[];
}

export function findTargets(nodes: readonly Object3D[], channels: readonly Channel[]): PoseTargets {
  const turned = channels.filter(({ path }) => path === "rotation");
  return {
    nodes,
    turns: turned.map(({ joint }) => nodes[joint].quaternion),
    turnsAt: Int32Array.from(turned, ({ at }) => at),
    others: channels.filter(({ path }) => path !== "rotation"),
  };
}

/** Copies a pose to the nodes of a model. */
export function writePose({ nodes, turns, turnsAt, others }: PoseTargets, pose: Float32Array): void {
  for (let i = 0; i < turns.length; i++) {
    const turn = turns[i];
    const at = turnsAt[i];
    // Each write makes three.js work out the node's Euler angles, which costs more than all the rest.
    if (turn.w !== pose[at + 3] || turn.x !== pose[at] || turn.y !== pose[at + 1] || turn.z !== pose[at + 2])
      turn.fromArray(pose, at);
  }
  for (let i = 0; i < others.length; i++) {
    const { joint, path, at, size } = others[i];
    const node = nodes[joint];
    if (path === "translation") node.position.fromArray(pose, at);
    else if (path === "scale") node.scale.fromArray(pose, at);
    else for (let k = 0; k < size; k++) readWeights(node)[k] = pose[at + k];
  }
}
