// Draws the top of a tall sprite again, over the walk layer that the tile above it leads to. Without that, the end of
// a bridge would hide the head of a walker who stands just in front of it.
import type * as Phaser from "phaser";
import { findTransition, getTile, type Walker } from "../../grid/index.ts";
import type { PhaserLink } from "./link.ts";

type Image = Phaser.GameObjects.Image;

export function createOverlay(sprite: Image): Image {
  return sprite.scene.add.image(0, 0, sprite.texture).setVisible(false);
}

export function showOverlay(link: PhaserLink, walker: Walker, sprite: Image, overlay: Image): void {
  const rise = findLevelAbove(link, walker) - Math.floor(sprite.depth);
  const { layer } = link;
  const feet = (walker.settings.footprint.height * layer.layer.baseTileHeight * layer.scaleY) / Math.abs(sprite.scaleY);
  overlay.setVisible(sprite.visible && rise > 0 && sprite.height > feet);
  if (!overlay.visible) return;
  overlay
    .setTexture(sprite.texture.key, sprite.frame.name)
    .setCrop(0, 0, sprite.width, sprite.height - feet)
    .setOrigin(sprite.originX, sprite.originY)
    .setPosition(sprite.x, sprite.y)
    .setScale(sprite.scaleX, sprite.scaleY)
    .setRotation(sprite.rotation)
    .setFlip(sprite.flipX, sprite.flipY)
    .setAlpha(sprite.alpha)
    .setTint(sprite.tintTopLeft, sprite.tintTopRight, sprite.tintBottomLeft, sprite.tintBottomRight);
  if (overlay.depth !== sprite.depth + rise) overlay.setDepth(sprite.depth + rise);
}

/** Both ends of a step count, so that the head does not dip under the bridge as the walker leaves. */
function findLevelAbove({ grid, depths }: PhaserLink, { state }: Walker): number {
  const { layer, map } = state;
  const levels = (state.stepping ? [state.tile, state.from] : [state.tile]).map(({ x, y }) => {
    const above = { x, y: y - 1, layer, map };
    const name = getTile(grid, above).solid ? null : findTransition(grid, above);
    return depths.walkLayers.get(name ?? "") ?? -Infinity;
  });
  return Math.max(...levels);
}
