export type { FileBytes, FileOptions, FileSource } from "../base/files/source.ts";
export { TileMapError } from "./errors.ts";
export { findTilesetTile, type TilesetTile } from "./gids.ts";
export type * from "./layer-types.ts";
export { loadTileMap } from "./load.ts";
export { listTilesAt } from "./lookup.ts";
export { toGridTile } from "./placement/stagger.ts";
export { placeTile, placeTileObject } from "./placement/tiles.ts";
export type * from "./types.ts";
