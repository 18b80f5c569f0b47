// Stands in for the images that a game would load.
import type * as Phaser from "phaser";

export const SIZE = 16;
export const FACINGS = ["down", "up", "left", "right"];

/** Makes the texture "tiles": grass, hedge, ice and a coin. */
export function makeTiles(scene: Phaser.Scene): void {
  const pen = scene.make.graphics();
  for (const [i, colour] of [0x7cc264, 0x2f7048, 0xc4ecf7, 0x7cc264].entries()) {
    pen.fillStyle(colour).fillRect(i * SIZE, 0, SIZE, SIZE);
    pen.fillStyle(0xffffff, 0.2).fillRect(i * SIZE + 3, 4, 3, 1);
  }
  pen.fillStyle(0xffd24a).fillCircle(3.5 * SIZE, SIZE / 2, 5);
  pen.generateTexture("tiles", 4 * SIZE, SIZE).destroy();
}

/** Makes the texture "hero", and the animations "stand-down", "walk-down" and so on. */
export function makeHero(scene: Phaser.Scene): void {
  const eyes = [[5, 9], [], [4], [10]];
  const pen = scene.make.graphics();
  const frames = Array.from({ length: 3 * FACINGS.length }, (_, frame) => frame);
  for (const frame of frames) {
    const x = frame * SIZE;
    pen.fillStyle(0xffffff).fillRoundedRect(x + 3, 1, 10, 12, 3);
    pen.fillStyle(0x27304a).fillRect(x + 4, 13, 3, frame % 3 === 1 ? 1 : 3);
    pen.fillRect(x + 9, 13, 3, frame % 3 === 2 ? 1 : 3);
    for (const eye of eyes[Math.floor(frame / 3)]) pen.fillRect(x + eye, 5, 2, 2);
  }
  pen.generateTexture("hero", frames.length * SIZE, SIZE).destroy();
  for (const frame of frames) scene.textures.get("hero").add(frame, 0, frame * SIZE, 0, SIZE, SIZE);
  for (const [i, facing] of FACINGS.entries()) {
    const poses = [0, 1, 2].map((pose) => ({ key: "hero", frame: 3 * i + pose }));
    scene.anims.create({ key: `stand-${facing}`, frames: poses.slice(0, 1), repeat: -1 });
    scene.anims.create({ key: `walk-${facing}`, frames: poses.slice(1), frameRate: 8, repeat: -1 });
  }
}
