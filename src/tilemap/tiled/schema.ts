// The parts of Tiled's JSON that are read. Unknown fields are dropped, as Tiled asks of readers.

import * as v from "valibot";
import { toBoolean } from "../../base/words.ts";
import { checkLimit, MAX_COORDINATE, MAX_DEPTH } from "../errors.ts";
import { type CellList, check, count, isCellList, listOf, number, size, text } from "../reading.ts";
import type { MapProperties } from "../types.ts";
import { toCssColor } from "./colors.ts";

const zero = v.nullish(number, 0);
const one = v.nullish(number, 1);
const flag = v.pipe(
  v.unknown(),
  v.transform((value) => toBoolean(value) ?? value),
  v.boolean(),
);
const word = v.pipe(text, v.trim(), v.toLowerCase());
const point = v.object({ x: zero, y: zero });
const coordinate = v.pipe(number, v.integer(), v.minValue(-MAX_COORDINATE), v.maxValue(MAX_COORDINATE));
const color = v.pipe(text, v.transform(toCssColor));
export const properties = v.pipe(
  v.optional(v.unknown(), null),
  v.transform((value) => toProperties(value, 0)),
);
const data = v.nullish(
  v.custom<string | CellList>((value) => typeof value === "string" || isCellList(value)),
  "",
);
const image = { image: text, imagewidth: zero, imageheight: zero, transparentcolor: color };
/** The first is the default, and stands in for any that a later Tiled adds. */
const choice = <const Choices extends [string, ...string[]]>(
  ...choices: Choices
): v.GenericSchema<unknown, Choices[number]> => v.fallback(v.picklist(choices), choices[0]);
const unread = listOf(v.unknown());

const PropertyList = listOf(v.object({ name: text, type: text, value: v.optional(v.unknown()) }));

function toProperties(value: unknown, depth: number): MapProperties {
  // Class members in JSON, and all properties before Tiled 1.2, are already an object.
  if (typeof value === "object" && !Array.isArray(value)) {
    return Object.fromEntries(Object.entries(value ?? {}).map(([name, member]) => [name, toMember(member, depth)]));
  }
  return Object.fromEntries(check(PropertyList, value).map((entry) => [entry.name, toValue(entry, depth)]));
}

/** A member states no type, though each item of a list does. */
function toMember(value: unknown, depth: number): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (!Array.isArray(value)) return toValue({ type: "class", value }, depth);
  return value.every((item) => item?.type && "value" in item) ? toValue({ type: "list", value }, depth) : value;
}

function toValue({ type, value }: { type: string; value?: unknown }, depth: number): unknown {
  checkLimit(depth, MAX_DEPTH, "levels of nesting");
  if (type === "class") return toProperties(value, depth + 1);
  if (type === "list") return check(PropertyList, value).map((item) => toValue(item, depth + 1));
  if (type === "bool") return toBoolean(value || false) ?? value;
  const isNumber =
    ["int", "float", "object"].includes(type) && typeof value === "string" && !Number.isNaN(Number(value));
  return isNumber ? Number(value) : value;
}

export const TilesetLink = v.object({ firstgid: v.pipe(count, v.minValue(1)), source: text });

export const MapFile = v.object({
  class: text,
  orientation: word,
  staggeraxis: choice("y", "x"),
  staggerindex: choice("odd", "even"),
  renderorder: choice("right-down", "right-up", "left-down", "left-up"),
  parallaxoriginx: zero,
  parallaxoriginy: zero,
  width: v.pipe(count, v.maxValue(MAX_COORDINATE)),
  height: v.pipe(count, v.maxValue(MAX_COORDINATE)),
  tilewidth: size,
  tileheight: size,
  infinite: v.nullish(flag, false),
  backgroundcolor: color,
  properties,
  tilesets: unread,
  layers: unread,
});

export const Named = v.object({ name: text });

export const Layer = v.object({
  ...image,
  type: v.optional(v.picklist(["tilelayer", "objectgroup", "imagelayer", "group"]), "tilelayer"),
  name: text,
  class: text,
  visible: v.nullish(flag, true),
  opacity: one,
  mode: word,
  draworder: choice("topdown", "index"),
  x: zero,
  y: zero,
  offsetx: zero,
  offsety: zero,
  parallaxx: one,
  parallaxy: one,
  tintcolor: color,
  repeatx: v.nullish(flag, false),
  repeaty: v.nullish(flag, false),
  width: v.optional(count),
  height: v.optional(count),
  encoding: word,
  compression: word,
  data,
  chunks: listOf(v.object({ x: coordinate, y: coordinate, width: size, height: size, data })),
  properties,
  objects: unread,
  layers: unread,
});

/** No defaults, because a template fills in what an object leaves out. */
export const TiledObject = v.partial(
  v.object({
    id: number,
    name: v.string(),
    type: v.string(),
    class: v.string(),
    template: v.string(),
    x: number,
    y: number,
    width: number,
    height: number,
    rotation: number,
    gid: number,
    visible: flag,
    opacity: number,
    ellipse: flag,
    capsule: flag,
    point: flag,
    polygon: v.array(point),
    polyline: v.array(point),
    text: v.object({ text }),
    properties,
  }),
);

export const TemplateFile = v.object({ object: TiledObject, tileset: v.optional(TilesetLink) });

export const TileEntry = v.object({
  ...image,
  id: count,
  type: text,
  class: text,
  x: zero,
  y: zero,
  width: zero,
  height: zero,
  properties,
  objectgroup: v.nullish(v.object({ objects: unread }), {}),
  animation: listOf(v.object({ tileid: count, duration: zero })),
});

const byId = v.record(v.string(), v.looseObject({}));

export const TilesetFile = v.object({
  ...image,
  name: text,
  tilewidth: v.optional(count),
  tileheight: v.optional(count),
  columns: v.nullish(count, 0),
  margin: zero,
  spacing: zero,
  class: text,
  properties,
  tilerendersize: choice("tile", "grid"),
  fillmode: choice("stretch", "preserve-aspect-fit"),
  objectalignment: word,
  tileoffset: v.nullish(point, {}),
  grid: v.nullish(
    v.object({
      orientation: choice("orthogonal", "isometric"),
      width: v.nullish(count, 0),
      height: v.nullish(count, 0),
    }),
    { orientation: "orthogonal" },
  ),
  // Before Tiled 1.2, tiles and their properties were two objects keyed by id.
  tiles: v.nullish(v.union([v.array(v.unknown()), byId]), []),
  tileproperties: v.nullish(byId, {}),
});

export const ProjectFile = v.object({
  propertyTypes: v.array(v.object({ name: text, type: text, members: properties })),
});

export type MapFile = v.InferOutput<typeof MapFile>;
export type Layer = v.InferOutput<typeof Layer>;
export type TiledObject = v.InferOutput<typeof TiledObject>;
export type TilesetFile = v.InferOutput<typeof TilesetFile>;
