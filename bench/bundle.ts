import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { type BuildOptions, build } from "esbuild";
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

function describeBuild(entry: string): BuildOptions & { metafile: true; write: false } {
  return {
    stdin: { contents: entry, resolveDir: rootPath() },
    absWorkingDir: rootPath(),
    bundle: true,
    minify: true,
    format: "esm",
    legalComments: "none",
    metafile: true,
    write: false,
    logLevel: "error",
  };
}

/** Bundles a module for the browser against the built dist/, as a game would. */
export async function bundle(entry: string, external: string[] = []): Promise<Bundle> {
  const { outputFiles, metafile } = await build({ ...describeBuild(entry), external });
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

/** What a page downloads before it runs: all but what it fetches with `import()`. */
export async function bundleFirstDownload(entry: string): Promise<Pick<Bundle, "gzippedKilobytes" | "files">> {
  const { outputFiles, metafile } = await build({ ...describeBuild(entry), splitting: true, outdir: "page" });
  const paths = new Set(["page/stdin.js"]);
  for (const path of paths)
    for (const { kind, path: next } of metafile.outputs[path].imports) if (kind === "import-statement") paths.add(next);
  const code = outputFiles.filter(({ path }) => paths.has(`page/${basename(path)}`)).map(({ contents }) => contents);
  return {
    gzippedKilobytes: gzipSync(Buffer.concat(code), { level: 9 }).length / 1000,
    files: [...paths].flatMap((path) => Object.keys(metafile.outputs[path].inputs)),
  };
}
