// Keeps a grid's collision in step with the tiles that a game changes in Phaser.

import type * as Phaser from "phaser";
import { type Grid, getTile, setTile, type Tile } from "../../../grid/index.ts";
import { type Area, contains, type Ground } from "../../../grid/maps/terrain.ts";
import { previewCell } from "../../../tilemap/collision/floor.ts";
import { type Legend, listMarks } from "../../../tilemap/collision/legend.ts";
import type { Mark } from "../../../tilemap/collision/rules.ts";
import { isOnMap } from "../../../tilemap/placement/stagger.ts";
import {
  findWalkLayer,
  frameOf,
  type LayerData,
  listLayers,
  listMapTiles,
  staggerOf,
  type Tilemap,
  toCellIndex,
} from "../layers.ts";
import { readSides } from "../tilemap.ts";
import { type FileLayer, pairLayers, toGid } from "./file.ts";
import { judgeTile, type Kinds, learnTile } from "./kinds.ts";
import { findTileListeners, type TileChange } from "./listen.ts";

/** A layer as it was last seen. The arrays have an entry for each tile. */
interface Seen extends Kinds {
  walkLayer: string;
  file: FileLayer | undefined;
  indexes: Int32Array;
  /** With their flips, for `file`. */
  gids: Uint32Array;
  /** The collision that Phaser held. */
  sides: Uint16Array;
  /** What that and `extractGridMap`'s options add to the grid's flags. */
  flags: Uint16Array;
}

interface Watch {
  grid: Grid;
  area: Area;
  tilemap: Tilemap;
  layers: Map<LayerData, Seen>;
  pair(layer: LayerData): FileLayer | undefined;
}

const EMPTY = -1;
const PLAIN: Ground = { flags: 0, cost: 1, sideCosts: null };

/** Returns what stops it. */
export function followEdits(grid: Grid, map: string, tilemap: Tilemap): () => void {
  const area = grid.areas.get(map);
  if (!area) return () => {};
  const pair = pairLayers(tilemap, area.legend as Legend | undefined);
  const watch: Watch = { grid, area, tilemap, layers: new Map(), pair };
  for (const layer of listLayers(tilemap)) noteTiles(addLayer(watch, layer));

  function update(change: TileChange, tile?: Phaser.Tilemaps.Tile): void {
    for (const layer of tile ? [tile.layer] : listLayers(tilemap)) {
      const seen = watch.layers.get(layer) ?? addLayer(watch, layer);
      if (tile) updateTile(watch, seen, tile.x, tile.y, change);
      else
        for (let y = 0; y < layer.height; y++)
          for (let x = 0; x < layer.width; x++) updateTile(watch, seen, x, y, change);
    }
  }
  const listeners = findTileListeners(tilemap).add(update);
  return () => listeners.delete(update);
}

/** As an empty layer. */
function addLayer({ area, tilemap, layers, pair }: Watch, layer: LayerData): Seen {
  const { floors } = area;
  const size = layer.width * layer.height;
  const file = pair(layer);
  const owner =
    file?.judge.floor.name ?? tilemap.layers.slice(tilemap.layers.indexOf(layer)).map(findWalkLayer).find(Boolean);
  const seen: Seen = {
    tilemap,
    layer,
    collisions: new Map(),
    readsProperties: !area.legend,
    walkLayer: (floors.find(({ name }) => name === owner) ?? floors[0]).name,
    file,
    indexes: new Int32Array(size).fill(EMPTY),
    gids: new Uint32Array(size),
    sides: new Uint16Array(size),
    flags: new Uint16Array(size),
  };
  layers.set(layer, seen);
  return seen;
}

function noteTiles(seen: Seen): void {
  for (const tile of seen.layer.data.flat()) {
    if (!tile || tile.index < 0) continue;
    const at = tile.y * seen.layer.width + tile.x;
    seen.indexes[at] = tile.index;
    seen.gids[at] = toGid(tile);
    seen.sides[at] = readSides(tile);
    seen.flags[at] = learnTile(seen, tile);
    seen.file?.judge.spotsOf(seen.gids[at]);
  }
}

