// Brings navigation up to date with its world, at once or a little in each frame.

import { checkRange } from "../../../base/check.ts";
import { createNameCheck, NO_OPTIONS, type OptionTable } from "../../../base/options.ts";
import { type Box, boxesTouch, emptyBox, padBox } from "../../../base/vector.ts";
import { finishMesh } from "../create.ts";
import { findLinkRange } from "../links/plans.ts";
import { type Tile, tileKey } from "../mesh.ts";
import { checkNavigation, type Navigation } from "../navigation.ts";
import { addPlaces, bakeTiles, linkTiles, type Places } from "./bake.ts";
import { lookAtDoors, settleLedger, updateStock } from "./ledger.ts";
import { reassembleMesh } from "./reassemble.ts";
import { matchMeshes } from "./renumber.ts";
import type { Changes } from "./stock.ts";
import { findTileMargin } from "./tile.ts";
import type { Work } from "./work.ts";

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

function keyOf({ x, z }: Tile): number {
  return tileKey(x, z);
}

/** Adds the tiles that have floor in a box. A sea or a platform's path may be far larger than the level. */
function addFloorsIn(places: Places, box: Box, { tiles, mesh, profile }: Navigation): void {
  const near = padBox(emptyBox(), box, findTileMargin(profile) + profile.settings.height);
  for (const tile of tiles) {
    const hasFloor = mesh.byTile.get(keyOf(tile))?.some(({ bounds }) => boxesTouch(bounds, near));
    if (hasFloor) places.set(keyOf(tile), [tile.x, tile.z]);
  }
}

/** It works on the copy of the level as it was at the first step, and leaves the mesh alone until the last. */
function* rebuild(navigation: Navigation, { solids: changes, hazards }: Changes): Work {
  const { scratch, profile } = navigation;
  const placesWithin = (margin: number): Places =>
    changes.reduce((places: Places, box) => addPlaces(places, box, margin, profile), new Map());
  const changed = placesWithin(findTileMargin(profile));
  for (const box of hazards) addFloorsIn(changed, box, navigation);
  const linked = placesWithin(findTileMargin(profile) + findLinkRange(scratch));
  // It was all outside the bounds.
  if (changed.size + linked.size === 0) return updateStock(navigation.ledger, navigation.stock);
  const oldLinks = new Map(navigation.tiles.map((tile) => [keyOf(tile), tile.links]));
  const kept = navigation.tiles.filter((tile) => !changed.has(keyOf(tile)));

  const baked = yield* bakeTiles(kept, changed, scratch, profile);
  const tiles = baked.map((tile) => ({ ...tile, links: oldLinks.get(keyOf(tile)) ?? [] }));
  const mesh = yield* reassembleMesh(navigation.mesh, tiles, changed, profile);
  const stale = tiles.filter((tile) => linked.has(keyOf(tile)));
  yield* linkTiles(stale, { mesh, scratch, profile, rebuild: { before: navigation.mesh, changes } });
  const finished = yield* finishMesh(tiles, mesh, profile, navigation.world);
  const renumbering = yield* matchMeshes(navigation, mesh, changed, [...changes, ...hazards]);
  Object.assign(navigation, finished, { tiles, mesh, renumbering });
  updateStock(navigation.ledger, navigation.stock);
}

function planRebuild(navigation: Navigation): Work | null {
  const { ledger, scratch, stock } = navigation;
  if (ledger.pending.size + ledger.touched.size === 0) return null;
  const changes = settleLedger(ledger, scratch, stock);
  return changes.solids.length + changes.hazards.length > 0 ? rebuild(navigation, changes) : null;
}

/** Does one piece of rebuilding and returns its cost, or null if there is nothing to do. */
export function advanceRebuild(navigation: Navigation): number | null {
  const work = navigation.rebuild ?? planRebuild(navigation);
  if (!work) return null;
  navigation.rebuild = null; // A rebuild that throws is dropped.
  const { done, value } = work.next();
  if (!done) navigation.rebuild = work;
  return value ?? 1;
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
  navigation.advanceRebuild = advanceRebuild;
  const deadline = performance.now() + 1000 * maxSeconds;
  if (maxSeconds < Infinity) navigation.pace.gameTick = navigation.world.tick;
  do {
    if (!navigation.rebuild) lookAtDoors(navigation.ledger, false);
    if (advanceRebuild(navigation) === null) return true;
  } while (performance.now() < deadline);
  return false;
}
