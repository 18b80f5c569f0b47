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
