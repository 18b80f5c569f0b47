import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { setUpPlayground } from "../../testing/browser.ts";
import { has, sharedPath } from "../../testing/needs.ts";

describe.skipIf(!has("chromium"))("the tile page", () => {
  const openPlayground = setUpPlayground();

  async function open(served = {}, options = {}) {
    const page = await openPlayground(served.map ? "" : "tiles/", served, options);
    await page.waitForFunction(() => window.tiles?.view.box.right > 0);
    return page;
  }

  const leader = (page) => page.evaluate(() => tiles.scene.leader.state);
  const drawn = (page) =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

  async function locate(page, x, y) {
    await drawn(page);
    const { box, scale } = await page.evaluate(() => ({ box: tiles.view.box, scale: tiles.view.scale }));
    return [(x - box.left) * scale, (y - box.top) * scale].map(Math.floor);
  }

  async function colourAt(page, x, y) {
    const read = (at) => [
      ...tiles.view.canvas
        .getContext("2d")
        .getImageData(...at, 1, 1)
        .data.slice(0, 3),
    ];
    return page.evaluate(read, await locate(page, x, y));
  }

  async function hold(page, key, condition) {
    await page.keyboard.down(key);
    await page.waitForFunction(condition);
    await page.keyboard.up(key);
  }

  function drop(page, files) {
    return page.evaluate(
      (files) => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        window.dispatchEvent(new DragEvent("drop", { dataTransfer }));
      },
      Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
    );
  }

  test("keys cross the bridge, a click enters the cave, and a save brings the party back", async () => {
    const page = await open({}, { viewport: { width: 1000, height: 400 } });
    expect(await page.evaluate(() => window.__THREE__)).toBeUndefined();
    await page.getByLabel("Go to").selectOption("Bridge");
    await hold(page, "d", () => tiles.scene.leader.state.layer === "bridge");
    await page.waitForFunction(() => !tiles.scene.leader.state.moving);
    const saved = await leader(page);
    await page.getByRole("button", { name: "Save" }).click();

    await page.mouse.click(...(await locate(page, 19.5 * 16, 2.5 * 16)));
    await page.waitForFunction(() => tiles.scene.leader.party.members.every(({ state }) => state.map === "cave"));
    await page.reload();
    await page.getByRole("button", { name: "Load" }).click();
    expect(await leader(page)).toMatchObject({ tile: saved.tile, layer: saved.layer, map: "town" });
    expect(await page.getByRole("link", { name: "3D" }).getAttribute("href")).toBe("../?3d");
  });

  test("a finger walks by pad and by tap, and C marks what is solid", async () => {
    const page = await open({}, { hasTouch: true, isMobile: true });
    const pad = await page.locator("#pad").boundingBox();
    await page.touchscreen.tap(pad.x + pad.width / 2, pad.y + 15);
    await page.waitForFunction(() => tiles.scene.leader.state.tile.y < 11 && !tiles.scene.leader.state.moving);
    await page.touchscreen.tap(...(await locate(page, 14.5 * 16, 12.5 * 16)));
    await page.waitForFunction(() => tiles.scene.leader.state.tile.x === 14 && tiles.scene.leader.state.tile.y === 12);
    await page.waitForFunction(() => !tiles.scene.leader.state.moving);

    const [, before] = await colourAt(page, 18.3 * 16, 10.7 * 16);
    await page.keyboard.press("c");
    expect((await colourAt(page, 18.3 * 16, 10.7 * 16))[1]).toBeLessThan(before - 50);
  });

  test("a dropped map is plain until its image follows, and then obeys all eight flips", async () => {
    const page = await open();
    const flips = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => bits * 0x2000_0000 + 1);
    const tilesets = [
      { firstgid: 1, image: "art/Dot.png", imagewidth: 16, imageheight: 16, tilewidth: 16, tileheight: 16, columns: 1 },
    ];
    const size = { width: 8, height: 6 };
    const layers = [{ type: "tilelayer", name: "Ground", ...size, data: [...flips, ...Array(40).fill(0)] }];
    await drop(page, { "flips.json": JSON.stringify({ ...size, tilewidth: 16, tileheight: 16, tilesets, layers }) });
    await page.getByText("Plain colours stand in for dot.png").waitFor({ state: "attached" });

    const png = await page.evaluate(async () => {
      const context = new OffscreenCanvas(16, 16).getContext("2d");
      Object.assign(context, { fillStyle: "red" }).fillRect(4, 0, 4, 4);
      return [...new Uint8Array(await (await context.canvas.convertToBlob()).arrayBuffer())];
    });
    await drop(page, { "dot.png": png });
    await page.waitForFunction(() => !tiles.scene.note.includes("Plain"));
    // The bits are diagonal, then y, then x, and apply in that order.
    const dots = [
      [6, 2],
      [2, 6],
      [6, 14],
      [2, 10],
      [10, 2],
      [14, 6],
      [10, 14],
      [14, 10],
    ];
    for (const [i, [x, y]] of dots.entries()) expect(await colourAt(page, 16 * i + x, y)).toEqual([255, 0, 0]);

    await drop(page, { "bad.tmx": "<map" });
    await page.locator("#notice.error", { hasText: "bad.tmx" }).waitFor();
    expect(await page.evaluate(() => tiles.scene.name)).toBe("flips.json");
  });

  describe.skipIf(!has("shared"))("with real maps", () => {
    test("`play` opens an infinite city with its own tileset", async () => {
      const level = sharedPath("assets/tiled/excalibur/formats/example-city-infinite-base64-compressed.tmx");
      const page = await open({ level, map: {} });
      await page.waitForFunction(() => tiles.scene.name.startsWith("example-city"));
      expect(await page.evaluate(() => tiles.scene.note)).not.toContain("Plain");
    });

    test("a click picks the diamond under it", async () => {
      const page = await open();
      const folder = sharedPath("assets/tiled/excalibur/formats");
      await drop(
        page,
        Object.fromEntries(
          ["cubes.tsx", "example-isometric.tmx"].map((name) => [name, readFileSync(`${folder}/${name}`)]),
        ),
      );
      await page.waitForFunction(() => tiles.scene.name === "example-isometric.tmx");
      const { x, y } = (await leader(page)).tile;
      await page.mouse.click(...(await locate(page, ((x + 1 - y) * 111) / 2, (x + y + 2) * 32)));
      await page.waitForFunction((x) => tiles.scene.leader.state.tile.x !== x, x);
      expect((await leader(page)).tile).toEqual({ x: x + 1, y });
    });

    test("every level of a served LDtk project can be chosen", async () => {
      const level = sharedPath("assets/ldtk/SeparateLevelFiles.ldtk");
      const page = await open({ level, map: {} }, { viewport: { width: 1000, height: 400 } });
      await page.getByLabel("Level", { exact: true }).selectOption({ index: 2 });
      await page.locator("#notice", { hasText: /Opened .*Level_2/ }).waitFor({ timeout: 15_000 });
    });
  });
});
