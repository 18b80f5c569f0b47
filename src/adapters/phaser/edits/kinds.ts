// The collision that Phaser itself was told of, for each tile of a layer.
import type * as Phaser from "phaser";
import { TileFlag } from "../../../grid/index.ts";
import type { LayerData, Tilemap } from "../layers.ts";
import { extracted, readSides } from "../tilemap.ts";

type PhaserTile = Phaser.Tilemaps.Tile;

/** What is known of the kinds of tile on one layer. */
export interface Kinds {
  tilemap: Tilemap;
  layer: LayerData;
  /** By index, the collision that all such tiles share. Phaser remembers none that was set by property or by shape. */
  collisions: Map<number, number>;
  /** Whether a property may make a tile solid. Where the file's own rules are known, they decide that. */
  readsProperties: boolean;
}

const SOLID_PROPERTIES = ["collides", "ge_collide", "solid"];

/** Learns from a tile that the grid already has, and returns its flags. */
export function learnTile({ tilemap, collisions, readsProperties }: Kinds, tile: PhaserTile): number {
  const options = extracted.get(tilemap);
  // In a grid that was not copied from Phaser, a property may have made a tile solid though Phaser was never told.
  const isMarked = readsProperties && !options && isMarkedSolid(tile.properties);
  const collision = readSides(tile) || (isMarked ? TileFlag.solid : 0);
  collisions.set(tile.index, collision & (collisions.get(tile.index) ?? collision));
  return collision | (options?.flags?.(tile) ?? 0);
}

/** A tile that is given a new index keeps the old one's properties, and often its collision, so neither is trusted. */
export function judgeTile(kinds: Kinds, tile: PhaserTile, isNewTile: boolean): number {
  const { tilemap, layer, collisions, readsProperties } = kinds;
  const { index } = tile;
  const tileset = tilemap.tilesets.find((set) => set.containsTileIndex(index));
  const properties = (tileset?.getTileProperties(index) ?? {}) as Record<string, unknown>;
  let collision = readSides(tile);
  if (isNewTile) {
    const isMarked = readsProperties && !collisions.has(index) && isMarkedSolid(properties);
    collision = isMarked || layer.collideIndexes.includes(index) ? TileFlag.solid : (collisions.get(index) ?? 0);
  }
  const current: PhaserTile = Object.create(tile, { properties: { value: properties } });
  return collision | (extracted.get(tilemap)?.flags?.(current) ?? 0);
}

function isMarkedSolid(properties: Record<string, unknown> | undefined): boolean {
  return SOLID_PROPERTIES.some((name) => properties?.[name] === true);
}
