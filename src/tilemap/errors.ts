import { FileError } from "../base/files/errors.ts";

/** A map that cannot be read. The message names the file, the place in it, the cause and the remedy. */
export class TileMapError extends FileError {
  /** Tells it from other errors. */
  override name = "TileMapError";
}

export const MAX_FILE_BYTES = 256_000_000;
/** Over all layers, and again under all solid objects: four layers of 4,096 x 4,096. */
export const MAX_CELLS = 67_108_864;
export const MAX_FILES = 10_000;
export const MAX_DEPTH = 100;
export const MAX_WALK_LAYERS = 64;
/** Keeps a map's width within what a grid can hold. */
export const MAX_COORDINATE = 500_000_000;

export function checkLimit(count: number, limit: number, what: string): void {
  if (count <= limit) return;
  const [got, most] = [count, limit].map((number) => number.toLocaleString("en"));
  throw new TileMapError(`${got} ${what} is over the limit of ${most}. Split or simplify the map.`);
}

/** The error for a file that contradicts itself. */
export function damaged(cause: string): TileMapError {
  return new TileMapError(`${cause}. The file is damaged or cut short: save it again from the editor.`);
}

/** Runs `work`, and puts the place before whatever it finds wrong. */
export async function within<Result>(place: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    const placed = new TileMapError(`${place}: ${error.message}`, { cause: error.cause });
    if (error.isTemporary) placed.isTemporary = true;
    throw placed;
  }
}
