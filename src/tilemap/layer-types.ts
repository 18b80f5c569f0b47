// The editor's layers, as a game needs them to draw the map.
import type { Dimensions, Point, Rectangle } from "../grid/maps/map.ts";
import type { MapImage, MapObject, MapProperties } from "./types.ts";

/** One of the editor's layers. */
export type DrawLayer = TileLayer | ObjectLayer | ImageLayer;

/** What every layer has. Each value includes the effect of the groups that the layer is in. */
export interface DrawLayerBase {
  /** Its own, which need not be unique. */
  name: string;
  /** The names of its groups and its own, joined by "/". */
  path: string;
  /** Its class in Tiled, or else its nearest group's. */
  type: string;
  /** Hidden layers still count for collision. */
  visible: boolean;
  /** From 0 to 1. */
  opacity: number;
  /** In pixels on screen. */
  offset: Point;
  /** 1 scrolls with the map, and 0 not at all. */
  parallax: Point;
  /** A CSS colour to multiply by. */
  tint: string | null;
  /** Tiled's name for it, such as "normal" or "multiply". */
  blendMode: string;
  /** Its own, over those of its groups. */
  properties: MapProperties;
}

/** A Tiled tile layer, or an LDtk tile, auto or IntGrid layer. */
export interface TileLayer extends DrawLayerBase {
  /** Tells it from other layers. */
  kind: "tiles";
  /** The width of its cells in pixels. In LDtk it may differ from the map's. */
  tileWidth: number;
  /** The height of its cells in pixels. */
  tileHeight: number;
  /** Its tiles. */
  chunks: TileChunk[];
  /** LDtk tiles that are stacked, shifted, faded or of another size, to draw after the chunks, top-left at a pixel. */
  looseTiles: (Point & { gid: number; opacity: number })[];
  /** Only an LDtk IntGrid layer has one. */
  intGrid: IntGrid | null;
}

/** A rectangle of a layer's cells. */
export interface TileChunk extends Rectangle {
  /** Row by row: 0 for no tile, or a global id with its flip bits. `findTilesetTile` reads one. */
  gids: Uint32Array;
}

/** The numbers painted on an LDtk layer. Its size is in that layer's cells. */
export interface IntGrid extends Dimensions {
  /** Row by row; 0 is empty. */
  cells: Uint32Array;
  /** `name` and `group` are empty if there is none. */
  values: { value: number; name: string; group: string; color: string }[];
}

/** A Tiled object layer, or an LDtk entity layer. */
export interface ObjectLayer extends DrawLayerBase {
  /** Tells it from other layers. */
  kind: "objects";
  /** In the file's order. */
  objects: MapObject[];
  /** Whether the editor draws them by `anchor.y`, or in the order of the list. */
  drawOrder: "topdown" | "index";
}

/** A Tiled image layer, or an LDtk level's background. */
export interface ImageLayer extends DrawLayerBase {
  /** Tells it from other layers. */
  kind: "image";
  /** Null if none was chosen. */
  image: MapImage | null;
  /** The pixels of it to draw, or null for all. */
  source: Rectangle | null;
  /** What to multiply their size by. */
  scale: Point;
  /** Whether it repeats across the map. */
  repeatX: boolean;
  /** Whether it repeats down the map. */
  repeatY: boolean;
}
