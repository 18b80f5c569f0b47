import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { rootPath } from "../../../testing/needs.ts";

const SAMPLE = "src/level/samples/yard.gltf";

function surefoot(...args) {
  const node = ["--import", "tsx", "--conditions", "surefoot-source", "src/cli/main.ts"];
  return spawnSync(process.execPath, [...node, ...args], { cwd: rootPath(), encoding: "utf8" });
}

test("info --json counts every triangle, solid or not", () => {
  const { status, stdout } = surefoot("info", SAMPLE, "--json", "--scale", "2");
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    version: 1,
    triangles: 24,
    solidTriangles: 12,
    bounds: { min: [-10, -2, -10], max: [10, 2, 10] },
  });
});

test("info reports in text", () => {
  expect(surefoot("info", SAMPLE).stdout).toMatch(/24, of which 12 are solid.*Spawn at \(1\.5, 0, -2\).*Bush/s);
});

test("info reports what is marked and what moves", () => {
  const marked = "src/level/samples/marked.gltf";
  expect(JSON.parse(surefoot("info", marked, "--json").stdout)).toMatchObject({
    triangles: 96,
    solidTriangles: 48,
    platforms: [{ name: "Lift", seconds: 4, keyframes: 3 }],
    surfaces: [
      { name: "Rink_ice", friction: 0.05, material: "ice" },
      { name: "Shelf_oneway", oneWay: true },
    ],
    water: [{ name: "Water" }],
    ladders: [{ name: "Ladder" }],
    triggers: [{ name: "Trigger_goal" }],
    cells: [{ name: "hut", indoor: true }],
    portals: [{ name: "door", between: [null, "hut"] }],
  });
  expect(surefoot("info", marked).stdout).toMatch(/Lift \(4 s\).*Rink_ice.*Trigger_goal.*outdoors to hut/s);
});

test("--help is no failure", () => {
  expect(surefoot("info", "--help")).toMatchObject({ status: 0, stdout: expect.stringContaining("--json") });
});

test.each([
  [["info", "lost.glb"], /lost\.glb: there is no such file/],
  [["info", "package.json", "--json"], /package\.json: it is JSON but not glTF/],
  [["info", SAMPLE, "--scale", "0,5"], /'0,5' is invalid/],
  [["inf"], /Did you mean info/],
])("%j exits with 2 and one line", (args, message) => {
  const { status, stdout, stderr } = surefoot(...args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr.trim().split("\n")).toEqual([expect.stringMatching(message)]);
});
