import { between, isObject, listOf, nullable, oneOf, optional, refuse, shape } from "../../base/kinds.ts";
import { checkNames, NO_OPTIONS, type Option, type OptionTable } from "../../base/options.ts";
import { scramble } from "../../base/random.ts";
import * as check from "../checks.ts";
import { checkLeader, checkWalker, findFloor } from "../maps/places.ts";
import { checkZone } from "../maps/zones.ts";
import { SEARCH_LIMITS } from "../paths/path.ts";
import { findCarry, finishOrder, settle } from "../step.ts";
import type { Grid, Place, Walker } from "../types.ts";
import { planRoute } from "./obey.ts";
import type {
  FollowSettings,
  MoveSettings,
  Order,
  RouteOrder,
  RouteSettings,
  ScriptedMove,
  WanderSettings,
} from "./types.ts";

/** What `walkTo` takes. */
export type WalkOptions = Partial<RouteSettings>;
/** What `queueMoves` takes. */
export type QueueMovesOptions = Partial<MoveSettings>;
/** What `followWalker` takes. */
export type FollowOptions = Partial<FollowSettings>;
/** What `startWandering` takes. */
export type WanderOptions = Partial<WanderSettings>;

const TIMEOUT = {
  default: 10,
  range: [0, Infinity],
  aka: ".*(TimeoutMs|MaxRetries)",
  hint: "It counts seconds.",
} satisfies Option;
const MAX_PAUSE = 1e9;

export const WALK_OPTIONS = {
  ...SEARCH_LIMITS,
  ifBlocked: {
    default: "reroute",
    check: oneOf("reroute", "wait", "stop"),
    aka: "pathBlockedStrategy",
    hint: 'It is "reroute", "wait" or "stop".',
  },
  ifNoPath: {
    default: "stop",
    check: oneOf("stop", "nearest", "retry"),
    aka: "noPathFoundStrategy|nearest",
    hint: 'It is "stop", "nearest" or "retry".',
  },
  timeout: TIMEOUT,
  alternatives: { default: [], check: listOf(check.place), aka: "alternativeTargets" },
  tilesPerFrame: {
    default: null,
    check: nullable(SEARCH_LIMITS.maxTiles.check),
    aka: "iterationsPerCalculation|budget",
  },
} satisfies OptionTable<RouteSettings>;

export const QUEUE_OPTIONS = {
  ifBlocked: {
    default: "stop",
    check: oneOf("stop", "wait", "skip"),
    aka: "pathBlockedStrategy|skipInvalidPositions",
    hint: 'It is "stop", "wait" or "skip".',
  },
  ignoreCollision: { default: false, aka: "through|noClip" },
  timeout: TIMEOUT,
} satisfies OptionTable<MoveSettings>;

export const FOLLOW_OPTIONS = {
  ...SEARCH_LIMITS,
  within: { ...SEARCH_LIMITS.within, default: 1, hint: "It counts steps: the tiles between the two, plus 1." },
  maxTiles: { ...SEARCH_LIMITS.maxTiles, default: 16_384 },
  side: { default: null, check: oneOf("ahead", "behind", "left", "right", null), aka: "facingDirection" },
} satisfies OptionTable<FollowSettings>;

export const WANDER_OPTIONS = {
  home: { check: check.tile, aka: "center|centre|origin" },
  radius: { default: Infinity, range: [0, Infinity], aka: "range|(max)?Distance" },
  pause: { default: 0, range: [0, MAX_PAUSE], aka: "delay|wait|interval", hint: "It counts seconds." },
  zone: SEARCH_LIMITS.zone,
} satisfies OptionTable<WanderSettings>;

const MOVE_PARTS = {
  face: { check: check.direction, aka: "facing|turn(Towards)?" },
  wait: { check: between(0, MAX_PAUSE, "It counts seconds."), aka: "pause|delay|seconds|duration" },
} satisfies OptionTable;

export function checkMove(name: string, move: unknown): void {
  if (!isObject(move)) check.direction(name, move);
  else if (move.face === undefined && move.wait === undefined) refuse(name, "a direction, { face } or { wait }", move);
  else shape({ face: optional(MOVE_PARTS.face.check), wait: optional(MOVE_PARTS.wait.check) })(name, move);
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
export function walkTo(grid: Grid, walker: Walker, target: Place, options: WalkOptions = NO_OPTIONS): number {
  checkLeader("walkTo", grid, walker);
  const destination = copyTarget("walkTo: target", grid, walker, target);
  const filled = check.copyOptions("walkTo", options, WALK_OPTIONS);
  checkZone("walkTo: zone", grid, filled.zone);
  const alternatives = filled.alternatives.map((place, i) =>
    copyTarget(`walkTo: alternatives[${i}]`, grid, walker, place),
  );
  const order: RouteOrder = {
    kind: "route",
    id: grid.nextId++,
    target: destination,
    ...filled,
    alternatives,
    timeout: storable(filled.timeout),
    maxCost: storable(filled.maxCost),
    waited: 0,
    path: [],
    next: 0,
    partial: false,
    alternative: null,
    search: null,
  };
  replaceOrder(grid, walker, order);
  // Otherwise the search waits until the walker is free to choose, and starts from there.
  // In a streamed world it always does, as it may have to wait for maps.
  if (!walker.floor.area.stream && !walker.state.stepping && !findCarry(grid, walker)) planRoute(grid, walker, order);
  return order.id;
}

function copyTarget(name: string, grid: Grid, walker: Walker, place: Place): Place {
  const map = findFloor(name, grid, place, walker.floor).area.name;
  const { x, y, layer } = place;
  return layer === undefined ? { x, y, map } : { x, y, map, layer };
}

/** Adds moves to the walker's queue, starting one if it has another order. Returns the order's id. */
export function queueMoves(
  grid: Grid,
  walker: Walker,
  moves: readonly ScriptedMove[],
  options: QueueMovesOptions = {},
): number {
  checkLeader("queueMoves", grid, walker);
  listOf(checkMove)("queueMoves: moves", moves);
  for (const [i, move] of moves.entries()) if (isObject(move)) checkNames(`queueMoves: moves[${i}]`, move, MOVE_PARTS);
  const { ifBlocked, ignoreCollision, timeout } = check.copyOptions("queueMoves", options, QUEUE_OPTIONS);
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
export function followWalker(grid: Grid, walker: Walker, target: Walker, options: FollowOptions = {}): number {
  checkLeader("followWalker", grid, walker);
  checkWalker("followWalker", grid, target);
  if (target === walker)
    throw new RangeError("followWalker: a walker cannot follow itself. Pass another as the target.");
  const filled = check.copyOptions("followWalker", options, FOLLOW_OPTIONS);
  checkZone("followWalker: zone", grid, filled.zone);
  const id = grid.nextId++;
  replaceOrder(grid, walker, { kind: "follow", id, target: target.id, ...filled, maxCost: storable(filled.maxCost) });
  return id;
}

/** Walks at random until stopped, the same way on every run with the same `seed`. Returns the order's id. */
export function startWandering(grid: Grid, walker: Walker, options: WanderOptions = {}): number {
  checkLeader("startWandering", grid, walker);
  const {
    home = walker.state.tile,
    radius,
    pause,
    zone,
  } = check.copyOptions("startWandering", options, WANDER_OPTIONS);
  checkZone("startWandering: zone", grid, zone);
  const id = grid.nextId++;
  const seed = scramble(scramble(grid.settings.seed) + id) | 0;
  const settings = { home: { x: home.x, y: home.y }, radius: storable(radius), pause, zone };
  replaceOrder(grid, walker, { kind: "wander", id, ...settings, seed, rested: false });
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
