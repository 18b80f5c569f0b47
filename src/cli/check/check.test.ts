import { spawnSync } from "node:child_process";
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, test } from "vitest";
import { rootPath } from "../../../testing/needs.ts";
import { box, flip, floor, type Shape } from "../../../testing/shapes.ts";
import { formatBaseline, readFindings } from "./files.ts";

const folder = mkdtempSync(join(tmpdir(), "surefoot-check-"));
const read = (name) => readFileSync(join(folder, name), "utf8");
const write = (name, text) => writeFileSync(join(folder, name), text);

function toObj(shape: Shape): string {
  return shape.map((corners) => `${corners.map((corner) => `v ${corner.join(" ")}\n`).join("")}f -3 -2 -1\n`).join("");
}

function surefoot(...args) {
  return spawnSync(process.execPath, ["dist/cli/main.js", ...args], { cwd: folder, encoding: "utf8" });
}

// Workers run JavaScript, so the command is bundled, which is much quicker than a build.
beforeAll(async () => {
  const entryPoints = { main: rootPath("src/cli/main.ts"), worker: rootPath("src/audit/worker.ts") };
  const outdir = join(folder, "dist/cli");
  await build({
    entryPoints,
    outdir,
    bundle: true,
    splitting: true,
    packages: "external",
    platform: "node",
    format: "esm",
  });
  copyFileSync(rootPath("package.json"), join(folder, "package.json"));
  symlinkSync(rootPath("node_modules"), join(folder, "node_modules"), "junction");
  write("sealed.obj", toObj(flip(box([-3, 0, -3], [3, 3, 3]))));
  write("newer.json", '{ "version": 2, "entries": [] }');
  write("open.obj", `o Deck\n${toObj(floor({ x: [-2, 2], z: [-2, 2] }))}`);
  write("terrace.obj", `${toObj([...flip(box([-5, -3, -2], [2, 4, 2])), ...box([-5, -3, -2], [0, 0, 2])])}`);
});

afterAll(() => rmSync(folder, { recursive: true, force: true }));

test("a sealed level passes, with nothing but JSON on its output", () => {
  const { status, stdout, stderr } = surefoot("check", "sealed.obj", "--json");
  expect([status, stderr]).toEqual([0, ""]);
  expect(JSON.parse(stdout)).toMatchObject({ version: 1, passed: true, findings: [], coverage: { complete: true } });
});

test("a leak fails, and its capture verifies", () => {
  const { status, stdout } = surefoot("check", "open.obj", "--captures", "out", "--report", "out/report.html");
  expect(status).toBe(1);
  expect(stdout).toMatch(/error: leak at .*near Deck.*Failed: 1 error/s);
  expect(read("out/report.html")).toContain("<svg");
  expect(surefoot("replay", "out/1-leak.jsonl", "--level", "open.obj").stdout).toContain("Verified");
});

test("the report's command accepts one finding, whatever the level is called", async () => {
  const level = `it's $HOME & "<b>".obj`;
  const holed = [...floor({ x: [-2, 2], z: [-2, 2] }), ...floor({ x: [5, 8], z: [-2, 2], y: -4 })];
  write(level, toObj(holed));
  surefoot("check", level, "--report", "one.html", "--set", "speed=6");
  const [watch, accept] = Array.from(
    read("one.html").matchAll(/<code>npx --no -- surefoot (.*?)<\/code>/g),
    ([, text]) => text.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)),
  );
  const { findings } = await readFindings(join(folder, "one.html"));
  expect(findings.length).toBeGreaterThan(1);
  expect(watch).toContain(`--findings one.html --watch ${findings[0].id}`);
  const { stdout } = spawnSync("sh", ["-c", `"$0" dist/cli/main.js ${accept}`, process.execPath], {
    cwd: folder,
    encoding: "utf8",
  });
  expect(stdout).toContain("and 1 accepted");
  expect(stdout).toContain("Give --baseline accepted.json to every later check.");
  expect(JSON.parse(read("accepted.json")).findings).toMatchObject([{ position: findings[0].position }]);
});

test("the sample baseline opens, and is what a baseline is written as", async () => {
  const { findings } = await readFindings(rootPath("src/audit/samples/baseline-1.json"));
  expect(findings).toMatchObject([{ kind: "leak", position: { x: 2.05, y: 0, z: 0.35 }, node: "Deck" }]);
  expect(JSON.parse(formatBaseline(findings))).toEqual({ version: 1, findings });
});

test("a baseline accepts what it lists, and nothing else", () => {
  const sample = rootPath("src/audit/samples/baseline-1.json");
  expect(surefoot("check", "open.obj", "--baseline", sample).status).toBe(0);
  expect(surefoot("check", "terrace.obj", "--baseline", sample).status).toBe(1);
  expect(surefoot("check", "terrace.obj", "--baseline", "new.json", "--update-baseline").status).toBe(0);
  expect(surefoot("check", "terrace.obj", "--baseline", "new.json").stdout).toContain("1 accepted");
});

test("a baseline keeps each finding's extent and severity", async () => {
  const sample = rootPath("src/audit/samples/baseline-1-extents.json");
  expect(surefoot("check", "open.obj", "--baseline", sample).status).toBe(0);
  expect(JSON.parse(formatBaseline((await readFindings(sample)).findings))).toEqual(
    JSON.parse(readFileSync(sample, "utf8")),
  );
  write("wider.obj", toObj(floor({ x: [-2, 4], z: [-2, 2] })));
  expect(surefoot("check", "wider.obj", "--baseline", sample).status).toBe(1);
});

