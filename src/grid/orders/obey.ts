import { countSteps, type Direction, HEADING, type Heading, headingOf } from "../directions.ts";
import { placeBeside, placeOf } from "../maps/places.ts";
import { planPath } from "../paths/path.ts";
import { tryPush } from "../push.ts";
import { obstaclesFor } from "../rules.ts";
import { INSTANT } from "../settings.ts";
import { bump, finishOrder, probe, takeStep } from "../step.ts";
import type { Grid, Place, Walker } from "../types.ts";
import { findRoute, takeDetour } from "./route.ts";
import type { FollowOrder, Order, QueueOrder, RouteOrder, WanderOrder } from "./types.ts";
import { stepAtRandom } from "./wander.ts";

/** Seconds between looks at a blocked tile, and between searches that found nothing. */
const GLANCE = 0.05;
const RETRY = 0.25;
/** Seconds of the grid's time for each part of a search that is spread, whatever the game's frame rate. */
const FRAME = 1 / 60;

/** Starts a step or a pause, or else ends the order. */
export function obey(grid: Grid, walker: Walker, order: Order): void {
  if (order.kind === "wander") stepOrRest(grid, walker, order);
  else if (order.kind === "route") stepOnRoute(grid, walker, order);
  else if (order.kind === "queue") stepInQueue(grid, walker, order);
  else stepAfter(grid, walker, order);
}

/** Ends an order that has no more to do. */
export function concludeOrder(grid: Grid, walker: Walker, order: Order): void {
  if (order.kind === "queue" && order.next === order.moves.length) finishOrder(grid, walker, "arrived");
  if (order.kind === "route" && order.next === order.path.length && isOnRoute(walker, order)) {
    finishOrder(grid, walker, order.partial ? "nearest" : order.alternative === null ? "arrived" : "alternative");
  }
}

/** A slide that somebody cut short, for one, leaves a walker off its route. */
function isOnRoute({ state }: Walker, { path, next, ignoreLayers }: RouteOrder): boolean {
  const last = path[next - 1];
  return (
    last !== undefined &&
    last.x === state.tile.x &&
    last.y === state.tile.y &&
    (ignoreLayers || last.layer === state.layer)
  );
}

/** Returns whether there is now a step to take. If not, the order has ended or is waiting to go on. */
export function planRoute(grid: Grid, walker: Walker, order: RouteOrder, maySpread = true): boolean {
  const { tile, layer, facing } = walker.state;
  const found = findRoute(grid, walker, order, maySpread);
  if (!found || found.result === "noPath" || found.result === "tooFar") {
    order.path = [];
    order.next = 0;
    if (!found) walker.state.remaining += FRAME;
    else if (order.ifNoPath === "retry" && found.result === "noPath") wait(grid, walker, order, RETRY, order.timeout);
    else finishOrder(grid, walker, found.result as "noPath" | "tooFar");
    return false;
  }
  const { result, steps } = found;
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
    // A search over frames ignores walkers, so it would lead into the same one again.
    const isCrowded = order.tilesPerFrame !== null && grid.landing.blocker !== null;
    const hasWay = (isCrowded && takeDetour(grid, walker, order)) || planRoute(grid, walker, order, !isCrowded);
    if (!hasWay || tryRouteStep(grid, walker, order)) return;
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
      const { face = state.facing, wait: seconds = 0 }: { face?: Direction; wait?: number } = move;
      state.facing = face;
      state.remaining += seconds;
    } else if (probe(grid, walker, HEADING[move], ignoreCollision ? 0 : obstaclesFor(grid, walker))) {
      takeStep(grid, walker, HEADING[move]);
    } else if (!tryPush(grid, walker, HEADING[move])) {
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

function stepAfter(grid: Grid, walker: Walker, order: FollowOrder): void {
  const { state, settings } = walker;
  const { side, maxTiles, maxCost, zone, ignoreLayers } = order;
  const target = grid.byId.get(order.target) as Walker;
  const place = side ? findSide(target, side) : placeOf(target);
  const within = side ? 0 : order.within;
  const steps = countSteps(settings.directions, place.x - state.tile.x, place.y - state.tile.y);
  if (target.floor === walker.floor && steps <= within) {
    state.remaining += GLANCE;
    return;
  }
  const options = { within, maxTiles, maxCost, zone, ignoreLayers, nearest: true, ignoreWalkers: false };
  const [step] = planPath(grid, walker, place, options).steps;
  if (step && probe(grid, walker, HEADING[step.direction])) takeStep(grid, walker, HEADING[step.direction]);
  else state.remaining += RETRY;
}

function findSide(target: Walker, side: NonNullable<FollowOrder["side"]>): Place {
  const { x, y } = HEADING[target.state.facing];
  const [across, down] = { ahead: [x, y], behind: [-x, -y], left: [y, -x], right: [-y, x] }[side];
  return placeBeside(target, headingOf(across, down) as Heading);
}

function stepOrRest(grid: Grid, walker: Walker, order: WanderOrder): void {
  const { seed } = order;
  try {
    if (!order.rested && order.pause > 0) walker.state.remaining += order.pause;
    else if (!stepAtRandom(grid, walker, order)) walker.state.remaining += RETRY;
  } catch (error) {
    // A look along a slide may have to wait for a map, and must then draw the same way again.
    order.seed = seed;
    throw error;
  }
  order.rested = !order.rested || order.pause === 0;
}
