// Bakes a level: polygons tile by tile, and then the links between them.

import { boxesTouch, copyVec3, emptyBox, growBox, readVec3, vec3 } from "../../../base/vector.ts";
import { listMeshTriangles } from "../../../collision/mesh-triangles.ts";
import { listWater } from "../../../world/volumes/water.ts";
import type { World } from "../../../world/world.ts";
import { listTurningFields } from "../../upright/frame.ts";
import { createNavigation } from "../create.ts";
import { findLinks, type LinkSite } from "../links/links.ts";
import type { Tile } from "../mesh.ts";
import type { Navigation } from "../navigation.ts";
import { findTimedLinks } from "../timed/find.ts";
import { canSwim, SWIM_RANGE } from "../water.ts";
import { assembleMesh } from "./assemble.ts";
import { cropToMeshes } from "./level/ledger.ts";
import { createScratch, type Scratch } from "./level/scratch.ts";
import { takeStock } from "./level/stock.ts";
import { addPlaces, compareTiles, type Places } from "./places.ts";
import type { Profile } from "./profile.ts";
import { bakeTile, findTileMargin } from "./tile/tile.ts";
import { finishWork, type Work } from "./work.ts";

type Report = (share: number) => void;

/** The share of a bake that the polygons usually take. Links take the rest. */
export const POLYGON_SHARE = 0.5;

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
    for (const near of cropToMeshes(reach, scratch, SWIM_RANGE))
      addPlaces(places, near, findTileMargin(profile), profile);
  }
  return places;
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
