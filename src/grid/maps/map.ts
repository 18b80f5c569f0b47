import type { Direction } from "../directions.ts";

/** A column and a row, in the map's own coordinates. Either may be negative. */
export interface Tile {
  /** The column. */
  x: number;
  /** The row, which grows downwards. */
  y: number;
}

/** A position or offset that need not be whole, in pixels or tiles as its use says. */
export interface Point {
  /** To the right. */
  x: number;
  /** Downwards. */
  y: number;
}

/** A size, in pixels or tiles as its use says. */
export interface Dimensions {
  /** Along x. */
  width: number;
  /** Along y. */
  height: number;
}

/** A size, and its top-left corner. */
export interface Rectangle extends Point, Dimensions {}

/** What a path pays in place of a tile's cost, by the side or corner that it comes in through: `up` is from above. */
export type SideCosts = Readonly<Partial<Record<Direction, number>>>;

/** The bits of a tile's flags. Combine them with `|`; a tile has at most one of a ledge, a conveyor and closed corners. */
export const TileFlag = {
  /** Walkers cannot leave the tile in this direction. */
  noExitUp: 0x1,
  noExitDown: 0x2,
  noExitLeft: 0x4,
  noExitRight: 0x8,
  /** Walkers cannot come in through this side, as with grid-engine's `ge_collide_up` and the like. */
  noEntryTop: 0x10,
  noEntryBottom: 0x20,
  noEntryLeft: 0x40,
  noEntryRight: 0x80,
  /** Walkers cannot come in diagonally through this corner, as with `ge_collide_up-left` and the like. */
  noEntryTopLeft: 0x1000,
  noEntryTopRight: 0x2000,
  noEntryBottomLeft: 0x4000,
  noEntryBottomRight: 0x8000,
  solid: 0x100,
  /** Walkers keep going the way they came, until they leave the ice or meet something. */
  ice: 0x200,
  /** Entered only in this direction, and hopped: nobody stops on it. */
  ledgeUp: 0x1400,
  ledgeDown: 0x2400,
  ledgeLeft: 0x4400,
  ledgeRight: 0x8400,
  /** Carries walkers off in this direction. */
  conveyorUp: 0x1800,
  conveyorDown: 0x2800,
  conveyorLeft: 0x4800,
  conveyorRight: 0x8800,
} as const;

/** A rectangle of tiles. Each array has `width * height` entries, row by row. Any size and position will do. */
export interface GridChunk extends Rectangle {
  /** `TileFlag` bits, which fit a Uint16Array. */
  flags: ArrayLike<number>;
  /** What entering each tile costs a path: above 0, and 1 if left out. */
  costs?: ArrayLike<number>;
  /** For the tiles whose cost depends on the way in. */
  sideCosts?: ArrayLike<SideCosts | undefined>;
  /** Bit n is set where the tile blocks only the walkers that collide with `map.groups[n]`. */
  groups?: ArrayLike<number>;
  /** A number from 0 to 65535 for each tile, which the `tileClass` collision mode looks up in `solidClasses`. */
  classes?: ArrayLike<number>;
}

/** One level that walkers can be on, such as the ground or a bridge over it. */
export interface GridLayer {
  /** Unique within its map. */
  name: string;
  /** Where chunks overlap, the later one wins. */
  chunks: readonly GridChunk[];
}

/** A walker on layer `from` that steps onto this tile is then on layer `to`. */
export interface LayerTransition extends Tile {
  /** The name of the layer that is left. */
  from: string;
  /** The name of the layer that is joined. */
  to: string;
}

/** What every kind of map says about its extent and looks. */
export interface MapShape {
  /** The first column. Nobody can leave the rectangle. Default: 0. */
  x?: number;
  /** The first row. Default: 0. */
  y?: number;
  /** In tiles. */
  width: number;
  /** In tiles. */
  height: number;
  /** Changes only where things are drawn. Default: "orthogonal". */
  orientation?: "orthogonal" | "isometric";
  /** In pixels. Default: 16. */
  tileWidth?: number;
  /** In pixels. Default: 16. */
  tileHeight?: number;
}

/** A map as plain data, which is what `loadTileMap` gives. `createGrid` ignores other fields and changes nothing. */
export interface GridMap extends MapShape {
  /** At least one. Walkers start on the first unless told otherwise. */
  layers: readonly GridLayer[];
  /** Where walkers change layer. Default: nowhere. */
  transitions?: readonly LayerTransition[];
  /** Names of the bits in each chunk's `groups`: at most 16. */
  groups?: readonly string[];
  /** What tiles inside the rectangle are where no chunk covers them. Default: "open". */
  gaps?: "open" | "solid";
  /** @internal The layers as the first release read the same file, if they differ. Its saves hold their digest. */
  formerLayers?: readonly GridLayer[];
  /** @internal What the file's tiles mean, for an adapter that follows changes to them. The grid only keeps it. */
  legend?: unknown;
  /** @internal Only a streamed world has it. Its `layers` then have no chunks. */
  stream?: MapStream;
}

/** @internal The maps of a world, to be loaded as they are needed. Several grids may share it. */
export interface MapStream {
  /** Later ones lie over earlier ones. A `map` is in the world's coordinates, and null while no grid holds it. */
  parts: readonly (Rectangle & { name: string; map: GridMap | null })[];
  /** How many grids hold each part, by its index. */
  holders: Map<number, number>;
  /** The least that a tile is expected to cost on any of them. */
  leastCost: number;
  load(index: number): Promise<GridMap>;
}

/** A map of one layer, given by functions. They are asked as tiles are needed, so their answers must never change. */
export interface FunctionMap extends MapShape {
  /** Whether nobody can enter the tile. */
  solid?: (x: number, y: number) => boolean;
  /** `TileFlag` bits. */
  flags?: (x: number, y: number) => number;
  /** What entering the tile costs a path: 1 or more. */
  cost?: (x: number, y: number) => number;
  /** Costs of 1 or more that depend on the way in. */
  sideCosts?: (x: number, y: number) => SideCosts | undefined;
  /** A number that the `tileClass` collision mode looks up in `solidClasses`. */
  tileClass?: (x: number, y: number) => number;
}
