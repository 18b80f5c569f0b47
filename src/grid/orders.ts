import { scramble } from "../math/random.ts";
import * as check from "./checks.ts";
import { planRoute } from "./obey.ts";
import { DEFAULT_MAX_TILES, maxTiles } from "./path.ts";
import { checkLeader, checkWalker, findFloor } from "./places.ts";
import { findCarry, finishOrder, settle } from "./step.ts";
import type {
  FollowOrder,
  Grid,
  Order,
  Place,
  QueuedMove,
  RouteOrder,
  ScriptedMove,
  Walker,
  WanderOrder,
} from "./types.ts";

export interface WalkOptions {
  /** How many steps from the target is near enough. Default: 0. */
  within: number;
  /** What to do when the next step is refused. `wait` plans as if nobody were in the way. Default: "reroute". */
  ifBlocked: RouteOrder["ifBlocked"];
  /** What to do when there is no way to the target. Default: "stop". */
  ifNoPath: RouteOrder["ifNoPath"];
  /** Seconds to wait or retry without a step. Default: 10. */
  timeout: number;
  /** The most tiles that a search looks at. Default: 8 million. */
  maxTiles: number;
}

/** `ifBlocked` is "stop" by default, and `timeout` 10 seconds. `ignoreCollision` still minds the map's edge. */
export type QueueMovesOptions = Omit<QueuedMove, "move">;
/** `within` is 1 step by default, and `maxTiles` 16,384. */
export type FollowOptions = Pick<FollowOrder, "within" | "maxTiles">;
/** `radius` counts steps from where the walker is, and is unlimited by default. `pause` is 0 seconds between steps. */
export type WanderOptions = Pick<WanderOrder, "radius" | "pause">;

const seconds = check.between(0, Infinity, "It counts seconds.");
const pause = check.between(0, 1e9, "It counts seconds.");

export const WALK_CHECKS = {
  within: check.count,
  ifBlocked: check.oneOf("reroute", "wait", "stop"),
  ifNoPath: check.oneOf("stop", "nearest", "retry"),
  timeout: seconds,
  maxTiles,
};
export const QUEUE_CHECKS = {
  ifBlocked: check.oneOf("stop", "wait", "skip"),
  ignoreCollision: check.yesOrNo,
  timeout: seconds,
};
export const FOLLOW_CHECKS = { within: check.count, maxTiles };
export const WANDER_CHECKS = { radius: check.between(0, Infinity), pause };

const TIMEOUT = 10;
const WALK_DEFAULTS: WalkOptions = {
  within: 0,
  ifBlocked: "reroute",
  ifNoPath: "stop",
  timeout: TIMEOUT,
  maxTiles: DEFAULT_MAX_TILES,
};
const QUEUE_DEFAULTS: QueueMovesOptions = { ifBlocked: "stop", ignoreCollision: false, timeout: TIMEOUT };
const FOLLOW_DEFAULTS: FollowOptions = { within: 1, maxTiles: 16_384 };
const WANDER_DEFAULTS: WanderOptions = { radius: Infinity, pause: 0 };

export function checkMove(name: string, move: unknown): void {
  if (!check.isObject(move)) check.direction(name, move);
  else check.shape("face" in move ? { face: check.direction } : { wait: pause })(name, move);
}

/** JSON has no Infinity, and orders are saved. */
function storable(value: number): number {
  return Math.min(value, Number.MAX_VALUE);
}

/** Ends the present order, and any pause, but lets a step finish. */
function replaceOrder(grid: Grid, walker: Walker, order: Order | null): void {
  finishOrder(grid, walker, "cancelled");
  walker.state.order = order;
  walker.state.pushing = null;
  if (!walker.state.stepping) walker.state.remaining = 0;
}

/** Sends a walker along the cheapest path. Returns the order's id, which exactly one `finished` event will carry. */
export function walkTo(grid: Grid, walker: Walker, target: Place, options: Partial<WalkOptions> = {}): number {
  checkLeader("walkTo", grid, walker);
  const floor = findFloor("walkTo: target", grid, target, walker.floor);
  const filled = check.fillOptions("walkTo", WALK_DEFAULTS, options, WALK_CHECKS);
  const order: RouteOrder = {
    kind: "route",
    id: grid.nextId++,
    target: { x: target.x, y: target.y, map: floor.area.name },
    ...filled,
    timeout: storable(filled.timeout),
    waited: 0,
    path: [],
    next: 0,
    partial: false,
  };
  if (target.layer !== undefined) order.target.layer = target.layer;
  replaceOrder(grid, walker, order);
  // Otherwise the search waits until the walker is free to choose, and starts from there.
  if (!walker.state.stepping && !findCarry(grid, walker)) planRoute(grid, walker, order);
  return order.id;
}

/** Adds moves to the walker's queue, starting one if it has another order. Returns the order's id. */
export function queueMoves(
  grid: Grid,
  walker: Walker,
  moves: readonly ScriptedMove[],
  options: Partial<QueueMovesOptions> = {},
): number {
  checkLeader("queueMoves", grid, walker);
  check.listOf(checkMove)("queueMoves: moves", moves);
  const { ifBlocked, ignoreCollision, timeout } = check.fillOptions(
    "queueMoves",
    QUEUE_DEFAULTS,
    options,
    QUEUE_CHECKS,
  );
  let { order } = walker.state;
  if (order?.kind !== "queue") {
    order = { kind: "queue", id: grid.nextId++, moves: [], next: 0, waited: 0 };
    replaceOrder(grid, walker, order);
  }
  order.moves.splice(0, order.next);
  order.next = 0;
  for (const move of moves) {
    order.moves.push({
      move: typeof move === "object" ? { ...move } : move,
      ifBlocked,
      ignoreCollision,
      timeout: storable(timeout),
    });
  }
  return order.id;
}

/** Keeps a walker near another, by paths of its own, until it is stopped. Returns the order's id. */
export function followWalker(grid: Grid, walker: Walker, target: Walker, options: Partial<FollowOptions> = {}): number {
  checkLeader("followWalker", grid, walker);
  checkWalker("followWalker", grid, target);
  if (target === walker)
    throw new RangeError("followWalker: a walker cannot follow itself. Pass another as the target.");
  const filled = check.fillOptions("followWalker", FOLLOW_DEFAULTS, options, FOLLOW_CHECKS);
  const id = grid.nextId++;
  replaceOrder(grid, walker, { kind: "follow", id, target: target.id, ...filled });
  return id;
}

/** Walks at random until stopped, the same way on every run with the same `seed`. Returns the order's id. */
export function startWandering(grid: Grid, walker: Walker, options: Partial<WanderOptions> = {}): number {
  checkLeader("startWandering", grid, walker);
  const { radius, pause } = check.fillOptions("startWandering", WANDER_DEFAULTS, options, WANDER_CHECKS);
  const id = grid.nextId++;
  const seed = scramble(scramble(grid.settings.seed) + id) | 0;
  const home = { x: walker.state.tile.x, y: walker.state.tile.y };
  replaceOrder(grid, walker, { kind: "wander", id, home, radius: storable(radius), pause, seed, rested: false });
  return id;
}

/** Cancels the order and clears the input. The walker ends its step, and stays on `state.tile` unless carried off. */
export function stopWalker(grid: Grid, walker: Walker): void {
  checkLeader("stopWalker", grid, walker);
  replaceOrder(grid, walker, null);
  walker.input = 0;
  walker.state.tapped = 0;
  if (!walker.state.stepping) settle(grid, walker);
}
