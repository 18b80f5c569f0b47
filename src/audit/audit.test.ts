import { auditLevel, formatReport } from "surefoot/audit";
import { doubleJump } from "surefoot/features";
import { verifyCapture } from "surefoot/replay";
import { describe, expect, test } from "vitest";
import { rootPath } from "../../testing/needs.ts";
import { box, flip, floor, toMesh, transform, wall } from "../../testing/shapes.ts";

const WIDE = 4.7;
const at = (x, y, z) => ({ x, y, z });
const room = (min, max) => flip(box(min, max));
const audit = (shapes, more = {}, options = {}) =>
  auditLevel({ ...toMesh(...shapes), spawns: [{ position: at(-2, 0, 0) }], ...more }, { threads: 1, ...options });
const kinds = ({ findings }) => findings.filter(({ severity }) => severity !== "note").map(({ kind }) => kind);

/** A ledge at y = 0 for x < 0, and a floor 3 m lower that runs on for `length`. */
const terrace = (length) => [room([-4, -3, -3], [length, 4, 3]), box([-4, -3, -3], [0, 0, 3])];

describe("leaks", () => {
  test("a floor that is open all round is one finding", async () => {
    const found = await audit([floor({ x: [-6, 6], z: [-6, 6] })]);
    expect(found.findings).toMatchObject([{ kind: "leak", message: expect.stringContaining("along an edge") }]);
  });

  test("a ledge round the outside does not move the pin from the way out", async () => {
    const fence = wall([
      [4, 0.6],
      [4, 4],
      [-4, 4],
      [-4, -4],
      [4, -4],
      [4, -0.6],
    ]);
    const [{ position }, ...rest] = (await audit([floor({ x: [-4.8, 4.8], z: [-4.8, 4.8] }), fence])).findings;
    expect(Math.hypot(position.x - 4, position.z)).toBeLessThan(2);
    expect(rest).toEqual([]);
  });

  test("a spawn over nothing is a leak", async () => {
    const found = await audit([room([0, 0, 0], [4, 3, 4])]);
    expect(found.findings[0]).toMatchObject({ kind: "leak", position: at(-2, 0, 0) });
  });

  test("a fall is followed to its end, however far below the level goes on", async () => {
    const shapes = [floor({ x: [-3, -1], z: [-1, 1] }), floor({ x: [500, 501], z: [0, 1], y: -900 })];
    expect(kinds(await audit(shapes))).toContain("leak");
  });

  test("the roof and surroundings of a sealed level with no spawn are not findings", async () => {
    const shapes = [
      floor({ x: [-9, 9], z: [-9, 9], y: -0.001 }),
      room([-6, 0, -6], [6, 3, 6]),
      box([-6, 3, -6], [6, 3.3, 6]),
    ];
    expect(await audit(shapes, { spawns: [] })).toMatchObject({ findings: [], coverage: { share: 1 } });
  });
});

