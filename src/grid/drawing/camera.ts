import { type OptionTable, readOptions } from "../../base/options.ts";
import * as check from "../checks.ts";
import type { Point, Tile } from "../maps/map.ts";
import { checkWalker, firstArea } from "../maps/places.ts";
import type { Area } from "../maps/terrain.ts";
import { INSTANT } from "../settings.ts";
import type { Grid, Walker } from "../types.ts";

/** What `setCameraTarget` takes. */
export interface CameraTargetOptions {
  /** The top-left tile of the view to start from. Default: whatever centres the target. */
  tile?: Tile;
}

const TARGET_OPTIONS: OptionTable<CameraTargetOptions> = {
  tile: { check: check.tile, aka: "(start)?Position|scroll[XY]?", hint: "It is { x, y }, in tiles." },
};

const drawn: Point = { x: 0, y: 0 };

/** How much of its step a walker is drawn to have made, from 0 to 1. */
export function getStepProgress(grid: Grid, walker: Walker): number {
  const { tickTime, fixedTicks, progress } = grid.settings;
  const { moving, stepping, duration, remaining } = walker.state;
  if (!moving) return 1;
  // A tick's moves are worked out at its start, so the drawing is up to a tick behind them.
  const elapsed = Math.max(duration - remaining - (fixedTicks ? tickTime - grid.clock.owed : 0), 0);
  if (progress === "smooth") return Math.min(elapsed / duration, 1);
  return stepping ? Math.min(((Math.floor((elapsed + INSTANT) / tickTime) + 1) * tickTime) / duration, 1) : 1;
}

/** Where to draw a walker, in fractions of a tile. */
export function getWalkerDrawPosition(grid: Grid, walker: Walker, out: Point = { x: 0, y: 0 }): Point {
  const { tile, from } = walker.state;
  const left = 1 - getStepProgress(grid, walker);
  out.x = tile.x + (from.x - tile.x) * left;
  out.y = tile.y + (from.y - tile.y) * left;
  return out;
}

/** Makes `grid.camera` follow a walker, or nobody. */
export function setCameraTarget(grid: Grid, target: Walker | null, options: CameraTargetOptions = {}): void {
  const { camera, settings } = grid;
  if (target !== null) checkWalker("setCameraTarget", grid, target);
  const { tile } = readOptions("setCameraTarget", options, TARGET_OPTIONS);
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
  // A view that is not a whole number of tiles is clamped to a fraction.
  tile.x = Math.ceil(tile.x) + 0;
  tile.y = Math.ceil(tile.y) + 0;
  track(grid, smooth, getWalkerDrawPosition(grid, target, drawn));
}

function track(grid: Grid, corner: Point, target: Point): void {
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
