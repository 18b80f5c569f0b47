// Binds three.js's tracks to places in a pose, and copies a pose back to the nodes.

import {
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
import type { Keys } from "../../../base/tracks.ts";
import { bindClips, createRig, type Tracks, type TrackTarget } from "../../../pose/model/clips/tracks.ts";
import type { ModelClip, ModelTrack } from "../../../pose/model/scene.ts";
import type { Channel } from "../../../pose/skeleton.ts";
import { listNodes } from "../nodes.ts";
import { toRigNodes } from "./rig-nodes.ts";

const PATHS = {
  position: "translation",
  quaternion: "rotation",
  scale: "scale",
  morphTargetInfluences: "weights",
} as const;

/** Keys a second, for a kind of curve that glTF lacks. */
const RESAMPLE_RATE = 120;

function readWeights(node: Object3D): number[] {
  return (node as Mesh).morphTargetInfluences ?? [];
}

/** Tracks of other properties, and of nodes that the model lacks, are left out. */
export function bindTracks(scene: Object3D, animations: readonly ModelClip[]): Tracks {
  const nodes = listNodes(scene);
  function findTarget({ name: trackName }: ModelTrack): TrackTarget | null {
    const { nodeName, objectName, objectIndex, propertyName, propertyIndex } =
      PropertyBinding.parseTrackName(trackName);
    // Retargeted clips name a bone as in ".bones[Hips].quaternion".
    const name = objectName === "bones" ? String(objectIndex) : nodeName;
    const node = nodes.indexOf(PropertyBinding.findNode(scene, name) as Object3D);
    if (node < 0 || !Object.hasOwn(PATHS, propertyName) || propertyIndex !== undefined) return null;
    return { joint: node, path: PATHS[propertyName as keyof typeof PATHS] };
  }
  const reader = {
    nodeCount: nodes.length,
    findTarget,
    readWeights: (joint: number) => readWeights(nodes[joint]),
    readKeys,
  };
  return bindClips(reader, animations);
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
export function toRig(scene: Object3D, animations: readonly ModelClip[], tracks: Tracks, first: number): Rig {
  return createRig(toRigNodes(listNodes(scene).slice(first)), animations, tracks, first);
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
