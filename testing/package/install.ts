// Installs the package outside the checkout with npm, as a game does.
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { readJson } from "../../scripts/project.js";
import { rootPath } from "../needs.ts";

const manifest = readJson("package.json");

export const PEERS = Object.keys(manifest.peerDependencies);

/** As users import them. */
export const SUBPATHS = Object.keys(manifest.exports)
  .filter((key) => key !== "./package.json")
  .map((key) => `surefoot${key.slice(1)}`);

/** Runs a program in a folder, and gives what it printed. Rejects if it fails. */
export function runIn(cwd: string, program: string, ...args: string[]): Promise<{ stdout: string; stderr: string }> {
  // On Windows, npm and npx are scripts for the shell.
  return promisify(execFile)(program, args, { cwd, shell: process.platform === "win32" && /^np[mx]$/.test(program) });
}

/** Gives the path of a new tarball in a folder. */
export async function packInto(folder: string): Promise<string> {
  await runIn(rootPath(), "npm", "pack", "--pack-destination", folder);
  return join(folder, `${manifest.name}-${manifest.version}.tgz`);
}

/** Copies the checkout as it stands, committed or not, with nothing installed or built. */
export function cloneInto(folder: string): void {
  cpSync(rootPath(), folder, {
    recursive: true,
    filter: (path) => !/^(node_modules|dist|\.git)$/.test(basename(path)),
  });
}

/** Makes a project with nothing in it, in a new folder. */
export function createProject(folder: string): void {
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), JSON.stringify({ type: "module" }));
}

/** Makes a project in a new folder, with nothing in it but the package from `source`. */
export async function installInto(folder: string, source: string): Promise<void> {
  createProject(folder);
  await runIn(folder, "npm", "install", "--engine-strict", "--prefer-offline", "--no-audit", "--no-fund", source);
}

/** Copies a project, and gives the copy the checkout's peers and their types, which saves installing them again. */
export function copyWithPeers(project: string, folder: string): void {
  cpSync(project, folder, { recursive: true, verbatimSymlinks: true });
  for (const name of [...PEERS, "@types/node", "@types/react", "@types/three"]) {
    const link = join(folder, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(rootPath("node_modules", name), link, "junction");
  }
}

export function isInstalled(project: string, name: string): boolean {
  return existsSync(join(project, "node_modules", name));
}

/** The installed package's files, by their paths in it. */
export function readInstalled(project: string): Map<string, Buffer> {
  const folder = join(project, "node_modules", manifest.name);
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  return new Map(paths.sort().map((path) => [path.slice(folder.length + 1).replaceAll("\\", "/"), readFileSync(path)]));
}
