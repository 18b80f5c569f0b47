import { type OptionTable, readOptions } from "../../base/options.ts";
import { checkGrid, findCell, findFloor, placeOfCell } from "../maps/places.ts";
import { FLAG_MASK } from "../maps/read.ts";
import { forgetViews } from "../maps/streaming/views.ts";
import { getGround } from "../maps/terrain.ts";
import { editCell, undoEdits } from "../maps/tiles.ts";
import { occupy, vacate } from "../occupancy.ts";
import { defaultWalkerSettings } from "../settings.ts";
import { INPUT_MASK } from "../steer.ts";
import type { Grid, Walker } from "../types.ts";
import { createWalker } from "../walker.ts";
import { type GridSave, MAX_SAVE_LENGTH, SAVE_FORMAT, SAVE_VERSION, type SavedWalker, STATE_CHECKS } from "./format.ts";
import { findSavedWalkers, keepWalkers } from "./handles.ts";
import { describeMaps } from "./maps.ts";
import { readSave } from "./read.ts";
import { belongsInWall, rescueWalkers } from "./rescue.ts";

/** What `restoreGrid` takes. */
export interface RestoreGridOptions {
  /** Whether to accept maps whose size or collision differ from those saved, as after a game's update. Default: false. */
  allowChangedMaps?: boolean;
}

/** Walkers, orders, parties, the camera and changed tiles, as JSON. Maps, warps, zones and the grid's settings are not included. */
export function saveGrid(grid: Grid): string {
  checkGrid("saveGrid", grid);
  const { terrain, camera } = grid;
  const walkers = grid.walkers.map(({ id, input, settings, state }) => ({
    id,
    input: input & INPUT_MASK,
    settings,
    state,
  }));
  const edits = [...terrain.edits.keys()].map((cell) => ({
    ...placeOfCell(terrain, cell),
    ...getGround(terrain, cell),
    flags: terrain.flags[cell] & FLAG_MASK,
  }));
  const save: GridSave = {
    format: SAVE_FORMAT,
    version: SAVE_VERSION,
    maps: describeMaps(grid, { walkers, edits }),
    nextId: grid.nextId,
    spare: grid.clock.owed,
    walkers,
    walled: grid.walkers.filter((walker) => belongsInWall(grid, walker)).map(({ id }) => id),
    parties: grid.parties.map((party) => ({ ...party, members: party.members.map((member) => member.id) })),
    camera: { target: camera.target?.id ?? null, tile: camera.tile, smooth: camera.smooth },
    edits,
    added: grid.pending.flatMap((event) => (event.type === "added" ? event.walker.id : [])),
    results: grid.pending.flatMap((event) =>
      event.type === "finished" && grid.byId.has(event.walker.id)
        ? { walker: event.walker.id, order: event.order, result: event.result }
        : [],
    ),
  };
  const text = JSON.stringify(save);
  if (text.length > MAX_SAVE_LENGTH) {
    throw new RangeError(
      `saveGrid: the save has ${text.length} characters, and restoreGrid reads ${MAX_SAVE_LENGTH}. Save fewer walkers, routes or changed tiles.`,
    );
  }
  keepWalkers(grid, text);
  return text;
}

const RESTORE_OPTIONS = {
  allowChangedMaps: { default: false, aka: "force|ignoreChangedMaps" },
} satisfies OptionTable<RestoreGridOptions>;

/**
 * Loads a save into a grid with the same maps and settings. Handles stay valid: walkers spawned since are removed, and
 * those removed since come back. A bad save, or one from other maps, throws and changes nothing.
 */
export function restoreGrid(grid: Grid, text: string, options: RestoreGridOptions = {}): void {
  checkGrid("restoreGrid", grid);
  const { allowChangedMaps } = readOptions("restoreGrid", options, RESTORE_OPTIONS);
  const { save, changedMaps } = readSave(grid, text, allowChangedMaps);
  const old = findSavedWalkers(grid, text, save.walkers);
  for (const walker of grid.walkers) {
    vacate(grid, walker);
    walker.party = null;
  }
  grid.byId.clear();
  grid.longSearches.clear();
  grid.walkers = save.walkers.map((saved) => restoreWalker(grid, saved, old.get(saved.id)));
  keepWalkers(grid, text);

  const find = (id: number): Walker => grid.byId.get(id) as Walker;
  const oldParties = new Map(grid.parties.map((party) => [party.id, party]));
  for (const party of grid.parties) party.members = [];
  grid.parties = save.parties.map(({ id, members, spacing, trail, cursors }) => {
    const party = Object.assign(oldParties.get(id) ?? {}, { id, members: members.map(find), spacing, trail, cursors });
    for (const member of party.members) member.party = party;
    return party;
  });

  undoEdits(grid);
  for (const edit of save.edits) editCell(grid.terrain, findCell("restoreGrid: edit", grid, edit, true), edit);
  const { target, tile, smooth } = save.camera;
  grid.camera.target = target === null ? null : find(target);
  Object.assign(grid.camera.tile, { x: tile.x, y: tile.y });
  Object.assign(grid.camera.smooth, { x: smooth.x, y: smooth.y });
  grid.nextId = save.nextId;
  grid.clock.owed = save.spare;
  grid.events = [];
  grid.pending = [
    ...(save.added ?? []).map((id) => ({ type: "added" as const, walker: find(id) })),
    ...save.results.map(({ walker, order, result }) => ({
      type: "finished" as const,
      walker: find(walker),
      order,
      result,
    })),
  ];
  forgetViews(grid);
  rescueWalkers(grid, save, changedMaps);
}

function restoreWalker(grid: Grid, saved: SavedWalker, existing: Walker | undefined): Walker {
  const { tile, from, layer, map, facing } = saved.state;
  const floor = findFloor("restoreGrid: walker", grid, { x: tile.x, y: tile.y, layer, map });
  const settings = defaultWalkerSettings(grid.settings);
  copyFields(settings, saved.settings, Object.keys(settings));
  const walker = existing ?? createWalker(saved.id, settings, floor, facing);
  Object.assign(walker, { id: saved.id, settings });
  walker.input = saved.input;
  // The game may hold on to `state.tile` and `state.from`, so those stay the same objects.
  copyFields(
    walker.state,
    { ...saved.state, tile: walker.state.tile, from: walker.state.from },
    Object.keys(STATE_CHECKS),
  );
  Object.assign(walker.state.from, { x: from.x, y: from.y });
  grid.byId.set(walker.id, walker);
  if (saved.state.order?.kind === "route" && saved.state.order.search) grid.longSearches.set(walker, null);
  occupy(grid, walker, floor, tile.x, tile.y);
  return walker;
}

function copyFields<T>(to: T, from: T, keys: string[]): void {
  for (const key of keys as (keyof T)[]) to[key] = from[key];
}
