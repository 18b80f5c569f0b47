// Finds the fingers of a hand, by name or else by their order from the thumb.
import { distance } from "../../base/vector.ts";
import { type BoneMap, FINGERS, type Finger, listFingerBones, type Side } from "./bones.ts";
import { findNamedFinger, type Label } from "./names.ts";
import { findBest, followChain, listBranch, measureChain, type Tree } from "./tree.ts";

/** The first node of each unforked branch of two bones or more. */
function listDigits(tree: Tree, node: number): number[] {
  const isLong = (child: number): boolean => tree.children[child].length > 0;
  const forks = (top: number): boolean =>
    listBranch(tree, top).some((it) => tree.children[it].filter(isLong).length > 1);
  return tree.children[node].filter(isLong).flatMap((child) => (forks(child) ? listDigits(tree, child) : child));
}

function nameByPlace(tree: Tree, hand: number, chains: number[][]): (Finger | undefined)[] {
  const { places } = tree;
  const thumb = findBest(chains, (chain) => -distance(places[hand], places[chain[1]]));
  // One or two branches are as likely to be something held.
  if (!thumb || chains.length < 3) return [];
  const gap = (chain: number[]): number => distance(places[chain[1]], places[thumb[1]]);
  const order = chains.toSorted((a, b) => gap(a) - gap(b));
  return chains.map((chain) => FINGERS[order.indexOf(chain)]);
}

export function findFingers(tree: Tree, labels: readonly Label[], side: Side, hand: number): BoneMap {
  const chains = listDigits(tree, hand).map((top) => followChain(tree, top));
  const named = chains.map(([top]) => findNamedFinger(tree, labels, top));
  const fingers = named.some((finger) => finger && finger !== "Thumb") ? named : nameByPlace(tree, hand, chains);
  const bones: BoneMap = {};
  for (const [i, chain] of chains.entries()) {
    const finger = fingers[i] ?? named[i];
    if (!finger) continue;
    // A bone of the palm starts nearer to the wrist than it is long.
    const startsInPalm = measureChain(tree, [hand, chain[0]]) < measureChain(tree, chain.slice(0, 2));
    const joints = chain.slice(finger !== "Thumb" && chain.length > 3 && startsInPalm ? 1 : 0);
    for (const [k, bone] of listFingerBones(side, finger).entries()) if (k < joints.length) bones[bone] ??= joints[k];
  }
  return bones;
}
