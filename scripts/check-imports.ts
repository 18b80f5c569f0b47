import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { describeFault, type Source, visit } from "./syntax.ts";

/** What the check reads of package.json. */
export interface Manifest {
  name: string;
  exports: Record<string, string | Record<string, string>>;
  imports?: Record<string, unknown>;
  dependencies?: Record<string, string>;
  optionalDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
}

/** The parts of src/. Each may import those on later lines, and not those beside it. */
const LAYERS = [
  ["cli"],
  ["adapters"],
  ["audit"],
  ["net", "npc", "replay"],
  ["controls", "pose"],
  ["features"],
  ["motion", "kit"],
  ["level", "tilemap"],
  ["index.ts"],
  ["world", "grid"],
  ["character"],
  ["collision", "cells", "animation"],
  ["base/files"],
  ["base"],
];

/** What `import "surefoot"` may load. It imports nothing else: no package, and no module of Node's. */
const CORE = ["index.ts", "world", "character", "collision", "cells", "animation", "base"];

/** What the renderers' adapters share. */
const ANY_RENDERER = ["controls", "pose"];

/** The entries of subpaths, and motion's, which `surefoot/features` passes on. */
const FEATURES_MAY_IMPORT = /^src\/(kit\/|motion\/)?index\.ts$/;

/** Finds imports that break the layout of src/, or that reach past the public API from outside it. */
export function checkImports(source: Source, manifest: Manifest): string[] {
  const part = partOf(source.path);
  if (part && layerOf(part) < 0) {
    return [describeFault(source, 0, `src/${part} has no place in the layout. Add it to scripts/check-imports.ts.`)];
  }
  return listImports(source).flatMap(({ specifier, offset }) => {
    const reason = judgeImport(source.path, specifier, manifest);
    return reason ? describeFault(source, offset, `cannot import "${specifier}": ${reason}.`) : [];
  });
}

function judgeImport(path: string, specifier: string, manifest: Manifest): string | undefined {
  const part = partOf(path);
  if (specifier.startsWith(".")) {
    const target = posix.join(posix.dirname(path), specifier);
    if (part === "features" && partOf(target) !== part && !FEATURES_MAY_IMPORT.test(target))
      return "a built-in feature uses only the public API, as a game's own must";
    if (part) return judgeDirection(part, target);
    return /^(src|dist|testing)\//.test(target) ? `use the public API, as "${manifest.name}"` : undefined;
  }
  if (specifier.startsWith("#")) return judgeAlias(path, specifier, manifest);
  if (packageOf(specifier) !== manifest.name) return part && judgePackage(part, specifier, manifest);

  const entry = manifest.exports[`.${specifier.slice(manifest.name.length)}`];
  if (!entry) return "package.json does not export it";
  return part && judgeDirection(part, posix.normalize(typeof entry === "string" ? entry : entry["surefoot-source"]));
}

/** An entry of package.json's `imports` is as good as the worst source file or package that it may stand for. */
function judgeAlias(path: string, alias: string, manifest: Manifest): string | undefined {
  if (!partOf(path)) return `use the public API, as "${manifest.name}"`;
  if (!manifest.imports?.[alias]) return "package.json does not list it under imports";
  return listTargets(manifest.imports[alias])
    .filter((target) => !target.startsWith("./dist/"))
    .map((target) => (target.startsWith(".") ? `./${posix.relative(posix.dirname(path), target)}` : target))
    .map((target) => judgeImport(path, target, manifest))
    .find(Boolean);
}

function listTargets(conditions: unknown): string[] {
  return typeof conditions === "string" ? [conditions] : Object.values(conditions ?? {}).flatMap(listTargets);
}

function judgeDirection(part: string, targetPath: string): string | undefined {
  const target = partOf(targetPath);
  if (!target) return targetPath === "package.json" ? undefined : "it lies outside src/, so it is not published";
  if (target === part) return undefined;
  if (layerOf(target) <= layerOf(part)) return `${target} is not below ${part} in the layout`;
  return CORE.includes(part) && !CORE.includes(target) ? `${target} is not part of the core` : undefined;
}

function judgePackage(part: string, specifier: string, manifest: Manifest): string | undefined {
  if (CORE.includes(part)) return "the core has no dependencies";
  if (ANY_RENDERER.includes(part)) return `${part} must work with any renderer, so it imports no package`;
  const installed = { ...manifest.dependencies, ...manifest.optionalDependencies, ...manifest.peerDependencies };
  if (isBuiltin(specifier) || Object.hasOwn(installed, packageOf(specifier))) return undefined;
  return "users would not have it, as it is neither a dependency nor a peer in package.json";
}

function listImports(source: Source): { specifier: string; offset: number }[] {
  const imports: { specifier: string; offset: number }[] = [];
  function add(node: { source: { start: number; value?: unknown } | null }): void {
    if (typeof node.source?.value === "string")
      imports.push({ specifier: node.source.value, offset: node.source.start });
  }
  visit(source, {
    ImportDeclaration: add,
    ImportExpression: add,
    ExportAllDeclaration: add,
    ExportNamedDeclaration: add,
    TSImportType: add,
  });
  return imports;
}

/** The folder or file directly under src/ that holds a path, if any does. Reading files needs packages, so it stands apart. */
function partOf(path: string): string | undefined {
  const [top, part] = path.split("/");
  return top !== "src" ? undefined : path.startsWith("src/base/files/") ? "base/files" : part;
}

function layerOf(part: string): number {
  return LAYERS.findIndex((layer) => layer.includes(part));
}

function packageOf(specifier: string): string {
  return specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
}
