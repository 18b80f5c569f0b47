// A tile notes how each of its trials turned out. A rebuild then chooses its links just as a bake would, and so gets
// the same ones, but simulates only the trials that are new or near a change.
import { createHash, hashNumbers } from "../../../base/hash.ts";
import { type Box, boxesTouch, emptyBox, growBox, padBox, type Vec3, vec3 } from "../../../base/vector.ts";
import type { Work } from "../bake/work.ts";
import { type NavigationLink, NONE, type Tile } from "../mesh.ts";

export interface Trials {
  /** How those of the tile's last bake turned out, by name. */
  readonly past: Map<number, NavigationLink | null>;
  /** The boxes of what has changed since, grown by as far as a body may stray from the line of a link. */
  readonly changes: readonly Box[];
  /** What the tile is to hold. */
  readonly results: { readonly links: NavigationLink[]; readonly trials: number[] };
}

/** With no `changes`, nothing is taken from the past. `stray` is in metres. */
export function beginTrials({ links, trials = [] }: Tile, changes: readonly Box[] | undefined, stray: number): Trials {
  const past: Trials["past"] = new Map();
  for (let at = 0; changes && at < trials.length; at += 2) past.set(trials[at], links[trials[at + 1]] ?? null);
  const grown = changes?.map((box) => padBox(emptyBox(), box, stray)) ?? [];
  return { past, changes: grown, results: { links: [], trials: [] } };
}

function isNearChange({ changes }: Trials, points: readonly Vec3[]): boolean {
  const column = emptyBox();
  for (const { x, z } of points) for (const y of [-Infinity, Infinity]) growBox(column, vec3(x, y, z));
  return changes.some((change) => boxesTouch(column, change));
}

/** Does a trial, unless its result is known, and notes that. `points` must tell it from all others, and span its way. */
export function* runTrial(
  trials: Trials,
  points: readonly Vec3[],
  trial: Work<NavigationLink | null>,
): Work<NavigationLink | null> {
  const { past, results } = trials;
  const name = points.reduce((hash, { x, y, z }) => hashNumbers(hash, [x, y, z]), createHash()).high;
  const known = past.get(name);
  const link = known === undefined || isNearChange(trials, points) ? yield* trial : known;
  results.trials.push(name, link ? results.links.push(link) - 1 : NONE);
  return link;
}

/** Gives a tile the links that were proved, and the notes. */
export function endTrials({ results }: Trials, tile: Tile): void {
  tile.links = results.links;
  if (results.trials.length > 0) tile.trials = results.trials;
  else delete tile.trials;
}
