// The marks as a list of values, so that a capture replays who waited. Each is a flag, then its least and most x, y and z.

import { show } from "../../base/check.ts";
import type { Value } from "../../base/layout.ts";
import { vec3 } from "../../base/vector.ts";
import type { PartState } from "../part.ts";
import { listRegions, type Region, type RegionMap, setRegions } from "./map.ts";

const STRIDE = 7;

function saveRegion({ isLoaded, reach: { min, max } }: Region): Value[] {
  // JSON has no Infinity.
  return [
    isLoaded,
    ...[min, max].flatMap(({ x, y, z }) => [x, y, z]).map((it) => (Number.isFinite(it) ? it : `${it}`)),
  ];
}

function readRegion(values: readonly Value[]): Omit<Region, "id"> {
  const [isLoaded, ...sides] = values;
  const numbers = sides.map(Number);
  if (values.length !== STRIDE || typeof isLoaded !== "boolean" || numbers.some(Number.isNaN)) {
    throw new RangeError(`A region must be a flag and six numbers, got ${show(values)}.`);
  }
  return { isLoaded, reach: { min: vec3(...numbers.slice(0, 3)), max: vec3(...numbers.slice(3)) } };
}

export function createRegionState(map: RegionMap): PartState {
  /** A recorder asks in every tick, and skips a list that it has seen. */
  let saved = { version: map.version, values: [] as Value[] };
  return {
    version: 1,
    isLocal: true,
    save(): Value[] {
      if (saved.version !== map.version) saved = { version: map.version, values: listRegions(map).flatMap(saveRegion) };
      return saved.values;
    },
    prepareRestore(values): () => void {
      const count = Math.ceil(values.length / STRIDE);
      const regions = Array.from({ length: count }, (_, i) => readRegion(values.slice(i * STRIDE, (i + 1) * STRIDE)));
      return () => setRegions(map, regions);
    },
  };
}
