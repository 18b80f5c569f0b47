// Workers run compiled files, so this installs the package in an app, as a user would.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bakeNavigation } from "surefoot/npc";
import { build, createServer, preview } from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launchChromium, openPage } from "../../../../testing/browser.ts";
import { ensureLibraryBuilt } from "../../../../testing/built.ts";
import { terrace, worldOf } from "../../../../testing/navigation.ts";
import { has, rootPath } from "../../../../testing/needs.ts";
import { toMesh } from "../../../../testing/shapes.ts";

const { positions, indices } = toMesh(...terrace(1));
const FILES = {
  "package.json": `{ "type": "module" }`,
  "index.html": `<script type="module">import { outcome } from "./bake.js"; window.outcome = outcome;</script>`,
  "print.js": `import { outcome } from "./bake.js"; console.log(JSON.stringify(await outcome));`,
  "bake.js": `import { addMesh, createWorld } from "surefoot";
    import { bakeNavigationInWorker } from "surefoot/npc";
    const world = createWorld();
    const shares = [];
    addMesh(world, { positions: [${positions}], indices: [${indices}] });
    export const outcome = Promise.all([
      bakeNavigationInWorker(world, { onProgress: (share) => shares.push(share) })
        .then(({ version }) => ({ version, shares: [shares[0], shares.length > 3, shares.at(-1)] })),
      bakeNavigationInWorker(createWorld()).catch(({ message }) => message),
      bakeNavigationInWorker(world, { signal: AbortSignal.timeout(1) }).catch(({ name }) => name),
    ]);`,
};
const expected = [
  { version: bakeNavigation(worldOf(terrace(1))).version, shares: [0, true, 1] },
  expect.stringContaining("nothing walkable"),
  "TimeoutError",
];
let app: string;

beforeAll(() => {
  app = mkdtempSync(join(tmpdir(), "surefoot-app-"));
  const installed = join(app, "node_modules/surefoot");
  cpSync(rootPath("package.json"), join(installed, "package.json"));
  for (const name of ["navcat", "@exodus/bytes"]) {
    cpSync(rootPath(`node_modules/${name}`), join(app, "node_modules", name), { recursive: true });
  }
  ensureLibraryBuilt();
  cpSync(rootPath("dist"), join(installed, "dist"), { recursive: true });
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(app, name), text);
});

afterAll(() => rmSync(app, { recursive: true, force: true }));

test("in Node a worker bakes the same, reports progress and errors, can be stopped, and lets the process end", () => {
  expect(JSON.parse(execFileSync(process.execPath, ["print.js"], { cwd: app, encoding: "utf8" }))).toEqual(expected);
});

describe.skipIf(!has("chromium"))("in a browser", () => {
  test.each(["dev", "build"])("it does the same under vite %s, with no configuration", async (mode) => {
    const config = { root: app, configFile: false, logLevel: "error", server: { host: "127.0.0.1" } };
    if (mode === "build") await build(config);
    const server = mode === "build" ? await preview(config) : await (await createServer(config)).listen();
    const browser = await launchChromium();
    onTestFinished(() => browser.close().then(() => server.close()));
    const { page, errors } = await openPage(browser, server.resolvedUrls.local[0]);
    expect(await page.evaluate("window.outcome")).toEqual(expected);
    expect(errors).toEqual([]);
  });
});
