import type * as Phaser from "phaser";
import {
  advanceGrid,
  type Grid,
  getStepProgress,
  getWalkerDrawPosition,
  type Tile,
  type Walker,
} from "../../grid/index.ts";
import { cornerOf, orientationOf } from "./tilemap.ts";

type Layer = Phaser.Tilemaps.TilemapLayer;
type Sprite = Phaser.GameObjects.Sprite;

export interface PhaserOptions {
  /** The name of the grid's map that the layer shows. Walkers on other maps are hidden. Default: the first. */
  map?: string;
  /** Whether to call `advanceGrid` after each of the scene's updates. Default: true. */
  advance?: boolean;
}

export interface SpriteOptions {
  /** The key of the animation that suits the walker now, or nothing to stop it. Asked every frame. */
  animation?: (walker: Walker) => string | undefined;
  /** The sprite's depth lies between this and 1 more, lower on screen being in front. Default: the layer's depth. */
  depth?: (walker: Walker) => number;
  /** The height of a hop over a ledge, in tiles. Default: 0.5. */
  hopHeight?: number;
}

export interface PhaserLink {
  readonly grid: Grid;
  readonly layer: Layer;
  readonly map: string;
  /** @internal */
  readonly sprites: Map<Sprite, SpriteOptions & { walker: Walker; isAway: boolean }>;
  /** @internal */
  readonly disconnect: () => void;
}

/** Pixels. Depth is told apart best within about this distance of the world's origin. */
const DEPTH_SPREAD = 4096;
const drawn: Tile = { x: 0, y: 0 };

/** Runs a grid in the layer's scene until that shuts down. Sprites follow the layer's position and scale. */
export function connectPhaser(grid: Grid, layer: Layer, options: PhaserOptions = {}): PhaserLink {
  if (!layer?.tilemap || !layer.scene) {
    throw new TypeError("connectPhaser: expected a tilemap layer. Pass what tilemap.createLayer returned.");
  }
  orientationOf(layer.layer);
  const { map = grid.settings.mapName, advance = true } = options;
  const { events } = layer.scene.sys;
  const link: PhaserLink = { grid, layer, map, sprites: new Map(), disconnect };

  // After the scene's own update, so that the input which it writes counts in the same frame.
  function update(_time: number, milliseconds: number): void {
    if (advance) advanceGrid(grid, milliseconds / 1000);
    for (const sprite of link.sprites.keys()) showSprite(link, sprite);
  }
  function disconnect(): void {
    events.off("postupdate", update).off("shutdown", disconnect);
    layer.off("destroy", disconnect);
    link.sprites.clear();
  }
  events.on("postupdate", update).on("shutdown", disconnect);
  layer.on("destroy", disconnect);
  return link;
}

/** Stops advancing the grid and moving sprites. Both are left as they are. */
export function disconnectPhaser(link: PhaserLink): void {
  link.disconnect();
}

/** Keeps a sprite on a walker until the sprite is destroyed. Its origin is set to its feet; change that afterwards. */
export function attachSprite(link: PhaserLink, walker: Walker, sprite: Sprite, options: SpriteOptions = {}): Sprite {
  if (!link.grid.walkers.includes(walker)) {
    throw new TypeError("attachSprite: the walker is not on this grid. Pass what spawnWalker returned.");
  }
  link.sprites.set(sprite, { ...options, walker, isAway: false });
  sprite.setOrigin(0.5, 1).once("destroy", () => link.sprites.delete(sprite));
  showSprite(link, sprite);
  return sprite;
}

/** The tile at a point of the scene's world, such as a pointer's `worldX` and `worldY`. */
export function pickLayerTile({ layer }: PhaserLink, x: number, y: number): Tile {
  // Phaser's own worldToTileXY picks isometric tiles by the foot of a block, a row away from where they are drawn.
  const origin = layer.tileToWorldXY(0, 0);
  const across = (x - origin.x) / (layer.layer.baseTileWidth * layer.scaleX);
  const down = (y - origin.y) / (layer.layer.baseTileHeight * layer.scaleY);
  if (orientationOf(layer.layer) === "isometric") {
    return { x: Math.floor(down + across - 0.5), y: Math.floor(down - across + 0.5) };
  }
  const corner = cornerOf(layer.layer);
  return { x: Math.floor(across) + corner.x, y: Math.floor(down) + corner.y };
}

function showSprite(link: PhaserLink, sprite: Sprite): void {
  const { grid, layer } = link;
  const entry = link.sprites.get(sprite);
  if (!entry) return;
  const { walker, animation, depth, hopHeight = 0.5 } = entry;
  const isAway = walker.state.map !== link.map;
  // Only on a change, so that the game may hide a sprite too.
  if (isAway !== entry.isAway) sprite.setVisible(!isAway);
  entry.isAway = isAway;
  if (isAway) return;

  const { x, y } = findFeet(link, walker);
  const progress = walker.state.motion === "hop" ? getStepProgress(grid, walker) : 0;
  const lift = 4 * progress * (1 - progress) * hopHeight * layer.layer.baseTileHeight * layer.scaleY;
  const order = (depth?.(walker) ?? layer.depth) + 0.5 + y / (2 * (Math.abs(y) + DEPTH_SPREAD));
  sprite.setPosition(x, y - lift);
  // Each change makes Phaser sort the scene again.
  if (sprite.depth !== order) sprite.setDepth(order);
  if (!animation) return;
  const key = animation(walker);
  if (key === undefined) sprite.anims.stop();
  else sprite.anims.play(key, true);
}

/** The middle of the footprint's bottom edge, or of its diamond. */
function findFeet({ grid, layer }: PhaserLink, walker: Walker): Tile {
  const { width, height } = walker.settings.footprint;
  const { x, y } = getWalkerDrawPosition(grid, walker, drawn);
  if (orientationOf(layer.layer) === "isometric") {
    // Phaser gives the corner of the box round a diamond. Half a tile along the screen is (0.5, -0.5) on the map.
    return layer.tileToWorldXY(x + width / 2 + 0.5, y + height / 2 - 0.5);
  }
  const corner = cornerOf(layer.layer);
  return layer.tileToWorldXY(x - corner.x + width / 2, y - corner.y + height);
}
