/** A level that cannot be read. The message names the file, the cause and the remedy. */
export class LevelError extends Error {
  override name = "LevelError";
}

const MAX_QUOTED = 80;

/** Text from a file, made short and safe enough for a one-line message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}...` : text);
}

/** The error for a file that contradicts itself. */
export function damaged(cause: string): LevelError {
  return new LevelError(`${cause}. The file is damaged or cut short: copy or export it again.`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
