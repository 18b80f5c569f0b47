import { addLevel, advanceWorld, createWorld, spawnCharacter } from "surefoot";
import { applyControls, createControls, updateCamera } from "surefoot/controls";
import { PerspectiveCamera } from "three";
import { describe, expect, test } from "vitest";
import { distance } from "../../src/base/vector.ts";
import { holdUntil, pressButton, setUpPlayground } from "../../testing/browser.ts";
import { has } from "../../testing/needs.ts";
import { HERO } from "../hero.ts";
import { buildIsland } from "../level/island.ts";
import { addSky } from "./level.ts";
import { LOOP_FOOT, switchWallWalking } from "./loop.ts";
import { MOON, PLANET } from "./planets.ts";

const level = addSky(buildIsland());

/** `play` holds what a player would, and gives the hero's state in each frame. */
function visit(place: string, options = {}) {
  const world = createWorld();
  addLevel(world, level);
  const { position, yaw } = level.spawns.find(({ name }) => name === place);
  const hero = spawnCharacter(world, { ...HERO, position, yaw });
  const controls = createControls(world, hero, new PerspectiveCamera(), { devices: [], ...options });
  function play(seconds, held = {}) {
    controls.devices = [{ read: (intent) => Object.assign(intent, structuredClone(held)), dispose() {} }];
    return Array.from({ length: Math.round(60 * seconds) }, () => {
      applyControls(controls, 1 / 60);
      advanceWorld(world, 1 / 60);
      for (const event of world.events) switchWallWalking(world, event);
      updateCamera(controls, 1 / 60);
      return { ...structuredClone(hero.state), isHidden: controls.hidesCharacter };
    });
  }
  return { hero, play };
}

test("holding forward laps the planet on its path", () => {
  const states = visit("Planets").play(11, { forward: 1 });
  expect(Math.min(...states.map(({ up }) => up.y))).toBeLessThan(-0.99);
  expect(Math.max(...states.map(({ position }) => Math.abs(position.x - PLANET.centre.x)))).toBeLessThan(0.5);
  expect(new Set(states.map(({ support }) => support))).toEqual(new Set(["ground"]));
});

test.each([1.5, 1.75, 2])("after %f s on the path, a jump crosses to the moon", (seconds) => {
  const { hero, play } = visit("Planets");
  play(seconds, { forward: 1 });
  play(0.5);
  play(3, { buttons: { jump: true } });
  expect(distance(hero.state.position, MOON.centre)).toBeCloseTo(MOON.radius, 0);
});

test("one can swim across the ocean, and wade out", () => {
  const modes = visit("Planets", { yaw: 1.6 })
    .play(9, { forward: 1 })
    .map(({ mode }) => mode);
  expect(modes.filter((mode, i) => mode !== modes[i - 1])).toEqual(["walk", "swim", "walk"]);
});

test.each([0, Math.PI / 2])("at yaw %f, holding forward goes round the room with the hero in view", (yaw) => {
  const states = visit("Gravity room", { yaw }).play(17, { forward: 1 });
  const walls = states
    .filter(({ support }) => support === "ground")
    .map(({ groundNormal: { x, y, z } }) => [x, y, z].map((it) => Math.round(it) + 0).join());
  expect(new Set(walls).size).toBe(4);
  expect(states.some(({ isHidden }) => isHidden)).toBe(false);
});

test("holding forward runs the loop, and comes down beside its foot", () => {
  const states = visit("Loop").play(11, { forward: 1 });
  expect(Math.min(...states.map(({ up }) => up.y))).toBeLessThan(-0.99);
  expect(new Set(states.map(({ support }) => support))).toEqual(new Set(["ground"]));
  expect(states.at(-1).position).toMatchObject({
    x: expect.closeTo(LOOP_FOOT.x + 6, 0),
    y: expect.closeTo(LOOP_FOOT.y),
  });
});

describe.skipIf(!has("chromium"))("in a browser", () => {
  const open = setUpPlayground();

  test("keys walk under the planet and up a wall, the camera follows, and the island has its NPCs", async () => {
    const page = await open("?quality=low&npcs&gravity");
    await page.getByText(/^ready after/).waitFor({ state: "attached" });
    await pressButton(page, "Loop");
    await page.waitForFunction(() => playground.hero.settings.walksOnWalls);
    await pressButton(page, "Planets");
    await page.waitForFunction(() => !playground.hero.settings.walksOnWalls);
    await holdUntil(page, "w", () => playground.hero.state.up.y < -0.9);
    await page.waitForFunction(() => playground.stage.camera.matrixWorld.elements[5] < -0.5);

    await pressButton(page, "Gravity room");
    await holdUntil(page, "w", () => playground.hero.state.up.z === 1 && playground.hero.state.support === "ground");
    const outlines = await page.evaluate(
      () => playground.stage.scene.getObjectByName("gravity fields").children.length,
    );
    expect(outlines).toBe(1 + level.gravityFields.length);
  });
});
