import { describe, expect, test } from "vitest";
import { dropFiles, holdUntil, pressButton, setUpPlayground } from "../../testing/browser.ts";
import { has, sharedPath } from "../../testing/needs.ts";
import { cutIntoWorld } from "../../testing/tile-worlds.ts";

describe.skipIf(!has("chromium"))("worlds on the tile page", () => {
  const openPlayground = setUpPlayground();
  const viewport = { width: 1000, height: 400 };
  const opened = (page, name) => page.waitForFunction((name) => window.tiles?.scene.name === name, name);

  test("the party walks from one map into the next, and a save brings it back there after a reload", async () => {
    const page = await openPlayground("tiles/", {}, { viewport });
    await pressButton(page, "World");
    await opened(page, "valley.world");
    await holdUntil(page, "a", () => tiles.scene.leader.party.members.every(({ state }) => state.tile.x < 0));
    await page.waitForFunction(() => !tiles.scene.leader.state.moving);
    const tile = await page.evaluate(() => tiles.scene.leader.state.tile);
    await pressButton(page, "Save");
    await page.reload();
    await pressButton(page, "Load");
    await page.locator("#notice", { hasText: "Loaded the save of valley.world" }).waitFor();
    expect(await page.evaluate(() => tiles.scene.leader.state.tile)).toEqual(tile);

    const { world, files } = cutIntoWorld(["....", ".#.."], 2);
    const texts = Object.entries({ ...files, "own.world": world }).map(async ([name, blob]) => [
      name,
      await blob.text(),
    ]);
    await dropFiles(page, Object.fromEntries(await Promise.all(texts)));
    await opened(page, "own.world");
    expect(await page.getByText("2 maps, joined into one grid").count()).toBe(1);
  });

  test.skipIf(!has("shared"))("the levels of a served LDtk project can be joined", async () => {
    const level = sharedPath("assets/ldtk/Typical_TopDown_example.ldtk");
    const page = await openPlayground("", { level, map: {} }, { viewport });
    await page.getByLabel("Level", { exact: true }).selectOption("All, as one map");
    await opened(page, "Typical_TopDown_example.ldtk: World");
    expect(await page.getByText("3 maps, joined into one grid").count()).toBe(1);
  });
});
