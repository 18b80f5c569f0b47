// A capture is JSON Lines, and these are its lines. docs/replay.md describes them for other tools.

import * as v from "valibot";
import type { Value } from "../base/layout.ts";
import { lengthOf } from "../base/vector.ts";
import { ITEM_ENTRY, ITEM_NAME } from "../level/item-schema.ts";
import { packValue, type Snapshot, unpackValue } from "../world/snapshot/format.ts";
import { MAX_GRAVITY, MAX_TICK_RATE, MIN_TICK_RATE } from "../world/world.ts";

export const FORMAT = "surefoot-capture";
export const FORMAT_VERSION = 2;

/** A capture that cannot be used, with the cause. */
export class CaptureError extends Error {
  /** Always "CaptureError". */
  override name = "CaptureError";
}

const MAX_ID = 0x7fff_ffff;

function isPacked(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return value !== undefined;
  const isNumber = (it: unknown): boolean => typeof it === "number" || typeof Object(it).number === "string";
  return Array.isArray(value) ? value.every(isNumber) : isNumber(value);
}

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const id = v.pipe(count, v.maxValue(MAX_ID));
/** One check for a whole list, since these lists are most of a capture. */
const values = v.pipe(
  v.custom<unknown[]>((list) => Array.isArray(list) && list.every(isPacked), "expected a list of values"),
  v.transform((list): Value[] => list.map(unpackValue)),
);
const numbers = v.pipe(
  values,
  v.check((list) => list.every(Number.isFinite), "expected finite numbers"),
  v.transform((list) => list as number[]),
);
const character = v.object({ id, layout: id, values });

/** Each of `characters` is an id, then pairs of a field's number and its new value. Parts list pairs alike. */
const differences = {
  characters: v.optional(v.array(values)),
  parts: v.optional(v.array(v.object({ name: v.string(), version: id, length: id, values }))),
};
/** Each is a platform's id and its pose, then the pose that it came from if that is not where it last was. */
const poses = v.optional(v.array(numbers));

export const HEADER = v.object({
  format: v.literal(FORMAT),
  version: v.picklist([1, FORMAT_VERSION]),
  simulation: count,
  tickRate: v.pipe(v.number(), v.minValue(MIN_TICK_RATE), v.maxValue(MAX_TICK_RATE)),
  gravity: v.pipe(v.number(), v.minValue(0), v.maxValue(MAX_GRAVITY)),
  /** Without it, +y. */
  up: v.optional(
    v.pipe(
      v.object({ x: v.number(), y: v.number(), z: v.number() }),
      v.check((up) => Math.abs(lengthOf(up) - 1) < 1e-9, "expected a direction of length 1"),
    ),
  ),
  fallLimit: v.nullable(
    v.pipe(
      v.custom<unknown>(isPacked),
      v.transform((packed) => Number(unpackValue(packed))),
    ),
  ),
});

export const LINE = v.variant("type", [
  v.object({ type: v.literal("tick"), tick: count, poses, ...differences }),
  v.object({
    type: v.literal("change"),
    worldTick: v.optional(count),
    nextCharacterId: v.optional(id),
    remove: v.optional(v.array(id)),
    spawn: v.optional(v.array(character)),
    ...differences,
  }),
  v.object({
    type: v.literal("keyframe"),
    tick: count,
    hash: v.string(),
    worldTick: count,
    nextCharacterId: id,
    characters: v.array(character),
    parts: v.array(v.object({ name: v.string(), version: id, values })),
    poses: v.array(numbers),
  }),
  v.object({
    type: v.literal("layout"),
    id,
    features: v.array(v.tuple([v.string(), v.number()])),
    fields: v.array(v.string()),
    motions: v.optional(
      v.record(v.string(), v.object({ table: v.unknown(), buttons: v.record(v.string(), v.string()) })),
    ),
  }),
  v.object({
    type: v.literal("shape"),
    fingerprint: v.string(),
    /** Only meshes that came in play have it. */
    inPlay: v.optional(v.boolean()),
    shape: v.record(v.string(), v.unknown()),
  }),
  v.object({ type: v.literal("level"), sum: count, remove: v.array(ITEM_NAME), add: v.array(ITEM_ENTRY) }),
  v.object({ type: v.literal("end"), tick: count, hash: v.string() }),
]);

export type Header = v.InferOutput<typeof HEADER>;
export type Line = v.InferOutput<typeof LINE>;
export type LineOf<Type extends Line["type"]> = Extract<Line, { type: Type }>;
export type Layout = Omit<LineOf<"layout">, "type" | "id">;
export type SavedCharacter = Snapshot["characters"][number];
export type PartChange = NonNullable<LineOf<"tick">["parts"]>[number];

function pack(list: Value[]): unknown[] {
  return list.map(packValue);
}

function packOwner(owner: Value[] | { values: Value[] }): unknown {
  return Array.isArray(owner) ? pack(owner) : { ...owner, values: pack(owner.values) };
}

/** One line of text, with its line break. */
export function formatLine(line: Header | Line): string {
  const packed: Record<string, unknown> = { ...line };
  if ("format" in line) packed.fallLimit = packValue(line.fallLimit);
  for (const key of ["spawn", "poses", "characters", "parts"]) {
    packed[key] = (packed[key] as Value[][] | undefined)?.map(packOwner);
  }
  return `${JSON.stringify(packed)}\n`;
}
