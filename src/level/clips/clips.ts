import { type ClipSet, MEASURE_OPTIONS, type MeasureOptions, measureClips } from "../../animation/measure.ts";
import type { Rig } from "../../animation/rig.ts";
import { FILE_OPTIONS, type FileOptions, type FileSource } from "../../base/files/source.ts";
import { checkNames } from "../../base/options.ts";
import { LevelError } from "../errors.ts";
import { detectFormat, EXPORT_ADVICE } from "../format.ts";
import { readSource } from "../source.ts";
import { readRig } from "./gltf.ts";

/** For `loadClips`: how to find the file, and how to measure it. */
export interface ClipSetOptions extends MeasureOptions, FileOptions {}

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
export async function loadClips(source: FileSource, options: ClipSetOptions = {}): Promise<ClipSet> {
  checkNames("loadClips", options, { ...MEASURE_OPTIONS, ...FILE_OPTIONS });
  return readSource(source, options, "character", async ({ bytes, readSibling }) => {
    const format = detectFormat(bytes);
    if (format === "obj") throw new LevelError(`it is not glTF, so it has no clips. ${EXPORT_ADVICE}`);
    return measureFile(await readRig(bytes, format === "glb", readSibling), options);
  });
}
