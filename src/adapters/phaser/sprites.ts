// Keeps Phaser's game objects on their walkers.

import type * as Phaser from "phaser";
import { checkFunction } from "../../base/kinds.ts";
import { type OptionTable, readOptions, SIGNED } from "../../base/options.ts";
import {
  type Direction,
  getStepProgress,
  getWalkerDrawPosition,
  type Point,
  toScreenDirection,
  type Walker,
} from "../../grid/index.ts";
import { sortByHeight } from "./depths.ts";
import { frameOf, orientationOf } from "./layers.ts";
import type { PhaserLink } from "./link.ts";
import { createOverlay, showOverlay } from "./overlay.ts";

/** What can stand for a walker. */
export type PhaserSprite = Phaser.GameObjects.Sprite | Phaser.GameObjects.Image | Phaser.GameObjects.Container;

/** For each facing: the frames for one foot, for standing, and for the other foot. A diagonal left out takes its side's. */
export type WalkFrames = Partial<Record<Direction, readonly [number | string, number | string, number | string]>>;

/** What `attachSprite` takes. */
export interface SpriteOptions {
  /** The key of the animation that suits the walker now, or nothing to stop it. Asked every frame. Default: none. */
  animation?: (walker: Walker) => string | undefined;
  /**
   * Frames to show in time with the steps, in place of `animation`. A number picks a character from a sheet on which each
   * has 3 columns and 4 rows, facing down, left, right and up. Default: none.
   */
  frames?: WalkFrames | number;
  /** The sprite's depth lies between this and 1 more, lower on screen being in front. Default: that of its layer. */
  depth?: (walker: Walker) => number;
  /** Pixels added to its position. It is read every frame. Default: (0, 0). */
  offset?: Point;
  /** The height of a hop over a ledge, in tiles. Default: 0.5. */
  hopHeight?: number;
  /** Whether to draw a tall sprite's top over the walk layer that the tile above it leads to. Default: false. */
  layerOverlay?: boolean;
}

export interface Attachment extends SpriteOptions {
  walker: Walker;
  sprite: PhaserSprite;
  frames: WalkFrames | undefined;
  isAway: boolean;
  /** The copy of its top, for `layerOverlay`. */
  overlay: Phaser.GameObjects.Image | undefined;
  /** What `animation` last gave. */
  key: string | undefined;
  /** The walk layer that it was on when its latest step began, the one that it is on, and where. */
  passage: { from: string; to: string; x: number; y: number };
}

const SHEET_ROWS = ["down", "left", "right", "up"] as const;
const SHEET_COLUMNS = 3;
/** The `repeat` of an animation that loops. */
const FOREVER = -1;
const drawn: Point = { x: 0, y: 0 };

const SPRITE_OPTIONS: OptionTable<SpriteOptions> = {
  frames: { aka: "walkingAnimationMapping|characterIndex" },
  animation: { check: checkFunction, aka: "anim" },
  depth: { check: checkFunction, aka: "depthOffset|zIndex", hint: "It is a function of the walker." },
  offset: { aka: "offset[XY]", hint: "It is { x, y }, in pixels." },
  hopHeight: { range: SIGNED, aka: "jumpHeight", hint: "It is in tiles." },
  layerOverlay: { default: false },
};

/** Keeps a sprite on a walker until the sprite is destroyed. Its origin is set to its feet; change that afterwards. */
export function attachSprite<Sprite extends PhaserSprite>(
  link: PhaserLink,
  walker: Walker,
  sprite: Sprite,
  options: SpriteOptions = {},
): Sprite {
  const given = readOptions("attachSprite", options, SPRITE_OPTIONS);
  if (!isOnGrid(link, walker)) {
    throw new TypeError("attachSprite: the walker is not on this grid. Pass what spawnWalker returned.");
  }
  const needsFrame = options.frames !== undefined || options.layerOverlay;
  if ((options.animation && !("anims" in sprite)) || (needsFrame && !("frame" in sprite))) {
    throw new TypeError(
      "attachSprite: animation needs a Sprite, and frames or layerOverlay a Sprite or an Image. Animate a container's children yourself.",
    );
  }
  const frames =
    typeof options.frames === "number"
      ? cutCharacter(sprite as Phaser.GameObjects.Image, options.frames)
      : options.frames;
  const passage = { from: walker.state.layer, to: walker.state.layer, ...walker.state.tile };
  const overlay = options.layerOverlay ? createOverlay(sprite as Phaser.GameObjects.Image) : undefined;
  const attachment = { ...given, walker, sprite, frames, isAway: false, overlay, key: undefined, passage };
  detachSprite(link, sprite);
  link.sprites.set(sprite, attachment);
  if ("setOrigin" in sprite) sprite.setOrigin(0.5, 1);
  sprite.once("destroy", () => detachSprite(link, sprite));
  showSprite(link, attachment);
  return sprite;
}

export function detachSprite({ sprites }: PhaserLink, sprite: PhaserSprite): void {
  sprites.get(sprite)?.overlay?.destroy();
  sprites.delete(sprite);
}

function isOnGrid({ grid }: PhaserLink, walker: Walker): boolean {
  return grid.byId.get(walker?.id) === walker;
}

