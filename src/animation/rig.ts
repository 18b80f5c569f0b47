// A skeleton and its animations, in no engine's terms, and where they put a node at a time.
import { checkRange, show } from "../base/check.ts";
import { normalizeQuat, type Quat, rotateVec3 } from "../base/pose.ts";
import { addVec3, type Vec3, vec3 } from "../base/vector.ts";

/** A bone or other object in its rest pose, relative to its parent. */
export interface RigNode {
  /** Feet are found by it. */
  name: string;
  /** The index of an earlier node, or -1. */
  parent: number;
  /** x, y, z, in the model's units. Default: none. */
  translation?: ArrayLike<number>;
  /** A quaternion: x, y, z, w. Default: none. */
  rotation?: ArrayLike<number>;
  /** x, y, z. Default: 1 each. */
  scale?: ArrayLike<number>;
}

/** Keys for one property of one node, laid out as in glTF. */
export interface RigTrack {
  /** An index into the rig's nodes. */
  node: number;
  /** The property that it animates. */
  path: "translation" | "rotation" | "scale";
  /** Seconds, rising. */
  times: ArrayLike<number>;
  /** 3 numbers a key, or 4 for a rotation. "CUBICSPLINE" has an in-tangent before each key and an out-tangent after. */
  values: ArrayLike<number>;
  /** Default "LINEAR". */
  interpolation?: "LINEAR" | "STEP" | "CUBICSPLINE";
}

/** The keys of one clip. */
export interface RigAnimation {
  /** Becomes the name of its clip. */
  name: string;
  /** Seconds. Default: the time of its last key. */
  duration?: number;
  /** What has no track stays at rest. */
  tracks: readonly RigTrack[];
}

/** A model that stands on y = 0 and faces +z. */
export interface Rig {
  /** Parents before their children. */
  nodes: readonly RigNode[];
  /** What is to be measured. */
  animations: readonly RigAnimation[];
}

/** A node's frame within its parent's. */
interface Transform {
  translation: Vec3;
  rotation: Quat;
  scale: Vec3;
}

/** Gives the place, in the model's frame, of a point in a node's frame. */
export type Posed = (node: number, point?: Vec3) => Vec3;

const REST = { translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };

function checkTrack(where: string, { node, path, times, values, interpolation }: RigTrack, nodes: number): void {
  checkRange(`${where}: a track's node`, node, 0, nodes - 1);
  if (!Object.hasOwn(REST, path)) {
    throw new RangeError(`${where}: a track's path must be "translation", "rotation" or "scale", got ${show(path)}.`);
  }
  const needed = times.length * REST[path].length * (interpolation === "CUBICSPLINE" ? 3 : 1);
  if (times.length === 0 || values.length !== needed) {
    throw new RangeError(`${where}: a ${path} track has ${values.length} values for ${times.length} keys.`);
  }
}

export function checkRig(caller: string, rig: Rig): void {
  if (!Array.isArray(rig?.nodes) || !Array.isArray(rig.animations)) {
    throw new TypeError(
      `${caller}: expected a rig { nodes, animations }, got ${show(rig)}. ` +
        "For a file call loadClips, and for what GLTFLoader gave, createCharacterModel.",
    );
  }
  const { nodes, animations } = rig;
  for (const [index, { name, parent }] of nodes.entries()) {
    checkRange(`${caller}: the parent of ${show(name)}`, parent, -1, index - 1, "List parents before their children.");
  }
  for (const { name, tracks } of animations) {
    for (const track of tracks) checkTrack(`${caller}: clip ${show(name)}`, track, nodes.length);
  }
}

export function findDuration({ duration, tracks }: RigAnimation): number {
  return duration ?? tracks.reduce((last, { times }) => Math.max(last, times[times.length - 1]), 0);
}

function findKey(times: ArrayLike<number>, time: number): number {
  let low = 0;
  for (let high = times.length; high - low > 1; ) {
    const middle = (low + high) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle;
  }
  return low;
}

/** A glTF cubic key is an in-tangent, a value and an out-tangent. */
function blendCubic({ values }: RigTrack, from: number, to: number, width: number, t: number, span: number): number {
  const [a, leaving] = [values[from + width], values[from + 2 * width]];
  const [arriving, b] = [values[to], values[to + width]];
  return a + (b - a) * t * t * (3 - 2 * t) + span * t * (1 - t) * (leaving * (1 - t) - arriving * t);
}

function sampleTrack(track: RigTrack, time: number): number[] {
  const { path, times, values, interpolation } = track;
  const key = findKey(times, time);
  const next = Math.min(key + 1, times.length - 1);
  const span = times[next] - times[key];
  const t = span > 0 && interpolation !== "STEP" ? Math.max(0, (time - times[key]) / span) : 0;
  const width = path === "rotation" ? 4 : 3;
  const from = key * width;
  const to = next * width;
  let agreement = 0;
  for (let i = 0; width === 4 && i < width; i++) agreement += values[from + i] * values[to + i];
  // A quaternion and its negative are one rotation, and the nearer of them is the short way round.
  const share = agreement < 0 ? -t : t;
  const out: number[] = [];
  for (let i = 0; i < width; i++) {
    out[i] =
      interpolation === "CUBICSPLINE"
        ? blendCubic(track, 3 * from + i, 3 * to + i, width, t, span)
        : values[from + i] * (1 - t) + values[to + i] * share;
  }
  return out;
}

type NodeTracks = Partial<Record<RigTrack["path"], RigTrack>>;

function poseNode(node: RigNode, tracks: NodeTracks | undefined, time: number): Transform {
  const t = tracks?.translation ? sampleTrack(tracks.translation, time) : (node.translation ?? REST.translation);
  const r = tracks?.rotation ? sampleTrack(tracks.rotation, time) : (node.rotation ?? REST.rotation);
  const s = tracks?.scale ? sampleTrack(tracks.scale, time) : (node.scale ?? REST.scale);
  const rotation = { x: r[0], y: r[1], z: r[2], w: r[3] };
  normalizeQuat(rotation);
  return { translation: vec3(t[0], t[1], t[2]), rotation, scale: vec3(s[0], s[1], s[2]) };
}

/** Returns what poses the rig at a time. Only the nodes that are asked for, and their ancestors, are worked out. */
export function createPoser({ nodes }: Rig, tracks: readonly RigTrack[]): (time: number) => Posed {
  const tracksOf = new Map<number, NodeTracks>();
  for (const track of tracks) tracksOf.set(track.node, { ...tracksOf.get(track.node), [track.path]: track });
  return (time) => {
    const known = new Map<number, Transform>();
    return (start, point = vec3()) => {
      const out = vec3(point.x, point.y, point.z);
      for (let node = start; node >= 0; node = nodes[node].parent) {
        const transform = known.get(node) ?? poseNode(nodes[node], tracksOf.get(node), time);
        known.set(node, transform);
        out.x *= transform.scale.x;
        out.y *= transform.scale.y;
        out.z *= transform.scale.z;
        addVec3(out, rotateVec3(out, out, transform.rotation), transform.translation);
      }
      return out;
    };
  };
}
