import * as s from "surefoot";
import { expect, test } from "vitest";
import { block, play, slab } from "../../../testing/moving.ts";

/** Lets a hero fall out, and expects one rescue that lasts. Returns where it then stands. */
function fallOut(world, hero) {
  const falls = play(world, 8, () => {
    if (hero.state.position.y < -1) hero.input.move.z = 0;
  }).filter(({ type }) => type === "fellOut");
  expect(falls).toMatchObject([{ rescued: true }]);
  expect(hero.state.support).toBe("ground");
  return hero.state;
}

function addFerry(world) {
  return s.addPlatform(world, {
    ...slab(),
    poseAt: (seconds, { position }) => void Object.assign(position, { x: 3 * seconds }),
  });
}

test("one who began on a platform is put back on it, wherever it has got to", () => {
  const world = s.createWorld();
  s.addMesh(world, block([-6, -1, -2], [-3, 0, 2]));
  const ferry = addFerry(world);
  const hero = s.spawnCharacter(world, { rescue: true });
  hero.input.move.z = 1;
  play(world, 1);
  s.restoreWorld(world, s.saveWorld(world));
  expect(fallOut(world, hero).groundMesh).toBe(ferry.id);
});

test.each(["still", "moving"])("one whose %s floor has gone is put on the nearest that is left", (kind) => {
  const world = s.createWorld();
  const near = s.addMesh(world, block([-60, -5, -30], [-8, 0, 30]));
  s.addMesh(world, block([50, -5, -2], [54, 0, 2]));
  const tile = kind === "still" ? s.addMesh(world, slab()) : addFerry(world);
  const hero = s.spawnCharacter(world, { rescue: true });
  play(world, 0.5);
  s.removeMesh(world, tile);
  const { groundMesh, position } = fallOut(world, hero);
  expect(groundMesh).toBe(near.id);
  expect(position.y).toBeCloseTo(0);
  expect(position.x).toBeGreaterThan(-10);
});

test("one who is spawned over nothing is put on a floor", () => {
  const world = s.createWorld();
  s.addMesh(world, block([5, -1, -2], [9, 0, 2]));
  expect(fallOut(world, s.spawnCharacter(world, { rescue: true })).position.y).toBeCloseTo(0);
});

test("with no floor anywhere, it is not rescued", () => {
  const world = s.createWorld();
  s.addMesh(world, { positions: [5, 0, 0, 5, 3, 0, 5, 0, 3] });
  s.spawnCharacter(world, { rescue: true });
  expect(play(world, 8)).toMatchObject([{ type: "fellOut", rescued: false }]);
});

test("one whom a conveyor takes over the edge is put back before it", () => {
  const world = s.createWorld();
  const land = s.addMesh(world, block([-2, -1, -2], [2, 0, 1]));
  s.addMesh(world, { ...block([-2, -1, 1], [2, 0, 6]), surface: { conveyor: { x: 0, y: 0, z: 3 } } });
  const hero = s.spawnCharacter(world, { rescue: true });
  hero.input.move.z = 1;
  expect(fallOut(world, hero).groundMesh).toBe(land.id);
});

test("a floor that runs on under a block is no refuge there", () => {
  const world = s.createWorld();
  s.addMesh(world, block([3, -1, -9], [20, 0, 9]));
  s.addMesh(world, block([3, 0, -9], [12, 6, 9]));
  const { x, y } = fallOut(world, s.spawnCharacter(world, { rescue: true })).position;
  expect(x > 12 || y > 5.9).toBe(true);
});
