// Puts a draft into the mesh that paths use. The result is what a new bake would assemble, but for its ids: all that
// is far from the change is left just as it is.

import { isSameVec3 } from "../../../../base/vector.ts";
import { type NavigationLink, type NavMesh, NONE, type Polygon, type Portal } from "../../mesh.ts";
import { placeLink } from "../assemble.ts";
import type { Places } from "../places.ts";
import type { Profile } from "../profile.ts";
import { JOIN_COST, LOOK_COST, type Work } from "../work.ts";
import type { Moves } from "./renumber.ts";

/** All that is to change, so that it can be done in one short step. */
export interface Splice {
  readonly draft: NavMesh;
  /** The places that have new polygons, and those whose polygons may have new ways out. */
  readonly changed: Places;
  readonly zone: Places;
  /** For each polygon in the zone. A way that was there before has its old id, and the others have NONE. */
  readonly ways: Map<Polygon, Portal[]>;
}

const LINKS_A_STEP = 32;

function isSameLink(a: NavigationLink | null, b: NavigationLink | null): boolean {
  return a && b ? a.kind === b.kind && isSameVec3(a.start, b.start) && isSameVec3(a.end, b.end) : a === b;
}

/** `links` must have, in order, all that start in the zone. */
export function* planSplice(
  mesh: NavMesh,
  { draft, changed, zone }: Omit<Splice, "ways">,
  links: readonly NavigationLink[],
  profile: Profile,
): Work<Splice> {
  const ways: Splice["ways"] = new Map();
  const resolve = ({ id }: Polygon): Polygon => mesh.polygons[id] ?? draft.polygons[id];
  function addWay({ edge, left, right, link, ...ends }: Portal): void {
    const [from, to] = [resolve(ends.from), resolve(ends.to)];
    const own = ways.get(from);
    const isSame = (it: Portal): boolean =>
      it.to === to && it.edge === edge && isSameLink(it.link, link) && !own?.some(({ id }) => id === it.id);
    const id = from.id < mesh.polygons.length ? (from.portals.find(isSame)?.id ?? NONE) : NONE;
    own?.push({ id, from, to, edge, left, right, link });
  }
  for (const key of zone.keys()) {
    for (const polygon of draft.byTile.get(key) ?? []) {
      ways.set(resolve(polygon), []);
      for (const portal of polygon.portals) if (!portal.link) addWay(portal);
    }
    yield JOIN_COST;
  }
  for (const [done, link] of links.entries()) {
    const portal = placeLink(draft, link, profile);
    if (portal) addWay(portal);
    if (done % LINKS_A_STEP === 0) yield LOOK_COST;
  }
  return { draft, changed, zone, ways };
}

/** Takes items out of a list in which each lies at its id, and fills the holes with the last ones. */
function removeAll(list: { id: number }[], ids: readonly number[]): Map<number, number> {
  const moves = new Map(ids.map((id) => [id, NONE]));
  const length = list.length - ids.length;
  const holes = ids.filter((id) => id < length);
  for (const item of list.splice(length)) {
    if (moves.has(item.id)) continue;
    const hole = holes.pop() as number;
    moves.set(item.id, hole);
    list[hole] = Object.assign(item, { id: hole });
  }
  return moves;
}

/** Changes the records of `mesh`, and returns the mesh that they now make, with what became of their ids. */
export function applySplice(mesh: NavMesh, { draft, changed, zone, ways }: Splice): { mesh: NavMesh; moves: Moves } {
  const { polygons, portals } = mesh;
  const count = polygons.length;
  const dropped = [...changed.keys()].flatMap((key) => mesh.byTile.get(key) ?? []);
  const closed = dropped.flatMap((polygon) => polygon.portals);
  for (const [polygon, own] of ways) {
    const isOld = polygon.id < count;
    for (const portal of own) {
      if (portal.id === NONE) portal.id = portals.length;
      portals[portal.id] = portal;
    }
    for (const portal of polygon.portals) if (isOld && portals[portal.id] === portal) closed.push(portal);
    polygon.portals = own;
    polygon.walls = draft.polygons[polygon.id].walls;
    polygon.nearWalls = null;
    polygon.nearBrinks = null;
  }
  for (const polygon of draft.polygons.slice(count)) polygons.push(polygon);
  for (const key of zone.keys()) {
    const originals = changed.has(key) ? undefined : mesh.byTile.get(key);
    if (originals) draft.byTile.set(key, originals);
  }
  const listIds = (items: readonly { id: number }[]): number[] => items.map(({ id }) => id);
  const moves = { polygons: removeAll(polygons, listIds(dropped)), portals: removeAll(portals, listIds(closed)) };
  return { mesh: { ...mesh, byTile: draft.byTile }, moves };
}
