import { type ClipSet, type MeasureOptions, measureClips } from "../animation/measure.ts";
import type { Rig } from "../animation/rig.ts";
import { FileError } from "../files/errors.ts";
import { readRig } from "./clips-gltf.ts";
import { LevelError } from "./errors.ts";
import { detectFormat } from "./format.ts";
import type { LevelOptions, LevelSource } from "./level.ts";
import { describeSource, openSource } from "./source.ts";

export type ClipOptions = MeasureOptions & Pick<LevelOptions, "files" | "name" | "signal">;

const MAX_NAME_LENGTH = 500;

function measureFile(rig: Rig, options: MeasureOptions): ClipSet {
  try {
    return measureClips(rig, options);
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    throw new LevelError(cause.message.replace("measureClips: ", ""), { cause });
  }
}

/**
 * Reads a character's clips from a glTF or GLB and measures them, with no renderer.
 * Rejects with a `LevelError` if the file cannot be read.
 */
export async function loadClips(source: LevelSource, options: ClipOptions = {}): Promise<ClipSet> {
  try {
    const { bytes, readSibling } = await openSource(source, options);
    const format = detectFormat(bytes);
    if (format === "obj") throw new LevelError("it is not glTF, so it has no clips. Export it as glTF 2.0 or GLB.");
    return measureFile(await readRig(bytes, format === "glb", readSibling), options);
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    const name = (options.name ?? describeSource(source)).split("\n")[0].slice(0, MAX_NAME_LENGTH);
    // The readers that it shares with levels speak of a level.
    const message = `${name === "level data" ? "character data" : name}: ${error.message}`;
    throw new LevelError(message.replace(/\b(the|a) level\b(?![./-]\w)/g, "$1 character"), { cause: error.cause });
  }
}
