import { type Box, boxHolds, emptyBox, padBox, vec3, zeroVec3 } from "../math/vector.ts";
import { findInIndex } from "./box-index.ts";
import { createScene, type Scene } from "./scene.ts";
import { OFFSETS } from "./tree.ts";
import {
  appendTriangles,
  createTriangleList,
  MAX_X,
  MAX_Y,
  MAX_Z,
  MIN_X,
  MIN_Y,
  MIN_Z,
  RECORD,
  type TriangleList,
} from "./triangle-list.ts";

/** One body's cache of the still triangles around it, which lasts for several ticks. */
export interface Nearby {
  readonly list: TriangleList;
  readonly box: Box;
  /** Offset in `list` where the still triangles end, and those of moving meshes begin. */
  stillEnd: number;
  version: number;
  layers: number;
}

/** How far the cache reaches beyond what is asked, all round and at most ahead, as shares of that box's width. */
const CACHE_MARGIN = 0.2;
const CACHE_LEAD = 0.8;
/** Seconds of travel that the cache looks ahead. */
const LEAD_TIME = 0.15;
/** Lets a query that was only nudged by a wall reuse the selection. */
const FOCUS_MARGIN = 0.01;

export function createNearby(): Nearby {
  return { list: createTriangleList(), box: emptyBox(), stillEnd: 0, version: -1, layers: 0 };
}

/** The triangles that the body being solved can touch. Always in the same order, whatever the cache held. */
export const focus = {
  scene: createScene(),
  nearby: createNearby(),
  layers: 0,
  ignoresMoving: false,
  /** One-way floors hold nothing up. */
  passesOneWay: false,
  /** How far through their tick moving meshes are, from 0 to 1. */
  progress: 1,
  /** Where the body is heading, in metres per second. It only shapes the cache. */
  velocity: vec3(),
  /** The move being tried, in metres. It only shapes the selection. */
  move: vec3(),
  box: emptyBox(),
  /** Offsets of the selected records in `nearby.list.data`, with room for as many again. */
  records: new Int32Array(4096),
  count: 0,
};

/** Also drops the selection, so call it after changing `focus.progress`. */
export function ignoreMoving(ignores: boolean): void {
  focus.ignoresMoving = ignores;
  focus.box.min.x = Infinity;
}

export function beginFocus(scene: Scene, nearby: Nearby, layers: number): void {
  focus.scene = scene;
  focus.nearby = nearby;
  focus.layers = layers;
  focus.progress = 1;
  focus.passesOneWay = false;
  zeroVec3(focus.move);
  if (nearby.version !== scene.version || nearby.layers !== layers) nearby.box.min.x = Infinity;
  ignoreMoving(false);
}

function gatherStill(): void {
  const { scene, nearby, layers, box } = focus;
  const width = box.max.x - box.min.x;
  const { x, y, z } = focus.velocity;
  const lead = Math.min(LEAD_TIME, (width * CACHE_LEAD) / Math.sqrt(x * x + y * y + z * z));
  const { min, max } = padBox(nearby.box, box, width * CACHE_MARGIN);
  (x < 0 ? min : max).x += x * lead;
  (y < 0 ? min : max).y += y * lead;
  (z < 0 ? min : max).z += z * lead;
  nearby.list.end = 0;
  for (let i = 0, count = findInIndex(scene.still, nearby.box); i < count; i++) {
    const mesh = scene.still.near[i];
    if (mesh.layers & layers) appendTriangles(nearby.list, mesh, nearby.box);
  }
  nearby.stillEnd = nearby.list.end;
  nearby.version = scene.version;
  nearby.layers = layers;
}

function selectRecords(): void {
  const { data } = focus.nearby.list;
  const end = focus.nearby.list.end & OFFSETS;
  const { x: minX, y: minY, z: minZ } = focus.box.min;
  const { x: maxX, y: maxY, z: maxZ } = focus.box.max;
  if (focus.records.length * RECORD < 2 * end) focus.records = new Int32Array((4 * end) / RECORD);
  const { records } = focus;
  let count = 0;
  // No branches: which triangles pass is too irregular for the processor to predict.
  for (let at = 0; at < end; at += RECORD) {
    records[count] = at;
    count +=
      +(data[at + MIN_X] <= maxX) &
      +(data[at + MAX_X] >= minX) &
      +(data[at + MIN_Z] <= maxZ) &
      +(data[at + MAX_Z] >= minZ) &
      +(data[at + MIN_Y] <= maxY) &
      +(data[at + MAX_Y] >= minY);
  }
  focus.count = count;
}

/** Makes `focus.records` hold every triangle that touches the box. */
export function focusOn(box: Box): void {
  if (boxHolds(focus.box, box)) return;
  const { scene, nearby } = focus;
  const { min, max } = padBox(focus.box, box, FOCUS_MARGIN);
  // A wall pushes the body back towards where it came from.
  const { x, z } = focus.move;
  min.x -= (x + Math.abs(x)) / 2;
  max.x -= (x - Math.abs(x)) / 2;
  min.z -= (z + Math.abs(z)) / 2;
  max.z -= (z - Math.abs(z)) / 2;
  if (!boxHolds(nearby.box, focus.box)) gatherStill();
  nearby.list.end = nearby.stillEnd;
  if (scene.moving.items.length > 0 && !focus.ignoresMoving) scene.moving.items[0].motion?.rules.gatherMoving();
  selectRecords();
}
