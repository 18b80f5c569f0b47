// All that can make tiles and links. A page that only follows paths on a saved bake never downloads it.

import type { CharacterSettings } from "../../../character/settings.ts";
import type { World } from "../../../world/world.ts";
import { type Baked, createNavigation } from "../create.ts";
import { proveLink } from "../links/prove.ts";
import type { Navigation } from "../navigation.ts";
import { findTimedLinks } from "../timed/find.ts";
import { assembleMesh } from "./assemble.ts";
import { bakeForProfile, linkTiles } from "./bake.ts";
import { createScratch } from "./level/scratch.ts";
import { readProfile } from "./profile.ts";
import { advanceRebuild, rebuildFor } from "./rebuild/rebuild.ts";
import { finishWork } from "./work.ts";

export { advanceRebuild, bakeForProfile, rebuildFor };

/** A link is only as good as the step that proved it. A tile where one no longer works has its links found afresh. */
export function proveAgain(world: World, baked: Baked): Navigation {
  const { profile, tiles } = baked;
  const scratch = createScratch(world, profile);
  const mesh = finishWork(assembleMesh(tiles, profile));
  const broken = tiles.filter(({ links }) => links.some((link) => proveLink(scratch, link)?.kind !== link.kind));
  finishWork(linkTiles(broken, { mesh, scratch, profile }));
  const timed = finishWork(findTimedLinks({ world, profile, scratch, mesh }));
  return createNavigation(world, { ...baked, timed }, scratch, mesh);
}

/** Bakes as a navigation was baked, for a body of another size. */
export function bakeResized({ world, profile }: Navigation, size: Partial<CharacterSettings>): Navigation {
  const options = { ...profile.settings, ...size, features: profile.abilities };
  const { settings, cellSize, cellHeight, tileSize, isVast } = readProfile("bakeNavigation", world, options);
  const navigation = bakeForProfile(world, { ...profile, settings, cellSize, cellHeight, tileSize, isVast });
  return Object.assign(navigation, { advanceRebuild });
}
