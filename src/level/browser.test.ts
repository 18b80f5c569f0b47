// Installs the compiled package in an app with no Vite configuration, as a user would.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { build, createLogger, createServer, preview } from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { has, programPath, rootPath, sharedPath } from "../../testing/needs.ts";

const FILES = {
  "index.html": `<link rel="icon" href="data:,"><script type="module" src="./main.js"></script>`,
  "count.js": `import { loadLevel } from "surefoot/level";
    const urls = ["/draco/Box.gltf", "/meshopt/BoxMeshopt.glb", "/spaces/Box With Spaces.gltf"];
    export const counts = Promise.all(urls.map(async (url) => (await loadLevel(url)).indices.length / 3));`,
  "worker.js": `import { counts } from "./count.js"; counts.catch(String).then((result) => postMessage(result));`,
  "main.js": `import { counts } from "./count.js";
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    window.counts = Promise.all([counts, new Promise((resolve) => { worker.onmessage = ({ data }) => resolve(data); })]);`,
};

function installPackage(app) {
  const installed = join(app, "node_modules/surefoot");
  const dist = join(installed, "dist");
  mkdirSync(installed, { recursive: true });
  cpSync(rootPath("package.json"), join(installed, "package.json"));
  const run = (...args) => execFileSync(process.execPath, args, { cwd: rootPath() });
  run("node_modules/typescript/bin/tsc", "--project", "tsconfig.build.json", "--noCheck", "--outDir", dist);
  run("--import", "tsx", "scripts/bundle-draco.ts", dist);
  for (const name of ["@exodus/bytes", "earcut", "meshoptimizer", "valibot"]) {
    cpSync(rootPath("node_modules", name), join(app, "node_modules", name), { recursive: true });
  }
}

describe.skipIf(!has("chromium") || !has("shared"))("in a browser", () => {
  let app: string;
  let browser: Browser;

  beforeAll(async () => {
    app = mkdtempSync(join(tmpdir(), "surefoot-app-"));
    installPackage(app);
    for (const [name, text] of Object.entries(FILES)) writeFileSync(join(app, name), text);
    cpSync(sharedPath("assets/gltf-variants"), join(app, "public"), { recursive: true });
    browser = await chromium.launch({ executablePath: programPath("chromium") });
  });

  afterAll(async () => {
    await browser?.close();
    rmSync(app, { recursive: true, force: true });
  });

  test.each(["dev", "build"])("page and worker read compressed levels under vite %s, with no warning", async (mode) => {
    const warnings = [];
    const note = (text) => warnings.push(text);
    const customLogger = { ...createLogger("silent"), warn: note, warnOnce: note, error: note };
    const config = { root: app, configFile: false, logLevel: "warn", customLogger, server: { host: "127.0.0.1" } };
    if (mode === "build") await build(config);
    const server = mode === "build" ? await preview(config) : await (await createServer(config)).listen();
    const page = await browser.newPage();
    onTestFinished(() => page.close().then(() => server.close()));
    page.on("console", (message) => ["warning", "error"].includes(message.type()) && note(message.text()));

    await page.goto(server.resolvedUrls.local[0]);

    expect(await page.evaluate("window.counts")).toEqual([
      [12, 12, 12],
      [12, 12, 12],
    ]);
    expect(warnings).toEqual([]);
  });
});
