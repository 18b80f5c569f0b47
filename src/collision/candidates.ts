import { isSameUp } from "../base/up.ts";
import {
  type Box,
  boxHolds,
  copyVec3,
  emptyBox,
  MAX_X,
  MAX_Y,
  MAX_Z,
  MIN_X,
  MIN_Y,
  MIN_Z,
  padBox,
  type Vec3,
  vec3,
  zeroVec3,
} from "../base/vector.ts";
import { appendStill } from "./posed.ts";
import { hasChangedIn, type Scene, toWorldBox } from "./scene.ts";
import { OFFSETS } from "./tree.ts";
import { createTriangleList, RECORD, type TriangleList } from "./triangle-list.ts";

/** One body's cache of the still triangles around it, which lasts for several ticks. */
export interface TriangleCache {
  readonly list: TriangleList;
  readonly box: Box;
  /** Offset in `list` where the still triangles end, and those of moving meshes begin. */
  stillEnd: number;
  /** The version of the scene that it was last checked against. */
  version: number;
  layers: number;
  /** That of the frame which it is in. */
  readonly up: Vec3;
  /** Fills it for a body whose up is turning, and says whether it did. It is null until the first turn. */
  refill: ((candidates: Candidates) => boolean) | null;
}

/** How far the cache reaches beyond what is asked, all round and at most ahead, as shares of that box's width. */
const CACHE_MARGIN = 0.2;
const CACHE_LEAD = 0.8;
/** Seconds of travel that the cache looks ahead. */
const LEAD_TIME = 0.15;
/** Lets a query that was only nudged by a wall reuse the selection. */
const SELECTION_MARGIN = 0.01;
const FIRST_CAPACITY = 256;

export function createTriangleCache(): TriangleCache {
  return { list: createTriangleList(), box: emptyBox(), stillEnd: 0, version: -1, layers: 0, up: vec3(), refill: null };
}

/** The triangles that the body being solved can touch. Always in the same order, whatever the cache held. */
export interface Candidates {
  readonly scene: Scene;
  /** That of the body being solved. */
  cache: TriangleCache;
  layers: number;
  ignoresMoving: boolean;
  ignoresStill: boolean;
  /** One-way floors hold nothing up. */
  passesOneWay: boolean;
  /** How far through their tick moving meshes are, from 0 to 1. */
  progress: number;
  /** Where the body is heading, in metres per second. It only shapes the cache. */
  readonly velocity: Vec3;
  /** The move being tried, in metres. It only shapes the selection. */
  readonly move: Vec3;
  /** What the selection covers. */
  readonly box: Box;
  /** Offsets of the selected records in `cache.list.data`, with room for as many again. */
  records: Int32Array;
  count: number;
}

export function createCandidates(scene: Scene): Candidates {
  return {
    scene,
    cache: createTriangleCache(),
    layers: 0,
    ignoresMoving: false,
    ignoresStill: false,
    passesOneWay: false,
    progress: 1,
    velocity: vec3(),
    move: vec3(),
    box: emptyBox(),
    records: new Int32Array(FIRST_CAPACITY),
    count: 0,
  };
}

/** Also drops the selection, so call it after changing `candidates.progress`. */
export function ignoreMoving(candidates: Candidates, ignores: boolean): void {
  candidates.ignoresMoving = ignores;
  candidates.box.min.x = Infinity;
}

export function beginCandidates(
  candidates: Candidates,
  cache: TriangleCache,
  layers: number,
  up: Readonly<Vec3>,
): void {
  candidates.cache = cache;
  candidates.layers = layers;
  candidates.progress = 1;
  candidates.passesOneWay = false;
  candidates.ignoresStill = false;
  zeroVec3(candidates.move);
  const { scene } = candidates;
  const isStale = cache.version !== scene.version && hasChangedIn(scene, toWorldBox(scene, cache.box), cache.version);
  if (isStale || cache.layers !== layers || !isSameUp(cache.up, up)) {
    cache.box.min.x = Infinity;
    cache.layers = layers;
    copyVec3(cache.up, up);
  }
  cache.version = scene.version;
  ignoreMoving(candidates, false);
}

/** Makes `out` reach beyond a box, and most of all the way that a velocity points. */
export function leadBox(out: Box, box: Box, { x, y, z }: Readonly<Vec3>): Box {
  const width = box.max.x - box.min.x;
  const lead = Math.min(LEAD_TIME, (width * CACHE_LEAD) / Math.sqrt(x * x + y * y + z * z));
  const { min, max } = padBox(out, box, width * CACHE_MARGIN);
  (x < 0 ? min : max).x += x * lead;
  (y < 0 ? min : max).y += y * lead;
  (z < 0 ? min : max).z += z * lead;
  return out;
}

function gatherStill(candidates: Candidates): void {
  const { scene, cache, box, velocity } = candidates;
  cache.list.end = 0;
  if (!cache.refill?.(candidates)) appendStill(cache.list, scene, leadBox(cache.box, box, velocity), candidates);
  cache.stillEnd = cache.list.end;
}

function selectRecords(candidates: Candidates): void {
  const { data } = candidates.cache.list;
  const first = candidates.ignoresStill === true ? candidates.cache.stillEnd & OFFSETS : 0;
  const end = candidates.cache.list.end & OFFSETS;
  const { x: minX, y: minY, z: minZ } = candidates.box.min;
  const { x: maxX, y: maxY, z: maxZ } = candidates.box.max;
  if (candidates.records.length * RECORD < 2 * end) candidates.records = new Int32Array((4 * end) / RECORD);
  const { records } = candidates;
  let count = 0;
  // No branches: which triangles pass is too irregular for the processor to predict.
  for (let at = first; at < end; at += RECORD) {
    records[count] = at;
    count +=
      +(data[at + MIN_X] <= maxX) &
      +(data[at + MAX_X] >= minX) &
      +(data[at + MIN_Z] <= maxZ) &
      +(data[at + MAX_Z] >= minZ) &
      +(data[at + MIN_Y] <= maxY) &
      +(data[at + MAX_Y] >= minY);
  }
  candidates.count = count;
}

/** Makes `candidates.records` hold every triangle that touches the box. */
export function selectCandidates(candidates: Candidates, box: Box): void {
  if (boxHolds(candidates.box, box)) return;
  const { scene, cache } = candidates;
  const { min, max } = padBox(candidates.box, box, SELECTION_MARGIN);
  // A wall pushes the body back towards where it came from.
  const { x, z } = candidates.move;
  min.x -= (x + Math.abs(x)) / 2;
  max.x -= (x - Math.abs(x)) / 2;
  min.z -= (z + Math.abs(z)) / 2;
  max.z -= (z - Math.abs(z)) / 2;
  if (!boxHolds(cache.box, candidates.box)) gatherStill(candidates);
  cache.list.end = cache.stillEnd;
  if (!candidates.ignoresMoving) scene.appendMoving?.(cache.list, scene, candidates.box, candidates);
  selectRecords(candidates);
}
