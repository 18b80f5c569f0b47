import type { Direction } from "./directions.ts";
import type { Tile } from "./map.ts";
import type { Search } from "./search.ts";
import type { GridSettings, WalkerSettings } from "./settings.ts";
import type { Area, Floor, Terrain } from "./terrain.ts";

/** A tile, and where it matters the names of its layer and map. */
export interface Place extends Tile {
  layer?: string;
  map?: string;
}

export type StepMotion = "walk" | "hop" | "slide";

export interface WalkerState {
  /** The top-left of the footprint. A step changes it at once: nobody is ever between tiles. */
  readonly tile: Tile;
  /** Where the latest step began. */
  readonly from: Tile;
  layer: string;
  map: string;
  facing: Direction;
  /** Which way the latest step went. It differs from `facing` when that is locked. */
  heading: Direction;
  motion: StepMotion;
  /** True from a first step until the walker stands still, with no gap between steps. */
  moving: boolean;
  /** True until the latest step has taken its time. */
  stepping: boolean;
  /** Seconds that the latest step takes. */
  duration: number;
  /** Seconds until the step or pause is over. Below 0, it is time owed to a walker that pauses at tiles. */
  remaining: number;
  /** `InputBit`s: held this tick, newly held this tick, and seen since the last tick. */
  held: number;
  pressed: number;
  tapped: number;
  /** The direction that a sidestep was taken for. */
  wanted: Direction | null;
  /** The direction being pushed in vain, so that it is reported once. */
  pushing: Direction | null;
  order: Order | null;
  /** Only walkers with a descriptor have one. */
  sprite: SpriteState | null;
}

export interface SpriteState {
  /** The frame in bits 0 to 15, and the sheet in bits 16 to 23. */
  selector: number;
  script: string | null;
  /** The next command, and the ticks until it runs. */
  next: number;
  timer: number;
  /** The state code that the script was chosen for. */
  code: number;
}

export interface Walker {
  readonly id: number;
  /** `InputBit`s, written by the game. An order takes precedence. */
  input: number;
  readonly state: WalkerState;
  /** Change them with `configureWalker`. */
  settings: Readonly<WalkerSettings>;
  party: Party | null;
  /** The game's own. It is not saved. */
  userData: unknown;
  /** @internal The rest follows from the state and settings. */
  floor: Floor;
  /** @internal `NOWHERE` once removed. */
  cell: number;
  /** @internal The next walker whose tile is the same cell. */
  neighbour: Walker | null;
  /** @internal The flags that are solid to this walker on its map. */
  solidMask: number;
  /** @internal Held on its tile until this call of `advanceGrid` ends. */
  paused: boolean;
}

/** One move of a path: the direction to take, and where the walker comes to rest after any hop or slide. */
export interface TilePathStep extends Tile {
  layer: string;
  direction: Direction;
}

export interface RouteOrder {
  kind: "route";
  id: number;
  target: Place;
  within: number;
  ifBlocked: "reroute" | "wait" | "stop";
  ifNoPath: "stop" | "nearest" | "retry";
  timeout: number;
  maxTiles: number;
  waited: number;
  /** Where the walker set out from, then each step. Empty until planned. */
  path: TilePathStep[];
  next: number;
  /** Whether the path ends short of the target. */
  partial: boolean;
}

/** A step, a turn on the spot, or a pause in seconds. */
export type ScriptedMove = Direction | { face: Direction } | { wait: number };

export interface QueuedMove {
  move: ScriptedMove;
  ifBlocked: "stop" | "wait" | "skip";
  ignoreCollision: boolean;
  timeout: number;
}

export interface QueueOrder {
  kind: "queue";
  id: number;
  moves: QueuedMove[];
  next: number;
  waited: number;
}

export interface FollowOrder {
  kind: "follow";
  id: number;
  /** A walker's id. */
  target: number;
  within: number;
  maxTiles: number;
}

export interface WanderOrder {
  kind: "wander";
  id: number;
  home: Tile;
  radius: number;
  pause: number;
  seed: number;
  rested: boolean;
}

export type Order = RouteOrder | QueueOrder | FollowOrder | WanderOrder;

export type OrderResult = "arrived" | "nearest" | "noPath" | "tooFar" | "blocked" | "timedOut" | "cancelled";

export interface TrailEntry extends TilePathStep {
  motion: StepMotion;
}

export interface Party {
  readonly id: number;
  /** The leader first. */
  members: Walker[];
  /** Steps between one member and the next. */
  spacing: number;
  /** A ring of the leader's latest steps, and where in it each position in the party stands. */
  trail: TrailEntry[];
  cursors: number[];
}

export interface GridCamera {
  target: Walker | null;
  /** The top-left tile of the view. */
  readonly tile: Tile;
  /** The same in fractions of a tile, following the target as it is drawn. */
  readonly smooth: Tile;
}

export type GridEvent =
  | { type: "step"; walker: Walker; tile: Tile; direction: Direction; motion: StepMotion }
  | { type: "reached"; walker: Walker; tile: Tile }
  | { type: "bumped"; walker: Walker; direction: Direction; other: Walker | null }
  | { type: "settled"; walker: Walker }
  | { type: "warped"; walker: Walker; from: Required<Place>; to: Required<Place> }
  | { type: "finished"; walker: Walker; order: number; result: OrderResult };

export interface Grid {
  readonly settings: Readonly<GridSettings>;
  /** In order of id. */
  walkers: Walker[];
  parties: Party[];
  readonly camera: GridCamera;
  /** Of the last call of `advanceGrid`, in order of time, after any raised since the call before. */
  events: GridEvent[];
  /** @internal */
  pending: GridEvent[];
  /** @internal The maps by name, the first being the one that the grid was made with. */
  readonly areas: Map<string, Area>;
  /** @internal */
  readonly terrain: Terrain;
  /** @internal */
  readonly byId: Map<number, Walker>;
  /** @internal Walkers that are due to act, as a heap. Empty between calls. */
  readonly turns: Walker[];
  /** @internal */
  readonly search: Search;
  /** @internal The longest side of any footprint so far, which bounds the search for overlaps. */
  widest: number;
  /** @internal Seconds towards the next tick. */
  spare: number;
  /** @internal Walkers, parties and orders draw their ids from this. */
  nextId: number;
}
