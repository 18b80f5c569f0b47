import type { Box } from "../base/vector.ts";
import { isBeside, type Shaft } from "./shaft.ts";

/**
 * A flat bounding-volume tree. Nodes are 32 bytes, in depth-first order, and each knows the node that follows its
 * subtree, so a walk needs no stack and always meets items in the same order.
 */
export interface Tree {
  /** Per node: min x, y, z, then max x, y, z. */
  readonly bounds: Float32Array;
  /** The same bytes as whole numbers, for SKIP and FIRST. */
  readonly links: Int32Array;
  /** Offset of the closing node, which has only a FIRST. */
  readonly end: number;
  /** The item in each slot. A node's items fill the slots from its FIRST to the FIRST of its SKIP. */
  readonly order: Int32Array;
}

export const NODE = 8;
/** Offset of the node after this one's subtree. A node is a leaf when that is the very next one. */
export const SKIP = 6;
export const FIRST = 7;

/** More than any offset. Masking one with it spares V8 an overflow check on each read, about 4% of a step. */
export const OFFSETS = 0xfff_ffff;

const LEAF_SIZE = 8;
/** The relative error of single precision. */
const ROUNDING = 1.2e-7;
/** Centre x, y, z, and size. Splitting by size too keeps a huge floor from swelling the boxes of small props. */
const KEYS = 4;
/** Past this depth items are simply halved, so that no input can make the tree deep. */
const MAX_SPATIAL_DEPTH = 48;

const MAX_KEPT_SLOTS = 16_384;

const found = { slots: [0], count: 0 };

/** Stores a box in single precision, rounded outward. */
export function packBox(boxes: Float32Array, item: number, { min, max }: Box): void {
  for (let axis = 0; axis < 3; axis++) {
    const low = axis === 0 ? min.x : axis === 1 ? min.y : min.z;
    const high = axis === 0 ? max.x : axis === 1 ? max.y : max.z;
    // Multiplying leaves the infinite sides of an empty box as they are.
    boxes[item * 6 + axis] = low * (1 - Math.sign(low) * ROUNDING);
    boxes[item * 6 + 3 + axis] = high * (1 + Math.sign(high) * ROUNDING);
  }
}

function makeKeys(boxes: Float32Array, order: Int32Array): Float32Array {
  const keys = new Float32Array(order.length * KEYS);
  for (let item = 0; item < order.length; item++) {
    order[item] = item;
    let size = 0;
    for (let axis = 0; axis < 3; axis++) {
      const low = boxes[item * 6 + axis];
      const high = boxes[item * 6 + 3 + axis];
      keys[item * KEYS + axis] = (low + high) / 2;
      size = Math.max(size, high - low);
    }
    keys[item * KEYS + 3] = size;
  }
  return keys;
}

/** Partitions slots about the middle of their widest key, and returns where the second half starts. */
function split(keys: Float32Array, order: Int32Array, first: number, end: number): number {
  let widest = 0;
  let key = 0;
  let middle = 0;
  for (let candidate = 0; candidate < KEYS; candidate++) {
    let low = Infinity;
    let high = -Infinity;
    for (let at = first * KEYS + candidate; at < end * KEYS; at += KEYS) {
      const value = keys[at];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    if (high - low <= widest) continue;
    widest = high - low;
    key = candidate;
    middle = (low + high) / 2;
  }
  if (widest === 0) return (first + end) >> 1;

  for (let left = first, right = end - 1; ; left++, right--) {
    while (keys[left * KEYS + key] < middle) left++;
    while (keys[right * KEYS + key] >= middle) right--;
    if (left > right) return left;
    const item = order[left];
    order[left] = order[right];
    order[right] = item;
    for (let k = 0; k < KEYS; k++) {
      const value = keys[left * KEYS + k];
      keys[left * KEYS + k] = keys[right * KEYS + k];
      keys[right * KEYS + k] = value;
    }
  }
}

/** `boxes` holds six numbers an item, as `packBox` writes them. */
export function buildTree(boxes: Float32Array): Tree {
  const count = boxes.length / 6;
  const order = new Int32Array(count);
  const keys = makeKeys(boxes, order);
  const firsts = new Int32Array(2 * count);
  const skips = new Int32Array(2 * count);
  let nodes = 0;

  function divide(first: number, end: number, depth: number): void {
    const node = nodes++;
    firsts[node] = first;
    if (end - first > LEAF_SIZE) {
      const middle = depth < MAX_SPATIAL_DEPTH ? split(keys, order, first, end) : (first + end) >> 1;
      divide(first, middle, depth + 1);
      divide(middle, end, depth + 1);
    }
    skips[node] = nodes;
  }
  if (count > 0) divide(0, count, 0);

  const links = new Int32Array((nodes + 1) * NODE);
  for (let node = 0; node < nodes; node++) {
    links[node * NODE + SKIP] = skips[node] * NODE;
    links[node * NODE + FIRST] = firsts[node];
  }
  links[nodes * NODE + FIRST] = count;
  const tree = { bounds: new Float32Array(links.buffer), links, end: nodes * NODE, order };
  fitTree(tree, boxes);
  return tree;
}

/** Brings every node's box up to date with the items' boxes, leaves first. */
function fitTree({ bounds, links, end, order }: Tree, boxes: Float32Array): void {
  for (let node = end - NODE; node >= 0; node -= NODE) {
    const left = node + NODE;
    const isLeaf = links[node + SKIP] === left;
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      if (isLeaf) {
        for (let slot = links[node + FIRST]; slot < links[left + FIRST]; slot++) {
          low = Math.min(low, boxes[order[slot] * 6 + axis]);
          high = Math.max(high, boxes[order[slot] * 6 + 3 + axis]);
        }
      } else {
        const right = links[left + SKIP];
        low = Math.min(bounds[left + axis], bounds[right + axis]);
        high = Math.max(bounds[left + 3 + axis], bounds[right + 3 + axis]);
      }
      bounds[node + axis] = low;
      bounds[node + 3 + axis] = high;
    }
  }
}

/** The slots of every leaf that touches the box, in rising order. They are valid until the next call. */
export function findSlots(
  { bounds, links, end }: Tree,
  { min, max, slabs }: Shaft,
): { readonly slots: readonly number[]; readonly count: number } {
  const { x: minX, y: minY, z: minZ } = min;
  const { x: maxX, y: maxY, z: maxZ } = max;
  const { slots } = found;
  let count = 0;

  for (let node = 0; node < end; ) {
    node &= OFFSETS;
    const skip = links[node + SKIP];
    const misses =
      +(bounds[node] > maxX) |
      +(bounds[node + 1] > maxY) |
      +(bounds[node + 2] > maxZ) |
      +(bounds[node + 3] < minX) |
      +(bounds[node + 4] < minY) |
      +(bounds[node + 5] < minZ);
    if (misses) {
      node = skip;
      continue;
    }
    if (skip === node + NODE && !(slabs && (isBeside(slabs[0], bounds, node) || isBeside(slabs[1], bounds, node)))) {
      const last = links[skip + FIRST];
      for (let slot = links[node + FIRST]; slot < last; slot++) slots[count++] = slot;
    }
    node += NODE;
  }
  found.count = count;
  return found;
}

/** Gives back the memory that an unusually wide `findSlots` took. */
export function releaseSlots(): void {
  if (found.slots.length > MAX_KEPT_SLOTS) found.slots.length = 0;
}
