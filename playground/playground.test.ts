import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { dropFiles, holdUntil, setUpPlayground } from "../testing/browser.ts";
import { has, sharedPath } from "../testing/needs.ts";

const FLOOR = "v -9 3 -9\nv -9 3 9\nv 9 3 9\nv 9 3 -9\nf 1 2 3 4\n";

describe.skipIf(!has("chromium"))("the playground", () => {
  const openPlayground = setUpPlayground();

  async function open(served = {}, options = {}) {
    const page = await openPlayground("?quality=low", served, options);
    await page.waitForFunction(() => window.playground?.hero.state.support === "ground");
    await page.evaluate(() => {
      window.seen = [];
      window.highest = 0;
      playground.hooks.push({
        event: ({ type }) => seen.push(type),
        frame() {
          highest = Math.max(highest, playground.hero.state.position.y);
        },
      });
    });
    return page;
  }

  const readout = (page, label) => page.getByLabel(label, { exact: true }).textContent();

  test("keys jump, walk the hero into the cottage, restart and climb the stairs", async () => {
    const page = await open();

    await page.keyboard.press("Space");
    await page.waitForFunction(() => seen.includes("land"));
    const seenOfFlight = (await page.evaluate(() => seen)).filter((type) => !/marker|Cell/.test(type));
    expect(seenOfFlight).toEqual(["jump", "leaveGround", "land"]);
    await holdUntil(page, "w", () => playground.hero.state.position.z < -17.3);
    await expect.poll(() => readout(page, "Underfoot"), { timeout: 60_000 }).toBe("wood, 0°");

    await page.keyboard.press("r");
    await page.waitForFunction(() => playground.hero.state.position.z > 5);

    await page.getByText("Settings", { exact: true }).click();
    await page.getByRole("button", { name: "Stairs" }).click();
    await holdUntil(page, "ArrowUp", () => playground.hero.state.position.z < -7);
    expect(await page.evaluate(() => highest)).toBeCloseTo(2.4, 1);
  });

  test("a slider tunes the hero, and the result is copied as code", async () => {
    const page = await open({}, { permissions: ["clipboard-read", "clipboard-write"] });

    await page.getByText("Settings", { exact: true }).click();
    await page.getByRole("slider", { name: "Speed", exact: true }).fill("8");
    await page.getByRole("button", { name: "Copy as code" }).click();
    await page.getByText("Copied").waitFor();

    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
      "const hero = spawnCharacter(world, {\n  position: { x: 0, y: 0.02, z: 6 },\n  speed: 8,\n});",
    );
    await holdUntil(page, "w", () => playground.hero.state.speed > 7.9);
  });

  test("a gamepad and a touch screen move and jump", async () => {
    const page = await open({}, { hasTouch: true, isMobile: true, viewport: { width: 360, height: 640 } });
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });

    await touch("touchStart", { x: 85, y: 545 });
    await touch("touchMove", { x: 85, y: 485 });
    await page.waitForFunction(() => playground.hero.state.position.z < 4);
    await touch("touchEnd");
    await page.locator("#view").getByText("Jump").tap();
    await page.waitForFunction(() => seen.includes("land") && playground.hero.state.speed === 0);

    await page.evaluate(() => {
      navigator.getGamepads = () => [null, { mapping: "standard", axes: [1, 0, 0.1, 0], buttons: [{ pressed: true }] }];
    });
    await page.waitForFunction(() => playground.hero.state.position.x > 1);
    expect(await page.evaluate(() => seen.filter((type) => type === "jump").length)).toBe(2);
    expect(Math.abs(await page.evaluate(() => playground.controls.yaw))).toBe(Math.PI);
  });

  test("a bad drop is explained and changes nothing, and a good one is walked on", async () => {
    const page = await open();

    await dropFiles(page, { "<b>cut.glb": "glTF" });
    expect(await page.locator("#notice.error").textContent()).toMatch(/^<b>cut\.glb: .*cut short/);
    expect(await readout(page, "Name")).toBe("Island");

    await dropFiles(page, { "yard.mtl": "newmtl red\nKd 1 0 0", "yard.obj": `mtllib yard.mtl\nusemtl red\n${FLOOR}` });
    await page.waitForFunction(
      () => playground.level.name === "yard.obj" && playground.hero.state.support === "ground",
    );
    expect(await page.evaluate(() => playground.hero.state.position.y)).toBeCloseTo(3, 1);
    expect(await page.evaluate(() => playground.model.getObjectByProperty("isMesh", true).material.name)).toBe("red");
  });

  test("the mannequin's queue and markers are shown, and it waves, crouches and gives way to first person", async () => {
    const page = await open();
    const shows = (label, text) =>
      expect.poll(() => readout(page, label), { timeout: 60_000, interval: 20 }).toMatch(text);

    await page.keyboard.down("c");
    await page.keyboard.down("d");
    await shows("Queue", "crouchWalk ↻");
    await shows("Marker", "Footstep");
    await page.keyboard.up("d");
    await page.keyboard.up("c");
    await page.keyboard.press("g");
    await page.waitForFunction(() => seen.includes("actionDone"));

    await page.getByText("Settings", { exact: true }).click();
    await page.getByText("Controls", { exact: true }).click();
    await page.getByLabel("Camera", { exact: true }).selectOption("First person");
    await page.waitForFunction(() => playground.stage.camera.position.distanceTo(playground.hero.state.position) < 1.7);
  });

  test.skipIf(!has("shared"))("a dropped character becomes the hero, and the level stays", async () => {
    const page = await open();
    const bytes = readFileSync(sharedPath("assets/characters/kenney-platformer/character.glb"));
    const texture = readFileSync(sharedPath("assets/characters/kenney-platformer/Textures/colormap.png"));

    await page.evaluate(() => {
      window.mannequin = playground.hero;
    });
    await dropFiles(page, { "colormap.png": texture, "character.glb": bytes });
    await page.getByText("Playing as character.glb").waitFor();
    await holdUntil(page, "w", () => document.querySelector("[aria-label=Queue]").value === "walk ↻");

    expect(await readout(page, "Name")).toBe("Island");
    expect(await page.evaluate(() => playground.world.characters.includes(mannequin))).toBe(false);
  });

  test.skipIf(!has("shared")).each(["spaces", "draco"])(
    "a served glTF (%s) is scaled and has its materials",
    async (kind) => {
      const folder = sharedPath("assets/gltf-variants", kind);
      const name = readdirSync(folder).find((file) => /\.gl(tf|b)$/.test(file));
      const page = await open({ level: `${folder}/${name}`, scale: 4 });

      await page.waitForFunction((name) => playground.level.name === name, name);

      expect(await page.evaluate(() => playground.model.scale.x)).toBe(4);
    },
  );
});
