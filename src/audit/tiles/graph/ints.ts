// Lists of whole numbers, for a map of millions of tiles.
import { enlarge } from "../../../grid/maps/terrain.ts";

/** It grows as it is written to, and holds 0 wherever it has not been. */
export interface Ints {
  items: Int32Array;
  size: number;
}

export function createInts(): Ints {
  return { items: new Int32Array(0), size: 0 };
}

export function getInt({ items }: Ints, index: number): number {
  return index < items.length ? items[index] : 0;
}

export function setInt(list: Ints, index: number, value: number): void {
  if (index >= list.items.length) list.items = enlarge(list.items, new Int32Array(index + (index >> 1) + 1));
  list.items[index] = value;
  list.size = Math.max(list.size, index + 1);
}

/** Returns its index. */
export function pushInt(list: Ints, value: number): number {
  setInt(list, list.size, value);
  return list.size - 1;
}

/** The least member of a number's set, in a list of disjoint sets. Each entry is the distance down to its parent. */
export function findSet(sets: Ints, member: number): number {
  let at = member;
  for (let down = getInt(sets, at); down !== 0; down = getInt(sets, at)) {
    sets.items[at] += getInt(sets, at - down);
    at -= sets.items[at];
  }
  return at;
}

export function joinSets(sets: Ints, a: number, b: number): void {
  const [first, second] = [findSet(sets, a), findSet(sets, b)];
  setInt(sets, Math.max(first, second), Math.abs(first - second));
}
