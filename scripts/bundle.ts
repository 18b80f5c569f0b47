// tsx scripts/bundle.ts: compiles src/ to dist/, with source maps. Each module keeps a file of its own, so that a game's
// bundler can leave out what the game does not use. Only the step's modules share one, across which V8 optimises better.
import { isAbsolute, join, relative } from "node:path";
import { build } from "rolldown";
import { listSources, ROOT } from "./project.js";

const SOURCE = join(ROOT, "src");
/** Subpaths, the command, workers, and what package.json's `browser` field swaps in. */
const ENTRY = /(\/index|colyseus\/client|cli\/main|\/worker|\/worker-node|-browser)\.ts$/;
function nameOf(file: string): string {
  return relative(SOURCE, file)
    .replaceAll("\\", "/")
    .replace(/\.tsx?$/, "");
}

/** All that a tick imports, but for the basics that parts with no step use too. */
async function listStepModules(): Promise<string[]> {
  const { output } = await build({ input: join(SOURCE, "world/tick.ts"), treeshake: false, write: false });
  return output[0].moduleIds.filter((file) => !/^base\/(?!planes)/.test(nameOf(file)));
}

const stepModules = await listStepModules();
const entries = listSources("src")
  .filter((path) => ENTRY.test(path))
  .map((path) => join(ROOT, path));

await build({
  input: Object.fromEntries(entries.map((file) => [nameOf(file), file])),
  external: (path) => !path.startsWith(".") && !isAbsolute(path),
  platform: "neutral",
  preserveEntrySignatures: "allow-extension",
  optimization: { inlineConst: { mode: "all", pass: 2 } },
  // Some of Babylon's modules are imported only for the methods that they add to its classes.
  treeshake: { moduleSideEffects: (id) => id.startsWith("@babylonjs/") },
  output: {
    dir: join(ROOT, "dist"),
    sourcemap: true,
    chunkFileNames: "[name].js",
    minifyInternalExports: false,
    codeSplitting: {
      includeDependenciesRecursively: false,
      groups: [
        {
          debugName: "modules",
          name: (file) => (entries.includes(file) ? null : stepModules.includes(file) ? "step" : nameOf(file)),
        },
      ],
    },
  },
});
