// Items in the order of their last change, so that finding what has changed of late costs nothing for the rest.

export interface Change<Item> {
  readonly item: Item;
  tick: number;
  /** The list's count of `notes`, with this one. */
  note: number;
  older: Change<Item> | null;
  newer: Change<Item> | null;
}

/** Walk it from `newest` by `older`. */
export interface RecentList<Item> {
  readonly changes: Map<Item, Change<Item>>;
  newest: Change<Item> | null;
  /** Counts every change that has been noted. */
  notes: number;
  /** Counts the items that have come or gone. */
  arrivals: number;
}

export function createRecentList<Item>(): RecentList<Item> {
  return { changes: new Map(), newest: null, notes: 0, arrivals: 0 };
}

function unlink<Item>(list: RecentList<Item>, { older, newer }: Change<Item>): void {
  if (older) older.newer = newer;
  if (newer) newer.older = older;
  else list.newest = older;
}

/** It allocates only for an item that is new to the list. */
export function noteRecent<Item>(list: RecentList<Item>, item: Item, tick: number): void {
  let change = list.changes.get(item);
  if (change) unlink(list, change);
  else {
    change = { item, tick, note: 0, older: null, newer: null };
    list.arrivals++;
    list.changes.set(item, change);
  }
  change.tick = tick;
  change.note = ++list.notes;
  change.older = list.newest;
  change.newer = null;
  if (list.newest) list.newest.newer = change;
  list.newest = change;
}

export function forgetRecent<Item>(list: RecentList<Item>, item: Item): void {
  const change = list.changes.get(item);
  if (!change) return;
  unlink(list, change);
  list.changes.delete(item);
  list.arrivals++;
}
