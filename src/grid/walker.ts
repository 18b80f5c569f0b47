import * as check from "./checks.ts";
import { type Direction, HEADING, type Heading, headingOf } from "./directions.ts";
import { refreshBody, vacate } from "./occupancy.ts";
import { checkSprite, leaveParty } from "./party.ts";
import { checkFits, checkLeader, checkWalker, findFloor, firstArea, placeOf } from "./places.ts";
import { landing } from "./rules.ts";
import { defaultWalkerSettings, MAX_STEP_TIME, MIN_STEP_TIME, WALKER_CHECKS, type WalkerSettings } from "./settings.ts";
import { checkDescriptorId } from "./sprite-table.ts";
import { createSprite } from "./sprites.ts";
import { finishOrder, probe, standAt, takeStep, warp } from "./step.ts";
import { type Floor, NOWHERE } from "./terrain.ts";
import type { Grid, Place, Walker } from "./types.ts";

export interface WalkerChanges extends Partial<WalkerSettings> {
  /** Another way to give `stepTime`. Default: 4. */
  tilesPerSecond?: number;
}

export interface WalkerOptions extends WalkerChanges {
  /** Default: the map's top-left tile, on its first layer. */
  tile?: Place;
  /** Default: "down". */
  facing?: Direction;
  userData?: unknown;
}

const CHECKS = {
  ...WALKER_CHECKS,
  tilesPerSecond: check.between(1 / MAX_STEP_TIME, 1 / MIN_STEP_TIME, "To keep a walker still, give it no order."),
};

function fillSettings(caller: string, grid: Grid, base: WalkerSettings, options: WalkerChanges): WalkerSettings {
  const { tilesPerSecond, ...settings } = check.fillOptions<WalkerSettings & WalkerChanges>(
    caller,
    base,
    options,
    CHECKS,
  );
  if (tilesPerSecond !== undefined && options.stepTime !== undefined) {
    throw new TypeError(`${caller}: tilesPerSecond and stepTime both set the speed. Pass one of them.`);
  }
  const { minStepTime, maxStepTime, sprites } = grid.settings;
  const stepTime = tilesPerSecond === undefined ? settings.stepTime : 1 / tilesPerSecond;
  checkDescriptorId(`${caller}: descriptor`, settings.descriptor, sprites);
  return Object.assign(defaultWalkerSettings(grid.settings), settings, {
    stepTime: Math.min(Math.max(stepTime, minStepTime), maxStepTime),
  });
}

/** A walker that is not yet on the grid. */
export function createWalker(id: number, settings: WalkerSettings, floor: Floor, facing: Direction): Walker {
  return {
    id,
    input: 0,
    state: {
      tile: { x: 0, y: 0 },
      from: { x: 0, y: 0 },
      layer: floor.name,
      map: floor.area.name,
      facing,
      heading: facing,
      motion: "walk",
      moving: false,
      stepping: false,
      duration: settings.stepTime,
      remaining: 0,
      held: 0,
      pressed: 0,
      tapped: 0,
      wanted: null,
      pushing: null,
      order: null,
      sprite: null,
    },
    settings,
    party: null,
    userData: undefined,
    floor,
    cell: NOWHERE,
    neighbour: null,
    solidMask: 0,
    paused: false,
  };
}

/** Adds a walker. It may start on a solid tile, and can then walk off it. */
export function spawnWalker(grid: Grid, options: WalkerOptions = {}): Walker {
  const { left, top } = firstArea(grid);
  const { tile = { x: left, y: top }, facing = "down", userData, ...rest } = options;
  const floor = findFloor("spawnWalker: tile", grid, tile);
  const settings = fillSettings("spawnWalker", grid, defaultWalkerSettings(grid.settings), rest);
  check.direction("spawnWalker: facing", facing);
  checkFits("spawnWalker: tile", floor.area, { settings }, tile);

  const walker = createWalker(grid.nextId++, settings, floor, facing);
  standAt(grid, walker, floor, tile.x, tile.y);
  walker.userData = userData;
  walker.state.sprite = createSprite(grid, walker);
  grid.walkers.push(walker);
  grid.byId.set(walker.id, walker);
  return walker;
}

