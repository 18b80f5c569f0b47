// Gives layers the depths that their properties ask for, so that walkers pass under bridges and behind trees.
import type * as Phaser from "phaser";
import { findProperty, findWalkLayer, listLayers, orientationOf, staggerOf, strips, type Tilemap } from "./layers.ts";

type TilemapLayer = Phaser.Tilemaps.TilemapLayer;

/** How a tilemap's layers and the walkers among them are ordered. */
export interface Depths {
  /** For walkers, by the name of their layer. Empty if the map names none. */
  walkLayers: Map<string, number>;
  shifted: ShiftedLayer[];
}

/** A layer whose rows are each drawn at a depth of their own. */
interface ShiftedLayer {
  source: TilemapLayer;
  cull: TilemapLayer["cullCallback"];
  rows: TilemapLayer[];
  depth: number;
  /** Rows below its own at which a tile is sorted. */
  shift: number;
}

/** Pixels. Depth is told apart best within about this distance of the world's origin. */
const DEPTH_SPREAD = 4096;

let stripCount = 0;

/** A depth between `depth` and 1 more, lower on screen being in front. */
export function sortByHeight(depth: number, y: number): number {
  return depth + 0.5 + y / (2 * (Math.abs(y) + DEPTH_SPREAD));
}

/** The lowest walk layer is at 0 and each above it at 1 more. A tilemap whose depths the game has set is left alone. */
export function arrangeLayers(tilemap: Tilemap): Depths {
  const depths: Depths = { walkLayers: new Map(), shifted: [] };
  const layers = listLayers(tilemap);
  if (layers.some(({ tilemapLayer }) => tilemapLayer?.depth)) return depths;
  const top = new Set(layers.map(findWalkLayer).filter(Boolean)).size + 1;
  for (const layer of layers) {
    const source = layer.tilemapLayer;
    const below = depths.walkLayers.size;
    const name = findWalkLayer(layer);
    const shift = findProperty(layer, "ge_heightShift");
    if (name && !depths.walkLayers.has(name)) depths.walkLayers.set(name, below);
    if (findProperty(layer, "ge_alwaysTop")) source?.setDepth(top);
    else if (shift !== undefined && source?.cullCallback) {
      const depth = Math.max(depths.walkLayers.size - 1, 0);
      depths.shifted.push({
        source,
        cull: source.cullCallback,
        rows: splitRows(source),
        depth,
        shift: Number(shift) || 0,
      });
    } else source?.setDepth(below);
  }
  placeRows(depths);
  return depths;
}

/** Each row's layer is empty, and draws the source's own tiles, so that the game goes on changing those. */
function splitRows(source: TilemapLayer): TilemapLayer[] {
  const { tilemap, layer } = source;
  const { currentLayerIndex } = tilemap;
  const isSlanted = orientationOf(layer) === "isometric" && !staggerOf(layer);
  const rows = Array.from({ length: layer.height + (isSlanted ? layer.width - 1 : 0) }, (_, row) => {
    const strip = tilemap.createBlankLayer(`${layer.name}#${stripCount++}`, source.tileset, 0, 0, 1, 1) as TilemapLayer;
    strips.add(strip.layer);
    strip.cullCallback = (_layer: unknown, _camera: unknown, shown: Phaser.Tilemaps.Tile[]) => {
      shown.length = 0;
      for (let x = 0; x < layer.width; x++) {
        const tile = layer.data[isSlanted ? row - x : row]?.[x];
        if (tile && tile.index >= 0 && tile.visible) shown.push(tile);
      }
      return shown;
    };
    return strip;
  });
  tilemap.currentLayerIndex = currentLayerIndex;
  source.cullCallback = () => [];
  return rows;
}

/** Keeps rows where their source is, and as it looks. */
export function placeRows({ shifted }: Depths): void {
  for (const { source, rows, depth, shift } of shifted) {
    const { layer, x, y, scaleX, scaleY } = source;
    for (const [row, strip] of rows.entries()) {
      // A destroyed source has no layer.
      strip.setVisible(source.visible && layer !== undefined);
      if (!layer) continue;
      const rowHeight = layer.baseTileHeight / (orientationOf(layer) === "isometric" ? 2 : 1);
      // A pixel more puts a row in front of a walker whose feet are level with it.
      const order = sortByHeight(depth, y + ((row + shift) * rowHeight + 1) * scaleY);
      strip.setPosition(x, y).setScale(scaleX, scaleY).setAlpha(source.alpha);
      if (strip.depth !== order) strip.setDepth(order);
    }
  }
}

export function joinRows({ shifted }: Depths): void {
  for (const { source, cull, rows } of shifted.splice(0)) {
    source.cullCallback = cull;
    for (const strip of rows) strip.destroy();
  }
}
