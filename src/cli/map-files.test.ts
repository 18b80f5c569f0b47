import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { rootPath } from "../../testing/needs.ts";
import { listen } from "./listen.ts";
import { findMapFlags } from "./map-files.ts";
import { createPlaygroundServer } from "./playground-server.ts";

const SAMPLES = rootPath("src/tilemap/samples");
const TOWN = join(SAMPLES, "town.tmx");

function info(...args) {
  return spawnSync(process.execPath, ["--import", "tsx", rootPath("src/cli/main.ts"), "info", ...args], {
    encoding: "utf8",
  });
}

test("info says what is solid and why", () => {
  expect(JSON.parse(info(TOWN, "--json").stdout)).toMatchObject({ width: 6, height: 4, solidTiles: 5 });
  expect(info(TOWN).stdout).toMatch(/5 tiles.*2 on Ground: tile property "collides".*layer name "Walls"/s);
});

test("info exits with 2 for a name that the map lacks", () => {
  expect(info(TOWN, "--solid", "Wals")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/town\.tmx: "Wals"/),
  });
});

test("play serves a map and the files that it names, and says that it is a map", async () => {
  const folder = mkdtempSync(join(tmpdir(), "surefoot-map-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(SAMPLES, folder, { recursive: true });
  for (const name of ["maps", "art"]) mkdirSync(join(folder, name));
  for (const name of ["index.html", "art/town #1.png", "diary.json", "maps/other.png"])
    writeFileSync(join(folder, name), name);
  const level = join(folder, "maps/inn.json");
  const tilesets = [{ firstgid: 1, source: "../parts/town.tsx" }];
  const layers = [{ type: "imagelayer", image: "../diary.json" }];
  writeFileSync(level, JSON.stringify({ width: 1, height: 1, tilewidth: 16, tileheight: 16, tilesets, layers }));

  const map = await findMapFlags(level, { empty: "solid" });
  const server = await createPlaygroundServer({ level, map, pageFolder: folder });
  onTestFinished(() => void server.close());
  const url = await listen(server, 0);
  const manifest = await (await fetch(`${url}level.json`)).json();

  expect(manifest.map).toEqual({ empty: "solid" });
  expect(manifest.files.map(({ name }) => name)).toEqual(["inn.json", "../parts/town.tsx", "../art/town #1.png"]);
  expect(await (await fetch(url + manifest.files[2].url)).text()).toBe("art/town #1.png");
});
