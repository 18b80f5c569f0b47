// What a host last said of each item. It is sent only until it is confirmed, so a client keeps it for items that it
// has yet to add, or may add again.

/** Entries for items that the level lacks. Past this many, the oldest half of them are dropped. */
const MAX_ABSENT = 8192;

export interface Latest<Key, Entry> {
  /** Oldest first. */
  readonly entries: Map<Key, Entry>;
  readonly isPresent: (key: Key) => boolean;
  /** The size at which it is next looked through. */
  limit: number;
}

export function createLatest<Key, Entry>(isPresent: (key: Key) => boolean): Latest<Key, Entry> {
  return { entries: new Map(), isPresent, limit: MAX_ABSENT };
}

export function keepLatest<Key, Entry>(latest: Latest<Key, Entry>, key: Key, entry: Entry): void {
  const { entries, isPresent } = latest;
  entries.delete(key);
  entries.set(key, entry);
  if (entries.size <= latest.limit) return;
  const absent = [...entries.keys()].filter((it) => !isPresent(it));
  for (const it of absent.slice(0, -MAX_ABSENT / 2)) entries.delete(it);
  latest.limit = entries.size + MAX_ABSENT / 2;
}
