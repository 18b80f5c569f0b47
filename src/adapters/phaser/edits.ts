// Keeps a grid's collision in step with the tiles that a game changes in Phaser.
import type * as Phaser from "phaser";
import { type Grid, getTile, type Place, setTile, TileFlag } from "../../grid/index.ts";
import { contains } from "../../grid/maps/terrain.ts";
import { cornerOf, findWalkLayer, type LayerData, listLayers, type Tilemap } from "./layers.ts";
import { findTileListeners, type TileChange } from "./listen.ts";
import { extracted, readSides } from "./tilemap.ts";

type PhaserTile = Phaser.Tilemaps.Tile;

/** A layer as it was last seen. The arrays have an entry for each tile. */
interface Seen {
  layer: LayerData;
  walkLayer: string | undefined;
  indexes: Int32Array;
  /** The collision that Phaser held. */
  sides: Uint16Array;
  /** What the tile adds to the grid's flags. */
  flags: Uint16Array;
  /** By index, the collision that all such tiles share. Phaser remembers none that was set by property or by shape. */
  kinds: Map<number, number>;
}

interface Watch {
  grid: Grid;
  map: string;
  tilemap: Tilemap;
  layers: Map<LayerData, Seen>;
}

const EMPTY = -1;
const SOLID_PROPERTIES = ["collides", "ge_collide", "solid"];

/** Returns what stops it. */
export function followEdits(grid: Grid, map: string, tilemap: Tilemap): () => void {
  const watch: Watch = { grid, map, tilemap, layers: new Map() };
  for (const layer of listLayers(tilemap)) noteTiles(watch, addLayer(watch, layer));

  function update(change: TileChange, tile?: PhaserTile): void {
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
function addLayer({ grid, map, tilemap, layers }: Watch, layer: LayerData): Seen {
  const size = layer.width * layer.height;
  const owner = tilemap.layers.slice(tilemap.layers.indexOf(layer)).map(findWalkLayer).find(Boolean);
  const seen: Seen = {
    layer,
    walkLayer: grid.areas.get(map)?.floors.find(({ name }) => name === owner)?.name,
    indexes: new Int32Array(size).fill(EMPTY),
    sides: new Uint16Array(size),
    flags: new Uint16Array(size),
    kinds: new Map(),
  };
  layers.set(layer, seen);
  return seen;
}

function noteTiles(watch: Watch, seen: Seen): void {
  const { layer, kinds } = seen;
  const findFlags = extracted.get(watch.tilemap)?.flags;
  for (const tile of layer.data.flat()) {
    if (!tile || tile.index < 0) continue;
    const at = tile.y * layer.width + tile.x;
    const sides = readSides(tile);
    // In a grid from loadTileMap, a property makes a tile solid though Phaser was never told.
    const isMarked = !extracted.has(watch.tilemap) && isMarkedSolid(tile.properties);
    const collision = sides || (isMarked ? TileFlag.solid : 0);
    seen.indexes[at] = tile.index;
    seen.sides[at] = sides;
    seen.flags[at] = collision | (findFlags?.(tile) ?? 0);
    kinds.set(tile.index, collision & (kinds.get(tile.index) ?? collision));
  }
}

function isMarkedSolid(properties: Record<string, unknown> | undefined): boolean {
  return SOLID_PROPERTIES.some((name) => properties?.[name] === true);
}

function updateTile(watch: Watch, seen: Seen, x: number, y: number, change: TileChange): void {
  const tile: PhaserTile | null = seen.layer.data[y][x];
  const at = y * seen.layer.width + x;
  const index = tile?.index ?? EMPTY;
  const sides = tile ? readSides(tile) : 0;
  if (index === seen.indexes[at] && sides === seen.sides[at]) return;
  const isNewTile = change === "placed" || index !== seen.indexes[at];
  if (change === "classed" && !isNewTile) seen.kinds.set(index, sides);

  const before = seen.flags[at];
  seen.indexes[at] = index;
  seen.sides[at] = sides;
  seen.flags[at] = tile && index >= 0 ? judgeTile(watch, seen, tile, isNewTile) : 0;
  if (seen.flags[at] === before) return;
  const corner = cornerOf(watch.tilemap, seen.layer);
  updatePlace(watch, { x: corner.x + x, y: corner.y + y, layer: seen.walkLayer, map: watch.map }, before);
}

/** A tile that is given a new index keeps the old one's properties, and often its collision, so neither is trusted. */
function judgeTile({ tilemap }: Watch, { layer, kinds }: Seen, tile: PhaserTile, isNewTile: boolean): number {
  const { index } = tile;
  const tileset = tilemap.tilesets.find((set) => set.containsTileIndex(index));
  const properties = (tileset?.getTileProperties(index) ?? {}) as Record<string, unknown>;
  let collision = readSides(tile);
  if (isNewTile) {
    const isSolid = layer.collideIndexes.includes(index) || (!kinds.has(index) && isMarkedSolid(properties));
    collision = isSolid ? TileFlag.solid : (kinds.get(index) ?? 0);
  }
  const current: PhaserTile = Object.create(tile, { properties: { value: properties } });
  return collision | (extracted.get(tilemap)?.flags?.(current) ?? 0);
}

/** Takes away the flags that a tile gave, and adds those of all that are there now. Flags from `setTile` stay. */
function updatePlace({ grid, tilemap, layers, map }: Watch, place: Place, before: number): void {
  const area = grid.areas.get(map);
  if (!area || !contains(area, place.x, place.y)) return;
  let flags = getTile(grid, place).flags & ~before;
  for (const { layer, walkLayer, flags: given } of layers.values()) {
    const corner = cornerOf(tilemap, layer);
    const [x, y] = [place.x - corner.x, place.y - corner.y];
    if (walkLayer === place.layer && x >= 0 && x < layer.width) flags |= given[y * layer.width + x] ?? 0;
  }
  setTile(grid, place, { flags });
}
