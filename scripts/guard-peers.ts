// tsx scripts/guard-peers.ts: writes the files through which Node loads a subpath that imports optional peers.
// Node fails on a missing import before any module runs, so only a file that loads the subpath later can say what to
// install. Bundlers never see these: in package.json their "module" condition comes first, and keeps tree-shaking.
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT, readJson } from "./project.js";
import { visit } from "./syntax.ts";

interface Conditions {
  default?: string;
  node?: { import: string; require: string };
}

// Loading a subpath to list its exports also loads its peers, whose warnings are not ours to mend.
process.noDeprecation = true;

const manifest = readJson("package.json");
const ranges: Record<string, string> = manifest.peerDependencies;

/** The peers that a compiled module imports at once, itself or through others of ours. */
function listPeers(entry: string): string[] {
  const paths = new Set([entry]);
  const specifiers: string[] = [];
  for (const path of paths) {
    const add = ({ source }: { source: { value: string } | null }): void => {
      if (source?.value.startsWith(".")) paths.add(join(dirname(path), source.value));
      else if (source) specifiers.push(`${source.value}/`);
    };
    const text = readFileSync(path, "utf8");
    visit({ path, text }, { ImportDeclaration: add, ExportAllDeclaration: add, ExportNamedDeclaration: add });
  }
  return Object.keys(ranges).filter((peer) => specifiers.some((specifier) => specifier.startsWith(`${peer}/`)));
}

/** A range with an upper end must be given, or npm would take a newer version and then refuse it. */
function formatInstall(peer: string): string {
  return ranges[peer].startsWith("^") ? `${peer}@${ranges[peer].slice(1).replace(/(\.0)+$/, "")}` : peer;
}

function formatExplainer(subpath: string, peers: string[]): string {
  return `function explain(cause) {
  const peer = ${JSON.stringify(peers)}.find((name) => cause?.message?.includes(\`'\${name}'\`));
  if (cause?.code !== "ERR_MODULE_NOT_FOUND" || !peer) throw cause;
  const message = \`${subpath} needs \${peer}. Run: npm install ${peers.map(formatInstall).join(" ")}\`;
  throw Object.assign(new Error(message, { cause }), { code: cause.code });
}
`;
}

for (const [key, { default: target, node }] of Object.entries<Conditions>(manifest.exports)) {
  const peers = target ? listPeers(join(ROOT, target)) : [];
  if (!target || (peers.length === 0 && !node)) continue;
  if (!node) throw new Error(`package.json: ${key} imports ${peers}. Give it "module" and "node" as ./three has them.`);

  const explainer = formatExplainer(manifest.name + key.slice(1), peers);
  const names = Object.keys(await import(pathToFileURL(join(ROOT, target)).href)).join(", ");
  const imported = `export const { ${names} } = await import("./index.js").catch(explain);\n`;
  const required = `try {\n  module.exports = require("./index.js");\n} catch (cause) {\n  explain(cause);\n}\n`;
  writeFileSync(join(ROOT, node.import), `${explainer}\n${imported}`);
  writeFileSync(join(ROOT, node.require), `${explainer}\n${required}`);
}
