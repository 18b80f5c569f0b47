import type { Box } from "../../base/vector.ts";
import type { Soup } from "../scene/flatten.ts";
import { highest, lowest } from "./grid.ts";
import { listRunsIn } from "./runs.ts";

/** Whether any triangle enters the box. A few plain scans cost less than building a tree for them. */
export function touchesBox(soup: Soup, box: Box): boolean {
  return listRunsIn(soup, box).some(({ start, end }) => entersBox(soup, start, end, box));
}

function entersBox(soup: Soup, start: number, end: number, { min, max }: Box): boolean {
  const low = [min.x, min.y, min.z];
  const high = [max.x, max.y, max.z];
  const { positions, indices } = soup;
  const isApart = (at: number, axis: number): boolean =>
    highest(soup, at, axis) <= low[axis] || lowest(soup, at, axis) >= high[axis];

  for (let at = start; at < end; at += 3) {
    if (isApart(at, 0) || isApart(at, 2) || isApart(at, 1)) continue;
    let polygon = [...indices.subarray(at, at + 3)].map((vertex) => [
      ...positions.subarray(vertex * 3, vertex * 3 + 3),
    ]);
    for (let axis = 0; axis < 3; axis++) {
      polygon = clip(polygon, (point) => point[axis] - low[axis]);
      polygon = clip(polygon, (point) => high[axis] - point[axis]);
    }
    if (polygon.length > 0) return true;
  }
  return false;
}

/** The part of a polygon where `depth` is not negative. */
function clip(polygon: number[][], depth: (point: number[]) => number): number[][] {
  return polygon.flatMap((from, index) => {
    const to = polygon[(index + 1) % polygon.length];
    const kept = depth(from) >= 0 ? [from] : [];
    if (depth(from) >= 0 === depth(to) >= 0) return kept;
    const share = depth(from) / (depth(from) - depth(to));
    return [...kept, from.map((value, axis) => value + (to[axis] - value) * share)];
  });
}
