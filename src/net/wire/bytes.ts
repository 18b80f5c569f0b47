// The framing of messages, and the numbers and text inside them.

// So that any two releases can tell a player that they differ, these never change: the framing and checksum, the first
// five types below, the version that opens a hello, a refusal, and a reset as the answer to a stranger's inputs.

/** The first byte of a message. */
export const HELLO = 1;
export const REFUSAL = 2;
export const INPUTS = 3;
export const SNAPSHOT = 4;
export const RESET = 5;
/** These came later, and may change. */
export const PIECE = 6;
export const RECEIPT = 7;
/** A snapshot under a budget, and part of one that is too long for that. */
export const PARTIAL_SNAPSHOT = 8;
export const FRAGMENT = 9;

/** Rises with any change to the bytes of a message. */
export const PROTOCOL_VERSION = 2;

/** What readers throw. It is made once, so that a flood of rubbish costs no stack traces. */
export const MALFORMED: Error = /* @__PURE__ */ new RangeError("A network message is malformed.");

export interface Writer {
  bytes: Uint8Array;
  at: number;
}

export interface Reader extends Writer {
  end: number;
}

const HEADER_SIZE = 2;
const CHECKSUM_SIZE = 4;
const MAX_UINT_BYTES = 8;
const MAX_SMALL = 0x7fff_ffff;

const float = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));
const encoder = /* @__PURE__ */ new TextEncoder();
const decoder = /* @__PURE__ */ new TextDecoder("utf-8", { ignoreBOM: true });

export function createWriter(): Writer {
  return { bytes: new Uint8Array(256), at: 0 };
}

export function createReader(): Reader {
  return { bytes: new Uint8Array(), at: 0, end: 0 };
}

function makeRoom(writer: Writer, size: number): void {
  if (writer.at + size <= writer.bytes.length) return;
  const bytes = new Uint8Array(2 * (writer.at + size));
  bytes.set(writer.bytes);
  writer.bytes = bytes;
}

export function writeByte(writer: Writer, byte: number): void {
  makeRoom(writer, 1);
  writer.bytes[writer.at++] = byte;
}

export function readByte(reader: Reader): number {
  if (reader.at >= reader.end) throw MALFORMED;
  return reader.bytes[reader.at++];
}

export function writeBytes(writer: Writer, from: Uint8Array, start = 0, end = from.length): void {
  makeRoom(writer, end - start);
  const { bytes } = writer;
  let { at } = writer;
  for (let i = start; i < end; i++) bytes[at++] = from[i];
  writer.at = at;
}

export function joinBytes(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((size, { length }) => size + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** Seven bits a byte, lowest first, for any safe integer that is not negative. So no counter ever wraps. */
export function writeUint(writer: Writer, value: number): void {
  makeRoom(writer, MAX_UINT_BYTES);
  const { bytes } = writer;
  let rest = value;
  for (; rest > MAX_SMALL; rest = Math.floor(rest / 128)) bytes[writer.at++] = (rest % 128) | 128;
  for (; rest > 127; rest >>= 7) bytes[writer.at++] = (rest & 127) | 128;
  bytes[writer.at++] = rest;
}

export function readUint(reader: Reader, most: number = Number.MAX_SAFE_INTEGER): number {
  let byte = readByte(reader);
  let value = byte & 127;
  for (let count = 1, weight = 128; byte > 127; count++, weight *= 128) {
    if (count === MAX_UINT_BYTES) throw MALFORMED;
    byte = readByte(reader);
    value += (byte & 127) * weight;
  }
  if (value > most) throw MALFORMED;
  return value;
}

/** How many items follow. Each takes a byte at least, which bounds the work that a lie can cause. */
export function readCount(reader: Reader): number {
  return readUint(reader, reader.end - reader.at);
}

export function writeInt(writer: Writer, value: number): void {
  writeUint(writer, value < 0 ? -2 * value - 1 : 2 * value);
}

export function readInt(reader: Reader): number {
  const folded = readUint(reader);
  return folded % 2 === 0 ? folded / 2 : -(folded + 1) / 2;
}

export function writeWord(writer: Writer, word: number): void {
  for (let shift = 0; shift < 32; shift += 8) writeByte(writer, word >>> shift);
}

export function readWord(reader: Reader): number {
  return readByte(reader) | (readByte(reader) << 8) | (readByte(reader) << 16) | (readByte(reader) << 24);
}

export function writeFloat32(writer: Writer, value: number): void {
  float.setFloat32(0, value);
  writeWord(writer, float.getInt32(0));
}

export function readFloat32(reader: Reader): number {
  float.setInt32(0, readWord(reader));
  return float.getFloat32(0);
}

export function writeFloat64(writer: Writer, value: number): void {
  float.setFloat64(0, value);
  writeWord(writer, float.getInt32(4));
  writeWord(writer, float.getInt32(0));
}

export function readFloat64(reader: Reader): number {
  float.setInt32(4, readWord(reader));
  float.setInt32(0, readWord(reader));
  return float.getFloat64(0);
}

export function writeText(writer: Writer, text: string): void {
  const bytes = encoder.encode(text);
  writeUint(writer, bytes.length);
  writeBytes(writer, bytes);
}

export function readText(reader: Reader): string {
  const length = readCount(reader);
  if (reader.at + length > reader.end) throw MALFORMED;
  reader.at += length;
  return decoder.decode(reader.bytes.subarray(reader.at - length, reader.at));
}

/** FNV-1a. It detects damage, not forgery. */
function findChecksum(bytes: Uint8Array, end: number): number {
  let sum = 0x811c9dc5 | 0;
  for (let i = 0; i < end; i++) sum = Math.imul(sum ^ bytes[i], 0x01000193);
  return sum;
}

export function beginMessage(writer: Writer, type: number, session: number): void {
  writer.at = 0;
  writeByte(writer, type);
  writeByte(writer, session);
}

/** The finished message, in a buffer of its own, as a transport may keep it. */
export function endMessage(writer: Writer): Uint8Array {
  writeWord(writer, findChecksum(writer.bytes, writer.at));
  return writer.bytes.slice(0, writer.at);
}

/** Points the reader past the type and session of a message. Returns false if it is cut short or damaged. */
export function openMessage(reader: Reader, bytes: Uint8Array): boolean {
  const end = bytes.length - CHECKSUM_SIZE;
  if (end < HEADER_SIZE) return false;
  reader.bytes = bytes;
  reader.at = end;
  reader.end = bytes.length;
  const isWhole = readWord(reader) === findChecksum(bytes, end);
  reader.at = HEADER_SIZE;
  reader.end = end;
  return isWhole;
}

/** What a transport handed over, as bytes. Anything else, such as a text frame, gives null. */
export function asBytes(message: unknown): Uint8Array | null {
  if (message instanceof Uint8Array) return message;
  if (ArrayBuffer.isView(message)) return new Uint8Array(message.buffer, message.byteOffset, message.byteLength);
  return message instanceof ArrayBuffer ? new Uint8Array(message) : null;
}
