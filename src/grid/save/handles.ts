// Which walkers a save was made from, so that a restore brings back the same handles with their `userData`. Nothing can
// tell when a game has dropped a string, so a grid remembers a fixed number of saves.
import { createHash, hashBytes, hashToText } from "../../base/hash.ts";
import type { Grid, Walker } from "../types.ts";

export const REMEMBERED_SAVES = 32;

function digestSave(text: string): string {
  return hashToText(hashBytes(createHash(), new TextEncoder().encode(text.trim())));
}

/** Remembers that `text` is a save of the walkers that the grid has now, and forgets the save that was used longest ago. */
export function keepWalkers({ savedWalkers, walkers }: Grid, text: string): void {
  const digest = digestSave(text);
  savedWalkers.delete(digest);
  savedWalkers.set(digest, walkers.slice());
  const [oldest] = savedWalkers.keys();
  if (savedWalkers.size > REMEMBERED_SAVES) savedWalkers.delete(oldest);
}

/** By id, the handles to restore a save into: those that it was made from, or else those on the grid. */
export function findSavedWalkers({ savedWalkers, walkers }: Grid, text: string): Map<number, Walker> {
  return new Map((savedWalkers.get(digestSave(text)) ?? walkers).map((walker) => [walker.id, walker]));
}
