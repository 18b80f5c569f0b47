export { advanceGrid } from "./advance.ts";
export { type Direction, InputBit } from "./directions.ts";
export { getStepProgress, getWalkerDrawPosition, setCameraTarget } from "./drawing/camera.ts";
export { classic } from "./drawing/classic.ts";
export {
  getDrawOffset,
  getSpriteView,
  pickTile,
  projectTile,
  type SpriteView,
  toMapDirection,
  toScreenDirection,
} from "./drawing/project.ts";
export type { SpriteTable } from "./drawing/sprite-table.ts";
export { getStateCode, playFrameScript } from "./drawing/sprites.ts";
export { addMap, configureGrid, createGrid } from "./grid.ts";
export { type GridLayer, type GridMap, type LayerTransition, type Point, type Tile, TileFlag } from "./maps/map.ts";
export { whenLoaded } from "./maps/streaming/waiting.ts";
export { getTile, setTile, type TileInfo, wallOffTile } from "./maps/tiles.ts";
export { findTransition, listWarps, setTransition, setWarp } from "./maps/warps.ts";
export { addZone } from "./maps/zones.ts";
export { listWalkersAt } from "./occupancy.ts";
export { followWalker, queueMoves, startWandering, stopWalker, walkTo } from "./orders/orders.ts";
export { addToParty, createParty, disposeParty, removeFromParty, reorderParty } from "./orders/party.ts";
export { findTilePath, type TilePath } from "./paths/path.ts";
export { restoreGrid, saveGrid } from "./save/save.ts";
export type { GridOptions } from "./settings.ts";
export { canSee } from "./sight.ts";
export type { Grid, GridCamera, GridEvent, Party, Place, Walker } from "./types.ts";
export {
  canStep,
  configureWalker,
  findWalker,
  getFacingTile,
  removeWalker,
  reverseStep,
  spawnWalker,
  teleportWalker,
  turnWalker,
  type WalkerOptions,
} from "./walker.ts";
