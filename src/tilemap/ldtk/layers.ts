import { quote } from "../../base/files/errors.ts";
import { checkLimit, TileMapError } from "../errors.ts";
import { FLIP_X, FLIP_Y, ID_MASK } from "../gids.ts";
import type { DrawLayer, DrawLayerBase, IntGrid, TileLayer } from "../layer-types.ts";
import { placeObject } from "../placement/objects.ts";
import type { CellSize } from "../placement/space.ts";
import { countCells, joinPath, nameImage, plainLayer, type Reading, toCells } from "../reading.ts";
import type { MapObject, TileData, Tileset } from "../types.ts";
import type { Entity, LayerDefinition, LayerInstance, Project } from "./schema.ts";

/** An LDtk project while it is being read. */
export interface Scope {
  reading: Reading;
  defs: Project["defs"];
  /** By uid. */
  tilesets: Map<number, Tileset>;
}

/** LDtk has no global tile ids, so its tilesets are numbered one after another, as Tiled's are. */
export function readTilesets(reading: Reading, { defs }: Project): Map<number, Tileset> {
  const tilesets = new Map<number, Tileset>();
  let firstGid = 1;
  for (const { uid, identifier, relPath, pxWid, pxHei, tileGridSize, spacing, padding, ...marks } of defs.tilesets) {
    const fit = (pixels: number): number => Math.max(1, Math.ceil((pixels - 2 * padding) / (tileGridSize + spacing)));
    const tiles: Tileset["tiles"] = {};
    const tile = (id: number): TileData =>
      (tiles[id] ??= { type: "", properties: {}, image: null, source: null, shapes: [], animation: [] });
    for (const { enumValueId, tileIds } of marks.enumTags)
      for (const id of tileIds) tile(id).properties[enumValueId] = true;
    for (const { tileId, data } of marks.customData) tile(tileId).properties.customData = data;
    tilesets.set(uid, {
      name: identifier,
      type: "",
      firstGid,
      image: relPath ? nameImage(reading, joinPath("", relPath), pxWid, pxHei) : null,
      tileWidth: tileGridSize,
      tileHeight: tileGridSize,
      columns: fit(pxWid),
      margin: padding,
      spacing,
      offset: { x: 0, y: 0 },
      grid: { orientation: "orthogonal", tileWidth: tileGridSize, tileHeight: tileGridSize },
      renderSize: "tile",
      fillMode: "stretch",
      properties: {},
      tiles,
    });
    firstGid += fit(pxWid) * fit(pxHei);
    checkLimit(firstGid, ID_MASK, "tiles in tilesets");
  }
  return tilesets;
}

export function findDefinition({ defs }: Scope, layer: LayerInstance): LayerDefinition | undefined {
  return defs.layers.find(({ uid }) => uid === layer.layerDefUid);
}

export function readLayer(scope: Scope, layer: LayerInstance, map: CellSize): DrawLayer {
  const definition = findDefinition(scope, layer);
  const base: DrawLayerBase = {
    ...plainLayer(layer.__identifier),
    visible: layer.visible,
    opacity: layer.__opacity,
    offset: { x: layer.__pxTotalOffsetX, y: layer.__pxTotalOffsetY },
    parallax: { x: 1 - (definition?.parallaxFactorX ?? 0), y: 1 - (definition?.parallaxFactorY ?? 0) },
  };
  if (layer.__type === "Entities") {
    return {
      ...base,
      kind: "objects",
      objects: layer.entityInstances.map((entity) => readEntity(scope, entity, base, map)),
      drawOrder: "index",
    };
  }
  countCells(scope.reading, layer.__cWid * layer.__cHei);
  const intGrid = layer.__type === "IntGrid" ? readIntGrid(layer, definition) : null;
  return {
    ...base,
    kind: "tiles",
    tileWidth: layer.__gridSize,
    tileHeight: layer.__gridSize,
    ...readTiles(scope, layer),
    intGrid,
  };
}

export function listValues(definition: LayerDefinition | undefined): IntGrid["values"] {
  return (definition?.intGridValues ?? []).map(({ value, identifier, color, groupUid }, index) => ({
    value: value ?? index + 1,
    name: identifier,
    group: definition?.intGridValuesGroups.find(({ uid }) => uid === groupUid)?.identifier ?? "",
    color,
  }));
}

