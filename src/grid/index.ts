export { advanceGrid } from "./advance.ts";
export { setCamera, stepProgress, walkerPosition } from "./camera.ts";
export { classic } from "./classic.ts";
export { type Direction, InputBit } from "./directions.ts";
export { addMap, createGrid } from "./grid.ts";
export {
  type FunctionMap,
  type GridChunk,
  type GridLayer,
  type GridMap,
  type LayerTransition,
  type MapShape,
  type Tile,
  TileFlag,
} from "./map.ts";
export { walkersAt } from "./occupancy.ts";
export {
  type FollowOptions,
  followWalker,
  type QueueOptions,
  queueMoves,
  stopWalker,
  type WalkOptions,
  type WanderOptions,
  walkTo,
  wander,
} from "./orders.ts";
export { addToParty, createParty, disbandParty, removeFromParty, reorderParty } from "./party.ts";
export { findPath, type Path, type PathOptions } from "./path.ts";
export {
  drawOffset,
  type PixelRectangle,
  pickTile,
  projectTile,
  type SpriteView,
  toFixedPoint,
  viewSprite,
} from "./project.ts";
export { restoreGrid, saveGrid } from "./save.ts";
export type { CornerRule, GridSettings, Size, WalkerSettings } from "./settings.ts";
export type { Descriptor, FrameCommand, SpriteTable } from "./sprite-table.ts";
export { playScript, stateCode } from "./sprites.ts";
export { getTile, setTile, setTransition, setWarp, type TileChange, type TileInfo, wallOffTile } from "./tiles.ts";
export type {
  Grid,
  GridCamera,
  GridEvent,
  Motion,
  Move,
  Order,
  OrderResult,
  Party,
  PathStep,
  Place,
  Walker,
  WalkerState,
} from "./types.ts";
export {
  canStep,
  configureWalker,
  facingTile,
  removeWalker,
  reverseStep,
  type SpawnOptions,
  spawnWalker,
  teleportWalker,
  turnWalker,
  type WalkerOptions,
} from "./walker.ts";
