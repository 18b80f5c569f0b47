import { checkOptions, show } from "../base/check.ts";
import { FILE_OPTIONS, type FileSource } from "../base/files/source.ts";
import { UNDECODED } from "../base/files/text.ts";
import type { Matrix } from "../base/matrix.ts";
import { assembleLevel } from "./assemble.ts";
import { decodeText, detectFormat } from "./format.ts";
import { readGltf } from "./gltf/read.ts";
import type { Level, LevelOptions } from "./level.ts";
import { readObj } from "./obj/read.ts";
import { readSource } from "./source.ts";

/**
 * Reads a glTF, GLB or OBJ level, whichever its content shows it to be, ready for `addLevel`.
 * Rejects with a `LevelError` if the file cannot be read.
 */
export async function loadLevel(source: FileSource, options: LevelOptions = {}): Promise<Level> {
  checkOptions("loadLevel", options, [...FILE_OPTIONS, "scale", "up"]);
  const toLevel = frameOf(options);
  return readSource(source, options, "level", async ({ bytes, readSibling }) => {
    const format = detectFormat(bytes);
    const warnings: string[] = [];
    const nodes =
      format === "obj"
        ? readObj(decodeText(bytes), toLevel, warnings)
        : await readGltf({ bytes, format, readSibling }, toLevel, warnings);
    const garbled = nodes.find(({ label }) => label.includes(UNDECODED));
    if (garbled)
      warnings.push(`Names such as ${show(garbled.label)} are not UTF-8, and are garbled. Save it as UTF-8.`);
    return assembleLevel(nodes, format, warnings).level;
  });
}

/** The transform from the file's frame to metres with y up. */
function frameOf({ scale = 1, up = "y" }: LevelOptions): Matrix {
  if (!(Number.isFinite(scale) && scale > 0)) {
    throw new RangeError(
      `loadLevel: scale must be a finite number above 0, got ${show(scale)}. ` +
        "It is the metres in one unit of the file: pass 0.01 for centimetres.",
    );
  }
  if (up === "y") return [scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, 1];
  if (up === "z") return [scale, 0, 0, 0, 0, 0, -scale, 0, 0, scale, 0, 0, 0, 0, 0, 1];
  throw new RangeError(`loadLevel: up must be "y" or "z", got ${show(up)}. It is the axis that points up in the file.`);
}
