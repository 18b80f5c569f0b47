import { memoize } from "../../base/memoize.ts";
import type { Soup } from "../scene/flatten.ts";

/** A closed, inward-facing mesh with more triangles than this is taken for an indoor level. */
const MAX_PROP_TRIANGLES = 1000;
/** So is one that spans more than this share of the level's ground plan. */
const MAX_PROP_SHARE = 0.25;

/** The soup with inside-out props, which mirroring leaves in many levels, turned so as not to pass for rooms. */
export function turnPropsOutward(soup: Soup): Soup {
  const { parts, bounds } = soup;
  const planArea = (bounds.max.x - bounds.min.x) * (bounds.max.z - bounds.min.z);
  let { indices } = soup;
  parts.forEach(({ firstTriangle }, part) => {
    const start = firstTriangle * 3;
    const end = (parts.at(part + 1)?.firstTriangle ?? indices.length / 3) * 3;
    const corners = soup.indices.subarray(start, end);
    if (corners.length > MAX_PROP_TRIANGLES * 3) return;
    const { volume, shadow } = measureSolid(soup.positions, corners);
    if (volume >= 0 || shadow > planArea * MAX_PROP_SHARE || !isClosed(soup.positions, corners)) return;
    if (indices === soup.indices) indices = indices.slice();
    indices.subarray(start, end).reverse();
  });
  return { ...soup, indices };
}

/** For a closed mesh: its volume, negative if it faces inward, and about the area that it covers. */
function measureSolid(p: Soup["positions"], corners: Uint32Array): { volume: number; shadow: number } {
  let volume = 0;
  let shadow = 0;
  for (let at = 0; at < corners.length; at += 3) {
    const a = corners[at] * 3;
    const b = corners[at + 1] * 3;
    const c = corners[at + 2] * 3;
    const area = ((p[b + 2] - p[a + 2]) * (p[c] - p[a]) - (p[b] - p[a]) * (p[c + 2] - p[a + 2])) / 2;
    volume += (area * (p[a + 1] + p[b + 1] + p[c + 1])) / 3;
    shadow += Math.max(area, 0);
  }
  return { volume, shadow };
}

/** Whether each edge is run once each way. Vertices are matched by position, as exporters split them at seams. */
export function isClosed(positions: Soup["positions"], corners: Uint32Array): boolean {
  const numbers = new Map<string, number>();
  const numberVertex = memoize((vertex: number): number => {
    const place = `${positions[3 * vertex]} ${positions[3 * vertex + 1]} ${positions[3 * vertex + 2]}`;
    if (!numbers.has(place)) numbers.set(place, numbers.size);
    return numbers.get(place) as number;
  });
  const points = corners.map(numberVertex);
  const findNext = (at: number): number => points[at % 3 === 2 ? at - 2 : at + 1];
  const edges = new Set<number>();
  for (let at = 0; at < points.length; at++) edges.add(points[at] * numbers.size + findNext(at));
  return points.every((point, at) => edges.has(findNext(at) * numbers.size + point));
}