function cutCharacter({ texture }: Phaser.GameObjects.Image, character: number): WalkFrames {
  // The image's width says nothing, as a sheet may have margins and gaps, or lie in an atlas.
  let columns = 0;
  while (texture.has(String(columns)) && texture.get(String(columns)).cutY === texture.get("0").cutY) columns++;
  const inRow = Math.floor(columns / SHEET_COLUMNS);
  if (inRow === 0)
    throw new TypeError(
      "attachSprite: a character's number needs a sheet of at least 3 columns. See load.spritesheet.",
    );
  const corner = Math.floor(character / inRow) * SHEET_ROWS.length * columns + (character % inRow) * SHEET_COLUMNS;
  const last = corner + (SHEET_ROWS.length - 1) * columns + SHEET_COLUMNS - 1;
  if (!(Number.isInteger(character) && character >= 0 && texture.has(String(last)))) {
    throw new RangeError(
      `attachSprite: sheet "${texture.key}" has no character ${character}. They are counted from 0.`,
    );
  }
  return Object.fromEntries(
    SHEET_ROWS.map((facing, row) => [facing, [0, 1, 2].map((column) => corner + row * columns + column)]),
  );
}

export function showSprite(link: PhaserLink, attachment: Attachment): void {
  const { walker, sprite, animation, frames, overlay } = attachment;
  const isAway = walker.state.map !== link.map || !isOnGrid(link, walker);
  // Only on a change, so that the game may hide a sprite too.
  if (isAway !== attachment.isAway) sprite.setVisible(!isAway);
  attachment.isAway = isAway;
  overlay?.setVisible(false);
  if (isAway) return;

  placeSprite(link, attachment);
  if (frames) showFrame(link, walker, sprite as Phaser.GameObjects.Image, frames);
  else if (animation) showAnimation(attachment, animation(walker));
  if (overlay) showOverlay(link, walker, sprite as Phaser.GameObjects.Image, overlay);
}

/** An animation that plays once is left on its last frame until the key changes. */
function showAnimation(attachment: Attachment, key: string | undefined): void {
  const { anims } = attachment.sprite as Phaser.GameObjects.Sprite;
  const hasPlayed = key === attachment.key && anims.getName() === key && anims.currentAnim?.repeat !== FOREVER;
  attachment.key = key;
  if (key === undefined) anims.stop();
  else if (!hasPlayed) anims.play(key, true);
}

/** In a step from one walk layer to another it is the higher one's, so that nobody dips under the end of a bridge. */
function findLayerDepth({ layer, depths: { walkLayers } }: PhaserLink, { walker, passage }: Attachment): number {
  if (walkLayers.size === 0) return layer.depth;
  const { tile, layer: to, stepping } = walker.state;
  if (tile.x !== passage.x || tile.y !== passage.y || to !== passage.to)
    Object.assign(passage, { from: passage.to, to }, tile);
  return Math.max(walkLayers.get(to) ?? 0, stepping ? (walkLayers.get(passage.from) ?? 0) : 0);
}

function placeSprite(link: PhaserLink, attachment: Attachment): void {
  const { walker, sprite, depth, offset, hopHeight = 0.5 } = attachment;
  const { grid, layer } = link;
  const { x, y } = findFeet(link, walker);
  const progress = walker.state.motion === "hop" ? getStepProgress(grid, walker) : 0;
  const lift = 4 * progress * (1 - progress) * hopHeight * layer.layer.baseTileHeight * layer.scaleY;
  const order = sortByHeight(depth?.(walker) ?? findLayerDepth(link, attachment), y);
  sprite.setPosition(x + (offset?.x ?? 0), y - lift + (offset?.y ?? 0));
  // Each change makes Phaser sort the scene again.
  if (sprite.depth !== order) sprite.setDepth(order);
}

/** A foot is out for the first half of each step, and the feet take turns from tile to tile. */
function showFrame({ grid }: PhaserLink, walker: Walker, image: Phaser.GameObjects.Image, frames: WalkFrames): void {
  const { facing, moving, motion, tile, from } = walker.state;
  const seen = grid.settings.axes === "screen" ? toScreenDirection(walker, facing) : facing;
  const row = frames[seen] ?? (seen.endsWith("Left") ? frames.left : seen.endsWith("Right") ? frames.right : undefined);
  const isStriding = moving && motion !== "slide" && getStepProgress(grid, walker) < 0.5;
  const foot = (tile.x === from.x ? tile.y : tile.x) & 1;
  // Phaser would otherwise take the origin from the frame.
  if (row) image.setFrame(row[isStriding ? 2 * foot : 1], true, false);
}

/** The middle of the footprint's bottom edge, or of its diamond. */
function findFeet({ grid, layer }: PhaserLink, walker: Walker): Point {
  const { width, height } = walker.settings.footprint;
  const { x, y } = getWalkerDrawPosition(grid, walker, drawn);
  const frame = frameOf(layer.tilemap, layer.layer);
  const [column, row] = [x - frame.x + width / 2, y - frame.y + height / 2];
  if (orientationOf(layer.layer) === "orthogonal")
    return layer.tileToWorldXY(column / frame.width, (row + height / 2) / frame.height);
  // Phaser gives the corner of the box round a diamond, and on a staggered layer only for whole tiles.
  const feet = layer.tileToWorldXY(0, 0);
  feet.x += ((column - row + 1) * layer.layer.baseTileWidth * layer.scaleX) / 2;
  feet.y += ((column + row) * layer.layer.baseTileHeight * layer.scaleY) / 2;
  return feet;
}
