// Finds what has changed in a world's parts, such as its doors, crates and projectiles.

import { isIdentical, type Value } from "../../base/layout.ts";
import type { PartRows, PartState } from "../../world/part.ts";
import type { Snapshot } from "../../world/snapshot/format.ts";
import type { World } from "../../world/world.ts";
import type { PartChange } from "../lines.ts";
import { PART, type Tape, writeObject } from "./tape.ts";

interface PartWatch {
  readonly version: number;
  /** A copy of its values as they were last seen, and the list that `save` last gave. */
  values: Value[];
  given: readonly Value[];
  /** The rest is for a part with rows: the world's tick and the counts of their `recent` list, as last seen. */
  tick: number;
  notes: number;
  arrivals: number;
  /** Where each item's row begins. */
  readonly starts: Map<unknown, number>;
  /** The items whose rows may change with no note. */
  readonly unsettled: Set<unknown>;
}

/** By the part's name. */
export type PartWatches = Map<string, PartWatch>;

function createPartWatch({ version }: PartState): PartWatch {
  return { version, values: [], given: [], tick: 0, notes: 0, arrivals: -1, starts: new Map(), unsettled: new Set() };
}

/** Appends the place and the value of each of `values` that differs from what was seen. */
function compareValues(changes: Value[], seen: Value[], values: readonly Value[], start: number): void {
  for (let i = 0; i < values.length; i++) {
    if (isIdentical(values[i], seen[start + i])) continue;
    seen[start + i] = values[i];
    changes.push(start + i, values[i]);
  }
}

function compareAll(watch: PartWatch, state: PartState): Value[] | null {
  const values = state.save();
  if (values === watch.given || values.length + watch.values.length === 0) return null;
  const changes: Value[] = [];
  const isShorter = values.length < watch.values.length;
  compareValues(changes, watch.values, values, 0);
  watch.values.length = values.length;
  watch.given = values;
  return changes.length > 0 || isShorter ? changes : null;
}

function locateRows({ values, starts, unsettled }: PartWatch, rows: PartRows): void {
  const items = rows.list();
  const length = items.length > 0 ? rows.save(items[0]).length : 0;
  starts.clear();
  unsettled.clear();
  for (const [i, item] of items.entries()) {
    starts.set(item, values.length - (items.length - i) * length);
    if (!rows.isSettled(item)) unsettled.add(item);
  }
}

function compareRows(watch: PartWatch, rows: PartRows): Value[] | null {
  const { starts, unsettled } = watch;
  for (let it = rows.recent.newest; it && it.note > watch.notes; it = it.older) unsettled.add(it.item);
  if (unsettled.size === 0) return null;
  const changes: Value[] = [];
  const findStart = (item: unknown): number => starts.get(item) as number;
  for (const item of [...unsettled].sort((a, b) => findStart(a) - findStart(b))) {
    compareValues(changes, watch.values, rows.save(item), findStart(item));
    if (rows.isSettled(item)) unsettled.delete(item);
  }
  return changes.length > 0 ? changes : null;
}

/** Null if nothing has changed. */
function findChanges(watch: PartWatch, state: PartState, tick: number): Value[] | null {
  const { rows } = state;
  if (!rows) return compareAll(watch, state);
  const { notes, arrivals } = rows.recent;
  // An item that comes or goes shifts the rows after it, and one that had settled may not have at an earlier tick.
  const isInPlace = arrivals === watch.arrivals && tick >= watch.tick;
  const changes = isInPlace ? compareRows(watch, rows) : compareAll(watch, state);
  if (!isInPlace) locateRows(watch, rows);
  watch.tick = tick;
  watch.notes = notes;
  watch.arrivals = arrivals;
  return changes;
}

export function writeParts(tape: Tape, watches: PartWatches, world: World): void {
  for (const [{ name }, { state }] of world.parts) {
    if (!state) continue;
    if (!watches.has(name)) watches.set(name, createPartWatch(state));
    const watch = watches.get(name) as PartWatch;
    const values = findChanges(watch, state, world.tick);
    if (!values) continue;
    writeObject(tape, PART, { name, version: watch.version, length: watch.values.length, values } satisfies PartChange);
  }
}

/** The parts as they were last seen, without those that have nothing to save. */
export function saveWatchedParts(watches: PartWatches): Snapshot["parts"] {
  return Array.from(watches, ([name, { version, values }]) => ({ name, version, values: values.slice() })).filter(
    ({ values }) => values.length > 0,
  );
}
