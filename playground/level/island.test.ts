import { addLevel, castRay, createWorld, findFloor, overlapCapsule, spawnCharacter, stepWorld } from "surefoot";
import { expect, test } from "vitest";
import { DOORWAYS, ROOMS } from "./cottage.ts";
import { buildIsland } from "./island.ts";

const island = buildIsland();

function createIslandWorld() {
  const world = createWorld();
  addLevel(world, island);
  return world;
}

function middleOf({ min, max }) {
  return { x: (min.x + max.x) / 2, y: (min.y + max.y) / 2, z: (min.z + max.z) / 2 };
}

function walkThrough(world, hero, stops) {
  for (const [x, z] of stops) {
    for (let tick = 0; tick < 600; tick++) {
      const { position } = hero.state;
      Object.assign(hero.input.move, { x: 2 * (x - position.x), z: 2 * (z - position.z) });
      if (Math.hypot(hero.input.move.x, hero.input.move.z) < 0.1) break;
      stepWorld(world);
    }
  }
}

test.each(island.spawns)("$name is on the floor, with room to stand", ({ position }) => {
  const world = createIslandWorld();
  const feet = { ...position, y: position.y + 0.01 };

  expect(findFloor(world, feet).point.y).toBeCloseTo(position.y, 3);
  expect(overlapCapsule(world, feet, { radius: 0.35, height: 1.8 })).toBeNull();
});

test("one can walk from the start down to the cellar and out again", () => {
  const world = createIslandWorld();
  const hero = spawnCharacter(world, { position: island.spawns[0].position });
  const wayDown = [
    [0, 0],
    [0, -10.7],
    [-2.9, -10.7],
    [-2.9, -17],
    [0, -17],
  ];

  walkThrough(world, hero, wayDown);
  expect(hero.state.position.y).toBeCloseTo(ROOMS.cellar.min.y, 1);

  walkThrough(world, hero, wayDown.toReversed());
  expect(hero.state.position.z).toBeCloseTo(0, 0);
});

test.each(Object.keys(ROOMS))("the %s is sealed but for its doorways", (name) => {
  const world = createIslandWorld();
  const air = [ROOMS[name], ...Object.values(DOORWAYS).map(({ opening }) => opening)];
  const holds = ({ min, max }, point) =>
    ["x", "y", "z"].every((a) => point[a] > min[a] - 0.02 && point[a] < max[a] + 0.02);
  const origin = middleOf(ROOMS[name]);

  for (let ray = 0; ray < 500; ray++) {
    const y = (ray + 0.5) / 250 - 1;
    const direction = {
      x: Math.sqrt(1 - y * y) * Math.cos(ray * 2.4),
      y,
      z: Math.sqrt(1 - y * y) * Math.sin(ray * 2.4),
    };
    const along = (metres) => ({
      x: origin.x + direction.x * metres,
      y: origin.y + y * metres,
      z: origin.z + direction.z * metres,
    });
    let inside = 0;
    while (holds(ROOMS[name], along(inside))) inside += 0.01;
    const isStopped = castRay(world, origin, direction, { maxDistance: inside }) !== null;
    expect(isStopped || air.some((box) => holds(box, along(inside))), `ray ${ray}`).toBe(true);
  }
});

test("the doorways are open", () => {
  const world = createIslandWorld();
  const origin = { ...middleOf(DOORWAYS.frontDoor.opening), z: 0 };

  expect(castRay(world, origin, { x: 0, y: 0, z: -1 }).point.z).toBeCloseTo(ROOMS.hall.min.z, 3);
});
