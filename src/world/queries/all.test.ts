import * as s from "surefoot";
import { expect, test } from "vitest";
import { at, block } from "../../../testing/moving.ts";
import { toMesh, wall } from "../../../testing/shapes.ts";

const AHEAD = at(1, 0, 0);
const EYE = at(0, 1, 0);

/** Along x: two sheets in one mesh at 2 and 8, a crate from 4 to 5, a door from 10 to 11, and someone at 6.5. */
function createRange() {
  const world = s.createWorld();
  const sheet = (x) =>
    wall(
      [
        [x, -1],
        [x, 1],
      ],
      { y: [0, 2] },
    );
  s.addMesh(world, { ...toMesh(sheet(8), sheet(2)), name: "sheets" });
  s.addMesh(world, { shape: s.createShape({ box: at(1, 2, 2) }), position: at(4.5, 1, 0), name: "crate", layers: 2 });
  s.addMovingMesh(world, { ...block([0, 0, -1], [1, 2, 1]), position: at(10, 0, 0), name: "door" });
  return { world, someone: s.spawnCharacter(world, { position: at(6.5, 0, 0), radius: 0.5 }) };
}

const summarize = (found) =>
  found.map((it) => `${it.mesh?.name ?? "someone"} ${+(it.distance ?? it.depth).toFixed(6)}`);

test("a ray lists each surface once, though it passes through seams, and a solid once", () => {
  const { world, someone } = createRange();
  const list = (options) => summarize(s.castRayAll(world, EYE, AHEAD, options));
  expect(list({ characters: true })).toEqual(["sheets 2", "crate 4", "someone 6", "sheets 8", "door 10", "door 11"]);
  expect(list({ characters: true, ignore: someone, layers: 1, maxDistance: 9 })).toEqual(["sheets 2", "sheets 8"]);
});

test.each([
  [s.castSphereAll, s.castSphere, EYE, { radius: 0.5 }],
  [s.castCapsuleAll, s.castCapsule, at(0, 0.2, 0), { radius: 0.5, height: 1.5 }],
  [s.castBoxAll, s.castBox, EYE, { size: at(1, 0.5, 0.5) }],
])("%o lists each thing once, and begins with the first hit", (castAll, castFirst, start, size) => {
  const { world } = createRange();
  const hits = castAll(world, start, AHEAD, { ...size, characters: true });
  expect(summarize(hits)).toEqual(["sheets 1.5", "crate 3.5", "someone 5.5", "door 9.5"]);
  expect(hits[0]).toEqual(castFirst(world, start, AHEAD, size));
});

test("overlaps come deepest first, and include the solid that holds the shape", () => {
  const { world } = createRange();
  const options = { radius: 2.75, characters: true };
  expect(summarize(s.overlapSphereAll(world, at(4.5, 1, 0), options))).toEqual([
    "crate 3.25",
    "someone 1.25",
    "sheets 0.25",
  ]);
  expect(summarize(s.overlapCapsuleAll(world, at(9.8, 0.1, 0)))).toEqual(["door 0.15"]);
});

test("a list that is passed as out is refilled, and its objects are reused", () => {
  const { world } = createRange();
  const out = s.castRayAll(world, EYE, AHEAD);
  const before = [...out];
  expect(s.castRayAll(world, EYE, AHEAD, { maxDistance: 5 }, out)).toBe(out);
  expect(summarize(out)).toEqual(["sheets 2", "crate 4"]);
  expect(out.every((hit) => before.includes(hit))).toBe(true);
});

test.each([
  [s.castRay, EYE, AHEAD],
  [s.castSphere, EYE, AHEAD],
  [s.castCapsule, EYE, AHEAD],
  [s.castBox, EYE, AHEAD],
  [s.findFloor, at(4.5, 9, 0)],
  [s.overlapSphere, at(2.1, 1, 0)],
  [s.overlapCapsule, at(2.1, 0, 0)],
])("%o fills out, and leaves it alone when it finds nothing", (query, ...where) => {
  const { world } = createRange();
  const out = {};
  expect(query(world, ...where, {}, out)).toBe(out);
  const { point } = out;
  expect(query(world, ...where, undefined, out).point).toBe(point);
  expect(query(world, ...where, { layers: 4 }, out)).toBeNull();
  expect(out).toEqual(query(world, ...where));
});

test("a list keeps the objects that it sheds, for when it grows again", () => {
  const { world } = createRange();
  const out = s.castRayAll(world, EYE, AHEAD);
  const before = new Set(out);
  expect(s.castRayAll(world, EYE, AHEAD, { maxDistance: 1 }, out)).toEqual([]);
  expect(new Set([...before, ...s.castRayAll(world, EYE, AHEAD, { maxDistance: 4.5 }, out)]).size).toBe(before.size);
});

test.each([
  [s.castSphereAll, { radius: 0.5 }],
  [s.castBoxAll, {}],
])(
  "%o passes over the seams between the meshes of a floor that it starts in, and lists what blocks it",
  (cast, size) => {
    const world = s.createWorld();
    const shape = s.createShape({ box: at(1, 1, 4) });
    for (const x of [0, 1, 2, 3]) s.addMesh(world, { shape, position: at(x, -0.5, 0), name: "floor" });
    for (const x of [1.2, 3]) s.addMesh(world, { shape, position: at(x, 0.5, 0), name: "wall" });
    expect(summarize(cast(world, at(0.3, 0.48, 0), AHEAD, size))).toEqual(["wall 0", "wall 1.7"]);
  },
);

test("an out of the wrong kind is refused", () => {
  expect(() => s.castRay(s.createWorld(), EYE, AHEAD, {}, [] as never)).toThrow("castRay: out must be an object");
  expect(() => s.castRayAll(s.createWorld(), EYE, AHEAD, {}, {} as never)).toThrow("castRayAll: out must be an array");
});
