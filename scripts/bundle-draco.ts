// tsx scripts/bundle-draco.ts [dist]: makes the compiled browser Draco module self-contained. Run it after the compiler.
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));

await build({
  entryPoints: [resolve(root, "src/level/gltf/draco-browser.ts")],
  outfile: resolve(root, process.argv[2] ?? "dist", "level/gltf/draco-browser.js"),
  bundle: true,
  minify: true,
  sourcemap: true,
  sourcesContent: false,
  format: "esm",
  loader: { ".wasm": "dataurl" },
  // These shut off the decoder's branch for Node, whose import of node:fs makes bundlers warn or fail.
  define: { "globalThis.process": "undefined", process: "undefined", require: "undefined" },
  banner: { js: "/*! Draco decoder. Copyright The Draco Authors. Apache-2.0: https://github.com/google/draco */" },
});
