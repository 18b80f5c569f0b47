// Turns humanoid poses into keys for one rig's own nodes.

import { createPoser, type RigTrack } from "../../animation/rig.ts";
import { dotQuat, multiplyQuat, type Quat } from "../../base/pose.ts";
import { UP } from "../../base/up.ts";
import { addVec3, cross, dot, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import {
  findMirrorTurn,
  type HumanoidPose,
  type Joint,
  listModelTurns,
  type Physique,
  placeJoint,
} from "./physique.ts";
import { AHEAD, compose, invert, LEFT, NO_TURN, rotate } from "./rotations.ts";
import { listPath } from "./tree.ts";

/** Gives the tracks that show a pose at each time. */
export type KeyWriter = (times: Float32Array, poses: readonly HumanoidPose[]) => RigTrack[];

/** A value that changes by less than this share of its size has one key. */
const STILL = 1e-6;
const START = /* @__PURE__ */ new Float32Array(1);

/** Returns what takes a point of the model at rest into the frame of a node's parent. */
export function createLocalizer({ tree: { nodes } }: Physique, node: number): (point: Vec3) => Vec3 {
  const rest = createPoser({ nodes, animations: [] }, [])(0);
  const origin = rest(nodes[node].parent);
  const [x, y, z] = [LEFT, UP, AHEAD].map((axis) => subtractVec3(vec3(), rest(nodes[node].parent, axis), origin));
  const rows = [cross(vec3(), y, z), cross(vec3(), z, x), cross(vec3(), x, y)];
  const volume = dot(x, rows[0]) || 1;
  return (point) => {
    const offset = subtractVec3(vec3(), point, origin);
    return vec3(dot(offset, rows[0]) / volume, dot(offset, rows[1]) / volume, dot(offset, rows[2]) / volume);
  };
}

function toTrack(node: number, path: RigTrack["path"], times: Float32Array, values: Float32Array): RigTrack {
  const width = values.length / times.length;
  const first = values.slice(0, width);
  const slack = STILL * Math.max(...first.map(Math.abs));
  for (let i = width; i < values.length; i++) {
    if (Math.abs(values[i] - first[i % width]) > slack) return { node, path, times, values };
  }
  return { node, path, times: START, values: first };
}

export function toTranslationTrack(node: number, times: Float32Array, places: readonly Vec3[]): RigTrack {
  const values = new Float32Array(3 * places.length);
  for (let key = 0; key < places.length; key++) {
    values[3 * key] = places[key].x;
    values[3 * key + 1] = places[key].y;
    values[3 * key + 2] = places[key].z;
  }
  return toTrack(node, "translation", times, values);
}

/** `holder` is the joint that the node really hangs from, through any number of nodes that are no bones. */
function createRotationWriter(physique: Physique, joint: Joint, holder: Joint | undefined, rest: Quat[]): KeyWriter {
  const node = physique.tree.nodes[joint.node];
  const before = invert(compose(holder?.straighten ?? NO_TURN, rest[node.parent] ?? NO_TURN));
  const after = compose(joint.straighten, rest[joint.node], invert(findMirrorTurn(node)));
  return (times, poses) => {
    const values = new Float32Array(4 * poses.length);
    let last = NO_TURN;
    for (let key = 0; key < poses.length; key++) {
      const { turns } = poses[key];
      const turn = invert(holder ? turns[holder.leader] : NO_TURN);
      multiplyQuat(turn, before, multiplyQuat(turn, multiplyQuat(turn, turn, turns[joint.leader]), after));
      // Keys that keep to one side of the sphere can be blended in a straight line.
      const sign = dotQuat(turn, last) < 0 ? -1 : 1;
      values[4 * key] = turn.x *= sign;
      values[4 * key + 1] = turn.y *= sign;
      values[4 * key + 2] = turn.z *= sign;
      values[4 * key + 3] = turn.w *= sign;
      last = turn;
    }
    return [toTrack(joint.node, "rotation", times, values)];
  };
}

function createTranslationWriter(physique: Physique, joint: Joint, holder: Joint | undefined): KeyWriter {
  const localize = createLocalizer(physique, joint.node);
  function place(pose: HumanoidPose): Vec3 {
    const point = placeJoint(joint, pose);
    if (!holder) return localize(point);
    const toRest = invert(compose(pose.turns[holder.leader], holder.straighten));
    const offset = rotate(toRest, subtractVec3(point, point, placeJoint(holder, pose)));
    return localize(addVec3(offset, offset, physique.tree.places[holder.node]));
  }
  return (times, poses) => [toTranslationTrack(joint.node, times, poses.map(place))];
}

/** Every bone is turned. The hips are moved too, as is any bone that hangs from a control and not from its own limb. */
export function createKeyWriter(physique: Physique): KeyWriter {
  const { tree } = physique;
  const rest = listModelTurns(tree.nodes);
  const byNode = new Map([...physique.joints.values()].map((joint) => [joint.node, joint]));
  const writers = [...byNode.values()].flatMap((joint) => {
    const above = listPath(tree, -1, tree.nodes[joint.node].parent);
    const holder = byNode.get(above.findLast((node) => byNode.has(node)) ?? -1);
    const turn = createRotationWriter(physique, joint, holder, rest);
    return holder && holder === joint.parent ? turn : [createTranslationWriter(physique, joint, holder), turn];
  });
  return (times, poses) => writers.flatMap((write) => write(times, poses));
}
