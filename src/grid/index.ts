export { advanceGrid } from "./advance.ts";
export { getStepProgress, getWalkerDrawPosition, setCameraTarget } from "./camera.ts";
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
export { listWalkersAt } from "./occupancy.ts";
export {
  type FollowOptions,
  followWalker,
  type QueueMovesOptions,
  queueMoves,
  startWandering,
  stopWalker,
  type WalkOptions,
  type WanderOptions,
  walkTo,
} from "./orders.ts";
export { addToParty, createParty, disposeParty, removeFromParty, reorderParty } from "./party.ts";
export { findTilePath, type TilePath, type TilePathOptions } from "./path.ts";
export {
  getDrawOffset,
  getSpriteView,
  type PixelRectangle,
  pickTile,
  projectTile,
  type SpriteView,
  toFixedPoint,
} from "./project.ts";
export { restoreGrid, saveGrid } from "./save.ts";
export type { CornerRule, Dimensions, GridSettings, WalkerSettings } from "./settings.ts";
export type { FrameCommand, SpriteDescriptor, SpriteTable } from "./sprite-table.ts";
export { getStateCode, playFrameScript } from "./sprites.ts";
export { getTile, setTile, setTransition, setWarp, type TileChange, type TileInfo, wallOffTile } from "./tiles.ts";
export type {
  Grid,
  GridCamera,
  GridEvent,
  Order,
  OrderResult,
  Party,
  Place,
  ScriptedMove,
  StepMotion,
  TilePathStep,
  Walker,
  WalkerState,
} from "./types.ts";
export {
  canStep,
  configureWalker,
  getFacingTile,
  removeWalker,
  reverseStep,
  spawnWalker,
  teleportWalker,
  turnWalker,
  type WalkerChanges,
  type WalkerOptions,
} from "./walker.ts";
