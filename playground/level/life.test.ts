import {
  addLevel,
  createWorld,
  findCrate,
  findMesh,
  getMeshPose,
  listCrates,
  spawnCharacter,
  stepWorld,
} from "surefoot";
import { expect, test } from "vitest";
import { HERO } from "../hero.ts";
import { buildIsland } from "./island.ts";
import { startIslandLife } from "./life.ts";
import { DOOR_SHUT } from "./shed.ts";

const island = structuredClone(buildIsland());

function enter(x, y, z) {
  const world = createWorld();
  const life = startIslandLife(world, addLevel(world, island));
  const hero = spawnCharacter(world, { ...HERO, position: { x, y, z } });
  const seen = new Set();
  function runUntil(isDone, move = {}) {
    Object.assign(hero.input.move, { x: 0, y: 0, z: 0 }, move);
    for (let tick = 0; tick < 900 && !isDone(hero.state.position); tick++) {
      stepWorld(world);
      for (const { type } of world.events) seen.add(type);
    }
    expect(isDone(hero.state.position), `${isDone} at ${JSON.stringify(hero.state.position)}`).toBe(true);
  }
  return { world, life, hero, state: hero.state, seen, runUntil };
}

test("the lift and the shuttle lead to the far tower", () => {
  const { world, state, runUntil } = enter(-5.2, 0.2, 22.75);
  runUntil(({ y }) => y > 3.999);
  runUntil(({ z }) => z > 25.2, { z: 1 });
  runUntil(() => world.tick === 8.5 * 60);
  runUntil(({ x }) => x > -2.7, { x: 1 });
  runUntil(({ x }) => x > 2.2);
  runUntil(({ x }) => x > 5, { x: 1 });
  expect(state.position.y).toBeCloseTo(4, 1);
});

test("the crusher crushes", () => {
  const { seen, runUntil } = enter(0, 0, 20);
  runUntil(() => seen.has("crushed"));
});

test("the door opens for a visitor, and shuts again", () => {
  const { world, life, runUntil } = enter(17, 0.02, 4);
  runUntil(({ x }) => x > 26.2, { x: 1 });
  runUntil(() => getMeshPose(world, life.door).position.z === DOOR_SHUT.z);
  runUntil(({ x }) => x < 20, { x: -1 });
});

test("a seat of the wheel takes a sitter to the top", () => {
  const { hero, state, runUntil } = enter(20, 0.02, -0.8);
  runUntil(() => state.groundMesh !== 0 && state.position.y > 0.1, { z: -1 });
  hero.input.sit = true;
  runUntil(({ y }) => y > 6);
  expect(state.mode).toBe("sit");
});

test("a crate pushed on to the plate runs the lift, which leads to the lookout", () => {
  const { runUntil } = enter(12, 0, -13.5);
  runUntil(({ x }) => x > 17.5, { x: 1 });
  runUntil(({ z }) => z > -12.4, { z: 1 });
  runUntil(({ x }) => x > 20, { x: 1 });
  runUntil(({ z }) => z < -12.8, { x: 1, z: -0.4 });
  runUntil(({ x }) => x > 21.5, { x: 1 });
  runUntil(({ y }) => y > 3.999);
  runUntil(({ x, y }) => x > 24 && y > 3.9, { x: 1 });
});

test("a crate pushed off the dock lands on another", () => {
  const { world, runUntil } = enter(9.5, 1.02, -17.5);
  const [top, bottom] = ["crate on the dock", "crate by the dock"].map((key) => findCrate(world, key).state);
  runUntil(() => top.position.x > 13, { x: 1 });
  runUntil(() => top.isAsleep);
  expect(top.position.y - bottom.position.y).toBeCloseTo(1, 1);
  expect(top.position.x).toBeCloseTo(bottom.position.x, 0);
});

test("the crate in the nook is pulled out", () => {
  const { world, hero, runUntil } = enter(17, 0, -16.9);
  hero.input.pull = true;
  runUntil(() => findCrate(world, "crate to pull").state.position.z > -16, { z: 1 });
});

test("the cart takes a driver and a passenger, and no third, and a second press gets off", () => {
  const { world, life, hero, state, runUntil } = enter(-19.5, 0.02, 13.6);
  const others = [15.5, 13].map((z) => spawnCharacter(world, { ...HERO, position: { x: -18, y: 0.02, z } }));
  const players = [hero, ...others];
  for (const { input } of players) input.sit = true;
  runUntil(({ x }) => x > -8, { x: 1 });
  expect(life.cart.state.driver).toBe(hero.id);
  expect(players.map((it) => it.state.groundCharacter)).toEqual([life.cart.id, life.cart.id, 0]);

  hero.input.sit = false;
  runUntil(() => life.cart.state.speed === 0);
  hero.input.sit = true;
  runUntil(({ y }) => state.hold === "free" && y < 0.1);
  expect(others[0].state.hold).toBe("attached");
});

test("a bench is within reach of its spawn", () => {
  const { x, y, z } = island.spawns.find(({ name }) => name === "Benches").position;
  const { world, hero, state, runUntil } = enter(x, y, z);
  runUntil(() => world.tick === 2);
  hero.input.sit = true;
  runUntil(() => state.mode === "sit");
});

test("stopping leaves nothing behind", () => {
  const { world, life, hero } = enter(0, 0.02, 6);
  life.stop();
  expect([world.characters, listCrates(world), findMesh(world, "yard lift")]).toEqual([[hero], [], null]);
});

test("the conveyor carries a body to the bounce pad", () => {
  const { seen, runUntil } = enter(-16.8, 0.16, 1);
  runUntil(({ y }) => y > 3);
  expect(seen).toContain("bounce");
});

test("one-way floors are jumped up through", () => {
  const { hero, state, runUntil } = enter(-21.5, 0, -10);
  hero.input.jump = true;
  runUntil(({ y }) => y > 0.9 && state.support === "ground");
});

test("the crawlspace needs a crouch", () => {
  const { world, hero, state, runUntil } = enter(23.2, 0, 7.2);
  runUntil(() => world.tick === 60, { z: 1 });
  expect(state.position.z).toBeLessThan(8);
  hero.input.crouch = true;
  runUntil(({ y, z }) => z > 12.5 && y < 0.1, { z: 1 });
});

test("the pool is swum across and left by its ladder", () => {
  const { state, runUntil } = enter(19, 0.02, 14.5);
  runUntil(() => state.mode === "swim", { z: 1 });
  runUntil(({ y, z }) => z > 26.2 && y >= 0, { z: 1 });
});

test("a mantle, a jump and a ladder lead up the tower", () => {
  const { hero, state, seen, runUntil } = enter(-10, 0, 23);
  hero.input.jump = true;
  runUntil(({ y }) => y > 1.7 && state.support === "ground", { x: -1 });
  hero.input.jump = false;
  runUntil(({ x }) => x < -13.6, { x: -1 });
  hero.input.jump = true;
  runUntil(({ y }) => y > 4.9 && state.support === "ground", { x: -1 });
  expect(seen).toContain("mantle");
});
