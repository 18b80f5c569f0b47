import { cpSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, createLogger, createServer, preview } from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launchChromium, openPage } from "../browser.ts";
import { ensureAllBuilt } from "../built.ts";
import { has, rootPath, sharedPath } from "../needs.ts";
import { startNode } from "../processes.ts";
import { findInstallCommands, listBrokenLinks, listFetchingCommands } from "./docs.ts";
import * as npm from "./install.ts";

const { PEERS, SUBPATHS, runIn } = npm;
const INSTALL_LINES = {
  "surefoot/three": "npm install three",
  "surefoot/babylon": "npm install @babylonjs/core@9",
  "surefoot/react": "npm install @react-three/fiber react three",
  "surefoot/colyseus": "npm install @colyseus/core@0.18",
};
const PLAYED = { core: 5, draco: 12, meshopt: 12, net: true, npc: 4, grid: 3, tilemap: 6 };
const MINUTES = 60_000;

const folder = mkdtempSync(join(tmpdir(), "surefoot-package-"));
/** Projects with the tarball installed: alone, and with the peers. */
const [bare, full] = [join(folder, "bare"), join(folder, "full")];
let tarball: string;

async function evaluate(project, expression) {
  const { stdout } = await runIn(
    project,
    process.execPath,
    "-e",
    `${expression}.then((it) => console.log(JSON.stringify(it)))`,
  );
  return JSON.parse(stdout);
}

/** For each subpath, all loaded at once: the names that it exports, or its error. */
function loadAll(project, loader) {
  const load = `async (name) => { try { return Object.keys(await ${loader}(name)) } catch (error) { return error.message } }`;
  return evaluate(project, `Promise.all(${JSON.stringify(SUBPATHS)}.map(${load}))`);
}

async function start(project, command) {
  const server = await startNode(join(project, "node_modules/surefoot/dist/cli/main.js"), command, "--port", "0");
  onTestFinished(() => server.stop());
  return server.url;
}

async function expectPlayground(url) {
  const script = (await (await fetch(url)).text()).match(/<script[^>]* src="([^"]+)"/)[1];
  expect((await fetch(new URL(script, url))).headers.get("content-type")).toContain("javascript");
}

beforeAll(async () => {
  ensureAllBuilt();
  tarball = await npm.packInto(folder);
  await npm.installInto(bare, tarball);
  cpSync(rootPath("testing/package/samples"), bare, { recursive: true });
  cpSync(rootPath("src/tilemap/samples"), join(bare, "public/maps"), { recursive: true });
  if (has("shared")) cpSync(sharedPath("assets/gltf-variants"), join(bare, "public"), { recursive: true });
  const exportAll = SUBPATHS.map((name, index) => `export * as part${index} from "${name}";\n`).join("");
  for (const name of ["subpaths.js", "types.ts"]) writeFileSync(join(bare, name), exportAll);
  npm.copyWithPeers(bare, full);
}, 5 * MINUTES);

afterAll(() => rmSync(folder, { recursive: true, force: true }));

test("the tarball holds the build, the docs and what they link to, and no more", () => {
  const paths = [...npm.readInstalled(bare).keys()];

  const others = paths.filter((path) => !/^(dist|docs|examples|src\/.*\/samples)\/|^CHANGELOG/.test(path));
  expect(others).toEqual(["LICENSE", "README.md", "package.json"]);
  expect(paths).toEqual(expect.arrayContaining(["docs/api.txt", "dist/step.js.map", "dist/playground/licenses.md"]));
  expect(paths.filter((path) => /\.test\.|^dist.*samples\/|\.stamp/.test(path))).toEqual([]);
  expect(statSync(tarball).size).toBeLessThan(5_900_000);
});

test("every link in the installed docs resolves", () => {
  const page = Buffer.from("# A b\n[here](#a-b) [lost](#c) [folder](../dist) [gone](gone.md)");
  const files = npm.readInstalled(bare).set("docs/planted.md", page);
  expect(listBrokenLinks(files)).toEqual(["docs/planted.md: #c", "docs/planted.md: gone.md"]);
});

test("nothing that is installed gives a command that fetches a package of our name", () => {
  const planted = ["npx surefoot", "npx -y surefoot", "npm install three surefoot"];
  const files = npm.readInstalled(bare).set("planted", Buffer.from(planted.join("\n")));
  expect(listFetchingCommands(files)).toEqual(planted.map((command) => `planted: ${command}`));
});

