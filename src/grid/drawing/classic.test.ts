import { expect, test } from "vitest";
import { runGrid, tileOf } from "../../../testing/tiles.ts";
import * as g from "../index.ts";

const TICK = 0.048;
const { left, right, up, down } = g.InputBit;
const NO_SLIDE = { wallSlide: false };
const WIDE = { wallSlide: false, footprint: { width: 3, height: 2 } };

function setUp(options = {}, settings = {}, map = {}) {
  const grid = g.createGrid({ width: 100, height: 100, ...map }, { ...g.classic, ...settings });
  const hero = g.spawnWalker(grid, { tile: { x: 10, y: 5 }, ...options });
  const hold = (input, ticks = 1, read = () => [...tileOf(hero), g.getStateCode(hero)]) =>
    Array.from({ length: ticks }, () => {
      hero.input = input;
      g.advanceGrid(grid, TICK);
      return read();
    });
  return { grid, hero, hold };
}

function setUpParty() {
  const scene = setUp({ descriptor: 0, wallSlide: false });
  const members = [scene.hero, ...[1, 2].map((descriptor) => g.spawnWalker(scene.grid, { descriptor }))];
  return { ...scene, members, party: g.createParty(scene.grid, members) };
}

const flagAt = (column, row, flags) => ({ flags: (x, y) => (x === column && y === row ? flags : 0) });
const orderOf = (party) => party.members.map((member) => member.settings.descriptor);

test("G1: held and pressed masks", () => {
  const { hero, hold } = setUp();
  const masks = [right, right, right | down, 0].flatMap((input) =>
    hold(input, 1, () => [hero.state.held, hero.state.pressed]),
  );
  expect(masks.join(" ")).toBe("2,2 2,0 10,8 0,0");
});

test("a tap between two ticks is not lost, and opposite keys cancel", () => {
  const { grid, hero, hold } = setUp();
  hero.input = right;
  g.advanceGrid(grid, TICK / 3);
  expect(hold(0)).toEqual([[11, 5, 8]]);
  expect(hold(left | right)).toEqual([[11, 5, 4]]);
});

test("G2: held keys chain steps, and stopping settles once", () => {
  const { grid, hero, hold } = setUp();
  const countSettled = () => grid.events.filter((event) => event.type === "settled").length;
  expect(hold(right, 10, () => [g.getStateCode(hero), countSettled()])).toEqual(Array(10).fill([8, 0]));
  expect(hold(0, 3, () => [...tileOf(hero), g.getStateCode(hero), countSettled()]).join(" ")).toBe(
    "20,5,4,1 20,5,4,0 20,5,4,0",
  );
});

test("G3: step time is clamped, and progress is quantised", () => {
  expect([0.01, 1].map((stepTime) => setUp({ stepTime }).hero.settings.stepTime)).toEqual([0.048, 0.3]);
  const { grid, hero, hold } = setUp({ stepTime: 0.192 });
  const seen = hold(right, 12, () => [hero.state.tile.x, g.getDrawOffset(grid, hero).x]);
  expect(seen).toEqual([11, 12, 13].flatMap((x) => [-12, -8, -4, 0].map((offset) => [x, expect.closeTo(offset, 9)])));
});

test.each([
  [1, up, 2],
  [2, down, 1],
  [4, left, 3],
  [8, right, 4],
])("G4: flag %i bars leaving one way, and never entering", (flag, barred, code) => {
  for (const [input, x, y] of [
    [up, 0, -1],
    [down, 0, 1],
    [left, -1, 0],
    [right, 1, 0],
  ]) {
    const [leaving] = setUp(NO_SLIDE, {}, flagAt(10, 5, flag)).hold(input);
    expect(leaving).toEqual(input === barred ? [10, 5, code] : [10 + x, 5 + y, expect.any(Number)]);
    const [entering] = setUp({ ...NO_SLIDE, tile: { x: 10 - x, y: 5 - y } }, {}, flagAt(10, 5, flag)).hold(input);
    expect(entering.slice(0, 2)).toEqual([10, 5]);
  }
});

test.each([
  [2, 11, 6, [down]],
  [1, 12, 5, [up]],
  [4, 10, 6, [left]],
  [8, 12, 6, [right]],
  [8, 12, 5, []],
])("G5: a footprint and flag %i on (%i, %i)", (flag, x, y, refused) => {
  expect([down, up, left, right].filter((input) => setUp(WIDE, {}, flagAt(x, y, flag)).hold(input)[0][2] <= 4)).toEqual(
    refused,
  );
});

