// A rebuild drops some ids of polygons and portals, and moves a few. Paths far from the change survive it.

import type { Box } from "../../../../base/vector.ts";
import { NONE } from "../../mesh.ts";
import type { Navigation } from "../../navigation.ts";
import type { Corridor } from "../../paths/corridor.ts";

/** For each id that did not stay, the new one, or NONE if it was dropped. */
export type Moves = Record<"polygons" | "portals", ReadonlyMap<number, number>>;

export interface Renumbering extends Moves {
  /** The edition that the old ids belong to. */
  readonly edition: number;
  /** Whatever came or went. */
  readonly changes: readonly Box[];
}

/** Several may end between two ticks of a crowd. A path that is older than so many is searched for again. */
const MAX_REMEMBERED = 16;

export function noteRenumbering({ renumberings }: Navigation, renumbering: Renumbering): void {
  if (renumberings.push(renumbering) > MAX_REMEMBERED) renumberings.shift();
}

/** What the rebuilds since an edition did, in order. Empty if they are not known. */
export function listRenumberings({ renumberings }: Navigation, edition: number): Renumbering[] {
  const first = renumberings.findIndex((it) => it.edition === edition);
  return first < 0 ? [] : renumberings.slice(first);
}

/** Carries a corridor over rebuilds. Returns false, and leaves it to be lost, if any of its way was rebuilt. */
export function renumberCorridor({ edition }: Navigation, corridor: Corridor, since: readonly Renumbering[]): boolean {
  const follow = (kind: keyof Moves, first: number): number => since.reduce((id, it) => it[kind].get(id) ?? id, first);
  const polygon = follow("polygons", corridor.polygon);
  const portals = corridor.portals.map((id) => follow("portals", id));
  if (since.length === 0 || polygon === NONE || portals.includes(NONE)) return false;
  Object.assign(corridor.portals, portals);
  Object.assign(corridor, { polygon, version: edition });
  return true;
}
