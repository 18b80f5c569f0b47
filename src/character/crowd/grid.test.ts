import { addMesh, createWorld, defineFeature, freezeCharacter, spawnCharacter, stepWorld } from "surefoot";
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

test.each([at(0, 1, 0), at(1, 0, 0)])("a short one who falls fast at 20 Hz lands on a head, with up %o", (up) => {
  for (let height = 100; height < 102; height += 0.4) {
    const world = createWorld({ tickRate: 20, up });
    freezeCharacter(world, spawnCharacter(world, { position: at(0, 0, 0), canBeStoodOn: true, height: 1 }));
    const { state } = spawnCharacter(world, { position: at(up.x * height, up.y * height, 0), height: 1 });
    for (let tick = 0; tick < 120; tick++) stepWorld(world);
    expect(state.position.x + state.position.y).toBeCloseTo(1, 1);
  }
});

const ability = (start) => [defineFeature({ name: "ability", version: 1, start })];

test("one whom a feature hurls down within a tick lands on a head", () => {
  const world = createWorld({ tickRate: 20 });
  freezeCharacter(world, spawnCharacter(world, { position: at(0, 0, 0), canBeStoodOn: true }));
  const features = ability(({ character }) => (character.state.velocity.y = -50));
  const { state } = spawnCharacter(world, { position: at(0, 3.8, 0), features });
  stepWorld(world);
  expect(state.position.y).toBeCloseTo(1.8, 1);
});

test("one whom a feature makes a giant does not grow into someone high above", () => {
  const features = ability(({ character }) => (character.state.height = 8));
  const world = run(1, { features }, 1, (world) => {
    freezeCharacter(world, spawnCharacter(world, { position: at(0, 5, 0) }));
  });
  expect(world.characters[0].state.height).toBe(1.8);
});
