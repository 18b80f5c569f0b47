// What a visitor does between bouts of play: reviewing captures, opening files and using the panel.
import { readFileSync } from "node:fs";
import { addMesh, createWorld, spawnCharacter, stepWorld } from "surefoot";
import { crouch, sprint } from "surefoot/features";
import { saveCapture, startRecording } from "surefoot/replay";
import { describe, expect, test } from "vitest";
import { dropFiles, holdUntil, pressButton, setUpPlayground } from "../testing/browser.ts";
import { captureShuffle } from "../testing/captures.ts";
import { has, sharedPath } from "../testing/needs.ts";

const YARD = "v -9 3 -9\nv -9 3 9\nv 9 3 9\nv 9 3 -9\nf 1 2 3 4\n";
const read = (path) => readFileSync(sharedPath("assets", path));

describe.skipIf(!has("chromium"))("the playground", { timeout: 240_000 }, () => {
  const openPlayground = setUpPlayground();

  async function open(query = "") {
    const page = await openPlayground(`?quality=low${query}`, {}, { viewport: { width: 400, height: 300 } });
    await page.waitForFunction(() => window.playground?.hero.state.support === "ground");
    await page.evaluate(() => {
      for (const fold of document.querySelectorAll("details")) fold.open = true;
    });
    return page;
  }

  const notice = (page) => page.locator("#notice");
  const waitForNotice = (page, text) => notice(page).getByText(text).waitFor();
  const waitForLevel = (page, name) => page.waitForFunction((it) => playground.level.name === it, name);
  const waitForReview = (page) => page.getByLabel("Replay position").getByText("tick").waitFor();
  const countCharacters = (page) => page.evaluate(() => playground.world.characters.length);
  const choose = (page, name, buffer) =>
    page.locator("input[type=file]").first().setInputFiles({ name, mimeType: "application/octet-stream", buffer });

  async function download(page) {
    const [file] = await Promise.all([page.waitForEvent("download"), pressButton(page, "Download")]);
    return readFileSync(await file.path());
  }

  async function runFrames(page) {
    const frames = await page.evaluate(() => playground.cost.frames);
    await page.waitForFunction((it) => playground.cost.frames > it + 2, frames);
  }

  test("live play comes back whole from a review, with what was changed meanwhile", async () => {
    const page = await open("&npcs");
    await page.getByText("Fast zombie:").waitFor();
    const before = await countCharacters(page);

    await dropFiles(page, { "other.jsonl": captureShuffle(-0.04, 0.04, 0) });
    await waitForReview(page);
    await pressButton(page, "Close");
    await runFrames(page);
    expect([await page.evaluate(() => playground.level.name), await countCharacters(page)]).toEqual(["Island", before]);

    await pressButton(page, "Review");
    await waitForReview(page);
    await page.getByLabel("NPCs in the level").dispatchEvent("click");
    await page.getByLabel("Mantle on to ledges").dispatchEvent("click");
    await page.getByRole("slider", { name: "Speed", exact: true }).fill("8");
    await runFrames(page);
    await pressButton(page, "Close");
    expect(await countCharacters(page)).toBe(before - 4);
    expect(await page.evaluate(() => playground.hero.settings.speed)).toBe(8);
    expect(await page.evaluate(() => playground.hero.features.map(({ name }) => name))).not.toContain("mantle");
  });

  test("a capture of another level leaves the visitor's own as it was", async () => {
    const page = await open();
    const island = await download(page);
    await dropFiles(page, { "yard.obj": YARD });
    await waitForLevel(page, "yard.obj");
    await holdUntil(page, "w", () => playground.hero.state.speed > 4);
    await page.waitForFunction(() => playground.hero.state.speed === 0);
    const place = await page.evaluate(() => playground.hero.state.position);

    await choose(page, "island.jsonl", island);
    await waitForReview(page);
    await pressButton(page, "Close");
    expect(await page.evaluate(() => [playground.level.name, playground.hero.state.position])).toEqual([
      "yard.obj",
      place,
    ]);
  });

  test("a capture follows the hero, though that was replaced partway through it", async () => {
    const page = await open();
    await pressButton(page, "Mannequin");
    await runFrames(page);
    const id = await page.evaluate(() => playground.hero.id);
    const capture = await download(page);

    const later = await open();
    await dropFiles(later, { "capture.jsonl": capture });
    const slider = later.getByLabel("Tick", { exact: true });
    await slider.fill(await slider.getAttribute("max"));
    await later.getByText(`Character ${id}, tick`).waitFor();
    await slider.fill("1");
    await later.getByText("Character 1, tick 1 of").waitFor();
  });

  test("a game's capture follows its player, and not an older boss who can do more", async () => {
    const world = createWorld();
    addMesh(world, { positions: [-20, 0, -20, 0, 0, 20, 20, 0, -20] });
    spawnCharacter(world, { features: [crouch, sprint] });
    const player = spawnCharacter(world, { position: { x: 2, y: 0, z: 0 } });
    player.input.aim.z = 1;
    const recorder = startRecording(world);
    for (let tick = 0; tick < 5; tick++) stepWorld(world);

    const page = await open();
    await dropFiles(page, { "game.jsonl": saveCapture(recorder) });
    await page.getByText(`Character ${player.id}, tick 5`).waitFor();
  });

  test.skipIf(!has("shared"))("an avatar becomes the character, and the page says what it lacks", async () => {
    const page = await open();
    const wear = async (path, how = (name, bytes) => dropFiles(page, { [name]: bytes })) => {
      const name = path.split("/").at(-1);
      await how(name, read(`characters/${path}`));
      await waitForNotice(page, `Playing as ${name}`);
      return notice(page).textContent();
    };

    expect(await wear("godette.vrm")).toBe("Playing as godette.vrm. ");
    expect(await page.getByLabel("leftFoot").inputValue()).toMatch(/^foot/);
    await page.getByLabel("leftToes").selectOption("");
    await page.getByText('pass bones: {"leftToes":null}').waitFor();
    await wear("kaykit-knight.glb", (name, bytes) => choose(page, name, bytes));
    expect(await page.locator(".hints").textContent()).toContain("Gcheer");
    expect(await wear("kenney-platformer/character.glb")).toMatch(/colormap\.png.*together/);

    await wear("fox.glb");
    await page.keyboard.press("g");
    await waitForNotice(page, "no wave");
    await page.getByText("not taken for a humanoid").waitFor();
    expect(await page.evaluate(() => playground.level.name)).toBe("Island");

    await dropFiles(page, {
      "walk.glb": read("characters/clips/viverse-walk.glb"),
      "avatar.glb": read("characters/valid-avatar.glb"),
    });
    // These come while the avatar is still loading.
    await dropFiles(page, { "run.glb": read("characters/clips/viverse-run.glb") });
    await waitForNotice(page, "Playing as avatar.glb, with clips from walk.glb, run.glb.");
    await page.getByText("walk: Walk_Loop_Rig").waitFor();
    await page.getByLabel("leftHand").selectOption("RightHand");
    await page.getByText('{"rightHand":"LeftHand","leftHand":"RightHand"}').waitFor();
    await dropFiles(page, { "broken.bvh": "HIERARCHY" });
    await waitForNotice(page, "broken.bvh cannot be read");
    await pressButton(page, "Mannequin");
    expect(await notice(page).isVisible()).toBe(false);
  });

  test("the panel keeps up with the game, and hands the keys back to it, even where gamepads are forbidden", async () => {
    const page = await open();
    await page.evaluate(() => {
      navigator.getGamepads = () => {
        throw new DOMException("Not allowed", "SecurityError");
      };
    });
    await page.context().grantPermissions(["clipboard-write"]);
    await pressButton(page, "Copy as code");
    await page.getByRole("slider", { name: "Speed", exact: true }).fill("7");
    await page.locator("pre").getByText("speed: 7").waitFor();

    await page.getByRole("slider", { name: "Height", exact: true }).fill("0.5");
    await waitForNotice(page, /^Height must be at least twice the radius/);
    await pressButton(page, "Reset");
    expect(await notice(page).isVisible()).toBe(false);

    await page.evaluate(() => document.activeElement.blur());
    await page.keyboard.press("f");
    await page.waitForFunction(() => playground.hero.state.mode === "fly");
    await page.keyboard.press("r");
    await page.waitForFunction(() => playground.hero.state.mode === "walk");

    await dropFiles(page, { "yard.obj": YARD });
    await waitForLevel(page, "yard.obj");
    await page.getByLabel("Scale").fill("2");
    await page.keyboard.press("Enter");
    await page.waitForFunction(() => playground.hero.state.position.y > 5);
    await holdUntil(page, "w", () => playground.hero.state.speed > 1);

    await page.getByLabel("Scale").fill("0");
    await page.keyboard.press("Enter");
    await waitForNotice(page, /Metres per unit/);
  });
});
