// Gets the bytes of a file, and of the files that it refers to.

import type { OptionTable } from "../options.ts";
import { FileError, messageOf } from "./errors.ts";
import { createFileFinder } from "./supplied.ts";

/** A file's contents. A browser's `File` is a `Blob`, and Node's `Buffer` is a view. */
export type FileBytes = ArrayBuffer | ArrayBufferView | Blob;

/** A path (in Node), a URL, or the file's contents. */
export type FileSource = string | URL | FileBytes;

/** What every loader takes. */
export interface FileOptions {
  /** The files that it refers to, as `File`s or contents by path. They are tried before disk or network. Default none. */
  files?: Iterable<File> | ReadonlyMap<string, FileBytes> | Readonly<Record<string, FileBytes>>;
  /** What errors call the file. Default: its path, URL or file name. */
  name?: string;
  /** Cancels downloads. Default none. */
  signal?: AbortSignal;
}

export const FILE_OPTIONS: OptionTable<FileOptions> = {
  files: { aka: "resources" },
  name: { aka: "fileName" },
  signal: { aka: "abort(Signal|Controller)?" },
};

/** What differs between loaders. */
export interface FileKind {
  noun: string;
  /** What to do about a file that is referred to and out of reach. */
  supplyAdvice: string;
  /** Throws a `FileError` if so many bytes are too many. */
  checkSize(bytes: number): void;
}

/** Reads a file that the first refers to by a URI. */
export type ReadSibling = (uri: string) => Promise<Uint8Array>;

export interface OpenFile {
  bytes: Uint8Array;
  /** After redirects. Null for a file that came as bytes. */
  url: URL | null;
  readSibling: ReadSibling;
  /** The paths of the files that came with it. */
  supplied: string[];
  /** The names in a folder, given from the file's own. Empty unless that is on disk and can be read. */
  listFolder(folder: string): Promise<string[]>;
}

const MAX_NAME_LENGTH = 500;
const TOO_MANY_REQUESTS = 429;
const FULL_URL = /^(https?|file|data|blob):/i;
const FILE_ERRORS: Record<string, string> = {
  ENOENT: "there is no such file. Check the path and its letter case.",
  ENOTDIR: "there is no such folder. Check the path.",
  EACCES: "permission to read it was denied. Check who may read the file.",
};

// Asking the process for Node's modules, and not importing them, leaves bundlers nothing to resolve.
const fs = globalThis.process?.getBuiltinModule?.("node:fs/promises");
const nodeUrl = globalThis.process?.getBuiltinModule?.("node:url");

/** What errors call a source, on one line. `name` is the caller's choice. */
export function describeFile(source: FileSource, kind: FileKind, name = findName(source, kind)): string {
  return name.split("\n")[0].slice(0, MAX_NAME_LENGTH);
}

function findName(source: FileSource, { noun }: FileKind): string {
  if (isLocation(source)) return /^data:/i.test(String(source)) ? `${noun} data` : String(source);
  return typeof File !== "undefined" && source instanceof File ? source.name : `${noun} data`;
}

export async function openFile(
  source: FileSource,
  kind: FileKind,
  { files = [], signal }: FileOptions,
): Promise<OpenFile> {
  const { bytes, url } = isLocation(source)
    ? await readUrl(toUrl(source), kind, signal)
    : { bytes: await toBytes(source, kind), url: null };
  const entries = listFiles(files);
  const findFile = indexFiles(source, entries);

  async function readSibling(uri: string): Promise<Uint8Array> {
    if (/^data:/i.test(uri)) return (await readUrl(new URL(uri), kind, signal)).bytes;
    const file = findFile(uri);
    return file ? toBytes(file, kind) : (await readUrl(locateSibling(uri, url, kind), kind, signal)).bytes;
  }
  async function listFolder(folder: string): Promise<string[]> {
    return url?.protocol === "file:" && fs ? fs.readdir(new URL(`./${folder}`, url)).catch(() => []) : [];
  }
  return { bytes, url, readSibling, supplied: entries.map(([path]) => path), listFolder };
}

function isLocation(source: FileSource): source is string | URL {
  return typeof source === "string" || source instanceof URL;
}

/** A path in Node, and in a browser a URL that may be relative to the page. */
export function toUrl(location: string | URL): URL {
  if (location instanceof URL) return location;
  if (location.includes("\n")) {
    throw new FileError("a string must be a path or URL. To pass a file's text, wrap it: new Blob([text]).");
  }
  const page = globalThis.document?.baseURI ?? globalThis.location?.href;
  if (nodeUrl && !FULL_URL.test(location)) return nodeUrl.pathToFileURL(location);
  if (!URL.canParse(location, page)) throw new FileError("this is not a valid URL. Give a full one.");
  return new URL(location, page);
}

