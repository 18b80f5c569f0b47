// How far a change to the level reaches: the tiles to bake again, and those whose links are to be found again.

import { type Box, boxesTouch, emptyBox, lerpVec3, padBox, vec3 } from "../../../../base/vector.ts";
import type { Mesh } from "../../../../collision/mesh.ts";
import { listWater } from "../../../../world/volumes/water.ts";
import { listZipLines } from "../../../../world/volumes/zip-lines.ts";
import { findLinkInfluence } from "../../links/links.ts";
import { type Tile, tileKey } from "../../mesh.ts";
import type { Navigation } from "../../navigation.ts";
import { canSwim, SWIM_RANGE } from "../../water.ts";
import { cropBox } from "../level/ledger.ts";
import type { Changes } from "../level/stock.ts";
import { addPlaces, findColumn, type Places } from "../places.ts";
import { listMeshesInRange } from "../tile/afloat.ts";
import { findTileMargin } from "../tile/tile.ts";
import { JOIN_COST, TILES_A_STEP, type Work } from "../work.ts";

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

/** Adds the tiles of open water that are swum, or were, only for the sake of a mesh that came or went in a box. */
function* addWaterNear(places: Places, box: Box, solids: readonly Box[], { scratch, profile }: Navigation): Work {
  const near = padBox(emptyBox(), box, SWIM_RANGE);
  const mayBeNew = ({ reach }: Mesh): boolean => {
    const middle = lerpVec3(vec3(), reach.min, reach.max, 0.5);
    return solids.some((solid) =>
      boxesTouch(padBox(emptyBox(), solid, profile.cellSize), { min: middle, max: middle }),
    );
  };
  for (const water of listWater(scratch.world).filter(({ reach }) => boxesTouch(reach, near))) {
    for (const [key, place] of addPlaces(new Map(), cropBox(near, water.reach), findTileMargin(profile), profile)) {
      if (places.has(key)) continue;
      if (listMeshesInRange(scratch, water, findColumn(place, profile)).every(mayBeNew)) places.set(key, place);
    }
    yield JOIN_COST;
  }
}

/** The places whose polygons may differ. */
export function* listTouched({ solids, hazards }: Changes, navigation: Navigation): Work<Places> {
  const { scratch, profile } = navigation;
  const places: Places = new Map();
  for (const box of solids) addPlaces(places, box, findTileMargin(profile), profile);
  for (const box of canSwim(scratch.body) ? solids : []) yield* addWaterNear(places, box, solids, navigation);
  for (const box of hazards) yield* addFloorsIn(places, box, navigation);
  return places;
}

/** The places whose links may depend on the polygons at `changed`, or on what is in `boxes`. */
export function* listRelinked(changed: Places, boxes: Box[], { scratch, profile }: Navigation): Work<Places> {
  const reach = findLinkInfluence(scratch, profile);
  const columns = [...changed.values()].map((place) => findColumn(place, profile));
  const near = [...columns, ...boxes];
  // A cable is longer than any other link.
  const cables = listZipLines(scratch.world)
    .map((cable) => cable.reach)
    .filter((cable) => near.some((box) => boxesTouch(padBox(emptyBox(), box, reach), cable)));
  const places: Places = new Map();
  for (const box of [...near, ...cables]) {
    addPlaces(places, box, reach, profile);
    yield JOIN_COST;
  }
  return places;
}
