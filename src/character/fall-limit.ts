// The height below which a body has fallen out of the world. Each end of a connection holds whichever streamed meshes
// it likes, so by default one counts only where the body stood on it or could land on it.

import { MAX_COORDINATE } from "../base/check.ts";
import { boxToLocal, type Pose, toLocal } from "../base/pose.ts";
import { UP, type UpFrame } from "../base/up.ts";
import { type Box, boxesTouch, copyVec3, dot, emptyBox, isSameVec3, padBox, type Vec3, vec3 } from "../base/vector.ts";
import { findInIndex, findLowest } from "../collision/box-index.ts";
import { findExtent, type Scene } from "../collision/scene.ts";
import type { Stage } from "./stage.ts";

/** Metres under the lowest mesh at which a body has fallen out, by default. */
const FALL_DEPTH = 20;
/** Metres round a point within which a mesh counts as being there. */
const NEAR = 1;

const column = emptyBox();
const turned = emptyBox();
/** `FALL_DEPTH` over the body, in its frame. */
const overhead = vec3();

function turnBox(box: Box, frame: Pose | null, sense = 1): Box {
  return frame ? boxToLocal(turned, box, frame, sense) : box;
}

function turnPoint(out: Vec3, point: Readonly<Vec3>, frame: Pose | null): Vec3 {
  return frame ? toLocal(out, point, frame) : copyVec3(out, point);
}

/** The bottom of the lowest still mesh that comes near a point, or within `depth` metres under it or `rise` over it. */
function findBottom({ still }: Scene, frame: Pose | null, point: Readonly<Vec3>, depth: number, rise: number): number {
  turnPoint(column.min, point, frame).y -= depth;
  turnPoint(column.max, point, frame).y += rise;
  let bottom = Infinity;
  for (let i = findInIndex(still, turnBox(padBox(column, column, NEAR), frame, -1)); i-- > 0; ) {
    const box = turnBox(still.near[i].reach, frame);
    if (still.near[i].source.triangleCount && boxesTouch(box, column)) bottom = Math.min(bottom, box.min.y);
  }
  return bottom;
}

/** The bottom of the lowest mesh. In a frame it has to be looked for, so any that is not over `overhead` will do. */
function findLowestMesh({ still, moving, byId }: Scene, frame: Pose | null): number {
  if (frame === null) return Math.min(findLowest(still), findLowest(moving));
  let lowest = Infinity;
  for (const mesh of byId.values()) {
    const extent = findExtent(mesh);
    if (extent) lowest = Math.min(lowest, turnBox(extent, frame).min.y);
    if (lowest <= overhead.y) break;
  }
  return lowest;
}

/**
 * Whether a body at `position`, which last stood at `anchor`, is under the world's fall limit. The game's own limit is
 * along the world's up. The default is along the body's, whose `frame` is null if that is +y.
 */
export function isUnderFallLimit(
  stage: Stage,
  frame: UpFrame | null,
  position: Readonly<Vec3>,
  anchor: Readonly<Vec3>,
): boolean {
  const { scene, fixedFallLimit, up } = stage;
  if (fixedFallLimit !== null) {
    if (dot(position, up) < fixedFallLimit) return true;
    // One who falls another way would never reach it.
    if (fixedFallLimit === -Infinity || isSameVec3(frame?.up ?? UP, up)) return false;
  }
  turnPoint(overhead, position, frame).y += FALL_DEPTH;
  const lowest = findLowestMesh(scene, frame);
  if (overhead.y >= lowest || findBottom(scene, frame, position, MAX_COORDINATE, 0) < Infinity) return false;
  // With only streamed meshes, one who has yet to land has no limit but that of what it was put over, or under.
  const range = lowest < Infinity ? 0 : MAX_COORDINATE;
  const bottom = Math.min(lowest, findBottom(scene, frame, anchor, range, range));
  return overhead.y < bottom && bottom < Infinity;
}
