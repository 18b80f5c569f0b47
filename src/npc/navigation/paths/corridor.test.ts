import {
  addMesh,
  applyImpulse,
  hashWorld,
  restoreWorld,
  saveWorld,
  spawnCharacter,
  stepWorld,
  teleportCharacter,
} from "surefoot";
import { bakeNavigation, updateNavigation } from "surefoot/npc";
import { expect, test } from "vitest";
import { at, terrace, twoRooms, worldOf } from "../../../../testing/navigation.ts";
import { createRandom } from "../../../../testing/random.ts";
import { box, floor, toMesh } from "../../../../testing/shapes.ts";
import { takeTrip } from "../../../../testing/trips.ts";
import { createCorridor, followCorridor, listCorridorPoints, setCorridor } from "./corridor.ts";
import { advancePathSearch, beginPathSearch, createPathSearch } from "./search.ts";
import { keepOnMesh } from "./track.ts";

function setOut(shapes, from, to) {
  const world = worldOf(shapes);
  const navigation = bakeNavigation(world);
  const character = spawnCharacter(world, { position: from });
  const search = createPathSearch();
  const corridor = createCorridor();
  beginPathSearch(navigation, search, from, to);
  advancePathSearch(navigation, search);
  setCorridor(corridor, search);
  function run(ticks, followed = corridor, until = () => false) {
    for (let tick = 0; tick < ticks && !until(); tick++) {
      followCorridor(navigation, followed, character);
      stepWorld(world);
    }
    return followed.status;
  }
  return { world, navigation, character, corridor, run };
}

test.each([10, 60])("P21: at 6 m/s and %i Hz it keeps to an L with no walls, and stops at the goal", (tickRate) => {
  const world = worldOf([floor({ x: [-0.75, 5.75], z: [-0.75, 0.75] }), floor({ x: [4.25, 5.75], z: [0.75, 5.75] })], {
    tickRate,
  });
  const { outcome, track } = takeTrip(bakeNavigation(world, { speed: 6 }), at(0, 0, 0), at(5, 0, 5), 6);
  expect(outcome).toBe("arrived");
  expect(track.filter(({ x, z }) => x > 5.75 || z < -0.75 || z > 5.001 || (x < 4.25 && z > 0.75))).toEqual([]);
  expect(Math.hypot(track.at(-1).x - 5, track.at(-1).z - 5)).toBeLessThan(0.05);
  expect(track.length / tickRate).toBeLessThan(2.6);
});

test("a target hard against a wall or a ledge is reached, not just the mesh beside it", () => {
  const navigation = bakeNavigation(worldOf(twoRooms(1)));
  for (const to of [at(3, 0, -0.47), at(5.95, 0, -3)]) {
    const { x, z } = takeTrip(navigation, at(0, 0, -3), to).track.at(-1);
    expect(Math.hypot(x - to.x, z - to.z)).toBeLessThan(0.05);
  }
});

test("it stops in time on ice", () => {
  const world = worldOf([]);
  addMesh(world, { ...toMesh(floor({ x: [-3, 3], z: [-3, 20] })), surface: { friction: 0.05 } });
  const { outcome, track } = takeTrip(bakeNavigation(world), at(0, 0, 0), at(0, 0, 15));
  expect([outcome, Math.max(...track.map(({ z }) => z)) < 15.01]).toEqual(["arrived", true]);
});

test("a body that is shoved about goes on from where it is", () => {
  const random = createRandom("shoves");
  const { world, character, run } = setOut(twoRooms(1.2), at(-3, 0, -3), at(-3, 0, 3));
  for (let shove = 0; shove < 12; shove++) {
    applyImpulse(world, character, at(random(-6, 6), 0, random(-6, 0)), { stunTime: 0.15 });
    expect(run(15)).toBe("walking");
  }
  expect(run(300)).toBe("arrived");
});

test("a body that is put far from its path is lost, and stands still", () => {
  const { world, character, run } = setOut(terrace(3), at(0, 3, 3), at(2, 3, 5));
  teleportCharacter(world, character, at(0, 0, -2));
  expect([run(2), character.input.move]).toEqual(["lost", at(0, 0, 0)]);
});

test("a rebuild loses a walker, but lets a jumper land first", () => {
  const { world, navigation, character, corridor, run } = setOut(terrace(1), at(0, 0, -2), at(0, 1, 5));
  run(300, corridor, () => character.state.support === "air");
  addMesh(world, toMesh(box([1, 0, -3], [2, 3, -2])));
  updateNavigation(navigation);
  expect(run(1)).toBe("crossing");
  expect(run(120)).toBe("lost");
  expect(character.state.position.y).toBeCloseTo(1, 1);
});

test("a corridor goes through JSON at any moment, and carries on with the same bits", () => {
  for (const ticks of [10, 55, 70]) {
    const { world, corridor, run } = setOut(terrace(1), at(-2, 0, -2), at(2, 1, 5));
    run(ticks);
    const [saved, copy] = [saveWorld(world), JSON.parse(JSON.stringify(corridor))];
    const play = (followed) => [run(200, followed), hashWorld(world)];
    const first = play(corridor);
    restoreWorld(world, saved);
    expect(play(copy)).toEqual(["arrived", first[1]]);
  }
});

test("the points ahead run from the body to the goal", () => {
  const { navigation, character, corridor } = setOut(twoRooms(1.2), at(-3, 0, -3), at(-3, 0, 3));
  const points = listCorridorPoints(navigation, corridor, character.state.position);
  expect([points[0], points.at(-1)].map(({ z }) => Math.round(z))).toEqual([-3, 3]);
  expect(points.slice(1, -1).every(({ x }) => Math.abs(x) < 0.8)).toBe(true);
});

test("input that is bent towards a ledge is kept on the mesh", () => {
  const { world, navigation, character, corridor } = setOut(
    [floor({ x: [-1, 1], z: [0, 30] })],
    at(0, 0, 1),
    at(0, 0, 29),
  );
  for (let tick = 0; tick < 400; tick++) {
    followCorridor(navigation, corridor, character, { speed: 2 });
    character.input.move.x += 0.4;
    keepOnMesh(navigation, corridor, character);
    stepWorld(world);
    expect(character.state.support).toBe("ground");
  }
  expect(character.state.position.z).toBeGreaterThan(10);
});
