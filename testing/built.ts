import { execFileSync } from "node:child_process";
import { rootPath } from "./needs.ts";

/** Brings dist/ up to date, for a test of it that is run alone. `npm test` has done this already. */
export function ensureLibraryBuilt(): void {
  execFileSync(process.execPath, [rootPath("scripts/build.js"), "library", "--if-stale"], { stdio: "inherit" });
}

/** The same for the playground as well, which `surefoot serve` needs. */
export function ensureAllBuilt(): void {
  execFileSync(process.execPath, [rootPath("scripts/build.js"), "--if-stale"], { stdio: "inherit" });
}
