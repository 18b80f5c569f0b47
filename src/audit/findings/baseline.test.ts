import { auditLevel } from "surefoot/audit";
import { describe, expect, test } from "vitest";
import { box, floor, toMesh, wall } from "../../../testing/shapes.ts";
import { markAccepted } from "./baseline.ts";

const at = (x, y, z) => ({ x, y, z });
const spawns = [{ position: at(-2, 0, 0) }];
const SPACING = 0.7;
const audits = new Map();

/** Many tests share a level, so each is explored once. */
function findIn(level, seed = 1) {
  const key = JSON.stringify([level, seed]);
  if (!audits.has(key)) audits.set(key, auditLevel({ spawns, ...level }, { threads: 1, seed }));
  return audits.get(key).then(({ findings }) => structuredClone(findings));
}

/** Whether the baseline accepts each of a level's findings. */
async function listAccepted(level, baseline, seed = 1) {
  const findings = await findIn(level, seed);
  markAccepted(findings, baseline, SPACING);
  return findings.map(({ accepted }) => accepted);
}

/** A walled yard whose wall at +x has an opening for each pair of z. */
function yard(...openings) {
  const ends = [-7, ...openings.flat(), 7];
  const pieces = Array.from({ length: ends.length / 2 }, (_, i) => box([0, 0, ends[2 * i]], [0.1, 5, ends[2 * i + 1]]));
  const others = wall([
    [0, 7],
    [-3, 7],
    [-3, -7],
    [0, -7],
  ]);
  return toMesh(floor({ x: [-3, 0], z: [-7, 7] }), others, ...pieces);
}

/** A sealed yard with a pit from x = 0 on. */
function pit(length) {
  const corners = [
    [-3, -2],
    [length, -2],
    [length, 2],
    [-3, 2],
    [-3, -2],
  ];
  const sides = wall(corners, { y: [-3, 4] });
  return toMesh(box([-3, -3, -2], [0, 0, 2]), floor({ x: [0, length], z: [-2, 2], y: -3 }), sides);
}

const shutOut = (...xs) => ({ ...yard(), triggers: xs.map((x) => ({ position: at(x, 1, 0), radius: 0.1 })) });
const DOOR = [-0.75, 0.75];
const FORMS = {
  whole: (finding) => finding,
  "with no extent": ({ kind, position, message }) => ({ kind, position, message }),
  "with only a position": ({ kind, position }) => ({ kind, position }),
};

describe.each(Object.entries(FORMS))("a baseline of findings %s", (_, form) => {
  const baselineOf = async (level) => (await findIn(level)).map(form);

  test.each([
    ["a doorway", yard(DOOR)],
    ["a long edge", yard([-6.5, 6.5])],
    ["a pit", pit(2)],
    ["two triggers side by side", shutOut(5, 5.3)],
  ])("accepts %s, with any seed", async (_, level) => {
    expect(new Set(await listAccepted(level, await baselineOf(level), 7))).toEqual(new Set([true]));
  });

  test.each([
    ["a doorway that moved", yard(DOOR), yard([1.25, 2.75])],
    ["a second doorway", yard(DOOR), yard(DOOR, [2, 3])],
    ["a doorway that became a missing wall", yard([4.5, 6]), yard([-6.5, 6.5])],
    ["a second trigger", shutOut(5), shutOut(5, 5.3)],
    ["a trigger that moved", shutOut(5), shutOut(6.5)],
  ])("does not accept %s", async (_, before, after) => {
    expect(await listAccepted(after, await baselineOf(before))).toContain(false);
  });
});

test.each([
  ["a doorway that is twice as wide", yard(DOOR), yard([-1.5, 1.5]), "whole"],
  ["two doorways that have become one", yard([-3, -1.5], [1.5, 3]), yard([-3, 3]), "whole"],
  ["a pit that grew", pit(2), pit(4), "whole"],
  ["a pit that grew", pit(2), pit(3.5), "with no extent"],
])("%s is new", async (_, before, after, form) => {
  const baseline = (await findIn(before)).map(FORMS[form]);
  expect(await listAccepted(after, baseline)).toContain(false);
});

test("what is left of an edge that was partly mended stays accepted", async () => {
  const baseline = await findIn(yard([-6.5, 6.5]));
  expect(await listAccepted(yard([-5, -3], [3, 5]), baseline)).toEqual([true, true]);
});

test.each([
  [{ severity: "note" }],
  [{ severity: "warning" }],
  [{ message: "A floor of about 30 m² cannot be reached." }],
])("an entry with %j does not accept an error in the same place", async (fields) => {
  const baseline = [{ kind: "unreachable", position: at(5, 1, 0), ...fields }];
  expect(await listAccepted(shutOut(5), baseline)).toContain(false);
});

test("a long extent accepts its own edge though it was stored thinned, and a full one no more than its own", () => {
  const edge = (stride, z = 0) => Array.from({ length: 840 / stride }, (_, i) => at((i + 0.5) * stride, 0, z));
  const accepts = (before, extent) => {
    const finding = { kind: "leak", position: extent[0], extent, accepted: false };
    markAccepted([finding] as never, [{ kind: "leak", position: before[0], extent: before }], SPACING);
    return finding.accepted;
  };
  expect(accepts(edge(2.8), edge(0.7))).toBe(true);
  expect(accepts(edge(0.7), [...edge(0.7), at(400, 0, 1.5)])).toBe(false);
});
