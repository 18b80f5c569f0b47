import { describe, expect, test } from "vitest";
import { BOX_POSITIONS, boxGltf, bytesOf, objBox } from "../../../testing/level-files.ts";
import { play } from "../../../testing/moving.ts";
import { addLevel, castRay, createWorld, spawnCharacter } from "../../index.ts";
import { loadLevel } from "../index.ts";

const FLOOR = { name: "Floor", mesh: 0, translation: [0, -1, 0], scale: [20, 1, 20] };
const load = (...nodes) => loadLevel(bytesOf(boxGltf([...nodes, FLOOR])));

test.each([
  [[0, 0, 0], false],
  [[1e-5, 1e-5, 1e-5], false],
  [[0.001, 0.001, 0.001], false],
  [[0, 3, 0], false],
  [[1, 0, 1], true],
  [[0.01, 3, 0.01], true],
])("a mesh or trigger under a scale of %j is there: %s", async (scale, isThere) => {
  const level = await load({ scale, children: [1, 2] }, { name: "Rock", mesh: 0 }, { name: "Trigger", mesh: 0 });
  expect([level.parts.length - 1, level.triggers.length]).toEqual([Number(isThere), Number(isThere)]);
  expect([level.indices.length, level.positions.length]).toEqual([36, 24].map((it) => it * level.parts.length));
});

test("a spawn, and a trigger with a radius, need no size", async () => {
  const point = { translation: [1, 2, 3], scale: [0, 0, 0] };
  const level = await load({ ...point, name: "Spawn", mesh: 0 }, { ...point, name: "Trigger", extras: { radius: 2 } });
  const position = { x: 1, y: 2, z: 3 };
  expect(level).toMatchObject({ spawns: [{ position }], triggers: [{ position, radius: 2 }] });
});

describe("a level in map coordinates", () => {
  const [EAST, NORTH] = [500_000, 4_649_776];
  /** Each is a name, the middle of its base, and its size. The corridor is 0.9 m wide. */
  const BOXES = [
    ["Floor", [0, -1, 0], [20, 1, 6]],
    ["Wall", [0, 0, 0.2], [8, 3, 0.2]],
    ["Wall", [0, 0, 1.3], [8, 3, 0.2]],
    ["Shelf_oneway", [8, 0, -1.7], [1, 1, 0.3]],
    ["Trigger", [0, 0, 0.75], [1, 1, 0.3]],
  ].map(([name, [x, y, z], scale]) => ({ name, mesh: 0, translation: [EAST + x, y, NORTH + z], scale }));
  const cornerOf = ({ translation, scale }, unit) => translation.map((it, axis) => it + unit[axis] * scale[axis]);
  const obj = BOXES.map((it) => `o ${it.name}\n${objBox(cornerOf(it, [-0.5, 0, -0.5]), cornerOf(it, [0.5, 1, 0.5]))}`);

  test.each([
    ["OBJ", obj.join("")],
    ["glTF", boxGltf(BOXES)],
  ])("keeps its shape in %s, and can be walked", async (_, file) => {
    const level = await loadLevel(bytesOf(file));
    const world = createWorld();
    const { triggers } = addLevel(world, structuredClone(level));
    const gaps = [1, -1].map((z) => castRay(world, { x: EAST, y: 1, z: NORTH + 0.75 }, { x: 0, y: 0, z }).distance);
    expect([...gaps, triggers[0].halfSize.z]).toEqual([0.45, 0.45, 0.15].map((it) => expect.closeTo(it, 6)));
    expect([level.meshes[0].positions.constructor, level.warnings]).toEqual([Float64Array, []]);

    const hero = spawnCharacter(world, { position: { x: EAST - 5, y: 0, z: NORTH + 0.75 } });
    hero.input.move.x = 1;
    play(world, 2);
    expect(hero.state).toMatchObject({ support: "ground", position: { z: expect.closeTo(NORTH + 0.75) } });
    expect(hero.state.position.x).toBeGreaterThan(EAST + 4);
  });

  test("gets a warning if the file itself has lost its shape", async () => {
    const positions = BOX_POSITIONS.map((it, at) => 9 * it + (at % 3 === 2 ? NORTH : 0));
    const { warnings } = await loadLevel(bytesOf(boxGltf([{ name: "Town", mesh: 0 }], { positions })));
    expect(warnings).toContainEqual(expect.stringMatching(/"Town".*origin.*precision/));
  });

  test("but one near the origin stays in single precision", async () => {
    expect((await load()).positions).toBeInstanceOf(Float32Array);
  });
});
