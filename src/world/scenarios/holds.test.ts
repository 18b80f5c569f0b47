import { expect, test } from "vitest";
import { at, play, slab, turn, typesOf } from "../../../testing/moving.ts";
import { floor, toMesh } from "../../../testing/shapes.ts";
import {
  addMesh,
  addPlatform,
  attachCharacter,
  createWorld,
  detachCharacter,
  freezeCharacter,
  removeMesh,
  restoreWorld,
  saveWorld,
  spawnCharacter,
  unfreezeCharacter,
} from "../../index.ts";

function carousel() {
  const world = createWorld();
  addMesh(world, toMesh(floor()));
  const mesh = addPlatform(world, {
    ...slab(0.5),
    poseAt(seconds, pose) {
      pose.rotation = turn("y", (seconds * Math.PI) / 2);
    },
  });
  const hero = spawnCharacter(world, { position: at(5, 5, 0) });
  return { world, mesh, hero, state: hero.state };
}

test("C12: attached, frozen and unplaced bodies make no move of their own and raise no edge", () => {
  const world = createWorld();
  const ground = addMesh(world, toMesh(floor()));
  const [attached, frozen] = [0, 3].map((x) => spawnCharacter(world, { position: at(x, 5, 0) }));
  spawnCharacter(world, { position: null }).state.position.y = 5;
  attachCharacter(world, attached, ground);
  freezeCharacter(world, frozen);
  for (const { input } of world.characters) Object.assign(input, { jump: true, move: at(1, 0, 0) });
  expect(play(world, 1)).toEqual([]);
  expect(world.characters.map(({ state }) => state.position)).toEqual([at(0, 5, 0), at(3, 5, 0), at(0, 5, 0)]);
  unfreezeCharacter(world, frozen);
  expect(typesOf(play(world, 1))).toEqual(["land"]);
});

test("a seat carries and turns its sitter, survives a restore, and hands over its velocity", () => {
  const { world, mesh, hero, state } = carousel();
  attachCharacter(world, hero, mesh, { position: at(0, 3, 2), yaw: 0 });
  restoreWorld(world, saveWorld(world));
  play(world, 1);
  expect(state.position).toEqual(at(expect.closeTo(2), 3, expect.closeTo(0)));
  expect(state.yaw).toBeCloseTo(Math.PI / 2);
  detachCharacter(world, hero);
  expect(state.velocity.z).toBeCloseTo(-Math.PI, 2);
  expect(typesOf(play(world, 1))).toEqual(["land"]);
});

test("a sitter can get off at a given place", () => {
  const { world, mesh, hero, state } = carousel();
  attachCharacter(world, hero, mesh);
  play(world, 0.5);
  detachCharacter(world, hero, { position: at(9, 0, 9) });
  play(world, 0.5);
  expect(state.position).toEqual(at(9, expect.closeTo(0), 9));
});

test("a sitter falls when its seat is removed", () => {
  const { world, mesh, hero, state } = carousel();
  attachCharacter(world, hero, mesh);
  removeMesh(world, mesh);
  expect(typesOf(play(world, 1))).toEqual(["land"]);
  expect(state.hold).toBe("free");
  expect(() => attachCharacter(world, hero, mesh)).toThrow(/not in this world/);
});
