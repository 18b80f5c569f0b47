// A skeleton and its animations, in no engine's terms, and where they put a node at a time.

import { checkRange, show } from "../base/check.ts";
import { type OptionTable, readOptions } from "../base/options.ts";
import { normalizeQuat, type Quat, rotateVec3 } from "../base/pose.ts";
import { type Blending, createTrack, sampleTracks, type Track } from "../base/tracks.ts";
import { addVec3, readVec3, type Vec3, vec3 } from "../base/vector.ts";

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

const NODE: OptionTable<RigNode> = {
  name: {},
  parent: {},
  translation: { aka: "position" },
  rotation: { aka: "quaternion" },
  scale: { aka: "scaling" },
};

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
  for (const [index, node] of nodes.entries()) {
    const { name, parent } = readOptions(`${caller}: nodes[${index}]`, node, NODE);
    checkRange(`${caller}: the parent of ${show(name)}`, parent, -1, index - 1, "List parents before their children.");
  }
  for (const { name, tracks } of animations) {
    for (const track of tracks) checkTrack(`${caller}: clip ${show(name)}`, track, nodes.length);
  }
}

export function findDuration({ duration, tracks }: RigAnimation): number {
  return duration ?? tracks.reduce((last, { times }) => Math.max(last, times[times.length - 1]), 0);
}

/** Seconds. Exporters put a first key at frame 0 or 1, and that is left as it is. */
const LATE_START = 0.1;

/** The seconds before anything moves, in a clip that was cut from a longer timeline. Otherwise 0. */
export function findLeadIn(tracks: readonly Pick<RigTrack, "times">[]): number {
  const first = tracks.reduce((least, { times }) => (times.length > 1 ? Math.min(least, times[0]) : least), Infinity);
  return first > LATE_START && first < Infinity ? first : 0;
}

/** Where each property lies among the numbers of one node. */
const PLACES = { translation: 0, rotation: 3, scale: 7 };
const values = /* @__PURE__ */ new Float64Array(10);
const BLENDING: Blending = { straightSine: 1, isSteady: false };

function poseNode(node: RigNode, tracks: readonly Track[], time: number): Transform {
  values.set(node.translation ?? REST.translation, PLACES.translation);
  values.set(node.rotation ?? REST.rotation, PLACES.rotation);
  values.set(node.scale ?? REST.scale, PLACES.scale);
  sampleTracks(values, tracks, { time }, BLENDING);
  const at = PLACES.rotation;
  const rotation = { x: values[at], y: values[at + 1], z: values[at + 2], w: values[at + 3] };
  normalizeQuat(rotation);
  return {
    translation: readVec3(vec3(), values, PLACES.translation),
    rotation,
    scale: readVec3(vec3(), values, PLACES.scale),
  };
}

/** Returns what poses the rig at a time. Only the nodes that are asked for, and their ancestors, are worked out. */
export function createPoser({ nodes }: Rig, tracks: readonly RigTrack[]): (time: number) => Posed {
  const tracksOf = nodes.map((): Track[] => []);
  for (const track of tracks)
    tracksOf[track.node].push(createTrack(track, PLACES[track.path], track.path === "rotation"));
  return (time) => {
    const known = new Map<number, Transform>();
    return (start, point = vec3()) => {
      const out = vec3(point.x, point.y, point.z);
      for (let node = start; node >= 0; node = nodes[node].parent) {
        const transform = known.get(node) ?? poseNode(nodes[node], tracksOf[node], time);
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
