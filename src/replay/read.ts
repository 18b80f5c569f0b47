// Reads a capture a piece at a time, so that its length does not matter.
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import * as v from "valibot";
import { show } from "../base/check.ts";
import { LINE_1, migrateLine } from "./format-1.ts";
import { applyLine, createFrame, type Frame } from "./frame.ts";
import { CaptureError, FORMAT, FORMAT_VERSION, HEADER, type Header, LINE, type Line } from "./lines.ts";

export interface Reader {
  header: Header | null;
  /** The recorded world after the last line read. */
  readonly frame: Frame;
  /** How many lines have been read, blank ones among them. */
  lineNumber: number;
  hasEnded: boolean;
  /** The number of a line that is not JSON, or 0. */
  brokenLine: number;
  /** Text since the last line break. */
  partialLine: string;
  endsInReturn: boolean;
  decoder: InstanceType<typeof TextDecoder> | null;
  /** A first byte that came alone, too few to tell the encoding by. */
  held: number[];
  readonly visit: (line: Line, header: Header) => void;
}

/** Characters. */
const MAX_HEADER = 4096;
const MAX_LINE = 256_000_000;
const GZIP_MAGIC = [0x1f, 0x8b];
const NOT_A_CAPTURE = "it is not a capture. Give a file that saveCapture or the playground made.";

export function isContent(source: unknown): boolean {
  return typeof source === "string" || source instanceof ArrayBuffer || ArrayBuffer.isView(source);
}

export function refuseSource(caller: string, wanted: string, source: unknown): TypeError {
  return new TypeError(
    `${caller}: expected a capture's ${wanted}, got ${show(source)}. ` +
      "Pass what saveCapture returns, or `await file.arrayBuffer()`.",
  );
}

export function createReader(visit: Reader["visit"]): Reader {
  const progress = {
    lineNumber: 0,
    hasEnded: false,
    brokenLine: 0,
    partialLine: "",
    endsInReturn: false,
    decoder: null,
    held: [],
  };
  return { header: null, frame: createFrame(), ...progress, visit };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function check<Schema extends v.GenericSchema>(schema: Schema, data: unknown): v.InferOutput<Schema> {
  const { success, output, issues } = v.safeParse(schema, data, { abortEarly: true });
  if (success) return output;
  throw new CaptureError(`${v.getDotPath(issues[0]) ?? "the line"}: ${issues[0].message.slice(0, 200)}`);
}

function checkFormat(text: string, data: unknown): void {
  const { format, version } = Object(data);
  if (text.trim() === "{")
    throw new CaptureError("it is JSON spread over many lines, but a capture has one record a line.");
  if (/\0.\0|\0$/s.test(text) && text.replaceAll("\0", "").includes(FORMAT))
    throw new CaptureError("it is UTF-16 with no byte order mark. Save it as UTF-8.");
  if (/\.jsonl?$/i.test(text))
    throw new CaptureError(`${show(text)} is the name of a file. Read the file, and pass its text or bytes.`);
  if (format !== FORMAT) throw new CaptureError(NOT_A_CAPTURE);
  if (version > FORMAT_VERSION)
    throw new CaptureError(`it is in format ${version}, newer than ${FORMAT_VERSION}. Upgrade surefoot.`);
}

function readLine(reader: Reader, text: string, data: unknown): void {
  const { header } = reader;
  if (!header) checkFormat(text, data);
  let line: Line;
  try {
    if (!header) {
      reader.header = check(HEADER, data);
      return;
    }
    if (reader.hasEnded) throw new CaptureError("it comes after the capture's end");
    line = header.version === 1 ? migrateLine(check(LINE_1, data), reader.frame.level) : check(LINE, data);
    applyLine(reader.frame, line);
  } catch (error) {
    throw new CaptureError(`line ${reader.lineNumber} is damaged: ${(error as Error).message}.`);
  }
  reader.hasEnded = line.type === "end";
  reader.visit(line, header);
}

function decode(reader: Reader, chunk: Uint8Array): string {
  if (reader.decoder) return reader.decoder.decode(chunk, { stream: true });
  const head = [...reader.held, ...chunk.subarray(0, 2)];
  if (head.length < 2) {
    reader.held = head;
    return "";
  }
  if (GZIP_MAGIC.every((byte, i) => head[i] === byte)) throw new CaptureError("it is gzipped. Unpack it first.");
  reader.decoder = new TextDecoder(getBOMEncoding(Uint8Array.from(head)) ?? "utf-8");
  return decode(reader, Uint8Array.from(reader.held)) + decode(reader, chunk);
}

export function readChunk(reader: Reader, chunk: string | Uint8Array): void {
  const text = typeof chunk === "string" ? chunk : decode(reader, chunk);
  if (text === "") return;
  let start = reader.endsInReturn && text.startsWith("\n") ? 1 : 0;
  reader.endsInReturn = text.endsWith("\r");
  for (const { 0: lineBreak, index } of text.matchAll(/\r\n?|\n/g)) {
    if (index < start) continue;
    // A byte order mark counts as white space.
    const line = (reader.partialLine + text.slice(start, index)).trim();
    reader.partialLine = "";
    reader.lineNumber++;
    start = index + lineBreak.length;
    if (line === "") continue;
    if (!reader.header && line.length > MAX_HEADER) throw new CaptureError(NOT_A_CAPTURE);
    readText(reader, line);
  }
  reader.partialLine += text.slice(start);
  if (!reader.header && reader.partialLine.length > MAX_HEADER) throw new CaptureError(NOT_A_CAPTURE);
  if (reader.partialLine.length > MAX_LINE) {
    throw new CaptureError(`line ${reader.lineNumber + 1} is over the limit of ${MAX_LINE} characters.`);
  }
}

/** A line that is not JSON is where the capture was cut off if it is the last, and damage if it is not. */
function readText(reader: Reader, text: string): void {
  if (reader.brokenLine > 0) throw new CaptureError(`line ${reader.brokenLine} is damaged: it is not JSON.`);
  const data = parseJson(text);
  if (data === undefined && reader.header) reader.brokenLine = reader.lineNumber;
  else readLine(reader, text, data);
}

/** Returns the header, and a sentence if the capture was cut off. */
export function finishReading(reader: Reader): { header: Header; cutOff: string | null } {
  const isCutHeader =
    !reader.header && reader.partialLine.includes(FORMAT) && parseJson(reader.partialLine.trim()) === undefined;
  if (!isCutHeader) readChunk(reader, reader.endsInReturn ? "\r" : "\n");
  const { header, frame, hasEnded, brokenLine } = reader;
  if (!header && !isCutHeader) throw new CaptureError(reader.held.length > 0 ? NOT_A_CAPTURE : "it is empty.");
  if (!header || frame.tick < 0)
    throw new CaptureError("it is cut off before its first keyframe, so nothing can be replayed.");
  const where = brokenLine > 0 ? `in line ${brokenLine}` : "at the end of a line";
  return { header, cutOff: hasEnded ? null : `The capture is cut off ${where}, after tick ${frame.tick}.` };
}
