// The parts of LDtk's JSON that are read.
import * as v from "valibot";
import { type CellList, count, isCellList, listOf, number, size, text } from "../reading.ts";

const zero = v.nullish(number, 0);
const one = v.nullish(number, 1);
const pair = v.tuple([number, number]);
const rectangle = v.tuple([number, number, number, number]);
const uid = v.nullish(number, -1);
const fields = v.pipe(
  listOf(v.object({ __identifier: v.string(), __value: v.optional(v.unknown(), null) })),
  v.transform((list) => Object.fromEntries(list.map((field) => [field.__identifier, field.__value]))),
);
const tiles = listOf(
  v.object({ px: pair, src: v.optional(pair), t: v.nullish(v.pipe(number, v.integer())), f: zero, a: one }),
);

export const Entity = v.object({
  __identifier: text,
  __pivot: v.optional(pair),
  __tags: listOf(v.string()),
  // Before 1.0, the rectangle was `srcRect`.
  __tile: v.nullish(v.object({ tilesetUid: uid, x: zero, y: zero, w: zero, h: zero, srcRect: v.optional(rectangle) })),
  iid: text,
  defUid: uid,
  px: pair,
  width: v.optional(number),
  height: v.optional(number),
  fieldInstances: fields,
});

export const LayerInstance = v.object({
  __identifier: text,
  __type: text,
  __cWid: count,
  __cHei: count,
  __gridSize: size,
  __opacity: one,
  __pxTotalOffsetX: zero,
  __pxTotalOffsetY: zero,
  __tilesetDefUid: uid,
  layerDefUid: uid,
  visible: v.nullish(v.boolean(), true),
  intGridCsv: v.optional(v.custom<CellList>(isCellList)),
  gridTiles: tiles,
  autoLayerTiles: tiles,
  entityInstances: listOf(Entity),
});

export const Level = v.object({
  identifier: text,
  iid: text,
  uid,
  worldX: zero,
  worldY: zero,
  worldDepth: zero,
  pxWid: size,
  pxHei: size,
  __bgColor: text,
  bgRelPath: text,
  bgPos: text,
  __bgPos: v.nullish(v.object({ topLeftPx: pair, scale: pair, cropRect: rectangle })),
  externalRelPath: text,
  fieldInstances: fields,
  __neighbours: listOf(v.object({ levelIid: text, levelUid: uid, dir: text })),
  layerInstances: v.nullish(v.array(v.unknown()), null),
});

const LayerDefinition = v.object({
  uid,
  identifier: text,
  parallaxFactorX: zero,
  parallaxFactorY: zero,
  tilePivotX: zero,
  tilePivotY: zero,
  intGridValues: listOf(v.object({ value: v.optional(count), identifier: text, color: text, groupUid: uid })),
  intGridValuesGroups: listOf(v.object({ uid, identifier: text })),
});

const TilesetDefinition = v.object({
  uid,
  identifier: text,
  relPath: text,
  pxWid: v.nullish(count, 0),
  pxHei: v.nullish(count, 0),
  tileGridSize: size,
  spacing: v.nullish(count, 0),
  padding: v.nullish(count, 0),
  enumTags: listOf(v.object({ enumValueId: text, tileIds: listOf(count) })),
  customData: listOf(v.object({ tileId: count, data: text })),
});

export const Project = v.object({
  worldLayout: text,
  levels: listOf(Level),
  worlds: listOf(v.object({ identifier: text, iid: text, worldLayout: text, levels: listOf(Level) })),
  defaultGridSize: v.nullish(size, 16),
  defs: v.nullish(
    v.object({
      layers: listOf(LayerDefinition),
      tilesets: listOf(TilesetDefinition),
      entities: listOf(v.object({ uid, width: zero, height: zero, pivotX: zero, pivotY: zero })),
    }),
    {},
  ),
});

export type Entity = v.InferOutput<typeof Entity>;
export type LayerInstance = v.InferOutput<typeof LayerInstance>;
export type LayerDefinition = v.InferOutput<typeof LayerDefinition>;
export type Level = v.InferOutput<typeof Level>;
export type Project = v.InferOutput<typeof Project>;
