export { advanceGrid } from "./advance.ts";
export { type Direction, InputBit } from "./directions.ts";
export { type CameraTargetOptions, getStepProgress, getWalkerDrawPosition, setCameraTarget } from "./drawing/camera.ts";
export { classic } from "./drawing/classic.ts";
export { getDrawOffset, getSpriteView, pickTile, projectTile, type SpriteView } from "./drawing/project.ts";
export type { FrameCommand, SpriteDescriptor, SpriteTable } from "./drawing/sprite-table.ts";
export { getStateCode, playFrameScript } from "./drawing/sprites.ts";
export { addMap, configureGrid, createGrid } from "./grid.ts";
export {
  type Dimensions,
  type FunctionMap,
  type GridChunk,
  type GridLayer,
  type GridMap,
  type LayerTransition,
  type MapShape,
  type Point,
  type Rectangle,
  type SideCosts,
  type Tile,
  TileFlag,
} from "./maps/map.ts";
export { getTile, setTile, type TileChanges, type TileInfo, wallOffTile } from "./maps/tiles.ts";
export { findTransition, listWarps, setTransition, setWarp, type TileWarp } from "./maps/warps.ts";
export { addZone } from "./maps/zones.ts";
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
} from "./orders/orders.ts";
export {
  addToParty,
  createParty,
  disposeParty,
  type PartyOptions,
  removeFromParty,
  reorderParty,
} from "./orders/party.ts";
export type {
  FollowOrder,
  FollowSettings,
  MoveSettings,
  Order,
  OrderResult,
  QueueOrder,
  RouteOrder,
  RouteSettings,
  ScriptedMove,
  SearchLimits,
  WanderOrder,
  WanderSettings,
} from "./orders/types.ts";
export { findTilePath, type TilePath, type TilePathOptions } from "./paths/path.ts";
export { type RestoreGridOptions, restoreGrid, saveGrid } from "./save/save.ts";
export type { CornerRule, GridChanges, GridOptions, GridSettings, WalkerSettings } from "./settings.ts";
export type {
  Destination,
  Grid,
  GridCamera,
  GridEvent,
  Party,
  Place,
  StepMotion,
  TilePathStep,
  Walker,
  WalkerState,
  ZoneTest,
} from "./types.ts";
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
  type WalkerChanges,
  type WalkerOptions,
} from "./walker.ts";
