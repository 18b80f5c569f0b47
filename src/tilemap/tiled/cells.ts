// Decodes a layer's or a chunk's cells.
import { fromBase64 } from "@exodus/bytes/base64.js";
import { Gunzip, Unzlib } from "fflate";
import { Decompress as Unzstd } from "fzstd";
import { messageOf, quote } from "../../base/files/errors.ts";
import { damaged, TileMapError } from "../errors.ts";
import { type CellList, toCells, wrongLength } from "../reading.ts";
import type { Layer } from "./schema.ts";

type Inflater = new (receive: (bytes: Uint8Array) => void) => { push(bytes: Uint8Array, isLast: boolean): void };

const INFLATERS = new Map<string, Inflater>([
  ["zlib", Unzlib],
  ["gzip", Gunzip],
  ["zstd", Unzstd],
]);
const CELL_BYTES = 4;
const [SPACE, COMMA, ZERO, NINE] = [..." ,09"].map((letter) => letter.charCodeAt(0));
/** Fed a slice at a time, a stream that is far too long is stopped within some 16 MB. */
const SLICE_BYTES = 16_384;
const ZSTD_MAGIC = 0xfd2fb528;
/** What Zstandard asks every decoder to allow, however small the content. */
const ZSTD_USUAL_WINDOW = 8_388_608;

export function decodeCells(
  { encoding, compression }: Layer,
  data: string | CellList,
  width: number,
  height: number,
): Uint32Array {
  if (typeof data !== "string") return toCells(data, width, height);
  if (encoding === "csv" || encoding === "") return toCells(splitCsv(data), width, height);
  if (encoding !== "base64")
    throw new TileMapError(`the encoding ${quote(encoding)} is unknown. Save it as CSV or Base64.`);

  const bytes = unpack(data, compression, width, height);
  if (bytes.length !== width * height * CELL_BYTES) throw wrongLength(bytes.length / CELL_BYTES, width, height);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const cells = new Uint32Array(width * height);
  for (let i = 0; i < cells.length; i++) cells[i] = view.getUint32(i * CELL_BYTES, true);
  return cells;
}

/** A string for each of millions of cells would cost more than the rest of the load, so only odd entries stay as text. */
function splitCsv(text: string): (number | string)[] {
  const entries: (number | string)[] = [];
  for (let at = 0, start = 0, value = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : COMMA;
    if (code > SPACE && code !== COMMA) {
      value = code >= ZERO && code <= NINE ? 10 * value + code - ZERO : Number.NaN;
      continue;
    }
    if (at > start) entries.push(Number.isNaN(value) ? text.slice(start, at) : value);
    start = at + 1;
    value = 0;
  }
  return entries;
}

function unpack(data: string, compression: string, width: number, height: number): Uint8Array {
  const Inflater = INFLATERS.get(compression);
  if (compression && !Inflater) {
    throw new TileMapError(`the compression ${quote(compression)} is unknown. Save it with zlib, gzip or Zstandard.`);
  }
  try {
    const packed = fromBase64(data.replace(/\s+/g, ""));
    if (compression === "zstd") checkWindows(packed, width * height * CELL_BYTES);
    return Inflater ? inflate(Inflater, packed, width, height) : packed;
  } catch (error) {
    throw error instanceof TileMapError
      ? error
      : damaged(`its ${compression || "base64"} data cannot be read (${messageOf(error)})`);
  }
}

function inflate(Inflater: Inflater, packed: Uint8Array, width: number, height: number): Uint8Array {
  const bytes = new Uint8Array(width * height * CELL_BYTES);
  let length = 0;
  const stream = new Inflater((part) => {
    if (length + part.length > bytes.length) throw wrongLength(`more than ${width * height}`, width, height);
    bytes.set(part, length);
    length += part.length;
  });
  for (let at = 0; at < packed.length; at += SLICE_BYTES) {
    stream.push(packed.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= packed.length);
  }
  return bytes.subarray(0, length);
}

/** The decoder sets aside as much memory as a frame's header asks for, up to 2 GB, before it gives any output. */
function checkWindows(packed: Uint8Array, expected: number): void {
  const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
  for (let at = 0; at + 9 <= packed.length; at++) {
    if (
      view.getUint32(at, true) !== ZSTD_MAGIC ||
      readWindow(packed.subarray(at + 4)) <= Math.max(2 * expected, ZSTD_USUAL_WINDOW)
    )
      continue;
    throw damaged(`its zstd data claims far more than the ${expected} bytes that its cells need`);
  }
}

/** From a frame header, as RFC 8878 lays it out. A single segment's window is its content size. */
function readWindow(header: Uint8Array): number {
  const [flags, window] = header;
  if ((flags & 0x20) === 0) return 1024 * ((1 << (window >> 3)) >>> 0);
  const start = 1 + [0, 1, 2, 4][flags & 3];
  return header.subarray(start, start + (1 << (flags >> 6))).reduceRight((size, byte) => size * 256 + byte, 0);
}
