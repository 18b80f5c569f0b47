/** A column and a row, in the map's own coordinates. Either may be negative; down is the next row. */
export interface Tile {
  x: number;
  y: number;
}

/** The bits of a tile's flags. Combine them with `|`; a tile is at most one of ledge and conveyor. */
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
export interface GridChunk {
  x: number;
  y: number;
  width: number;
  height: number;
  /** `TileFlag` bits, which fit a Uint16Array. */
  flags: ArrayLike<number>;
  /** What entering each tile costs a path: above 0, and 1 if left out. */
  costs?: ArrayLike<number>;
  /** Bit n is set where the tile blocks only the walkers that collide with `map.groups[n]`. */
  groups?: ArrayLike<number>;
  /** A number from 0 to 65535 for each tile, which the `tileClass` collision mode looks up in `solidClasses`. */
  classes?: ArrayLike<number>;
}

/** One level that walkers can be on, such as the ground or a bridge over it. */
export interface GridLayer {
  name: string;
  /** Where chunks overlap, the later one wins. */
  chunks: readonly GridChunk[];
}

/** A walker on layer `from` that steps onto this tile is then on layer `to`. */
export interface LayerTransition extends Tile {
  from: string;
  to: string;
}

/** What every kind of map says about its extent and looks. */
export interface MapShape {
  /** The top-left tile: (0, 0) if left out. Nobody can leave the rectangle. */
  x?: number;
  y?: number;
  /** In tiles. */
  width: number;
  height: number;
  /** Changes only where things are drawn. Default: "orthogonal". */
  orientation?: "orthogonal" | "isometric";
  /** In pixels. Default: 16. */
  tileWidth?: number;
  tileHeight?: number;
}

/** A map as plain data, which is what `loadTileMap` gives. `createGrid` ignores other fields and changes nothing. */
export interface GridMap extends MapShape {
  /** At least one. Walkers start on the first unless told otherwise. */
  layers: readonly GridLayer[];
  transitions?: readonly LayerTransition[];
  /** Names of the bits in each chunk's `groups`: at most 16. */
  groups?: readonly string[];
  /** What tiles inside the rectangle are where no chunk covers them. Default: "open". */
  gaps?: "open" | "solid";
}

/** A map of one layer, given by functions. Each is asked about a tile once, when a walker or a search first nears it. */
export interface FunctionMap extends MapShape {
  solid?: (x: number, y: number) => boolean;
  /** `TileFlag` bits. */
  flags?: (x: number, y: number) => number;
  /** What entering the tile costs a path: 1 or more. */
  cost?: (x: number, y: number) => number;
  tileClass?: (x: number, y: number) => number;
}
