// The parts of a model that drawing treats apart: the root that travels, the waist and the upper body.

import { Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import type { RootMotion } from "../../../animation/root.ts";
import { refuseName } from "../../../animation/table.ts";
import { listNodes, nameOf } from "../nodes.ts";
import type { Channel, Tracks } from "./tracks.ts";

export interface Anatomy {
  /** What an upper-body action moves. */
  readonly upperChannels: readonly Channel[];
  /** The nodes that turn back to face ahead while the legs turn to strafe, each with its share of the angle. */
  readonly waist: readonly { node: number; share: number }[];
  readonly root: Root | null;
}

interface Root {
  /** Places in a pose, or -1 for what no clip animates. */
  readonly positionAt: number;
  readonly rotationAt: number;
  /** Between its parent's frame and the character's, in metres. */
  readonly toBody: Matrix4;
  readonly fromBody: Matrix4;
  /** The vertical, in its parent's frame. */
  readonly up: Vector3;
}

export interface PartNames {
  feet: readonly string[];
  root: string | null;
  upperBody?: string;
}

const UP = new Vector3(0, 1, 0);
/** One joint that took a whole quarter turn would wring the mesh. */
const MAX_WAIST_JOINTS = 3;

const point = new Vector3();
const turn = new Quaternion();
const rotation = new Quaternion();

function holds(branch: Object3D, node: Object3D): boolean {
  return branch.getObjectById(node.id) !== undefined;
}

/** What grows from the hips, other than the legs. */
function findUpperBranches(feet: Object3D[]): Object3D[] {
  let hips: Object3D | null = feet[0] ?? null;
  while (hips && !holds(hips, feet[1])) hips = hips.parent;
  return hips?.children.filter((child) => !feet.some((foot) => holds(child, foot))) ?? [];
}

/** The spine goes on for as long as one child holds most of what is above. */
function followSpine(first: Object3D): Object3D[] {
  const spine = [first];
  while (spine.length < MAX_WAIST_JOINTS) {
    const last = spine[spine.length - 1];
    const next = last.children.find((child) => listNodes(child).length > 0.75 * listNodes(last).length);
    if (!next) break;
    spine.push(next);
  }
  return spine;
}

function describeRoot(node: Object3D, channels: Channel[], scale: number): Root {
  const placeOf = (property: string): number => channels.find((it) => it.property === property)?.at ?? -1;
  const toBody = new Matrix4().makeScale(scale, scale, scale);
  if (node.parent) toBody.multiply(node.parent.matrixWorld);
  const fromBody = toBody.clone().invert();
  const up = UP.clone().transformDirection(fromBody);
  return { positionAt: placeOf("position"), rotationAt: placeOf("quaternion"), toBody, fromBody, up };
}

/** `scene` has no parent, and is at rest. */
export function findAnatomy(scene: Object3D, { channels }: Tracks, names: PartNames, scale: number): Anatomy {
  scene.updateMatrixWorld(true);
  const nodes = listNodes(scene);
  function find(name: string): Object3D {
    const node = nodes.find((it) => nameOf(it) === name || it.name === name);
    if (!node) throw refuseName("createCharacterModel", "node", name, nodes.map(nameOf));
    return node;
  }
  const branches = names.upperBody ? [find(names.upperBody)] : findUpperBranches(names.feet.map(find));
  const upper = new Set(branches.length > 0 ? branches.flatMap(listNodes) : nodes);
  const root = names.root === null ? null : find(names.root);
  const rootChannels = channels.filter(({ node }) => nodes[node] === root);
  return {
    upperChannels: channels.filter(({ node }) => upper.has(nodes[node]) && nodes[node] !== root),
    waist: branches
      .map(followSpine)
      .flatMap((spine) => spine.map((node) => ({ node: nodes.indexOf(node), share: 1 / spine.length }))),
    root: root && describeRoot(root, rootChannels, scale),
  };
}

/** Takes a clip's travel out of a pose, since the body makes it instead. */
export function removeRootMotion(pose: Float32Array, root: Root, { x, y, z, yaw }: RootMotion): void {
  if (root.positionAt >= 0) {
    point.fromArray(pose, root.positionAt).applyMatrix4(root.toBody);
    point.set(point.x - x, point.y - y, point.z - z).applyAxisAngle(UP, -yaw);
    point.applyMatrix4(root.fromBody).toArray(pose, root.positionAt);
  }
  if (root.rotationAt < 0) return;
  rotation.fromArray(pose, root.rotationAt).premultiply(turn.setFromAxisAngle(root.up, -yaw));
  rotation.toArray(pose, root.rotationAt);
}

/** Turns a posed node about the vertical of `body`, which holds it. */
export function turnAboutVertical(node: Object3D, body: Object3D, radians: number): void {
  rotation.identity();
  for (let above = node.parent; above && above !== body; above = above.parent) rotation.premultiply(above.quaternion);
  point.copy(UP).applyQuaternion(rotation.invert());
  node.quaternion.premultiply(turn.setFromAxisAngle(point, radians));
}
