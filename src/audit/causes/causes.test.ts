import { auditLevel, formatReport } from "surefoot/audit";
import { expect, test } from "vitest";
import { box, flip, floor, toMesh } from "../../../testing/shapes.ts";

const spawns = [{ position: { x: -1, y: 0, z: 0 } }];
const audit = (...shapes) => auditLevel({ ...toMesh(...shapes), spawns }, { threads: 1 });
const deck = floor({ x: [-3, 0], z: [-2, 2] });
const hall = flip(box([-3, 0, -3], [7, 8, 3]));
const parapet = [
  box([-3.3, 0, -2.3], [-3, 1, 2.3]),
  box([0, 0, -2.3], [0.3, 1, 2.3]),
  box([-3, 0, -2.3], [0, 1, -2]),
  box([-3, 0, 2], [0, 1, 2.3]),
];

test.each([
  ["leak", "missingWall", /spans about 5 m/, [deck]],
  ["leak", "lowWall", /only 1 m high/, [deck, ...parapet]],
  ["unreachable", "gap", /gap of (7\.9\d|8|8\.\d+) m/, [deck, floor({ x: [8, 14], z: [-3, 3] })]],
  ["unreachable", "height", /4 m above/, [hall, box([1, 0, -3], [7, 4, 3])]],
  ["unreachable", "wall", /behind a wall/, [flip(box([-4, 0, -3], [7, 3, 3])), box([0, 0, -3], [0.3, 3, 3])]],
])("a finding of the kind %s can have the reason %s", async (kind, reason, cause, shapes) => {
  const { findings } = await audit(...shapes);
  expect(findings.find((it) => it.kind === kind)).toMatchObject({ reason, cause: expect.stringMatching(cause) });
});

const floorOf = (x0, z0, x1, z1) => box([x0, -0.3, z0], [x1, 0, z1]);
/** A yard whose east wall is as high as is asked. Its other walls go on below the floor. */
const yard = (east) => [
  box([-3.3, -3, -3.3], [-3, 9, 3.3]),
  box([-3, -3, -3.3], [1, 9, -3]),
  box([-3, -3, 3], [1, 9, 3.3]),
  ...(east > 0 ? [box([1, -3, -3.3], [1.3, east, 3.3])] : []),
];
const ground = floorOf(-3, -3, 1, 3);
const divider = (half) => [box([0, 0, -3], [0.3, 8, -half]), box([0, 0, half], [0.3, 8, 3])];

test.each([
  [
    "a hole in the shape of an L",
    /hole in the floor, 1 m across/,
    [...yard(9), floorOf(-3, -3, -0.5, 3), floorOf(-0.5, -3, 1, -1), floorOf(0.5, -1, 1, 2)],
  ],
  ["a gap in a corner", /1\.2 m wide, has/, [...yard(0), ground, box([1, 0, -3], [1.3, 9, 1.8])]],
  ["a crate by a wall", /is 2\.2 m high, but/, [...yard(2.2), ground, box([0, 0, 2], [1, 1.1, 3])]],
  ["a pit", /is 2\.5 m above/, [...yard(9), box([-3, -3, -3], [-0.5, 0, 3]), box([-0.5, -3, -3], [1, -2.5, 3])]],
  ["a slit", /only 0\.5 m wide\./, [hall, ...divider(0.25)]],
  ["a low door", /only 1\.3 m high\./, [hall, ...divider(0.6), box([0, 1.3, -1], [0.3, 8, 1])]],
  ["an attic", /3\.3 m above.*also a floor in between/, [hall, box([-3, 3, -3], [7, 3.3, 3])]],
])("%s is measured", async (_, cause, shapes) => {
  expect((await audit(...shapes)).findings[0].cause).toMatch(cause);
});

test("a ledge on the outside of a room is no gap between that room's walls", async () => {
  const level = toMesh(flip(box([-4, -1, -4], [-1.5, 6, 4])), floorOf(-1.5, -2, -0.6, 2));
  const { findings } = await auditLevel({ ...level, spawns }, { threads: 1 });
  expect(findings.find(({ kind }) => kind === "leak")?.reason).toBe("missingWall");
});

test("a balcony over a lower floor is no wall", async () => {
  const level = toMesh(box([-1.5, 2.7, -6], [-0.7, 3, 6]), floorOf(-5, -6, -0.7, 6));
  const { findings } = await auditLevel({ ...level, spawns: [{ position: { x: -1, y: 3, z: 0 } }] }, { threads: 1 });
  expect(new Set(findings.filter(({ kind }) => kind === "leak").map(({ reason }) => reason))).toEqual(
    new Set(["missingWall"]),
  );
});

test("a fence that can be seen over is a wall, and no tight way", async () => {
  const triggers = [{ position: { x: 5, y: 1, z: 0 }, radius: 0.5 }];
  const { findings } = await auditLevel(
    { ...toMesh(hall, box([0, 0, -3], [0.1, 1.9, 3])), spawns, triggers },
    { threads: 1 },
  );
  expect(findings.map(({ reason }) => reason)).toEqual(["wall", "wall"]);
});

test.each(["doubleJump", "mantle", "ledgeHang"])(
  "a wall raised as the remedy says holds a character with %s",
  async (feature) => {
    const check = async (height) =>
      (await auditLevel({ ...toMesh(ground, ...yard(height)), spawns }, { threads: 1, features: [feature] })).findings;
    const [{ cause, remedy }] = await check(2.1);
    expect(cause).toMatch(/only 2\.1 m high/);
    expect(await check(Number(remedy.match(/to ([\d.]+) m/)[1]))).toEqual([]);
  },
);

test("a finding is placed from the spawn, and on a storey of its own height", async () => {
  const found = await audit(hall, box([1, 0, -3], [7, 4, 3]));
  expect(found.findings[0].place).toMatch(/^5 m east of the spawn and 4 m above it$/);
  expect(formatReport(found)).toContain('<a href="#pin-1">Storey at 4 m</a>');
});
