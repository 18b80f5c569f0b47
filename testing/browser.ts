// Opens pages in Chromium. Guard tests that use it with `describe.skipIf(!has("chromium"))`.
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type Server } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import sirv from "sirv";
import { build, defaultClientConditions, type InlineConfig } from "vite";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { listen } from "../src/cli/listen.ts";
import { createPlaygroundServer } from "../src/cli/playground-server.ts";
import { programPath, rootPath } from "./needs.ts";

/** Small, because with no GPU each pixel is drawn by the processor. */
const VIEWPORT = { width: 480, height: 320 };
const PATIENCE_MILLISECONDS = 90_000;

export interface Served {
  url: string;
  close(): void;
}

export interface OpenPage {
  page: Page;
  /** Uncaught exceptions and console errors so far. A test should end by expecting none. */
  errors: string[];
}

export function launchChromium(): Promise<Browser> {
  // With no GPU, compositing is cheaper on the processor than on an emulated one.
  return chromium.launch({
    executablePath: programPath("chromium"),
    args: ["--disable-quic", "--disable-gpu-compositing"],
  });
}

/** Builds the page in a folder of the checkout, against the library's source, into a temporary folder. */
export async function buildPage(root: string, config: InlineConfig = {}): Promise<{ folder: string; remove(): void }> {
  const folder = mkdtempSync(join(tmpdir(), "surefoot-page-"));
  await build({
    root: rootPath(root),
    logLevel: "error",
    resolve: { conditions: ["surefoot-source", ...defaultClientConditions] },
    ...config,
    build: { minify: false, ...config.build, outDir: folder, emptyOutDir: true },
  });
  return { folder, remove: () => rmSync(folder, { recursive: true, force: true }) };
}

/** Builds a Vite page, such as "examples/three", and serves it on a free loopback port. */
export async function servePage(root: string, config: InlineConfig = {}): Promise<Served> {
  const { folder, remove } = await buildPage(root, config);
  return serve(createServer(sirv(folder)).on("close", remove));
}

/** Starts a server on a free loopback port. */
export async function serve(server: Server): Promise<Served> {
  return { url: await listen(server, 0), close: () => server.close().closeAllConnections() };
}

/** Opens a URL in a context of its own, which ends when the page is closed. */
export async function openPage(browser: Browser, url: string, options: BrowserContextOptions = {}): Promise<OpenPage> {
  const page = await browser.newPage({ viewport: VIEWPORT, ...options });
  const errors: string[] = [];
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
  page.on("console", (message) => {
    const { url: source } = message.location();
    // The browser asks for an icon of its own accord.
    if (message.type() === "error" && !source.endsWith("/favicon.ico")) errors.push(`${message.text()} (${source})`);
  });
  await page.goto(url);
  return { page, errors };
}

/** Opens a path of the playground, and closes it when the test ends. The test fails if the page logged an error. */
export type OpenPlayground = (
  path: string,
  served?: Parameters<typeof createPlaygroundServer>[0],
  options?: BrowserContextOptions,
) => Promise<Page>;

/** Gives the enclosing `describe` a browser and a built playground. `served` is as for `surefoot play`. */
export function setUpPlayground(): OpenPlayground {
  let browser: Browser;
  let built: Awaited<ReturnType<typeof buildPage>>;
  beforeAll(async () => {
    [browser, built] = await Promise.all([launchChromium(), buildPage("playground")]);
  });
  afterAll(async () => {
    await browser?.close();
    built?.remove();
  });

  return async (path, served, options) => {
    const server = await serve(await createPlaygroundServer({ pageFolder: built.folder, ...served }));
    const { page, errors } = await openPage(browser, server.url + path, options);
    onTestFinished(async () => {
      await page.close();
      server.close();
      expect(errors).toEqual([]);
    });
    return page;
  };
}

/** Drops files on the playground, each a name and its text or bytes. */
export async function dropFiles(page: Page, files: Record<string, string | Uint8Array>): Promise<void> {
  const encoded = Object.entries(files).map(([name, data]) => [name, Buffer.from(data).toString("base64")]);
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, base64] of entries) {
      transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
    }
    return transfer;
  }, encoded);
  await page.dispatchEvent("#view", "drop", { dataTransfer });
}

/** Presses a button of the playground, even one in a folded section. */
export function pressButton(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true, includeHidden: true }).dispatchEvent("click");
}

/** Holds a key down until `condition`, which runs in the page, is true. */
export async function holdUntil(page: Page, key: string, condition: () => unknown): Promise<void> {
  await page.keyboard.down(key);
  await page.waitForFunction(condition);
  await page.keyboard.up(key);
}
