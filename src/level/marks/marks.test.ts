import { expect, test } from "vitest";
import { boxGltf, bytesOf } from "../../../testing/level-files.ts";
import { loadLevel } from "../index.ts";

const FLOOR = { name: "Floor", mesh: 0, translation: [0, -1, 0], scale: [20, 1, 20] };
const load = (...nodes) => loadLevel(bytesOf(boxGltf([...nodes, FLOOR])));
const markedNames = (level) => level.spawns.filter((spawn) => spawn.marked).map((spawn) => spawn.name);

function roleOf({ parts, hidden }, name) {
  const isSolid = parts.some((part) => part.name === name);
  if (hidden.includes(name)) return isSolid ? "collision only" : "neither";
  return isSolid ? "ordinary" : "no collision";
}

test.each(
  Object.entries({
    ordinary: [
      "column",
      "Colonnade",
      "spawner_statue",
      "spawn_room_floor",
      "Wall-col",
      "protocol",
      "no_color",
      "Start",
    ],
    "collision only": [
      "Wall-colonly",
      "Wall-COLONLY.001",
      "a_convcolonly",
      "UCX_Wall_01",
      "Collider.002",
      "StairsCollision",
      "collision_stairs",
    ],
    "no collision": [
      "Grass_nocol",
      "grass-NoCol.003",
      "NoCollision",
      "vine no collide",
      "NOCOLLISION_fern",
      "fog_nonsolid",
    ],
    neither: ["Sketch-noimp", "Ground-navmesh", "Spawn", "PlayerStart.001", "spawn_point_2"],
  }).flatMap(([role, names]) => names.map((name) => [name, role])),
)("a mesh named %s is %s", async (name, role) => {
  expect(roleOf(await load({ name, mesh: 0 }), name)).toBe(role);
});

test.each([
  [{ collision: false }, "no collision"],
  [{ Collision: "False" }, "no collision"],
  [{ collide: 0 }, "no collision"],
  [{ collision: "none" }, "no collision"],
  [{ no_collision: 1 }, "no collision"],
  [{ noCollision: "0" }, "ordinary"],
  [{ collision: true }, "ordinary"],
  [{ collision: "only" }, "collision only"],
  [{ "Collision Only": "TRUE" }, "collision only"],
  [{ type: "collider" }, "collision only"],
  [{ spawn: 1 }, "neither"],
  [{ spawn: "false" }, "ordinary"],
  [{ spawn_rate: 3 }, "ordinary"],
  [{ collision_group: 1 }, "ordinary"],
  ["a note", "ordinary"],
])("a mesh with the properties %j is %s", async (extras, role) => {
  expect(roleOf(await load({ name: "Thing", mesh: 0, extras }), "Thing")).toBe(role);
});

test("children inherit a mark unless they have their own", async () => {
  const level = await load(
    { name: "Plants_nocol", children: [1, 2, 3] },
    { name: "Fern", mesh: 0 },
    { name: "Trunk-col", mesh: 0 },
    { name: "Stump", mesh: 0, extras: { collision: "yes" } },
  );
  expect(level.passable).toEqual(["Fern"]);
  expect(level.source.triangles).toBe(48);
});

test("an Unreal hull collides in place of its mesh", async () => {
  const level = await load({ name: "Rock", mesh: 0 }, { name: "UCX_Rock_01", mesh: 0 }, { name: "Rock2", mesh: 0 });
  expect(level).toMatchObject({ passable: ["Rock"], hidden: ["UCX_Rock_01"] });
});

test.each(["spawn", "SPAWN.001", "SpawnPoint", "player_spawn", "PlayerStart", "info_player_start", "Spawn Cellar"])(
  "an empty named %s is a spawn, placed and turned by its parent",
  async (name) => {
    const parent = { translation: [1, 2, 3], rotation: [0, Math.SQRT1_2, 0, Math.SQRT1_2], children: [1] };
    const { spawns } = await load(parent, { name, translation: [0, 0, 2] });
    const position = { x: expect.closeTo(3), y: 2, z: expect.closeTo(3) };
    expect(spawns).toEqual([{ name, position, yaw: expect.closeTo(Math.PI / 2), marked: true }]);
  },
);

test("the player's spawns come first, and folders and spawners are none", async () => {
  const level = await load(
    { name: "enemy_spawn" },
    { name: "Spawn Points", children: [2] },
    { name: "North" },
    { name: "Spawn", children: [4] },
    { name: "Spawn.001" },
    { name: "spawner" },
  );
  expect(markedNames(level)).toEqual(["North", "Spawn.001", "enemy_spawn"]);
});

test("a marker's child mesh is not solid, but a room named Spawn is", async () => {
  const withChild = (scale) => load({ name: "Spawn", children: [1] }, { name: "Shape", mesh: 0, scale });
  expect(roleOf(await withChild([1, 2, 1]), "Shape")).toBe("neither");
  const room = await withChild([9, 1, 9]);
  expect(roleOf(room, "Shape")).toBe("ordinary");
  expect(room.warnings[0]).toMatch(/"Spawn" is over 4 m/);
});
