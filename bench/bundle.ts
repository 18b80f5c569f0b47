import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { build as buildInChunks } from "rolldown";
import { rootPath } from "../testing/needs.ts";

/** What a first game needs: a world, a mesh, a character, a clock and a pose to draw. */
export const CORE_ENTRY = 'export { addMesh, advanceWorld, createWorld, getDrawPose, spawnCharacter } from "surefoot";';
export const MAX_CORE_KILOBYTES = 30;
/** Emscripten's loaders name Node's modules, on a branch that a browser never takes. */
export const NODE_MODULES = ["node:*", "module"];

export interface Bundle {
  code: string;
  minifiedKilobytes: number;
  gzippedKilobytes: number;
  /** Every file that the bundler read, as a path from the root of the checkout. */
  files: string[];
  /** Those of them that gave it any code. */
  keptFiles: string[];
}

/** Bundles a module for the browser against the built dist/, as a game would. */
export async function bundle(entry: string, external: string[] = []): Promise<Bundle> {
  const { outputFiles, metafile } = await build({
    stdin: { contents: entry, resolveDir: rootPath() },
    absWorkingDir: rootPath(),
    bundle: true,
    minify: true,
    format: "esm",
    legalComments: "none",
    external,
    metafile: true,
    write: false,
    logLevel: "error",
  });
  const { contents, text } = outputFiles[0];
  const [{ inputs }] = Object.values(metafile.outputs);
  return {
    code: text,
    minifiedKilobytes: contents.length / 1000,
    gzippedKilobytes: gzipSync(contents, { level: 9 }).length / 1000,
    files: Object.keys(metafile.inputs).filter((file) => file !== "<stdin>"),
    keptFiles: Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0),
  };
}

/** What a page downloads before it runs, as Vite's bundler splits it: all but what it fetches with `import()`. */
export async function bundleFirstDownload(entry: string): Promise<Pick<Bundle, "gzippedKilobytes" | "files">> {
  const input = rootPath("page.js");
  const { output } = await buildInChunks({
    input,
    platform: "browser",
    plugins: [
      { name: "page", resolveId: (id) => (id === input ? id : null), load: (id) => (id === input ? entry : null) },
    ],
    output: { minify: true },
    write: false,
  });
  const chunks = new Set([output[0]]);
  for (const { imports } of chunks)
    for (const chunk of output) if (chunk.type === "chunk" && imports.includes(chunk.fileName)) chunks.add(chunk);
  return {
    gzippedKilobytes: gzipSync([...chunks].map(({ code }) => code).join(""), { level: 9 }).length / 1000,
    files: [...chunks].flatMap(({ moduleIds }) => moduleIds),
  };
}

/** The files that give code to the same, as esbuild splits it. It keeps or drops whole files where Vite looks inside. */
export async function listFirstFiles(entry: string): Promise<string[]> {
  const { metafile } = await build({
    stdin: { contents: entry, resolveDir: rootPath() },
    absWorkingDir: rootPath(),
    bundle: true,
    splitting: true,
    format: "esm",
    outdir: "page",
    external: NODE_MODULES,
    metafile: true,
    write: false,
    logLevel: "error",
  });
  const { outputs } = metafile;
  const chunks = new Set(Object.values(outputs).filter(({ entryPoint }) => entryPoint === "<stdin>"));
  for (const { imports } of chunks)
    for (const { kind, path } of imports) if (kind === "import-statement") chunks.add(outputs[path]);
  return [...chunks].flatMap(({ inputs }) => Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0));
}