function updateTile(watch: Watch, seen: Seen, x: number, y: number, change: TileChange): void {
  const tile: Phaser.Tilemaps.Tile | null = seen.layer.data[y][x];
  const at = y * seen.layer.width + x;
  const index = tile?.index ?? EMPTY;
  const gid = toGid(tile);
  const sides = tile ? readSides(tile) : 0;
  const isRedrawn = index !== seen.indexes[at] || gid !== seen.gids[at];
  if (!isRedrawn && sides === seen.sides[at]) return;
  const isNewTile = change === "placed" || index !== seen.indexes[at];
  if (change === "classed" && !isNewTile) seen.collisions.set(index, sides);

  // A change to Phaser's collision alone overrules the file, as when a door is opened with `setCollision(false)`.
  const readsFile = isRedrawn || isNewTile;
  const flags = tile && index >= 0 ? judgeTile(seen, tile, isNewTile) : 0;
  const spots = readsFile && seen.file ? [seen.gids[at], gid].flatMap(seen.file.judge.spotsOf) : [];
  const places = spots.length > 0 || flags !== seen.flags[at] ? listPlaces(watch, seen, { x, y }, spots) : [];
  const before = places.map((place) => judgePlace(watch, seen.walkLayer, place, readsFile));
  seen.indexes[at] = index;
  seen.gids[at] = gid;
  seen.sides[at] = sides;
  seen.flags[at] = flags;
  for (const [i, place] of places.entries())
    changePlace(watch, seen.walkLayer, place, before[i], judgePlace(watch, seen.walkLayer, place, readsFile));
}

/** The map's tiles under one of a layer's cells, and those at `spots` from there. */
function listPlaces({ tilemap, area }: Watch, { layer, file }: Seen, cell: Tile, spots: Tile[]): Tile[] {
  const places = listMapTiles(layer, frameOf(tilemap, layer), cell);
  for (const home of file ? listMapTiles(layer, file.frame, cell) : []) {
    for (const spot of spots) {
      const [x, y] = [home.x + spot.x, home.y + spot.y];
      if (!places.some((place) => place.x === x && place.y === y)) places.push({ x, y });
    }
  }
  // The corners of the rectangle round a staggered map stay solid, whatever spills onto them.
  const stagger = staggerOf(tilemap.layers[0]);
  return places.filter(({ x, y }) => contains(area, x, y) && (!stagger || isOnMap({ ...stagger, stagger }, x, y)));
}

/** What all that is drawn there makes of a tile. */
function judgePlace({ tilemap, layers }: Watch, walkLayer: string, place: Tile, readsFile: boolean): Ground {
  const stack = [...layers.values()].filter((seen) => seen.walkLayer === walkLayer);
  const floor = readsFile && stack.find(({ file }) => file)?.file?.judge.floor;
  const listOwn = ({ layer, file, gids }: Seen): Mark[] =>
    file ? listMarks(file.judge, place, (cell) => gids[toCellIndex(layer, file.frame, cell)] ?? 0) : [];
  const ground = floor ? previewCell(floor, place.x, place.y, stack.flatMap(listOwn)) : { ...PLAIN };
  for (const { layer, flags } of stack) ground.flags |= flags[toCellIndex(layer, frameOf(tilemap, layer), place)] ?? 0;
  return ground;
}

/** Changes only what differs, so that what the game did with `setTile` stays. */
function changePlace({ grid, area }: Watch, layer: string, tile: Tile, before: Ground, after: Ground): void {
  const place = { ...tile, layer, map: area.name };
  const changed = before.flags ^ after.flags;
  if (changed) setTile(grid, place, { flags: (getTile(grid, place).flags & ~changed) | (after.flags & changed) });
  if (before.cost !== after.cost) setTile(grid, place, { cost: after.cost });
  if (JSON.stringify(before.sideCosts) !== JSON.stringify(after.sideCosts))
    setTile(grid, place, { sideCosts: after.sideCosts });
}
