// A rebuild numbers polygons and portals afresh. This matches old ids with new, so that paths far from a change survive it.

import type { Box } from "../../../base/vector.ts";
import { type NavMesh, NONE, type Portal } from "../mesh.ts";
import type { Navigation } from "../navigation.ts";
import type { Corridor } from "../paths/corridor.ts";
import type { Places } from "./bake.ts";
import { JOIN_COST, type Work } from "./work.ts";

export interface Renumbering {
  /** The version that the old ids belong to. */
  readonly version: number;
  /** For each old id, the new one, or NONE if it was rebuilt. */
  readonly polygons: Int32Array;
  readonly portals: Int32Array;
  /** Whatever came or went. */
  readonly changes: readonly Box[];
}

function findNewId(ways: readonly Portal[], { edge, link }: Portal, to: number): number {
  for (const way of ways) if (way.to.id === to && way.edge === edge && way.link === link) return way.id;
  return NONE;
}

export function* matchMeshes(old: Navigation, mesh: NavMesh, rebuilt: Places, changes: Box[]): Work<Renumbering> {
  const polygons = new Int32Array(old.mesh.polygons.length).fill(NONE);
  const portals = new Int32Array(old.mesh.portals.length).fill(NONE);
  for (const [key, before] of old.mesh.byTile) {
    if (rebuilt.has(key)) continue;
    const after = mesh.byTile.get(key) ?? [];
    for (let i = 0; i < after.length; i++) polygons[before[i].id] = after[i].id;
    yield 0;
  }
  for (const [key, before] of old.mesh.byTile) {
    if (rebuilt.has(key)) continue;
    for (const polygon of before) {
      const ways = mesh.polygons[polygons[polygon.id]].portals;
      for (const portal of polygon.portals) portals[portal.id] = findNewId(ways, portal, polygons[portal.to.id]);
    }
    yield JOIN_COST;
  }
  return { version: old.version, polygons, portals, changes };
}

/** Carries a corridor over the last rebuild. Returns false, and leaves it to be lost, if any of its way was rebuilt. */
export function renumberCorridor({ renumbering, version }: Navigation, corridor: Corridor): boolean {
  if (renumbering?.version !== corridor.version || corridor.polygon === NONE) return false;
  const { polygons, portals } = renumbering;
  if (polygons[corridor.polygon] === NONE || corridor.portals.some((id) => portals[id] === NONE)) return false;
  corridor.polygon = polygons[corridor.polygon];
  for (const [i, id] of corridor.portals.entries()) corridor.portals[i] = portals[id];
  corridor.version = version;
  return true;
}
