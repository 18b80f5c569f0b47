import { expect, test } from "vitest";
import { createRandom } from "../../../testing/random.ts";
import { at, doorAtX, house, roomAt, roomGrid, volume } from "../../../testing/rooms.ts";
import { toMesh } from "../../../testing/shapes.ts";
import { addCells, addMesh, castRay, createWorld, findVisibleCells, setPortalOpen } from "../../index.ts";

function worldOf(rooms = house()) {
  const world = createWorld();
  addCells(world, rooms);
  return world;
}

const seenFrom = (world, cell, eye, planes) => [...findVisibleCells(world, { cell, eye, planes })];
const facing = (x, eye) => [{ normal: at(x), constant: -x * eye.x }];

test("each opening narrows the view", () => {
  const world = worldOf();
  expect(seenFrom(world, "hall", at(4, 1.5), facing(-1, at(4)))).toEqual(["hall", "porch", null]);
  expect(seenFrom(world, "hall", at(3, 1.5, 2.5), facing(-1, at(3)))).toEqual(["hall", "porch"]);
  expect(seenFrom(world, "hall", at(4, 1.5), facing(1, at(4)))).toEqual(["hall", "cellar"]);
});

test("an eye on the sill sees both rooms whichever way it looks, unless the door is closed", () => {
  const world = worldOf();
  for (const x of [-0.09, 0, 0.09]) {
    expect(seenFrom(world, "porch", at(x, 1.5), facing(1, at(x)))).toContain(null);
    expect(seenFrom(world, null, at(x, 1.5), facing(-1, at(x)))).toContain("porch");
  }
  setPortalOpen(world, "front", false);
  expect(seenFrom(world, null, at(0, 1.5))).toEqual([null]);
});

test("a door nearer than the near plane is still seen through", () => {
  expect(seenFrom(worldOf(), null, at(-0.3, 1.5), facing(1, at(0.2)))).toContain("porch");
});

test("a room seen through two windows passes on the view of each", () => {
  const room = (name, x, z) => ({ name, boxes: [volume([x, 0, z[0]], [x + 4, 3, z[1]])] });
  const world = worldOf({
    cells: [room("hall", 0, [-9, 9]), room("left", 4, [-9, -2]), room("middle", 4, [-2, 2]), room("right", 4, [2, 9])],
    portals: [
      ...[
        [-3, -2],
        [2, 3],
      ].map((z) => ({ between: [null, "hall"], corners: doorAtX(0, z, [1, 2]) })),
      ...Object.entries({ left: -5, middle: 0, right: 5 }).map(([name, z]) => ({
        between: ["hall", name],
        corners: doorAtX(4, [z - 1, z + 1]),
      })),
    ],
  });
  expect(seenFrom(world, null, at(-4, 1.5)).sort()).toEqual(["hall", "left", null, "right"]);
});

test("every room that a ray reaches is visible, and most of a large building is not", () => {
  const { shapes, ...rooms } = roomGrid(12);
  const world = worldOf(rooms);
  addMesh(world, toMesh(...shapes));
  const random = createRandom("rays");
  for (let trial = 0; trial < 30; trial++) {
    const eye = at(random(1, 47), 1.5, random(1, 47));
    const seen = findVisibleCells(world, { cell: roomAt(12, eye.x, eye.z), eye });
    expect(seen.size).toBeLessThan(72);
    for (let angle = 0; angle < 2 * Math.PI; angle += 0.02) {
      const way = at(Math.sin(angle), 0, Math.cos(angle));
      const reach = (castRay(world, eye, way, { maxDistance: 100 })?.distance ?? 100) - 1e-4;
      expect(seen.has(roomAt(12, eye.x + way.x * reach, eye.z + way.z * reach))).toBe(true);
    }
  }
});

test("a world with no cells is all outdoors, and an unknown cell is refused", () => {
  expect(seenFrom(createWorld(), null, at(0))).toEqual([null]);
  expect(() => seenFrom(worldOf(), "attic", at(0))).toThrow(/no cell "attic"/);
});