describe("ways out", () => {
  test("a drop into a small area is a trap, and into a large one a design", async () => {
    expect(kinds(await audit(terrace(3)))).toEqual(["trap"]);
    expect(kinds(await audit(terrace(10)))).toEqual([]);
  });

  test.each([
    ["a warning", -15, "warning"],
    ["a note, if it is most of the level", -4, "note"],
  ])("a large area with nothing in it and no way out is %s", async (_, west, severity) => {
    const shapes = [room([west, -3, -5], [11, 4, 5]), box([west, -3, -5], [0, 0, 5])];
    const { passed, findings } = await audit(shapes);
    expect([passed, findings]).toMatchObject([true, [{ kind: "trap", severity, position: { y: expect.closeTo(-3) } }]]);
  });

  test("a trigger round the whole level hides no trap", async () => {
    expect(kinds(await audit(terrace(3), { triggers: [{ min: at(-4, -3, -3), max: at(3, 4, 3) }] }))).toEqual(["trap"]);
  });

  const deck = (y) => ({ position: at(1, y, 0) });
  const lift = {
    ...toMesh(box([-1, -0.2, -1], [1, 0, 1])),
    keyframes: [
      { time: 0, ...deck(-2.9) },
      { time: 4, ...deck(0) },
    ],
    loop: "pingPong",
  };
  test.each([
    ["a ladder", { ladders: [{ min: at(0, -3, -0.3), max: at(0.2, 0, 0.3) }] }, {}],
    ["water", { water: [{ min: at(0, -3, -3), max: at(3, -0.3, 3) }] }, {}],
    ["a lift", { platforms: [lift] }, {}],
    ["a bounce pad", { meshes: [{ ...toMesh(box([1, -3, 0], [2, -2.9, 1])), surface: { bounce: 13 } }] }, {}],
    ["a trigger", { triggers: [{ min: at(0, -3, -3), max: at(3, -2, 3) }] }, {}],
    ["a higher jump", {}, { settings: { jumpSpeed: 11 } }],
    ["a double jump", {}, { features: [doubleJump], settings: { airJumpSpeed: 9 } }],
  ])("%s makes it no trap", async (_, more, options) => {
    expect(kinds(await audit(terrace(3), more, options))).toEqual([]);
  });

  test("bots climb by a game's own ladder mode, in place of the built-in one", async () => {
    const ladders = [{ min: at(0, -3, -0.3), max: at(0.2, 0, 0.3), facing: at(-1, 0, 0) }];
    const setup = rootPath("testing/rungs-setup.ts");
    // At this speed the climb outlasts any jump or fall that a bot waits for.
    expect(kinds(await audit(terrace(3), { ladders }, { setup, settings: { rungSpeed: 0.4 } }))).toEqual([]);
    expect(kinds(await audit(terrace(3), { ladders }, { setup, settings: { rungSpeed: 0 } }))).toEqual(["trap"]);
  });

  test("bots dive for a trigger under water", async () => {
    const water = [{ min: at(0, -6, -2), max: at(3, -0.3, 2) }];
    const shapes = [room([-3, -6, -2], [3, 3, 2]), box([-3, -6, -2], [0, 0, 2])];
    expect(kinds(await audit(shapes, { water, triggers: [{ position: at(2, -5.5, 1), radius: 0.2 }] }))).toEqual([]);
  });

  test("a crawlway counts only for a character that can crouch", async () => {
    const shapes = [room([-4, 0, -2], [4, 3, 2]), box([0, 1.3, -2], [2, 3, 2])];
    const triggers = [{ name: "goal", position: at(3.5, 1, 0), radius: 0.2 }];
    expect((await audit(shapes, { triggers })).findings[0]).toMatchObject({ kind: "unreachable", node: "goal" });
    expect(kinds(await audit(shapes, { triggers }, { features: ["crouch"] }))).toEqual([]);
  });
});

describe("warnings", () => {
  const chasm = (width) => [floor({ x: [-3, 0], z: [-1, 1] }), floor({ x: [width, width + 6], z: [-2, 2] })];

  test("a gap that is a little too wide is measured, and the floor beyond it is a note", async () => {
    const { findings } = await audit(chasm(WIDE));
    expect(findings.find(({ kind }) => kind === "nearMiss").measurement).toMatchObject({
      of: "gap",
      size: expect.closeTo(WIDE, 1),
    });
    expect(findings.at(-1)).toMatchObject({ kind: "unreachable", severity: "note" });
    expect((await audit(chasm(WIDE - 0.3))).coverage.share).toBe(1);
  });

  test("a spawn inside a solid is buried", async () => {
    const spawns = [{ position: at(-3, 0, 0) }, { name: "Spawn2", position: at(1, 0, 0) }];
    const { findings } = await audit([room([-4, 0, -3], [4, 5, 3]), box([0, 0, -1], [2, 3, 1])], { spawns });
    expect(findings).toContainEqual(expect.objectContaining({ kind: "buriedSpawn", node: "Spawn2" }));
  });

  const yard = room([-8, 0, -6], [6, 5, 6]);
  const closet = wall([
    [-3, -1],
    [-1, -1],
    [-1, 1],
    [-3, 1],
    [-3, -1],
  ]);
  const rock = box([-4, -0.1, -2], [0, 4, 2]);

  test.each([
    ["in a rock", [yard, rock], "buriedSpawn"],
    ["in a closet", [yard, closet], "unreachable"],
    ["in a closet on open ground", [floor({ x: [-8, 6], z: [-6, 6] }), closet], "unreachable"],
  ])("a level whose only spawn is %s fails, unless the baseline has that", async (_, shapes, kind) => {
    const { passed, findings } = await audit(shapes);
    expect([passed, findings[0]]).toMatchObject([false, { kind, severity: "error", position: at(-2, 0, 0) }]);
    expect((await audit(shapes, {}, { baseline: findings })).passed).toBe(true);
  });

  test("a small room with a roof and thick walls is no closet, if it is the whole level", async () => {
    expect(kinds(await audit([room([-3.5, 0, -1.5], [-0.5, 3, 1.5]), box([-4.5, 3, -2.5], [0.5, 4, 2.5])]))).toEqual(
      [],
    );
  });

  test.each([
    ["inside a closed solid", true],
    ["0.15 m deep in the level", false],
  ])("a baseline's warning of a spawn %s accepts one in a rock: %s", async (where, passes) => {
    const message = `A character spawned here is ${where}.`;
    const baseline = [{ kind: "buriedSpawn", severity: "warning", position: at(-2, 0, 0), message, extent: [] }];
    expect((await audit([yard, rock], {}, { baseline })).passed).toBe(passes);
  });

  const cells = [
    { name: "west", boxes: [{ min: at(-4, 0, -2), max: at(0, 3, 2) }] },
    { name: "east", boxes: [{ min: at(0, 0, -2), max: at(4, 3, 2) }] },
  ];
  const portal = { between: ["west", "east"], corners: [at(0, 0, -2), at(0, 0, 2), at(0, 3, 2), at(0, 3, -2)] };
  const hall = [room([-4, 0, -2], [4, 3, 2])];

  test("cells need a portal, and a portal needs depth", async () => {
    expect(kinds(await audit(hall, { cells }))).toEqual(["missingPortal"]);
    expect(kinds(await audit(hall, { cells, portals: [portal] }))).toEqual([]);
    const { findings } = await audit(hall, { cells, portals: [{ ...portal, depth: 0 }] });
    expect(findings).toMatchObject([{ kind: "flicker", node: "west-east" }]);
    expect((await verifyCapture(findings[0].capture)).flickers).not.toEqual([]);
  });

  test.each([
    ["--scale 0.01", ([x, y, z]) => [100 * x, 100 * y, 100 * z]],
    ["--up z", ([x, y, z]) => [x, -z, y]],
  ])("a level that needs %s is told so", async (flag, spoil) => {
    const { findings } = await audit([transform(room([-8, 0, -6], [8, 3, 6]), spoil)], {}, { budget: 1 });
    expect(findings.flatMap((it) => it.flag ?? [])).toEqual([flag]);
  });
});

