import { addMesh, addMovingMesh } from "surefoot";
import { bakeNavigation, findPath, loadNavigation, saveNavigation } from "surefoot/npc";
import { expect, test } from "vitest";
import { sendAcross } from "../../../../testing/crowds.ts";
import { turn } from "../../../../testing/moving.ts";
import { at, worldOf } from "../../../../testing/navigation.ts";
import { box, floor, toMesh } from "../../../../testing/shapes.ts";

const [WEST, EAST] = [at(-7, 0, 0), at(7, 0, 0)];

/** A yard from z = -4 to `north`, with belts across it from x = -4 to 4. */
function yardWith(belts, { north = 4, top = 0.1 } = {}) {
  const world = worldOf([floor({ x: [-9, 9], z: [-4, north] })]);
  for (const [from, to, conveyor] of belts) {
    addMesh(world, { ...toMesh(box([-4, 0, from], [4, top, to])), surface: { conveyor } });
  }
  return world;
}

test.each([0.01, 0.1, 0.3])("a fast belt %f m high is gone round, and never touched", (top) => {
  const navigation = bakeNavigation(yardWith([[-2.5, 2.5, at(-8, 0, 0)]], { top }));
  const { result, track } = sendAcross(navigation, WEST, EAST, "walk");
  expect(result).toBe("arrived");
  expect(Math.max(...track.map(({ y }) => y))).toBeLessThan(0.005);
});

test.each([
  ["against it and faster than the body", at(-6, 0, 0), true],
  ["across it and faster than the body", at(0, 0, -6), true],
  ["against it and slow", at(-1, 0, 0), false],
  ["with it", at(6, 0, 0), false],
])("a path takes a long way round a belt that runs %s: %j, %s", (_, conveyor, goesRound) => {
  const navigation = bakeNavigation(yardWith([[-4, 25, conveyor]], { north: 28 }), { links: false });
  expect(findPath(navigation, WEST, EAST).length > 50).toBe(goesRound);
  expect(sendAcross(navigation, WEST, EAST).result).toBe("arrived");
});

test("of two belts side by side, each way takes its own, also after a save", () => {
  const world = yardWith([
    [-4, 0, at(6, 0, 0)],
    [0, 4, at(-6, 0, 0)],
  ]);
  const navigation = loadNavigation(world, saveNavigation(bakeNavigation(world)));
  const listSides = (from, to) => {
    const { result, track } = sendAcross(navigation, from, to);
    return [result, ...new Set(track.filter(({ x }) => Math.abs(x) < 4).map(({ z }) => Math.sign(z)))];
  };
  expect(listSides(at(-7, 0, 2), at(7, 0, 2))).toEqual(["arrived", -1]);
  expect(listSides(at(7, 0, -2), at(-7, 0, -2))).toEqual(["arrived", 1]);
});

test.each([at(-3, 0, 0), at(0, 0, 3)])(
  "a walker keeps to its line over a belt of %j that it must cross",
  (conveyor) => {
    const { result, track } = sendAcross(bakeNavigation(yardWith([[-4, 4, conveyor]])), WEST, EAST, "walk");
    expect(result).toBe("arrived");
    expect(Math.max(...track.map(({ z }) => Math.abs(z)))).toBeLessThan(0.6);
  },
);

test.each([2, 7])("a goal on a belt of %f m/s is arrived at", (speed) => {
  const navigation = bakeNavigation(yardWith([[-2, 2, at(speed, 0, 0)]]));
  expect(sendAcross(navigation, WEST, at(1, 0.1, 0.5)).result).toBe("arrived");
});

test("a belt on a moving mesh runs the way that the mesh is turned", () => {
  const world = yardWith([]);
  const belt = { ...toMesh(box([-4, 0, -2], [4, 0.1, 2])), surface: { conveyor: at(6, 0, 0) } };
  addMovingMesh(world, { ...belt, rotation: turn("y", Math.PI) });
  const navigation = bakeNavigation(world);
  expect(findPath(navigation, WEST, EAST).length).toBeGreaterThan(findPath(navigation, EAST, WEST).length + 1);
});
