import { MISTAKES, toText } from "../base/files/text.ts";
import { LevelError } from "./errors.ts";
import type { LevelFormat } from "./level.ts";
import { checkLimit, MAX_TEXT_BYTES } from "./limits.ts";

export const EXPORT_ADVICE = "Export it as glTF 2.0 or GLB.";
const HEAD_BYTES = 4096;

/** Files that people hand over by mistake, by how they begin. */
const FOREIGN: [RegExp, string][] = [
  ...MISTAKES,
  [/^(Kaydara FBX|; FBX)/, `it is an FBX file. ${EXPORT_ADVICE}`],
  [/^BLENDER/, `it is a Blender file. ${EXPORT_ADVICE}`],
  [/^\s*</, `it is XML. ${EXPORT_ADVICE}`],
  [/^(#.*[\r\n]|\s)*newmtl\s/, "it is a material library. Give the .obj file beside it."],
];

/** UTF-8, or UTF-16 with a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  checkLimit(bytes.length, MAX_TEXT_BYTES, "bytes of text");
  return toText(bytes);
}

/** Tells the format by content. OBJ has no signature, so it is any text that is nothing else. */
export function detectFormat(bytes: Uint8Array): LevelFormat {
  if (bytes.length === 0) throw new LevelError("it is empty. Copy or export it again.");
  const head = decodeText(bytes.subarray(0, HEAD_BYTES));
  if (head.startsWith("glTF")) return "glb";
  const foreign = FOREIGN.find(([pattern]) => pattern.test(head));
  if (foreign) throw new LevelError(foreign[1]);
  if (/^\s*\{/.test(head)) return "gltf";
  if (/\0[^\0]/.test(head)) throw new LevelError(`it is a binary file, but not a GLB. ${EXPORT_ADVICE}`);
  return "obj";
}
