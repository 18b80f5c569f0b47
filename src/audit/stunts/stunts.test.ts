import { auditLevel } from "surefoot/audit";
import { expect, test } from "vitest";
import { rootPath } from "../../../testing/needs.ts";
import { box, flip, toMesh } from "../../../testing/shapes.ts";

const at = (x, y, z) => ({ x, y, z });
const block = ([x0, x1], [y0, y1], half = 1.2) => box([x0, y0, -half], [x1, y1, half]);
const room = ([x0, x1], [y0, y1], half = 1.2) => flip(block([x0, x1], [y0, y1], half));
const goal = (x, y) => ({ triggers: [{ name: "goal", min: at(x - 0.5, y, -1), max: at(x + 0.5, y + 1, 1) }] });
/** Two banks at the heights 0 and `y`, with nothing between or round them. */
const chasm = (width, y = 0) => [block([-3, 0], [-1, 0]), block([width, width + 4], [y - 1, y])];

const COURSES = {
  ledgeHang: [[room([-3, 3], [0, 8]), block([0, 3], [0, 3])], goal(2, 3)],
  vault: [[room([-3, 4], [0, 4]), block([0, 0.3], [0, 1])], goal(3, 0), { jumpSpeed: 3 }],
  wallRun: [[...chasm(7), box([-3, -3, 1.2], [11, 6, 2])], goal(9, 0)],
  wallJump: [[room([-2.2, 3], [0, 12]), block([0, 3], [0, 6])], goal(2, 6)],
  slide: [[room([-5, 4], [0, 3]), block([0, 1], [1.2, 3])], goal(3, 0)],
  dash: [chasm(6.5), goal(9, 0)],
  glide: [chasm(30, -8), goal(32, -8)],
  grapple: [[...chasm(14), block([6, 8], [9, 10])], goal(16, 0)],
  zipLine: [chasm(90, -10), { ...goal(93, -10), zipLines: [{ from: at(-2, 2.9, 0), to: at(90, -7.5, 0) }] }],
};

async function listFaults([shapes, more, settings = {}], options) {
  const level = { ...toMesh(...shapes), spawns: [{ position: at(-1.5, 0, 0) }], ...more };
  const { findings, coverage } = await auditLevel(level, { threads: 1, settings, ...options });
  expect(coverage.complete).toBe(true);
  return findings.filter(({ kind, severity }) => kind !== "leak" && severity === "error").map(({ kind }) => kind);
}

test.each(Object.entries(COURSES))("a goal that only %s reaches counts as reached", async (name, course) => {
  expect(await listFaults(course, {})).toEqual(["unreachable"]);
  expect(await listFaults(course, { features: [name] })).toEqual([]);
});

test("a glider rides an updraught to a goal that is higher than the start", async () => {
  const winds = [{ min: at(5, -5, -2), max: at(9, 14, 2), velocity: at(0, 8, 0) }];
  expect(await listFaults([chasm(20, 6), { ...goal(22, 6), winds }], { features: ["glide"] })).toEqual([]);
  expect(await listFaults([chasm(20, 6), goal(22, 6)], { features: ["glide"] })).toEqual(["unreachable"]);
});

test("a glider that leaves an updraught lands on a floor that has no mark, and not short of it", async () => {
  const level = {
    ...toMesh(block([-3, 3], [-1, 0], 3), block([21, 27], [4, 5], 3)),
    spawns: [{ position: at(0, 0, 0) }],
    winds: [{ min: at(6, -5, -3), max: at(16, 11, 3), velocity: at(0, 8, 0) }],
  };
  const { findings } = await auditLevel(level, { threads: 1, features: ["glide"] });
  expect(findings.filter(({ kind }) => kind !== "leak")).toEqual([]);
});

test("a rider lets go of a cable over a goal", async () => {
  const zipLines = [{ from: at(-2, 2.9, 0), to: at(60, -3, 0) }];
  expect(await listFaults([chasm(25, -6), { ...goal(27, -6), zipLines }], { features: ["zipLine"] })).toEqual([]);
});

const pit = (depth) => [[room([-3, 2.2], [-depth, 4]), block([-3, 0], [-depth, 0])], {}];

test.each([
  ["ledgeHang", 3],
  ["wallJump", 6],
  ["grapple", 9],
])("a pit that %s gets out of is no trap", async (name, depth) => {
  expect(await listFaults(pit(depth), { features: [name] })).toEqual([]);
});

test("a pit that no move gets out of is still a trap", async () => {
  expect(await listFaults(pit(6), { features: ["ledgeHang", "vault", "glide"] })).toEqual(["trap"]);
});

test("bots find a use for a game's own button", async () => {
  expect(await listFaults(pit(6), { setup: rootPath("testing/jetpack-setup.ts") })).toEqual([]);
});
