import type { FileOptions } from "../base/files/source.ts";
import type { Dimensions, GridMap, Point, Rectangle, Tile } from "../grid/maps/map.ts";
import type { DrawLayer } from "./layer-types.ts";

/** What `loadTileMap` takes. */
export interface TileMapOptions extends FileOptions {
  /**
   * Replaces the guess at what is solid. Each entry is the name of a layer, group, property, class or IntGrid value,
   * in any letter case, or the number of an IntGrid value. An empty list leaves the whole map open.
   */
  solid?: readonly (string | number)[];
  /** Whether tiles' collision shapes block the cells that they cover. Default: true, unless `solid` is given. */
  shapes?: boolean;
  /** What a cell with no tile on any layer is. Default "open"; grid-engine takes it as "solid". */
  empty?: "open" | "solid";
  /** The LDtk level to read, by name, iid or index. In a world, the level or map to start on. Default: the first. */
  level?: string | number;
  /** The LDtk world to look for it in, by name, iid or index. Default: all of them. */
  world?: string | number;
  /** Whether to join the LDtk level to all the others of its world and depth, as one map. Default: false. */
  allLevels?: boolean;
  /** Whether a world's maps are read only as walkers come near. Default: if it has over 64 maps or 1,048,576 tiles. */
  stream?: boolean;
  /** File names for a Tiled world's patterns to match, where its folder cannot be listed. Default: none. */
  mapFiles?: readonly string[];
  /**
   * A .tiled-project file, by its path from the map's folder, whose classes give properties their defaults, or false
   * for none. Default: the one among `files`, or on disk beside or above the map.
   */
  project?: string | false;
}

/** Custom properties from Tiled, or fields from LDtk, by name. Lists are arrays, and classes are objects. */
export type MapProperties = Record<string, unknown>;

/** Plain data that survives `postMessage`. Give it to `createGrid` as it is; `layers` holds the collision. */
export interface TileMap extends GridMap {
  /** The editor that saved it. */
  format: "tiled" | "ldtk";
  /** The LDtk level's name. Empty for Tiled. */
  name: string;
  /** Its class in Tiled. */
  type: string;
  /** @internal Set on a Tiled map that has no fixed size. */
  isInfinite?: boolean;
  /** The first column: 0 unless the map is infinite. */
  x: number;
  /** The first row: 0 unless the map is infinite or staggered. */
  y: number;
  /** LDtk's are always orthogonal, and a staggered map is isometric. */
  orientation: "orthogonal" | "isometric";
  /** How the editor numbers a staggered map's cells. Null for any other. */
  stagger: Stagger | null;
  /** The editor's pixel for the top corner of tile (0, 0). Take it from an image layer's offset to draw that layer. */
  origin: Point;
  /** In pixels. */
  tileWidth: number;
  /** In pixels. */
  tileHeight: number;
  /** The order in which the editor draws an orthogonal layer's tiles, which shows where they overlap. */
  renderOrder: "right-down" | "right-up" | "left-down" | "left-up";
  /** In pixels: with the middle of the view here, parallax moves no layer. */
  parallaxOrigin: Point;
  /** A CSS colour. */
  background: string | null;
  /** The map's or level's own. */
  properties: MapProperties;
  /** The editor's layers, bottom first, with groups flattened. */
  drawLayers: DrawLayer[];
  /** In order of `firstGid`. */
  tilesets: Tileset[];
  /** The objects or entities of every layer. */
  objects: MapObject[];
  /** The open tile nearest to an object, layer or tile named for the player or a start, or else to the middle. */
  spawn: Tile;
  /** How many tiles are marked solid, on any of `layers`. */
  solidTiles: number;
  /** What blocks walkers, and why. */
  reasons: CollisionReason[];
  /** Every level of an LDtk project, to pass as the `level` option. Empty for Tiled. */
  levels: MapLevel[];
  /** The maps or levels that a world is made of. Empty for a single map. */
  maps: WorldMap[];
  /** Paths, from the map's folder, of the tilesets, templates, level files and images that it uses. */
  files: string[];
  /** Things that did not stop the load but may not be what the author meant. */
  warnings: string[];
}

/** One map of a world, and the world's tiles that it takes up. */
export interface WorldMap extends Rectangle {
  /** A Tiled map's path from the world's folder, or an LDtk level's name. */
  name: string;
  /** Its layers, objects and properties, in the world's coordinates. Null while a streamed world has not loaded it. */
  map: TileMap | null;
}

/** A staggered map's extent, in the editor's columns and rows. */
export interface Stagger extends Rectangle {
  /** "y" if every other row is shifted by half a tile, and "x" if every other column is. */
  axis: "x" | "y";
  /** Which of them are shifted. */
  index: "odd" | "even";
}

