// The box round a tilted one holds several times its ground. Leaving out the leaves of a tree that lie beside the tilted
// box saves up to an eighth of a tilted step.

import { boxToLocal, type Pose, rotateVec3 } from "../base/pose.ts";
import { type Box, emptyBox, MAX_X, MAX_Y, MAX_Z, MIN_X, MIN_Y, MIN_Z, type Vec3, vec3 } from "../base/vector.ts";

/** The space between two planes. Its middle along the normal is doubled, as a box's is below. */
interface Slab {
  readonly normal: Vec3;
  middle: number;
  width: number;
}

/** A box to search, and perhaps two slabs that hold all that is wanted of it. */
export interface Shaft extends Box {
  readonly slabs?: readonly [Slab, Slab];
}

const AXES = [vec3(1, 0, 0), vec3(0, 0, 1)];
const createSlab = (): Slab => ({ normal: vec3(), middle: 0, width: 0 });
const shaft: Required<Shaft> = { ...emptyBox(), slabs: [createSlab(), createSlab()] };

/** What holds a box of a frame, in the world. The next call overwrites it. */
export function toShaft(box: Box, frame: Pose): Shaft {
  const { min, max } = box;
  for (let i = 0; i < AXES.length; i++) {
    const slab = shaft.slabs[i];
    rotateVec3(slab.normal, AXES[i], frame.rotation);
    slab.middle = i ? max.z + min.z : max.x + min.x;
    slab.width = i ? max.z - min.z : max.x - min.x;
  }
  return boxToLocal(shaft, box, frame, -1);
}

/** Whether the box that is packed at `at` lies wholly outside a slab. */
export function isBeside({ normal: { x, y, z }, middle, width }: Slab, bounds: Float32Array, at: number): boolean {
  const minX = bounds[at + MIN_X];
  const minY = bounds[at + MIN_Y];
  const minZ = bounds[at + MIN_Z];
  const maxX = bounds[at + MAX_X];
  const maxY = bounds[at + MAX_Y];
  const maxZ = bounds[at + MAX_Z];
  const apart = (minX + maxX) * x + (minY + maxY) * y + (minZ + maxZ) * z - middle;
  return (
    Math.abs(apart) > width + (maxX - minX) * Math.abs(x) + (maxY - minY) * Math.abs(y) + (maxZ - minZ) * Math.abs(z)
  );
}
