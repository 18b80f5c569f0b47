// What a save says of its maps, and whether a grid's are the same.
import { show } from "../../base/check.ts";
import { digestArea, digestWalls } from "../maps/digest.ts";
import type { Tile } from "../maps/map.ts";
import type { Area } from "../maps/terrain.ts";
import type { Grid } from "../types.ts";
import type { GridSave } from "./format.ts";

type Contents = Pick<GridSave, "walkers" | "edits">;

/** By the name of each map, the tiles that have a walker or a change. */
function listUsedTiles({ walkers, edits }: Contents): Map<string, Tile[]> {
  const used = new Map<string, Tile[]>();
  for (const place of [...walkers.map(({ state }) => ({ ...state.tile, map: state.map })), ...edits]) {
    if (!used.get(place.map)?.push(place)) used.set(place.map, [place]);
  }
  return used;
}

export function describeMaps(grid: Grid, contents: Contents): GridSave["maps"] {
  return Array.from(listUsedTiles(contents), ([name, tiles]) => {
    const area = grid.areas.get(name) as Area;
    return { name, digest: digestArea(area), walls: digestWalls(area, tiles) };
  });
}

/** Refuses a save of other maps, unless they `mayDiffer`. Returns those whose walls may have moved since it was made. */
export function compareMaps(caller: string, grid: Grid, save: GridSave, mayDiffer: boolean): Set<Area> {
  const used = listUsedTiles(save);
  const changed = new Set<Area>();
  for (const { name, digest, walls } of save.maps) {
    const area = grid.areas.get(name);
    if (!area) throw new RangeError(`${caller} needs a map called ${show(name)}. Call addMap first.`);
    const isFirstRelease = walls === undefined;
    if (area.stream && mayDiffer) changed.add(area);
    if (digestArea(area) === digest && (isFirstRelease || digestWalls(area, used.get(name) ?? []) === walls)) continue;
    changed.add(area);
    if (mayDiffer || (isFirstRelease && area.former && digestArea(area.former) === digest)) continue;
    throw new RangeError(
      `${caller} was made on a map ${show(name)} with another size or other walls. ` +
        "Load that map, or pass { allowChangedMaps: true } if this is a later version of it.",
    );
  }
  return changed;
}
