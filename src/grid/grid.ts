import { show } from "../base/check.ts";
import { checkText } from "../base/kinds.ts";
import { updateCamera } from "./drawing/camera.ts";
import type { FunctionMap, GridMap } from "./maps/map.ts";
import { findLayer, offMap } from "./maps/places.ts";
import { createArea } from "./maps/read.ts";
import { cellAt, contains, createTerrain } from "./maps/terrain.ts";
import { createUnloading } from "./maps/unload.ts";
import { createSearch } from "./paths/search.ts";
import { createLanding } from "./rules.ts";
import { changeGridSettings, fillGridSettings, type GridChanges, type GridOptions } from "./settings.ts";
import { createTurns } from "./turns.ts";
import type { Grid } from "./types.ts";

/** Makes a grid from a loaded map or from functions. Tiles are read as they are needed, so change them by `setTile`. */
export function createGrid(map: GridMap | FunctionMap, options: GridOptions = {}): Grid {
  const grid: Grid = {
    settings: fillGridSettings(options),
    walkers: [],
    parties: [],
    camera: { target: null, tile: { x: 0, y: 0 }, smooth: { x: 0, y: 0 } },
    events: [],
    waiting: null,
    pending: [],
    rescues: new Map(),
    streamed: [],
    areas: new Map(),
    zones: new Map(),
    terrain: createTerrain(),
    byId: new Map(),
    savedWalkers: new Map(),
    turns: createTurns(),
    search: createSearch(),
    landing: createLanding(),
    unloading: createUnloading(),
    widest: 1,
    hasBlocks: false,
    longSearches: new Map(),
    clock: { owed: 0, longFrames: 0 },
    nextId: 1,
  };
  attachMap("createGrid", grid, grid.settings.mapName, map);
  return grid;
}

/** Changes some of a grid's settings, such as `view` when the window is resized. */
export function configureGrid(grid: Grid, changes: GridChanges): void {
  grid.settings = changeGridSettings(grid.settings, changes);
  updateCamera(grid);
}

/** Adds another map, for warps to lead to. Walkers on every map keep moving. */
export function addMap(grid: Grid, name: string, map: GridMap | FunctionMap): void {
  checkText("addMap: name", name);
  if (grid.areas.has(name))
    throw new RangeError(`addMap: there is already a map called ${show(name)}. Pick another name.`);
  attachMap("addMap", grid, name, map);
}

function attachMap(caller: string, grid: Grid, name: string, map: GridMap | FunctionMap): void {
  const area = createArea(caller, name, map, grid.settings);
  const transitions = (("layers" in map && map.transitions) || []).map((transition, i) => {
    const where = `${caller}: map.transitions[${i}]`;
    if (!contains(area, transition.x, transition.y)) throw offMap(where, area, transition);
    const from = findLayer(`${where}.from`, area, transition.from);
    return {
      cell: cellAt(grid.terrain, from, transition.x, transition.y),
      to: findLayer(`${where}.to`, area, transition.to),
    };
  });
  for (const { cell, to } of transitions) {
    grid.terrain.transitions.set(cell, to);
    grid.terrain.pinned.add(cell);
  }
  grid.areas.set(name, area);
  if (area.stream) grid.streamed.push(area);
}
