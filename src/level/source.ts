// Gets the bytes of a level, and of the files that it refers to.
import { LevelError, messageOf, quote } from "./errors.ts";
import type { LevelBytes, LevelOptions, LevelSource } from "./level.ts";
import { checkLimit, MAX_BYTES } from "./limits.ts";

/** Reads a file that the level refers to by a URI. */
export type ReadSibling = (uri: string) => Promise<Uint8Array>;

const FULL_URL = /^(https?|file|data|blob):/i;
const FILE_ERRORS: Record<string, string> = {
  ENOENT: "there is no such file. Check the path and its letter case.",
  ENOTDIR: "there is no such folder. Check the path.",
  EACCES: "permission to read it was denied. Check who may read the file.",
};

// Asking the process for Node's modules, and not importing them, leaves bundlers nothing to resolve.
const fs = globalThis.process?.getBuiltinModule?.("node:fs/promises");
const nodeUrl = globalThis.process?.getBuiltinModule?.("node:url");

/** What errors call a source. */
export function describeSource(source: LevelSource): string {
  if (isLocation(source)) return /^data:/i.test(String(source)) ? "level data" : String(source);
  return typeof File !== "undefined" && source instanceof File ? source.name : "level data";
}

export async function openSource(
  source: LevelSource,
  { files = [], signal }: LevelOptions,
): Promise<{ bytes: Uint8Array; readSibling: ReadSibling }> {
  const { bytes, url } = isLocation(source)
    ? await readUrl(toUrl(source), signal)
    : { bytes: await toBytes(source), url: null };
  const given = listFiles(files);

  async function readSibling(uri: string): Promise<Uint8Array> {
    try {
      if (/^data:/i.test(uri)) return (await readUrl(new URL(uri), signal)).bytes;
      const file = findFile(given, uri);
      return file ? await toBytes(file) : (await readUrl(locateSibling(uri, url), signal)).bytes;
    } catch (cause) {
      signal?.throwIfAborted();
      throw new LevelError(`it needs the buffer ${quote(decodePath(uri))}, but ${messageOf(cause)}`, { cause });
    }
  }
  return { bytes, readSibling };
}

function isLocation(source: LevelSource): source is string | URL {
  return typeof source === "string" || source instanceof URL;
}

function toUrl(location: string | URL): URL {
  if (location instanceof URL) return location;
  if (location.includes("\n")) {
    throw new LevelError("a string must be a path or URL. To pass a file's text, wrap it: new Blob([text]).");
  }
  const page = globalThis.document?.baseURI ?? globalThis.location?.href;
  if (nodeUrl && !FULL_URL.test(location)) return nodeUrl.pathToFileURL(location);
  if (!URL.canParse(location, page)) throw new LevelError("this is not a valid URL. Give a full one.");
  return new URL(location, page);
}

/** A level from the network may not read the disk, and one from the disk may not call the network. */
function locateSibling(uri: string, base: URL | null): URL {
  const remedy = "Supply it with the .gltf (the `files` option), or export one .glb file.";
  if (!base || !URL.canParse(uri, base.href)) throw new LevelError(`that file was not supplied. ${remedy}`);
  const isLocal = base.protocol === "file:";
  // Some exporters write file names as they are, with characters that mean something else in a URL.
  const url = new URL(isLocal ? uri.replace(/[#?]|%(?![\da-f]{2})/gi, encodeURIComponent) : uri, base);
  if (isLocal ? url.protocol === "file:" && url.host === base.host : url.protocol.startsWith("http")) return url;
  throw new LevelError(
    `a level on ${isLocal ? "disk may refer only to files" : "the web may refer only to the web"}. ${remedy}`,
  );
}

/** Also gives the address after redirects, which is what relative URIs start from. */
async function readUrl(url: URL, signal?: AbortSignal): Promise<{ bytes: Uint8Array; url: URL }> {
  if (url.protocol === "file:" && fs) return { bytes: await readFile(fs, url), url };
  try {
    const response = await fetch(url, { signal });
    if (!response.ok) throw new LevelError(`the server answered ${response.status}. Check the URL.`);
    checkLimit(Number(response.headers.get("content-length")), MAX_BYTES, "bytes");
    return { bytes: await toBytes(await readBody(response)), url: new URL(response.url || url) };
  } catch (cause) {
    if (cause instanceof LevelError || signal?.aborted) throw cause;
    const remedy = url.protocol === "data:" ? "Export it again." : "Check the URL, the connection and CORS.";
    throw new LevelError(`it could not be fetched (${messageOf(cause)}). ${remedy}`, { cause });
  }
}

/** Counts as it reads, because a server need not say how much it will send. */
async function readBody({ body }: Response): Promise<Blob> {
  const chunks: BlobPart[] = [];
  let size = 0;
  const sink = new WritableStream<Uint8Array<ArrayBuffer>>({
    write(chunk) {
      size += chunk.length;
      checkLimit(size, MAX_BYTES, "bytes");
      chunks.push(chunk);
    },
  });
  await body?.pipeTo(sink);
  return new Blob(chunks);
}

async function readFile(disk: NonNullable<typeof fs>, url: URL): Promise<Uint8Array> {
  try {
    const stats = await disk.stat(url);
    if (!stats.isFile()) throw new LevelError("it is a folder or device. Name a file.");
    checkLimit(stats.size, MAX_BYTES, "bytes");
    return await disk.readFile(url);
  } catch (cause) {
    throw new LevelError(FILE_ERRORS[(cause as { code?: string }).code ?? ""] ?? messageOf(cause), { cause });
  }
}

async function toBytes(data: LevelBytes): Promise<Uint8Array> {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (data instanceof Blob) {
    checkLimit(data.size, MAX_BYTES, "bytes");
    return new Uint8Array(await data.arrayBuffer());
  }
  if (typeof data?.byteLength === "number") return new Uint8Array(data);
  throw new LevelError(`expected a path, URL, Blob, ArrayBuffer or Uint8Array, got ${String(data)}.`);
}

/** Contents by path and, since a drop loses its folders, by bare name. */
function listFiles(files: NonNullable<LevelOptions["files"]>): Map<string, LevelBytes> {
  const entries = (Symbol.iterator in files ? [...files] : Object.entries(files)).map((entry): [string, LevelBytes] =>
    Array.isArray(entry) ? entry : [entry.webkitRelativePath || entry.name, entry],
  );
  return new Map([
    ...entries.map(([path, data]) => [bareName(path), data] as const),
    ...entries.map(([path, data]) => [path, data] as const),
  ]);
}

function findFile(files: Map<string, LevelBytes>, uri: string): LevelBytes | undefined {
  const path = decodePath(uri);
  return files.get(uri) ?? files.get(path) ?? files.get(bareName(path));
}

function bareName(path: string): string {
  return (path.split(/[/\\]/).at(-1) ?? "").normalize().toLowerCase();
}

function decodePath(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri; // A bare "%" in a name that was never encoded.
  }
}
