// The ways out of polygons, packed into one array. A search's time goes in waiting for memory, and records lie
// scattered. A polygon is packed when a search first comes to it, so a rebuild costs nothing here.

import { writeVec3 } from "../../../base/vector.ts";
import { isSameFloor, type NavMesh, type Polygon } from "../mesh.ts";
import type { Navigation } from "../navigation.ts";

export interface Exits {
  /** That of the navigation. */
  readonly edition: number;
  /** By polygon id: where its record starts, or 0 if it has none yet. */
  readonly starts: Int32Array;
  data: Float64Array;
  length: number;
}

/** A polygon's record: what a metre of it costs, where the record ends, and then an exit for each portal. */
export const COST = 0;
export const END = 1;
export const FIRST_EXIT = 2;
/** An exit. It is plain if it leads on foot to the same kind of floor, which is no belt. */
export const TO = 0;
export const PORTAL = 1;
export const IS_PLAIN = 2;
export const LEFT = 3;
export const RIGHT = 6;
export const EXIT = 9;

const packed: WeakMap<NavMesh, Exits> = /* @__PURE__ */ new WeakMap();

export function findExits({ mesh, edition }: Navigation): Exits {
  let exits = packed.get(mesh);
  if (exits?.edition !== edition) {
    exits = { edition, starts: new Int32Array(mesh.polygons.length), data: new Float64Array(), length: 1 };
    packed.set(mesh, exits);
  }
  return exits;
}

/** Returns where its record starts. It may replace `exits.data`. */
export function packPolygon(exits: Exits, polygon: Polygon): number {
  const { id, cost, belt, portals } = polygon;
  const start = exits.length;
  exits.length += FIRST_EXIT + EXIT * portals.length;
  if (exits.length > exits.data.length) {
    const old = exits.data;
    exits.data = new Float64Array(2 * exits.length);
    exits.data.set(old);
  }
  const { data } = exits;
  data[start + COST] = cost;
  data[start + END] = exits.length;
  for (let i = 0, at = start + FIRST_EXIT; i < portals.length; i++, at += EXIT) {
    const portal = portals[i];
    data[at + TO] = portal.to.id;
    data[at + PORTAL] = portal.id;
    data[at + IS_PLAIN] = Number(!portal.link && !belt && isSameFloor(polygon, portal.to));
    writeVec3(data, at + LEFT, portal.left);
    writeVec3(data, at + RIGHT, portal.right);
  }
  exits.starts[id] = start;
  return start;
}
