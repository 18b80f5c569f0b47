// What an item's entry must be, where it comes from outside. Building a mesh checks its own data.

import * as v from "valibot";
import { MAX_COORDINATE } from "../base/check.ts";
import { isSoundQuat } from "../base/pose.ts";
import { lengthOf } from "../base/vector.ts";
import type { ItemEntry } from "../world/level/edits.ts";
import { ITEM_KINDS } from "../world/registry.ts";
import { MAX_CLIP_NAME } from "../world/volumes/seats.ts";
import { MAX_GRAVITY } from "../world/world.ts";

/** A turned box's sides, or a plane's distance from the origin, may exceed any one coordinate. */
const number = v.pipe(v.number(), v.minValue(-4 * MAX_COORDINATE), v.maxValue(4 * MAX_COORDINATE));
const size = v.pipe(number, v.minValue(0));
const id = v.pipe(v.number(), v.safeInteger(), v.minValue(1));
const vector = v.object({ x: number, y: number, z: number });
const pose = {
  position: vector,
  rotation: v.pipe(v.object({ ...vector.entries, w: number }), v.check(isSoundQuat)),
};
const plane = { normal: vector, constant: number };
/** The items of a capture that began in format 1 have no keys. */
const item = { key: v.optional(v.string()), id, name: v.string() };
const volume = { ...item, ...pose, halfSize: v.object({ x: size, y: size, z: size }), mesh: v.optional(id) };
const side = v.nullable(v.string());

const keys = v.pipe(v.array(v.object({ ...pose, time: size, angle: size, sine: size })), v.minLength(1));
const track = v.object({
  moves: keys,
  turns: keys,
  duration: size,
  loop: v.union([v.boolean(), v.literal("pingPong")]),
});
const motion = v.object({
  by: v.picklist(["game", "time"]),
  extent: v.nullish(v.object({ min: vector, max: vector })),
  lowest: v.nullish(v.number()),
  first: v.optional(v.object(pose)),
  track: v.optional(track),
});

const describeKind = <Kind extends string, Fields extends v.ObjectEntries>(kind: Kind, fields: Fields) =>
  v.object({ kind: v.literal(kind), data: v.looseObject(fields), motion: v.optional(motion) });

const hull = v.object({ faces: v.array(v.object(plane)), bounds: v.object({ min: vector, max: vector }) });

export const ITEM_NAME = v.object({ kind: v.picklist(ITEM_KINDS), id });

export const ITEM_ENTRY = v.variant("kind", [
  describeKind("mesh", { ...item, shape: v.string(), oneWay: v.boolean() }),
  describeKind("trigger", { ...volume, radius: size, layers: v.pipe(v.number(), v.integer()) }),
  describeKind("water", { ...volume, current: vector, radius: v.optional(size) }),
  describeKind("ladder", { ...volume, facing: v.nullable(vector) }),
  describeKind("gravityField", {
    ...volume,
    radius: size,
    repels: v.boolean(),
    down: v.nullable(
      v.pipe(
        vector,
        v.check((down) => Math.abs(lengthOf(down) - 1) < 1e-6),
      ),
    ),
    strength: v.nullable(v.pipe(size, v.maxValue(MAX_GRAVITY))),
    priority: number,
  }),
  describeKind("wind", { ...volume, velocity: vector }),
  describeKind("zipLine", { ...volume, from: vector, to: vector }),
  describeKind("seat", {
    ...volume,
    feet: v.nullable(vector),
    facing: v.nullable(vector),
    exit: v.nullable(vector),
    clip: v.pipe(v.string(), v.maxLength(MAX_CLIP_NAME)),
  }),
  describeKind("cell", { ...item, indoor: v.boolean(), hulls: v.pipe(v.array(hull), v.minLength(1)) }),
  describeKind("portal", {
    ...item,
    ...plane,
    between: v.tuple([side, side]),
    corners: v.pipe(v.array(vector), v.minLength(3)),
    sides: v.array(v.object(plane)),
    depth: size,
    open: v.boolean(),
  }),
]) as v.GenericSchema<unknown, ItemEntry>;
