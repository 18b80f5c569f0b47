// The last stage of a rebuild: the new tiles and links take the place of the old.

import { createHash, hashNumbers } from "../../../../base/hash.ts";
import type { Box, Vec3 } from "../../../../base/vector.ts";
import { showLink } from "../../../upright/links.ts";
import { type NavigationLink, type NavMesh, type Tile, tileKey } from "../../mesh.ts";
import type { Navigation } from "../../navigation.ts";
import type { TimedLink } from "../../timed/passage.ts";
import { digestLinks, digestTile, toVersion } from "../../version.ts";
import { addNeighbours, findTile, type Places, pickTiles } from "../places.ts";
import { JOIN_COST, TILES_A_STEP, type Work } from "../work.ts";
import { noteRenumbering } from "./renumber.ts";
import { applySplice, planSplice } from "./splice.ts";

export interface Rebuilt {
  readonly tiles: Tile[];
  readonly timed: readonly TimedLink[];
  readonly draft: NavMesh;
  /** The places with new polygons, and those whose links were found again. */
  readonly changed: Places;
  readonly relinked: Places;
  readonly changes: readonly Box[];
}

/** The places whose polygons may have new ways out. A link may start just outside the tile that holds it. */
function listZone({ profile: { tileSize }, timed: before }: Navigation, { relinked, timed }: Rebuilt): Places {
  const places = new Map(relinked);
  const add = (point: Vec3): void => {
    const [x, z] = [Math.floor(point.x / tileSize), Math.floor(point.z / tileSize)];
    places.set(tileKey(x, z), [x, z]);
  };
  // A ride may end at a change however far off it starts.
  for (const { start } of [...before, ...timed]) add(start);
  return addNeighbours(places);
}

function* listLinks({ world }: Navigation, { tiles, timed }: Rebuilt): Work<NavigationLink[]> {
  const links: NavigationLink[] = [];
  for (const [done, tile] of tiles.entries()) {
    for (const link of tile.links) links.push(showLink(world, link));
    if (done % TILES_A_STEP === 0) yield JOIN_COST;
  }
  return links.concat(timed.map((link) => showLink(world, link)));
}

function digestAt(tiles: readonly Tile[], x: number, z: number): number {
  const tile = findTile(tiles, x, z);
  return tile ? digestTile(tile) : 0;
}

function* findVersion(navigation: Navigation, { tiles, timed, relinked }: Rebuilt): Work<number> {
  let sum = navigation.version + digestLinks(timed) - digestLinks(navigation.timed);
  for (const [x, z] of relinked.values()) {
    sum += digestAt(tiles, x, z) - digestAt(navigation.tiles, x, z);
    yield JOIN_COST;
  }
  return toVersion(sum);
}

export function* publish(navigation: Navigation, rebuilt: Rebuilt): Work {
  const { tiles, timed, draft, changed, changes } = rebuilt;
  const zone = listZone(navigation, rebuilt);
  const near = [...pickTiles(tiles, addNeighbours(zone)).flatMap((tile) => tile.links), ...timed];
  const splice = yield* planSplice(navigation.mesh, { draft, changed, zone }, near, navigation.profile);
  const links = yield* listLinks(navigation, rebuilt);
  const version = yield* findVersion(navigation, rebuilt);
  const { mesh, moves } = applySplice(navigation.mesh, splice);
  Object.assign(navigation, { tiles, timed, mesh, links });
  if (version === navigation.version && changed.size === 0) return;
  noteRenumbering(navigation, { ...moves, edition: navigation.edition, changes });
  navigation.edition = toVersion(hashNumbers(createHash(), [navigation.edition, version]).high);
  navigation.version = version;
}
