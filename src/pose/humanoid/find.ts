// Works out which of a rig's nodes are a humanoid's bones: the limbs first, and the rest from how they are joined.
import type { RigNode } from "../../animation/rig.ts";
import { cross, distance, dot, flatten, lengthOf, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import {
  ARM,
  BONES,
  type BoneMap,
  type BoneName,
  type Humanoid,
  LEG,
  LIMB_BONES,
  SIDES,
  SPINE,
  swapSides,
} from "./bones.ts";
import { findFingers } from "./fingers.ts";
import { findNamedLimb, type Label, listNamed, readLabels } from "./names.ts";
import { findLimbsByShape, findToeward, UPRIGHT } from "./shape.ts";
import {
  createTree,
  findBest,
  findDirection,
  findFork,
  findMiddle,
  followChain,
  holds,
  listBranch,
  listPath,
  type Tree,
} from "./tree.ts";

export interface HumanoidHints {
  /** Bones that are known, as from a VRM's map or the user. Null means that the rig has no such bone. */
  known?: Partial<Record<BoneName, number | null>>;
  /** False for a node that cannot be a bone, such as a skinned mesh. Default: any can. */
  mayBeBone?: (node: number) => boolean;
}

export interface HumanoidGuess {
  /** Null unless the rig stands upright on two legs, and has two arms. */
  bones: Humanoid | null;
  /** The bones that a humanoid needs and that were not found. It is empty for a quadruped. */
  missing: BoneName[];
  /** A hint said which side is which. */
  areSidesKnown?: boolean;
}

type Limbs = Omit<Humanoid, "hips">;

/** How much height a would-be head forfeits for each unit that it lies off the middle. */
const OFF_CENTRE = 3;

function findLimbsByName(tree: Tree, labels: readonly Label[]): BoneMap {
  const bones: BoneMap = {};
  for (const side of SIDES) {
    for (const [limb, names] of [
      ["leg", LEG],
      ["arm", ARM],
    ] as const) {
      for (const [i, node] of findNamedLimb(tree, labels, limb, side).entries()) {
        if (node !== undefined) bones[`${side}${names[i]}`] = node;
      }
    }
  }
  return bones;
}

function listMissing(bones: HumanoidHints["known"] & object): BoneName[] {
  return LIMB_BONES.filter((bone) => typeof bones[bone] !== "number");
}

/** The shape gives only the pairs of limbs that names leave incomplete. */
function guessLimbs(tree: Tree, labels: readonly Label[], known: HumanoidHints["known"]): BoneMap {
  const named = findLimbsByName(tree, labels);
  const missing = listMissing({ ...named, ...known });
  const shaped = missing.length > 0 ? findLimbsByShape(tree) : {};
  const open = [LEG, ARM]
    .map((joints) => SIDES.flatMap((side) => joints.map((joint): BoneName => `${side}${joint}`)))
    .filter((pair) => pair.some((bone) => missing.includes(bone)));
  const guessed = Object.entries(shaped).filter(([bone]) => open.flat().includes(bone as BoneName));
  if (guessed.length === 0) return named;
  // The shape cannot always tell left from right, so it follows any pair that is named.
  const closed = LIMB_BONES.filter((bone) => !open.flat().includes(bone));
  const isSwapped = closed.some((bone) => named[bone] === swapSides(shaped)[bone]);
  const bones = Object.fromEntries(guessed);
  return { ...named, ...(isSwapped ? swapSides(bones) : bones) };
}

function findUp(tree: Tree, limbs: Limbs): Vec3 {
  return findDirection(
    findMiddle(tree, limbs.leftFoot, limbs.rightFoot),
    findMiddle(tree, limbs.leftUpperLeg, limbs.rightUpperLeg),
  );
}

function isUpright(tree: Tree, limbs: Limbs): boolean {
  const hips = findMiddle(tree, limbs.leftUpperLeg, limbs.rightUpperLeg);
  return (
    dot(findUp(tree, limbs), findDirection(hips, findMiddle(tree, limbs.leftUpperArm, limbs.rightUpperArm))) > UPRIGHT
  );
}

/** A mirrored rig, or one named as its maker saw it, has its "left" on the right of where its toes point. */
function mendSides(tree: Tree, limbs: Limbs): Limbs {
  const up = findUp(tree, limbs);
  const ahead = cross(vec3(), findDirection(tree.places[limbs.rightUpperLeg], tree.places[limbs.leftUpperLeg]), up);
  const pointsBack = (foot: number): boolean => dot(findToeward(tree, foot, up) ?? ahead, ahead) < -0.3;
  return pointsBack(limbs.leftFoot) && pointsBack(limbs.rightFoot) ? swapSides(limbs) : limbs;
}

function findHips(tree: Tree, labels: readonly Label[], limbs: Limbs): number {
  const fork = findFork(tree, limbs.leftUpperLeg, limbs.rightUpperLeg);
  const named = listNamed(labels, "hips");
  const above = listPath(tree, -1, fork).find((node) => named.includes(node));
  if (above !== undefined) return above;
  // Where the legs hang from a rig's mechanism, the bone of the skin is the one that lies between them.
  const middle = findMiddle(tree, limbs.leftUpperLeg, limbs.rightUpperLeg);
  const gap = (node: number): number => distance(tree.places[node], middle);
  const spine = [...named, ...listNamed(labels, "spine")];
  const nearest = findBest(spine, (node) => -gap(node));
  const isMechanism = fork < 0 || /^(ORG|MCH)/.test(tree.nodes[fork].name) || gap(fork) > gap(limbs.leftFoot) / 2;
  return isMechanism ? (nearest ?? fork) : fork;
}

/** Of the chain that rises highest from the chest, the second bone is the head, unless the first is all there is. */
function findHead(tree: Tree, limbs: Limbs, chest: number): number | undefined {
  const up = findUp(tree, limbs);
  const rise = (node: number): number => dot(tree.places[node], up);
  const middle = findMiddle(tree, limbs.leftUpperArm, limbs.rightUpperArm);
  const aside = (node: number): number =>
    lengthOf(flatten(vec3(), subtractVec3(vec3(), tree.places[node], middle), up));
  const peak = (top: number): number => Math.max(...listBranch(tree, top).map(rise));
  // Wings, and a weapon on the back, may rise higher, but not over the shoulders.
  const centralPeak = (top: number): number =>
    Math.max(...listBranch(tree, top).map((node) => rise(node) - OFF_CENTRE * aside(node)));
  const others = (tree.children[chest] ?? []).filter(
    (it) => !SIDES.some((side) => holds(tree, it, limbs[`${side}UpperArm`])),
  );
  const neck = findBest(
    others.filter((node) => peak(node) > rise(chest)),
    centralPeak,
  );
  if (neck === undefined) return undefined;
  const chain = followChain(tree, neck);
  return chain.find((node) => tree.children[node].length > 1) ?? chain[Math.max(1, chain.length - 2)] ?? neck;
}

function findTrunk(tree: Tree, labels: readonly Label[], limbs: Limbs, hips: number): BoneMap {
  const fork = findFork(tree, limbs.leftUpperArm, limbs.rightUpperArm);
  const head = listNamed(labels, "head")[0] ?? findHead(tree, limbs, fork);
  const necks = listNamed(labels, "neck");
  const isJoined = head === undefined || holds(tree, fork, head) || !holds(tree, hips, head);
  const column = listPath(tree, hips, isJoined ? fork : tree.nodes[head].parent);
  // A Biped's legs hang from its first spine bone, and its arms from its neck.
  const free = column.filter((node) => !necks.includes(node) && !holds(tree, node, limbs.leftUpperLeg));
  const spine = free.length === 0 && fork !== hips && fork >= 0 ? [fork] : free;
  const chosen = spine.length > 3 ? [spine[0], spine[spine.length >> 1], spine[spine.length - 1]] : spine;
  const neck = head === undefined ? undefined : listPath(tree, spine.at(-1) ?? hips, head).slice(0, -1)[0];
  const bones: BoneMap = Object.fromEntries(chosen.map((node, i) => [SPINE[i], node]));
  for (const side of SIDES) {
    const collar = listPath(tree, fork, limbs[`${side}UpperArm`]).slice(0, -1)[0];
    bones[`${side}Shoulder`] = isJoined ? collar : listNamed(labels, "Shoulder", side)[0];
  }
  return { ...bones, head, neck: neck !== undefined && holds(tree, neck, hips) ? undefined : neck };
}

function findToes(tree: Tree, labels: readonly Label[], foot: number, up: Vec3): number | undefined {
  const named = labels.find(({ part, node }) => part === "Toes" && node !== foot && holds(tree, foot, node));
  if (named || !findToeward(tree, foot, up)) return named?.node;
  const [, next] = followChain(tree, foot);
  return /end|nub|leaf|tip/i.test(tree.nodes[next].name) ? undefined : next;
}

/** Finds a humanoid's bones from what is known, then from names, and else from the shape of the skeleton at rest. */
export function findHumanoid(nodes: readonly RigNode[], { known = {}, mayBeBone }: HumanoidHints = {}): HumanoidGuess {
  const tree = createTree(nodes, mayBeBone);
  const labels = readLabels(tree);
  const guessed = guessLimbs(tree, labels, known);
  const sided = listMissing(guessed).length === 0 ? mendSides(tree, guessed as Limbs) : guessed;
  const limbs = { ...sided, ...known } as Limbs;
  const missing = listMissing(limbs);
  if (missing.length > 0) return { bones: null, missing };
  if (listMissing(known).length > 0 && !isUpright(tree, limbs)) return { bones: null, missing };
  const hips = known.hips === null ? -1 : (known.hips ?? findHips(tree, labels, limbs));
  if (hips < 0) return { bones: null, missing: ["hips"] };

  const rest = findTrunk(tree, labels, limbs, hips);
  for (const side of SIDES) {
    rest[`${side}Toes`] = findToes(tree, labels, limbs[`${side}Foot`], findUp(tree, limbs));
    Object.assign(rest, findFingers(tree, labels, side, limbs[`${side}Hand`]));
  }
  const sure: HumanoidHints["known"] = { ...limbs, hips };
  const areSidesKnown = listMissing(known).length < LIMB_BONES.length;
  const taken = new Set<unknown>(Object.values(sure));
  const entries = BONES.map((bone) => [bone, bone in sure ? sure[bone] : taken.has(rest[bone]) ? null : rest[bone]]);
  return { bones: Object.fromEntries(entries.filter(([, node]) => typeof node === "number")), missing, areSidesKnown };
}
