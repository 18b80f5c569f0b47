// A shape in a capture is what `createShape` takes, with each `Float32Array` as `{ float32: [...] }`.
import { isRecord } from "../base/layout.ts";
import { fingerprintShape, type Shape } from "../collision/shape.ts";
import { buildShape, describeShape } from "../collision/shapes/create.ts";
import type { LineOf } from "./lines.ts";

/** Decimal digits that often do for a single-precision number, and that always do. */
const FEW_DIGITS = 7;
const ENOUGH_DIGITS = 9;

type Fields = Record<string, unknown>;

function shorten(single: number): number {
  const short = Number(single.toPrecision(FEW_DIGITS));
  return Math.fround(short) === single ? short : Number(single.toPrecision(ENOUGH_DIGITS));
}

function mapFields(record: object, map: (value: unknown) => unknown): Fields {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));
}

function pack(value: unknown): unknown {
  if (value instanceof Float32Array) return { float32: Array.from(value, shorten) };
  if (ArrayBuffer.isView(value)) return Array.from(value as Float64Array);
  return isRecord(value) ? mapFields(value, pack) : value;
}

function unpack(value: unknown): unknown {
  if (!isRecord(value)) return value;
  return Array.isArray(value.float32) ? Float32Array.from(value.float32) : mapFields(value, unpack);
}

export function toShapeLine(shape: Shape, inPlay: boolean): LineOf<"shape"> {
  const fingerprint = fingerprintShape(shape);
  return { type: "shape", fingerprint, inPlay: inPlay || undefined, shape: mapFields(describeShape(shape), pack) };
}

/** `name` is for errors. */
export function readShapeLine(name: string, { shape }: LineOf<"shape">): Shape {
  return buildShape(name, mapFields(shape, unpack));
}

/** In triangles' worth of text. Unused vertices take room too. */
export function weighAsText({ soup, description }: Shape): number {
  if (soup) return Math.max(soup.triangleCount, soup.positions.length / 9);
  return (description?.heightfield?.heights.length ?? 0) / 3;
}

/** Roughly the same, with no need to build it. */
export function weighLine({ shape }: LineOf<"shape">): number {
  const { indices, heightfield } = shape as { indices?: unknown[]; heightfield?: { columns: number; rows: number } };
  return (indices?.length ?? (heightfield ? heightfield.columns * heightfield.rows : 0)) / 3;
}
