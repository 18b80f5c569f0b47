// Keeps the maps of a streamed world that walkers are near, and lets go of the rest.
import { FileError } from "../../../base/files/errors.ts";
import type { GridMap, MapStream, Rectangle } from "../map.ts";
import { indexRectangles } from "./rectangles.ts";
import { NotLoadedError } from "./waiting.ts";

/** One grid's hold on a world's maps. Each is known by its index. */
export interface Parts {
  stream: MapStream;
  find(area: Rectangle): number[];
  held: Map<number, GridMap>;
  loading: Map<number, Promise<void>>;
  /** Those that something has read or waited for since the last sweep. */
  used: Set<number>;
  /** Those that something is waiting for. */
  awaited: Set<number>;
  /** Why a map could not be read, until that has been thrown. Unless it may pass, it is then null and the map is solid. */
  broken: Map<number, unknown>;
  /** The least cost of each map that has been held, if that is less than the stream expected. */
  bargains: Map<number, number>;
  findLeastCost(map: GridMap): number;
}

export function createParts(stream: MapStream, findLeastCost: Parts["findLeastCost"]): Parts {
  const parts: Parts = {
    stream,
    find: indexRectangles(stream.parts),
    held: new Map(),
    loading: new Map(),
    used: new Set(),
    awaited: new Set(),
    broken: new Map(),
    bargains: new Map(),
    findLeastCost,
  };
  for (const [index, { map }] of stream.parts.entries()) if (map) hold(parts, index, map);
  return parts;
}

function hold({ stream, held, bargains, findLeastCost }: Parts, index: number, map: GridMap): void {
  stream.parts[index].map ??= map;
  stream.holders.set(index, (stream.holders.get(index) ?? 0) + 1);
  held.set(index, stream.parts[index].map);
  const least = findLeastCost(map);
  if (least < stream.leastCost) bargains.set(index, least);
}

function release({ stream, held }: Parts, index: number): void {
  const holders = (stream.holders.get(index) as number) - 1;
  held.delete(index);
  stream.holders.set(index, holders);
  if (holders > 0) return;
  stream.holders.delete(index);
  stream.parts[index].map = null;
}

/** Starts to load a map, unless it is here or on its way. */
function request(parts: Parts, index: number): void {
  const { stream, held, loading, awaited, broken } = parts;
  if (held.has(index) || loading.has(index) || broken.has(index)) return;
  const { map } = stream.parts[index];
  if (map) hold(parts, index, map);
  else {
    const arrival = stream.load(index).then(
      (loaded) => hold(parts, index, loaded),
      // One that nobody needs yet is asked for again, in case the connection was to blame.
      (error) => void (awaited.has(index) && broken.set(index, error)),
    );
    loading.set(
      index,
      arrival.then(() => {
        loading.delete(index);
        awaited.delete(index);
      }),
    );
  }
}

/** The maps on some tiles, in the world's order. It throws if one is not loaded, and once for each that is broken. */
export function needParts(parts: Parts, area: Rectangle): GridMap[] {
  const { held, loading, used, awaited, broken } = parts;
  const indices = parts.find(area);
  for (const index of indices) {
    const error = broken.get(index);
    if (error) {
      if (error instanceof FileError && error.isTemporary) broken.delete(index);
      else broken.set(index, null);
      throw error;
    }
    used.add(index);
    request(parts, index);
  }
  const missing = indices.filter((index) => loading.has(index));
  if (missing.length === 0) return indices.flatMap((index) => held.get(index) ?? []);
  for (const index of missing) awaited.add(index);
  const arrival = Promise.all(missing.map((index) => loading.get(index))).then(() => {});
  throw new NotLoadedError(parts.stream.parts[missing[0]].name, arrival);
}

/** The least cost of the maps at a tile that has been read, or Infinity if they hold no surprise. */
export function findBargain({ find, bargains }: Parts, x: number, y: number): number {
  if (bargains.size === 0) return Infinity;
  return Math.min(...find({ x, y, width: 1, height: 1 }).map((index) => bargains.get(index) ?? Infinity));
}

/** Loads the maps on some areas, and lets go of the others that have not been used since the last sweep. */
export function sweepParts(parts: Parts, areas: Rectangle[], mayRelease: boolean): void {
  const near = new Set(areas.flatMap(parts.find));
  for (const index of near) request(parts, index);
  // What is waiting may need again all that it has had so far.
  if (!mayRelease || parts.awaited.size > 0) return;
  for (const index of parts.held.keys()) if (!near.has(index) && !parts.used.has(index)) release(parts, index);
  parts.used.clear();
}