test("a level's scale is guessed from its passages, however high its halls are", async () => {
  const shapes = [
    room([-90, 0, -40], [60, 110, 40]),
    room([60, 0, -40], [110, 24, 40]),
    room([110, 0, -40], [160, 110, 40]),
  ];
  const { findings } = await audit(shapes, {}, { budget: 1 });
  expect(findings.flatMap((it) => it.flag ?? [])).toEqual(["--scale 0.125"]);
});

test("a budget that runs out fails the audit, and blames no mark", async () => {
  const triggers = [{ position: at(19, 1, 0), radius: 0.2 }];
  const { passed, coverage, findings } = await audit([room([-4, 0, -3], [20, 3, 3])], { triggers }, { budget: 2000 });
  expect([passed, coverage.complete, findings[0].severity]).toEqual([false, false, "warning"]);
  expect(coverage.share).toBeLessThan(0.5);
});

test("a budget either gives the whole result or fails, whichever part of the work it cuts short", async () => {
  const shapes = [room([-4, 0, -3], [4, 5, 3]), box([0, 0, -3], [4, 1.62, 3])];
  const whole = await audit(shapes);
  const budgets = [0.1, 0.5, 0.8, 0.9, 0.95, 0.99, 1].map((share) => Math.ceil(share * whole.coverage.steps));
  const audits = await Promise.all(budgets.map((budget) => audit(shapes, {}, { budget })));
  expect([audits[0].passed, audits.at(-1).passed]).toEqual([false, true]);
  for (const { coverage, findings } of audits.filter(({ passed }) => passed)) {
    expect([coverage.steps, findings]).toEqual([whole.coverage.steps, whole.findings]);
  }
});

test.each([
  [{ treads: 2 }, /Did you mean threads/],
  [{ baseline: { findings: [] } }, /baseline must be a list/],
  [{ baseline: [{ kind: "leak" }] }, /baseline\[0\]\.position must be/],
  [{ features: [{ ...doubleJump, name: "glide" }] }, /"glide" built in.*setup module/],
])("the options %j are refused", async (options, message) => {
  await expect(auditLevel(toMesh(floor()), options)).rejects.toThrow(message);
});

test("names from the level stay text in the report", async () => {
  const name = `<img src=x onerror="alert(1)">`;
  const found = await audit([floor({ x: [-3, 0], z: [-1, 1] })], { parts: [{ name, firstTriangle: 0 }] });
  const page = formatReport(found, { title: name });
  expect(found.findings[0].node).toBe(name);
  expect(page).not.toContain("<img");
  expect(page).toContain("near &#60;img");
});
