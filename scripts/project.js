// Plain JavaScript with no dependencies, like the scripts that use it: they run before anything is installed.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** @param {string} path from the root of the checkout */
export function readJson(path) {
  return JSON.parse(readFileSync(join(ROOT, path), "utf8"));
}

/**
 * Every file under a folder but samples and what is generated, as sorted paths from the root with "/" between.
 * @param {string} folder
 * @returns {string[]}
 */
export function listFiles(folder) {
  if (!existsSync(join(ROOT, folder))) return [];
  return readdirSync(join(ROOT, folder), { withFileTypes: true })
    .filter(({ name }) => !/^(node_modules|dist|samples)$/.test(name))
    .flatMap((entry) => (entry.isDirectory() ? listFiles(`${folder}/${entry.name}`) : `${folder}/${entry.name}`))
    .sort();
}

/**
 * The same without tests.
 * @param {string} folder
 */
export function listSources(folder) {
  return listFiles(folder).filter((path) => !/\.test\.\w+$/.test(path));
}

/**
 * Runs a fixed command line in the root, and ends this process if it fails. Its output goes to stderr, which leaves
 * stdout to whatever runs next, such as `npm pack --json`.
 * @param {string} command
 */
export function run(command) {
  const { status } = spawnSync(command, { cwd: ROOT, shell: true, stdio: ["inherit", 2, 2] });
  if (status === 0) return;
  console.error(`Failed: ${command}`);
  process.exit(status ?? 1);
}
