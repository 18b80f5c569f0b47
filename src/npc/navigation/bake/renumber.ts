// A rebuild drops some ids of polygons and portals, and moves a few. Paths far from the change survive it.

import type { Box } from "../../../base/vector.ts";
import { NONE } from "../mesh.ts";
import type { Navigation } from "../navigation.ts";
import type { Corridor } from "../paths/corridor.ts";

/** For each id that did not stay, the new one, or NONE if it was dropped. */
export type Moves = Record<"polygons" | "portals", ReadonlyMap<number, number>>;

export interface Renumbering extends Moves {
  /** The edition that the old ids belong to. */
  readonly edition: number;
  /** Whatever came or went. */
  readonly changes: readonly Box[];
}

/** Carries a corridor over the last rebuild. Returns false, and leaves it to be lost, if any of its way was rebuilt. */
export function renumberCorridor({ renumbering, edition }: Navigation, corridor: Corridor): boolean {
  if (renumbering?.edition !== corridor.version) return false;
  const polygon = renumbering.polygons.get(corridor.polygon) ?? corridor.polygon;
  const portals = corridor.portals.map((id) => renumbering.portals.get(id) ?? id);
  if (polygon === NONE || portals.includes(NONE)) return false;
  Object.assign(corridor.portals, portals);
  Object.assign(corridor, { polygon, version: edition });
  return true;
}
