// Tells when a tilemap's tiles change. Phaser has no event for that, so this wraps the methods that change them.
import type * as Phaser from "phaser";
import { listLayers, type Tilemap } from "../layers.ts";

/** Tiles were put down or taken away, collision was set for kinds of tile, or tiles were changed one by one. */
export type TileChange = "placed" | "classed" | "altered";

/** Takes the one tile that may have changed, or none if any may have. */
export type TileListener = (change: TileChange, tile?: Phaser.Tilemaps.Tile) => void;

/** Each returns the tile that it changed, if any. */
const ONE_TILE = ["putTileAt", "putTileAtWorldXY", "removeTileAt", "removeTileAtWorldXY"];
const MANY_TILES: Record<TileChange, string[]> = {
  placed: [
    "putTilesAt",
    "removeTile",
    "fill",
    "copy",
    "replaceByIndex",
    "swapByIndex",
    "shuffle",
    "randomize",
    "weightedRandomize",
  ],
  classed: [
    "setCollision",
    "setCollisionBetween",
    "setCollisionByProperty",
    "setCollisionByExclusion",
    "setCollisionFromCollisionGroup",
  ],
  altered: ["forEachTile", "calculateFacesWithin"],
};

const listening = new WeakMap<Tilemap, Set<TileListener>>();

/** Returns the set of a tilemap's listeners, to add to and delete from. */
export function findTileListeners(tilemap: Tilemap): Set<TileListener> {
  const known = listening.get(tilemap);
  if (known) return known;
  const listeners = new Set<TileListener>();
  listening.set(tilemap, listeners);

  function tell(change: TileChange, tile?: Phaser.Tilemaps.Tile): void {
    for (const listener of listeners) listener(change, tile);
  }
  function wrapEdits(target: object): void {
    for (const name of ONE_TILE) runAfter(target, name, (tile) => tile && tell("placed", tile as Phaser.Tilemaps.Tile));
    for (const change of Object.keys(MANY_TILES) as TileChange[]) {
      for (const name of MANY_TILES[change]) runAfter(target, name, () => tell(change));
    }
  }
  function wrapLayer(layer: Phaser.Tilemaps.TilemapLayer): void {
    wrapEdits(layer);
    // A tile's own setCollision and resetCollision call this.
    runAfter(layer, "calculateFacesAt", (_, [x, y]) =>
      tell("altered", layer.layer.data[y as number]?.[x as number] ?? undefined),
    );
  }
  wrapEdits(tilemap);
  for (const { tilemapLayer } of listLayers(tilemap)) if (tilemapLayer) wrapLayer(tilemapLayer);
  for (const name of ["createLayer", "createBlankLayer"]) {
    runAfter(tilemap, name, (layer) => layer && wrapLayer(layer as Phaser.Tilemaps.TilemapLayer));
  }
  return listeners;
}

function runAfter(target: object, name: string, then: (result: unknown, given: unknown[]) => void): void {
  const methods = target as Record<string, ((...given: unknown[]) => unknown) | undefined>;
  const original = methods[name];
  if (!original) return;
  methods[name] = (...given) => {
    const result = original.apply(target, given);
    then(result, given);
    return result;
  };
}
