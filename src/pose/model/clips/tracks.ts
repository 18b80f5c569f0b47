// Binds an engine's tracks to places in a pose.
import type { Rig, RigNode, RigTrack } from "../../../animation/rig.ts";
import { createTrack, type Keys, type Track } from "../../../base/tracks.ts";
import { type Channel, createChannel, JOINT } from "../../skeleton.ts";
import type { ModelClip, ModelTrack } from "../scene.ts";

/** Shared by every character that is drawn with a model. */
export interface Tracks {
  /** A joint is the index of one of the scene's nodes. */
  readonly channels: readonly Channel[];
  /** The morph weights at rest, which follow the joints in a pose. */
  readonly weights: readonly number[];
  /** Those of the animation at an index. A clip that is keyed on first use is keyed by this. */
  bindClip(index: number): readonly Track[];
}

/** What a track animates. */
export interface TrackTarget extends Pick<Channel, "joint" | "path"> {
  /** The one morph weight that it keys. Default: all of the joint's. */
  readonly weight?: number;
}

/** What an adapter knows of its tracks and nodes. */
export interface TrackReader {
  readonly nodeCount: number;
  /** Null for another property, or a node that the model lacks. */
  findTarget(track: ModelTrack): TrackTarget | null;
  readWeights(joint: number): readonly number[];
  /** As glTF would have them. `size` is that of one value. */
  readKeys(track: ModelTrack, size: number): Keys;
}

/** For each clip that has yet to be keyed, tracks with the names that its own will have. */
const outlines = new WeakMap<ModelClip, readonly ModelTrack[]>();

/** Has a clip make its tracks when they are first read. */
export function keyOnFirstUse(clip: ModelClip, outline: readonly ModelTrack[], key: () => ModelTrack[]): void {
  function settle(value: ModelTrack[]): ModelTrack[] {
    outlines.delete(clip);
    Object.defineProperty(clip, "tracks", { value, writable: true });
    return value;
  }
  outlines.set(clip, outline);
  Object.defineProperty(clip, "tracks", { get: () => settle(key()), set: settle });
}

/** Tracks that have no target are left out. */
export function bindClips(reader: TrackReader, animations: readonly ModelClip[]): Tracks {
  const channels: Channel[] = [];
  const byTrackName = new Map<string, Channel | null>();
  const weights: number[] = [];

  function findChannel({ joint, path }: TrackTarget): Channel {
    const known = channels.find((it) => it.joint === joint && it.path === path);
    if (known) return known;
    const morphs = path === "weights" ? reader.readWeights(joint) : [];
    const at = reader.nodeCount * JOINT + weights.length;
    const channel = path === "weights" ? { joint, path, at, size: morphs.length } : createChannel(joint, path);
    weights.push(...morphs);
    channels.push(channel);
    return channel;
  }

  function findPlace(track: ModelTrack): Channel | null {
    const target = reader.findTarget(track);
    if (!target) return null;
    const channel = findChannel(target);
    return target.weight === undefined ? channel : { ...channel, at: channel.at + target.weight, size: 1 };
  }

  function findKnownPlace(track: ModelTrack): Channel | null | undefined {
    if (!byTrackName.has(track.name)) byTrackName.set(track.name, findPlace(track));
    return byTrackName.get(track.name);
  }

  function bind(track: ModelTrack): Track | [] {
    const place = findKnownPlace(track);
    if (!place) return [];
    const bound = createTrack(reader.readKeys(track, place.size), place.at, place.path === "rotation");
    return bound.width === place.size ? bound : [];
  }

  const clips = animations.map((clip) => {
    const outline = outlines.get(clip);
    if (!outline) return clip.tracks.flatMap(bind);
    for (const track of outline) findKnownPlace(track);
    return null;
  });
  const bindClip = (index: number): Track[] => (clips[index] ??= animations[index].tracks.flatMap(bind));
  return { channels, weights, bindClip };
}

/** `nodes` are the scene's from `first` on. */
export function createRig(nodes: RigNode[], animations: readonly ModelClip[], tracks: Tracks, first: number): Rig {
  const channels = new Map(tracks.channels.map((channel) => [channel.at, channel]));
  const toRigTrack = ({ at, times, values, interpolation }: Track): RigTrack | [] => {
    const { joint = 0, path = "weights" } = channels.get(at) ?? {};
    return path === "weights" ? [] : { node: joint - first, path, times, values, interpolation };
  };
  return {
    nodes,
    animations: animations.map(({ name, duration }, i) => ({
      name,
      duration,
      tracks: tracks.bindClip(i).flatMap(toRigTrack),
    })),
  };
}
