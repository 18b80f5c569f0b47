import { between, optional } from "../base/kinds.ts";
import { checkNames, type OptionTable } from "../base/options.ts";
import * as check from "./checks.ts";
import { type Direction, HEADING, headingOf, reverseOf } from "./directions.ts";
import { checkDescriptorId } from "./drawing/sprite-table.ts";
import { createSprite } from "./drawing/sprites.ts";
import type { Tile } from "./maps/map.ts";
import { checkFits, checkGrid, checkLeader, checkWalker, findFloor, firstArea, placeBeside } from "./maps/places.ts";
import { cellAt, contains, type Floor, NOWHERE } from "./maps/terrain.ts";
import { refreshBody, vacate } from "./occupancy.ts";
import { checkSprite, leaveParty } from "./orders/party.ts";
import { restartSearch } from "./paths/restart.ts";
import {
  defaultWalkerSettings,
  MAX_STEP_TIME,
  MIN_STEP_TIME,
  WALKER_SETTINGS,
  type WalkerSettings,
} from "./settings.ts";
import { finishOrder, probe, standAt, takeStep, warp } from "./step.ts";
import type { Destination, Grid, Place, Walker } from "./types.ts";

/** What `configureWalker` takes. */
export interface WalkerChanges extends Partial<WalkerSettings> {
  /** Another way to give `stepTime`. Default: 4. */
  tilesPerSecond?: number;
}

/** What `spawnWalker` takes. */
export interface WalkerOptions extends WalkerChanges {
  /** Default: the map's top-left tile, on its first layer. */
  tile?: Place;
  /** Default: "down". */
  facing?: Direction;
  /** The game's own, kept as `walker.userData`. */
  userData?: unknown;
}

const WALKER_CHANGES: OptionTable<WalkerChanges> = {
  tilesPerSecond: {
    check: between(1 / MAX_STEP_TIME, 1 / MIN_STEP_TIME, "To keep a walker still, give it no order."),
    aka: "(move)?Speed",
  },
  ...WALKER_SETTINGS,
};

/** `fillSettings` checks the settings among them. */
const WALKER_OPTIONS: OptionTable<WalkerOptions> = {
  tile: { aka: "(start)?Position|charLayer", hint: "It is { x, y, layer }, in tiles." },
  facing: { aka: "facingDirection|direction" },
  ...WALKER_CHANGES,
  userData: {},
};

function fillSettings(caller: string, grid: Grid, base: WalkerSettings, options: WalkerChanges): WalkerSettings {
  const { tilesPerSecond, ...settings } = check.copyOptions(caller, options, WALKER_CHANGES, { ...base });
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
  checkGrid("spawnWalker", grid);
  checkNames("spawnWalker", options, WALKER_OPTIONS);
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
  grid.pending.push({ type: "added", walker });
  return walker;
}

/** The first walker that has a label, or null. It is the way to know who is who after `restoreGrid`. */
export function findWalker(grid: Grid, label: string): Walker | null {
  return grid.walkers.find(({ settings }) => settings.labels.includes(label)) ?? null;
}

/** Changes some of a walker's settings. A step in progress keeps its speed. */
export function configureWalker(grid: Grid, walker: Walker, changes: WalkerChanges): void {
  checkWalker("configureWalker", grid, walker);
  const settings = fillSettings("configureWalker", grid, walker.settings, changes);
  const isNewSprite = settings.descriptor !== walker.settings.descriptor;
  if (changes.footprint) checkFits("configureWalker: the walker", walker.floor.area, { settings }, walker.state.tile);
  if (isNewSprite && walker.party) checkSprite("configureWalker", grid, settings.descriptor, walker.party.members);
  walker.settings = settings;
  refreshBody(grid, walker);
  restartSearch(walker);
  if (isNewSprite) walker.state.sprite = createSprite(grid, walker);
}

