// Reads the whole public API from the published types and the command line's definition.
import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import type { Command } from "commander";
import {
  type Declaration,
  findExport,
  findMention,
  listExportNames,
  listMentions,
  listNeeded,
  loadModule,
  type Module,
  type Modules,
} from "./modules.ts";
import { outline } from "./outline.ts";

/** The lines of the list under each heading. */
export type Sections = Map<string, string[]>;

export interface Survey {
  sections: Sections;
  /** Each begins with the source file to mend. */
  faults: string[];
}

const UNEXPORTED = "Types that signatures name, and that no subpath exports";

/** `entries` gives each subpath's declaration file, from `folder`. */
export function surveyTypes(folder: string, entries: Record<string, string>): Survey {
  const modules: Modules = new Map();
  const sections: Sections = new Map();
  const homes = new Map<Declaration, string>();
  const faults = new Set<string>();
  function blame({ path }: Module, message: string): void {
    faults.add(`src/${relative(folder, path).replaceAll("\\", "/").replace(".d.ts", ".ts")}: ${message}`);
  }
  function listOnce(declaration: Declaration, subpath: string): string[] {
    if (homes.has(declaration)) return [];
    homes.set(declaration, subpath);
    const { lines, undocumented } = outline(declaration);
    if (undocumented.length > 0) blame(declaration.module, `no doc comment on ${undocumented.join(", ")}.`);
    return lines;
  }
  function listExport(from: string, name: string, subpath: string): string[] {
    const found = findExport(modules, { from, name });
    if (found === "stripped") blame(loadModule(modules, from), `${name} is exported, but tagged as internal.`);
    if (typeof found === "string") return [`${name}, from another package`];
    if (homes.has(found)) return [`${name}, as in ${homes.get(found)}`];
    const [head, ...members] = listOnce(found, subpath);
    return [head.replace(new RegExp(`\\b${found.name}\\b`), name), ...members];
  }

  for (const [subpath, file] of Object.entries(entries)) {
    const path = join(folder, file);
    const names = listExportNames(modules, path).sort((a, b) => a.localeCompare(b, "en"));
    const additions = listNeeded(modules, path).flatMap((module) => module.additions);
    const added = additions.filter((addition) => !homes.has(addition));
    for (const addition of added) homes.set(addition, subpath);
    sections.set(subpath, [
      ...names.flatMap((name) => listExport(path, name, subpath)),
      ...listAdditions(added, blame),
    ]);
  }
  // `homes` grows as this runs, so it reaches the types that those types name.
  const unexported: string[] = [];
  for (const { module, name, statements } of homes.keys()) {
    for (const mention of statements.flatMap((statement) => listMentions(module, statement))) {
      const found = findMention(modules, module, mention);
      if (found === "stripped") blame(module, `${name} names ${mention.name}, which is tagged as internal.`);
      else if (found !== "foreign") unexported.push(...listOnce(found, UNEXPORTED));
    }
  }
  if (unexported.length > 0) sections.set(UNEXPORTED, unexported);
  for (const module of listUnreached(folder, modules)) {
    if (module.additions.length > 0)
      blame(module, "no subpath's types load this file, so users lack its `declare module`.");
  }
  return { sections, faults: [...faults].sort() };
}

/** What `declare module` blocks add, such as a part's own events, under one heading for each interface. */
function listAdditions(additions: Declaration[], blame: (module: Module, message: string) => void): string[] {
  const blocks = new Map<string, string[]>();
  for (const addition of additions.toSorted((a, b) => a.module.path.localeCompare(b.module.path, "en"))) {
    const { lines, undocumented } = outline(addition);
    const members = undocumented.filter((name) => name !== addition.name);
    if (members.length > 0) blame(addition.module, `no doc comment on ${members.join(", ")}.`);
    blocks.set(addition.name, [...(blocks.get(addition.name) ?? []), ...lines.slice(1)]);
  }
  return [...blocks].flatMap(([name, lines]) => [`interface ${name}`, ...lines]);
}

function listUnreached(folder: string, modules: Modules): Module[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((name) => join(folder, name))
    .filter((path) => path.endsWith(".d.ts") && !modules.has(path))
    .map((path) => loadModule(modules, path));
}

/** Each command with its arguments, and under it each flag with its choices and default. */
export function surveyCommands(program: Command): string[] {
  return program.commands.flatMap((command) => [
    [
      command.name(),
      ...command.registeredArguments.map((it) => (it.required ? `<${it.name()}>` : `[${it.name()}]`)),
    ].join(" "),
    ...command.options.map(({ flags, argChoices, defaultValue }) => {
      const choices = argChoices ? `, one of ${argChoices.join(" ")}` : "";
      return `  ${flags}${choices}${defaultValue === undefined ? "" : `, default ${JSON.stringify(defaultValue)}`}`;
    }),
  ]);
}
