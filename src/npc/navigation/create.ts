// Makes navigation from tiles that were baked, here or elsewhere. It needs none of the baker.

import { createHash, hashNumbers } from "../../base/hash.ts";
import type { World } from "../../world/world.ts";
import { showLink } from "../upright/links.ts";
import { assembleMesh, attachLink } from "./bake/assemble.ts";
import { createLedger } from "./bake/ledger.ts";
import { COARSENESS, type Profile } from "./bake/profile.ts";
import { createScratch } from "./bake/scratch.ts";
import type { Stock } from "./bake/stock.ts";
import { finishWork, JOIN_COST, type Work } from "./bake/work.ts";
import { type NavigationLink, type NavMesh, type Tile, tileKey } from "./mesh.ts";
import type { Navigation } from "./navigation.ts";
import { createPathSearch } from "./paths/search.ts";
import { TERRAIN_COSTS } from "./terrain.ts";
import type { TimedLink } from "./timed/passage.ts";

/** Joins the links to the mesh. Saved crowds hold ids, so the version covers how the mesh is numbered too. */
export function* finishMesh(
  tiles: Tile[],
  timed: readonly TimedLink[],
  mesh: NavMesh,
  profile: Profile,
  world: World,
): Work<Pick<Navigation, "links" | "version">> {
  const hash = createHash();
  const attach = (link: NavigationLink): void => {
    attachLink(mesh, link, profile);
    hashNumbers(hash, [link.start.x, link.start.z, link.end.x, link.end.z, link.seconds]);
  };
  for (const { x, z, polygons, links } of tiles) {
    for (const { corners } of polygons) hashNumbers(hash, corners);
    for (const { portals, cost, belt } of mesh.byTile.get(tileKey(x, z)) ?? []) {
      if (cost !== TERRAIN_COSTS.ground) hashNumbers(hash, [cost]);
      if (belt) hashNumbers(hash, [belt.x, belt.z]);
      for (const { id, from, to } of portals) hashNumbers(hash, [id, from.id, to.id]);
    }
    links.forEach(attach);
    yield JOIN_COST;
  }
  timed.forEach(attach);
  const links = [...tiles.flatMap((tile) => tile.links), ...timed];
  return { links: links.map((link) => showLink(world, link)), version: hash.high >> 2 };
}

/** What a bake makes, and what is saved. */
export interface Baked {
  readonly profile: Profile;
  readonly tiles: Tile[];
  /** Left out if there are none. */
  readonly timed?: readonly TimedLink[];
  readonly stock: Stock;
}

export function createNavigation(
  world: World,
  { profile, tiles, timed = [], stock }: Baked,
  scratch = createScratch(world, profile),
  mesh = finishWork(assembleMesh(tiles, profile)),
): Navigation {
  const { settings } = profile;
  const across = Math.max(3 * settings.radius, (profile.isVast ? 2 * COARSENESS : 3) * profile.cellSize);
  const reach = { across, up: (2 * settings.height) / 3, down: 1.5 * settings.height };
  const features = profile.abilities;
  const { links, version } = finishWork(finishMesh(tiles, timed, mesh, profile, world));
  const search = createPathSearch();
  return {
    world,
    settings,
    features,
    links,
    version,
    profile,
    tiles,
    timed,
    mesh,
    scratch,
    stock,
    follows: true,
    ledger: createLedger(world, profile, stock),
    pace: { crowdTick: -Infinity, gameTick: -Infinity, doorTick: -Infinity, debt: 0 },
    reach,
    search,
    advanceRebuild: null,
    bakeResized: null,
    rebuild: null,
    renumbering: null,
  };
}