test("a budget that runs out fails, and the budget that it suggests is enough", () => {
  const { status, stdout } = surefoot("check", "sealed.obj", "--budget", "2000");
  expect(status).toBe(1);
  expect(surefoot("check", "sealed.obj", "--budget", stdout.match(/--budget (\d+)/)[1]).status).toBe(0);
  const json = surefoot("check", "sealed.obj", "--budget", "2000", "--json");
  expect([json.status, JSON.parse(json.stdout).passed, json.stderr]).toEqual([
    1,
    false,
    expect.stringMatching(/--budget \d/),
  ]);
});

test("updating a baseline drops what is mended, unless the budget runs out", () => {
  const far = { kind: "leak", position: { x: 90, y: 0, z: 0 } };
  write("far.json", JSON.stringify({ version: 1, findings: [far] }));
  const update = ["check", "sealed.obj", "--baseline", "far.json", "--update-baseline"];
  expect([surefoot(...update, "--budget", "2000").status, JSON.parse(read("far.json")).findings]).toEqual([1, [far]]);
  expect([surefoot(...update).status, JSON.parse(read("far.json")).findings]).toEqual([0, []]);
});

test.each([
  ["check", "open.obj", "--baseline", "full/kept.json", "--update-baseline"],
  ["check", "open.obj", "--save", "full/kept.json"],
  ["check", "open.obj", "--report", "full/new.html"],
  ["check", "open.obj", "--captures", "full"],
  ["replay", rootPath("src/replay/samples/tour-1.jsonl"), "--trim", "full/new.jsonl"],
])("%s %s %s leaves no part of a file on a disk that fills up", (...args) => {
  const kept = '{ "version": 1, "findings": [] }';
  mkdirSync(join(folder, "full"), { recursive: true });
  write("full/kept.json", kept);
  // One block fits, so the first write is short and not refused.
  const limited = ["-c", 'ulimit -f 1; exec "$@"', "sh", process.execPath, "dist/cli/main.js", ...args];
  const { status, stderr } = spawnSync("sh", limited, { cwd: folder, encoding: "utf8" });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: full.*not written\.\n$/)]);
  expect([readdirSync(join(folder, "full")), read("full/kept.json")]).toEqual([["kept.json"], kept]);
});

test("nothing is written if one capture would replace an input", () => {
  mkdirSync(join(folder, "linked"));
  symlinkSync("../open.obj", join(folder, "linked/1-leak.jsonl"));
  const { status, stderr } = surefoot("check", "open.obj", "--captures", "linked", "--report", "linked/report.html");
  expect([status, stderr]).toEqual([2, expect.stringContaining("would replace the level")]);
  expect(readdirSync(join(folder, "linked"))).toEqual(["1-leak.jsonl"]);
});

test("with a setup module, a second run replaces the files of the first", () => {
  write("idle.js", "export const features = [];");
  const args = ["--setup", "idle.js", "--report", "again/a.html", "--save", "again/a.json", "--captures", "again"];
  for (let run = 0; run < 2; run++)
    expect(surefoot("check", "open.obj", ...args)).toMatchObject({ status: 1, stderr: "" });
});

test("settings come from a file, from flags or with a setup module", () => {
  write("hero.json", '\uFEFF{\r\n"jumpSpeed": 11 }');
  expect(surefoot("check", "terrace.obj", "--character", "hero.json").status).toBe(0);
  expect(surefoot("check", "terrace.obj", "--character", "hero.json", "--set", "gravity=40").status).toBe(1);
  write("setup.js", "export default (world) => { if (world.meshes.size !== 1) throw new Error('no level'); };");
  expect(surefoot("check", "sealed.obj", "--setup", "setup.js").status).toBe(0);
});

test("any number of threads gives the same result", () => {
  write("field.obj", toObj([...floor({ x: [-40, 40], z: [-40, 40] }), ...box([3, 0, 3], [6, 0.38, 6])]));
  const [one, three] = ["1", "3"].map((threads) => {
    surefoot("check", "field.obj", "--threads", threads, "--save", `${threads}.json`, "--budget", "800000");
    return read(`${threads}.json`);
  });
  expect(JSON.parse(one).coverage.steps).toBeGreaterThan(700_000);
  expect(three).toBe(one);
});

test.each([
  [["missing.obj"], /missing\.obj/],
  [["sealed.obj", "--set", "stepheight=1"], /no (setting|option) "stepheight"/],
  [["sealed.obj", "--features", "hover"], /no feature "hover"/],
  [["sealed.obj", "--baseline", "newer.json"], /newer\.json: it has format version 2.*Update/],
  [["sealed.obj", "--accept", "leak-0"], /--accept needs --baseline/],
  [["sealed.obj", "--baseline", "none.json", "--accept", "leak-0"], /no finding has that id/],
  [["sealed.obj", "--budget", "lots"], /--budget/],
  [["sealed.obj", "--baseline", "package.json", "--update-baseline"], /package\.json: it is not a file of findings/],
])("%j is bad input", (args, cause) => {
  const { status, stderr } = surefoot("check", ...args);
  expect(status).toBe(2);
  expect(stderr.trim().split("\n")).toEqual([expect.stringMatching(cause)]);
});
