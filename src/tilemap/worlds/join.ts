// Makes one map of all the maps of a world, which are in its coordinates already.
import type { GridChunk } from "../../grid/maps/map.ts";
import { checkLimit, MAX_WALK_LAYERS } from "../errors.ts";
import { ID_MASK } from "../gids.ts";
import type { DrawLayer } from "../layer-types.ts";
import type { CollisionReason, TileMap, Tileset } from "../types.ts";

type Joined = Pick<
  TileMap,
  "drawLayers" | "tilesets" | "objects" | "layers" | "transitions" | "solidTiles" | "reasons"
>;

/** The maps are changed to share one list of tilesets. If they are `stacked`, each is drawn whole before the next. */
export function joinMaps(maps: TileMap[], ground: string, stacked: boolean): Joined {
  const layers = new Map<string, (readonly GridChunk[])[]>([[ground, []]]);
  for (const { name, chunks } of maps.flatMap((map) => map.layers)) {
    if (!layers.get(name)?.push(chunks)) layers.set(name, [chunks]);
  }
  checkLimit(layers.size, MAX_WALK_LAYERS, "walk layers");
  const reasons = new Map<string, CollisionReason>();
  for (const reason of maps.flatMap((map) => map.reasons)) {
    const key = JSON.stringify([reason.layer, reason.cause]);
    reasons.set(key, { ...reason, tiles: reason.tiles + (reasons.get(key)?.tiles ?? 0) });
  }
  return {
    // The levels of an LDtk project number their tiles alike.
    tilesets: maps[0].format === "ldtk" ? maps[0].tilesets : shareTilesets(maps),
    drawLayers: stacked ? maps.flatMap((map) => map.drawLayers) : interleaveLayers(maps),
    objects: maps.flatMap((map) => map.objects),
    layers: Array.from(layers, ([name, chunks]) => ({ name, chunks: chunks.flat() })),
    transitions: maps.flatMap((map) => map.transitions ?? []),
    solidTiles: maps.reduce((sum, map) => sum + map.solidTiles, 0),
    reasons: [...reasons.values()],
  };
}

/** Puts layers of one name together, so that walkers can be drawn over every map's ground and under every roof. */
function interleaveLayers(maps: TileMap[]): DrawLayer[] {
  const groups: DrawLayer[][] = [];
  for (const { drawLayers } of maps) {
    let at = 0;
    for (const layer of drawLayers) {
      const found = groups.findIndex(([{ path }], index) => index >= at && path === layer.path);
      if (found < 0) groups.splice(at, 0, []);
      else at = found;
      groups[at++].push(layer);
    }
  }
  return groups.flat();
}

/** Each Tiled map numbers its tiles in its own way. Here every tileset gets an equal share of the ids. */
function shareTilesets(maps: TileMap[]): Tileset[] {
  const indices = new Map<string, number>();
  const shared: Tileset[] = [];
  const indicesByMap = maps.map(({ tilesets }) =>
    tilesets.map((tileset) => {
      const key = JSON.stringify({ ...tileset, firstGid: 0 });
      if (!indices.has(key)) indices.set(key, shared.push({ ...tileset }) - 1);
      return indices.get(key) as number;
    }),
  );
  const share = Math.floor(ID_MASK / shared.length);
  for (const [index, tileset] of shared.entries()) tileset.firstGid = 1 + index * share;

  for (const [at, map] of maps.entries()) {
    const own = map.tilesets;
    function renumber(gid: number): number {
      let index = own.length - 1;
      while (index >= 0 && own[index].firstGid > (gid & ID_MASK)) index--;
      if (index < 0) return 0;
      const id = (gid & ID_MASK) - own[index].firstGid;
      return id < share ? gid - own[index].firstGid + shared[indicesByMap[at][index]].firstGid : 0;
    }
    for (const object of map.objects) object.gid = renumber(object.gid);
    for (const layer of map.drawLayers) {
      if (layer.kind !== "tiles") continue;
      for (const { gids } of layer.chunks) for (let i = 0; i < gids.length; i++) gids[i] &&= renumber(gids[i]);
    }
    map.tilesets = shared;
  }
  return shared;
}
