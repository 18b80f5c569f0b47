import { removeCharacter, spawnCharacter, stepWorld } from "surefoot";
import { bakeNavigation, createCrowd, findPath, findRandomPoint, sendNpcTo, spawnNpc, stepCrowd } from "surefoot/npc";
import { expect, test } from "vitest";
import { listSurvivors } from "../../testing/memory.ts";
import { at, terrace, twoRooms, worldOf } from "../../testing/navigation.ts";

function run(crowd, ticks) {
  for (let tick = 0; tick < ticks; tick++) {
    stepCrowd(crowd);
    stepWorld(crowd.world);
  }
}

test("nothing keeps a dropped crowd, its world or its navigation alive", async () => {
  const survivors = await listSurvivors(() => {
    const world = worldOf(twoRooms(1.2));
    const navigation = bakeNavigation(world);
    const crowd = createCrowd(world, navigation);
    const player = spawnCharacter(world, { position: at(3, 0, -3) });
    spawnNpc(crowd, { position: at(3, 0, -5), behaviour: "aggressive" });
    for (let i = 0; i < 12; i++) {
      const side = i % 2 ? 1 : -1;
      sendNpcTo(crowd, spawnNpc(crowd, { position: at((i >> 1) - 3, 0, 2 * side) }), at(0, 0, -4 * side));
    }
    run(crowd, 150);
    findPath(navigation, at(-3, 0, -4), at(-3, 0, 4), { character: player });
    findRandomPoint(navigation, at(0, 0, 3), { seed: 1 });
    const parts = [...world.characters, ...navigation.mesh.polygons];
    return { world, navigation, crowd, ...Object.fromEntries(parts.entries()) };
  });
  expect(survivors).toEqual([]);
});

test("navigation that lives on does not keep the character that it last found a path for", async () => {
  const navigation = bakeNavigation(worldOf(terrace(1)));
  const survivors = await listSurvivors(() => {
    const character = spawnCharacter(navigation.world);
    findPath(navigation, at(0, 0, -2), at(0, 1, 4), { character });
    removeCharacter(navigation.world, character);
    return { character };
  });
  expect([survivors, findPath(navigation, at(0, 0, -2), at(0, 1, 4)).status]).toEqual([[], "complete"]);
});
