// The ids of polygons and portals depend on the rebuilds that a mesh has had. So a saved corridor names them by their
// places in the order of tiles, which are the same for every mesh of that version.

import { type NavMesh, NONE } from "../mesh.ts";
import type { Navigation } from "../navigation.ts";
import type { Corridor } from "./corridor.ts";

/** For each number of one kind, that of the other. */
type Table = Record<"polygons" | "portals", Int32Array>;
type Tables = Record<"ids" | "places", Table>;

const known: WeakMap<NavMesh, Tables> = /* @__PURE__ */ new WeakMap();

function invert(ids: Int32Array): Int32Array {
  const places = new Int32Array(ids.length);
  for (let place = 0; place < ids.length; place++) places[ids[place]] = place;
  return places;
}

function makeTables(mesh: NavMesh): Tables {
  const ids = { polygons: new Int32Array(mesh.polygons.length), portals: new Int32Array(mesh.portals.length) };
  const count = { polygons: 0, portals: 0 };
  for (const polygons of mesh.byTile.values()) {
    for (const { id, portals } of polygons) {
      ids.polygons[count.polygons++] = id;
      for (const portal of portals) ids.portals[count.portals++] = portal.id;
    }
  }
  return { ids, places: { polygons: invert(ids.polygons), portals: invert(ids.portals) } };
}

function findTables(mesh: NavMesh): Tables {
  const tables = known.get(mesh) ?? makeTables(mesh);
  known.set(mesh, tables);
  return tables;
}

function translate(corridor: Corridor, { polygons, portals }: Table, version: number): Corridor {
  const polygon = polygons[corridor.polygon] ?? NONE;
  return { ...corridor, polygon, portals: corridor.portals.map((it) => portals[it]), version };
}

/** A path on another mesh is of no use, and is searched for again. */
function forgetPath(corridor: Corridor): Corridor {
  return { ...corridor, polygon: NONE, portals: [], version: 0 };
}

/** A shallow copy to save. */
export function storeCorridor(navigation: Navigation | null, corridor: Corridor): Corridor {
  if (corridor.version !== navigation?.edition) return forgetPath(corridor);
  return translate(corridor, findTables(navigation.mesh).places, navigation.version);
}

/** A shallow copy to follow, of one that was saved. */
export function reviveCorridor(navigation: Navigation | null, stored: Corridor): Corridor {
  if (stored.version !== navigation?.version) return forgetPath(stored);
  return translate(stored, findTables(navigation.mesh).ids, navigation.edition);
}
