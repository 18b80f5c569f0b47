// Bakes a level: polygons tile by tile, and then the links between them.

import { type Box, boxesTouch, copyVec3, emptyBox, growBox, readVec3, vec3 } from "../../../base/vector.ts";
import { listMeshTriangles } from "../../../collision/mesh-triangles.ts";
import { listWater } from "../../../world/volumes/water.ts";
import type { World } from "../../../world/world.ts";
import { listTurningFields } from "../../upright/frame.ts";
import { createNavigation } from "../create.ts";
import { findLinks, type LinkSite } from "../links/links.ts";
import { MAX_TILE_INDEX, type Tile, tileKey } from "../mesh.ts";
import type { Navigation } from "../navigation.ts";
import { findTimedLinks } from "../timed/find.ts";
import { canSwim, SWIM_RANGE } from "../water.ts";
import { assembleMesh } from "./assemble.ts";
import { cropToMeshes } from "./ledger.ts";
import type { Profile } from "./profile.ts";
import { createScratch, type Scratch } from "./scratch.ts";
import { takeStock } from "./stock.ts";
import { bakeTile } from "./tile.ts";
import { finishWork, type Work } from "./work.ts";

/** The x and z of tiles, by key. */
export type Places = Map<number, readonly [x: number, z: number]>;
type Report = (share: number) => void;

const MAX_TILES = 250_000;
/** The share of a bake that the polygons usually take. Links take the rest. */
export const POLYGON_SHARE = 0.5;

export function addPlaces(places: Places, box: Box, margin: number, { tileSize, bounds }: Profile): Places {
  const firstX = Math.floor(Math.max(box.min.x - margin, bounds?.min.x ?? -Infinity) / tileSize);
  const firstZ = Math.floor(Math.max(box.min.z - margin, bounds?.min.z ?? -Infinity) / tileSize);
  const lastX = Math.floor(Math.min(box.max.x + margin, bounds?.max.x ?? Infinity) / tileSize);
  const lastZ = Math.floor(Math.min(box.max.z + margin, bounds?.max.z ?? Infinity) / tileSize);
  const count = Math.max(0, lastX - firstX + 1) * Math.max(0, lastZ - firstZ + 1);
  if (Math.max(count, places.size) > MAX_TILES || Math.max(-firstX, lastX, -firstZ, lastZ) >= MAX_TILE_INDEX) {
    throw new RangeError(
      `The level is too large for navigation, whose limit is ${MAX_TILES} tiles of ${tileSize} m. ` +
        "Check that it is in metres, or pass `bounds` to bake the part that NPCs use.",
    );
  }
  for (let x = firstX; x <= lastX; x++) for (let z = firstZ; z <= lastZ; z++) places.set(tileKey(x, z), [x, z]);
  return places;
}

/** The tiles under triangles, so that the space between far-flung islands costs nothing. */
export function listPlaces(scratch: Scratch, profile: Profile): Places {
  const { world } = scratch;
  const places: Places = new Map();
  const box = emptyBox();
  const corner = vec3();
  for (const mesh of world.meshes.values()) {
    if (profile.bounds && !boxesTouch(mesh.reach, profile.bounds)) continue;
    const { positions, indices } = listMeshTriangles(mesh, mesh.pose);
    for (let at = 0; at < indices.length; at += 3) {
      copyVec3(box.max, readVec3(box.min, positions, 3 * indices[at]));
      growBox(box, readVec3(corner, positions, 3 * indices[at + 1]));
      growBox(box, readVec3(corner, positions, 3 * indices[at + 2]));
      if (!profile.bounds || boxesTouch(box, profile.bounds)) addPlaces(places, box, 0, profile);
    }
  }
  for (const { reach } of canSwim(scratch.body) ? listWater(world) : []) {
    for (const near of cropToMeshes(reach, scratch, SWIM_RANGE)) addPlaces(places, near, 0, profile);
  }
  return places;
}

export function compareTiles(a: Tile, b: Tile): number {
  return a.x - b.x || a.z - b.z;
}

/** Bakes the polygons at `places`, and returns the tiles that have any, in order. */
export function* bakeTiles(places: Places, scratch: Scratch, profile: Profile, report?: Report): Work<Tile[]> {
  const tiles: Tile[] = [];
  for (const [done, [x, z]] of [...places.values()].entries()) {
    report?.((POLYGON_SHARE * done) / places.size);
    const tile = yield* bakeTile(scratch, profile, x, z);
    if (tile.polygons.length > 0) tiles.push(tile);
    yield;
  }
  return tiles.sort(compareTiles);
}

export function* linkTiles(tiles: Tile[], site: LinkSite, report?: Report): Work {
  for (const [done, tile] of tiles.entries()) {
    report?.(POLYGON_SHARE + ((1 - POLYGON_SHARE) * done) / tiles.length);
    if (site.profile.links) yield* findLinks(site, tile);
  }
}

function describeEmptyLevel({ world }: Scratch, { settings }: Profile): string {
  if (world.meshes.size === 0)
    return "the world has no still mesh that this character collides with. Add the level first";
  if (listTurningFields(world).length > 0) {
    return "navigation works only where up is the world's, and no floor is clear of the gravity fields that change it";
  }
  return (
    `no floor is gentler than ${settings.maxSlopeDegrees} degrees with room for a body ${2 * settings.radius} m wide ` +
    `and ${settings.height} m tall. Check that the level is in metres, and has the world's up`
  );
}

export function checkWalkable(tiles: readonly Tile[], scratch: Scratch, profile: Profile): void {
  if (tiles.length > 0 || profile.streams) return;
  throw new RangeError(`bakeNavigation: the level has nothing walkable: ${describeEmptyLevel(scratch, profile)}.`);
}

export function bakeForProfile(world: World, profile: Profile, report?: Report): Navigation {
  const scratch = createScratch(world, profile);
  const tiles = finishWork(bakeTiles(listPlaces(scratch, profile), scratch, profile, report));
  checkWalkable(tiles, scratch, profile);
  const mesh = finishWork(assembleMesh(tiles, profile));
  finishWork(linkTiles(tiles, { mesh, scratch, profile }, report));
  const timed = finishWork(findTimedLinks({ world, profile, scratch, mesh }));
  report?.(1);
  return createNavigation(world, { profile, tiles, timed, stock: takeStock(world, profile) }, scratch, mesh);
}
