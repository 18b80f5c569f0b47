// Format 1 differs in two kinds of line. Its items have no keys, and their ids are their order of adding.
import * as v from "valibot";
import { ITEM_ENTRY } from "../level/item-schema.ts";
import {
  fingerprintEntries,
  fingerprintEntry,
  nameEntry,
  type RecordedLevel,
  refuseEditedLevel,
  sumEntries,
} from "./level.ts";
import { LINE, type Line } from "./lines.ts";

const SHAPE = v.object({
  type: v.literal("shape"),
  fingerprint: v.string(),
  single: v.boolean(),
  positions: v.array(v.number()),
  indices: v.array(v.number()),
});
/** `fingerprint` is that of the whole level, and `remove` has those of items. */
const LEVEL = v.object({
  type: v.literal("level"),
  fingerprint: v.string(),
  remove: v.array(v.string()),
  add: v.array(ITEM_ENTRY),
});

type SameLine = Exclude<(typeof LINE.options)[number], { entries: { type: { literal: "shape" | "level" } } }>;

const sameLines = LINE.options.filter((it): it is SameLine => !["shape", "level"].includes(it.entries.type.literal));

export const LINE_1 = v.variant("type", [...sameLines, SHAPE, LEVEL]);

/** `level` is as the lines before have left it. */
export function migrateLine(line: v.InferOutput<typeof LINE_1>, level: RecordedLevel): Line {
  if (line.type === "shape") {
    const { type, fingerprint, single, positions, indices } = line;
    return { type, fingerprint, shape: { positions: single ? { float32: positions } : positions, indices } };
  }
  if (line.type !== "level") return line;
  const gone = new Set(line.remove);
  const before = [...level.entries.values()];
  const after = [...before.filter((entry) => !gone.has(fingerprintEntry(entry))), ...line.add];
  if (fingerprintEntries(after) !== line.fingerprint) throw refuseEditedLevel();
  const remove = before.filter((entry) => gone.has(fingerprintEntry(entry))).map(nameEntry);
  return { type: "level", sum: sumEntries(after), remove, add: line.add };
}
