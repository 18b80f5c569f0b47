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
  ["leak", "missingWall", /spans 4\.\d+ m|spans 5/, [deck]],
  ["leak", "lowWall", /only 1 m high/, [deck, ...parapet]],
  ["unreachable", "gap", /gap of (7\.9\d|8|8\.\d+) m/, [deck, floor({ x: [8, 14], z: [-3, 3] })]],
  ["unreachable", "height", /4 m above/, [hall, box([1, 0, -3], [7, 4, 3])]],
  ["unreachable", "wall", /behind a wall/, [flip(box([-4, 0, -3], [7, 3, 3])), box([0, 0, -3], [0.3, 3, 3])]],
])("a finding of the kind %s can have the reason %s", async (kind, reason, cause, shapes) => {
  const { findings } = await audit(...shapes);
  expect(findings.find((it) => it.kind === kind)).toMatchObject({ reason, cause: expect.stringMatching(cause) });
});

test("a finding is placed from the spawn, and on a storey of its own height", async () => {
  const found = await audit(hall, box([1, 0, -3], [7, 4, 3]));
  expect(found.findings[0].place).toMatch(/^5 m east of the spawn and 4 m above it$/);
  expect(formatReport(found)).toContain('<a href="#pin-1">Storey at 4 m</a>');
});
