import { quote } from "../../base/files/errors.ts";
import { checkLimit, MAX_CELLS, MAX_COORDINATE, MAX_DEPTH, within } from "../errors.ts";
import { ID_MASK } from "../gids.ts";
import type { DrawLayer, DrawLayerBase, TileChunk } from "../layer-types.ts";
import { check, countCells, type Document, type Drawing, joinPath, plainLayer, type Reading } from "../reading.ts";
import { decodeCells } from "./cells.ts";
import { multiplyColors } from "./colors.ts";
import { findOrigin, layOut, readCellSize } from "./layout.ts";
import { readObjects, type Scope } from "./objects.ts";
import { readClasses } from "./project.ts";
import { Layer, MapFile, Named, TilesetLink } from "./schema.ts";
import { addTileset, addTilesetFile, readImage } from "./tilesets.ts";

/** Tilesets that only a template uses get ids from here on, well clear of the map's own. */
const SPARE_GIDS = 0x0800_0000;
const SPARE_GIDS_EACH = 0x1_0000;

export async function readTiled(reading: Reading, document: Document, project?: string | false): Promise<Drawing> {
  const map = check(MapFile, document);
  if (!map.infinite) checkLimit(map.width * map.height, MAX_CELLS, `cells (${map.width} x ${map.height})`);
  const scope = await readTilesets(reading, map, await readClasses(reading, project));
  if (scope.classes.size > 0) reading.hasChanged = true;
  const layers = await readLayers(scope, map, map.layers, plainLayer(""), 0);
  const { orientation, tileWidth, tileHeight, tilesets } = scope;
  return {
    format: "tiled",
    name: "",
    type: map.class,
    ...layOut(reading, map, layers),
    ...(map.infinite && { isInfinite: true }),
    origin: findOrigin(map),
    orientation,
    tileWidth,
    tileHeight,
    renderOrder: map.renderorder,
    parallaxOrigin: { x: map.parallaxoriginx, y: map.parallaxoriginy },
    background: map.backgroundcolor,
    properties: { ...scope.classes.get(map.class), ...map.properties },
    tilesets,
    levels: [],
  };
}

async function readTilesets(reading: Reading, map: MapFile, classes: Scope["classes"]): Promise<Scope> {
  const firstGids = new Map<string, number>();
  const scope: Scope = {
    reading,
    ...readCellSize(map),
    staggerOrigin: map.orientation === "staggered" ? findOrigin(map) : null,
    ownProperties: new Map(),
    tilesets: [],
    alignments: new Map(),
    classes,
    findFirstGid: async (path) => firstGids.get(path) ?? addFile(SPARE_GIDS + firstGids.size * SPARE_GIDS_EACH, path),
  };
  async function addFile(firstGid: number, path: string): Promise<number> {
    firstGids.set(path, firstGid);
    await addTilesetFile(scope, firstGid, path);
    return firstGid;
  }
  for (const [index, item] of map.tilesets.entries()) {
    const place = `tileset at index ${index}`;
    const { firstgid, source } = await within(place, () => check(TilesetLink, item));
    await (source
      ? addFile(firstgid, joinPath("", source))
      : within(place, () => addTileset(scope, firstgid, item, "")));
  }
  return scope;
}

async function readLayers(
  scope: Scope,
  map: MapFile,
  list: unknown[],
  group: DrawLayerBase,
  depth: number,
): Promise<DrawLayer[]> {
  checkLimit(depth, MAX_DEPTH, "levels of nesting");
  const layers: DrawLayer[][] = [];
  for (const [index, item] of list.entries()) {
    const { name } = await within(`layer at index ${index}`, () => check(Named, item));
    const path = depth === 0 ? name : `${group.path}/${name}`;
    const layer = await within(`layer ${quote(path)}`, () => check(Layer, item));
    const base = inherit(scope, layer, path, group);
    if (layer.type === "group") layers.push(await readLayers(scope, map, layer.layers, base, depth + 1));
    else layers.push([await within(`layer ${quote(path)}`, () => readLayer(scope, map, layer, base))]);
  }
  return layers.flat();
}

function inherit({ classes }: Scope, layer: Layer, path: string, group: DrawLayerBase): DrawLayerBase {
  // Before Tiled 0.15, an image layer kept its offset here.
  const { x, y } = layer.type === "imagelayer" ? layer : { x: 0, y: 0 };
  return {
    name: layer.name,
    path,
    type: layer.class || group.type,
    visible: group.visible && layer.visible,
    opacity: group.opacity * layer.opacity,
    offset: { x: group.offset.x + layer.offsetx + x, y: group.offset.y + layer.offsety + y },
    parallax: { x: group.parallax.x * layer.parallaxx, y: group.parallax.y * layer.parallaxy },
    tint: multiplyColors(layer.tintcolor, group.tint),
    blendMode: layer.mode || "normal",
    properties: { ...group.properties, ...classes.get(layer.class), ...layer.properties },
  };
}

async function readLayer(scope: Scope, map: MapFile, layer: Layer, base: DrawLayerBase): Promise<DrawLayer> {
  if (layer.type === "objectgroup")
    return {
      ...base,
      kind: "objects",
      objects: await readObjects(scope, layer.objects, base),
      drawOrder: layer.draworder,
    };
  if (layer.type === "imagelayer") {
    return {
      ...base,
      kind: "image",
      image: readImage(scope.reading, layer, ""),
      source: null,
      scale: { x: 1, y: 1 },
      repeatX: layer.repeatx,
      repeatY: layer.repeaty,
    };
  }
  const { tileWidth, tileHeight, tilesets, reading } = scope;
  const chunks = await readChunks(scope, map, layer);
  const firstGid = tilesets[0]?.firstGid ?? Infinity;
  if (firstGid > 1 && chunks.some(({ gids }) => gids.some((gid) => gid & ID_MASK && (gid & ID_MASK) < firstGid))) {
    reading.warnings.add(`Layer ${quote(base.path)} has tiles that belong to no tileset.`);
  }
  return {
    ...base,
    kind: "tiles",
    tileWidth,
    tileHeight,
    chunks,
    looseTiles: [],
    intGrid: null,
  };
}

async function readChunks({ reading }: Scope, map: MapFile, layer: Layer): Promise<TileChunk[]> {
  const { data, width = map.width, height = map.height } = layer;
  function read(chunk: Layer["chunks"][number]): TileChunk {
    const { x, y, width, height } = chunk;
    checkLimit(Math.max(x + width, y + height), MAX_COORDINATE, "tiles from the origin");
    countCells(reading, width * height);
    return { x, y, width, height, gids: decodeCells(layer, chunk.data, width, height) };
  }
  const hasData = (typeof data === "string" ? data.trim() : data).length > 0;
  if (hasData || !(map.infinite || layer.chunks.length > 0)) return [read({ x: 0, y: 0, width, height, data })];
  const chunks: TileChunk[] = [];
  for (const chunk of layer.chunks) chunks.push(await within(`chunk at (${chunk.x}, ${chunk.y})`, () => read(chunk)));
  return chunks;
}
