import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer, type Server, type ServerResponse } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { loadLevel } from "../level/index.ts";
import { readFindings } from "./check/files.ts";
import { type LevelFile, listLevelFiles } from "./level-files.ts";
import type { LevelFlags } from "./level-options.ts";
import { listMapFiles, type MapFlags } from "./map-files.ts";

export interface PlaygroundOptions extends Partial<LevelFlags> {
  /** The path of a level to open in place of the built-in one. */
  level?: string;
  /** Given if that file is a tile map: how to read it. */
  map?: MapFlags;
  /** The path of findings from `surefoot check`, to pin on the level. */
  findings?: string;
  /** The id of one of those, whose capture plays when the page opens. */
  watch?: string;
  /** The built page. Default: the one in this package. */
  pageFolder?: string;
}

// Right from both src/cli and dist/cli.
export const PAGE_FOLDER = fileURLToPath(new URL("../../dist/playground", import.meta.url));
const MANIFEST_VERSION = 1;

/**
 * Makes a server, not yet listening, for the page, the level and the files that the level names.
 * Those go by number, so no request is ever turned into a path. Rejects if the level cannot be read.
 */
export async function createPlaygroundServer(options: PlaygroundOptions = {}): Promise<Server> {
  const { level, map, scale = 1, up = "y", findings, watch, pageFolder = PAGE_FOLDER } = options;
  if (level !== undefined) await checkLevel(level, { scale, up }, map);
  if (!existsSync(join(pageFolder, "index.html"))) {
    throw new Error(`${pageFolder}: the playground is not built. Run \`npm run build\`.`);
  }
  const saved = findings ? await readFindings(findings) : undefined;
  if (watch !== undefined && !saved?.findings.some(({ id }) => id === watch)) {
    throw new Error(`--watch ${watch}: ${findings ? `no finding in ${findings} has that id` : "it needs --findings"}.`);
  }
  const serveFindings = async (file: string): Promise<string> =>
    JSON.stringify({ ...(await readFindings(file)), watch });
  const servePage = sirv(pageFolder, { dev: true, etag: true });
  const listFiles = async (): Promise<LevelFile[]> => {
    if (level === undefined) return [];
    return map ? listMapFiles(level, map) : listLevelFiles(level);
  };
  let files = await listFiles();

  async function readManifest(): Promise<string> {
    // Listed afresh, so that reloading the page shows a new export.
    files = await listFiles();
    const links = files.map(({ name }, index) => ({ name, url: `level/${index}` }));
    return JSON.stringify({ version: MANIFEST_VERSION, scale, up, map, files: links });
  }

  return createServer((request, response) => {
    const [path, query] = (request.url ?? "").split(/(?=\?)/);
    const file = files[Number(path.match(/^\/level\/(\d+)$/)?.[1])];
    if (file) reply(response, "application/octet-stream", readFile(file.path));
    else if (map && path === "/") response.writeHead(302, { Location: `tiles/${query ?? ""}` }).end();
    else if (path === "/level.json") reply(response, "application/json", readManifest());
    else if (path === "/findings.json" && findings) reply(response, "application/json", serveFindings(findings));
    else servePage(request, response);
  });
}

async function checkLevel(level: string, flags: LevelFlags, map?: MapFlags): Promise<void> {
  if (/^(https?|file|data):/i.test(level)) throw new Error(`${level}: this is a URL. Give the path of a file on disk.`);
  await (map ? listMapFiles(level, map) : loadLevel(level, flags));
}

function reply(response: ServerResponse, type: string, body: Promise<string | Uint8Array>): void {
  const headers = { "Content-Type": type, "Cache-Control": "no-store", "X-Content-Type-Options": "nosniff" };
  body.then(
    (content) => response.writeHead(200, headers).end(content),
    () => response.writeHead(500).end("The level can no longer be read. Export it again, then reload."),
  );
}
