// Takes triangles from the world's frame to that of a body whose up is not +y.

import type { Quat } from "../base/pose.ts";
import type { Box } from "../base/vector.ts";
import { OFFSETS } from "./tree.ts";
import { A, C, MESH, ONE_WAY, RECORD, reserveRecord, TRIANGLE, type TriangleList } from "./triangle-list.ts";

/**
 * Of the corners in `from` that start at `first`, appends those that may touch a box once the inverse of `rotation` has
 * turned them. If `from` is `list` itself, they are replaced. A world box round a tilted one holds many more.
 */
export function appendTurned(
  list: TriangleList,
  from: TriangleList,
  first: number,
  { x, y, z, w }: Quat,
  { min, max }: Box,
): void {
  const { data: source, end } = from;
  const { x: minX, y: minY, z: minZ } = min;
  const { x: maxX, y: maxY, z: maxZ } = max;
  const xx = 1 - 2 * (y * y + z * z);
  const xy = 2 * (x * y + w * z);
  const xz = 2 * (x * z - w * y);
  const yx = 2 * (x * y - w * z);
  const yy = 1 - 2 * (x * x + z * z);
  const yz = 2 * (y * z + w * x);
  const zx = 2 * (x * z + w * y);
  const zy = 2 * (y * z - w * x);
  const zz = 1 - 2 * (x * x + y * y);
  if (from === list) list.end = first;
  for (let record = first & OFFSETS; record < end; record += RECORD) {
    const at = reserveRecord(list);
    const { data } = list;
    // A bit for each side of the box that all corners so far are beyond.
    let beyond = 63;
    for (let corner = A; corner <= C; corner += 3) {
      const px = source[record + corner];
      const py = source[record + corner + 1];
      const pz = source[record + corner + 2];
      const tx = xx * px + xy * py + xz * pz;
      const ty = yx * px + yy * py + yz * pz;
      const tz = zx * px + zy * py + zz * pz;
      data[at + corner] = tx;
      data[at + corner + 1] = ty;
      data[at + corner + 2] = tz;
      beyond &=
        +(tx < minX) |
        (+(tx > maxX) << 1) |
        (+(ty < minY) << 2) |
        (+(ty > maxY) << 3) |
        (+(tz < minZ) << 4) |
        (+(tz > maxZ) << 5);
    }
    data[at + MESH] = source[record + MESH];
    data[at + TRIANGLE] = source[record + TRIANGLE];
    data[at + ONE_WAY] = source[record + ONE_WAY];
    list.end = at + RECORD * +(beyond === 0);
  }
}
