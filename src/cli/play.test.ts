import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { rootPath } from "../../testing/needs.ts";
import { listLevelFiles } from "./level-files.ts";
import { listen } from "./listen.ts";
import { createPlaygroundServer } from "./playground-server.ts";

const FLOOR = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";

function writeFolder(files) {
  const folder = mkdtempSync(join(tmpdir(), "surefoot-play-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries({ "page/index.html": "the page", ...files })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

async function start(server) {
  onTestFinished(() => void server.close());
  return listen(server, 0);
}

async function serve(folder, level, options = {}) {
  const pageFolder = join(folder, "page");
  const url = await start(await createPlaygroundServer({ level: join(folder, level), pageFolder, ...options }));
  return (path) => fetch(url + path);
}

function play(...args) {
  const command = ["--import", "tsx", rootPath("src/cli/main.ts"), "play", ...args];
  return new Promise((done) => {
    execFile(process.execPath, command, (error, _, stderr) => done({ code: error?.code, stderr }));
  });
}

test("serves the page, the level and the files that it names, and nothing beside them", async () => {
  const folder = writeFolder({
    "art/yard.obj": `\ufeffmtllib my yard.mtl\r\n${FLOOR}`,
    "art/my yard.mtl": "newmtl lawn\r\nmap_Kd -s 2 2 1 ..\\maps\\lawn.png\r\nmap_Ks ../diary.txt\r\nbump gone.png",
    "art/notes.txt": "private",
    "maps/lawn.png": "green",
    "diary.txt": "private",
  });
  const get = await serve(folder, "art/yard.obj", { scale: 0.5 });

  const { scale, files } = await (await get("level.json")).json();

  expect(await (await get("?quality=low")).text()).toBe("the page");
  expect(scale).toBe(0.5);
  expect(files.map(({ name }) => name)).toEqual(["yard.obj", "my yard.mtl", "..\\maps\\lawn.png"]);
  expect(await (await get(files[2].url)).text()).toBe("green");
  for (const path of ["level/3", "level/notes.txt", "notes.txt", "..%2Fdiary.txt"]) {
    expect((await get(path)).status, path).toBe(404);
  }
});

test("finds a glTF's buffers and images by their encoded names", async () => {
  const gltf = { buffers: [{ uri: "a%20b.bin" }, { uri: "data:;base64,AA==" }], images: [{}, { uri: "100%.png" }] };
  const folder = writeFolder({ "a.gltf": JSON.stringify(gltf), "a b.bin": "", "100%.png": "" });

  const files = await listLevelFiles(join(folder, "a.gltf"));

  expect(files.map(({ path }) => path)).toEqual(["a.gltf", "a b.bin", "100%.png"].map((name) => join(folder, name)));
});

test("serves a new export, and outlives a level that is deleted", async () => {
  const folder = writeFolder({ "yard.obj": FLOOR });
  const get = await serve(folder, "yard.obj");

  writeFileSync(join(folder, "yard.obj"), `# again\n${FLOOR}`);
  expect(await (await get("level/0")).text()).toContain("# again");

  rmSync(join(folder, "yard.obj"));
  expect((await get("level.json")).status).toBe(500);
  expect((await get("")).status).toBe(200);
});

test("sends a tile map's visitors to the tile page, whatever their query", async () => {
  const pageFolder = join(writeFolder({}), "page");
  const level = rootPath("src/tilemap/samples/town.tmx");
  const url = await start(await createPlaygroundServer({ level, map: {}, pageFolder }));

  for (const query of ["", "?quality=low"]) expect((await fetch(url + query)).url).toBe(`${url}tiles/${query}`);
});

test("listens on loopback, and names a port that is busy", async () => {
  const { hostname, port } = new URL(await start(createServer()));

  expect(hostname).toBe("127.0.0.1");
  await expect(listen(createServer(), Number(port))).rejects.toThrow(`port ${port} is in use`);
});

test.each([
  [["missing.glb"], /^error: missing\.glb: there is no such file.*\n$/],
  [["--port", "eighty"], /^error: .*eighty.*0 to 65535\.\n$/],
])("play %j exits 2 with one line", async (args, line) => {
  expect(await play(...args)).toEqual({ code: 2, stderr: expect.stringMatching(line) });
});
