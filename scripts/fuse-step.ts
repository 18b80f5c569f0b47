// tsx scripts/fuse-step.ts [dist]: joins the compiled modules of the step into one. Run it after the compiler.
// V8 folds a constant or a scratch record into optimised code only if it is private to its module. Measured on the
// benchmark's scenes, this makes a step about an eighth cheaper. Each joined module is left as a re-export.
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { rolldown } from "rolldown";
import { minifySync } from "rolldown/utils";

const dist = resolve(fileURLToPath(new URL("..", import.meta.url)), process.argv[2] ?? "dist");
const fused = join(dist, "character", "fused-step.js");
/** Maths stays apart, since parts that have no step use it too. */
const MATH = join(dist, "math");
const ROOTS = ["world.js", "meshes.js", "characters.js", "tick.js"];
const IMPORT = /^(?:import|export) [^;]*? from "(\.[^"]+)";$/gm;

const read = (file: string): string => readFileSync(file, "utf8");

function pathFrom(file: string, target: string): string {
  return `./${relative(dirname(file), target).replaceAll("\\", "/")}`;
}

function collectModules(file: string, modules: Set<string>): Set<string> {
  if (modules.has(file) || file.startsWith(MATH)) return modules;
  modules.add(file);
  for (const [, path] of read(file).matchAll(IMPORT)) collectModules(resolve(dirname(file), path), modules);
  return modules;
}

const modules = await Promise.all(
  [...ROOTS.reduce((found, root) => collectModules(join(dist, "world", root), found), new Set<string>())].map(
    async (file) => ({
      file,
      names: Object.keys(await import(pathToFileURL(file).href)),
    }),
  ),
);

// Exporting a second name for each thing is what keeps the first one private.
const imports = modules.map(({ file, names }) => `import { ${names} } from "${pathFrom(fused, file)}";`);
const aliases = modules.flatMap(({ names }) => names.map((name) => `export const $${name} = ${name};`));
writeFileSync(fused, [...imports, ...aliases].join("\n"));

const bundle = await rolldown({
  input: fused,
  external: (path, importer) => importer !== undefined && resolve(dirname(importer), path).startsWith(MATH),
  optimization: { inlineConst: { mode: "all", pass: 2 } },
});
const [{ code }] = (await bundle.generate({ format: "esm" })).output;
await bundle.close();

// A function with one mention would be inlined as a closure, which is allocated on every call. So each gets a second.
const functions = [...code.matchAll(/^function (\S+)\(/gm)].map(([, name]) => name);
const compact = minifySync(fused, `${code}\nexport default [${functions}];`, {
  module: true,
  mangle: false,
  codegen: { removeWhitespace: false },
});
writeFileSync(fused, compact.code.replace(/^export default \[[^\]]*\];/m, ""));

for (const { file, names } of modules) {
  writeFileSync(
    file,
    `export { ${names.map((name) => `$${name} as ${name}`).join(", ")} } from "${pathFrom(file, fused)}";\n`,
  );
}
