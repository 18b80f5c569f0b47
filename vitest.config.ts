import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { defaultExclude, defineConfig } from "vitest/config";
import { listFiles } from "./scripts/project.js";
import { forbidSkips } from "./testing/forbid-skips.ts";
import { isCi, rootPath } from "./testing/needs.ts";

const LIVE_IMPORT = /from "(.*(browser|processes|listen)\.ts|playwright-core|puppeteer-core|@colyseus\/.*)"/;

/** The test of determinism. It runs what users get, and a failure that goes away is the very fault that it looks for. */
const built = ["src/replay/engines.test.ts"];
const others = ["src", "playground", "examples", "bench", "testing"]
  .flatMap(listFiles)
  .filter((path) => /\.test\.tsx?$/.test(path) && !built.includes(path));
const findTests = (pattern: RegExp): string[] =>
  others.filter((path) => pattern.test(readFileSync(rootPath(path), "utf8")));

/** Tests with real sockets and browsers run on the wall clock, which a stalled machine can outrun. Only they retry. */
const live = findTests(LIVE_IMPORT);
/** On Node 20, only Vite's module runner can replace a module. It also compiles the JSX of files outside tsconfig.json. */
const transformed = [...findTests(/\bvi\.mock\(/), ...others.filter((path) => path.endsWith(".tsx"))];

/** Long runs of the step, which `test:quick` leaves out. */
const long = others.filter((path) => /^src\/world\/(scenarios\/|.*soak)/.test(path));

/** Lets tests and examples import "surefoot" by name and get the source, with no build between. */
const SOURCE = "surefoot-source";
const throughVite = { ssr: { resolve: { conditions: [SOURCE] } } };
/** Vite's runner reads every import through a getter, which makes a simulation three times slower. */
const natively = {
  execArgv: ["--import", "tsx", `--conditions=${SOURCE}`],
  experimental: { viteModuleRunner: false, nodeLoader: false },
  // A new process for each file would spend longer loading and warming up than most files take to run.
  isolate: false,
  restoreMocks: true,
  unstubGlobals: true,
};

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Tests of sockets and browsers spend much of their time waiting.
    maxWorkers: availableParallelism() + 1,
    ...(isCi() && { reporters: ["default", forbidSkips] }),
    projects: [
      {
        extends: true,
        test: { name: "exact", exclude: [...defaultExclude, ...live, ...transformed, ...built, ...long], ...natively },
      },
      { extends: true, test: { name: "long", include: long, ...natively } },
      { extends: true, ...throughVite, test: { name: "transformed", include: transformed } },
      { extends: true, ...throughVite, test: { name: "live", include: live, retry: isCi() ? 2 : 0 } },
      { extends: true, test: { name: "built", include: built, server: { deps: { external: [/\/dist\//] } } } },
    ],
  },
});
