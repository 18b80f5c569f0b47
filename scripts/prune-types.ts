// tsx scripts/prune-types.ts: deletes the declaration files that no subpath's types load. Run it after the compiler.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { listEntries } from "./api/entries.ts";
import { listNeeded, type Modules } from "./api/modules.ts";
import { ROOT } from "./project.js";

const dist = join(ROOT, "dist");
const needed: Modules = new Map();
for (const entry of Object.values(listEntries())) listNeeded(needed, join(dist, entry));

for (const name of readdirSync(dist, { recursive: true, encoding: "utf8" })) {
  if (name.endsWith(".d.ts") && !needed.has(join(dist, name))) rmSync(join(dist, name));
}
