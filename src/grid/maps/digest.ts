// Tells one map from another, so that a save is not restored onto the wrong one. Saves hold the result: never change it.
import { createHash, hashNumbers, hashToText } from "../../base/hash.ts";
import { scramble } from "../../base/random.ts";
import type { Area, Floor } from "./terrain.ts";

/** From a map's extent and the flags of its tiles, as they were before any `setTile`. Costs and pictures do not count. */
export function digestArea(area: Area): string {
  const { left, top, right, bottom, floors } = area;
  area.digest ??= hashToText(hashNumbers(createHash(), [left, top, right, bottom, ...floors.map(sumTiles)]));
  return area.digest;
}

/** A sum, so that it does not matter how the tiles were cut into chunks. */
function sumTiles(floor: Floor): number {
  let sum = 0;
  floor.survey((x, y, flags) => {
    if (flags !== 0) sum = (sum + scramble(scramble(scramble(x) + y) + flags)) | 0;
  });
  return sum;
}
