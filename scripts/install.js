// Installs the packages of package-lock.json, unless they are all there.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT, readJson, run } from "./project.js";

/** @param {[string, { version: string, optional?: boolean }]} entry of the lock file */
function isMissing([folder, { version, optional }]) {
  if (folder === "" || optional) return false; // Optional packages include the binaries of other platforms.
  const manifest = join(folder, "package.json");
  return !existsSync(join(ROOT, manifest)) || readJson(manifest).version !== version;
}

if (Object.entries(readJson("package-lock.json").packages).some(isMissing)) {
  console.error("Installing packages...");
  run("npm install --include=dev --no-save --no-audit --no-fund");
}
