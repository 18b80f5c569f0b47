// Plain data of any form, with every bit of its numbers: what describes level items and their shapes.
import {
  createWriter,
  MALFORMED,
  type Reader,
  readByte,
  readCount,
  readFloat32,
  readFloat64,
  readInt,
  readText,
  readUint,
  type Writer,
  writeByte,
  writeFloat32,
  writeFloat64,
  writeInt,
  writeText,
  writeUint,
} from "./bytes.ts";

/** The first byte of a value. Those from `ARRAY` on are the typed arrays. */
const [NULL, FALSE, TRUE, WHOLE, SINGLE, DOUBLE, NEW_TEXT, OLD_TEXT, LIST, RECORD, ARRAY] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
];
const ARRAYS = [Float32Array, Float64Array, Int32Array, Uint32Array, Int16Array, Uint16Array, Int8Array, Uint8Array];

const MAX_DEPTH = 12;
/** Characters in all the names of a record's fields. */
const MAX_NAMES = 500;
/** Whole numbers up to this size, and the differences between them, are exact when zigzag-coded. */
const MAX_WHOLE = 0x4_0000_0000_0000;

/** Writes values one after another. A text that it has written before takes two bytes or so. */
export interface DataWriter extends Writer {
  readonly texts: Map<string, number>;
}

export interface DataReader extends Reader {
  readonly texts: string[];
}

export function createDataWriter(): DataWriter {
  return { ...createWriter(), texts: new Map() };
}

export function createDataReader(bytes: Uint8Array): DataReader {
  return { bytes, at: 0, end: bytes.length, texts: [] };
}

/** The shortest coding that keeps every one of the numbers. */
function chooseCoding(numbers: Iterable<number>): number {
  let isWhole = true;
  let isSingle = true;
  for (const it of numbers) {
    isWhole &&= Number.isInteger(it) && Math.abs(it) <= MAX_WHOLE && !Object.is(it, -0);
    isSingle &&= Object.is(Math.fround(it), it);
  }
  if (isWhole) return WHOLE;
  return isSingle ? SINGLE : DOUBLE;
}

/** A whole number goes as its difference from `before`, as indices are near to their neighbours. */
function writeNumber(writer: Writer, coding: number, value: number, before: number): void {
  if (coding === WHOLE) writeInt(writer, value - before);
  else if (coding === SINGLE) writeFloat32(writer, value);
  else writeFloat64(writer, value);
}

function readNumber(reader: Reader, coding: number, before: number): number {
  if (coding === WHOLE) return before + readInt(reader);
  if (coding === SINGLE) return readFloat32(reader);
  if (coding === DOUBLE) return readFloat64(reader);
  throw MALFORMED;
}

function writeArray(writer: Writer, array: Float64Array): void {
  const coding = chooseCoding(array);
  const type = ARRAYS.findIndex(({ name }) => name === array[Symbol.toStringTag]);
  writeByte(writer, ARRAY + type);
  writeByte(writer, coding);
  writeUint(writer, array.length);
  for (let i = 0; i < array.length; i++) writeNumber(writer, coding, array[i], i > 0 ? array[i - 1] : 0);
}

function readArray(reader: Reader, type: number): ArrayLike<number> {
  if (type >= ARRAYS.length) throw MALFORMED;
  const coding = readByte(reader);
  const array = new ARRAYS[type](readCount(reader));
  for (let i = 0; i < array.length; i++) array[i] = readNumber(reader, coding, i > 0 ? array[i - 1] : 0);
  return array;
}

function writeSharedText(writer: DataWriter, text: string): void {
  const known = writer.texts.get(text);
  writeByte(writer, known === undefined ? NEW_TEXT : OLD_TEXT);
  if (known === undefined) {
    writer.texts.set(text, writer.texts.size);
    // As JSON, since UTF-8 would change a name that was cut in the middle of an emoji.
    writeText(writer, JSON.stringify(text));
  } else writeUint(writer, known);
}

/** As in JSON, a field that is undefined is left out. */
export function writeData(writer: DataWriter, value: unknown): void {
  if (typeof value === "string") writeSharedText(writer, value);
  else if (typeof value === "boolean") writeByte(writer, value ? TRUE : FALSE);
  else if (typeof value === "number") {
    const coding = chooseCoding([value]);
    writeByte(writer, coding);
    writeNumber(writer, coding, value, 0);
  } else if (typeof value !== "object" || value === null) writeByte(writer, NULL);
  else if (ArrayBuffer.isView(value)) writeArray(writer, value as Float64Array);
  else if (Array.isArray(value)) {
    writeByte(writer, LIST);
    writeUint(writer, value.length);
    for (const item of value) writeData(writer, item);
  } else {
    const fields = Object.entries(value).filter(([, field]) => field !== undefined);
    writeByte(writer, RECORD);
    // The names go as one text, which the next record of its kind shares.
    writeSharedText(writer, fields.map(([name]) => name).join());
    for (const [, field] of fields) writeData(writer, field);
  }
}

function readRecord(reader: DataReader, depth: number): object {
  const names = readData(reader, 0);
  if (typeof names !== "string" || names.length > MAX_NAMES) throw MALFORMED;
  return Object.fromEntries(names ? names.split(",").map((name) => [name, readData(reader, depth)]) : []);
}

export function readData(reader: DataReader, depth: number = MAX_DEPTH): unknown {
  const type = readByte(reader);
  if (type === NULL) return null;
  if (type <= TRUE) return type === TRUE;
  if (type <= DOUBLE) return readNumber(reader, type, 0);
  if (type === NEW_TEXT) return reader.texts[reader.texts.push(String(JSON.parse(readText(reader)))) - 1];
  if (type === OLD_TEXT) return reader.texts[readUint(reader, reader.texts.length - 1)];
  if (type >= ARRAY) return readArray(reader, type - ARRAY);
  if (depth === 0) throw MALFORMED;
  if (type === RECORD) return readRecord(reader, depth - 1);
  const items: unknown[] = [];
  for (let left = readCount(reader); left > 0; left--) items.push(readData(reader, depth - 1));
  return items;
}
