import * as Phaser from "phaser";
import { createGrid, createParty, spawnWalker, stopWalker, TileFlag, type Walker, walkTo } from "surefoot/grid";
import { attachSprite, connectPhaser, extractGridMap, pickLayerTile, readKeys } from "surefoot/phaser";
import { makeHero, makeTiles, SIZE } from "./art.ts";

const [HEDGE, ICE, COIN] = [1, 2, 3];
const GARDEN = [
  "111111111111",
  "100001000031",
  "101101011111",
  "100100022201",
  "100101022201",
  "100001000001",
  "111111111111",
];

function animation({ state }: Walker): string {
  return `${state.moving && state.motion !== "slide" ? "walk" : "stand"}-${state.facing}`;
}

function create(this: Phaser.Scene): void {
  makeTiles(this);
  makeHero(this);
  const data = GARDEN.map((row) => [...row].map(Number));
  const tilemap = this.make.tilemap({ data, tileWidth: SIZE, tileHeight: SIZE });
  const tileset = tilemap.addTilesetImage("tiles") as Phaser.Tilemaps.Tileset;
  const layer = tilemap.createLayer(0, tileset);
  layer.setCollision(HEDGE);

  const grid = createGrid(extractGridMap(tilemap, { flags: (tile) => (tile.index === ICE ? TileFlag.ice : 0) }));
  const link = connectPhaser(grid, layer);
  const party = [0xff9466, 0x8fd0ff, 0xffe08a].map((tint, i) => {
    const walker = spawnWalker(grid, { tile: { x: 3 - i, y: 1 }, tilesPerSecond: 5 });
    attachSprite(link, walker, this.add.sprite(0, 0, "hero").setTint(tint), { animation });
    return walker;
  });
  const [leader] = createParty(grid, party).members;

  const cursors = (this.input.keyboard as Phaser.Input.Keyboard.KeyboardPlugin).createCursorKeys();
  this.input.on("pointerdown", ({ worldX, worldY }: Phaser.Input.Pointer) => {
    walkTo(grid, leader, pickLayerTile(link, worldX, worldY), { ifNoPath: "nearest" });
  });
  this.events.on("update", () => {
    const input = readKeys(cursors);
    if (input && leader.state.order) stopWalker(grid, leader);
    leader.input = input;
    for (const event of grid.events) {
      if (event.type !== "reached" || layer.getTileAt(event.tile.x, event.tile.y).index !== COIN) continue;
      layer.putTileAt(0, event.tile.x, event.tile.y);
      (document.querySelector("output") as HTMLOutputElement).value = "You have the coin!";
    }
  });
  // For the browser's console.
  Object.assign(window, { scene: this, grid, leader });
}

new Phaser.Game({
  type: Phaser.CANVAS,
  pixelArt: true,
  scale: { mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH, width: 12 * SIZE, height: 7 * SIZE },
  scene: { create },
});
