// Lays a model's animated properties out in one array of numbers, so that poses can be mixed before any bone is touched.

import {
  type AnimationClip,
  type Interpolant,
  InterpolateDiscrete,
  InterpolateLinear,
  type KeyframeTrack,
  type Mesh,
  type Object3D,
  PropertyBinding,
  Quaternion,
} from "three";
import type { Rig } from "../../../animation/index.ts";
import type { RigTrack } from "../../../animation/rig.ts";
import {
  type Blending,
  createTrack,
  type Keys,
  normalizeRotations,
  sampleTracks,
  type Track,
} from "../../../base/tracks.ts";
import { listNodes } from "../nodes.ts";
import { toRigNodes } from "./rig-nodes.ts";

const PATHS = { position: "translation", quaternion: "rotation", scale: "scale", morphTargetInfluences: null } as const;
type Property = keyof typeof PATHS;

/** One property of one node, and its place in a pose. */
export interface Channel {
  /** An index into `listNodes`. */
  readonly node: number;
  readonly property: Property;
  readonly at: number;
  readonly size: number;
}

/** Shared by every character that is drawn with a model. */
export interface Tracks {
  readonly channels: readonly Channel[];
  readonly rest: Float32Array;
  /** For each animation, in order. */
  readonly clips: readonly (readonly Track[])[];
}

/** Keys up to 11° apart are blended in a straight line, which strays by under 0.002°. */
const BLENDING: Blending = { straightSine: 0.1, isSteady: true };
/** Keys a second, for a kind of curve that glTF lacks. */
const RESAMPLE_RATE = 120;

function readProperty(node: Object3D, property: Property): number[] {
  return property === "morphTargetInfluences" ? ((node as Mesh)[property] ?? []) : node[property].toArray();
}

/** Tracks of other properties, and of nodes that the model lacks, are left out. */
export function bindTracks(scene: Object3D, animations: readonly AnimationClip[]): Tracks {
  const nodes = listNodes(scene);
  const channels: Channel[] = [];
  const byTrackName = new Map<string, Channel | null>();
  const rest: number[] = [];

  function findChannel(trackName: string): Channel | null {
    const { nodeName, objectName, objectIndex, propertyName, propertyIndex } =
      PropertyBinding.parseTrackName(trackName);
    // Retargeted clips name a bone as in ".bones[Hips].quaternion".
    const name = objectName === "bones" ? String(objectIndex) : nodeName;
    const node = nodes.indexOf(PropertyBinding.findNode(scene, name) as Object3D);
    if (node < 0 || !Object.hasOwn(PATHS, propertyName) || propertyIndex !== undefined) return null;
    const property = propertyName as Property;
    const known = channels.find((it) => it.node === node && it.property === property);
    if (known) return known;
    const values = readProperty(nodes[node], property);
    const channel = { node, property, at: rest.length, size: values.length };
    rest.push(...values);
    channels.push(channel);
    return channel;
  }

  function bind(track: KeyframeTrack): Track | [] {
    if (!byTrackName.has(track.name)) byTrackName.set(track.name, findChannel(track.name));
    const channel = byTrackName.get(track.name);
    if (!channel) return [];
    const bound = createTrack(readKeys(track, channel.size), channel.at, channel.property === "quaternion");
    return bound.width === channel.size ? bound : [];
  }

  const clips = animations.map(({ tracks }) => tracks.flatMap(bind));
  return { channels, rest: Float32Array.from(rest), clips };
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
    const { node, property } = channels.get(at) as Channel;
    const path = PATHS[property];
    return path ? { node: node - first, path, times, values, interpolation } : [];
  };
  return {
    nodes: toRigNodes(nodes),
    animations: animations.map(({ name, duration }, i) => ({
      name,
      duration,
      tracks: tracks.clips[i].flatMap(toRigTrack),
    })),
  };
}

/** Writes the pose that a clip has at a time. What it does not animate is at rest. */
export function sampleClip(out: Float32Array, { rest, clips }: Tracks, clip: number, time: number): void {
  out.set(rest);
  if (clip < 0) return;
  sampleTracks(out, clips[clip], time, BLENDING);
  normalizeRotations(out, clips[clip]);
}

/** Moves some channels of `out` a share of the way to `to`. */
export function mixPose(out: Float32Array, to: Float32Array, share: number, channels: readonly Channel[]): void {
  // The published types ask for plain arrays here, though three.js itself passes typed ones.
  const [from, target] = [out, to] as unknown as number[][];
  for (const { property, at, size } of channels) {
    if (property === "quaternion") Quaternion.slerpFlat(from, at, from, at, target, at, share);
    else for (let i = at; i < at + size; i++) out[i] += (to[i] - out[i]) * share;
  }
}

export function writePose(nodes: readonly Object3D[], pose: Float32Array, channels: readonly Channel[]): void {
  for (const { node, property, at, size } of channels) {
    if (property !== "morphTargetInfluences") nodes[node][property].fromArray(pose, at);
    else for (let i = 0; i < size; i++) readProperty(nodes[node], property)[i] = pose[at + i];
  }
}
