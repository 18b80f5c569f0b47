import { addMesh, attachCharacter, createWorld, detachCharacter, spawnCharacter, stepWorld } from "surefoot";
import { bakeNavigation, createCrowd, sendNpcTo, spawnNpc, stepCrowd } from "surefoot/npc";
import { expect, test } from "vitest";
import { SADDLE } from "../../testing/mounts.ts";
import { at, block } from "../../testing/moving.ts";
import { distance } from "../base/vector.ts";

const GOAL = at(6, 0, 0);

/** A wall lies between the NPC and the goal. */
function buildYard() {
  const world = createWorld();
  addMesh(world, block([-10, -1, -10], [10, 0, 10]));
  addMesh(world, block([2, 0, -3], [3, 4, 3]));
  const crowd = createCrowd(world, bakeNavigation(world));
  const types = [];
  function run(ticks) {
    for (let tick = 0; tick < ticks; tick++) {
      stepCrowd(crowd);
      stepWorld(world);
      types.push(...world.events.map(({ type }) => type));
    }
  }
  return { world, crowd, run, types, npc: spawnNpc(crowd), other: spawnCharacter(world, { position: at(-2, 0, 0) }) };
}

test("an NPC carries a passenger to its goal", () => {
  const { world, crowd, run, types, npc, other } = buildYard();
  attachCharacter(world, other, npc.character, { position: SADDLE });
  sendNpcTo(crowd, npc, GOAL);
  run(400);
  expect(types).toContain("npcArrived");
  expect(distance(other.state.position, at(6, SADDLE.y, 0))).toBeLessThan(0.6);
});

test("a driver overrules an NPC mount, which is not rescued meanwhile, and goes on afterwards", () => {
  const { world, crowd, run, types, npc, other } = buildYard();
  sendNpcTo(crowd, npc, GOAL);
  attachCharacter(world, other, npc.character, { position: SADDLE, drives: true });
  const { teleports } = npc.character.state;
  run(1200);
  expect([distance(npc.character.state.position, at(0, 0, 0)) < 0.01, npc.character.state.teleports]).toEqual([
    true,
    teleports,
  ]);
  detachCharacter(world, other);
  run(500);
  expect(types).toContain("npcArrived");
});

test("an NPC drives a mount round a wall", () => {
  const { world, crowd, run, types, npc, other } = buildYard();
  attachCharacter(world, npc.character, other, { position: at(0, 1.1, 0), drives: true });
  sendNpcTo(crowd, npc, GOAL);
  run(600);
  expect(types).toContain("npcArrived");
  expect(distance(other.state.position, GOAL)).toBeLessThan(0.6);
});

test("a driver that is stuck gives up", () => {
  const { world, crowd, run, npc, other } = buildYard();
  crowd.navigation.follows = false;
  addMesh(world, block([0, 0, -10], [1, 4, 10]));
  attachCharacter(world, npc.character, other, { position: at(0, 1.1, 0), drives: true });
  sendNpcTo(crowd, npc, GOAL);
  run(900);
  expect(npc.state.result).toBe("blocked");
});

test("two drivers that meet head-on pass each other", () => {
  const { world, crowd, run } = buildYard();
  const drivers = [-1, 1].map((side) => {
    const driver = spawnNpc(crowd, { position: at(-7, 0, 4 * side) });
    const mount = spawnCharacter(world, { position: at(-5, 0, 4 * side) });
    attachCharacter(world, driver.character, mount, { position: at(0, 1.1, 0), drives: true });
    sendNpcTo(crowd, driver, at(-5, 0, -6 * side));
    return driver;
  });
  run(600);
  expect(drivers.map(({ state }) => state.result)).toEqual(["arrived", "arrived"]);
});
