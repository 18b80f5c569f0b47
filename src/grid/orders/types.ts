// The orders that a walker can be under. They are plain data, so that saves hold them in progress.
import type { Direction } from "../directions.ts";
import type { Tile } from "../maps/map.ts";
import type { Place, TilePathStep } from "../types.ts";

/** What bounds a search. */
export interface SearchLimits {
  /** How many steps from the target is near enough. Default: 0, or 1 for `followWalker`. */
  within: number;
  /** The most tiles to look at. Default: 8 million, or 16,384 for `followWalker`. */
  maxTiles: number;
  /** The most that a path may cost, which on plain ground is its length in tiles. Default: no limit. */
  maxCost: number;
  /** The name of a zone that every step must end in. Default: null, for anywhere. */
  zone: string | null;
  /** Whether to plan on the walker's present layer alone, whatever the target's and any transitions. Default: false. */
  ignoreLayers: boolean;
}

/** How `walkTo` goes about it. */
export interface RouteSettings extends SearchLimits {
  /** What to do when the next step is refused. `wait` plans as if nobody were in the way. Default: "reroute". */
  ifBlocked: "reroute" | "wait" | "stop";
  /** What to do when there is no way to the target. Default: "stop". */
  ifNoPath: "stop" | "nearest" | "retry";
  /** Seconds to wait or retry without a step. Default: 10. */
  timeout: number;
  /** Places to try in turn if there is no way to the target, before `ifNoPath` applies. Default: none. */
  alternatives: readonly Place[];
  /** The most tiles to look at in a sixtieth of a second, while the walker stands. Default: null, to search at once. */
  tilesPerFrame: number | null;
}

/** How far a search that is spread over frames has come. */
export interface SearchProgress {
  /** Frames since it last started. */
  frames: number;
  /** @internal Tiles for each of them. */
  tiles: number;
  /** @internal Where the walker stood. */
  from: Tile & { layer: string };
  /** @internal 0 for the target, and then one more for each alternative. */
  attempt: number;
}

/** The order that `walkTo` gives. */
export interface RouteOrder extends RouteSettings {
  /** Tells it from other orders. */
  kind: "route";
  /** What `walkTo` returned. */
  id: number;
  /** Where it is going. */
  target: Place;
  /** Where the walker set out from, then each step. Empty until planned. */
  path: TilePathStep[];
  /** The index in `path` of the step to take next. */
  next: number;
  /** Whether the path ends short of the target. */
  partial: boolean;
  /** The index in `alternatives` of where the path leads, or null for the target. */
  alternative: number | null;
  /** Null unless a search is being spread over frames. */
  search: SearchProgress | null;
  /** @internal Seconds since the last step. */
  waited: number;
}

/** A step, a turn on the spot, a pause in seconds, or a turn and then a pause. */
export type ScriptedMove = Direction | { face: Direction } | { wait: number } | { face: Direction; wait: number };

/** How a queued step meets an obstacle. */
export interface MoveSettings {
  /** What to do when the step is refused. Default: "stop". */
  ifBlocked: "stop" | "wait" | "skip";
  /** Whether to pass through walls and walkers, though not the map's edge. Default: false. */
  ignoreCollision: boolean;
  /** Seconds to wait. Default: 10. */
  timeout: number;
}

/** The order that `queueMoves` gives. */
export interface QueueOrder {
  /** Tells it from other orders. */
  kind: "queue";
  /** What `queueMoves` returned. */
  id: number;
  /** Each move, with the options that it was queued with. */
  moves: (MoveSettings & { move: ScriptedMove })[];
  /** The index in `moves` of the one to make next. */
  next: number;
  /** @internal Seconds since the last step. */
  waited: number;
}

/** How `followWalker` goes about it. */
export interface FollowSettings extends SearchLimits {
  /** The tile to keep to, as the target sees it, in place of `within`. Default: null, for any that is near enough. */
  side: "ahead" | "behind" | "left" | "right" | null;
}

/** The order that `followWalker` gives. */
export interface FollowOrder extends FollowSettings {
  /** Tells it from other orders. */
  kind: "follow";
  /** What `followWalker` returned. */
  id: number;
  /** The id of the walker that is followed. */
  target: number;
}

/** How `startWandering` goes about it. */
export interface WanderSettings {
  /** The tile to stay near. Default: where the walker is. */
  home: Tile;
  /** The most steps from home. Default: no limit. */
  radius: number;
  /** Seconds between steps. Default: 0. */
  pause: number;
  /** The name of a zone that every step must end in. Default: null, for anywhere. */
  zone: string | null;
}

/** The order that `startWandering` gives. */
export interface WanderOrder extends WanderSettings {
  /** Tells it from other orders. */
  kind: "wander";
  /** What `startWandering` returned. */
  id: number;
  /** @internal */
  seed: number;
  /** @internal Whether the pause before the next step has been taken. */
  rested: boolean;
}

/** What a walker is doing of its own accord. Read it, but change it only through the functions that give orders. */
export type Order = RouteOrder | QueueOrder | FollowOrder | WanderOrder;

/** How an order ended. `tooFar` is a search that met one of its limits. */
export type OrderResult =
  "arrived" | "alternative" | "nearest" | "noPath" | "tooFar" | "blocked" | "timedOut" | "cancelled";
