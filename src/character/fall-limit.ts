// The height below which a body has fallen out of the world. Each end of a connection holds whichever streamed meshes
// it likes, so by default one counts only where the body stood on it or could land on it.

import { copyVec3, emptyBox, padBox, type Vec3 } from "../base/vector.ts";
import { findInIndex, findLowest } from "../collision/box-index.ts";
import type { Scene } from "../collision/scene.ts";
import type { Stage } from "./stage.ts";

/** Metres under the lowest mesh at which a body has fallen out, by default. */
const FALL_DEPTH = 20;
/** Metres round a point within which a mesh counts as being there. */
const NEAR = 1;

const column = emptyBox();

/** The bottom of the lowest still mesh that comes near a point, or within `depth` metres under it or `rise` over it. */
function findBottom({ still }: Scene, point: Readonly<Vec3>, depth: number, rise: number): number {
  copyVec3(column.min, point).y -= depth;
  copyVec3(column.max, point).y += rise;
  let bottom = Infinity;
  for (let i = findInIndex(still, padBox(column, column, NEAR)); i-- > 0; ) {
    const mesh = still.near[i];
    if (mesh.source.triangleCount) bottom = Math.min(bottom, mesh.reach.min.y);
  }
  return bottom;
}

/** Whether a body at `position`, which last stood at `anchor`, is under the world's fall limit. */
export function isUnderFallLimit(stage: Stage, position: Readonly<Vec3>, anchor: Readonly<Vec3>): boolean {
  const { scene, fixedFallLimit } = stage;
  if (fixedFallLimit !== null) return position.y < fixedFallLimit;
  const height = position.y + FALL_DEPTH;
  const lowest = Math.min(findLowest(scene.still), findLowest(scene.moving));
  if (height >= lowest || findBottom(scene, position, Infinity, 0) < Infinity) return false;
  // With only streamed meshes, one who has yet to land has no limit but that of what it was put over, or under.
  const range = lowest < Infinity ? 0 : Infinity;
  const bottom = Math.min(lowest, findBottom(scene, anchor, range, range));
  return height < bottom && bottom < Infinity;
}
