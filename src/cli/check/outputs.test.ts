import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, describe, expect, test } from "vitest";
import { writeOutput } from "../output.ts";
import { checkPaths } from "./outputs.ts";

const folder = fs.mkdtempSync(join(tmpdir(), "surefoot-outputs-"));
// Not `join`, which would tidy the spellings under test.
const at = (name) => `${folder}/${name}`;
afterAll(() => fs.rmSync(folder, { recursive: true }));

const uris = (...names) => names.map((uri) => ({ uri }));
const FILES = {
  "art/yard.gltf": JSON.stringify({
    asset: { version: "2.0" },
    buffers: uris("the%20yard.bin", "../data/far.dat", pathToFileURL(at("data/url.bin")).href),
    images: uris("100%25.png", "a%20b.png"),
  }),
  "art/yard.obj": "mtllib yard.mtl\r\nv 0 0 0\r\n",
  "art/yard.mtl": "map_Kd -s 2 2 2 ..\\data\\wall.tga\nrefl -type sphere sky.png\nbump -imfchan r bump.png",
};
const GLTF_PARTS = ["art/the yard.bin", "data/far.dat", "data/url.bin", "art/100%.png", "art/a%20b.png"];
const TEXTURES = ["data/wall.tga", "art/sky.png", "art/bump.png"];
for (const name of [...Object.keys(FILES), ...GLTF_PARTS, ...TEXTURES, "data/deep/own.json", "setup.js"]) {
  fs.mkdirSync(dirname(at(name)), { recursive: true });
  fs.writeFileSync(at(name), FILES[name] ?? "kept");
}
fs.symlinkSync("art/yard.obj", at("soft"));
fs.linkSync(at("art/yard.obj"), at("hard"));
fs.symlinkSync("art", at("folder"));
fs.symlinkSync("data/deep", at("deep"));
fs.symlinkSync("new.json", at("dangling"));
fs.symlinkSync("loop", at("loop"));

function check(level, paths, flags = {}) {
  const placed = Object.entries(paths).map(([flag, name]) => [flag, at(name)]);
  return checkPaths(level.includes(":") ? level : at(level), { ...Object.fromEntries(placed), ...flags });
}

describe("check refuses", () => {
  test.each([
    ...GLTF_PARTS.map((name) => ["art/yard.gltf", name]),
    ...["art/yard.mtl", ...TEXTURES].map((name) => ["art/yard.obj", name]),
  ])("to replace a file of %s: %s", async (level, report) => {
    await expect(check(level, { report })).rejects.toThrow("would replace a file of the level");
  });

  test.each(["soft", "hard", "folder/yard.obj", "./art//yard.obj", "missing/../soft", "deep/../../art/yard.obj"])(
    "to replace the level by the name %s",
    async (save) => {
      for (const level of ["art/yard.obj", "soft", pathToFileURL(at("art/yard.obj")).href]) {
        await expect(check(level, { save })).rejects.toThrow("would replace the level");
      }
    },
  );

  test.each(["baseline", "character", "setup"])("to replace the file of --%s", async (flag) => {
    const paths = { [flag]: "data/deep/own.json", save: "deep/own.json" };
    await expect(check("soft", paths)).rejects.toThrow(`would replace the ${flag}`);
  });

  test("to replace a file that a setup module may import", async () => {
    await expect(check("soft", { setup: "setup.js", save: "deep/own.json" })).rejects.toThrow("may read it");
    await expect(check("soft", { save: "deep/own.json" })).resolves.toBeUndefined();
  });

  test.each(["new.json", "NEW.json", "dangling", "folder/../new.json"])("two outputs in one file: %s", async (save) => {
    await expect(check("soft", { report: "new.json", save })).rejects.toThrow("would replace the report");
    const update = check("soft", { baseline: "new.json", save }, { updateBaseline: true });
    await expect(update).rejects.toThrow("would replace the baseline");
  });

  test.each([
    [{ report: "art" }, "it is a folder"],
    [{ report: "new/" }, "it is a folder"],
    [{ report: "setup.js/a.html" }, "a folder on its path is a file"],
    [{ report: "loop" }, "in a circle"],
    [{ report: "new", save: "new/a.json" }, "both a file and a folder"],
  ])("%j", async (paths, cause) => {
    await expect(check("soft", paths)).rejects.toThrow(cause);
  });
});

describe("writing", () => {
  test("goes through a link, to a file that is new or keeps its permissions", async () => {
    fs.symlinkSync("made/here/a.txt", at("link"));
    await writeOutput(at("link"), "first");
    fs.chmodSync(at("made/here/a.txt"), 0o640);
    await writeOutput(at("link"), "sécond");
    expect(fs.readFileSync(at("made/here/a.txt"), "utf8")).toBe("sécond");
    expect(fs.statSync(at("link")).mode & 0o777).toBe(0o640);
    expect(fs.readdirSync(at("made/here"))).toEqual(["a.txt"]);
  });

  test("goes into a pipe, and does not replace it", async () => {
    execFileSync("mkfifo", [at("pipe")]);
    const [text] = await Promise.all([readFile(at("pipe"), "utf8"), writeOutput(at("pipe"), "text")]);
    expect([text, fs.statSync(at("pipe")).isFIFO()]).toEqual(["text", true]);
  });
});
