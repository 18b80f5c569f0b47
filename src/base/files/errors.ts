/** A file that cannot be read. Each loader rejects with its own kind of this, whose message starts with the file's name. */
export class FileError extends Error {
  /** @internal Whether the connection or the server was to blame, so that another try may work. */
  declare isTemporary?: boolean;
}

const MAX_QUOTED = 80;

/** Text from a file, made short and safe enough for a one-line message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}...` : text);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
