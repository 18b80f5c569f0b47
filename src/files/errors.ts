/** A file that cannot be read. Each loader puts the file's name before the message, in an error of its own kind. */
export class FileError extends Error {}

const MAX_QUOTED = 80;

/** Text from a file, made short and safe enough for a one-line message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}...` : text);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
