// Exact state on the wire: its fields, and the short hash that usually travels in their place.
import { isSameValue, type Value } from "../../base/layout.ts";
import {
  MALFORMED,
  type Reader,
  readByte,
  readCount,
  readFloat64,
  readInt,
  readText,
  readUint,
  type Writer,
  writeByte,
  writeFloat64,
  writeInt,
  writeText,
  writeUint,
} from "./bytes.ts";

const NULL = 0;
const FALSE = 1;
const TRUE = 2;
const WHOLE = 3;
const DOUBLE = 4;
const TEXT = 5;
const LIST = 6;
/** The value of an earlier field, as a resting body's anchor repeats its position. */
const REPEAT = 7;
/** Each tag from this one on is a whole number, from 0. Counts, ids and flags are mostly small. */
const SMALL = 8;
const MAX_SMALL = 255 - SMALL;

export function writeValue(writer: Writer, value: Value): void {
  if (value === null) writeByte(writer, NULL);
  else if (typeof value === "boolean") writeByte(writer, value ? TRUE : FALSE);
  else if (typeof value === "string") {
    writeByte(writer, TEXT);
    writeText(writer, value);
  } else if (Array.isArray(value)) {
    writeByte(writer, LIST);
    writeUint(writer, value.length);
    for (const item of value) writeValue(writer, item);
  } else if (Object.is(value | 0, value)) {
    const isSmall = value >= 0 && value <= MAX_SMALL;
    writeByte(writer, isSmall ? SMALL + value : WHOLE);
    if (!isSmall) writeInt(writer, value);
  } else {
    writeByte(writer, DOUBLE);
    writeFloat64(writer, value);
  }
}

export function readNumber(reader: Reader, tag: number = readByte(reader)): number {
  if (tag >= SMALL) return tag - SMALL;
  const value = tag === WHOLE ? readInt(reader) : tag === DOUBLE ? readFloat64(reader) : Number.NaN;
  if (Number.isNaN(value)) throw MALFORMED;
  return value;
}

export function readValue(reader: Reader, tag: number = readByte(reader)): Value {
  if (tag <= TRUE) return tag === NULL ? null : tag === TRUE;
  if (tag === TEXT) return readText(reader);
  if (tag !== LIST) return readNumber(reader, tag);
  return Array.from({ length: readCount(reader) }, () => readNumber(reader));
}

/** Writes the values that differ from `base`, in groups of eight with a byte that marks which do. */
export function writeChanges(writer: Writer, values: readonly Value[], base: readonly Value[]): void {
  let maskAt = 0;
  for (let i = 0; i < values.length; i++) {
    if (i % 8 === 0) {
      maskAt = writer.at;
      writeByte(writer, 0);
    }
    const value = values[i];
    if (isSameValue(value, base[i])) continue;
    writer.bytes[maskAt] |= 1 << (i % 8);
    const first = typeof value === "number" && !Number.isInteger(value) ? values.indexOf(value) : i;
    if (first >= 0 && first < i) {
      writeByte(writer, REPEAT);
      writeUint(writer, first);
    } else writeValue(writer, value);
  }
}

export function readChanges(reader: Reader, base: readonly Value[]): Value[] {
  const values: Value[] = [];
  for (let i = 0, mask = 0; i < base.length; i++) {
    if (i % 8 === 0) mask = readByte(reader);
    if (mask & (1 << (i % 8))) {
      const tag = readByte(reader);
      values.push(tag === REPEAT ? values[readUint(reader, i - 1)] : readValue(reader, tag));
    } else values.push(base[i]);
  }
  return values;
}

export function areSameValues(a: readonly Value[], b: readonly Value[]): boolean {
  return a.length === b.length && a.every((value, i) => isSameValue(value, b[i]));
}

const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

function mix(hash: number, word: number): number {
  const mixed = Math.imul(hash ^ word, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/** Thirty-two bits that stand for every field of a state record, and for the whole number `seed`. */
export function hashState(record: object, seed: number): number {
  let hash = seed;
  for (const key in record) {
    const value = (record as Record<string, unknown>)[key];
    if (typeof value === "number") {
      bits.setFloat64(0, value + 0); // Adding zero turns -0 into 0.
      hash = mix(mix(hash, bits.getInt32(0)), bits.getInt32(4));
    } else if (typeof value === "string") {
      for (let i = 0; i < value.length; i++) hash = mix(hash, value.charCodeAt(i));
    } else if (typeof value === "object" && value !== null) {
      if (!Array.isArray(value) || value.length > 0) hash = hashState(value, hash);
    } else hash = mix(hash, value ? 2 : 1);
    hash = (hash + 1) | 0;
  }
  return hash;
}
