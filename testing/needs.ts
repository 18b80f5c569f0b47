// What some tests need from outside the checkout. Guard them with `describe.skipIf(!has("chromium"))`.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export type Program = "chromium" | "firefox" | "redis";
export type Need = Program | "shared";

/** For each program: the environment variable that may give its path, and its names on the PATH. */
const PROGRAMS: Record<Program, { variable: string; names: string[] }> = {
  chromium: { variable: "CHROMIUM_PATH", names: ["chromium", "chromium-browser", "google-chrome", "chrome.exe"] },
  firefox: { variable: "FIREFOX_PATH", names: ["firefox-esr", "firefox", "firefox.exe"] },
  redis: { variable: "REDIS_SERVER_PATH", names: ["redis-server", "redis-server.exe"] },
};

const noticed = new Set<Need>();

/** Whether this is a CI run, in which no test may be skipped. */
export function isCi(): boolean {
  return !["", "0", "false"].includes(process.env.CI ?? "");
}

/** A path inside the checkout, such as `rootPath("dist/cli/main.js")`. */
export function rootPath(...parts: string[]): string {
  return join(fileURLToPath(new URL("..", import.meta.url)), ...parts);
}

/** A path inside the `shared` folder beside the checkout, such as `sharedPath("assets/levels/zdm2.glb")`. */
export function sharedPath(...parts: string[]): string {
  return rootPath("..", "shared", ...parts);
}

/** Whether tests that need this can run. If not, it prints one notice, or throws in CI. */
export function has(need: Need): boolean {
  if (need === "shared" ? existsSync(sharedPath("assets")) : findProgram(need)) return true;
  if (isCi()) throw new Error(`${describeAbsence(need)} CI may not skip the tests that need it.`);
  // Straight to the stream, because vitest hides the console of a file whose tests are all skipped.
  if (!noticed.has(need)) process.stderr.write(`${describeAbsence(need)} Skipping the tests that need it.\n`);
  noticed.add(need);
  return false;
}

/** The full path of a program, to launch it with. Call it inside a test that `has` guards. */
export function programPath(program: Program): string {
  const path = findProgram(program);
  if (!path) throw new Error(describeAbsence(program));
  return path;
}

function findProgram(program: Program): string | undefined {
  const { variable, names } = PROGRAMS[program];
  const chosen = process.env[variable];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = chosen ? [chosen] : names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return candidates.find((path) => existsSync(path));
}

function describeAbsence(need: Need): string {
  if (need === "shared") return `There are no shared assets at ${sharedPath("assets")}.`;
  const { variable, names } = PROGRAMS[need];
  return `${names[0]} was not found: install it, or set ${variable} to its path.`;
}
