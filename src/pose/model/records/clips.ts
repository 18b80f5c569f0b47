// Clips as plain data, for an engine whose own are of another shape than glTF's.
import type { Keys } from "../../../base/tracks.ts";
import type { Channel } from "../../skeleton.ts";
import type { ClipFormat, ModelClip, ModelTrack } from "../scene.ts";

export interface TrackRecord extends ModelTrack, Keys {
  /** Its node's. */
  readonly id: string;
  readonly path: Channel["path"];
  /** The morph weight that it keys. */
  readonly weight?: number;
}

export interface ClipRecord extends ModelClip {
  readonly tracks: readonly TrackRecord[];
}

export function createTrackRecord(id: string, keys: Omit<TrackRecord, "id" | "name">): TrackRecord {
  const { path, weight, times, values, interpolation } = keys;
  return { name: `${id}.${path}${weight ?? ""}`, id, path, weight, times, values, interpolation };
}

/** All of a format but the reading of files. */
export const CLIP_RECORDS: Omit<ClipFormat, "isFile" | "readLender"> = {
  createClip: (name, duration, tracks) => ({ name, duration, tracks }),
  createTrack: createTrackRecord,
  readId: ({ id }: TrackRecord) => id,
  redirect: (track: TrackRecord, id) => createTrackRecord(id, track),
  delay: (track, seconds) => ({ ...track, times: Float32Array.from(track.times, (time) => time + seconds) }),
};
