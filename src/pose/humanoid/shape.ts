// Finds limbs in a skeleton whose names say nothing, from the branches that mirror each other.
import { cross, distance, dot, flatten, lengthOf, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { ARM, type BoneMap, LEG, SIDES } from "./bones.ts";
import { AHEAD } from "./rotations.ts";
import {
  findBest,
  findDirection,
  findMiddle,
  followChain,
  listBranch,
  listPath,
  measureChain,
  type Tree,
} from "./tree.ts";

/** Two branches of one node that are alike. */
interface Pair {
  fork: number;
  chains: number[][];
  length: number;
}

/** The share by which two limbs may differ in length. */
const UNEVENNESS = 0.1;
/** The cosine of the widest angle between legs and trunk. A quadruped's is near a right angle. */
export const UPRIGHT = 0.65;
/** An arm is at least this share of a leg, and a leg of the longest pair, which keeps fingers from passing for legs. */
const [SHORTEST_ARM, SHORTEST_LEG] = [0.4, 0.2];
/** A joint nearer to the middle than this share of its limb's length is a collarbone or half a pelvis. */
const [COLLAR, PELVIS] = [0.11, 0.03];
/** The share of a limb's length at which it bends. */
const BEND = 0.52;
/** The cosine of the least angle at which a foot turns off from its shin, and of the most between hips and shoulders. */
const [ANKLE, ABREAST] = [0.85, 0.7];

function listPairs(tree: Tree): Pair[] {
  return tree.children.flatMap((children, fork) => {
    if (children.length < 2) return [];
    const chains = children.map((child) => followChain(tree, child)).filter((chain) => chain.length >= 3);
    return chains.flatMap((a, i) =>
      chains.slice(i + 1).flatMap((b) => {
        // One of them may go on into something that is held.
        const count = Math.abs(a.length - b.length) < 2 ? Infinity : Math.min(a.length, b.length);
        const length = measureChain(tree, a.slice(0, count));
        const gap = (k: number): number =>
          Math.abs(measureChain(tree, [fork, a[k]]) - measureChain(tree, [fork, b[k]]));
        const areAlike = gap(0) + gap(1) + gap(2) < UNEVENNESS * length;
        return areAlike ? { fork, chains: [a.slice(0, count), b.slice(0, count)], length } : [];
      }),
    );
  });
}

function findEnd(tree: Tree, { chains: [a, b] }: Pair, end: 0 | -1): Vec3 {
  return findMiddle(tree, a.at(end) as number, b.at(end) as number);
}

function findAcross({ places }: Tree, { chains: [a, b] }: Pair): Vec3 {
  return findDirection(places[a[2]], places[b[2]]);
}

/** Hair, wings and capes are pairs too, but hair grows from higher up, and the others are behind and have no fingers. */
function findArms(tree: Tree, pairs: Pair[], legs: Pair): Pair | undefined {
  const hips = findEnd(tree, legs, 0);
  const up = findDirection(findEnd(tree, legs, -1), hips);
  const above = pairs.filter((pair) => {
    const trunk = subtractVec3(vec3(), findEnd(tree, pair, 0), hips);
    const isAbove = dot(trunk, up) > Math.max(UPRIGHT * lengthOf(trunk), legs.length / 4);
    const isAbreast = Math.abs(dot(findAcross(tree, pair), findAcross(tree, legs))) > ABREAST;
    return isAbove && isAbreast && pair.length > SHORTEST_ARM * legs.length && depthOf(pair) >= depthOf(legs);
  });
  function depthOf({ fork }: Pair): number {
    return listPath(tree, -1, fork).length;
  }
  const [, , ankle] = splitLeg(tree, legs.chains[0]);
  const ahead = cross(
    vec3(),
    findAcross(tree, legs),
    findDirection(tree.places[ankle], tree.places[legs.chains[0][0]]),
  );
  const offPlane = (pair: Pair): number => Math.abs(dot(findDirection(hips, findEnd(tree, pair, 0)), ahead));
  const countTips = ({ chains }: Pair): number =>
    Math.min(...chains.map(([top]) => listBranch(tree, top).filter((node) => tree.children[node].length === 0).length));
  return findBest(above, (pair) => countTips(pair) - offPlane(pair) - depthOf(pair) * tree.nodes.length);
}

/** A pair's chains, without the joints that lie near the body's middle. */
function trimRoots(tree: Tree, { chains: [a, b], length }: Pair, share: number): number[][] {
  const isClear = (_: number, i: number): boolean =>
    i === Math.min(a.length, b.length) - 3 || distance(tree.places[a[i]], tree.places[b[i]]) > 2 * share * length;
  const first = a.findIndex(isClear);
  return [a.slice(first), b.slice(first)];
}

/** The top, the bend and the end of a limb that may have twist bones, and how far off the middle that bend is. */
function splitLimb(tree: Tree, chain: number[], end: number): { joints: number[]; error: number } {
  const upTo = (node: number): number => measureChain(tree, chain.slice(0, chain.indexOf(node) + 1));
  const miss = (node: number): number => Math.abs(upTo(node) / upTo(end) - BEND);
  const bend = findBest(chain.slice(1, chain.indexOf(end)), (node) => -miss(node)) ?? chain[1];
  return { joints: [chain[0], bend, end], error: miss(bend) };
}

/** The ankle is where the lower part of the chain turns off towards the toes. */
function findAnkle(tree: Tree, chain: number[]): number | undefined {
  const points = chain.map((node) => tree.places[node]);
  const isAnkle = (_: number, i: number): boolean =>
    i >= 2 &&
    i < chain.length - 1 &&
    measureChain(tree, chain.slice(0, i + 1)) > 0.6 * measureChain(tree, chain) &&
    dot(findDirection(points[i - 1], points[i]), findDirection(points[i], points[i + 1])) < ANKLE;
  return chain.find(isAnkle);
}

function splitLeg(tree: Tree, chain: number[]): number[] {
  return splitLimb(tree, chain, findAnkle(tree, chain) ?? chain[chain.length - 1]).joints;
}

/** The wrist is at or before the fingers' fork, where it leaves the elbow nearest to the middle. */
function splitArm(tree: Tree, whole: number[]): number[] {
  const fingers = whole.findIndex(
    (node, i) => i >= 2 && tree.children[node].filter((it) => tree.children[it].length > 0).length >= 2,
  );
  const chain = fingers < 0 ? whole : whole.slice(0, fingers + 1);
  const ends = chain.filter(
    (_, i) => i >= 2 && measureChain(tree, chain.slice(0, i + 1)) >= 0.65 * measureChain(tree, chain),
  );
  const splits = ends.map((end) => splitLimb(tree, chain, end));
  return (findBest(splits, ({ error }) => -error) ?? splitLimb(tree, chain, chain[2])).joints;
}

/** Which way the toes point, in the plane of the floor, or undefined if the foot does not tell. */
export function findToeward(tree: Tree, foot: number, up: Vec3): Vec3 | undefined {
  const along = findDirection(tree.places[foot], tree.places[followChain(tree, foot).at(-1) as number]);
  return lengthOf(flatten(along, along, up)) > 0.3 ? along : undefined;
}

/** The twelve joints of the limbs, or none. */
export function findLimbsByShape(tree: Tree): BoneMap {
  // A gown may be longer than the legs, but has no feet.
  const rate = ({ chains, length }: Pair): number => (findAnkle(tree, chains[0]) === undefined ? length : 2 * length);
  const pairs = listPairs(tree).sort((a, b) => rate(b) - rate(a));
  const longest = Math.max(...pairs.map(({ length }) => length));
  const standsOn = ({ chains: [a, b], length }: Pair): boolean =>
    length > SHORTEST_LEG * longest &&
    distance(tree.places[a[a.length - 1]], tree.places[b[b.length - 1]]) < 1.5 * length;
  const legs = pairs.find((pair) => standsOn(pair) && findArms(tree, pairs, pair));
  if (!legs) return {};
  const arms = findArms(tree, pairs, legs) as Pair;
  const legJoints = trimRoots(tree, legs, PELVIS).map((chain) => splitLeg(tree, chain));
  const armJoints = trimRoots(tree, arms, COLLAR).map((chain) => splitArm(tree, chain));
  const up = findDirection(findMiddle(tree, legJoints[0][2], legJoints[1][2]), findEnd(tree, arms, 0));
  const left = cross(vec3(), up, findToeward(tree, legJoints[0][2], up) ?? AHEAD);
  const bones: BoneMap = {};
  for (const [names, limbs] of [
    [LEG, legJoints],
    [ARM, armJoints],
  ] as const) {
    limbs.sort((a, b) => dot(tree.places[b[0]], left) - dot(tree.places[a[0]], left));
    for (const [i, side] of SIDES.entries())
      for (const [k, name] of names.entries()) bones[`${side}${name}`] = limbs[i][k];
  }
  return bones;
}
