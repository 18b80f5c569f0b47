import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@colyseus/sdk";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { holdUntil, launchChromium, openPage, pressButton } from "../../testing/browser.ts";
import { clickOn, listPieces } from "../../testing/building.ts";
import { ensureAllBuilt } from "../../testing/built.ts";
import { has, rootPath } from "../../testing/needs.ts";
import { startNode, startRedis } from "../../testing/processes.ts";

const FLOOR = "v -90 3 -90\nv -90 3 90\nv 90 3 90\nv 90 3 -90\nf 1 2 3 4\n";
/** A setup module under which nobody is pushed, or a zombie might move a player from where a test left it. */
const CALM = `import { configureCharacter, onBeforeTick } from ${JSON.stringify(pathToFileURL(rootPath("dist/index.js")))};
export default (world) => onBeforeTick(world, () => {
  const solid = world.characters.filter(({ settings }) => settings.blocksCharacters);
  for (const character of solid) configureCharacter(world, character, { blocksCharacters: false });
});`;

describe.skipIf(!has("chromium"))("the playground of surefoot serve", () => {
  let browser: Browser;
  let folder: string;

  beforeAll(async () => {
    ensureAllBuilt();
    folder = mkdtempSync(join(tmpdir(), "surefoot-serve-"));
    writeFileSync(join(folder, "calm.mjs"), CALM);
    browser = await launchChromium();
  });

  afterAll(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true });
  });

  async function serve(...args) {
    const flags = ["--port", "0", "--setup", join(folder, "calm.mjs"), ...args];
    const server = await startNode(rootPath("dist/cli/main.js"), "serve", ...flags);
    onTestFinished(() => server.stop());
    return server;
  }

  async function open({ url }) {
    const opened = await openPage(browser, `${url}?quality=low`, { viewport: { width: 240, height: 160 } });
    onTestFinished(() => opened.page.close());
    await opened.page.waitForFunction(() => window.playground?.cost.frames > 0);
    return opened;
  }

  /** Holds a key until the hero is two metres away, and returns who it is and where it came to rest. */
  async function run(page, key) {
    const start = await page.evaluate(() => playground.hero.state.position);
    await page.keyboard.down(key);
    await page.waitForFunction(
      ({ x, z }) => Math.hypot(playground.hero.state.position.x - x, playground.hero.state.position.z - z) > 2,
      start,
    );
    await page.keyboard.up(key);
    await page.waitForFunction(() => playground.hero.state.smoothSpeed < 0.01);
    return page.evaluate(() => ({ id: playground.hero.id, ...playground.hero.state.position }));
  }

  function waitToSee(page, other) {
    return page.waitForFunction(({ id, x, z }) => {
      const position = connection.client.remotes.find((remote) => remote.id === id)?.state.position;
      return position && Math.hypot(position.x - x, position.z - z) < 0.01;
    }, other);
  }

  test("a player goes to the planets and walks to the underside, where another sees it, and then runs the loop", async () => {
    const server = await serve();
    const [ada, bob] = [await open(server), await open(server)];
    for (const { page } of [ada, bob]) await pressButton(page, "Planets");
    await holdUntil(ada.page, "w", () => playground.hero.state.up.y < -0.7);
    await bob.page.waitForFunction(() => connection.client.remotes.some(({ state }) => state.up.y < -0.6));
    await pressButton(ada.page, "Loop");
    await ada.page.waitForFunction(() => playground.hero.settings.walksOnWalls);
    await holdUntil(ada.page, "w", () => playground.hero.state.up.y < 0);

    expect([...ada.errors, ...bob.errors]).toEqual([]);
  });

  test("two pages see each other move, over a link that the sliders have made worse", async () => {
    const server = await serve();
    const [ada, bob] = [await open(server), await open(server)];

    await waitToSee(bob.page, await run(ada.page, "s"));
    await bob.page.getByText("Settings").click();
    await bob.page.getByLabel("Added round trip").fill("200");
    await bob.page.getByLabel("Loss").fill("5");
    await bob.page.evaluate(() => document.activeElement.blur());
    await waitToSee(ada.page, await run(bob.page, "w"));

    await bob.page.waitForFunction(() => connection.client.stats.roundTrip > 0.15);
    expect(await bob.page.getByLabel("Others in view").textContent()).toBe("1");
    expect([...ada.errors, ...bob.errors]).toEqual([]);
  });

  test("what one page builds, another sees, and so does one that joins later", async () => {
    const server = await serve();
    const [ada, bob] = [await open(server), await open(server)];
    const waitForPieces = ({ page }, pieces) =>
      expect.poll(() => listPieces(page), { timeout: 60_000 }).toEqual(pieces);
    // Nothing must cover the scene in so small a window.
    await ada.page.addStyleTag({ content: ".card { display: none !important }" });

    await ada.page.keyboard.press("b");
    await clickOn(ada.page, { x: 2, y: 0, z: 2 });
    await waitForPieces(bob, [[2, 2]]);
    await ada.page.keyboard.press("7");
    await waitForPieces(ada, [[2, 2]]);
    await clickOn(ada.page, { x: 2, y: 1, z: 2 });
    await clickOn(ada.page, { x: -2, y: 0, z: 2 });
    await waitForPieces(bob, [[-2, 2]]);
    await bob.page.close();
    const late = await open(server);
    await waitForPieces(late, [[-2, 2]]);

    await ada.page.keyboard.press("8");
    await clickOn(ada.page, { x: -2, y: 1, z: 2 });
    await waitForPieces(late, []);
    expect([...ada.errors, ...bob.errors, ...late.errors]).toEqual([]);
  });

  test("a reload keeps the player and its place, in a room that is full", async () => {
    const { page, errors } = await open(await serve("--room-size", "1"));
    const before = await run(page, "s");

    await page.reload();
    await page.waitForFunction(() => window.playground?.cost.frames > 0);

    expect(await page.evaluate(() => ({ id: playground.hero.id, ...playground.hero.state.position }))).toEqual(before);
    expect(errors).toEqual([]);
  });

  test.skipIf(!has("redis"))("with a level and --redis, a page outlives the process that it came from", async () => {
    writeFileSync(join(folder, "floor.obj"), FLOOR);
    const redis = await startRedis();
    onTestFinished(() => redis.stop());
    const first = await serve(join(folder, "floor.obj"), "--redis", redis.url);
    // While it is the only process, so that the room is its own.
    const keeper = await new Client(first.url).joinOrCreate("playground");
    keeper.reconnection.enabled = false;
    keeper.onMessage("*", () => {});
    const second = await serve(join(folder, "floor.obj"), "--redis", redis.url);
    const { page } = await open(first);
    const { x, y, z } = await run(page, "w");
    const roomId = await page.evaluate(() => connection.room.roomId);

    await first.stop("SIGTERM");

    await page.waitForFunction((old) => connection.room.roomId !== old && connection.status === "connected", roomId);
    expect(await page.evaluate(() => connection.room.connection.url)).toContain(new URL(second.url).host);
    const other = await open(second);
    // NPCs may have been spawned in the new room before or after the player.
    const id = await page.evaluate(() => connection.client.character.id);
    await waitToSee(other.page, { id, x, z });
    expect(y).toBeCloseTo(3);
  });
});