/** Changes some of a walker's settings. A step in progress keeps its speed. */
export function configureWalker(grid: Grid, walker: Walker, options: WalkerChanges): void {
  checkWalker("configureWalker", grid, walker);
  const settings = fillSettings("configureWalker", grid, walker.settings, options);
  const isNewSprite = settings.descriptor !== walker.settings.descriptor;
  if (options.footprint) checkFits("configureWalker: the walker", walker.floor.area, { settings }, walker.state.tile);
  if (isNewSprite && walker.party) checkSprite("configureWalker", grid, settings.descriptor, walker.party.members);
  walker.settings = settings;
  refreshBody(grid, walker);
  if (isNewSprite) walker.state.sprite = createSprite(grid, walker);
}

/** Takes a walker off the grid and out of its party. Its order, and any order to follow it, is cancelled. */
export function removeWalker(grid: Grid, walker: Walker): void {
  checkWalker("removeWalker", grid, walker);
  finishOrder(grid, walker, "cancelled");
  if (walker.party) leaveParty(grid, walker.party, walker);
  vacate(grid, walker);
  grid.byId.delete(walker.id);
  // A new list, so that a loop over the old one can remove as it goes.
  grid.walkers = grid.walkers.filter((other) => other !== walker);
  if (grid.camera.target === walker) grid.camera.target = null;
  for (const other of grid.walkers) {
    const { order } = other.state;
    if (order?.kind === "follow" && order.target === walker.id) finishOrder(grid, other, "cancelled");
  }
}

/** Moves a walker and its party at once, to any map. A route is cancelled. */
export function teleportWalker(grid: Grid, walker: Walker, to: Place & { facing?: Direction }): void {
  checkLeader("teleportWalker", grid, walker);
  const floor = findFloor("teleportWalker: to", grid, to, walker.floor);
  check.optional(check.direction)("teleportWalker: to.facing", to.facing);
  checkFits("teleportWalker: to", floor.area, walker, to);
  warp(grid, walker, floor, to.x, to.y, to.facing);
  walker.state.remaining = 0;
}

/** Turns a walker on the spot, even if its facing is locked. */
export function turnWalker(grid: Grid, walker: Walker, facing: Direction): void {
  checkWalker("turnWalker", grid, walker);
  check.direction("turnWalker: facing", facing);
  walker.state.facing = facing;
}

/** Whether a step from the walker's tile would be allowed now. */
export function canStep(grid: Grid, walker: Walker, direction: Direction): boolean {
  checkWalker("canStep", grid, walker);
  check.direction("canStep: direction", direction);
  return probe(grid, walker, HEADING[direction]);
}

/** The tile just beyond the footprint that a walker faces, as for talking to whoever is there. */
export function getFacingTile(walker: Walker): Required<Place> {
  const { x, y } = HEADING[walker.state.facing];
  const { width, height } = walker.settings.footprint;
  const place = placeOf(walker);
  place.x += x > 0 ? width : x;
  place.y += y > 0 ? height : y < 0 ? -1 : height - 1;
  return place;
}

/** Turns back in mid-step. Returns false, and does nothing, if the way back is shut or the walker is in a party. */
export function reverseStep(grid: Grid, walker: Walker): boolean {
  checkWalker("reverseStep", grid, walker);
  const { state } = walker;
  const back = headingOf(-HEADING[state.heading].x, -HEADING[state.heading].y) as Heading;
  if (!state.stepping || walker.party || !probe(grid, walker, back)) return false;
  if (landing.x !== state.from.x || landing.y !== state.from.y) return false;
  const covered = 1 - state.remaining / state.duration;
  takeStep(grid, walker, back);
  state.remaining = covered * state.duration;
  return true;
}
