import { readJson } from "../project.js";

/** A subpath's conditions in package.json. */
export interface Conditions {
  types: string;
  default: string;
  browser?: Conditions;
}

/** Each subpath's declaration file, from dist/, by the name that users import. Browsers may have their own. */
export function listEntries(): Record<string, string> {
  const { name, exports } = readJson("package.json") as { name: string; exports: Record<string, string | Conditions> };
  const entries: Record<string, string> = {};
  for (const [key, conditions] of Object.entries(exports)) {
    if (typeof conditions === "string") continue;
    const subpath = name + key.slice(1);
    entries[subpath] = conditions.types.replace("./dist/", "");
    if (conditions.browser) entries[`${subpath}, in browsers`] = conditions.browser.types.replace("./dist/", "");
  }
  return entries;
}
