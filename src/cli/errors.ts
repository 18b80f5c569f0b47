// Messages that name the file at fault, and the cause.
import { messageOf } from "../base/files/errors.ts";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file.",
  EISDIR: "it is a folder. Give a file.",
  ENOTDIR: "a folder on its path is a file. Choose another name.",
  ELOOP: "its links lead round in a circle.",
  EACCES: "permission was denied.",
  EROFS: "the disk is read-only.",
  ENOSPC: "the disk is full, so it was not written.",
  EDQUOT: "the disk quota is used up, so it was not written.",
  EFBIG: "it would be larger than a file may be, so it was not written.",
};

/** Throws an error of the file system again, in plain words. */
export function explainFileError(cause: NodeJS.ErrnoException): never {
  throw new Error(CAUSES[cause.code ?? ""] ?? cause.message, { cause });
}

/** Runs `work`, and puts the file's name before whatever goes wrong in it. */
export async function blame<Result>(file: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    throw new Error(`${file}: ${messageOf(cause)}`, { cause });
  }
}
