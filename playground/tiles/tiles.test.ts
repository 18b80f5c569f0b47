import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { pressButton, setUpPlayground } from "../../testing/browser.ts";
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

  test("images of one name are told apart by their sizes, and never stand in for each other", async () => {
    const page = await open();
    const tile = { tilewidth: 16, tileheight: 16, imageheight: 16 };
    const tilesets = [1, 2].map((n) => ({ ...tile, firstgid: n, image: `${n}/a.png`, imagewidth: 16 * n, columns: n }));
    const size = { width: 8, height: 6 };
    const layers = [{ type: "tilelayer", name: "Ground", ...size, data: [1, 2, ...Array(46).fill(0)] }];
    const paint = (width, fillStyle) =>
      page.evaluate(
        async ([width, fillStyle]) => {
          const context = Object.assign(new OffscreenCanvas(width, 16).getContext("2d"), { fillStyle });
          context.fillRect(0, 0, width, 16);
          return [...new Uint8Array(await (await context.canvas.convertToBlob()).arrayBuffer())];
        },
        [width, fillStyle],
      );
    const map = JSON.stringify({ ...size, ...tile, tilesets, layers });
    await drop(page, { "two.json": map, "a.png": await paint(16, "red") });
    await page.waitForFunction(() => tiles.scene.note.includes("Several images are called a.png"));
    expect(await colourAt(page, 24, 8)).not.toEqual([255, 0, 0]);

    await drop(page, { "a.png": await paint(32, "blue") });
    await page.waitForFunction(() => !tiles.scene.note.includes("Plain"));
    expect([await colourAt(page, 8, 8), await colourAt(page, 24, 8)].join(" ")).toBe("255,0,0 0,0,255");
  });

  test("Town and Load end the last notice and hand the keys back, and no key sticks", async () => {
    const page = await open({}, { viewport: { width: 1000, height: 600 } });
    const held = () => page.evaluate(() => tiles.scene.leader.input);
    await drop(page, { "bad.tmx": "<map" });
    await page.locator("#notice.error").waitFor();
    await page.getByRole("button", { name: "Town" }).click();
    expect(await page.locator("#notice").isVisible()).toBe(false);

    await page.getByRole("button", { name: "Save" }).click();
    await page.getByRole("button", { name: "Load" }).click();
    await hold(page, "ArrowUp", () => tiles.scene.leader.state.moving);

    // macOS sends no key-up while Command is down, and nor does a browser whose menu is open.
    for (const takeOver of [() => page.keyboard.press("Meta"), () => page.dispatchEvent("#panel", "contextmenu")]) {
      await page.keyboard.down("s");
      await drawn(page);
      expect(await held()).not.toBe(0);
      await takeOver();
      await drawn(page);
      expect(await held()).toBe(0);
      await page.keyboard.up("s");
    }
  });

  /** A room with a wall along its top, in the corner of a larger map. */
  function room({
    width = 8,
    wall = 8,
    tileset = '<tileset firstgid="1" columns="1"><image source="a.png"/></tileset>',
  } = {}) {
    const layer = (name, count) =>
      `<layer name="${name}"><data encoding="csv">${Array.from({ length: width * width }, (_, i) => +(i < count))}</data></layer>`;
    return `<map width="${width}" height="${width}" tilewidth="16" tileheight="16">${tileset}${layer("Walls", wall)}</map>`;
  }
  const notice = (page, hasText) => page.locator("#notice", { hasText }).waitFor();

  async function walkOff(page) {
    await hold(page, "s", () => tiles.scene.leader.state.moving);
    await page.waitForFunction(() => !tiles.scene.leader.state.moving);
    return (await leader(page)).tile;
  }

  test("after a reload, Load asks for the file of the last save and then restores it", async () => {
    const page = await open({}, { viewport: { width: 1000, height: 400 } });
    await pressButton(page, "Save");
    await drop(page, { "room.tmx": room() });
    await notice(page, "Opened room.tmx");
    const saved = await walkOff(page);
    await pressButton(page, "Save");
    await page.reload();
    await pressButton(page, "Load");
    await notice(page, "Your last save is of room.tmx");
    await drop(page, { "room.tmx": room() });
    await notice(page, "Loaded the save of room.tmx");
    expect((await leader(page)).tile).toEqual(saved);

    await drop(page, { "room.tmx": room({ wall: 3 }) });
    await notice(page, "Opened room.tmx");
    await pressButton(page, "Load");
    await notice(page, "press “Save” to replace it");
    await pressButton(page, "Town");
    await pressButton(page, "Load");
    await notice(page, "Loaded the save of Town");
  });

  test("a map opens on its tiles, and a file that comes later goes to the map that needs it", async () => {
    const page = await open();
    await drop(page, { "room.tmx": room({ width: 40 }) });
    await notice(page, "Opened room.tmx");
    expect((await leader(page)).tile).toEqual({ x: 7, y: 1 });
    const walked = await walkOff(page);

    await drop(page, { "next.tmx": room({ tileset: '<tileset firstgid="1" source="next.tsx"/>' }) });
    await notice(page, "Drop it on the page");
    await drop(page, { "a.png": "not yet an image" });
    await notice(page, "Opened room.tmx");
    expect((await leader(page)).tile).toEqual(walked);
    await drop(page, { "next.tsx": '<tileset columns="1"><image source="a.png"/></tileset>' });
    await notice(page, "Opened next.tmx");
  });

  test.each([
    [375, 667],
    [667, 375],
  ])("on a phone of %i x %i nothing hides the pad or the party, and a pinch zooms", async (width, height) => {
    const page = await open({}, { viewport: { width, height }, hasTouch: true, isMobile: true });
    const start = (await leader(page)).tile;
    const touch = await page.context().newCDPSession(page);
    for (const [type, xs] of [
      ["touchStart", [150, 190]],
      ["touchMove", [130, 210]],
      ["touchEnd", []],
    ]) {
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 200, id })) });
    }
    await drawn(page);
    expect(await page.evaluate(() => tiles.view.zoom)).toBeCloseTo(2);
    expect(await leader(page)).toMatchObject({ tile: start, order: null });

    await drop(page, { "next.tmx": room({ tileset: '<tileset firstgid="1" source="next.tsx"/>' }) });
    await notice(page, "not supplied");
    const [said, pad] = await Promise.all(["#notice", "#pad"].map((id) => page.locator(id).boundingBox()));
    expect(said.y + said.height).toBeLessThan(pad.y);
    await page.locator("#notice").tap();
    await page.getByText("Settings").tap();
    const party = await locate(page, 16 * start.x + 8, 16 * start.y + 8);
    expect(await page.evaluate((at) => document.elementFromPoint(...at).tagName, party)).toBe("CANVAS");
    expect((await page.getByLabel("Go to").boundingBox()).height).toBeGreaterThanOrEqual(44);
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

    test("a shifted layer leaves open tiles light, no place is in a wall, and a bad file spoils no level", async () => {
      const level = sharedPath("assets/ldtk/Typical_TopDown_example.ldtk");
      const page = await open({ level, map: {} }, { viewport: { width: 1000, height: 600 } });
      await notice(page, "Opened Typical");
      await page.getByLabel("Go to").selectOption("Button (11, 2)");
      expect((await leader(page)).tile).toEqual({ x: 11, y: 3 });
      const [, green] = await colourAt(page, 4.5 * 16, 6.5 * 16);
      expect(green).toBeGreaterThan(160);

      await drop(page, { "bad.tmx": "<map" });
      await notice(page, "bad.tmx");
      await page.getByLabel("Level", { exact: true }).selectOption({ index: 1 });
      await notice(page, /Opened .*Level_1/);
    });

    test("every level of a served LDtk project can be chosen", async () => {
      const level = sharedPath("assets/ldtk/SeparateLevelFiles.ldtk");
      const page = await open({ level, map: {} }, { viewport: { width: 1000, height: 400 } });
      await page.getByLabel("Level", { exact: true }).selectOption({ index: 2 });
      await page.locator("#notice", { hasText: /Opened .*Level_2/ }).waitFor({ timeout: 15_000 });
    });
  });
});
