// The keys that level files give to platforms, instances and volumes, which outlive a change of place or shape.
// Such a key is its node's name, and a point in its file, as "Door@48,0,16", unless that is the origin.
import type { Keyed } from "../../base/keys.ts";
import { type Box, boxHolds, distance, type Vec3, vec3 } from "../../base/vector.ts";

/** What a level reader notes on the options of a platform, an instance or a volume. */
export interface NodeKeyOption {
  /**
   * Its node's key, where the file has it, and the region that the file covers. The key is numbered if it is taken, so
   * it never clashes.
   */
  fromNode?: { readonly key: string; readonly position?: Readonly<Vec3>; readonly region?: Box };
}

/** Metres of rounding. */
const SAME_PLACE = 1e-3;
/** Metres. It is a power of two, and above any coordinate. */
const WIDEST_STEP = 0x1000_0000;
const PLACE = /@(-?\d+),(-?\d+),(-?\d+)/g;

const regions: WeakMap<Keyed, Box> = /* @__PURE__ */ new WeakMap();

/** The number in a range that is a multiple of the highest power of two. Widening the range seldom changes it. */
function findRoundest(low: number, high: number): number {
  let step = WIDEST_STEP;
  while (step > 1 && Math.ceil(low / step) * step > high) step /= 2;
  return Math.ceil(low / step) * step;
}

/**
 * What tells a chunk's "Door" from its neighbour's, in whichever order they are loaded: a round point within the chunk.
 * A file's name would not do, as bundlers change it and bytes have none.
 */
export function namePlace({ min, max }: Box): string {
  const point = (["x", "y", "z"] as const).map((axis) => findRoundest(min[axis], max[axis]));
  return point.some(Boolean) ? `@${point}` : "";
}

/** A key without its place. */
export function stripPlace(key: string): string {
  return key.replaceAll(PLACE, "");
}

/** Undefined if the game has put the item elsewhere, as for copies of one chunk, which their places must tell apart. */
export function findNodeKey({ fromNode }: NodeKeyOption, position: Readonly<Vec3>): string | undefined {
  return fromNode?.position && distance(fromNode.position, position) < SAME_PLACE ? String(fromNode.key) : undefined;
}

/** Remembers the region of the file that an item came from, if any. Returns the item. */
export function noteNode<Own extends Keyed>(item: Own, { fromNode }: NodeKeyOption): Own {
  if (fromNode?.region) regions.set(item, fromNode.region);
  return item;
}

/** Whether an item's file covers the place in a key, as it does after a patch has made that file's level larger. */
export function coversPlace(item: Keyed, key: string): boolean {
  const region = regions.get(item);
  const [, ...coordinates] = [...key.matchAll(PLACE)].at(-1) ?? [];
  const point = vec3(...coordinates.map(Number));
  return region !== undefined && boxHolds(region, { min: point, max: point });
}
