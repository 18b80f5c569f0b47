import type { Accumulator } from "../base/accumulator.ts";
import type { Direction } from "./directions.ts";
import type { Point, Tile } from "./maps/map.ts";
import type { Area, Floor, Terrain } from "./maps/terrain.ts";
import type { Unloading } from "./maps/unload.ts";
import type { Order, OrderResult } from "./orders/types.ts";
import type { Search } from "./paths/search.ts";
import type { LongSearch } from "./paths/spread.ts";
import type { Landing } from "./rules.ts";
import type { Rescue } from "./save/rescue.ts";
import type { GridSettings, WalkerSettings } from "./settings.ts";
import type { Turns } from "./turns.ts";

/** A tile, and where it matters the names of its layer and map. */
export interface Place extends Tile {
  /** Default: the walker's own if there is one to go by, or else the map's first. */
  layer?: string;
  /** Default: the walker's own if there is one to go by, or else the grid's first. */
  map?: string;
}

/** Where a warp or a teleport leads. */
export interface Destination extends Place {
  /** The way to face there. Default: as before. */
  facing?: Direction;
}

/** Whether a tile is in a zone. It is asked while walkers move, so it must not change the grid or search it. */
export type ZoneTest = (x: number, y: number, layer: string, map: string) => boolean;

/** A plain step, a hop over a ledge, or a slide on ice or a conveyor. */
export type StepMotion = "walk" | "hop" | "slide";

/** Where a walker is and what it is doing. Read it, but change it only through functions. */
export interface WalkerState {
  /** The top-left of the footprint. A step changes it at once: nobody is ever between tiles. */
  readonly tile: Tile;
  /** Where the latest step began. */
  readonly from: Tile;
  /** The name of the layer that it is on. */
  layer: string;
  /** The name of the map that it is on. */
  map: string;
  /** The way that it looks. */
  facing: Direction;
  /** Which way the latest step went. It differs from `facing` when that is locked. */
  heading: Direction;
  /** What the latest step was. */
  motion: StepMotion;
  /** True from a first step until the walker stands still, with no gap between steps. */
  moving: boolean;
  /** True until the latest step has taken its time. */
  stepping: boolean;
  /** Seconds that the latest step takes. */
  duration: number;
  /** @internal Seconds until the step or pause is over. Below 0, it is time owed to a walker that pauses at tiles. */
  remaining: number;
  /** The `InputBit`s held when input was last read. */
  held: number;
  /** Those of them that were not held the time before. */
  pressed: number;
  /** @internal The bits seen since the last tick. */
  tapped: number;
  /** @internal The direction that a sidestep was taken for. */
  wanted: Direction | null;
  /** The direction being pushed in vain, if any. */
  pushing: Direction | null;
  /** Null while it obeys `input`. */
  order: Order | null;
  /** @internal Only walkers with a descriptor have one. */
  sprite: SpriteState | null;
}

/** @internal */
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

/** Something that stands on tiles. */
export interface Walker {
  /** Unique in its grid, and the same after a restore. */
  readonly id: number;
  /** `InputBit`s, written by the game. An order takes precedence. */
  input: number;
  /** All that affects its next step. */
  readonly state: WalkerState;
  /** Change them with `configureWalker`. */
  settings: Readonly<WalkerSettings>;
  /** The party that it leads or follows. */
  party: Party | null;
  /** The game's own. It stays with the handle and is not written to saves, as `settings.labels` are. */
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
  /** The name of the layer that it ends on. */
  layer: string;
  /** The way to set off. */
  direction: Direction;
}

/** @internal */
export interface TrailEntry extends TilePathStep {
  motion: StepMotion;
}

/** A leader, and followers who retrace its steps. */
export interface Party {
  /** Unique in its grid, and the same after a restore. */
  readonly id: number;
  /** The leader first. */
  members: readonly Walker[];
  /** Steps between one member and the next. */
  readonly spacing: number;
  /** @internal A ring of the leader's latest steps. */
  trail: TrailEntry[];
  /** @internal Where in the ring each position in the party stands. */
  cursors: number[];
}

/** The part of a map that is in view. */
export interface GridCamera {
  /** Whom it follows. Change it with `setCameraTarget`. */
  target: Walker | null;
  /** The top-left tile of the view. */
  readonly tile: Tile;
  /** The same in fractions of a tile, following the target as it is drawn. */
  readonly smooth: Point;
}

/**
 * Something that happened to a walker. `tile`, `layer` and `map` are as they were then, though the walker may have gone
 * on since. `order` is the id that giving the order returned.
 */
export type GridEvent =
  | { type: "step"; walker: Walker; tile: Tile; layer: string; map: string; direction: Direction; motion: StepMotion }
  | { type: "reached"; walker: Walker; tile: Tile; layer: string; map: string }
  | { type: "bumped"; walker: Walker; direction: Direction; other: Walker | null }
  | { type: "pushed"; walker: Walker; block: Walker; direction: Direction }
  | { type: "settled"; walker: Walker }
  | { type: "added"; walker: Walker }
  | { type: "removed"; walker: Walker }
  | { type: "warped"; walker: Walker; from: Required<Place>; to: Required<Place> }
  | { type: "finished"; walker: Walker; order: number; result: OrderResult };

/** One or more maps, and the walkers on them. */
export interface Grid {
  /** Change them with `configureGrid`. */
  settings: Readonly<GridSettings>;
  /** In order of id. */
  walkers: Walker[];
  /** In order of id. */
  parties: Party[];
  /** It stands still until `setCameraTarget` is called. */
  readonly camera: GridCamera;
  /** Of the last call of `advanceGrid`, in order of time, after any raised since the call before. */
  events: GridEvent[];
  /** Null, unless `advanceGrid` or `restoreGrid` last stopped short for a map of a streamed world. It resolves when that is in. */
  waiting: Promise<void> | null;
  /** @internal */
  pending: GridEvent[];
  /** @internal Restored walkers that are still to be taken out of any new wall, once their maps arrive. */
  readonly rescues: Map<Walker, Rescue>;
  /** @internal Those of `areas` that are streamed. */
  readonly streamed: Area[];
  /** @internal The maps by name, the first being the one that the grid was made with. */
  readonly areas: Map<string, Area>;
  /** @internal */
  readonly zones: Map<string, ZoneTest>;
  /** @internal */
  readonly terrain: Terrain;
  /** @internal */
  readonly byId: Map<number, Walker>;
  /** @internal The walkers of the latest saves, by the digest of each save, oldest first. */
  readonly savedWalkers: Map<string, ReadonlyMap<number, Walker>>;
  /** @internal Walkers that are due to act, as a heap. Empty between calls. */
  readonly turns: Turns;
  /** @internal */
  readonly search: Search;
  /** @internal */
  readonly landing: Landing;
  /** @internal */
  readonly unloading: Unloading;
  /** @internal The longest side of any footprint so far, which bounds the search for overlaps. */
  widest: number;
  /** @internal Whether any walker so far was `pushable`. Until then, walkers need not be looked for unless they block. */
  hasBlocks: boolean;
  /** @internal The walkers whose searches are spread over frames, each with the work so far if that is still in hand. */
  readonly longSearches: Map<Walker, LongSearch | null>;
  /** @internal Seconds towards the next tick. */
  readonly clock: Accumulator;
  /** @internal Walkers, parties and orders draw their ids from this. */
  nextId: number;
}
