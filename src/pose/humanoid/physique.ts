// A humanoid's build: which way it stands, how long its legs are, and how its rest pose differs from a T-pose.

import type { RigNode } from "../../animation/rig.ts";
import type { Quat } from "../../base/pose.ts";
import { UP } from "../../base/up.ts";
import { addVec3, distance, dot, scaleVec3, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import {
  BONES,
  type BoneName,
  FINGERS,
  findParentBone,
  type Humanoid,
  listFingerBones,
  SIDES,
  SPINE,
} from "./bones.ts";
import { type GirthSkin, measureArmSpread } from "./girth.ts";
import { AHEAD, compose, LEFT, NO_TURN, readQuat, rotate, turnBetween, turnUpright } from "./rotations.ts";
import { describeSole, type FootSkin, type Sole } from "./sole.ts";
import { createTree, findDirection, findMiddle, measureChain, type Tree } from "./tree.ts";

/** For each bone, its turn from a T-pose that faces +z with its palms down. It is in the model's frame, not its parent's. */
export type Turns = Record<BoneName, Quat>;

/** A pose that suits any humanoid, but for where its hips are. */
export interface HumanoidPose {
  turns: Turns;
  /** Midway between the hip joints, in the model's units. */
  hips: Vec3;
}

/** One of the bones that a body has. */
export interface Joint {
  bone: BoneName;
  node: number;
  /** The joint that it hangs from in a body, whatever its node hangs from. */
  parent: Joint | undefined;
  /** The bone whose turn it takes. The top of a short spine takes that of the top of a whole one. */
  leader: BoneName;
  /** From the rest pose to the T-pose. */
  straighten: Quat;
  /** In the T-pose, from its parent or from midway between the hip joints. */
  offset: Vec3;
}

export interface Physique {
  tree: Tree;
  bones: Humanoid;
  /** Parents before their children. */
  joints: Map<BoneName, Joint>;
  /** Stands the rest pose on y, facing +z. */
  upright: Quat;
  /** Midway between the hip joints, once it is upright. */
  hips: Vec3;
  /** Thigh and shin. */
  legLength: number;
  /** The left and the right. */
  soles: Sole[];
  /** Radians outward at which its arms hang clear of it. */
  armSpread: number;
}

export interface Skin extends GirthSkin {
  /** The left and the right. */
  feet: readonly FootSkin[];
}

const NO_SKIN: Skin = { feet: [], trunk: [], forearm: [] };

/** The cosine of the angle within which a body is taken to lie along an axis. */
const ALONG_AXIS = 0.9;
/** The same, for lines across a body that are taken to be parallel. */
const SQUARE = 0.998;

function snapToAxis(direction: Vec3, least: number): Vec3 {
  const axis = [LEFT, UP, AHEAD].find((it) => Math.abs(dot(it, direction)) > least);
  return axis ? scaleVec3(vec3(), axis, Math.sign(dot(axis, direction))) : direction;
}

/** The turn that stands a humanoid on y, facing +z. */
function findUpright(tree: Tree, bones: Humanoid): Quat {
  const feet = findMiddle(tree, bones.leftFoot, bones.rightFoot);
  const up = findDirection(feet, findMiddle(tree, bones.leftUpperArm, bones.rightUpperArm));
  const left = findDirection(tree.places[bones.rightUpperLeg], tree.places[bones.leftUpperLeg]);
  // Hips may be turned by a pose, but if the feet and shoulders are turned with them then the whole figure is.
  const isSquare = (["Foot", "UpperArm"] as const).every(
    (joint) =>
      dot(left, findDirection(tree.places[bones[`right${joint}`]], tree.places[bones[`left${joint}`]])) > SQUARE,
  );
  return turnUpright(snapToAxis(up, ALONG_AXIS), snapToAxis(left, isSquare ? SQUARE : ALONG_AXIS));
}

/** For each bone that a T-pose points somewhere: the bone at its far end, and the way. */
function listAims(): Map<BoneName, [end: BoneName, way: Vec3]> {
  const aims = new Map<BoneName, [BoneName, Vec3]>();
  for (const side of SIDES) {
    const out = vec3(side === "left" ? 1 : -1, 0, 0);
    const chains: [BoneName[], Vec3][] = [
      [[`${side}UpperLeg`, `${side}LowerLeg`, `${side}Foot`], vec3(0, -1, 0)],
      [[`${side}UpperArm`, `${side}LowerArm`, `${side}Hand`, `${side}MiddleProximal`], out],
      ...FINGERS.slice(1).map((finger): [BoneName[], Vec3] => [listFingerBones(side, finger), out]),
    ];
    for (const [chain, way] of chains) for (let i = 1; i < chain.length; i++) aims.set(chain[i - 1], [chain[i], way]);
  }
  return aims;
}

function listJoints(tree: Tree, bones: Humanoid, upright: Quat): Map<BoneName, Joint> {
  const joints = new Map<BoneName, Joint>();
  const aims = listAims();
  const top = SPINE.findLast((bone) => bones[bone] !== undefined);
  for (const bone of BONES) {
    const node = bones[bone];
    if (node === undefined) continue;
    const parent = joints.get(findParentBone(bones, bone) as BoneName);
    const inherited = parent?.straighten ?? upright;
    // Feet rest flat on the floor, however the legs are spread.
    let straighten = bone.endsWith("Foot") ? upright : inherited;
    const [endBone, way] = aims.get(bone) ?? [];
    const end = endBone && bones[endBone];
    if (way && end !== undefined) {
      const along = rotate(inherited, findDirection(tree.places[node], tree.places[end]));
      straighten = compose(turnBetween(along, way), inherited);
    }
    const from = parent ? tree.places[parent.node] : findMiddle(tree, bones.leftUpperLeg, bones.rightUpperLeg);
    const offset = rotate(inherited, subtractVec3(vec3(), tree.places[node], from));
    joints.set(bone, { bone, node, parent, leader: bone === top ? "upperChest" : bone, straighten, offset });
  }
  return joints;
}

/** Without a `skin`, soles are guessed from the joints. */
export function createPhysique(nodes: readonly RigNode[], bones: Humanoid, skin: Skin = NO_SKIN): Physique {
  const tree = createTree(nodes);
  const upright = findUpright(tree, bones);
  const legLength = measureChain(tree, [bones.leftUpperLeg, bones.leftLowerLeg, bones.leftFoot]);
  const soles = SIDES.map((side, i) => {
    const toes = bones[`${side}Toes`];
    const foot = { ankle: tree.places[bones[`${side}Foot`]], ball: toes === undefined ? undefined : tree.places[toes] };
    return describeSole(foot, skin.feet[i], upright, legLength);
  });
  const hips = rotate(upright, findMiddle(tree, bones.leftUpperLeg, bones.rightUpperLeg));
  const armSpread = measureArmSpread(tree, bones, upright, skin);
  return { tree, bones, joints: listJoints(tree, bones, upright), upright, hips, legLength, soles, armSpread };
}

/** Where a pose puts a joint. */
export function placeJoint({ parent, offset }: Joint, pose: HumanoidPose): Vec3 {
  const place = rotate(pose.turns[parent?.leader ?? "hips"], offset);
  return addVec3(place, place, parent ? placeJoint(parent, pose) : pose.hips);
}

export function measureBone({ tree, bones }: Physique, from: keyof Humanoid, to: keyof Humanoid): number {
  return distance(tree.places[bones[from] as number], tree.places[bones[to] as number]);
}

/** Over the soles, at rest. */
export function measureShoulderHeight({ tree, bones, soles }: Physique): number {
  const shoulders = findMiddle(tree, bones.leftUpperArm, bones.rightUpperArm);
  return soles[0].height + distance(findMiddle(tree, bones.leftFoot, bones.rightFoot), shoulders);
}

/** A scale with one axis mirrored is half a turn about that axis, and a sign that no rotation disturbs. */
export function findMirrorTurn({ scale = [1, 1, 1] }: RigNode): Quat {
  const [x, y, z] = [0, 1, 2].map((axis) => Number(scale[(axis + 1) % 3] * scale[(axis + 2) % 3] > 0));
  return x + y + z === 1 ? { x, y, z, w: 0 } : NO_TURN;
}

/** Each node's rotation in the model's frame, given those in their parents'. */
export function listModelTurns(
  nodes: readonly RigNode[],
  rotationOf = (node: number): Quat => readRest(nodes[node]),
): Quat[] {
  const turns: Quat[] = [];
  for (const [i, node] of nodes.entries())
    turns.push(compose(turns[node.parent] ?? NO_TURN, rotationOf(i), findMirrorTurn(node)));
  return turns;
}

export function readRest({ rotation }: RigNode): Quat {
  return rotation ? readQuat(rotation) : NO_TURN;
}
