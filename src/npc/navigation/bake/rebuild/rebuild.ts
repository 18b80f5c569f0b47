// Brings navigation up to date with its world, at once or a little in each frame.

import type { Tile } from "../../mesh.ts";
import type { Navigation } from "../../navigation.ts";
import { findTimedLinks } from "../../timed/find.ts";
import { linkTiles } from "../bake.ts";
import { lookAtDoors, settleLedger, updateStock } from "../level/ledger.ts";
import type { Changes } from "../level/stock.ts";
import { findTile, type Places, pickTiles, putTile } from "../places.ts";
import { bakeTile } from "../tile/tile.ts";
import type { Work } from "../work.ts";
import { draftMesh } from "./draft.ts";
import { listRelinked, listTouched } from "./extent.ts";
import { publish } from "./publish.ts";

/** Bakes the polygons at `places` into `tiles`, and returns the places where they have changed. */
function* rebakeTiles(tiles: Tile[], places: Places, { scratch, profile }: Navigation): Work<Places> {
  const changed: Places = new Map();
  for (const [key, [x, z]] of places) {
    const old = findTile(tiles, x, z);
    const baked = yield* bakeTile(scratch, profile, x, z);
    if (JSON.stringify(baked.polygons) !== JSON.stringify(old?.polygons ?? [])) {
      changed.set(key, [x, z]);
      putTile(tiles, old ? { ...old, polygons: baked.polygons } : baked);
    }
    yield;
  }
  return changed;
}

/** It works on the copy of the level as it was at the first step, and leaves the navigation alone until the last. */
function* rebuild(navigation: Navigation, { solids, hazards }: Changes): Work {
  const { world, scratch, profile } = navigation;
  const changes = [...solids, ...hazards];
  const touched = yield* listTouched({ solids, hazards }, navigation);
  const relinked = yield* listRelinked(touched, solids, navigation);
  // It was all outside the bounds.
  if (relinked.size === 0) return updateStock(navigation.ledger, navigation.stock);

  const tiles = navigation.tiles.slice();
  const changed = yield* rebakeTiles(tiles, touched, navigation);
  const site = { world, scratch, profile, mesh: yield* draftMesh(navigation.mesh, tiles, changed, profile) };
  const stale = pickTiles(tiles, relinked).map((tile) => ({ ...tile }));
  yield* linkTiles(stale, { ...site, changes });
  for (const tile of stale) putTile(tiles, tile);
  const timed = yield* findTimedLinks(site, { before: navigation, changes });
  yield* publish(navigation, { tiles, timed, draft: site.mesh, changed, relinked, changes });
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

/** Rebuilds for so many seconds of real time, with every door where it is. Returns whether it has finished. */
export function rebuildFor(navigation: Navigation, maxSeconds = Infinity): boolean {
  navigation.advanceRebuild = advanceRebuild;
  let now = performance.now();
  const deadline = now + 1000 * maxSeconds;
  if (maxSeconds < Infinity) navigation.pace.gameTick = navigation.world.tick;
  for (;;) {
    const before = now;
    if (!navigation.rebuild) lookAtDoors(navigation.ledger, false);
    if (advanceRebuild(navigation) === null) return true;
    now = performance.now();
    // Long pieces come in runs, as the stages of a tile do, so one is begun only if another like the last would fit.
    if (now + (now - before) >= deadline) return false;
  }
}
