// Refills a game's list of results without allocating.

/** The objects that each list has shed, for when it grows again. */
const spares = /* @__PURE__ */ new WeakMap<object[], object[]>();

/** The object at a place in the list, which may be just past its end. */
export function takeSlot<Item extends object>(list: Item[], at: number, create: () => Item): Item {
  if (at === list.length) list.push((spares.get(list)?.pop() as Item | undefined) ?? create());
  list[at] ??= create();
  return list[at];
}

/** Setting `length` would give up the list's room. */
export function shorten(list: object[], count: number): void {
  if (list.length === count) return;
  const spare = spares.get(list) ?? [];
  spares.set(list, spare);
  while (list.length > count) spare.push(list.pop() as object);
}

/** A Shell sort, as `Array.sort` allocates a copy. */
export function sortInPlace<Item>(list: Item[], isAfter: (a: Item, b: Item) => boolean): void {
  for (let gap = list.length >> 1; gap > 0; gap = gap === 2 ? 1 : Math.floor(gap / 2.2)) {
    for (let next = gap; next < list.length; next++) {
      const item = list[next];
      let at = next;
      for (; at >= gap && isAfter(list[at - gap], item); at -= gap) list[at] = list[at - gap];
      list[at] = item;
    }
  }
}
