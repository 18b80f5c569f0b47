// Follows names through the declaration files that the compiler writes. TypeScript 7 has no API to ask.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { ESTree } from "vite";
import { type Parsed, parse, type Source, visit } from "../syntax.ts";

/** A name in another module. `from` is the path of a declaration file, or null for another package. */
export interface Link {
  from: string | null;
  name: string;
}

/** A name that the types use, and where it stands. With `from`, it is written as `import("...").name`. */
export interface Mention extends ESTree.Span, Pick<Link, "name">, Partial<Pick<Link, "from">> {}

export interface Module extends Source, Parsed {
  declarations: Map<string, Declaration>;
  imports: Map<string, Link>;
  exports: Map<string, Link>;
  /** The files of its `export *` statements. */
  stars: string[];
  /** Every file of ours that the compiler loads because of this one. */
  needs: string[];
  /** The interfaces in its `declare module` blocks. */
  additions: Declaration[];
  mentions: Mention[];
}

export interface Declaration {
  module: Module;
  name: string;
  /** More than one for overloads, or for a type and a value of one name. Each includes its `export`. */
  statements: ESTree.Node[];
}

/** The modules read so far, by path. */
export type Modules = Map<string, Module>;

export function loadModule(modules: Modules, path: string): Module {
  const module = modules.get(path) ?? readModule(path);
  modules.set(path, module);
  return module;
}

/** A module and all that it loads, at any depth. */
export function listNeeded(modules: Modules, path: string): Module[] {
  const paths = new Set([path]);
  for (const next of paths) for (const need of loadModule(modules, next).needs) paths.add(need);
  return [...paths].map((next) => loadModule(modules, next));
}

export function listExportNames(modules: Modules, path: string): string[] {
  const { exports, stars } = loadModule(modules, path);
  return [...new Set([...exports.keys(), ...stars.flatMap((star) => listExportNames(modules, star))])];
}

/** What a name stands for: "foreign" if it is not ours, and "stripped" if it is ours but was left out as internal. */
export type Meaning = Declaration | "foreign" | "stripped";

export function findExport(modules: Modules, { from, name }: Link): Meaning {
  if (from === null) return "foreign";
  const module = loadModule(modules, from);
  const link = module.exports.get(name);
  if (link?.from === from) return findLocal(modules, module, link.name);
  if (link) return findExport(modules, link);
  const star = module.stars.find((path) => listExportNames(modules, path).includes(name));
  return star ? findExport(modules, { from: star, name }) : "stripped";
}

export function findMention(modules: Modules, module: Module, { from, name }: Mention): Meaning {
  return from === undefined ? findLocal(modules, module, name) : findExport(modules, { from, name });
}

export function listMentions({ mentions }: Module, { start, end }: ESTree.Span): Mention[] {
  return mentions.filter((mention) => mention.start >= start && mention.end <= end);
}

/** A statement without its `export`. */
export function unwrap(statement: ESTree.Node): ESTree.Node {
  return (statement.type === "ExportNamedDeclaration" && statement.declaration) || statement;
}

function findLocal(modules: Modules, module: Module, name: string): Meaning {
  const link = module.imports.get(name);
  return module.declarations.get(name) ?? (link ? findExport(modules, link) : "foreign");
}

function readModule(path: string): Module {
  const text = readFileSync(path, "utf8");
  const tables = { declarations: new Map(), imports: new Map(), exports: new Map() };
  const lists = { stars: [], needs: [], additions: [], mentions: [] };
  const module: Module = { path, text, ...parse({ path, text }), ...tables, ...lists };
  for (const statement of module.program.body) readStatement(module, statement);
  readMentions(module);
  return module;
}

/** The declaration file that a specifier names, which the module then needs. */
function locate(module: Module, { value }: { value: string }): string | null {
  if (!value.startsWith(".")) return null;
  const path = join(dirname(module.path), value.replace(/\.[jt]sx?$/, ".d.ts"));
  module.needs.push(path);
  return path;
}

function readStatement(module: Module, statement: ESTree.Node): void {
  if (statement.type === "ImportDeclaration") {
    const from = locate(module, statement.source);
    for (const specifier of statement.specifiers) {
      const name = specifier.type === "ImportSpecifier" ? nameOf(specifier.imported) : specifier.local.name;
      module.imports.set(specifier.local.name, { from, name });
    }
  } else if (statement.type === "ExportAllDeclaration") {
    const from = locate(module, statement.source);
    if (from) module.stars.push(from);
  } else if (statement.type === "ExportNamedDeclaration" && !statement.declaration) {
    const from = statement.source ? locate(module, statement.source) : module.path;
    for (const { local, exported } of statement.specifiers) {
      module.exports.set(nameOf(exported), { from, name: nameOf(local) });
    }
  } else if (statement.type === "TSModuleDeclaration") {
    for (const inner of statement.body?.body ?? []) {
      module.additions.push(...listDeclared(inner).map((name) => ({ module, name, statements: [inner] })));
    }
  } else {
    for (const name of listDeclared(unwrap(statement))) {
      const earlier = module.declarations.get(name)?.statements ?? [];
      module.declarations.set(name, { module, name, statements: [...earlier, statement] });
      if (statement.type === "ExportNamedDeclaration") module.exports.set(name, { from: module.path, name });
    }
  }
}

function listDeclared(node: ESTree.Node): string[] {
  const declarers = node.type === "VariableDeclaration" ? node.declarations : [node];
  return declarers.flatMap((declarer) =>
    "id" in declarer && declarer.id?.type === "Identifier" ? declarer.id.name : [],
  );
}

function readMentions(module: Module): void {
  function add(node: ESTree.Node | null): void {
    if (node?.type === "Identifier") module.mentions.push({ name: node.name, start: node.start, end: node.end });
    else if (node?.type === "TSQualifiedName") add(node.left);
    else if (node?.type === "MemberExpression") add(node.object);
  }
  visit(module.program, {
    TSTypeReference: (node) => add(node.typeName),
    TSTypeQuery: (node) => add(node.exprName),
    TSInterfaceHeritage: (node) => add(node.expression),
    TSClassImplements: (node) => add(node.expression),
    ClassDeclaration: (node) => add(node.superClass),
    TSImportType({ source, qualifier, start }) {
      const from = locate(module, source);
      if (qualifier?.type === "Identifier")
        module.mentions.push({ from, name: qualifier.name, start, end: qualifier.end });
    },
  });
}

export function nameOf(node: ESTree.ModuleExportName): string {
  return node.type === "Identifier" ? node.name : node.value;
}
