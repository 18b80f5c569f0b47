// tsx scripts/prune-types.ts: cuts the compiled declarations down to the public API. Run it after the compiler.
// Our private functions name members that were stripped as internal, which would be errors in a game's type check.
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { ESTree } from "vite";
import { listEntries } from "./api/entries.ts";
import {
  type Declaration,
  findExport,
  findMention,
  listExportNames,
  listMentions,
  listNeeded,
  type Meaning,
  type Module,
  type Modules,
  nameOf,
} from "./api/modules.ts";
import { listParameterNames, rewrite } from "./api/print.ts";
import { ROOT } from "./project.js";

const dist = join(ROOT, "dist");
const entries = Object.values(listEntries()).map((entry) => join(dist, entry));
const modules: Modules = new Map();
const loaded = new Set(entries.flatMap((entry) => listNeeded(modules, entry)));
const kept = findKept();

/** The exports, what `declare module` blocks add, and whatever those name. */
function findKept(): Set<Meaning> {
  const exported = entries.flatMap((from) =>
    listExportNames(modules, from).map((name) => findExport(modules, { from, name })),
  );
  const found = new Set<Meaning>([...exported, ...[...loaded].flatMap(({ additions }) => additions)]);
  for (const meaning of found) {
    if (typeof meaning === "string") continue;
    for (const mention of listUses(meaning)) found.add(findMention(modules, meaning.module, mention));
  }
  return found;
}

function listUses({ module, statements }: Declaration): ReturnType<typeof listMentions> {
  return statements.flatMap((statement) => listMentions(module, statement));
}

function pruneModule(module: Module): string {
  const own = [...module.declarations.values(), ...module.additions].filter((it) => kept.has(it));
  const statements = new Set(own.flatMap((declaration) => declaration.statements));
  const used = new Set(own.flatMap(listUses).map(({ name }) => name));
  // A destructured parameter may name internal members too.
  const renames = listParameterNames(module);
  const isExported = ({ exported }: ESTree.ExportSpecifier): boolean =>
    kept.has(findExport(modules, { from: module.path, name: nameOf(exported) }));
  for (const [name, link] of module.exports) {
    if (kept.has(findExport(modules, { from: module.path, name }))) used.add(link.name);
  }

  return module.program.body
    .map((node, index, body) => {
      if (node.type === "ImportDeclaration") return keepSpecifiers(module, node, ({ local }) => used.has(local.name));
      if (node.type === "ExportNamedDeclaration" && !node.declaration) return keepSpecifiers(module, node, isExported);
      const isKept = statements.has(node) || ["ExportAllDeclaration", "TSModuleDeclaration"].includes(node.type);
      // From the end of the statement before, to take the doc comment along.
      return isKept ? rewrite(module, { start: body[index - 1]?.end ?? 0, end: node.end }, renames).trim() : "";
    })
    .filter(Boolean)
    .join("\n");
}

/** An import or export list with only some of its names, or "" if none is left. */
function keepSpecifiers<Specifier extends ESTree.Span>(
  { text }: Module,
  { start, end, specifiers }: ESTree.Span & { specifiers: Specifier[] },
  isKept: (specifier: Specifier) => boolean,
): string {
  const names = specifiers.filter(isKept).map((specifier) => text.slice(specifier.start, specifier.end));
  if (names.length === 0) return "";
  return text.slice(start, specifiers[0].start) + names.join(", ") + text.slice(specifiers.at(-1)?.end, end);
}

/** The imports that led a subpath to its `declare module` blocks may have gone. */
function importAdditions({ path }: Module): string[] {
  const adders = entries.includes(path) ? listNeeded(modules, path).filter(({ additions }) => additions.length) : [];
  const specifiers = adders.map((adder) => relative(dirname(path), adder.path).replaceAll("\\", "/"));
  return specifiers.map((specifier) => `import "./${specifier.replace(".d.ts", ".js")}";`);
}

for (const module of loaded) {
  // Without `export {}`, a declaration file exports all that it declares.
  writeFileSync(module.path, [...importAdditions(module), pruneModule(module), "export {};\n"].join("\n"));
}

const needed: Modules = new Map();
for (const entry of entries) listNeeded(needed, entry);
for (const name of readdirSync(dist, { recursive: true, encoding: "utf8" })) {
  if (name.endsWith(".d.ts") && !needed.has(join(dist, name))) rmSync(join(dist, name));
}