function readIntGrid(
  { intGridCsv, __cWid: width, __cHei: height }: LayerInstance,
  definition?: LayerDefinition,
): IntGrid {
  if (!intGridCsv) throw new TileMapError("it has no intGridCsv. Save the project with LDtk 0.8 or later.");
  return { width, height, cells: toCells(intGridCsv, width, height), values: listValues(definition) };
}

function readTiles(scope: Scope, layer: LayerInstance): Pick<TileLayer, "chunks" | "looseTiles"> {
  const { __cWid: width, __cHei: height, __gridSize: size } = layer;
  const tiles = [...layer.autoLayerTiles, ...layer.gridTiles];
  const tileset = scope.tilesets.get(layer.__tilesetDefUid);
  const looseTiles: TileLayer["looseTiles"] = [];
  // A level file on its own has no definitions at all.
  if (tiles.length === 0 || scope.defs.layers.length === 0) return { chunks: [], looseTiles };
  // LDtk goes on saving the tiles of a tileset that was deleted, and draws none of them.
  if (!tileset) {
    scope.reading.warnings.add(`Layer ${quote(layer.__identifier)} has no tileset, so its tiles are left out.`);
    return { chunks: [], looseTiles };
  }

  const gids = new Uint32Array(width * height);
  const taken = new Uint8Array(width * height);
  // A chunk's tiles hang from their bottom-left corners, and LDtk's from their top-left.
  const fitsCell = tileset.tileWidth === size;
  const { tilePivotX = 0, tilePivotY = 0 } = (layer.__type === "Tiles" && findDefinition(scope, layer)) || {};
  const spare = scope.reading.isFormer ? 0 : size - tileset.tileWidth;
  scope.reading.hasChanged ||= spare !== 0;
  // A tile of another size shares its layer's pivot with its cell, and is mirrored about that cell.
  const shift = (pivot: number, isFlipped: number): number => (isFlipped ? 1 - pivot : pivot) * spare;
  for (const { px, src = [0, 0], t, f, a: opacity } of tiles) {
    const [x, y] = [px[0] + shift(tilePivotX, f & 1), px[1] + shift(tilePivotY, f & 2)];
    const id = t ?? findTileId(tileset, src[0], src[1]);
    if (id < 0) continue;
    const gid = tileset.firstGid + id + (f & 1 ? FLIP_X : 0) + (f & 2 ? FLIP_Y : 0);
    const isInside = x >= 0 && y >= 0 && x < width * size && y < height * size;
    const cell = Math.floor(y / size) * width + Math.floor(x / size);
    if (fitsCell && isInside && !taken[cell] && x % size === 0 && y % size === 0 && opacity === 1) gids[cell] = gid;
    else looseTiles.push({ x, y, gid, opacity });
    if (isInside) taken[cell] = 1;
  }
  return { chunks: [{ x: 0, y: 0, width, height, gids }], looseTiles };
}

function findTileId({ columns, margin, spacing, tileWidth }: Tileset, x: number, y: number): number {
  const index = (pixels: number): number => Math.max(0, Math.floor((pixels - margin) / (tileWidth + spacing)));
  return index(y) * columns + index(x);
}

function readPicture(tilesets: Scope["tilesets"], { __tile: tile }: Entity): Pick<MapObject, "gid" | "source"> {
  const tileset = tile && tilesets.get(tile.tilesetUid);
  if (!tileset) return { gid: 0, source: null };
  const [x, y, width, height] = tile.srcRect ?? [tile.x, tile.y, tile.w, tile.h];
  return { gid: tileset.firstGid + findTileId(tileset, x, y), source: { x, y, width, height } };
}

function readEntity({ defs, tilesets }: Scope, entity: Entity, layer: DrawLayerBase, map: CellSize): MapObject {
  const definition = defs.entities.find(({ uid }) => uid === entity.defUid);
  const [x, y] = entity.__pivot ?? [definition?.pivotX ?? 0, definition?.pivotY ?? 0];
  return placeObject(
    {
      id: entity.iid,
      name: entity.__identifier,
      type: entity.__identifier,
      layer: layer.path,
      shape: "rectangle",
      anchor: { x: entity.px[0] + layer.offset.x, y: entity.px[1] + layer.offset.y },
      pivot: { x, y },
      width: entity.width ?? definition?.width ?? 0,
      height: entity.height ?? definition?.height ?? 0,
      rotationDegrees: 0,
      visible: true,
      opacity: 1,
      ...readPicture(tilesets, entity),
      points: [],
      text: "",
      tags: entity.__tags,
      properties: entity.fieldInstances,
    },
    { ...map, tilesets: [] },
  );
}
