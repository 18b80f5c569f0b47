// Makes navigation from tiles that were baked, here or elsewhere. It needs none of the baker.

import type { World } from "../../world/world.ts";
import { showLink } from "../upright/links.ts";
import { addPortal, assembleMesh, placeLink } from "./bake/assemble.ts";
import { createLedger } from "./bake/level/ledger.ts";
import { createScratch } from "./bake/level/scratch.ts";
import type { Stock } from "./bake/level/stock.ts";
import { COARSENESS, type Profile } from "./bake/profile.ts";
import { finishWork } from "./bake/work.ts";
import type { Tile } from "./mesh.ts";
import type { Navigation } from "./navigation.ts";
import { createPathSearch } from "./paths/search.ts";
import type { TimedLink } from "./timed/passage.ts";
import { digestLinks, digestTile, toVersion } from "./version.ts";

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
  const links = [...tiles.flatMap((tile) => tile.links), ...timed];
  for (const link of links) {
    const portal = placeLink(mesh, link, profile);
    if (portal) addPortal(mesh, portal);
  }
  const version = toVersion(tiles.reduce((sum, tile) => sum + digestTile(tile), digestLinks(timed)));
  const search = createPathSearch();
  return {
    world,
    settings,
    features,
    links: links.map((link) => showLink(world, link)),
    version,
    edition: version,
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
    renumberings: [],
  };
}
