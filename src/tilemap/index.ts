export { TileMapError } from "./errors.ts";
export { findTilesetTile, type TilesetTile } from "./gids.ts";
export { loadTileMap } from "./load.ts";
export type * from "./types.ts";
