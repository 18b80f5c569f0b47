import { type Box, boxesTouch } from "../base/vector.ts";
import { buildTree, findSlots, fitTree, packBox, type Tree } from "./tree.ts";

export interface Boxed {
  readonly id: number;
  /** Holds everywhere that the item can be touched. Call `noteBoxChanged` after changing it. */
  readonly reach: Box;
}

/** Finds items by box, in a set that changes while the game runs. */
export interface BoxIndex<Item extends Boxed> {
  readonly items: Item[];
  /** The result of `findInIndex`, in id order. Only the returned count of entries is valid. */
  readonly near: Item[];
  tree: Tree | null;
  boxes: Float32Array;
  /** Boxes tested one by one, or refitted, since the tree was last built. */
  wasted: number;
  needsFit: boolean;
}

const FEW_ITEMS = 8;
/** What building the tree costs for each item, in box tests. Waiting until as much is wasted bounds both costs. */
const BUILD_COST = 32;

export function createBoxIndex<Item extends Boxed>(): BoxIndex<Item> {
  return { items: [], near: [], tree: null, boxes: new Float32Array(), wasted: 0, needsFit: false };
}

export function addToIndex<Item extends Boxed>(index: BoxIndex<Item>, item: Item): void {
  index.items.push(item);
  index.tree = null;
}

export function removeFromIndex<Item extends Boxed>(index: BoxIndex<Item>, item: Item): void {
  index.items.splice(index.items.indexOf(item), 1);
  index.near.length = 0;
  index.tree = null;
}

export function noteBoxChanged(index: BoxIndex<Boxed>): void {
  index.needsFit = true;
}

function maintainTree(index: BoxIndex<Boxed>): void {
  const { items } = index;
  const rebuilds = ++index.wasted > BUILD_COST;
  if (!rebuilds && !index.tree) return;

  if (index.boxes.length !== items.length * 6) index.boxes = new Float32Array(items.length * 6);
  for (let item = 0; item < items.length; item++) packBox(index.boxes, item, items[item].reach);
  index.needsFit = false;
  if (rebuilds) {
    index.tree = buildTree(index.boxes);
    index.wasted = 0;
  } else if (index.tree) fitTree(index.tree, index.boxes);
}

/** Fills `index.near` with the items whose reach touches the box, and returns how many there are. */
export function findInIndex<Item extends Boxed>(index: BoxIndex<Item>, box: Box): number {
  const { items, near } = index;
  if (items.length > FEW_ITEMS && (!index.tree || index.needsFit)) maintainTree(index);
  const { tree } = index;
  const found = tree && findSlots(tree, box);

  let count = 0;
  for (let i = 0, end = found ? found.count : items.length; i < end; i++) {
    const item = items[tree && found ? tree.order[found.slots[i]] : i];
    if (boxesTouch(item.reach, box)) near[count++] = item;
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
