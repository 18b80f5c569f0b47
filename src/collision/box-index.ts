// The broad phase: a bounding-volume tree that is edited in place, for items that come, go and move.
//
// It is a radix tree over the bits of each box's centre and size, so every branch halves an aligned cube of space. It
// needs no balancing, and is as good whatever the order of adding. Splitting by size too keeps a huge floor from
// swelling the boxes of small props.

import { type Box, boxesTouch, emptyBox, padBox } from "../base/vector.ts";
import { OFFSETS, packBox } from "./tree.ts";

export interface Boxed {
  readonly id: number;
  /** Holds everywhere that the item can be touched. Call `noteBoxChanged` after changing it. */
  readonly reach: Box;
}

/** Finds items by box, in a set that changes while the game runs. */
export interface BoxIndex<Item extends Boxed> {
  /** In no fixed order. */
  readonly items: Item[];
  /** The result of `findInIndex`, in id order. Only the returned count of entries is valid. */
  readonly near: Item[];
  /** The offset of each item's node. */
  readonly leaves: Map<Item, number>;
  /** Offsets of nodes that were given back. */
  readonly spare: number[];
  /** Per node: min x, y, z, max x, y, z, and LOWEST. Offset 0 stands for no node. */
  bounds: Float32Array;
  /** The same bytes as whole numbers, for the rest. */
  links: Int32Array;
  root: number;
  /** Offset of the last node ever used. */
  last: number;
}

const NODE = 12;
/** The least `height` of the items under a node. */
const LOWEST = 6;
const PARENT = 7;
/** A leaf has no children, and keeps its item's place in `items` here, with the bits flipped to make it negative. */
export const LEFT = 8;
export const RIGHT = 9;
/** The first bit in which the keys under a branch differ, counting through the four keys together from the top. */
const BIT = 10;

/** Centre x, y, z, and size. */
const KEYS = 4;
const KEY_BITS = 32 * KEYS;
const UNITS_PER_METRE = 128;
/** A third of the way along every cube, so that no great split runs through the origin or along the ground. */
const ORIGIN = 0x5555_5555;
/** A branch for each bit of the keys, and then of the offsets that tell equal boxes apart. */
export const MAX_INDEX_DEPTH = KEY_BITS + 32;

const stack = new Int32Array(MAX_INDEX_DEPTH);
/** Those of the leaf being linked, and then of the one most like it. */
const keys = new Int32Array(2 * KEYS);
const loose = /* @__PURE__ */ emptyBox();

export function createBoxIndex<Item extends Boxed>(): BoxIndex<Item> {
  const links = new Int32Array(NODE);
  const bounds = new Float32Array(links.buffer);
  return { items: [], near: [], leaves: new Map(), spare: [], bounds, links, root: 0, last: 0 };
}

function takeNode(index: BoxIndex<Boxed>): number {
  if (index.spare.length > 0) return index.spare.pop() as number;
  index.last += NODE;
  const { links, last: node } = index;
  if (node === links.length) {
    index.links = new Int32Array(2 * node);
    index.links.set(links);
    index.bounds = new Float32Array(index.links.buffer);
  }
  return node;
}

/** Fills `keys` from `at`. Any key gives a correct tree, so one that wraps round only costs speed. */
function writeKeys(at: number, bounds: Float32Array, leaf: number): void {
  let size = 0;
  for (let axis = 0; axis < 3; axis++) {
    const low = bounds[leaf + axis];
    const high = bounds[leaf + 3 + axis];
    keys[at + axis] = ((low + high) / 2) * UNITS_PER_METRE + ORIGIN;
    size = Math.max(size, high - low);
  }
  keys[at + 3] = Math.min(size * UNITS_PER_METRE, ORIGIN);
}

/** LEFT or RIGHT: the side on which the leaf being linked belongs, at a branch on that bit. */
function chooseSide(leaf: number, bit: number): number {
  return LEFT + (((bit < KEY_BITS ? keys[bit & 3] : leaf) << (bit >> 2)) >>> 31);
}

/** Puts `node` where `old` was, and refits the boxes above it, as far up as they change. */
function replaceNode(index: BoxIndex<Boxed>, parent: number, old: number, node: number): void {
  const { bounds, links } = index;
  links[node + PARENT] = parent;
  if (parent === 0) index.root = node;
  else links[parent + (links[parent + LEFT] === old ? LEFT : RIGHT)] = node;
  for (let branch = parent; branch !== 0 && fitBranch(bounds, links, branch); ) branch = links[branch + PARENT];
}

/** Returns whether it changed. */
function fitBranch(bounds: Float32Array, links: Int32Array, branch: number): boolean {
  const first = links[branch + LEFT];
  const second = links[branch + RIGHT];
  let hasChanged = false;
  for (let field = 0; field <= LOWEST; field++) {
    const left = bounds[first + field];
    const right = bounds[second + field];
    const value = field < 3 || field === LOWEST ? Math.min(left, right) : Math.max(left, right);
    hasChanged ||= value !== bounds[branch + field];
    bounds[branch + field] = value;
  }
  return hasChanged;
}

