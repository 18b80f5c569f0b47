import { show } from "../base/check.ts";
import { FILE_OPTIONS, type FileSource } from "../base/files/source.ts";
import { UNDECODED } from "../base/files/text.ts";
import { oneOf, positive } from "../base/kinds.ts";
import type { Matrix } from "../base/matrix.ts";
import { type OptionTable, readOptions } from "../base/options.ts";
import { assembleLevel } from "./assemble.ts";
import { decodeText, detectFormat } from "./format.ts";
import { readGltf } from "./gltf/read.ts";
import type { Level, LevelOptions } from "./level.ts";
import { readObj } from "./obj/read.ts";
import { readSource } from "./source.ts";

const SCALE_HINT = "It is the metres in one unit of the file: pass 0.01 for centimetres.";

const LEVEL_OPTIONS = {
  scale: {
    default: 1,
    check: positive(SCALE_HINT),
    aka: "(scale|unit)(Factor|Scale)|units|(global|root|import)Scale|met(er|re)sPerUnit",
    hint: SCALE_HINT,
  },
  up: {
    default: "y",
    check: oneOf("y", "z"),
    aka: "upAxis|axisUp|[yz]Up",
    hint: 'It is the axis that points up in the file: "y" or "z".',
  },
  leftHanded: {
    default: false,
    aka: "(use)?(left|right)Handed(System)?|handedness|mirror(ed|X)?|flipX",
    hint: "It is true for a left-handed scene, such as Babylon's default.",
  },
  ...FILE_OPTIONS,
} satisfies OptionTable<LevelOptions>;

/**
 * Reads a glTF, GLB or OBJ level, whichever its content shows it to be, ready for `addLevel`.
 * Rejects with a `LevelError` if the file cannot be read.
 */
export async function loadLevel(source: FileSource, options: LevelOptions = {}): Promise<Level> {
  const toLevel = frameOf(readOptions("loadLevel", options, LEVEL_OPTIONS));
  return readSource(source, options, "level", async ({ bytes, readSibling }) => {
    const format = detectFormat(bytes);
    const warnings: string[] = [];
    const nodes =
      format === "obj"
        ? readObj(decodeText(bytes), toLevel, warnings)
        : await readGltf({ bytes, format, readSibling }, toLevel, warnings);
    if (options.up === "z") for (const node of nodes) node.isZUp = true;
    if (options.leftHanded) for (const node of nodes) node.isLeftHanded = true;
    const garbled = nodes.find(({ label }) => label.includes(UNDECODED));
    if (garbled)
      warnings.push(`Names such as ${show(garbled.label)} are not UTF-8, and are garbled. Save it as UTF-8.`);
    const { level } = assembleLevel(nodes, format, warnings);
    if (options.leftHanded) level.source.leftHanded = true;
    return level;
  });
}

function frameOf({ scale, up, leftHanded }: Required<Pick<LevelOptions, "scale" | "up" | "leftHanded">>): Matrix {
  const x = leftHanded ? -scale : scale;
  if (up === "y") return [x, 0, 0, 0, 0, scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, 1];
  return [x, 0, 0, 0, 0, 0, -scale, 0, 0, scale, 0, 0, 0, 0, 0, 1];
}
