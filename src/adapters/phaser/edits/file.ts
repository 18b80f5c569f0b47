// Pairs Phaser's layers with those of the file that `loadTileMap` read, so that its rules judge the tiles put on them.
import type * as Phaser from "phaser";
import { createJudges, type Judge, type Legend } from "../../../tilemap/collision/legend.ts";
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y } from "../../../tilemap/gids.ts";
import { toGridTile } from "../../../tilemap/placement/stagger.ts";
import { type Frame, frameOf, type LayerData, listLayers, ONE_TILE, staggerOf, type Tilemap } from "../layers.ts";

/** How the file's rules see one of Phaser's layers. */
export interface FileLayer {
  judge: Judge;
  /** Where Phaser's cells are among those of the file's layer, before any offset. */
  frame: Frame;
}

/** Phaser keeps Tiled's flips as quarter turns, and then whether the tile is mirrored. */
const FLIPS = [
  [0, FLIP_X],
  [FLIP_X + FLIP_DIAGONAL, FLIP_X + FLIP_Y + FLIP_DIAGONAL],
  [FLIP_X + FLIP_Y, FLIP_Y],
  [FLIP_Y + FLIP_DIAGONAL, FLIP_DIAGONAL],
];

/** A tile as Tiled would save it. */
export function toGid(tile: Phaser.Tilemaps.Tile | null): number {
  if (!tile || tile.index <= 0) return 0;
  const turns = Math.round(tile.rotation / (Math.PI / 2)) + (tile.flipY ? 2 : 0);
  return tile.index + FLIPS[turns & 3][Number(Boolean(tile.flipX) !== Boolean(tile.flipY))];
}

/** Returns what pairs a layer. It pairs none if the grid's map is not from the tilemap's file. */
export function pairLayers(tilemap: Tilemap, legend: Legend | undefined): (layer: LayerData) => FileLayer | undefined {
  const layers = legend?.drawing.drawLayers.filter(({ kind }) => kind === "tiles") ?? [];
  const isInFile = ({ name }: LayerData): boolean => layers.some(({ path }) => path === name);
  if (!legend || !listLayers(tilemap).some(isInFile)) return () => undefined;
  checkStagger(tilemap, legend);
  const judges = createJudges(legend);
  return (layer) => {
    const namesakes = tilemap.layers.filter(({ name }) => name === layer.name);
    const own = layers.filter(({ path }) => path === layer.name)[namesakes.indexOf(layer)];
    const judge = own ? judges.ofFile.get(own) : judges.create(layer.name);
    if (!own) return judge && { judge, frame: frameOf(tilemap, layer) };
    // Phaser adds the start of an infinite map's layer to its offset.
    const x = Math.round((layer.x - own.offset.x) / tilemap.tileWidth);
    const y = Math.round((layer.y - own.offset.y) / tilemap.tileHeight);
    return judge && { judge, frame: { ...toGridTile(legend.drawing, { x, y }), ...ONE_TILE } };
  };
}

function checkStagger({ layers }: Tilemap, { drawing: { stagger } }: Legend): void {
  const drawn = staggerOf(layers[0]);
  if (!stagger || !drawn || (stagger.axis === drawn.axis && stagger.index === drawn.index)) return;
  throw new RangeError(
    `connectPhaser: the map's stagger axis is ${stagger.axis} and its index ${stagger.index}, which Phaser cannot draw. ` +
      "Choose Y and Odd in Tiled's Map Properties.",
  );
}
