import { FileError } from "../base/files/errors.ts";

export { messageOf, quote } from "../base/files/errors.ts";

/** A level or character file that cannot be read. The message names the file, the cause and the remedy. */
export class LevelError extends FileError {
  /** Tells it from other errors. */
  override name = "LevelError";
}

/** The error for a file that contradicts itself. */
export function damaged(cause: string): LevelError {
  return new LevelError(`${cause}. The file is damaged or cut short: copy or export it again.`);
}
