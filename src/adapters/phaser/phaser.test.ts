// Phaser runs only in a browser, so each case is a function that is run in a page, in a scene of its own.
import { build } from "esbuild";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchChromium, openPage } from "../../../testing/browser.ts";
import { has, rootPath } from "../../../testing/needs.ts";
import { TileFlag as Flag } from "../../grid/index.ts";

const ENTRY = `
  import * as Phaser from "phaser";
  import * as grid from "./src/grid/index.ts";
  import * as binding from "./src/adapters/phaser/index.ts";
  import { loadTileMap } from "./src/tilemap/index.ts";
  import { createRandom } from "./testing/random.ts";
  Object.assign(window, grid, binding, { createRandom });
  window.load = (data, options) => loadTileMap(new Blob([JSON.stringify(data)]), options);
  window.ready = new Promise((create) => {
    window.game = new Phaser.Game({ type: Phaser.HEADLESS, banner: false, callbacks: { postBoot: create } });
  });
  let scenes = 0;
  window.open = async (fields) => {
    await ready;
    const key = "scene" + scenes++;
    const scene = await new Promise((done) => game.scene.add(key, { create() { done(this); } }, true));
    const tilesets = [{ name: "t", firstgid: 1, image: "t", imagewidth: 32, imageheight: 32, tilewidth: 32, tileheight: 16 }];
    const layers = [{ name: "a", width: 4, height: 4, data: Array(16).fill(1) }];
    const data = { width: 4, height: 4, tilewidth: 32, tileheight: 16, orientation: "orthogonal", tilesets, layers, ...fields };
    data.layers = data.layers.map((layer) => ({ type: "tilelayer", x: 0, y: 0, opacity: 1, visible: true, ...layer }));
    scene.cache.tilemap.add(key, { format: Phaser.Tilemaps.Formats.TILED_JSON, data });
    const tilemap = scene.make.tilemap({ key });
    const layer = tilemap.createLayer(0, tilemap.addTilesetImage("t", "__MISSING"));
    return { data, scene, tilemap, layer, frame: (ms) => scene.sys.step(0, ms), sprite: scene.add.sprite(0, 0, "__MISSING") };
  };`;

