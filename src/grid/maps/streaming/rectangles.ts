import type { Rectangle } from "../map.ts";

/** Returns what gives the indices, in order, of the rectangles that overlap an area. */
export function indexRectangles(rectangles: readonly Rectangle[]): (area: Rectangle) => number[] {
  // No rectangle is larger than a bucket, so each is in at most four.
  const across = rectangles.reduce((most, { width }) => Math.max(most, width), 1);
  const down = rectangles.reduce((most, { height }) => Math.max(most, height), 1);
  function listBuckets({ x, y, width, height }: Rectangle): string[] {
    const keys: string[] = [];
    for (let row = Math.floor(y / down); row * down < y + height; row++) {
      for (let column = Math.floor(x / across); column * across < x + width; column++) keys.push(`${column},${row}`);
    }
    return keys;
  }
  const buckets = new Map<string, number[]>();
  for (const [index, rectangle] of rectangles.entries()) {
    for (const key of listBuckets(rectangle)) if (!buckets.get(key)?.push(index)) buckets.set(key, [index]);
  }
  return (area) => {
    const near = new Set(listBuckets(area).flatMap((key) => buckets.get(key) ?? []));
    return [...near].filter((index) => overlap(rectangles[index], area)).sort((a, b) => a - b);
  };
}

function overlap(a: Rectangle, b: Rectangle): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
