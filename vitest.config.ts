import { readFileSync } from "node:fs";
import { defaultExclude, defineConfig, type TestProjectConfiguration } from "vitest/config";
import { listFiles } from "./scripts/project.js";
import { forbidSkips } from "./testing/forbid-skips.ts";
import { isCi, rootPath } from "./testing/needs.ts";

const LIVE_IMPORT = /from "(.*(browser|processes|listen)\.ts|playwright-core|puppeteer-core|@colyseus\/.*)"/;

/** Tests with real sockets and browsers run on the wall clock, which a stalled machine can outrun. Only they retry. */
function splitByClock(): TestProjectConfiguration[] {
  const live = ["src", "playground", "examples", "bench", "testing"]
    .flatMap(listFiles)
    .filter((path) => /\.test\.tsx?$/.test(path) && LIVE_IMPORT.test(readFileSync(rootPath(path), "utf8")));
  return [
    { extends: true, test: { name: "exact", exclude: [...defaultExclude, ...live] } },
    { extends: true, test: { name: "live", include: live, retry: 2 } },
  ];
}

export default defineConfig({
  // Lets tests and examples import "surefoot" by name and get the source, with no build between.
  ssr: { resolve: { conditions: ["surefoot-source"] } },
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    ...(isCi() && { reporters: ["default", forbidSkips], projects: splitByClock() }),
  },
});