function linkLeaf(index: BoxIndex<Boxed>, leaf: number, box: Box): void {
  packBox(index.bounds, leaf / 6, box);
  let sibling = index.root;
  if (sibling === 0) {
    replaceNode(index, 0, 0, leaf);
    return;
  }
  const branch = takeNode(index);
  const { bounds, links } = index;
  writeKeys(0, bounds, leaf);
  while (links[sibling + LEFT] > 0) sibling = links[sibling + chooseSide(leaf, links[sibling + BIT])];
  // No other leaf shares more bits with it than this one, so it branches off where the two differ.
  writeKeys(KEYS, bounds, sibling);
  let bit = KEY_BITS + KEYS * Math.clz32(leaf ^ sibling);
  for (let key = 0; key < KEYS; key++) {
    const difference = keys[key] ^ keys[KEYS + key];
    if (difference !== 0) bit = Math.min(bit, KEYS * Math.clz32(difference) + key);
  }
  let parent = links[sibling + PARENT];
  for (; parent !== 0 && links[parent + BIT] > bit; parent = links[parent + PARENT]) sibling = parent;

  links[branch + BIT] = bit;
  links[branch + LEFT] = sibling;
  links[branch + RIGHT] = sibling;
  links[branch + chooseSide(leaf, bit)] = leaf;
  links[sibling + PARENT] = branch;
  links[leaf + PARENT] = branch;
  fitBranch(bounds, links, branch);
  replaceNode(index, parent, sibling, branch);
}

function unlinkLeaf(index: BoxIndex<Boxed>, leaf: number): void {
  const { links } = index;
  const branch = links[leaf + PARENT];
  if (branch === 0) index.root = 0;
  else {
    replaceNode(index, links[branch + PARENT], branch, links[branch + LEFT] + links[branch + RIGHT] - leaf);
    index.spare.push(branch);
  }
}

/** `height` is what the item counts as for `findLowest`. */
export function addToIndex<Item extends Boxed>(index: BoxIndex<Item>, item: Item, height = Infinity): void {
  const leaf = takeNode(index);
  index.leaves.set(item, leaf);
  index.links[leaf + LEFT] = ~index.items.length;
  index.items.push(item);
  index.bounds[leaf + LOWEST] = height;
  linkLeaf(index, leaf, item.reach);
}

export function removeFromIndex<Item extends Boxed>(index: BoxIndex<Item>, item: Item): void {
  const { items, leaves, links } = index;
  const leaf = leaves.get(item) as number;
  const last = items[items.length - 1];
  items[~links[leaf + LEFT]] = last;
  links[(leaves.get(last) as number) + LEFT] = links[leaf + LEFT];
  items.pop();
  leaves.delete(item);
  unlinkLeaf(index, leaf);
  index.spare.push(leaf);
  index.near.length = 0;
}

/**
 * Call it after changing an item's reach. One that moves on every tick should give a `margin`, in metres, within which
 * the tree is left alone. An item that is not in the index is ignored.
 */
export function noteBoxChanged<Item extends Boxed>(index: BoxIndex<Item>, item: Item, margin = 0): void {
  const leaf = index.leaves.get(item);
  if (leaf === undefined || (margin > 0 && nodeHolds(index.bounds, leaf, item.reach))) return;
  unlinkLeaf(index, leaf);
  linkLeaf(index, leaf, padBox(loose, item.reach, margin));
}

function nodeHolds(bounds: Float32Array, node: number, { min, max }: Box): boolean {
  const holdsMin = bounds[node] <= min.x && bounds[node + 1] <= min.y && bounds[node + 2] <= min.z;
  return holdsMin && bounds[node + 3] >= max.x && bounds[node + 4] >= max.y && bounds[node + 5] >= max.z;
}

/** The least `height` that any item was added with, in single precision. Infinity if there is none. */
export function findLowest({ bounds, root }: BoxIndex<Boxed>): number {
  return root === 0 ? Infinity : bounds[root + LOWEST];
}

/** Fills `index.near` with the items whose reach touches the box, and returns how many there are. */
export function findInIndex<Item extends Boxed>(index: BoxIndex<Item>, box: Box): number {
  const { items, near, bounds, links } = index;
  const { x: minX, y: minY, z: minZ } = box.min;
  const { x: maxX, y: maxY, z: maxZ } = box.max;
  let count = 0;
  let waiting = 0;
  for (let node = index.root; node !== 0; ) {
    node &= OFFSETS;
    const left = links[node + LEFT];
    const misses =
      +(bounds[node] > maxX) |
      +(bounds[node + 1] > maxY) |
      +(bounds[node + 2] > maxZ) |
      +(bounds[node + 3] < minX) |
      +(bounds[node + 4] < minY) |
      +(bounds[node + 5] < minZ);
    if (!misses && left > 0) {
      stack[waiting++] = links[node + RIGHT];
      node = left;
      continue;
    }
    if (!misses && boxesTouch(items[~left].reach, box)) near[count++] = items[~left];
    node = waiting > 0 ? stack[--waiting] : 0;
  }
  sortById(near, count);
  return count;
}

/** An index's order is a cache's, and must not reach the solver. A Shell sort, as it allocates nothing. */
export function sortById(items: { readonly id: number }[], count: number): void {
  for (let gap = count >> 1; gap > 0; gap = gap === 2 ? 1 : Math.floor(gap / 2.2)) {
    for (let next = gap; next < count; next++) {
      const item = items[next];
      let at = next;
      for (; at >= gap && items[at - gap].id > item.id; at -= gap) items[at] = items[at - gap];
      items[at] = item;
    }
  }
}