test("G6: a footprint stops at the edges", () => {
  const ends = [left, right, up, down].map((input) =>
    setUp(WIDE, {}, { width: 20, height: 15 }).hold(input, 20).at(-1),
  );
  expect(ends.join(" ")).toBe("0,5,3 17,5,4 10,0,2 10,13,1");
});

test.each([
  ["flags", 11],
  ["tileClass", 10],
])("G7: a solid class in %s mode", (collision, column) => {
  const { hold } = setUp(
    NO_SLIDE,
    { collision, solidClasses: [9] },
    { tileClass: (x, y) => (x === 11 && y === 5 ? 9 : 0) },
  );
  expect(hold(right)[0][0]).toBe(column);
});

test("G8: two keys slide along a wall", () => {
  expect(setUp({}, {}, { solid: (_, y) => y === 6 }).hold(down | right, 3)[2]).toEqual([13, 5, 8]);
});

test.each([g.wallOffTile, (grid, tile) => g.setTile(grid, tile, { solid: true })])(
  "G9: one key steps round a corner (%#)",
  (block) => {
    const post = setUp();
    block(post.grid, { x: 10, y: 6 });
    expect(post.hold(down, 2).join(" ")).toBe("9,5,7 9,6,5");
    const wall = setUp();
    for (const x of [9, 10, 11]) block(wall.grid, { x, y: 6 });
    expect(wall.hold(down)).toEqual([[10, 5, 1]]);
  },
);

test("G10, G11: the trail follows steps, and not pushes at a wall", () => {
  const { grid, hero, hold, party, members } = setUpParty();
  const seen = hold(right, 8, () => ({
    cursors: [...party.cursors],
    columns: members.map((member) => member.state.tile.x),
  }));
  expect([seen[0].cursors, seen[6].cursors].join(" ")).toBe("1,5,2 0,4,1");
  expect([1, 2].map((i) => 1 + seen.findIndex(({ columns }) => columns[i] > 10))).toEqual([4, 7]);
  expect(seen[7].columns).toEqual([18, 15, 12]);
  expect(party.trail).toHaveLength(7);

  const ring = structuredClone([party.trail, party.cursors]);
  g.wallOffTile(grid, { x: 19, y: 5 });
  hold(right, 20);
  expect([party.trail, party.cursors]).toEqual(ring);
  g.queueMoves(grid, hero, ["down", "down", "down"]);
  hold(0, 4);
  expect(members.map(tileOf).join(" ")).toBe("18,8 18,5 15,5");
  expect(members.map(g.getStateCode)).toEqual([1, 4, 4]);
});

test.each([
  [false, [11, 5, 8], 1],
  [true, [10, 5, 4], 0],
])("G12: blocking %s", (blocking, expected, cursor) => {
  const { grid, hero, hold } = setUp({}, { blocking });
  const party = g.createParty(grid, [hero, g.spawnWalker(grid)]);
  g.spawnWalker(grid, { tile: { x: 11, y: 5 } });
  expect(hold(right)).toEqual([expected]);
  expect(party.cursors[0]).toBe(cursor);
});

test("G13: the cadence runs across tiles", () => {
  const a = setUp({ descriptor: 0 });
  const frame = () => a.hero.state.sprite.selector - 0x110000;
  expect([...a.hold(down, 9, frame), ...a.hold(0, 1, frame)]).toEqual([4, 5, 4, 0, 6, 7, 6, 0, 4, 0]);
  const b = setUp({ descriptor: 1 });
  expect(b.hold(right, 8, () => b.hero.state.sprite.selector - 0x140000)).toEqual([16, 17, 16, 3, 18, 19, 18, 3]);
});

const withScripts = (scripts) => ({
  sprites: { ...g.classic.sprites, scripts: { ...g.classic.sprites.scripts, ...scripts } },
});

test("G14: a command may show only a sheet or only a frame", () => {
  const { grid, hero, hold } = setUp(
    { descriptor: 3 },
    withScripts({ swap: [{ selector: 0x110005 }, { sheet: 0x14, ticks: 3 }, { frame: 7 }] }),
  );
  g.playFrameScript(grid, hero, "swap");
  expect(hold(0, 5, () => hero.state.sprite.selector)).toEqual([0x110005, 0x140005, 0x140005, 0x140005, 0x140007]);
  expect(g.getSpriteView(grid, hero)).toEqual({
    sheet: 0x14,
    frame: 7,
    source: { x: 96, y: 64, width: 48, height: 64 },
    bounds: { x: 160, y: 24, width: 48, height: 64 },
  });
});

