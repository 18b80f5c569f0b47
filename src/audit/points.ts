// Small geometry on lists of points.

import { type Box, distance, emptyBox, flatDistance, growBox, type Vec3, vec3 } from "../base/vector.ts";
import { flood } from "../level/survey/flood.ts";

/** A spatial hash of items by their square of the ground plan. Unlike a `HashGrid`, it grows by one item at a time. */
export interface Squares<Item> {
  readonly size: number;
  readonly lists: Map<number, Item[]>;
}

export interface Placed {
  readonly position: Vec3;
}

/** Keys repeat only this many squares apart. */
const ROW = 0x4000_0000 / 16;

export function createSquares<Item extends Placed>(size: number, items: readonly Item[] = []): Squares<Item> {
  const squares: Squares<Item> = { size, lists: new Map() };
  for (const item of items) listSquare(squares, item.position).push(item);
  return squares;
}

/** The list, which may be added to, for the square that holds a point. */
export function listSquare<Item>({ size, lists }: Squares<Item>, { x, z }: Vec3): Item[] {
  const key = Math.floor(x / size) * ROW + Math.floor(z / size);
  const list = lists.get(key) ?? [];
  if (list.length === 0) lists.set(key, list);
  return list;
}

/** The items within `reach` metres on the ground plan, and `rise` metres up or down. */
export function listNear<Item extends Placed>(
  squares: Squares<Item>,
  point: Vec3,
  reach: number,
  rise: number,
): Item[] {
  const { size, lists } = squares;
  const near: Item[] = [];
  for (let x = Math.floor((point.x - reach) / size); x * size <= point.x + reach; x++) {
    for (let z = Math.floor((point.z - reach) / size); z * size <= point.z + reach; z++) {
      for (const item of lists.get(x * ROW + z) ?? []) {
        if (Math.abs(item.position.y - point.y) <= rise && flatDistance(item.position, point) <= reach) near.push(item);
      }
    }
  }
  return near;
}

/** Splits items into groups in which each is near another. A group starts with its earliest item. */
export function cluster<Item extends Placed>(items: readonly Item[], reach: number, rise: number): Item[][] {
  const squares = createSquares(reach, items);
  return flood(items, (item) => listNear(squares, item.position, reach, rise));
}

/** Keeps the first item in each cube of a grid. */
export function thin<Item extends Placed>(items: readonly Item[], size: number): Item[] {
  const seen = new Set<string>();
  return items.filter(({ position: { x, y, z } }) => {
    const key = `${Math.floor(x / size)},${Math.round(y / size)},${Math.floor(z / size)}`;
    return !seen.has(key) && seen.add(key);
  });
}

export function toPlaced(points: readonly Vec3[]): Placed[] {
  return points.map((position) => ({ position }));
}

export function boxRound(items: readonly Placed[]): Box {
  const box = emptyBox();
  for (const { position } of items) growBox(box, position);
  return box;
}

/** Metres from corner to corner of the box round them, on the ground plan. */
export function measureSpan(items: readonly Placed[]): number {
  const { min, max } = boxRound(items);
  return flatDistance(min, max);
}

export function middleOf({ min, max }: Box): Vec3 {
  return vec3((min.x + max.x) / 2, (min.y + max.y) / 2, (min.z + max.z) / 2);
}

export function findNearest<Item extends Placed>(items: readonly Item[], point: Vec3): Item {
  let [nearest, least] = [items[0], Infinity];
  for (const item of items) {
    const metres = distance(item.position, point);
    if (metres >= least) continue;
    nearest = item;
    least = metres;
  }
  return nearest;
}

export function findCentral<Item extends Placed>(items: readonly Item[]): Item {
  return findNearest(items, middleOf(boxRound(items)));
}

export function isInBox({ min, max }: Box, { x, y, z }: Vec3, margin: number): boolean {
  return Math.max(min.x - x, x - max.x, min.y - y, y - max.y, min.z - z, z - max.z) <= margin;
}

/** The point `metres` from `from` towards `to`, on the level. */
export function towards(from: Vec3, to: Vec3, metres: number): Vec3 {
  const share = metres / (flatDistance(from, to) || 1);
  return vec3(from.x + (to.x - from.x) * share, from.y, from.z + (to.z - from.z) * share);
}

export function raise({ x, y, z }: Vec3, metres: number): Vec3 {
  return vec3(x, y + metres, z);
}

/** The middle of the square that holds a point, or of the one `x` and `z` squares from it. */
export function snapToSquare(point: Vec3, size: number, x = 0, z = 0): Vec3 {
  const middle = (metres: number, offset: number): number => (Math.floor(metres / size) + offset + 0.5) * size;
  return vec3(middle(point.x, x), point.y, middle(point.z, z));
}
