// Which parts of space are loaded: boxes painted over one another, of which the latest counts. A box holds its lower
// faces and not its upper ones, so chunks that share a face leave no gap and do not overlap.

import { compareIds } from "../../base/keys.ts";
import { AXES, type Box, boxHolds, emptyBox, padBox } from "../../base/vector.ts";
import { addToIndex, type BoxIndex, createBoxIndex, findInIndex, removeFromIndex } from "../../collision/box-index.ts";

export interface Region {
  /** Rises with each one that is painted. */
  readonly id: number;
  readonly reach: Box;
  readonly isLoaded: boolean;
}

/** Space that no region holds is loaded. */
export interface RegionMap {
  readonly index: BoxIndex<Region>;
  /** Rises with each change. */
  version: number;
}

export function createRegionMap(): RegionMap {
  return { index: createBoxIndex(), version: 0 };
}

function overlaps({ min, max }: Box, { min: low, max: high }: Box): boolean {
  return min.x < high.x && max.x > low.x && min.y < high.y && max.y > low.y && min.z < high.z && max.z > low.z;
}

/** Whether the first `count` regions leave all of a box as `isLoaded` says. The box is cut up and put back meanwhile. */
function isPaintedOver(box: Box, isLoaded: boolean, regions: readonly Region[], count: number): boolean {
  let top = count - 1;
  while (top >= 0 && !overlaps(regions[top].reach, box)) top--;
  if (top < 0) return isLoaded;
  const { reach } = regions[top];
  if (regions[top].isLoaded !== isLoaded) return false;
  if (boxHolds(reach, box)) return true;

  const { min, max } = box;
  for (const axis of AXES) {
    const low = min[axis];
    const high = max[axis];
    const face = reach.min[axis] > low ? reach.min[axis] : reach.max[axis];
    if (face >= high) continue;
    max[axis] = face;
    const isLowerHalf = isPaintedOver(box, isLoaded, regions, top + 1);
    max[axis] = high;
    min[axis] = face;
    const isWhole = isLowerHalf && isPaintedOver(box, isLoaded, regions, top + 1);
    min[axis] = low;
    return isWhole;
  }
  return true;
}

/** Whether all of a box is loaded, or with `isLoaded` false, none of it. */
export function isWholly({ index }: RegionMap, box: Box, isLoaded: boolean): boolean {
  return isPaintedOver(box, isLoaded, index.near, findInIndex(index, box));
}

/** Oldest first. */
export function listRegions({ index }: RegionMap): Region[] {
  return index.items.toSorted(compareIds);
}

export function setRegions(map: RegionMap, regions: readonly Omit<Region, "id">[]): void {
  for (const region of listRegions(map)) removeFromIndex(map.index, region);
  map.version++;
  for (const region of regions) addToIndex(map.index, { ...region, id: ++map.version });
}

/** Keeps only regions that show, so a world that is loaded and unloaded for ever takes no more memory. */
export function paintRegion(map: RegionMap, box: Box, isLoaded: boolean): void {
  const { index } = map;
  const reach = padBox(emptyBox(), box, 0);
  const count = findInIndex(index, reach);
  for (const region of index.near.slice(0, count)) {
    if (boxHolds(reach, region.reach)) removeFromIndex(index, region);
  }
  map.version++;
  if (!isWholly(map, reach, isLoaded)) addToIndex(index, { id: map.version, reach, isLoaded });
}
