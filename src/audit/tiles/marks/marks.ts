// What a map's objects are to the check: spawns, warps, things to get to, or scenery.
import { toWords } from "../../../base/words.ts";
import type { Tile } from "../../../grid/maps/map.ts";
import { coverOutline } from "../../../tilemap/collision/cover.ts";
import { outlineObject } from "../../../tilemap/placement/objects.ts";
import { isOnMap } from "../../../tilemap/placement/stagger.ts";
import type { MapObject, TileMap } from "../../../tilemap/types.ts";
import { createTargetFinder, saysWhere } from "./targets.ts";

/** Something that a walker should be able to get to. */
export interface Mark {
  role: "spawn" | "warp" | "object";
  name: string;
  tile: Tile;
  /** Those that it covers, of the map's. */
  tiles: Tile[];
  /** Where a warp leads, if that is on this map. Any other is a way out. */
  target?: Tile;
}

const SPAWN = /^(player|hero)( (start|spawn|position)( point)?)?s?$|^((re)?spawn|start|check) ?(point|position)?s?$/;
const WARP = /\b(warp|teleport(er)?|portal|exit|entrance|stair(way|case)?|goal|finish)s?\b/;
/** A warp only if it says where it leads. */
const DOOR = /\b(door|doorway|gate|ladder|hole|transition|trigger)s?\b/;
const SCENERY =
  /\b(camera|(spot)?light(ing)?|sound|audio|music|ambien(t|ce)|particle|emitter|shadow|label|comment|bound(ary|arie)?|collision|collider|solid|obstacle|wall|deco(r|ration)?|scenery|background|foreground|parallax|tree)s?$/;
/** Layers whose objects count even with no name or class. */
const GOALS = /\b(item|pickup|collect[ai]ble|chest|treasure|loot|npc|interact\w*)s?\b/;

/** An object of more tiles is a region, such as one for music or weather. */
const MAX_OBJECT_TILES = 1024;

function listTiles(map: TileMap, object: MapObject): Tile[] {
  const { tile, shape } = object;
  const tiles = isOnMap(map, tile.x, tile.y) ? [tile] : [];
  // On an isometric map a tile object is a picture on a point.
  if (shape === "point" || (shape === "tile" && map.orientation === "isometric")) return tiles;
  // A vast outline is cut to the part round its anchor, which is still too large for an object.
  const isVast =
    shape === "polygon" || (object.width / map.tileWidth) * (object.height / map.tileHeight) > MAX_OBJECT_TILES;
  const near = isVast ? 2 * Math.sqrt(MAX_OBJECT_TILES) : MAX_OBJECT_TILES;
  coverOutline(outlineObject(map, object), {
    bounds: { x: tile.x - near, y: tile.y - near, width: 2 * near, height: 2 * near },
    spend() {},
    cell: (x, y) => void (isOnMap(map, x, y) && tiles.push({ x, y })),
  });
  return tiles;
}

function findRole(object: MapObject, isOnlyOfLayer: boolean): Mark["role"] | undefined {
  if (object.shape === "text" || object.shape === "polyline") return undefined;
  const own = [object.name, object.type].filter(Boolean).map(toWords);
  const layer = toWords(object.layer.slice(object.layer.lastIndexOf("/") + 1));
  const isCalled = (pattern: RegExp, names = [...own, layer]): boolean => names.some((name) => pattern.test(name));
  if (isCalled(SPAWN, own)) return "spawn";
  if (isCalled(SCENERY, own)) return undefined;
  if (isCalled(WARP) || (isCalled(DOOR) && saysWhere(object))) return "warp";
  if (isCalled(SPAWN) && (own.length === 0 || isOnlyOfLayer)) return "spawn";
  return !isCalled(SCENERY) && (own.length > 0 || isCalled(GOALS)) ? "object" : undefined;
}

export function listMarks(map: TileMap): Mark[] {
  const findTarget = createTargetFinder(map);
  return map.drawLayers.flatMap((layer) => {
    if (layer.kind !== "objects") return [];
    return layer.objects.flatMap((object): Mark[] => {
      const role = findRole(object, layer.objects.length === 1);
      if (!role) return [];
      const tiles = listTiles(map, object);
      if (role === "object" && tiles.length > MAX_OBJECT_TILES) return [];
      const target = role === "warp" ? findTarget(object) : undefined;
      const mark = { role, name: object.name || object.type || layer.name, tile: object.tile, tiles };
      return [target && isOnMap(map, target.x, target.y) ? { ...mark, target } : mark];
    });
  });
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
