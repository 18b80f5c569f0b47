// Checks the two rules that the compiler and biome do not know: the direction of imports, and exact maths.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { checkImports } from "./check-imports.ts";
import { checkMath } from "./check-math.ts";
import { listSources, ROOT, readJson } from "./project.js";

const manifest = readJson("package.json");
const sources = ["src", "playground", "examples"]
  .flatMap(listSources)
  .filter((path) => /\.[cm]?[jt]sx?$/.test(path))
  .map((path) => ({ path, text: readFileSync(join(ROOT, path), "utf8") }));
const faults = sources.flatMap((source) => [...checkImports(source, manifest), ...checkMath(source)]);

for (const fault of faults) console.error(fault);
console.log(`Checked imports and maths in ${sources.length} files. Faults: ${faults.length}.`);
if (faults.length > 0) process.exitCode = 1;
