import { addLevel, createWorld, isLoaded, spawnCharacter, stepWorld, teleportCharacter } from "surefoot";
import { bakeNavigation, findPath } from "surefoot/npc";
import { expect, test } from "vitest";
import { listSurvivors } from "../../testing/memory.ts";
import { buildChunk } from "./chunk.ts";
import { buildLandscape } from "./level.ts";
import { startStreamer } from "./streamer.ts";
import { findHeight } from "./terrain.ts";

const level = buildLandscape();

/** A chunk takes half a second of the game to come. */
function openLandscape() {
  const world = createWorld();
  const asked = [];
  addLevel(world, level);
  const hero = spawnCharacter(world, level.spawns[0]);
  const streamer = startStreamer(world, { range: 10, request: (place) => asked.push(place), show: () => () => {} });
  function run(ticks) {
    for (let tick = 1; tick <= ticks; tick++) {
      streamer.follow(hero.state.position);
      if (tick % 30 === 0 && asked.length > 0) streamer.receive(buildChunk(asked.shift()));
      stepWorld(world);
    }
  }
  return { world, hero, streamer, run };
}

test("the hero waits at each place until its ground comes, and then stands on it", () => {
  const { world, hero, streamer, run } = openLandscape();
  for (const { name, position } of level.spawns.slice(1)) {
    teleportCharacter(world, hero, position);
    run(29);
    expect(hero.state.position, name).toEqual(position);
    run(120);
    expect([hero.state.support, hero.state.position.y > position.y - 1], name).toEqual(["ground", true]);
    expect(streamer.loaded.size).toBeLessThan(5);
  }
  streamer.stop();
  expect([world.meshes.size, isLoaded(world, { x: 900, y: 0, z: 0 })]).toEqual([1, true]);
});

test("NPCs can walk off the paving, and their navigation lets go of a chunk that has gone", async () => {
  const { world, hero, run } = openLandscape();
  run(30);
  const bounds = { min: { x: -9, y: 0, z: -9 }, max: { x: 17, y: 99, z: 8 } };
  const navigation = bakeNavigation(world, { bounds, links: false });
  const findWay = () => findPath(navigation, level.spawns[0].position, { x: 15, y: findHeight(15, 0), z: 0 }).status;
  expect(findWay()).toBe("complete");
  const survivors = await listSurvivors(() => {
    const ground = [...world.meshes.values()].find(({ name }) => name === "ground");
    teleportCharacter(world, hero, level.spawns.at(-1).position);
    run(150);
    expect(findWay()).toBe("offMesh");
    return { ground, shape: ground.shape };
  });
  expect(survivors).toEqual([]);
});
