import { CONVEYOR, type Direction, HEADING, type Heading } from "./directions.ts";
import { TileFlag } from "./maps/map.ts";
import { placeOf } from "./maps/places.ts";
import type { Floor } from "./maps/terrain.ts";
import { occupy } from "./occupancy.ts";
import type { OrderResult } from "./orders/types.ts";
import { forcedHeading, obstaclesFor, resolveStep } from "./rules.ts";
import type { Grid, Party, StepMotion, TrailEntry, Walker } from "./types.ts";

/** Whether a step from where the walker stands is open. `landing` then says where to, or who is in the way. */
export function probe(grid: Grid, walker: Walker, heading: Heading, obstacles = obstaclesFor(grid, walker)): boolean {
  const { x, y } = walker.state.tile;
  return resolveStep(grid, walker, walker.floor, x, y, heading, obstacles);
}

/** Takes the step that `probe` has just allowed. */
export function takeStep(
  grid: Grid,
  walker: Walker,
  heading: Heading,
  motion: StepMotion = "walk",
  stepTime?: number,
): void {
  const { state, party } = walker;
  const { landing } = grid;
  state.duration = (stepTime ?? walker.settings.stepTime) * heading.length * landing.tiles;
  state.remaining += state.duration;
  state.pushing = null;
  state.wanted = null;
  enter(grid, walker, landing.floor, landing.x, landing.y, heading.name, landing.tiles > 1 ? "hop" : motion);
  if (party) pullFollowers(grid, party);
}

function enter(
  grid: Grid,
  walker: Walker,
  floor: Floor,
  x: number,
  y: number,
  direction: Direction,
  motion: StepMotion,
): void {
  const { state } = walker;
  state.from.x = state.tile.x;
  state.from.y = state.tile.y;
  occupy(grid, walker, floor, x, y);
  state.heading = direction;
  state.motion = motion;
  state.moving = true;
  state.stepping = true;
  if (!walker.settings.lockFacing) state.facing = direction;
  grid.pending.push({ type: "step", walker, tile: { x, y }, layer: state.layer, map: state.map, direction, motion });
}

/** Followers retrace the leader's steps, in the leader's time, so they need no collision of their own. */
function pullFollowers(grid: Grid, { members, trail, cursors }: Party): void {
  const leader = members[0];
  for (let i = 0; i < cursors.length; i++) cursors[i] = (cursors[i] + 1) % trail.length;
  trail[cursors[0]] = trailEntry(leader, leader.state.heading);
  for (let i = 1; i < members.length; i++) {
    const { state } = members[i];
    const entry = trail[cursors[i]];
    state.moving = entry.x !== state.tile.x || entry.y !== state.tile.y;
    if (!state.moving) continue;
    state.duration = leader.state.duration;
    state.remaining = leader.state.remaining;
    enter(grid, members[i], floorOfEntry(leader, entry), entry.x, entry.y, entry.direction, entry.motion);
  }
}

export function trailEntry({ state }: Walker, direction: Direction): TrailEntry {
  return { x: state.tile.x, y: state.tile.y, layer: state.layer, direction, motion: state.motion };
}

export function floorOfEntry(leader: Walker, { layer }: TrailEntry): Floor {
  return leader.floor.area.floors.find((floor) => floor.name === layer) as Floor;
}

/** Faces what refused the latest `probe`, and reports it once. */
export function bump(grid: Grid, walker: Walker, { name }: Heading, other = grid.landing.blocker): void {
  const { state } = walker;
  if (!walker.settings.lockFacing) state.facing = name;
  if (state.pushing !== name) grid.pending.push({ type: "bumped", walker, direction: name, other });
  state.pushing = name;
}

/** The way that ice or a conveyor is about to take a walker, with `landing` set for it. */
export function findCarry(grid: Grid, walker: Walker): Heading | undefined {
  const flags = grid.terrain.flags[walker.cell];
  if (!(flags & (CONVEYOR | TileFlag.ice)) || walker.settings.ignoresTiles) return undefined;
  const heading = forcedHeading(flags, walker.state.moving ? HEADING[walker.state.heading] : undefined);
  return heading && probe(grid, walker, heading) ? heading : undefined;
}

export function settle(grid: Grid, walker: Walker): void {
  if (!walker.state.moving) return;
  walker.state.moving = false;
  if (walker.party) for (const member of walker.party.members) member.state.moving = false;
  grid.pending.push({ type: "settled", walker });
}

/** Every order ends here, which is why each has exactly one result. */
export function finishOrder(grid: Grid, walker: Walker, result: OrderResult): void {
  const { order } = walker.state;
  if (!order) return;
  walker.state.order = null;
  if (order.kind === "route" && order.search) grid.longSearches.delete(walker);
  grid.pending.push({ type: "finished", walker, order: order.id, result });
}

/** Stands a walker on a tile, with no step in progress. */
export function standAt(grid: Grid, walker: Walker, floor: Floor, x: number, y: number): void {
  const { state } = walker;
  occupy(grid, walker, floor, x, y);
  state.from.x = x;
  state.from.y = y;
  state.motion = "walk";
  state.stepping = false;
  state.wanted = null;
  state.pushing = null;
}

/** Moves a walker and its party at once. A route ends; other orders carry on from there. */
export function warp(
  grid: Grid,
  walker: Walker,
  floor: Floor,
  x: number,
  y: number,
  facing: Direction | undefined,
): void {
  const { state, party } = walker;
  const from = placeOf(walker);
  if (state.order?.kind === "route") finishOrder(grid, walker, "cancelled");
  if (state.order?.kind === "wander") state.order.home = { x, y };
  state.facing = facing ?? state.facing;
  for (const member of party?.members ?? [walker]) {
    standAt(grid, member, floor, x, y);
    member.state.facing = state.facing;
  }
  party?.trail.fill(trailEntry(walker, state.facing));
  grid.pending.push({ type: "warped", walker, from, to: placeOf(walker) });
  settle(grid, walker);
}