test("the README's install works as written, in a fresh clone", { timeout: 10 * MINUTES }, async () => {
  const [clone, project] = [join(folder, "surefoot"), join(folder, "game")];
  npm.cloneInto(clone);
  npm.createProject(project);
  await runIn(clone, "sh", "-ec", findInstallCommands(readFileSync(join(clone, "README.md"), "utf8")));

  const [packed, cloned] = [bare, project].map(npm.readInstalled);
  expect([...cloned.keys()]).toEqual([...packed.keys()]);
  expect([...cloned.keys()].filter((path) => !cloned.get(path).equals(packed.get(path)))).toEqual([]);
  expect(PEERS.filter((peer) => npm.isInstalled(project, peer))).toEqual([]);
  expect((await runIn(project, "npx", "--no", "--", "surefoot", "--help")).stdout).toContain("play");
  await expectPlayground(await start(project, "play"));
});

describe("without the optional peers", () => {
  test("npm has installed none of them", () => {
    expect(PEERS.filter((peer) => npm.isInstalled(bare, peer))).toEqual([]);
  });

  test.each(["import", "require"])("%s loads each subpath, or gives the install line", async (loader) => {
    const loaded = await loadAll(bare, loader);

    const errors = SUBPATHS.map((name, index) => [name, loaded[index]]).filter(([, it]) => typeof it === "string");
    const lines = errors.map(([name, message]) => [name, message.split(". Run: ").at(-1)]);
    expect(Object.fromEntries(lines)).toEqual(INSTALL_LINES);
  });

  test.skipIf(!has("shared"))("the other parts work", async () => {
    expect(await evaluate(bare, 'import("./parts.js").then(({ playParts }) => playParts("public/"))')).toEqual(PLAYED);
  });

  test("play serves the playground", async () => {
    await expectPlayground(await start(bare, "play"));
  });

  test("info, check and replay run, and serve gives the install line", async () => {
    const surefoot = (...args) => runIn(bare, "npx", "--no", "--", "surefoot", ...args);
    const report = async (...args) => JSON.parse((await surefoot(...args, "--json").catch((it) => it)).stdout);
    const yard = rootPath("src/level/samples/yard.gltf");

    expect(await report("info", yard)).toMatchObject({ triangles: 24 });
    expect((await report("check", yard, "--budget", "50000")).findings).toBeInstanceOf(Array);
    expect((await report("replay", rootPath("src/replay/samples/course.jsonl"))).lastTick).toBeGreaterThan(0);
    await expect(surefoot("serve", "--port", "0")).rejects.toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^error: .*npm install @colyseus\/core@0\.18 .*\n$/),
    });
  });
});

describe("with the peers", () => {
  test("import and require give the same names, for each subpath", async () => {
    const imported = await loadAll(full, "import");

    expect(imported.filter((names) => typeof names === "string" || names.length === 0)).toEqual([]);
    expect(await loadAll(full, "require")).toEqual(imported);
  });

  test("serve serves the playground", async () => {
    await expectPlayground(await start(full, "serve"));
  });

  test.each([
    ["nodenext", "nodenext"],
    ["esnext", "bundler"],
  ])("the types pass a strict check with module %s and resolution %s", async (module, resolution) => {
    const flags = `--noEmit --strict --exactOptionalPropertyTypes --target es2022 --types node --pretty false`;
    const args = `${flags} --module ${module} --moduleResolution ${resolution} --listFiles types.ts events.ts`;
    const tsc = rootPath("node_modules/typescript/bin/tsc");

    const { stdout } = await runIn(full, process.execPath, tsc, ...args.split(" ")).catch((failure) => failure);

    expect(stdout).toContain("node_modules/surefoot/dist/index.d.ts");
    // The peers lie outside the project, and the faults in their own declarations are not ours.
    expect(stdout.split("\n").filter((line) => line.includes("error TS") && !line.startsWith("../"))).toEqual([]);
  });

  test.skipIf(!has("chromium") || !has("shared")).each(["dev", "build"])(
    "under vite %s, a page imports each subpath, and the parts work there and in a worker",
    async (mode) => {
      const warnings = [];
      const note = (text) => warnings.push(text);
      const customLogger = { ...createLogger("silent"), warn: note, warnOnce: note, error: note };
      const config = { root: full, configFile: false, logLevel: "warn", customLogger, server: { host: "127.0.0.1" } };
      // The page keeps every export, and all of three.js with them.
      if (mode === "build") await build({ ...config, build: { chunkSizeWarningLimit: Infinity } });
      const server = mode === "build" ? await preview(config) : await (await createServer(config)).listen();
      const browser = await launchChromium();
      onTestFinished(() => browser.close().then(() => server.close()));

      const { page, errors } = await openPage(browser, server.resolvedUrls.local[0]);
      const outcome = await page.evaluate("window.outcome");

      expect([...warnings, ...errors]).toEqual([]);
      expect(outcome).toEqual({ exports: SUBPATHS.map(() => expect.toSatisfy(Boolean)), page: PLAYED, worker: PLAYED });
    },
  );
});
