import { nextRandom } from "../math/random.ts";
import { countSteps, HEADING, HEADINGS, type Heading } from "./directions.ts";
import { planPath } from "./path.ts";
import { placeOf } from "./places.ts";
import { forcedHeading, landing, obstaclesFor, resolveStep, TILES } from "./rules.ts";
import { INSTANT } from "./settings.ts";
import { bump, finishOrder, probe, takeStep } from "./step.ts";
import { cellAt } from "./terrain.ts";
import type { FollowOrder, Grid, Order, QueueOrder, RouteOrder, Walker, WanderOrder } from "./types.ts";

/** Seconds between looks at a blocked tile, and between searches that found nothing. */
const GLANCE = 0.05;
const RETRY = 0.25;
/** Tiles of a slide that a wanderer looks along. Conveyors may run in a ring. */
const FORESIGHT = 256;

/** Starts a step or a pause, or else ends the order. */
export function obey(grid: Grid, walker: Walker, order: Order): void {
  if (order.kind === "wander") stepAtRandom(grid, walker, order);
  else if (order.kind === "route") stepOnRoute(grid, walker, order);
  else if (order.kind === "queue") stepInQueue(grid, walker, order);
  else stepAfter(grid, walker, order);
}

/** Ends an order that has no more to do. */
export function concludeOrder(grid: Grid, walker: Walker, order: Order): void {
  if (order.kind === "queue" && order.next === order.moves.length) finishOrder(grid, walker, "arrived");
  if (order.kind === "route" && order.next === order.path.length && isOnRoute(walker, order)) {
    finishOrder(grid, walker, order.partial ? "nearest" : "arrived");
  }
}

/** A slide that somebody cut short, for one, leaves a walker off its route. */
function isOnRoute({ state }: Walker, { path, next }: RouteOrder): boolean {
  const last = path[next - 1];
  return last !== undefined && last.x === state.tile.x && last.y === state.tile.y && last.layer === state.layer;
}

/** Returns whether there is now a step to take. If not, the order has ended or is waiting to try again. */
export function planRoute(grid: Grid, walker: Walker, order: RouteOrder): boolean {
  const { tile, layer, facing } = walker.state;
  const { within, maxTiles, ifNoPath, ifBlocked } = order;
  const options = { within, nearest: ifNoPath === "nearest", ignoreWalkers: ifBlocked === "wait", maxTiles };
  const { result, steps } = planPath(grid, walker, order.target, options);
  if (result === "noPath" || result === "tooFar") {
    order.path = [];
    order.next = 0;
    if (ifNoPath === "retry" && result === "noPath") wait(grid, walker, order, RETRY, order.timeout);
    else finishOrder(grid, walker, result);
    return false;
  }
  steps.unshift({ x: tile.x, y: tile.y, layer, direction: facing });
  order.path = steps;
  order.next = 1;
  order.partial = result === "nearest";
  concludeOrder(grid, walker, order);
  return steps.length > 1;
}

function stepOnRoute(grid: Grid, walker: Walker, order: RouteOrder): void {
  const hasStep = isOnRoute(walker, order) && order.next < order.path.length;
  if (!hasStep && !planRoute(grid, walker, order)) return;
  if (tryRouteStep(grid, walker, order)) return;
  if (order.ifBlocked === "reroute") {
    if (!planRoute(grid, walker, order) || tryRouteStep(grid, walker, order)) return;
  }
  bump(grid, walker, HEADING[order.path[order.next].direction]);
  if (order.ifBlocked === "wait") wait(grid, walker, order, GLANCE, order.timeout);
  else finishOrder(grid, walker, "blocked");
}

function tryRouteStep(grid: Grid, walker: Walker, order: RouteOrder): boolean {
  const heading = HEADING[order.path[order.next].direction];
  if (!probe(grid, walker, heading)) return false;
  takeStep(grid, walker, heading);
  order.next++;
  order.waited = 0;
  return true;
}

function wait(grid: Grid, walker: Walker, order: RouteOrder | QueueOrder, seconds: number, timeout: number): void {
  const left = timeout - order.waited;
  if (left <= INSTANT) finishOrder(grid, walker, "timedOut");
  else {
    order.waited += Math.min(seconds, left);
    walker.state.remaining += Math.min(seconds, left);
  }
}

