export { advanceGrid } from "./advance.ts";
export { type CameraTargetOptions, getStepProgress, getWalkerDrawPosition, setCameraTarget } from "./camera.ts";
export { classic } from "./classic.ts";
export { type Direction, InputBit } from "./directions.ts";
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
} from "./map.ts";
export { listWalkersAt } from "./occupancy.ts";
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
} from "./order-types.ts";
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
export { addToParty, createParty, disposeParty, type PartyOptions, removeFromParty, reorderParty } from "./party.ts";
export { findTilePath, type TilePath, type TilePathOptions } from "./path.ts";
export { getDrawOffset, getSpriteView, pickTile, projectTile, type SpriteView } from "./project.ts";
export { type RestoreGridOptions, restoreGrid, saveGrid } from "./save.ts";
export type { CornerRule, GridChanges, GridOptions, GridSettings, WalkerSettings } from "./settings.ts";
export type { FrameCommand, SpriteDescriptor, SpriteTable } from "./sprite-table.ts";
export { getStateCode, playFrameScript } from "./sprites.ts";
export { getTile, setTile, type TileChanges, type TileInfo, wallOffTile } from "./tiles.ts";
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
export { findTransition, listWarps, setTransition, setWarp, type TileWarp } from "./warps.ts";
export { addZone } from "./zones.ts";
