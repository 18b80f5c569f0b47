// Which outlines lie on which polygons, and whether a route meets any.

import { copyVec3, emptyBox, type Vec3, vec3 } from "../../../base/vector.ts";
import type { CharacterSettings } from "../../../character/settings.ts";
import { clampToPolygon, findPolygons, setHeight } from "../locate.ts";
import type { NavigationLink, NavMesh } from "../mesh.ts";
import { advanceCorner, type Corner, copyCorner, createCorner, passLink, type Route } from "../paths/route.ts";
import { crosses, isClear, type Outline } from "./outline.ts";

export interface Layer {
  readonly outlines: readonly Outline[];
  /** By id: those on each polygon, or near it. */
  readonly byPolygon: Map<number, readonly Outline[]>;
}

/** Radii round a polygon that count as near it. A body may be this far out of the one that its corridor has. */
const NEAR = 4;
/** Heights by which the mesh may be above the real floor, or a floor slope away under an outline. */
const ROUGHNESS = 0.15;
const NO_OUTLINES: readonly Outline[] = [];

const around = /* @__PURE__ */ emptyBox();
const spot = vec3();
const behind = /* @__PURE__ */ createCorner();
const ahead = /* @__PURE__ */ createCorner();

/** By place, so that the order of adding them changes no path. */
function compare(a: Outline, b: Outline): number {
  return a.centre.x - b.centre.x || a.centre.z - b.centre.z || a.halfX - b.halfX || a.halfZ - b.halfZ || a.sin - b.sin;
}

/** Lays outlines on a mesh, on top of those of `under`. */
export function layOutlines(
  mesh: NavMesh,
  outlines: Outline[],
  { radius, height }: CharacterSettings,
  under: Layer | null = null,
): Layer {
  const byPolygon = new Map(under?.byPolygon);
  for (const outline of outlines.sort(compare)) {
    const { centre, cos, sin, halfX, halfZ, low, high } = outline;
    const x = Math.abs(cos) * halfX + Math.abs(sin) * halfZ + NEAR * radius;
    const z = Math.abs(sin) * halfX + Math.abs(cos) * halfZ + NEAR * radius;
    copyVec3(around.min, vec3(centre.x - x, low, centre.z - z));
    copyVec3(around.max, vec3(centre.x + x, high + ROUGHNESS * height, centre.z + z));
    for (const polygon of findPolygons(mesh.near, mesh, around)) {
      const { y } = setHeight(clampToPolygon(spot, polygon, centre), polygon);
      if (y > low && y < around.max.y) byPolygon.set(polygon.id, [...(byPolygon.get(polygon.id) ?? []), outline]);
    }
  }
  return { outlines: [...(under?.outlines ?? []), ...outlines], byPolygon };
}

export function findOutlines({ byPolygon }: Layer, polygon: number): readonly Outline[] {
  return byPolygon.get(polygon) ?? NO_OUTLINES;
}

/** Whether a link goes through an outline. A ladder climbs all at once, so no height is read off its line. */
export function isLinkShut({ outlines }: Layer, { start, end }: NavigationLink): boolean {
  const [least, most] = [Math.min(start.y, end.y), Math.max(start.y, end.y)];
  return outlines.some((it) => it.low < most && it.high > least && crosses(it, start, end));
}

/** Whether the taut line of a route, from a place on it, goes through an outline. */
export function meetsOutline(layer: Layer, mesh: NavMesh, route: Route, from: Corner): boolean {
  const isShut = (polygon: number, to: Readonly<Vec3>): boolean =>
    !isClear(findOutlines(layer, polygon), behind.point, to);
  for (copyCorner(ahead, from); ahead.kind !== "end"; ) {
    copyCorner(behind, ahead);
    if (ahead.kind === "link") {
      const { link } = mesh.portals[route.portals[ahead.left - 1]];
      if (link && isLinkShut(layer, link)) return true;
      passLink(ahead, mesh, route);
      continue;
    }
    advanceCorner(ahead, mesh, route);
    if (isShut(behind.polygon, ahead.point)) return true;
    for (let at = ahead.left; at < behind.left; at++) {
      if (isShut(mesh.portals[route.portals[at]].to.id, ahead.point)) return true;
    }
  }
  return false;
}
