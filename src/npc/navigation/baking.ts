// The functions that bring the baker into a page. They are kept apart from it because esbuild puts in the first download
// every file that index.ts names and that any chunk uses, even a chunk that is only fetched later.

import { checkRange } from "../../base/check.ts";
import { createNameCheck, NO_OPTIONS, type OptionTable } from "../../base/options.ts";
import type { World } from "../../world/world.ts";
import { bakeForProfile } from "./bake/bake.ts";
import { bakeResized } from "./bake/baker.ts";
import { type NavigationOptions, readProfile } from "./bake/profile.ts";
import { advanceRebuild, rebuildFor } from "./bake/rebuild/rebuild.ts";
import { checkNavigation, type Navigation } from "./navigation.ts";

/** How much one call of `updateNavigation` may do. */
export interface UpdateNavigationOptions {
  /** Seconds of real time after which it stops, to go on in the next call. Default Infinity. */
  maxSeconds?: number;
}

const checkUpdateNames = /* @__PURE__ */ createNameCheck({
  maxSeconds: {
    aka: "(time)?Budget(Ms)?|timeLimit|timeout|max(Time|Ms|Milliseconds)",
    hint: "It is in seconds: pass 0.004 for 4 ms.",
  },
} satisfies OptionTable<UpdateNavigationOptions>);

/** Works out where a character can walk, jump and climb: the default one, unless `options` give another. */
export function bakeNavigation(world: World, options: NavigationOptions = {}): Navigation {
  const navigation = bakeForProfile(world, readProfile("bakeNavigation", world, options), options.onProgress);
  return Object.assign(navigation, { advanceRebuild, bakeResized });
}

/**
 * Rebuilds the tiles round each mesh, platform, ladder or water that was added or removed, and each door that has
 * moved, and returns whether the navigation is up to date. With `maxSeconds`, call it every frame: paths use the old
 * mesh meanwhile.
 */
export function updateNavigation(navigation: Navigation, options: UpdateNavigationOptions = NO_OPTIONS): boolean {
  checkUpdateNames("updateNavigation", options);
  const { maxSeconds = Infinity } = options;
  checkNavigation("updateNavigation", navigation);
  checkRange("updateNavigation: maxSeconds", maxSeconds, 0, Infinity, "It is in seconds: pass 0.004 for 4 ms.");
  return rebuildFor(navigation, maxSeconds);
}
