import { execFile } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { ensureAllBuilt } from "../../../testing/built.ts";
import { has, rootPath } from "../../../testing/needs.ts";
import { startNode, startRedis } from "../../../testing/processes.ts";
import { listen } from "../listen.ts";

const CLI = rootPath("dist/cli/main.js");

beforeAll(ensureAllBuilt);

function createFolder() {
  const folder = mkdtempSync(join(tmpdir(), "surefoot-serve-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

function runNode(args, cwd = rootPath()) {
  return new Promise((done) => {
    execFile(process.execPath, args, { cwd }, (error, _, stderr) => done({ code: error?.code, stderr }));
  });
}

/** A project that has the package and its dependencies, and nothing of Colyseus. */
function installWithoutColyseus() {
  const project = createFolder();
  const modules = join(project, "node_modules");
  mkdirSync(modules);
  for (const name of ["dist", "package.json"])
    cpSync(rootPath(name), join(modules, "surefoot", name), { recursive: true });
  for (const name of readdirSync(rootPath("node_modules")).filter((it) => !/^\.|colyseus/.test(it))) {
    symlinkSync(rootPath("node_modules", name), join(modules, name), "junction");
  }
  return project;
}

test("serves the page and its rooms on loopback, runs --setup for each room, and outlives bad requests", async () => {
  const setup = join(createFolder(), "setup.mjs");
  writeFileSync(setup, "export default (world) => console.log('meshes', world.meshes.size > 0);");
  const { url, child, stop } = await startNode(CLI, "serve", "--port", "0", "--room-size", "1", "--setup", setup);
  onTestFinished(() => stop());
  const printed = [];
  child.stdout.on("data", (text) => printed.push(...`${text}`.matchAll(/meshes true/g)));
  const ask = (method, body = "{}") => fetch(`${url}matchmake/${method}/playground`, { method: "POST", body });

  expect((await ask("joinOrCreate", "{")).status).toBe(400);
  expect((await ask("create")).ok).toBe(false);
  await ask("joinOrCreate", " ".repeat(2_000_000)).catch(() => {});
  const seats = [await (await ask("joinOrCreate")).json(), await (await ask("joinOrCreate")).json()];

  expect(new URL(url).hostname).toBe("127.0.0.1");
  expect(new Set(seats.map(({ roomId }) => roomId)).size).toBe(2);
  await vi.waitFor(() => expect(printed).toHaveLength(2));
  const page = await fetch(url);
  expect(await page.text()).toContain("Surefoot playground");
  expect(page.headers.has("Access-Control-Allow-Origin")).toBe(false);
});

test.each([
  [["missing.glb"], /missing\.glb: there is no such file/],
  [["--setup", "missing.js"], /missing\.js: there is no such file/],
  [["--redis", "localhost"], /Give a URL such as redis:/],
  [["--snapshot-budget", "12"], /bytes from 300 up/],
  [["--room-size", "0"], /from 1 to/],
  [["--host", "0.0.0.0", "--redis", "redis://127.0.0.1"], /Add --public-address/],
])("serve %j exits 2 with one line", async (args, cause) => {
  const { code, stderr } = await runNode([CLI, "serve", "--port", "0", ...args]);

  expect([code, stderr.trim().split("\n")]).toEqual([2, [expect.stringMatching(cause)]]);
});

test.skipIf(!has("redis"))(
  "with --redis, it answers requests that come while it starts, and outlives an emptied Redis",
  async () => {
    const redis = await startRedis();
    onTestFinished(() => redis.stop());
    const probe = createServer();
    const url = await listen(probe, 0);
    await new Promise((resolve) => probe.close(resolve));
    const { host, port } = new URL(url);
    const ask = async (path, options) => (await fetch(url + path, options)).json();
    const takeSeat = () => ask("matchmake/joinOrCreate/playground", { method: "POST", body: "{}" });
    const soon = (check) => vi.waitFor(check, { timeout: 30_000, interval: 2 });

    const starting = startNode(CLI, "serve", "--port", port, "--redis", redis.url);
    onTestFinished(async () => (await starting).stop());
    const first = await soon(() => fetch(`${url}server.json`));

    expect(await first.json()).toMatchObject({ addresses: [host] });
    const { roomId } = await takeSeat();
    await once(connect(new URL(redis.url).port, "127.0.0.1").end("FLUSHALL\r\n").resume(), "close");
    await soon(async () => expect(await ask("server.json")).toMatchObject({ addresses: [host] }));
    expect(await takeSeat()).toMatchObject({ roomId });
  },
);

test("names a Redis that is not there, but not its password", async () => {
  const closed = createServer();
  const { host } = new URL(await listen(closed, 0));
  await new Promise((resolve) => closed.close(resolve));

  const result = await runNode([CLI, "serve", "--port", "0", "--redis", `redis://:sesame@${host}`]);

  expect(result).toEqual({
    code: 2,
    stderr: `error: Redis at ${host} cannot be used (ECONNREFUSED). Start it, or correct --redis.\n`,
  });
});

test("without Colyseus, the command gives the install line, and the client still bundles", async () => {
  const project = installWithoutColyseus();
  const line = "npm install @colyseus/core@0.18 @colyseus/ws-transport@0.18";
  const stdin = { contents: 'export * from "surefoot/colyseus";', resolveDir: project };

  const served = await runNode([join(project, "node_modules/surefoot/dist/cli/main.js"), "serve"], project);
  const { metafile } = await build({ stdin, bundle: true, format: "esm", write: false, metafile: true });

  expect(served).toEqual({ code: 2, stderr: `error: surefoot serve needs Colyseus. Run: ${line}\n` });
  expect(Object.values(metafile.outputs)[0].exports).toEqual(["joinRoom", "leaveRoom"]);
});
