// Where the party is put: at the start, and by "Go to".
import { findTilePath, type Grid, getTile, type Place, type Tile, TileFlag, type Walker } from "surefoot/grid";
import type { TileMap } from "surefoot/tilemap";

const MAX_PLACES = 100;
/** Steps from the party within which a tile is sure to be on screen. */
const IN_SIGHT = 6;
/** Steps from a place within which open ground is looked for. */
const MAX_RADIUS = 64;
const MAX_SEARCHED_TILES = 100_000;
/** The bit that the four ledges share. */
const LEDGE = TileFlag.ledgeUp & TileFlag.ledgeDown;

/** The map's spawn, unless that is only the middle of a map whose tiles are all elsewhere. */
export function findStart({ spawn, format, objects, drawLayers }: TileMap): Tile {
  const isShown =
    drawLayers.some(({ kind }) => kind === "image") || objects.some(({ tile }) => countSteps(tile, spawn) <= 1);
  if (format !== "tiled" || isShown) return spawn;
  let [nearest, least] = [spawn, Infinity];
  for (const { x, y, width, gids } of drawLayers.flatMap((it) =>
    it.kind === "tiles" && it.visible ? it.chunks : [],
  )) {
    for (let at = 0; at < gids.length; at++) {
      if (gids[at] === 0) continue;
      const tile = { x: x + (at % width), y: y + Math.floor(at / width) };
      const steps = countSteps(tile, spawn);
      if (steps <= IN_SIGHT) return spawn;
      if (steps < least) [nearest, least] = [tile, steps];
    }
  }
  return nearest;
}

export function listPlaces({ objects, x, y, width, height }: TileMap, start: Place): Map<string, Place> {
  const named = objects.filter(
    ({ name, tile }) => name && tile.x >= x && tile.y >= y && tile.x < x + width && tile.y < y + height,
  );
  const places = named
    .slice(0, MAX_PLACES)
    .map(({ name, tile }): [string, Place] => [`${name} (${tile.x}, ${tile.y})`, { ...start, ...tile }]);
  return new Map([["Start", start], ...places]);
}

/** A place itself if it is open, or else the nearest open tile: on the walker's side of the wall, if that is as near. */
export function findOpenPlace(grid: Grid, walker: Walker, place: Place): Place {
  for (let radius = 0; radius <= MAX_RADIUS; radius++) {
    const open = listRing(place, radius).filter((it) => isOpen(grid, it));
    if (open.length === 0) continue;
    if (open.length === 1 || (place.map ?? walker.state.map) !== walker.state.map) return open[0];
    const { steps } = findTilePath(grid, walker, place, { nearest: true, maxTiles: MAX_SEARCHED_TILES });
    const end = steps.at(-1) ?? walker.state.tile;
    return open.find((it) => countSteps(it, end) === 0) ?? open[0];
  }
  return place;
}

function isOpen(grid: Grid, place: Place): boolean {
  try {
    const { solid, flags, groups } = getTile(grid, place);
    return !solid && groups.length === 0 && (flags & LEDGE) === 0;
  } catch {
    return false; // Off the map.
  }
}

/** Below comes first, since that is the side of a wall that is drawn. */
function listRing(centre: Place, radius: number): Place[] {
  const ring: Place[] = [];
  for (let down = radius; down >= -radius; down--) {
    const across = radius - Math.abs(down);
    for (const x of new Set([centre.x + across, centre.x - across])) ring.push({ ...centre, x, y: centre.y + down });
  }
  return ring;
}

function countSteps(a: Tile, b: Tile): number {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
}