/** One cause of collision on one layer. */
export interface CollisionReason {
  /** The path of a draw layer. */
  layer: string;
  /** Such as `tile property "collides"`. */
  cause: string;
  /** "side" if walkers are stopped from only some directions. */
  effect: "solid" | "side";
  /** How many cells it applies to. */
  tiles: number;
}

/** An image that a map names. It is not loaded. */
export interface MapImage {
  /** From the map's folder, as in `TileMap.files`. An embedded image has a data URL. */
  path: string;
  /** Absolute. Null if the map came as bytes. */
  url: string | null;
  /** In pixels; 0 if the file does not say. */
  width: number;
  /** In pixels; 0 if the file does not say. */
  height: number;
  /** A CSS colour to draw as clear. */
  transparent: string | null;
}

/** A sheet of tiles, or a collection of images. */
export interface Tileset {
  /** As in the editor. */
  name: string;
  /** Its class in Tiled. */
  type: string;
  /** The global id of its tile 0. */
  firstGid: number;
  /** Null if each tile has its own. */
  image: MapImage | null;
  /** In pixels. */
  tileWidth: number;
  /** In pixels. */
  tileHeight: number;
  /** Tiles in a row of the image. */
  columns: number;
  /** Pixels round the image's edge. */
  margin: number;
  /** Pixels between tiles. */
  spacing: number;
  /** Pixels added to where its tiles are drawn. */
  offset: Point;
  /** The grid that its tiles' collision shapes are measured on. */
  grid: Pick<TileMap, "orientation" | "tileWidth" | "tileHeight">;
  /** Whether a layer draws its tiles at their own size, or at that of the layer's cells. */
  renderSize: "tile" | "grid";
  /** How a tile fills a box of another shape. */
  fillMode: "stretch" | "preserve-aspect-fit";
  /** Its own. Its tiles do not inherit them. */
  properties: MapProperties;
  /** By local id, only those tiles that have something to say. */
  tiles: Record<number, TileData | undefined>;
}

/** What a tileset says of one tile. */
export interface TileData {
  /** Its class. */
  type: string;
  /** LDtk's enum tags are here as `true`, and its custom data as `customData`. */
  properties: MapProperties;
  /** Its own image, in a collection. */
  image: MapImage | null;
  /** The pixels of that image to draw. */
  source: Rectangle | null;
  /** Collision shapes, in pixels from the tile's top-left, or along the axes of its tileset's isometric `grid`. */
  shapes: MapObject[];
  /** Local ids, each shown for a time. */
  animation: { id: number; seconds: number }[];
}

/**
 * A Tiled object or an LDtk entity. Lengths are in pixels, with the layer's offset included.
 * On an isometric map they run along the grid's axes, `tileHeight` to a cell, as in Tiled.
 */
export interface MapObject extends Dimensions {
  /** Tiled's number, or LDtk's iid. */
  id: number | string;
  /** An entity's is its identifier. */
  name: string;
  /** Its class, or else its tile's. An entity's is its identifier. */
  type: string;
  /** The path of its layer. */
  layer: string;
  /** An entity is a rectangle. */
  shape: "rectangle" | "ellipse" | "capsule" | "point" | "polygon" | "polyline" | "tile" | "text";
  /** The position that the editor stores, and turns it about. */
  anchor: Point;
  /** Where the anchor is within it: (0, 0) is the top-left, and (1, 1) the bottom-right. */
  pivot: Point;
  /** Before it is turned. */
  topLeft: Point;
  /** Clockwise. */
  rotationDegrees: number;
  /** The tile that it stands on: the one just inside its anchor. */
  tile: Tile;
  /** Its own setting, whatever its layer's. */
  visible: boolean;
  /** Its own, from 0 to 1. */
  opacity: number;
  /** Its picture, for `findTilesetTile`, or 0. */
  gid: number;
  /** The pixels to cut from that tile's image. An entity's may span several tiles. Null with no picture. */
  source: Rectangle | null;
  /** Corners of a polygon or polyline, from the anchor. On a staggered map, those of any shape. */
  points: Point[];
  /** What a text object says. */
  text: string;
  /** An entity's. */
  tags: string[];
  /** Its own, over those of its template and its tile. */
  properties: MapProperties;
}

/** One level of an LDtk project, with its place in its world in pixels. */
export interface MapLevel extends Rectangle {
  /** Its identifier. */
  name: string;
  /** Its iid. */
  id: string;
  /** The name of its world. */
  world: string;
  /** Greater is above. */
  depth: number;
  /**
   * Levels that touch it, by `id`; none in a linear layout. The side is LDtk's: "n", "e", "s", "w", a corner, or "<",
   * ">" or "o" for depth.
   */
  neighbours: { id: string; side: string }[];
}