/** A file from the network may not read the disk, and one from the disk may not call the network. */
function locateSibling(uri: string, base: URL | null, { noun, supplyAdvice }: FileKind): URL {
  if (!base || !URL.canParse(uri, base.href)) throw new FileError(`that file was not supplied. ${supplyAdvice}`);
  const isLocal = base.protocol === "file:";
  // Some exporters write file names as they are, with characters that mean something else in a URL.
  const url = new URL(isLocal ? uri.replace(/[#?]|%(?![\da-f]{2})/gi, encodeURIComponent) : uri, base);
  if (isLocal ? url.protocol === "file:" && url.host === base.host : url.protocol.startsWith("http")) return url;
  throw new FileError(
    `a ${noun} on ${isLocal ? "disk may refer only to files" : "the web may refer only to the web"}. ${supplyAdvice}`,
  );
}

/** Also gives the address after redirects, which is what relative URIs start from. */
async function readUrl(url: URL, kind: FileKind, signal?: AbortSignal): Promise<{ bytes: Uint8Array; url: URL }> {
  if (url.protocol === "file:" && fs) return { bytes: await readFile(fs, url, kind), url };
  try {
    const response = await fetch(url, { signal });
    if (!response.ok) {
      const isTemporary = response.status >= 500 || response.status === TOO_MANY_REQUESTS;
      throw Object.assign(new FileError(`the server answered ${response.status}. Check the URL.`), { isTemporary });
    }
    kind.checkSize(Number(response.headers.get("content-length")));
    return { bytes: await toBytes(await readBody(response, kind), kind), url: new URL(response.url || url) };
  } catch (cause) {
    if (cause instanceof FileError || signal?.aborted) throw cause;
    const remedy = url.protocol === "data:" ? "Export it again." : "Check the URL, the connection and CORS.";
    const error = new FileError(`it could not be fetched (${messageOf(cause)}). ${remedy}`, { cause });
    throw Object.assign(error, { isTemporary: url.protocol !== "data:" });
  }
}

/** Counts as it reads, because a server need not say how much it will send. */
async function readBody({ body }: Response, kind: FileKind): Promise<Blob> {
  const chunks: BlobPart[] = [];
  let size = 0;
  const sink = new WritableStream<Uint8Array<ArrayBuffer>>({
    write(chunk) {
      size += chunk.length;
      kind.checkSize(size);
      chunks.push(chunk);
    },
  });
  await body?.pipeTo(sink);
  return new Blob(chunks);
}

async function readFile(disk: NonNullable<typeof fs>, url: URL, kind: FileKind): Promise<Uint8Array> {
  try {
    const [path, stats] = await findOnDisk(disk, url);
    if (!stats.isFile()) throw new FileError("it is a folder or device. Name a file.");
    kind.checkSize(stats.size);
    return await disk.readFile(path);
  } catch (cause) {
    throw new FileError(FILE_ERRORS[(cause as { code?: string }).code ?? ""] ?? messageOf(cause), { cause });
  }
}

/** A name that has been through macOS may spell its accents as separate marks, and other systems tell the two apart. */
async function findOnDisk(
  disk: NonNullable<typeof fs>,
  url: URL,
): Promise<[string, { isFile(): boolean; size: number }]> {
  const path = (nodeUrl as NonNullable<typeof nodeUrl>).fileURLToPath(url);
  const at = path.search(/[^/\\]*$/);
  const respelt = ["NFC", "NFD"].flatMap((form) => [
    path.slice(0, at) + path.slice(at).normalize(form),
    path.normalize(form),
  ]);
  let failure: unknown;
  for (const spelling of new Set([path, ...respelt])) {
    try {
      return [spelling, await disk.stat(spelling)];
    } catch (error) {
      failure ??= error;
    }
  }
  throw failure;
}

async function toBytes(data: FileBytes, kind: FileKind): Promise<Uint8Array> {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (data instanceof Blob) {
    kind.checkSize(data.size);
    return new Uint8Array(await data.arrayBuffer());
  }
  if (typeof data?.byteLength === "number") return new Uint8Array(data);
  throw new FileError(`expected a path, URL, Blob, ArrayBuffer or Uint8Array, got ${String(data)}.`);
}

function pathOf(file: File): string {
  return file.webkitRelativePath || file.name;
}

/** A drop loses its folders, so a path may come twice. */
function listFiles(files: NonNullable<FileOptions["files"]>): [path: string, data: FileBytes][] {
  const entries = Symbol.iterator in files ? [...new Set<File | [string, FileBytes]>(files)] : Object.entries(files);
  return entries.map((entry) => (Array.isArray(entry) ? entry : [pathOf(entry), entry]));
}

/** Returns what finds the supplied file that a URI in `source` means. */
function indexFiles(
  source: FileSource,
  entries: [path: string, data: FileBytes][],
): (uri: string) => FileBytes | undefined {
  const byPath = new Map<string | undefined, FileBytes>(entries);
  const ownPath = typeof File !== "undefined" && source instanceof File ? pathOf(source) : "";
  const [main = ownPath] = entries.find(([, data]) => data === source) ?? [];
  const findPath = createFileFinder(
    entries.map(([path]) => path),
    main,
  );
  return (uri) => {
    const path = decodePath(uri);
    return byPath.get(path !== uri && byPath.has(uri) ? uri : findPath(path));
  };
}

export function decodePath(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri; // A bare "%" in a name that was never encoded.
  }
}
