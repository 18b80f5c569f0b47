export { TileMapError } from "./errors.ts";
export { findTile, type TileLook } from "./gids.ts";
export { loadTileMap } from "./load.ts";
export type * from "./types.ts";
