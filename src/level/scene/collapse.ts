// Games and modellers hide a thing by scaling it to nothing, or to nearly nothing.

import type { Matrix } from "../../base/matrix.ts";
import { type Box, cross, dot, subtractVec3, vec3 } from "../../base/vector.ts";

/** Metres. */
const MAX_WIDTH = 0.005;
/** A scale of a thousandth, however it was rounded. What is modelled small is not hidden. */
const MAX_SHARE = 0.00101;

/** Whether a transform shrinks what is in a box to a point or a line. What it only flattens is still there. */
export function isCollapsed({ min, max }: Box, m: Matrix): boolean {
  const { x, y, z } = subtractVec3(vec3(), max, min);
  const ownWidth = x + y + z - Math.max(x, y, z) - Math.min(x, y, z);
  const edges = [x, y, z].map((size, axis) => vec3(size * m[4 * axis], size * m[4 * axis + 1], size * m[4 * axis + 2]));
  const faces = edges.map((edge, axis) => cross(vec3(), edge, edges[(axis + 1) % 3]));
  const [length, area] = [edges, faces].map((list) => Math.sqrt(Math.max(...list.map((it) => dot(it, it)))));
  return ownWidth > 0 && area <= length * Math.min(MAX_WIDTH, MAX_SHARE * ownWidth);
}