function stepInQueue(grid: Grid, walker: Walker, order: QueueOrder): void {
  const { state } = walker;
  const now = state.remaining;
  while (state.remaining === now && order.next < order.moves.length) {
    const { move, ifBlocked, ignoreCollision, timeout } = order.moves[order.next];
    if (typeof move === "object") {
      if ("face" in move) state.facing = move.face;
      else state.remaining += move.wait;
    } else if (probe(grid, walker, HEADING[move], ignoreCollision ? 0 : obstaclesFor(grid, walker))) {
      takeStep(grid, walker, HEADING[move]);
    } else {
      bump(grid, walker, HEADING[move]);
      if (ifBlocked === "wait") wait(grid, walker, order, GLANCE, timeout);
      if (ifBlocked === "stop") finishOrder(grid, walker, "blocked");
      if (ifBlocked !== "skip") return;
    }
    order.next++;
    order.waited = 0;
  }
  if (state.remaining === now) finishOrder(grid, walker, "arrived");
}

function stepAfter(grid: Grid, walker: Walker, { target: id, within, maxTiles }: FollowOrder): void {
  const { state, settings } = walker;
  const target = grid.byId.get(id) as Walker;
  const steps = countSteps(settings.directions, target.state.tile.x - state.tile.x, target.state.tile.y - state.tile.y);
  if (target.floor === walker.floor && steps <= within) {
    state.remaining += GLANCE;
    return;
  }
  const [step] = planPath(grid, walker, placeOf(target), {
    within,
    nearest: true,
    ignoreWalkers: false,
    maxTiles,
  }).steps;
  if (step && probe(grid, walker, HEADING[step.direction])) takeStep(grid, walker, HEADING[step.direction]);
  else state.remaining += RETRY;
}

function stepAtRandom(grid: Grid, walker: Walker, order: WanderOrder): void {
  const { state, settings } = walker;
  order.rested = !order.rested || order.pause === 0;
  if (order.rested && order.pause > 0) {
    state.remaining += order.pause;
    return;
  }
  // Drawing without replacement gives every open direction the same chance.
  for (let left: number = settings.directions, tried = 0; left > 0; left--) {
    let index = -1;
    for (let skip = Math.floor(nextRandom(order) * left); skip >= 0; skip--) {
      do index++;
      while (tried & (1 << index));
    }
    tried |= 1 << index;
    if (!probe(grid, walker, HEADINGS[index]) || !staysInRange(grid, walker, order, HEADINGS[index])) continue;
    takeStep(grid, walker, HEADINGS[index]);
    return;
  }
  state.remaining += RETRY;
}

/** Whether the step that `probe` has just allowed suits a wanderer, and so does any slide that it starts. */
function staysInRange(grid: Grid, walker: Walker, order: WanderOrder, first: Heading): boolean {
  const { terrain } = grid;
  let heading: Heading | undefined = first;
  for (let tiles = 0; tiles < FORESIGHT; tiles++) {
    if (!isInRange(grid, walker, order)) return false;
    const { floor, x, y } = landing;
    const cell = cellAt(terrain, floor, x, y);
    heading = walker.settings.ignoresTiles ? undefined : forcedHeading(terrain.flags[cell], heading);
    if (!heading && tiles === 0) return true;
    if (!heading || !resolveStep(grid, walker, floor, x, y, heading, TILES)) break;
  }
  // Looking ahead has moved `landing`.
  return probe(grid, walker, first);
}

/** Whether `landing` suits a wanderer: no warp, and near home or, if it has been carried off, on the way back. */
function isInRange({ terrain }: Grid, { state, settings }: Walker, { home, radius }: WanderOrder): boolean {
  if (terrain.warps.size > 0 && terrain.warps.has(cellAt(terrain, landing.floor, landing.x, landing.y))) return false;
  const steps = countSteps(settings.directions, landing.x - home.x, landing.y - home.y);
  return steps <= radius || steps < countSteps(settings.directions, state.tile.x - home.x, state.tile.y - home.y);
}
