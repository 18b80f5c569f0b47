// Gets the bytes of a level, and of the buffers that it refers to.
import { decodePath, describeFile, type FileKind, openFile, type ReadSibling } from "../files/source.ts";
import { LevelError, messageOf, quote } from "./errors.ts";
import type { LevelOptions, LevelSource } from "./level.ts";
import { checkLimit, MAX_BYTES } from "./limits.ts";

export type { ReadSibling };

const LEVEL: FileKind = {
  noun: "level",
  supplyAdvice: "Supply it with the .gltf (the `files` option), or export one .glb file.",
  checkSize: (bytes) => checkLimit(bytes, MAX_BYTES, "bytes"),
};

/** What errors call a source. */
export function describeSource(source: LevelSource): string {
  return describeFile(source, LEVEL);
}

export async function openSource(
  source: LevelSource,
  options: LevelOptions,
): Promise<{ bytes: Uint8Array; readSibling: ReadSibling }> {
  const file = await openFile(source, LEVEL, options);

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
