import type * as Phaser from "phaser";
import { checkText } from "../../base/kinds.ts";
import { type OptionTable, readOptions } from "../../base/options.ts";
import { advanceGrid, type Grid, type Tile } from "../../grid/index.ts";
import { arrangeLayers, type Depths, joinRows, placeRows } from "./depths.ts";
import { followEdits } from "./edits/follow.ts";
import { frameOf, listLayers, orientationOf } from "./layers.ts";
import { type Attachment, detachSprite, type PhaserSprite, showSprite } from "./sprites.ts";

/** What `tilemap.createLayer` gives. */
export type PhaserLayer = NonNullable<ReturnType<Phaser.Tilemaps.Tilemap["createLayer"]>>;

/** What `connectPhaser` takes. */
export interface PhaserOptions {
  /** The name of the grid's map that the layer shows. Walkers on other maps are hidden. Default: the first. */
  map?: string;
  /** Whether to call `advanceGrid` after each of the scene's updates. Default: true. */
  advance?: boolean;
}

/** One of a grid's maps, shown on a layer. */
export interface PhaserLink {
  /** The grid that it runs. */
  readonly grid: Grid;
  /** The layer that sprites are placed on. */
  readonly layer: PhaserLayer;
  /** The name of the map. */
  readonly map: string;
  /** @internal */
  readonly sprites: Map<PhaserSprite, Attachment>;
  /** @internal */
  readonly depths: Depths;
  /** @internal */
  readonly disconnect: () => void;
}

const PHASER_OPTIONS = {
  map: { check: checkText, aka: "map(Name|Key)" },
  advance: { default: true, aka: "auto(Update|Advance|Step)" },
} satisfies OptionTable<PhaserOptions>;

/** Runs a grid in the layer's scene until that shuts down. Sprites follow the layer's position and scale. */
export function connectPhaser(grid: Grid, layer: PhaserLayer, options: PhaserOptions = {}): PhaserLink {
  if (!layer?.tilemap || !layer.scene) {
    throw new TypeError("connectPhaser: expected a tilemap layer. Pass what tilemap.createLayer returned.");
  }
  const { map = grid.settings.mapName, advance } = readOptions("connectPhaser", options, PHASER_OPTIONS);
  orientationOf(layer.layer);
  const { events } = layer.scene.sys;
  const { tilemap } = layer;
  for (const other of listLayers(tilemap)) frameOf(tilemap, other); // Before the game moves any.
  const stopFollowing = followEdits(grid, map, tilemap);
  const depths = arrangeLayers(tilemap);
  const link: PhaserLink = { grid, layer, map, sprites: new Map(), depths, disconnect };

  // After the scene's own update, so that the input which it writes counts in the same frame.
  function update(_time: number, milliseconds: number): void {
    if (advance) advanceGrid(grid, milliseconds / 1000);
    placeRows(depths);
    for (const attachment of link.sprites.values()) showSprite(link, attachment);
  }
  function disconnect(): void {
    events.off("postupdate", update).off("shutdown", disconnect);
    layer.off("destroy", disconnect);
    for (const sprite of link.sprites.keys()) detachSprite(link, sprite);
    stopFollowing();
    joinRows(depths);
  }
  events.on("postupdate", update).on("shutdown", disconnect);
  layer.on("destroy", disconnect);
  return link;
}

/** Stops advancing the grid and moving sprites. Both are left as they are. */
export function disconnectPhaser(link: PhaserLink): void {
  link.disconnect();
}

/** The tile at a point of the scene's world, such as a pointer's `worldX` and `worldY`. */
export function pickLayerTile(link: PhaserLink, x: number, y: number): Tile {
  const { layer } = link;
  // Phaser's own worldToTileXY picks isometric tiles by the foot of a block, a row away from where they are drawn.
  const origin = layer.tileToWorldXY(0, 0);
  const across = (x - origin.x) / (layer.layer.baseTileWidth * layer.scaleX);
  const down = (y - origin.y) / (layer.layer.baseTileHeight * layer.scaleY);
  const isIsometric = orientationOf(layer.layer) === "isometric";
  const [column, row] = isIsometric ? [down + across - 0.5, down - across + 0.5] : [across, down];
  const frame = frameOf(layer.tilemap, layer.layer);
  return { x: Math.floor(column * frame.width) + frame.x, y: Math.floor(row * frame.height) + frame.y };
}
