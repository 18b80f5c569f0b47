import type { FileOptions } from "../files/source.ts";
import type { GridMap, Tile } from "../grid/map.ts";

export interface TileMapOptions extends FileOptions {
  /**
   * Replaces the guess at what is solid. Each entry is the name of a layer, group, property, class or IntGrid value,
   * in any letter case, or the number of an IntGrid value. An empty list leaves the whole map open.
   */
  solid?: readonly (string | number)[];
  /** Whether a tile with collision shapes is solid. Default: true, unless `solid` is given. */
  shapes?: boolean;
  /** What a cell with no tile on any layer is. Default "open"; grid-engine takes it as "solid". */
  empty?: "open" | "solid";
  /** The LDtk level to read, by name, iid or index. Default: the first. */
  level?: string | number;
  /** The LDtk world to look for it in, by name or index. Default: all of them. */
  world?: string | number;
}

/** Custom properties from Tiled, or fields from LDtk, by name. Lists are arrays, and classes are objects. */
export type MapProperties = Record<string, unknown>;

/** Plain data that survives `postMessage`. Give it to `createGrid` as it is; `layers` holds the collision. */
export interface TileMap extends GridMap {
  format: "tiled" | "ldtk";
  /** The LDtk level's name. Empty for Tiled. */
  name: string;
  x: number;
  y: number;
  orientation: "orthogonal" | "isometric";
  tileWidth: number;
  tileHeight: number;
  /** A CSS colour. */
  background: string | null;
  properties: MapProperties;
  /** The editor's layers, bottom first, with groups flattened. */
  drawLayers: DrawLayer[];
  /** In order of `firstGid`. */
  tilesets: Tileset[];
  /** The objects or entities of every layer. */
  objects: MapObject[];
  /** The cell of an object named for the player or a start, or else an open cell near the middle. */
  spawn: Tile;
  /** How many cells are marked solid, on any of `layers`. */
  solidTiles: number;
  /** What blocks walkers, and why. */
  reasons: CollisionReason[];
  /** Every level of an LDtk project, to pass as the `level` option. Empty for Tiled. */
  levels: MapLevel[];
  /** Paths, from the map's folder, of the tilesets, templates, level files and images that it uses. */
  files: string[];
  /** Things that did not stop the load but may not be what the author meant. */
  warnings: string[];
}

export interface CollisionReason {
  /** The path of a draw layer. */
  layer: string;
  /** Such as `tile property "collides"`. */
  cause: string;
  /** "side" if walkers are stopped from only some directions. */
  effect: "solid" | "side";
  /** How many of the layer's tiles, or of the cells under its objects, it applies to. */
  tiles: number;
}

export type DrawLayer = TileLayer | ObjectLayer | ImageLayer;

/** Each value includes the effect of the groups that the layer is in. */
export interface DrawLayerBase {
  name: string;
  /** The names of its groups and its own, joined by "/". */
  path: string;
  visible: boolean;
  /** From 0 to 1. */
  opacity: number;
  /** In pixels on screen. */
  offset: Tile;
  /** 1 scrolls with the map, and 0 not at all. */
  parallax: Tile;
  /** A CSS colour to multiply by: the layer's own, or else its nearest group's. */
  tint: string | null;
  properties: MapProperties;
}

export interface TileLayer extends DrawLayerBase {
  type: "tiles";
  /** The size of its cells in pixels. In LDtk it may differ from the map's. */
  tileWidth: number;
  tileHeight: number;
  chunks: TileChunk[];
  /** LDtk tiles that are stacked, shifted or faded, to draw after the chunks. `x` and `y` are in pixels. */
  looseTiles: (Tile & { gid: number; opacity: number })[];
  intGrid: IntGrid | null;
}

/** A rectangle of cells. */
export interface TileChunk extends Tile {
  width: number;
  height: number;
  /** Row by row: 0 for no tile, or a global id with its flip bits. `findTilesetTile` reads one. */
  gids: Uint32Array;
}

export interface IntGrid {
  width: number;
  height: number;
  /** Row by row; 0 is empty. */
  cells: Uint32Array;
  /** `name` and `group` are empty if there is none. */
  values: { value: number; name: string; group: string; color: string }[];
}

export interface ObjectLayer extends DrawLayerBase {
  type: "objects";
  objects: MapObject[];
}

export interface ImageLayer extends DrawLayerBase {
  type: "image";
  image: MapImage | null;
  repeatX: boolean;
  repeatY: boolean;
}

export interface MapImage {
  /** From the map's folder, as in `TileMap.files`. */
  path: string;
  /** Absolute. Null if the map came as bytes. */
  url: string | null;
  /** In pixels; 0 if the file does not say. */
  width: number;
  height: number;
  /** A CSS colour to draw as clear. */
  transparent: string | null;
}

/** Sizes are in pixels. */
export interface Tileset {
  name: string;
  firstGid: number;
  /** Null if each tile has its own. */
  image: MapImage | null;
  tileWidth: number;
  tileHeight: number;
  columns: number;
  margin: number;
  spacing: number;
  /** Added to where its tiles are drawn. */
  offset: Tile;
  /** By local id, only those tiles that have something to say. */
  tiles: Record<number, TileData | undefined>;
}

export interface TileData {
  /** Its class. */
  type: string;
  /** LDtk's enum tags are here as `true`, and its custom data as `customData`. */
  properties: MapProperties;
  /** Its own image, and the part of that to draw. */
  image: MapImage | null;
  source: (Tile & { width: number; height: number }) | null;
  /** Collision shapes, in pixels from the tile's top-left. */
  shapes: MapObject[];
  /** Local ids, each shown for a time. */
  animation: { id: number; seconds: number }[];
}

/**
 * A Tiled object or an LDtk entity. Lengths are in pixels, with the layer's offset included.
 * On an isometric map they run along the grid's axes, `tileHeight` to a cell, as in Tiled.
 */
export interface MapObject {
  /** Tiled's number, or LDtk's iid. */
  id: number | string;
  /** An entity's name and type are both its identifier. */
  name: string;
  type: string;
  /** The path of its layer. */
  layer: string;
  shape: "rectangle" | "ellipse" | "capsule" | "point" | "polygon" | "polyline" | "tile" | "text";
  /** The position that the editor stores, and turns it about. */
  anchor: Tile;
  /** Where the anchor is within it: (0, 0) is the top-left, and (1, 1) the bottom-right. */
  pivot: Tile;
  /** Before it is turned. */
  topLeft: Tile;
  width: number;
  height: number;
  /** Clockwise. */
  rotationDegrees: number;
  /** The cell that it stands in: the one just inside its anchor. */
  cell: Tile;
  visible: boolean;
  /** Its tile, for `findTilesetTile`, or 0. */
  gid: number;
  /** Corners of a polygon or polyline, from the anchor. */
  points: Tile[];
  text: string;
  tags: string[];
  /** Its own, over those of its template and its tile. */
  properties: MapProperties;
}

export interface MapLevel {
  name: string;
  id: string;
  world: string;
  /** Its place in the world, in pixels. */
  x: number;
  y: number;
  width: number;
  height: number;
  depth: number;
  /** Levels that touch it, by `id`. The side is LDtk's: "n", "e", "s", "w", a corner, or "<", ">" or "o" for depth. */
  neighbours: { id: string; side: string }[];
}
