// Gets the bytes of a model, and of the buffers that it refers to.
import { FileError } from "../base/files/errors.ts";
import {
  decodePath,
  describeFile,
  type FileKind,
  type FileOptions,
  type FileSource,
  openFile,
  type ReadSibling,
} from "../base/files/source.ts";
import { LevelError, messageOf, quote } from "./errors.ts";
import { checkLimit, MAX_BYTES } from "./limits.ts";

export type { ReadSibling };

interface Source {
  bytes: Uint8Array;
  readSibling: ReadSibling;
}

function toKind(noun: string): FileKind {
  return {
    noun,
    supplyAdvice: "Supply it with the .gltf (the `files` option), or export one .glb file.",
    checkSize: (bytes) => checkLimit(bytes, MAX_BYTES, "bytes"),
  };
}

export async function openSource(source: FileSource, options: FileOptions, noun = "level"): Promise<Source> {
  const file = await openFile(source, toKind(noun), options);

  async function readSibling(uri: string): Promise<Uint8Array> {
    try {
      return await file.readSibling(uri);
    } catch (cause) {
      options.signal?.throwIfAborted();
      throw new LevelError(`it needs the buffer ${quote(decodePath(uri))}, but ${messageOf(cause)}`, { cause });
    }
  }
  return { bytes: file.bytes, readSibling };
}

/** Opens a file for `read`, and puts the file's name before any fault that is found in it. */
export async function readSource<Result>(
  source: FileSource,
  options: FileOptions,
  noun: string,
  read: (file: Source) => Promise<Result>,
): Promise<Result> {
  try {
    return await read(await openSource(source, options, noun));
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    const name = describeFile(source, toKind(noun), options.name);
    throw new LevelError(`${name}: ${error.message}`, { cause: error.cause });
  }
}
