import * as check from "./checks.ts";
import type { Tile } from "./map.ts";
import { checkWalker, firstArea } from "./places.ts";
import { INSTANT } from "./settings.ts";
import type { Area } from "./terrain.ts";
import type { Grid, Walker } from "./types.ts";

const drawn: Tile = { x: 0, y: 0 };

/** How much of its step a walker is drawn to have made, from 0 to 1. */
export function getStepProgress({ settings, spare }: Grid, { state }: Walker): number {
  const { tick, fixedTicks, progress } = settings;
  if (!state.moving) return 1;
  // A tick's moves are worked out at its start, so the drawing is up to a tick behind them.
  const elapsed = Math.max(state.duration - state.remaining - (fixedTicks ? tick - spare : 0), 0);
  if (progress === "smooth") return Math.min(elapsed / state.duration, 1);
  return state.stepping ? Math.min(((Math.floor((elapsed + INSTANT) / tick) + 1) * tick) / state.duration, 1) : 1;
}

/** Where to draw a walker, in fractions of a tile. */
export function getWalkerDrawPosition(grid: Grid, walker: Walker, out: Tile = { x: 0, y: 0 }): Tile {
  const { tile, from } = walker.state;
  const left = 1 - getStepProgress(grid, walker);
  out.x = tile.x + (from.x - tile.x) * left;
  out.y = tile.y + (from.y - tile.y) * left;
  return out;
}

/** Points the camera at a walker, or at nobody. It starts from the top-left `tile` given, or else centred. */
export function setCameraTarget(grid: Grid, target: Walker | null, tile?: Tile): void {
  const { camera, settings } = grid;
  if (target !== null) checkWalker("setCameraTarget", grid, target);
  check.optional(check.tile)("setCameraTarget: tile", tile);
  camera.target = target;
  if (tile) Object.assign(camera.tile, { x: tile.x, y: tile.y });
  else if (target) {
    camera.tile.x = target.state.tile.x - Math.floor(settings.view.width / 2);
    camera.tile.y = target.state.tile.y - Math.floor(settings.view.height / 2);
  }
  Object.assign(camera.smooth, camera.tile);
  updateCamera(grid);
}

/** The map in view. */
export function viewedArea(grid: Grid): Area {
  return grid.camera.target?.floor.area ?? firstArea(grid);
}

export function updateCamera(grid: Grid): void {
  const { target, tile, smooth } = grid.camera;
  if (!target) return;
  track(grid, tile, target.state.tile);
  track(grid, smooth, getWalkerDrawPosition(grid, target, drawn));
}

function track(grid: Grid, corner: Tile, target: Tile): void {
  const { view, deadZone } = grid.settings;
  const area = viewedArea(grid);
  const x = target.x - Math.floor(view.width / 2);
  const y = target.y - Math.floor(view.height / 2);
  corner.x = Math.min(Math.max(corner.x, x - deadZone.x), x + deadZone.x);
  corner.y = Math.min(Math.max(corner.y, y - deadZone.y), y + deadZone.y);
  // An isometric map is a diamond on screen, and no clamp on its axes would keep its corners in view.
  if (area.isometric) return;
  corner.x = Math.max(Math.min(corner.x, area.right - view.width), area.left);
  corner.y = Math.max(Math.min(corner.y, area.bottom - view.height), area.top);
}
