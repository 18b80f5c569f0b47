// Brings navigation up to date with its world, at once or a little in each frame.

import { checkRange } from "../../../base/check.ts";
import { createNameCheck, NO_OPTIONS, type OptionTable } from "../../../base/options.ts";
import { type Box, boxesTouch, emptyBox, padBox, vec3 } from "../../../base/vector.ts";
import { listZipLines } from "../../../world/volumes/zip-lines.ts";
import { finishMesh } from "../create.ts";
import { findLinkInfluence } from "../links/links.ts";
import { type Tile, tileKey } from "../mesh.ts";
import { checkNavigation, type Navigation } from "../navigation.ts";
import { findTimedLinks } from "../timed/find.ts";
import { addPlaces, bakeTiles, compareTiles, linkTiles, type Places } from "./bake.ts";
import { lookAtDoors, settleLedger, updateStock } from "./ledger.ts";
import { pickTiles, reassembleMesh } from "./reassemble.ts";
import { matchMeshes } from "./renumber.ts";
import type { Changes } from "./stock.ts";
import { findTileMargin } from "./tile.ts";
import { JOIN_COST, TILES_A_STEP, type Work } from "./work.ts";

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
function* addFloorsIn(places: Places, box: Box, { tiles, mesh, profile }: Navigation): Work {
  const near = padBox(emptyBox(), box, findTileMargin(profile) + profile.settings.height);
  for (const [done, tile] of tiles.entries()) {
    const hasFloor = mesh.byTile.get(keyOf(tile))?.some(({ bounds }) => boxesTouch(bounds, near));
    if (hasFloor) places.set(keyOf(tile), [tile.x, tile.z]);
    if (done % TILES_A_STEP === 0) yield JOIN_COST;
  }
}

/** The places whose links may depend on the polygons at `changed`, or on what is in `boxes`. */
function* listRelinked(changed: Places, boxes: Box[], { scratch, profile }: Navigation): Work<Places> {
  const { tileSize } = profile;
  const places: Places = new Map();
  const reach = findLinkInfluence(scratch, profile);
  for (const [x, z] of changed.values()) {
    const min = vec3(x * tileSize, 0, z * tileSize);
    addPlaces(places, { min, max: vec3(min.x + tileSize, 0, min.z + tileSize) }, reach, profile);
    yield JOIN_COST;
  }
  // A cable is longer than any other link.
  const cables = listZipLines(scratch.world).filter((cable) =>
    boxes.some((box) => boxesTouch(padBox(emptyBox(), box, reach), cable.reach)),
  );
  const near = [...boxes, ...cables.map((cable) => cable.reach)];
  return near.reduce((all, box) => addPlaces(all, box, reach, profile), places);
}

/** The level's tiles in order, with those at `changed` replaced. Each that is to be `relinked` is a copy. */
function* mergeTiles(old: Tile[], baked: Tile[], changed: Places, relinked: Places): Work<Tile[]> {
  const tiles: Tile[] = [];
  let next = 0;
  for (const [done, tile] of old.entries()) {
    while (next < baked.length && compareTiles(baked[next], tile) < 0) tiles.push(baked[next++]);
    if (!changed.has(keyOf(tile))) tiles.push(relinked.has(keyOf(tile)) ? { ...tile } : tile);
    else if (baked[next] && compareTiles(baked[next], tile) === 0)
      tiles.push({ ...tile, polygons: baked[next++].polygons });
    if (done % TILES_A_STEP === 0) yield JOIN_COST;
  }
  return tiles.concat(baked.slice(next));
}

/** It works on the copy of the level as it was at the first step, and leaves the mesh alone until the last. */
function* rebuild(navigation: Navigation, { solids: changes, hazards }: Changes): Work {
  const { scratch, profile } = navigation;
  const changed: Places = new Map();
  for (const box of changes) addPlaces(changed, box, findTileMargin(profile), profile);
  for (const box of hazards) yield* addFloorsIn(changed, box, navigation);
  const relinked = yield* listRelinked(changed, changes, navigation);
  // It was all outside the bounds.
  if (relinked.size === 0) return updateStock(navigation.ledger, navigation.stock);

  const tiles = yield* mergeTiles(navigation.tiles, yield* bakeTiles(changed, scratch, profile), changed, relinked);
  const mesh = yield* reassembleMesh(navigation.mesh, tiles, changed, profile);
  const stale = yield* pickTiles(tiles, relinked);
  yield* linkTiles(stale, { mesh, scratch, profile, changes: [...changes, ...hazards] });
  const site = { world: navigation.world, profile, scratch, mesh };
  const timed = yield* findTimedLinks(site, { before: navigation, changes: [...changes, ...hazards] });
  const finished = yield* finishMesh(tiles, timed, mesh, profile, navigation.world);
  const renumbering = yield* matchMeshes(navigation, mesh, changed, [...changes, ...hazards]);
  Object.assign(navigation, finished, { tiles, timed, mesh, renumbering });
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
