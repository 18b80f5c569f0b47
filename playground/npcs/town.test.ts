import { addLevel, createWorld, spawnCharacter, stepWorld } from "surefoot";
import { bakeNavigation } from "surefoot/npc";
import { expect, test } from "vitest";
import { HERO } from "../hero.ts";
import { buildIsland } from "../level/island.ts";
import { startIslandLife } from "../level/life.ts";
import { startTown } from "./town.ts";

test("while the hero stands at the start, the guard keeps up its round and the fast zombie comes", () => {
  const world = createWorld();
  const island = buildIsland();
  const [{ position }] = island.spawns;
  const hero = spawnCharacter(world, { ...HERO, position });
  startIslandLife(world, addLevel(world, island));
  const town = startTown(world, bakeNavigation(world), position);
  const [, guard, , fast] = town.cast.map(({ npc }) => npc);
  const mishaps = [];
  let caughtAt = Infinity;
  let stillTicks = 0;
  while (world.tick < 90 * world.tickRate) {
    stepWorld(world);
    stillTicks = guard.character.state.smoothSpeed < 0.15 ? stillTicks + 1 : 0;
    if (stillTicks === 3 * world.tickRate) mishaps.push("the guard stuck");
    for (const event of world.events) {
      if (["bounce", "crushed", "npcRescued"].includes(event.type)) mishaps.push(event.type);
      if (event.type === "npcCaught" && event.character === fast.character && event.target === hero) {
        caughtAt = Math.min(caughtAt, world.tick / world.tickRate);
      }
    }
  }
  expect(mishaps).toEqual([]);
  expect(caughtAt).toBeLessThan(60);
});
