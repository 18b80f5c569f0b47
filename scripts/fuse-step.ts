// tsx scripts/fuse-step.ts [dist]: joins the compiled modules of the step into one. Run it after the compiler.
// V8 folds a constant, a function or a scratch record into optimised code only if it is private to its module and
// cannot be reassigned. That makes a step about a fifth cheaper. Each joined module is left as a re-export.
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { rolldown } from "rolldown";
import { minifySync } from "rolldown/utils";

const dist = resolve(fileURLToPath(new URL("..", import.meta.url)), process.argv[2] ?? "dist");
const fused = join(dist, "character", "fused-step.js");
const ROOTS = ["world.js", "meshes.js", "characters.js", "tick.js"];
const IMPORT = /^(?:import|export) [^;]*? from "(\.[^"]+)";$/gm;
const VECTOR_IMPORT = /^import \{(.*)\} from "\.\.\/math\/vector\.js";$/m;
const FUNCTION = /^function (\S+?)\((.*)\) (\{\n(?:.*\n)*?\})$/gm;

const read = (file: string): string => readFileSync(file, "utf8");

/** Most of the maths stays apart, since parts that have no step use it too. */
const staysApart = (file: string): boolean => dirname(file) === join(dist, "math") && !file.endsWith("planes.js");

function pathFrom(file: string, target: string): string {
  return `./${relative(dirname(file), target).replaceAll("\\", "/")}`;
}

function collectModules(file: string, modules: Set<string>): Set<string> {
  if (modules.has(file) || staysApart(file)) return modules;
  modules.add(file);
  for (const [, path] of read(file).matchAll(IMPORT)) collectModules(resolve(dirname(file), path), modules);
  return modules;
}

async function joinModules(modules: { file: string; names: string[] }[]): Promise<string> {
  // Exporting a second name for each thing is what keeps the first one private.
  const imports = modules.map(({ file, names }) => `import { ${names} } from "${pathFrom(fused, file)}";`);
  const aliases = modules.flatMap(({ names }) => names.map((name) => `export const $${name} = ${name};`));
  writeFileSync(fused, [...imports, ...aliases].join("\n"));

  const bundle = await rolldown({
    input: fused,
    external: (path, importer) => importer !== undefined && staysApart(resolve(dirname(importer), path)),
    optimization: { inlineConst: { mode: "all", pass: 2 } },
  });
  const [{ code }] = (await bundle.generate({ format: "esm" })).output;
  await bundle.close();
  return code;
}

/** Private copies of the vector helpers meet only the step's own vectors, and so need fewer checks. */
function copyVectorHelpers(code: string): string {
  const source = read(join(dist, "math", "vector.js")).replaceAll(/^export /gm, "");
  return code.replace(VECTOR_IMPORT, (line, names: string) => {
    const wanted = names.split(/[ ,]+/).filter((name) => name !== "vec3");
    const copies = [...source.matchAll(FUNCTION)].filter(([, name]) => wanted.includes(name));
    return [line.replace(names, "vec3"), ...copies.map(([text]) => text)].join("\n");
  });
}

function compress(code: string): string {
  // A function with one mention would be inlined as a closure, which is allocated on every call. So each gets a second.
  const functions = [...code.matchAll(FUNCTION)].map(([, name]) => name);
  const options = { module: true, mangle: false, codegen: { removeWhitespace: false } };
  return minifySync(fused, `${code}\nexport default [${functions}];`, options)
    .code.replace(/^export default \[[^\]]*\];/m, "")
    .replace(/\[(\w+) \+ (\d+) \+ (\d+)\]/g, (_, at, field, axis) => `[${at} + ${Number(field) + Number(axis)}]`)
    .replaceAll(" + 0]", "]");
}

/** Makes every function a constant. Constants are not hoisted, so they go first. */
function fixFunctions(code: string): string {
  const short = code.replace(/\bMath\.(abs|max|min|sqrt)\b/g, (_, name) => `${name}$`);
  return [
    "const { abs: abs$, max: max$, min: min$, sqrt: sqrt$ } = Math;",
    ...[...short.matchAll(FUNCTION)].map(([, name, inputs, body]) => `const ${name} = (${inputs}) => ${body};`),
    short.replace(FUNCTION, ""),
  ].join("\n");
}

const files = ROOTS.reduce((found, root) => collectModules(join(dist, "world", root), found), new Set<string>());
const modules = await Promise.all(
  [...files].map(async (file) => ({ file, names: Object.keys(await import(pathToFileURL(file).href)) })),
);
writeFileSync(fused, fixFunctions(compress(copyVectorHelpers(await joinModules(modules)))));

for (const { file, names } of modules) {
  const list = names.map((name) => `$${name} as ${name}`).join(", ");
  writeFileSync(file, `export { ${list} } from "${pathFrom(file, fused)}";\n`);
}
