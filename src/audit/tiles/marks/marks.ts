// The spawns, warps and things to get to that a map's objects and tiles mark.
import { toWords } from "../../../base/words.ts";
import type { Tile } from "../../../grid/maps/map.ts";
import { coverOutline } from "../../../tilemap/collision/cover.ts";
import type { TileLayer } from "../../../tilemap/layer-types.ts";
import { outlineObject } from "../../../tilemap/placement/objects.ts";
import { isOnMap } from "../../../tilemap/placement/stagger.ts";
import { listNamedTiles } from "../../../tilemap/places.ts";
import type { MapObject, TileMap } from "../../../tilemap/types.ts";
import { findRole, isExit, type Role, TILE_ROLES } from "./roles.ts";
import { createTargetFinder, saysWhere } from "./targets.ts";

/** Something that a walker should be able to get to. */
export interface Mark {
  role: Role;
  name: string;
  tile: Tile;
  /** Those that it covers, of the map's. Its anchor is first, if it covers that. */
  tiles: Tile[];
  /** Where a warp leads, if that is on this map. Any other is a way out. */
  target?: Tile;
}

/** More tiles of one name on a layer are ground, and mark nothing. */
const MAX_MARKED_TILES = 64;
/** An object of more tiles is a region, such as one for music or weather. */
const MAX_OBJECT_TILES = 1024;

function listTiles(map: TileMap, object: MapObject): Tile[] {
  const { tile, shape } = object;
  const anchored = isOnMap(map, tile.x, tile.y) ? [tile] : [];
  // On an isometric map a tile object is a picture on a point.
  if (shape === "point" || (shape === "tile" && map.orientation === "isometric")) return anchored;
  // A vast outline is cut to the part round its anchor, which is still too large for an object.
  const isVast =
    shape === "polygon" || (object.width / map.tileWidth) * (object.height / map.tileHeight) > MAX_OBJECT_TILES;
  const near = isVast ? 2 * Math.sqrt(MAX_OBJECT_TILES) : MAX_OBJECT_TILES;
  const tiles: Tile[] = [];
  coverOutline(outlineObject(map, object), {
    bounds: { x: tile.x - near, y: tile.y - near, width: 2 * near, height: 2 * near },
    spend() {},
    cell: (x, y) => void (isOnMap(map, x, y) && tiles.push({ x, y })),
  });
  // The anchor of an object that is a little off the grid lies on the next tile, which may be a wall.
  const others = tiles.filter(({ x, y }) => x !== tile.x || y !== tile.y);
  return others.length > 0 && others.length === tiles.length ? others : [...anchored, ...others];
}

function listTileMarks(map: TileMap, layer: TileLayer): Mark[] {
  return TILE_ROLES.flatMap(([role, pattern]) => {
    const tiles = listNamedTiles(map, layer, (name) => pattern.test(toWords(name)), MAX_MARKED_TILES + 1);
    if (tiles.length > MAX_MARKED_TILES) return [];
    return tiles.filter(({ x, y }) => isOnMap(map, x, y)).map((tile) => ({ role, name: role, tile, tiles: [tile] }));
  });
}

function listObjectMarks(map: TileMap): Mark[] {
  const findTarget = createTargetFinder(map);
  const found = map.drawLayers.flatMap((layer) =>
    (layer.kind === "objects" ? layer.objects : []).flatMap((object, _, all) => {
      const role = findRole(object, all.length === 1);
      const name = object.name || object.type || layer.name;
      return role ? [{ object, role, name, target: role === "warp" ? findTarget(object) : undefined }] : [];
    }),
  );
  const arrivals = new Set(found.map(({ target }) => target?.object));
  return found.flatMap(({ object, role: named, name, target }): Mark[] => {
    // The far end of a one-way warp is often named like it, but is no way out.
    const isArrival = named === "warp" && arrivals.has(object) && !saysWhere(object) && !isExit(object);
    const role = isArrival ? "object" : named;
    const tiles = listTiles(map, role === "spawn" ? { ...object, shape: "point" } : object);
    if (role === "object" && tiles.length > MAX_OBJECT_TILES) return [];
    const mark = { role, name, tile: object.tile, tiles };
    const end = target?.object ? listTiles(map, target.object)[0] : target?.tile;
    return [end && isOnMap(map, end.x, end.y) ? { ...mark, target: end } : mark];
  });
}

export function listMarks(map: TileMap): Mark[] {
  const painted = map.drawLayers.flatMap((layer) => (layer.kind === "tiles" ? listTileMarks(map, layer) : []));
  return [...listObjectMarks(map), ...painted];
}

/** The tiles at which an LDtk level touches its neighbours, where a player comes in and goes out. */
export function listBorders(map: TileMap): Tile[] {
  const level = map.levels.find(({ name }) => name === map.name);
  if (!level || map.maps.length > 0) return [];
  const ids = new Set(level.neighbours.filter(({ side }) => /^[nesw]$/.test(side)).map(({ id }) => id));
  const neighbours = map.levels.filter(({ id }) => ids.has(id));
  const isOnNeighbour = (column: number, row: number): boolean => {
    const [x, y] = [level.x + (column + 0.5) * map.tileWidth, level.y + (row + 0.5) * map.tileHeight];
    return neighbours.some((it) => x >= it.x && x < it.x + it.width && y >= it.y && y < it.y + it.height);
  };
  const tiles: Tile[] = [];
  function add(x: number, y: number, across: number, down: number): void {
    if (isOnNeighbour(x + across, y + down)) tiles.push({ x, y });
  }
  for (let x = 0; x < map.width; x++) {
    add(x, 0, 0, -1);
    add(x, map.height - 1, 0, 1);
  }
  for (let y = 0; y < map.height; y++) {
    add(0, y, -1, 0);
    add(map.width - 1, y, 1, 0);
  }
  return tiles;
}
