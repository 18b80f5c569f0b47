// The walls that a horizontal cut through a level meets.
import { atan2 } from "../../base/trig.ts";
import { type Vec3, vec3 } from "../../base/vector.ts";
import type { Soup } from "../scene/flatten.ts";
import { listRunsIn } from "./runs.ts";

const LOOKS = 16;
/** The share of looks all round that meet a wall, from inside a place that is walled in. */
const ENCLOSED = 0.75;

/** x and z of both ends of each line along which a triangle crosses a height. */
export function cutWalls(soup: Soup, height: number): number[] {
  const { positions: p, indices } = soup;
  const ends: number[] = [];
  const cutEdge = (a: number, b: number): void => {
    const share = (height - p[a + 1]) / (p[b + 1] - p[a + 1]);
    ends.push(p[a] + (p[b] - p[a]) * share, p[a + 2] + (p[b + 2] - p[a + 2]) * share);
  };
  const plane = { min: vec3(-Infinity, height, -Infinity), max: vec3(Infinity, height, Infinity) };
  for (const { start, end } of listRunsIn(soup, plane)) {
    for (let at = start; at < end; at += 3) {
      const a = 3 * indices[at];
      const b = 3 * indices[at + 1];
      const c = 3 * indices[at + 2];
      const isALow = p[a + 1] < height;
      const isBLow = p[b + 1] < height;
      const isCLow = p[c + 1] < height;
      if (isALow !== isBLow) cutEdge(a, b);
      if (isBLow !== isCLow) cutEdge(b, c);
      if (isCLow !== isALow) cutEdge(c, a);
    }
  }
  return ends;
}

/** Whether there are walls in most directions from an eye, however far off. */
export function isEnclosed(soup: Soup, eye: Vec3): boolean {
  const ends = cutWalls(soup, eye.y);
  const lookAt = (at: number): number =>
    (LOOKS * atan2(ends[at + 1] - eye.z, ends[at] - eye.x)) / (2 * Math.PI) + LOOKS;
  const blocked = new Set<number>();
  for (let at = 0; at < ends.length && blocked.size < ENCLOSED * LOOKS; at += 4) {
    const [start, end] = [lookAt(at), lookAt(at + 2)];
    const low = Math.min(start, end);
    const high = Math.max(start, end);
    // A wall hides the shorter way round between its ends.
    const [from, to] = high - low <= LOOKS / 2 ? [low, high] : [high, low + LOOKS];
    for (let look = Math.ceil(from); look <= to; look++) blocked.add(look % LOOKS);
  }
  return blocked.size >= ENCLOSED * LOOKS;
}