/** Takes a walker off the grid and out of its party. Its order, and any order to follow it, is cancelled. */
export function removeWalker(grid: Grid, walker: Walker): void {
  checkWalker("removeWalker", grid, walker);
  finishOrder(grid, walker, "cancelled");
  if (walker.party) leaveParty(grid, walker.party, walker);
  vacate(grid, walker);
  grid.byId.delete(walker.id);
  // One that the game was never told of comes and goes unannounced.
  const added = grid.pending.findIndex((event) => event.type === "added" && event.walker === walker);
  if (added >= 0) grid.pending.splice(added, 1);
  else grid.pending.push({ type: "removed", walker });
  // A new list, so that a loop over the old one can remove as it goes.
  grid.walkers = grid.walkers.filter((other) => other !== walker);
  if (grid.camera.target === walker) grid.camera.target = null;
  for (const other of grid.walkers) {
    const { order } = other.state;
    if (order?.kind === "follow" && order.target === walker.id) finishOrder(grid, other, "cancelled");
  }
}

/** Moves a walker and its party at once, to any map. A route is cancelled. */
export function teleportWalker(grid: Grid, walker: Walker, to: Destination): void {
  checkLeader("teleportWalker", grid, walker);
  const floor = findFloor("teleportWalker: to", grid, to, walker.floor);
  optional(check.direction)("teleportWalker: to.facing", to.facing);
  checkFits("teleportWalker: to", floor.area, walker, to);
  warp(grid, walker, floor, to.x, to.y, to.facing);
  walker.state.remaining = 0;
}

/** Turns a walker on the spot, to a direction or towards a tile, even if its facing is locked. */
export function turnWalker(grid: Grid, walker: Walker, to: Direction | Tile): void {
  checkWalker("turnWalker", grid, walker);
  (typeof to === "object" ? check.tile : check.direction)("turnWalker: to", to);
  walker.state.facing = typeof to === "object" ? findFacing(walker, to) : to;
}

/** The nearest of a walker's directions to a tile. One under its footprint leaves it as it is. */
function findFacing({ state, settings }: Walker, tile: Tile): Direction {
  const beyond = (offset: number, size: number): number => (offset < 0 ? offset : Math.max(offset - size + 1, 0));
  const x = beyond(tile.x - state.tile.x, settings.footprint.width);
  const y = beyond(tile.y - state.tile.y, settings.footprint.height);
  const [across, along] = [Math.abs(x), Math.abs(y)];
  const isDiagonal = settings.directions === 8 && 2 * Math.min(across, along) > Math.max(across, along);
  const heading = headingOf(
    isDiagonal || across > along ? Math.sign(x) : 0,
    isDiagonal || across <= along ? Math.sign(y) : 0,
  );
  return heading?.name ?? state.facing;
}

/** Whether a step from the walker's tile would be allowed now. */
export function canStep(grid: Grid, walker: Walker, direction: Direction): boolean {
  checkWalker("canStep", grid, walker);
  check.direction("canStep: direction", direction);
  return probe(grid, walker, HEADING[direction]);
}

/** The place just in front of a walker, on the layer that a step there leads to. Pass it to `listWalkersAt` to talk. */
export function getFacingTile(grid: Grid, walker: Walker): Required<Place> {
  checkWalker("getFacingTile", grid, walker);
  const { terrain } = grid;
  const { floor, state } = walker;
  const place = placeBeside(walker, HEADING[state.facing]);
  if (!contains(floor.area, place.x, place.y)) return place;
  return { ...place, layer: (terrain.transitions.get(cellAt(terrain, floor, place.x, place.y)) ?? floor).name };
}

/** Turns back in mid-step. Returns false, and does nothing, if the way back is shut or the walker is in a party. */
export function reverseStep(grid: Grid, walker: Walker): boolean {
  checkWalker("reverseStep", grid, walker);
  const { state } = walker;
  const back = reverseOf(HEADING[state.heading]);
  if (!state.stepping || walker.party || !probe(grid, walker, back)) return false;
  const { landing } = grid;
  if (landing.x !== state.from.x || landing.y !== state.from.y) return false;
  const covered = 1 - state.remaining / state.duration;
  takeStep(grid, walker, back);
  state.remaining = covered * state.duration;
  return true;
}
