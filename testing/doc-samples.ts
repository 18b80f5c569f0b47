// Compiles and runs the ```ts blocks of Markdown pages, in a project that has the built package installed.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { rootPath } from "./needs.ts";
import { STAND_INS } from "./stand-ins.ts";

export interface Sample {
  /** The page and the line of the opening fence, as `docs/levels.md:12`. */
  name: string;
  /** Its own folder in the project. */
  folder: string;
  /** Led by blank lines, so that a type error's line number is the page's. */
  code: string;
}

export interface Project {
  folder: string;
  /** What the compiler printed: nothing, if all is well. */
  typeErrors: string;
}

const FENCED_BLOCK = /^[ \t]*(?<fence>`{3,})[ \t]*(?<language>\w*).*\n(?<code>[\s\S]*?)^[ \t]*\k<fence>/gm;
const TIME_LIMIT_MS = 60_000;
const COMPILER_OPTIONS = {
  target: "es2022",
  module: "nodenext",
  lib: ["es2023", "dom"],
  types: ["node"],
  strict: true,
  skipLibCheck: true,
  moduleDetection: "force",
};

export function findSamples(page: string, markdown: string): Sample[] {
  const text = markdown.replaceAll("\r\n", "\n");
  return [...text.matchAll(FENCED_BLOCK)].flatMap(({ groups, index }) => {
    if (groups?.language !== "ts" && groups?.language !== "typescript") return [];
    const line = text.slice(0, index).split("\n").length;
    return { name: `${page}:${line}`, folder: `${page}/${line}`, code: "\n".repeat(line) + groups.code };
  });
}

/** Writes the samples into a temporary folder, and compiles them all with one call. */
export function compileSamples(samples: Sample[]): Project {
  // Modules are looked up from the inside out: the package first, then whatever else the checkout has installed.
  const outer = mkdtempSync(join(tmpdir(), "surefoot-samples-"));
  const folder = join(outer, "game");
  mkdirSync(join(folder, "node_modules"), { recursive: true });
  symlinkSync(rootPath(), join(folder, "node_modules", "surefoot"), "junction");
  symlinkSync(rootPath("node_modules"), join(outer, "node_modules"), "junction");

  writeFile(join(folder, "package.json"), JSON.stringify({ type: "module" }));
  writeFile(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions: COMPILER_OPTIONS }));
  for (const sample of samples) writeFile(join(folder, sample.folder, "sample.ts"), sample.code);
  return { folder, typeErrors: runNode(folder, rootPath("node_modules/typescript/bin/tsc"), "--pretty", "false") };
}

/** Runs a compiled sample beside the stand-ins that it names. Returns what went wrong, or "". */
export async function runSample(project: Project, sample: Sample): Promise<string> {
  const folder = join(project.folder, sample.folder);
  for (const [name, create] of Object.entries(STAND_INS)) {
    if (sample.code.includes(name)) writeFile(join(folder, name), await create());
  }
  return runNode(folder, "sample.js");
}

export function removeProject({ folder }: Project): void {
  rmSync(dirname(folder), { recursive: true });
}

function runNode(cwd: string, ...args: string[]): string {
  const { status, error, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd,
    encoding: "utf8",
    timeout: TIME_LIMIT_MS,
  });
  return status === 0 && !error ? "" : `${stdout}${stderr}${error?.message ?? `Exit code ${status}.`}`;
}

function writeFile(path: string, contents: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}