test("a script may choose by state, and a loop that shows nothing is refused", () => {
  const { states } = g.classic.sprites.descriptors[0];
  const { grid, hero, hold } = setUp({ descriptor: 3, facing: "left" }, withScripts({ pick: [{ byState: states }] }));
  g.playFrameScript(grid, hero, "pick");
  expect(hold(0, 1, () => hero.state.sprite.selector)).toEqual([0x200002]);
  expect(() => setUp({}, withScripts({ a: [{ frame: 1 }, { jump: 1 }] }))).toThrow(/"a" loops/);
  expect(() => setUp({}, withScripts({ a: [{ script: "b" }], b: [{ byState: Array(8).fill("a") }] }))).toThrow(/loops/);
});

test("G15: projection", () => {
  const { grid } = setUp();
  g.setCameraTarget(grid, null, { tile: { x: 4, y: 2 } });
  const [near, behind] = [g.projectTile(grid, { x: 10, y: 7 }), g.projectTile(grid, { x: 2, y: 2 })];
  expect([near, behind]).toEqual([
    { x: 120, y: 88 },
    { x: -8, y: 8 },
  ]);
});

test("G16: the camera has a dead zone, and stays on the map", () => {
  const { grid, hero, hold } = setUp({ tile: { x: 50, y: 50 } });
  g.setCameraTarget(grid, hero, { tile: { x: 30, y: 35 } });
  const corners = [
    [56, 55],
    [57, 56],
    [99, 99],
  ].flatMap(([x, y]) => {
    g.teleportWalker(grid, hero, { x, y });
    return hold(0, 1, () => Object.values(grid.camera.tile));
  });
  expect(corners.join(" ")).toBe("30,35 31,36 60,70");
  const small = setUp({}, {}, { width: 20, height: 15 });
  g.setCameraTarget(small.grid, small.hero);
  expect(small.grid.camera.tile).toEqual({ x: 0, y: 0 });
});

test("G17: party order, and objects that ignore their state", () => {
  const { grid, hero, party, members } = setUpParty();
  g.removeFromParty(grid, party, hero);
  expect(orderOf(party)).toEqual([1, 2]);
  const chest = g.spawnWalker(grid, { descriptor: 7 });
  expect(() => g.addToParty(grid, party, chest)).toThrow(/Only walkers/);
  expect(() => g.addToParty(grid, party, members[1])).toThrow(/already/);
  expect(() => g.addToParty(grid, party, g.spawnWalker(grid, { descriptor: 1 }))).toThrow(/already/);
  g.addToParty(grid, party, hero);
  expect(() => g.addToParty(grid, party, g.spawnWalker(grid))).toThrow(/at most 3/);
  expect(orderOf(party)).toEqual([1, 2, 0]);
  expect(g.getSpriteView(grid, party.members[0]).sheet).toBe(0x14);

  chest.input = down;
  runGrid(grid, 2 * TICK, TICK);
  expect([g.getStateCode(chest), chest.state.sprite.selector]).toEqual([5, 0x300000]);
  expect(() => g.removeFromParty(grid, g.createParty(grid, [g.spawnWalker(grid)]), grid.walkers.at(-1))).toThrow(
    /needs a leader/,
  );
});

test("G18: a save in mid-stride loads over another party", () => {
  const { grid, hero, party, members } = setUpParty();
  g.removeWalker(grid, members[1]);
  g.reorderParty(grid, party, [members[2], hero]);
  g.configureWalker(grid, members[2], { stepTime: 0.192 });
  members[2].input = right;
  runGrid(grid, 18 * TICK, TICK);
  const save = g.saveGrid(grid);

  const other = setUpParty();
  g.restoreGrid(other.grid, save);
  expect(other.grid.walkers).toHaveLength(2);
  expect(other.party.members.map((member) => g.getSpriteView(other.grid, member).sheet)).toEqual([0x17, 0x11]);
  for (let tick = 0; tick < 20; tick++) {
    for (const each of [grid, other.grid]) g.advanceGrid(each, TICK);
    expect(g.saveGrid(other.grid)).toBe(g.saveGrid(grid));
  }
  expect(() => g.restoreGrid(other.grid, save.replace('"descriptor":2', '"descriptor":12'))).toThrow(
    /descriptor.*got 12/,
  );
  expect(g.saveGrid(other.grid)).toBe(g.saveGrid(grid));
});
