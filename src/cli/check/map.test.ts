import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { afterAll, expect, test, vi } from "vitest";
import { drawTmx } from "../../../testing/drawn-maps.ts";
import { addCheckCommand } from "./check.ts";

const folder = mkdtempSync(join(tmpdir(), "surefoot-check-map-"));
afterAll(() => rmSync(folder, { recursive: true }));

function write(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

async function check(...words) {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  const program = new Command().exitOverride();
  addCheckCommand(program);
  try {
    await program.parseAsync(["check", ...words], { from: "user" });
    return { text: log.mock.calls.join("\n"), status: process.exitCode ?? 0 };
  } finally {
    log.mockRestore();
    process.exitCode = undefined;
  }
}

const pit = write("pit.tmx", drawTmx(["P..", "___", "..."]));

test("a trap fails the check, until the command that is printed accepts it", async () => {
  const [baseline, report] = [write("accepted.json", '{"version":1,"findings":[]}'), join(folder, "report.html")];
  const { text, status } = await check(pit, "--baseline", baseline, "--report", report, "--empty", "solid");
  expect(status).toBe(1);
  expect(text).toMatch(/error: trap at \(0, 2\).*Cause: The ledge.*Size: area 3 tiles.*Remedy: .*Failed: 1 error/s);
  expect(readFileSync(report, "utf8")).toContain("Trap: ledge");
  expect((await check(pit, "--baseline", report)).status).toBe(0);

  const accept = text.match(/surefoot check (.*--empty solid.*)/)[1].split(" ");
  expect((await check(...accept)).status).toBe(0);
  const json = JSON.parse((await check(pit, "--baseline", baseline, "--json")).text);
  expect(Object.keys(json)).toEqual(["version", "file", "passed", "seed", "spawns", "coverage", "findings"]);
  expect(json).toMatchObject({
    version: 1,
    passed: true,
    findings: [{ accepted: true, position: { x: 0, y: 2, z: 0 } }],
  });
});

/** Levels one tile high, in a row. `#` is a wall, `P` a player and `C` a chest. */
function writeLdtk(worldLayout, rows) {
  const levels = rows.map((row, uid) => {
    const size = { __cWid: row.length, __cHei: 1, __gridSize: 16 };
    const entityInstances = [...row].flatMap((sign, x) => {
      const __identifier = { P: "Player", C: "Chest" }[sign];
      const place = { px: [16 * x, 0], __grid: [x, 0], __pivot: [0, 0], width: 16, height: 16 };
      return __identifier ? { __identifier, iid: `${uid} ${x}`, ...place } : [];
    });
    const intGridCsv = [...row].map((sign) => Number(sign === "#"));
    return {
      identifier: `Level_${uid}`,
      iid: `${uid}`,
      uid,
      worldX: 16 * row.length * uid,
      worldY: 0,
      pxWid: 16 * row.length,
      pxHei: 16,
      __neighbours: worldLayout === "Free" ? [{ levelIid: `${1 - uid}`, dir: "ew"[uid] }] : [],
      layerInstances: [
        { __identifier: "Entities", __type: "Entities", layerDefUid: 1, ...size, entityInstances },
        { __identifier: "Collisions", __type: "IntGrid", layerDefUid: 2, ...size, intGridCsv },
      ],
    };
  });
  const defs = { layers: [{ uid: 1 }, { uid: 2, intGridValues: [{ value: 1 }] }], tilesets: [], entities: [] };
  return write("land.ldtk", JSON.stringify({ jsonVersion: "1.5.3", worldLayout, defs, levels }));
}

test.each([
  ["Free", ["P..", "..C"], 0],
  ["Free", ["P..", ".#C"], 1],
  ["Free", ["P..", ".#P"], 1],
  ["LinearHorizontal", ["P.#", "#PC"], 0],
  ["LinearHorizontal", ["P.#", "P#C"], 1],
])("every level of an LDtk project is checked: %s %j", async (layout, rows, status) => {
  const file = writeLdtk(layout, rows);
  expect((await check(file)).status).toBe(status);
  expect((await check(file, "--level", "0")).status).toBe(0);
});

test("a warp may name the map that it is on", async () => {
  const town = write("town.tmx", drawTmx(["PW#CE"], { W: { map: "town.tmx", toX: 3, toY: 0 } }));
  expect((await check(town)).status).toBe(0);
});

test("the walker and the setup module are the game's own", async () => {
  const corner = write("corner.tmx", drawTmx(["P#", "#C"]));
  const walker = write("walker.json", '{ "directions": 8 }');
  expect((await check(corner, "--character", walker)).status).toBe(1);
  expect((await check(corner, "--character", walker, "--set", "cutCorners=always")).status).toBe(0);
  const setup = write(
    "setup.mjs",
    "export default (grid, map) => { throw new Error([grid.walkers.length, map.width].join(' on ')); }",
  );
  await expect(check(corner, "--setup", setup)).rejects.toThrow("setup.mjs: 1 on 2");
});

test("flags for levels are refused, and the map is never written over", async () => {
  await expect(check(pit, "--features", "crouch")).rejects.toThrow("--features is for 3D levels");
  await expect(check(pit, "--report", pit)).rejects.toThrow("the level");
});
