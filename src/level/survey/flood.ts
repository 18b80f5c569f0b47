/** Splits items into the groups that `listNext` joins. */
export function flood<Item>(items: readonly Item[], listNext: (item: Item) => readonly Item[]): Item[][] {
  const left = new Set(items);
  return items.flatMap((first) => {
    if (!left.delete(first)) return [];
    const group = [first];
    for (const item of group) for (const next of listNext(item)) if (left.delete(next)) group.push(next);
    return [group];
  });
}
