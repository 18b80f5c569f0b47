import { FileError } from "../files/errors.ts";
import { assembleLevel } from "./assemble.ts";
import { LevelError } from "./errors.ts";
import { decodeText, detectFormat } from "./format.ts";
import { readGltf } from "./gltf/read.ts";
import type { Level, LevelOptions, LevelSource } from "./level.ts";
import type { Matrix } from "./matrix.ts";
import { readObj } from "./obj.ts";
import { describeSource, openSource } from "./source.ts";

const MAX_NAME_LENGTH = 500;

/**
 * Reads a glTF, GLB or OBJ level, whichever its content shows it to be, ready for `addLevel`.
 * Rejects with a `LevelError` if the file cannot be read.
 */
export async function loadLevel(source: LevelSource, options: LevelOptions = {}): Promise<Level> {
  const toLevel = frameOf(options);
  try {
    const { bytes, readSibling } = await openSource(source, options);
    const format = detectFormat(bytes);
    const warnings: string[] = [];
    const nodes =
      format === "obj"
        ? readObj(decodeText(bytes), toLevel, warnings)
        : await readGltf({ bytes, format, readSibling }, toLevel, warnings);
    return assembleLevel(nodes, format, warnings);
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    const name = (options.name ?? describeSource(source)).split("\n")[0].slice(0, MAX_NAME_LENGTH);
    throw new LevelError(`${name}: ${error.message}`, { cause: error.cause });
  }
}

/** The transform from the file's frame to metres with y up. */
function frameOf({ scale = 1, up = "y" }: LevelOptions): Matrix {
  if (!(Number.isFinite(scale) && scale > 0)) {
    throw new RangeError(
      `loadLevel: scale must be a finite number above 0, got ${typeof scale === "string" ? `"${scale}"` : scale}. ` +
        "It is the metres in one unit of the file: pass 0.01 for centimetres.",
    );
  }
  if (up === "y") return [scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, 1];
  if (up === "z") return [scale, 0, 0, 0, 0, 0, -scale, 0, 0, scale, 0, 0, 0, 0, 0, 1];
  throw new RangeError(`loadLevel: up must be "y" or "z", got ${up}. It is the axis that points up in the file.`);
}
