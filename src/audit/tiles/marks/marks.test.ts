import { auditTileMap } from "surefoot/audit";
import { loadTileMap } from "surefoot/tilemap";
import { expect, test } from "vitest";
import { drawTmx } from "../../../../testing/drawn-maps.ts";

/** The findings of a drawn map, after each change to its text. */
async function check(rows, changes, properties = {}) {
  const text = Object.entries(changes).reduce((tmx, [from, to]) => tmx.replace(from, to), drawTmx(rows, properties));
  const { findings } = await auditTileMap(await loadTileMap(new Blob([text])));
  return findings.map(({ kind, reason }) => `${kind} ${reason}`);
}

test.each(["Warp target", "TeleportB", "portal_exit"])(
  "the far end of a warp, called %s, is no way out",
  async (name) => {
    expect(await check(["PW#C."], { 'name="Chest"': `name="${name}"` }, { W: { target: name } })).toEqual([
      "trap warp",
    ]);
  },
);

test("a warp may name its target by an id in text, and needs no name itself", async () => {
  expect(await check(["PW#C."], {}, { W: { target: 4, requiredLevel: 3 } })).toEqual(["trap warp"]);
  expect(await check(["PW#CE"], { 'name="Warp"': "" }, { W: { toX: 3, toY: 0 } })).toEqual([]);
});

test.each([
  ['name="Exit sign"', ["trap ledge"]],
  ['name="Portal gun" class="Item"', ["trap ledge"]],
  ['name="north_wall" class="Exit"', []],
  ['name="spawn_b"', []],
])("an object with %s below a ledge", async (attributes, expected) => {
  expect(await check(["P", "_", "C"], { 'name="Chest"': attributes })).toEqual(expected);
});

test("a chest is not scenery for its name, nor reached through the wall that its corner overlaps", async () => {
  expect(await check(["P#C"], { 'name="Chest"': 'name="behind_wall" class="Chest"' })).toEqual(["unreachable wall"]);
  expect(await check(["P#C"], { 'x="32"': 'x="30"' })).toEqual(["unreachable wall"]);
});

test("a tile's class marks a spawn or an exit", async () => {
  const classed = (name) => ({ '<tile id="2">': `<tile id="2" class="${name}">`, 'name="ice"': 'name="other"' });
  expect(await check(["P#~"], classed("Spawn"))).toEqual(["unreachable wall"]);
  expect(await check(["P", "_", "~"], classed("Exit"))).toEqual([]);
});
