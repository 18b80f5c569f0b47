// node scripts/build.js [library] [playground] [--if-stale]: builds those parts, or both, into dist/.
import { createHash } from "node:crypto";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { listSources, ROOT, readJson, run } from "./project.js";

const DIST = join(ROOT, "dist");
const SETTINGS = ["package.json", "package-lock.json", "tsconfig.json", "tsconfig.build.json"];
/** The scripts that run once the compiler has written the types, in order. */
const STEPS = ["bundle", "bundle-draco", "guard-peers", "prune-types"];

/** @type {Record<string, { sources: string[], stamp: string, build: () => void }>} */
const PARTS = {
  library: { sources: ["src", "scripts"], stamp: join(DIST, ".stamp"), build: buildLibrary },
  playground: {
    sources: ["src", "scripts", "playground"],
    stamp: join(DIST, "playground", ".stamp"),
    build: buildPlayground,
  },
};

function buildLibrary() {
  for (const name of existsSync(DIST) ? readdirSync(DIST) : []) {
    if (name !== "playground") rmSync(join(DIST, name), { recursive: true, force: true });
  }
  run("npx --no -- tsc --project tsconfig.build.json");
  for (const step of STEPS) run(`npx --no -- tsx scripts/${step}.ts`);
  for (const program of Object.values(readJson("package.json").bin)) chmodSync(join(ROOT, program), 0o755);
}

function buildPlayground() {
  process.env.NODE_ENV = "production"; // Vite heeds it, and a test run or a shell may have set another.
  run("npx --no -- vite build playground --outDir ../dist/playground --emptyOutDir --logLevel warn");
  run("npx --no -- vite build playground --config playground/online/vite.config.ts --logLevel warn");
}

/**
 * Hashes contents, because times miss a deleted file and change with every switch of branch.
 * @param {string[]} folders
 */
function fingerprint(folders) {
  const hash = createHash("sha256");
  for (const path of [...SETTINGS, ...folders.flatMap(listSources)]) {
    hash.update(`${path}\0`).update(readFileSync(join(ROOT, path)));
  }
  return hash.digest("hex");
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { "if-stale": { type: "boolean" } } });

for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  if (!Object.hasOwn(PARTS, name))
    throw new Error(`Cannot build "${name}": choose ${Object.keys(PARTS).join(" or ")}.`);
  const { sources, stamp, build } = PARTS[name];
  const current = fingerprint(sources);
  if (values["if-stale"] && existsSync(stamp) && readFileSync(stamp, "utf8") === current) continue;
  console.error(`Building the ${name}...`);
  build();
  writeFileSync(stamp, current);
}