describe.skipIf(!has("chromium"))("surefoot/phaser", () => {
  let browser: Browser;
  let page: Page;

  beforeAll(async () => {
    const bundle = await build({ stdin: { contents: ENTRY, resolveDir: rootPath() }, bundle: true, write: false });
    browser = await launchChromium();
    ({ page } = await openPage(browser, "about:blank"));
    await page.addScriptTag({ content: bundle.outputFiles[0].text });
  });
  afterAll(() => browser?.close());

  test("collision comes from whole tiles, single sides and the flags option", async () => {
    const flags = await page.evaluate(async () => {
      const { tilemap, layer } = await open();
      layer.getTileAt(0, 0).setCollision(true);
      layer.getTileAt(1, 0).setCollision(false, false, true, false);
      const map = extractGridMap(tilemap, { flags: ({ x }) => (x === 2 ? TileFlag.ice : 0) });
      return [...map.layers[0].chunks[0].flags.slice(0, 4)];
    });
    expect(flags).toEqual([Flag.solid, Flag.noEntryTop, Flag.ice, 0]);
  });

  test.each([
    ["orthogonal", [100 + 2.5 * 64, 50 + 2 * 32]],
    ["isometric", [100 + 64, 50 + 2 * 32]],
    ["staggered", [100 + 64, 50 + 2 * 32]],
  ])("a sprite stands on its tile of a moved and scaled %s layer", async (orientation, feet) => {
    const found = await page.evaluate(async (orientation) => {
      const { tilemap, layer, sprite } = await open({ orientation });
      const grid = createGrid(extractGridMap(tilemap));
      const link = connectPhaser(grid, layer.setPosition(100, 50).setScale(2));
      attachSprite(link, spawnWalker(grid, { tile: { x: 2, y: 1 } }), sprite);
      return { feet: [sprite.x, sprite.y], tile: pickLayerTile(link, sprite.x, sprite.y - 1) };
    }, orientation);
    expect(found).toEqual({ feet, tile: { x: 2, y: 1 } });
  });

  test("an infinite map keeps Tiled's coordinates, though its layers start apart", async () => {
    const found = await page.evaluate(async () => {
      const part = (name, x, data) => {
        const size = { width: 2, height: 1 };
        return { name, startx: x, starty: -1, ...size, chunks: [{ x, y: -1, ...size, data }] };
      };
      const { tilemap, layer, sprite } = await open({
        infinite: true,
        layers: [part("a", -2, [1, 1]), part("b", 0, [0, 2])],
      });
      tilemap.setCollision(2, true, false, "b");
      const grid = createGrid(extractGridMap(tilemap));
      const link = connectPhaser(grid, layer);
      attachSprite(link, spawnWalker(grid, { tile: { x: -1, y: -1 } }), sprite);
      const solid = [-2, -1, 0, 1].map((x) => getTile(grid, { x, y: -1 }).solid);
      return { solid, feet: [sprite.x, sprite.y], tile: pickLayerTile(link, -1, -1) };
    });
    expect(found).toEqual({ solid: [false, false, false, true], feet: [-16, 0], tile: { x: -1, y: -1 } });
  });

  test("a sprite hops, is hidden on another map, and the grid stops with the scene", async () => {
    const found = await page.evaluate(async () => {
      const { scene, tilemap, layer, sprite, frame } = await open();
      const grid = createGrid(extractGridMap(tilemap, { flags: ({ x }) => (x === 1 ? TileFlag.ledgeRight : 0) }));
      const walker = spawnWalker(grid);
      attachSprite(connectPhaser(grid, layer), walker, sprite, { depth: () => 3 });
      walker.input = InputBit.right;
      frame(250);
      const top = [sprite.x, sprite.y, Math.floor(sprite.depth)];
      addMap(grid, "cave", { width: 9, height: 9 });
      teleportWalker(grid, walker, { x: 0, y: 0, map: "cave" });
      frame(10);
      const { visible } = sprite;
      scene.sys.shutdown();
      frame(900);
      return { top, visible, x: walker.state.tile.x };
    });
    expect(found).toEqual({ top: [48, 8, 3], visible: false, x: 1 });
  });

  test("walls are where they are drawn, after an offset in Tiled or in createBlankLayer", async () => {
    const found = await page.evaluate(async () => {
      const { tilemap, layer } = await open({
        layers: [{ name: "a", width: 4, height: 4, offsety: -16, data: Array(16).fill(1) }],
      });
      layer.getTileAt(0, 1).setCollision(true);
      const room = tilemap.createBlankLayer("room", layer.tileset, 64, 16, 2, 2);
      room.putTileAt(1, 1, 0).setCollision(true);
      const { y, height, layers } = extractGridMap(tilemap);
      return [y, height, [...layers[0].chunks[0].flags].flatMap((flags, i) => (flags ? i : []))];
    });
    expect(found).toEqual([0, 4, [0, 7]]);
  });

  test.each([
    ["scaled", [4, 4], 2],
    ["of larger cells", [4, 4, 64, 32], 1],
  ])("a layer that is %s blocks all the tiles under each of its own", async (_, size, scale) => {
    const found = await page.evaluate(
      async ([size, scale]) => {
        const { tilemap, layer, sprite } = await open();
        const rocks = tilemap.createBlankLayer("rocks", layer.tileset, 0, 0, ...size).setScale(scale);
        rocks.putTileAt(1, 1, 0);
        rocks.setCollision(1);
        const grid = createGrid(extractGridMap(tilemap));
        const link = connectPhaser(grid, rocks);
        attachSprite(link, spawnWalker(grid, { tile: { x: 1, y: 0 } }), sprite);
        rocks.putTileAt(1, 0, 1);
        const rows = [0, 1, 2, 3].map((y) => [0, 1, 2, 3].map((x) => ".#"[+getTile(grid, { x, y }).solid]).join(""));
        return { rows, feet: [sprite.x, sprite.y], tile: pickLayerTile(link, 48, 20) };
      },
      [size, scale],
    );
    expect(found).toEqual({ rows: ["..##", "..##", "##..", "##.."], feet: [48, 16], tile: { x: 1, y: 1 } });
  });

  test("changed tiles change the grid's collision, though it was set by property", async () => {
    const rows = await page.evaluate(async () => {
      const tiles = [{ id: 1, properties: [{ name: "hard", type: "bool", value: true }] }];
      const { tilemap, layer } = await open({
        version: "1.10",
        tilesets: [
          { name: "t", firstgid: 1, image: "t", imagewidth: 32, imageheight: 32, tilewidth: 32, tileheight: 16, tiles },
        ],
        layers: [{ name: "a", width: 4, height: 4, data: [2, ...Array(15).fill(1)] }],
      });
      layer.setCollisionByProperty({ hard: true });
      const grid = createGrid(extractGridMap(tilemap));
      const link = connectPhaser(grid, layer);
      return [
        () => [layer.putTileAt(2, 1, 0), layer.putTileAt(2, 0, 0)],
        () => tilemap.putTileAt(1, 0, 0),
        () => layer.getTileAt(3, 0).setCollision(true),
        () => layer.removeTileAt(1, 0, false),
        () => layer.fill(2, 0, 0, 2, 1),
        () => layer.replaceByIndex(2, 1),
        () => [disconnectPhaser(link), layer.putTileAt(2, 0, 0)],
      ].map((change) => {
        change();
        return [0, 1, 2, 3].map((x) => (getTile(grid, { x, y: 0 }).solid ? "#" : ".")).join("");
      });
    });
    expect(rows).toEqual(["##..", ".#..", ".#.#", "...#", "##.#", "...#", "...#"]);
  });

  test("layers' properties put a walker under a bridge and a roof, and between rows of trees", async () => {
    const found = await page.evaluate(async () => {
      const marks = [
        ["ge_charLayer", "ground"],
        ["ge_heightShift", 1],
        ["ge_alwaysTop", true],
        ["ge_charLayer", "bridge"],
      ];
      const layers = marks.map(([name, value], i) => {
        return { name: `l${i}`, width: 4, height: 4, data: Array(16).fill(1), properties: [{ name, value }] };
      });
      const { scene, tilemap, layer, sprite, frame } = await open({ layers });
      for (const i of [1, 2, 3]) tilemap.createLayer(i, layer.tileset);
      const grid = createGrid({
        width: 4,
        height: 4,
        layers: ["ground", "bridge"].map((name) => ({ name, chunks: [] })),
      });
      const walker = spawnWalker(grid, { tile: { x: 0, y: 2 } });
      const link = connectPhaser(grid, layer);
      attachSprite(link, walker, sprite);
      const listInFront = () =>
        scene.children.list.flatMap((other) => {
          const [tile] = other.depth > sprite.depth ? other.cull(scene.cameras.main) : [];
          return tile ? `${tile.layer.name}:${tile.y}` : [];
        });
      const below = listInFront().sort();
      teleportWalker(grid, walker, { x: 0, y: 2, layer: "bridge" });
      frame(10);
      const above = listInFront();
      disconnectPhaser(link);
      return { below, above, left: tilemap.layers.length };
    });
    expect(found).toEqual({ below: ["l1:2", "l1:3", "l2:0", "l3:0"], above: ["l2:0"], left: 4 });
  });

  test("an animation that plays once starts again only after another key", async () => {
    const starts = await page.evaluate(async () => {
      const { scene, tilemap, layer, sprite, frame } = await open();
      scene.anims.create({ key: "bow", frames: [{ key: "__MISSING" }], duration: 20 });
      const grid = createGrid(extractGridMap(tilemap));
      let [key, count] = ["bow", 0];
      sprite.on("animationstart", () => count++);
      attachSprite(connectPhaser(grid, layer), spawnWalker(grid), sprite, { animation: () => key });
      return ["bow", undefined, "bow"].map((next) => {
        key = next;
        for (let i = 0; i < 9; i++) frame(50);
        return count;
      });
    });
    expect(starts).toEqual([1, 1, 2]);
  });

  test("a container follows at an offset, and is hidden once its walker is removed", async () => {
    const found = await page.evaluate(async () => {
      const { scene, tilemap, layer, frame } = await open();
      const grid = createGrid(extractGridMap(tilemap));
      const walker = spawnWalker(grid);
      const box = attachSprite(connectPhaser(grid, layer), walker, scene.add.container(), { offset: { x: 1, y: -2 } });
      const before = [box.x, box.y, box.visible];
      removeWalker(grid, walker);
      frame(10);
      return [...before, box.visible];
    });
    expect(found).toEqual([17, 14, true, false]);
  });

  test("a character's number picks its frames, and the feet take turns", async () => {
    const shown = await page.evaluate(async () => {
      const { scene, tilemap, layer, frame } = await open();
      const canvas = Object.assign(document.createElement("canvas"), { width: 6 * 10, height: 8 * 10 });
      scene.textures.addSpriteSheet("people", canvas, { frameWidth: 8, frameHeight: 8, margin: 1, spacing: 2 });
      const grid = createGrid(extractGridMap(tilemap));
      const walker = spawnWalker(grid);
      const image = attachSprite(connectPhaser(grid, layer), walker, scene.add.image(0, 0, "people"), { frames: 3 });
      walker.input = InputBit.right;
      return [0, 100, 100, 100].map((milliseconds) => {
        frame(milliseconds);
        return image.frame.name;
      });
    });
    expect(shown).toEqual([28, 41, 40, 39]);
  });

  test.each([
    ["orthogonal", {}],
    ["orthogonal", { empty: "solid" }],
    ["orthogonal", { solid: ["Props"] }],
    ["isometric", {}],
    ["staggered", {}],
  ])("changed tiles leave an %s grid, loaded with %j, as the changed file would load", async (orientation, options) => {
    const { live, fresh } = await page.evaluate(
      async ([orientation, options]) => {
        const random = createRandom("edits", orientation);
        const pick = (count) => Math.floor(random(0, count));
        const marked = (name, value) => ({ properties: [{ name, value }] });
        const shaped = (shape) => ({ objectgroup: { objects: [{ x: 0, y: 0, ...shape }] } });
        const fence = shaped({ polyline: [0, 16].map((y) => ({ x: 0, y })) });
        const marks = [{}, marked("blocked", true), marked("cost", 3), marked("ge_collide_left", true), fence];
        const tiles = [...marks, shaped({ x: 32, width: 64, height: 16 })].map((tile, id) => ({ id, ...tile }));
        const sheet = { imagewidth: 32, imageheight: 96, tilewidth: 32, tileheight: 16 };
        const fill = () => Array.from({ length: 36 }, () => (pick(4) ? 0 : 1 + pick(6) + pick(8) * 2 ** 29));
        const { data, tilemap, layer } = await open({
          orientation,
          width: 6,
          height: 6,
          version: "1.10",
          tilesets: [{ name: "t", firstgid: 1, image: "t", ...sheet, tiles }],
          layers: [
            { name: "Props", width: 6, height: 6, data: fill() },
            { name: "Walls", width: 6, height: 6, data: fill(), offsetx: 32, offsety: 16 },
            { name: "Collision", type: "objectgroup", objects: [{ x: 32, y: 32, width: 32, height: 16 }] },
          ],
        });
        const layers = [layer, tilemap.createLayer(1, layer.tileset)];
        const grid = createGrid(await load(data, options));
        connectPhaser(grid, layer);
        const draw = (grid) =>
          Array.from({ length: 144 }, (_, i) => getTile(grid, { x: i % 12, y: Math.floor(i / 12) - 5 }))
            .map(({ flags, cost }) => `${flags}/${cost}`)
            .join();
        const found = { live: [], fresh: [] };
        for (let edit = 0; edit < 40; edit++) {
          const [which, at, index] = [pick(2), pick(36), pick(7)];
          const cells = data.layers[which].data;
          if (index) layers[which].putTileAt(index, at % 6, Math.floor(at / 6));
          else layers[which].removeTileAt(at % 6, Math.floor(at / 6));
          // Phaser keeps the flips of the tile that was there.
          cells[at] = index && index + cells[at] - (cells[at] % 2 ** 29);
          found.live.push(draw(grid));
          found.fresh.push(draw(createGrid(await load(data, options))));
        }
        return found;
      },
      [orientation, options],
    );
    expect(live).toEqual(fresh);
    expect(new Set(live).size).toBeGreaterThan(5);
  });

  test("a staggered map has the same walls, edge and coordinates as loadTileMap gives it", async () => {
    const [copied, loaded] = await page.evaluate(async () => {
      const cells = Array.from({ length: 16 }, (_, i) => Number(i % 3 === 0));
      const layers = [{ name: "Walls", width: 4, height: 4, offsety: 16, data: cells }];
      const { data, tilemap, layer } = await open({ orientation: "staggered", layers });
      layer.setCollision(1);
      return [extractGridMap(tilemap), await load(data)].map((map) => {
        const { x, y, width, height } = map;
        const grid = createGrid(map);
        const isSolid = (_, i) => getTile(grid, { x: x + (i % width), y: y + Math.floor(i / width) }).solid;
        return { x, y, width, height, solid: Array.from({ length: width * height }, isSolid) };
      });
    });
    expect(copied).toEqual(loaded);
  });

  test("layerOverlay draws a tall sprite's top over the bridge that it stands before", async () => {
    const found = await page.evaluate(async () => {
      const layers = ["ground", "bridge"].map((value) => {
        return {
          name: value,
          width: 4,
          height: 4,
          data: Array(16).fill(1),
          properties: [{ name: "walkLayer", value }],
        };
      });
      const { data, scene, tilemap, layer, sprite, frame } = await open({ layers });
      const bridge = tilemap.createLayer(1, layer.tileset);
      const grid = createGrid(await load(data));
      setTransition(grid, { x: 1, y: 1 }, "bridge");
      const walker = spawnWalker(grid, { tile: { x: 1, y: 2 } });
      attachSprite(connectPhaser(grid, layer), walker, sprite, { layerOverlay: true });
      const top = scene.children.list.at(-1);
      const near = [
        top.visible,
        top.y === sprite.y,
        top._crop.height,
        sprite.depth < bridge.depth,
        top.depth > bridge.depth,
      ];
      teleportWalker(grid, walker, { x: 1, y: 0 });
      frame(10);
      const isShownAway = top.visible;
      sprite.destroy();
      return { near, isShownAway, isLeft: scene.children.exists(top) };
    });
    expect(found).toEqual({ near: [true, true, 16, true, true], isShownAway: false, isLeft: false });
  });

  test("a hexagonal map, a stagger that Phaser cannot draw, or a tilemap in place of a layer, is refused", async () => {
    await expect(
      page.evaluate(async () => extractGridMap((await open({ orientation: "hexagonal" })).tilemap)),
    ).rejects.toThrow('Layer "a" is hexagonal');
    await expect(
      page.evaluate(async () => {
        const { data, layer } = await open({ orientation: "staggered", staggeraxis: "x" });
        connectPhaser(createGrid(await load(data)), layer);
      }),
    ).rejects.toThrow("Choose Y and Odd");
    await expect(
      page.evaluate(async () => connectPhaser(createGrid({ width: 1, height: 1 }), (await open()).tilemap)),
    ).rejects.toThrow("expected a tilemap layer");
  });
});
