// Which walkers a save was made from, so that a restore brings back the same handles with their `userData`. Nothing can
// tell when a game has dropped a string, so a grid remembers a fixed number of saves.
import { createHash, hashBytes, hashToText } from "../../base/hash.ts";
import type { Grid, Walker } from "../types.ts";
import type { SavedWalker } from "./format.ts";

export const REMEMBERED_SAVES = 32;

function digestSave(text: string): string {
  return hashToText(hashBytes(createHash(), new TextEncoder().encode(text.trim())));
}

/** Remembers that `text` is a save of the walkers that the grid has now, and forgets the save that was used longest ago. */
export function keepWalkers({ savedWalkers, byId }: Grid, text: string): void {
  const digest = digestSave(text);
  savedWalkers.delete(digest);
  savedWalkers.set(digest, new Map(byId));
  const [oldest] = savedWalkers.keys();
  if (savedWalkers.size > REMEMBERED_SAVES) savedWalkers.delete(oldest);
}

/** By saved id, the handles to restore a save into: those that it was made from, or else those on the grid that fit. */
export function findSavedWalkers(grid: Grid, text: string, saved: readonly SavedWalker[]): ReadonlyMap<number, Walker> {
  return grid.savedWalkers.get(digestSave(text)) ?? matchWalkers(grid, saved);
}

/** Ids are given out again after a reload, perhaps in another order, so labels count for more. */
function matchWalkers({ walkers, byId }: Grid, saved: readonly SavedWalker[]): Map<number, Walker> {
  const handles = new Map<number, Walker>();
  const free = new Set(walkers);
  const namesakes = new Map<string, Walker[]>();
  function claimEach(find: (wanted: SavedWalker) => Walker | undefined): void {
    for (const wanted of saved) {
      const handle = handles.has(wanted.id) ? undefined : find(wanted);
      if (handle && free.delete(handle)) handles.set(wanted.id, handle);
    }
  }
  function findById(wanted: SavedWalker, fits: (a: Labelled, b: Labelled) => boolean): Walker | undefined {
    const handle = byId.get(wanted.id);
    return handle && fits(handle, wanted) ? handle : undefined;
  }

  claimEach((wanted) => findById(wanted, (a, b) => nameOf(a) === nameOf(b)));
  for (const walker of [...free].reverse().filter(hasLabels)) {
    if (!namesakes.get(nameOf(walker))?.push(walker)) namesakes.set(nameOf(walker), [walker]);
  }
  claimEach((wanted) => namesakes.get(nameOf(wanted))?.pop());
  claimEach((wanted) => findById(wanted, mayBeRelabelled));
  return handles;
}

type Labelled = Pick<Walker, "settings">;

function nameOf({ settings }: Labelled): string {
  return JSON.stringify(settings.labels);
}

function hasLabels({ settings }: Labelled): boolean {
  return settings.labels.length > 0;
}

function mayBeRelabelled(a: Labelled, b: Labelled): boolean {
  return !hasLabels(a) || !hasLabels(b) || a.settings.labels.some((label) => b.settings.labels.includes(label));
}
