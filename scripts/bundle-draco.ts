// Makes the browser's Draco decoder one self-contained module. Run it after the compiler has written dist/.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

async function bundleDraco(outfile: string): Promise<void> {
  await build({
    entryPoints: [fileURLToPath(new URL("../src/level/gltf/draco-browser.ts", import.meta.url))],
    outfile,
    bundle: true,
    minify: true,
    format: "esm",
    loader: { ".wasm": "dataurl" },
    // With no `process`, the decoder's branch for Node is dead code and goes.
    define: { "globalThis.process": "undefined", process: "undefined", require: "undefined" },
    banner: { js: "/*! Draco decoder. Copyright The Draco Authors. Apache-2.0: https://github.com/google/draco */" },
  });
}

await bundleDraco(fileURLToPath(new URL("../dist/level/gltf/draco-browser.js", import.meta.url)));
