import { addMesh, createWorld, spawnCharacter, stepWorld } from "surefoot";
import { expect, test } from "vitest";

const at = (x, y, z) => ({ x, y, z });

function run(count, options, ticks, setUp = () => {}) {
  const world = createWorld();
  addMesh(world, { positions: [-99, 0, -99, 99, 0, -99, 0, 0, 99] });
  for (let i = 0; i < count; i++) spawnCharacter(world, { position: at(0, 0, 0), ...options });
  const result = setUp(world);
  for (let tick = 0; tick < ticks; tick++) stepWorld(world);
  return result ?? world;
}

test("a heap too dense for each to feel all the others spreads evenly, and parts", () => {
  const places = run(150, {}, 420).characters.map(({ state }) => state.position);
  const mean = (axis) => places.reduce((sum, place) => sum + place[axis], 0) / places.length;
  expect(Math.hypot(mean("x"), mean("z"))).toBeLessThan(0.2);
  const gaps = places.flatMap((a, i) => places.slice(0, i).map((b) => Math.hypot(a.x - b.x, a.z - b.z)));
  expect(Math.min(...gaps)).toBeGreaterThan(0.65);
});

test("a heap on other layers does not hide the one who blocks", () => {
  const walker = run(300, { layers: 2, collidesWith: 1 }, 60, (world) => {
    const settings = { layers: 4, collidesWith: 1 | 4 };
    spawnCharacter(world, { position: at(0, 0, 0), ...settings });
    const own = spawnCharacter(world, { position: at(-2, 0, 0), ...settings });
    own.input.move.x = 1;
    return own;
  });
  expect(walker.state.position.x).toBeCloseTo(-0.7, 1);
});

test("one who falls fast from storeys above still lands on a head", () => {
  const faller = run(1, { canBeStoodOn: true }, 300, (world) => spawnCharacter(world, { position: at(0, 150, 0) }));
  expect(faller.state.position.y).toBeCloseTo(1.8, 1);
});
