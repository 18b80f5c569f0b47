// Keeps Phaser's game objects on their walkers.
import type * as Phaser from "phaser";
import { checkFunction } from "../../base/kinds.ts";
import { type OptionTable, readOptions, SIGNED } from "../../base/options.ts";
import {
  type Direction,
  getStateCode,
  getStepProgress,
  getWalkerDrawPosition,
  type Point,
  type Walker,
} from "../../grid/index.ts";
import type { PhaserLink } from "./link.ts";
import { cornerOf, orientationOf } from "./tilemap.ts";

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
  /** The sprite's depth lies between this and 1 more, lower on screen being in front. Default: the layer's depth. */
  depth?: (walker: Walker) => number;
  /** Pixels added to its position. It is read every frame. Default: (0, 0). */
  offset?: Point;
  /** The height of a hop over a ledge, in tiles. Default: 0.5. */
  hopHeight?: number;
}

export interface Attachment extends SpriteOptions {
  walker: Walker;
  sprite: PhaserSprite;
  frames: WalkFrames | undefined;
  isAway: boolean;
}

/** Pixels. Depth is told apart best within about this distance of the world's origin. */
const DEPTH_SPREAD = 4096;
const SHEET_ROWS = ["down", "left", "right", "up"] as const;
const SHEET_COLUMNS = 3;
/** In the order of `getStateCode`. */
const SIDES = ["down", "up", "left", "right"] as const;
const drawn: Point = { x: 0, y: 0 };

const SPRITE_OPTIONS: OptionTable<SpriteOptions> = {
  frames: { aka: "walkingAnimationMapping|characterIndex" },
  animation: { check: checkFunction, aka: "anim" },
  depth: { check: checkFunction, aka: "depthOffset|zIndex", hint: "It is a function of the walker." },
  offset: { aka: "offset[XY]", hint: "It is { x, y }, in pixels." },
  hopHeight: { range: SIGNED, aka: "jumpHeight", hint: "It is in tiles." },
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
  if ((options.animation && !("anims" in sprite)) || (options.frames !== undefined && !("frame" in sprite))) {
    throw new TypeError(
      "attachSprite: animation needs a Sprite, and frames a Sprite or an Image. Animate a container's children yourself.",
    );
  }
  const frames =
    typeof options.frames === "number"
      ? cutCharacter(sprite as Phaser.GameObjects.Image, options.frames)
      : options.frames;
  const attachment = { ...given, walker, sprite, frames, isAway: false };
  link.sprites.set(sprite, attachment);
  if ("setOrigin" in sprite) sprite.setOrigin(0.5, 1);
  sprite.once("destroy", () => link.sprites.delete(sprite));
  showSprite(link, attachment);
  return sprite;
}

function isOnGrid({ grid }: PhaserLink, walker: Walker): boolean {
  return grid.byId.get(walker?.id) === walker;
}

function cutCharacter({ frame }: Phaser.GameObjects.Image, character: number): WalkFrames {
  const columns = Math.floor(frame.source.width / frame.width);
  const inRow = Math.floor(columns / SHEET_COLUMNS);
  if (inRow === 0)
    throw new TypeError(
      "attachSprite: a character's number needs a sheet of at least 3 columns. See load.spritesheet.",
    );
  const corner = Math.floor(character / inRow) * SHEET_ROWS.length * columns + (character % inRow) * SHEET_COLUMNS;
  return Object.fromEntries(
    SHEET_ROWS.map((facing, row) => [facing, [0, 1, 2].map((column) => corner + row * columns + column)]),
  );
}

export function showSprite(link: PhaserLink, attachment: Attachment): void {
  const { walker, sprite, animation, frames } = attachment;
  const isAway = walker.state.map !== link.map || !isOnGrid(link, walker);
  // Only on a change, so that the game may hide a sprite too.
  if (isAway !== attachment.isAway) sprite.setVisible(!isAway);
  attachment.isAway = isAway;
  if (isAway) return;

  placeSprite(link, attachment);
  if (frames) showFrame(link, walker, sprite as Phaser.GameObjects.Image, frames);
  else if (animation) {
    const { anims } = sprite as Phaser.GameObjects.Sprite;
    const key = animation(walker);
    if (key === undefined) anims.stop();
    else anims.play(key, true);
  }
}

function placeSprite(link: PhaserLink, { walker, sprite, depth, offset, hopHeight = 0.5 }: Attachment): void {
  const { grid, layer } = link;
  const { x, y } = findFeet(link, walker);
  const progress = walker.state.motion === "hop" ? getStepProgress(grid, walker) : 0;
  const lift = 4 * progress * (1 - progress) * hopHeight * layer.layer.baseTileHeight * layer.scaleY;
  const order = (depth?.(walker) ?? layer.depth) + 0.5 + y / (2 * (Math.abs(y) + DEPTH_SPREAD));
  sprite.setPosition(x + (offset?.x ?? 0), y - lift + (offset?.y ?? 0));
  // Each change makes Phaser sort the scene again.
  if (sprite.depth !== order) sprite.setDepth(order);
}

/** A foot is out for the first half of each step, and the feet take turns from tile to tile. */
function showFrame({ grid }: PhaserLink, walker: Walker, image: Phaser.GameObjects.Image, frames: WalkFrames): void {
  const { facing, moving, motion, tile, from } = walker.state;
  const row = frames[facing] ?? frames[SIDES[(getStateCode(walker) - 1) % SIDES.length]];
  const isStriding = moving && motion !== "slide" && getStepProgress(grid, walker) < 0.5;
  const foot = (tile.x === from.x ? tile.y : tile.x) & 1;
  // Phaser would otherwise take the origin from the frame.
  if (row) image.setFrame(row[isStriding ? 2 * foot : 1], true, false);
}

/** The middle of the footprint's bottom edge, or of its diamond. */
function findFeet({ grid, layer }: PhaserLink, walker: Walker): Point {
  const { width, height } = walker.settings.footprint;
  const { x, y } = getWalkerDrawPosition(grid, walker, drawn);
  if (orientationOf(layer.layer) === "isometric") {
    // Phaser gives the corner of the box round a diamond. Half a tile along the screen is (0.5, -0.5) on the map.
    return layer.tileToWorldXY(x + width / 2 + 0.5, y + height / 2 - 0.5);
  }
  const corner = cornerOf(layer.tilemap, layer.layer);
  return layer.tileToWorldXY(x - corner.x + width / 2, y - corner.y + height);
}
