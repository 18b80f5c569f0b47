import { FileError, quote } from "../../base/files/errors.ts";
import { TileMapError, within } from "../errors.ts";
import { check, joinPath, nameImage, type Reading, readDocument } from "../reading.ts";
import type { MapImage, MapObject, TileData, Tileset } from "../types.ts";
import { applyTemplate, type Scope, toObject } from "./objects.ts";
import { type Layer, TiledObject, TileEntry, TilesetFile } from "./schema.ts";

type ImageFields = Pick<Layer, "image" | "imagewidth" | "imageheight" | "transparentcolor">;

const NO_LAYER = { path: "", offset: { x: 0, y: 0 } };

export function readImage(reading: Reading, fields: ImageFields, from: string): MapImage | null {
  const { image, imagewidth, imageheight, transparentcolor } = fields;
  return image ? nameImage(reading, joinPath(from, image), imagewidth, imageheight, transparentcolor) : null;
}

export function addTilesetFile(scope: Scope, firstGid: number, path: string): Promise<void> {
  return within(`tileset ${quote(path)}`, async () => {
    const document = await readDocument(scope.reading, path);
    if (document.type !== "tileset" && !(document.type === undefined && "tilewidth" in document))
      throw new TileMapError("it is not a tileset. Give a .tsx or .tsj file.");
    await addTileset(scope, firstGid, document, path);
  });
}

/** `from` is the path of the file that holds the tileset: empty for the map itself. */
export async function addTileset(scope: Scope, firstGid: number, document: unknown, from: string): Promise<void> {
  const file = check(TilesetFile, document);
  const { name, margin, spacing } = file;
  const tileWidth = file.tilewidth || scope.tileWidth;
  const tileHeight = file.tileheight || scope.tileHeight;
  const { orientation, width, height } = file.grid;
  const tileset: Tileset = {
    name,
    type: file.class,
    firstGid,
    image: readImage(scope.reading, file, from),
    tileWidth,
    tileHeight,
    columns: file.columns || Math.max(1, Math.floor((file.imagewidth - margin + spacing) / (tileWidth + spacing))),
    margin,
    spacing,
    offset: file.tileoffset,
    grid: { orientation, tileWidth: width || tileWidth, tileHeight: height || tileHeight },
    renderSize: file.tilerendersize,
    fillMode: file.fillmode,
    properties: { ...scope.classes.get(file.class), ...file.properties },
    tiles: {},
  };
  scope.tilesets.splice(scope.tilesets.findLastIndex((other) => other.firstGid <= firstGid) + 1, 0, tileset);
  scope.alignments.set(tileset, file.objectalignment);
  for (const [index, item] of listTiles(file).entries()) {
    await within(`tile at index ${index}`, async () => {
      const [id, data] = await readTile(scope, item, from);
      tileset.tiles[id] = data;
    });
  }
}

function listTiles({ tiles, tileproperties }: TilesetFile): unknown[] {
  if (Array.isArray(tiles) && tiles.length > 0) return tiles;
  const byId = Array.isArray(tiles) ? {} : tiles;
  return Object.keys({ ...byId, ...tileproperties }).map((id) => ({ id, properties: tileproperties[id], ...byId[id] }));
}

async function readTile(scope: Scope, item: unknown, from: string): Promise<[number, TileData]> {
  const tile = check(TileEntry, item);
  const image = readImage(scope.reading, tile, from);
  const shapes: MapObject[] = [];
  for (const object of tile.objectgroup.objects) shapes.push(await readShape(scope, check(TiledObject, object), from));
  const data: TileData = {
    type: tile.type || tile.class,
    properties: { ...scope.classes.get(tile.type || tile.class), ...tile.properties },
    image,
    source: image && { x: tile.x, y: tile.y, width: tile.width || image.width, height: tile.height || image.height },
    shapes,
    animation: tile.animation.map(({ tileid, duration }) => ({ id: tileid, seconds: duration / 1000 })),
  };
  scope.ownProperties.set(data, tile.properties);
  return [tile.id, data];
}

/** A shape whose template is lost has no outline, which makes its whole tile solid. */
async function readShape(scope: Scope, own: TiledObject, from: string): Promise<MapObject> {
  const object = await applyTemplate(scope, own, from).catch((error) => {
    if (!(error instanceof FileError)) throw error;
    scope.reading.warnings.add(`Some tile shapes count as solid but have no outline: ${error.message}`);
    return own;
  });
  return toObject({ ...scope, orientation: "orthogonal", staggerOrigin: null }, object, NO_LAYER);
}
