// Boxes round runs of a soup's triangles. Those in a row lie close together, so a scan can skip most of a large level.
import { type Box, boxesTouch, vec3 } from "../../base/vector.ts";
import type { Soup } from "../scene/flatten.ts";

/** Places in `indices`. */
interface Run {
  readonly start: number;
  readonly end: number;
  readonly box: Box;
}

const RUN_CORNERS = 3 * 256;

const runsOf: WeakMap<Soup, Run[]> = /* @__PURE__ */ new WeakMap();

function measureRun({ positions, indices }: Soup, start: number): Run {
  const end = Math.min(start + RUN_CORNERS, indices.length);
  let [minX, minY, minZ] = [Infinity, Infinity, Infinity];
  let [maxX, maxY, maxZ] = [-Infinity, -Infinity, -Infinity];
  for (let at = start; at < end; at++) {
    const x = positions[3 * indices[at]];
    const y = positions[3 * indices[at] + 1];
    const z = positions[3 * indices[at] + 2];
    if (x < minX) minX = x;
    if (y < minY) minY = y;
    if (z < minZ) minZ = z;
    if (x > maxX) maxX = x;
    if (y > maxY) maxY = y;
    if (z > maxZ) maxZ = z;
  }
  return { start, end, box: { min: vec3(minX, minY, minZ), max: vec3(maxX, maxY, maxZ) } };
}

/** In order, the runs that may have a triangle in a box. */
export function listRunsIn(soup: Soup, box: Box): Run[] {
  const length = Math.ceil(soup.indices.length / RUN_CORNERS);
  const runs = runsOf.get(soup) ?? Array.from({ length }, (_, run) => measureRun(soup, run * RUN_CORNERS));
  runsOf.set(soup, runs);
  return runs.filter((run) => boxesTouch(run.box, box));
}
