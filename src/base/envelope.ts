// What stored bytes come in: a line with the format's name, its version and a checksum, and then text.

import { show } from "./check.ts";
import { createHash, hashBytes, hashToText } from "./hash.ts";

export type StoredBytes = Uint8Array | ArrayBuffer;

export interface StoredFormat {
  /** The first word of the bytes. */
  readonly name: string;
  /** The one that is written. Those from 1 up to it are opened. */
  readonly version: number;
  /** For errors: what the bytes are, as in "a snapshot", and the function that gives them. */
  readonly noun: string;
  readonly writer: string;
}

const HEADER = /^(\S+) (\S+) (\S*)\s*/;
/** Bytes that are enough to hold the first line, even in UTF-16. */
const HEADER_ROOM = 128;
/** How much to show of something that is not ours. */
const SHOWN_LENGTH = 24;

function findChecksum(bytes: Uint8Array): string {
  return hashToText(hashBytes(createHash(), bytes));
}

function viewBytes(given: StoredBytes): Uint8Array {
  return ArrayBuffer.isView(given)
    ? new Uint8Array(given.buffer, given.byteOffset, given.byteLength)
    : new Uint8Array(given);
}

/** It is text, so a tool may have changed its line ends, or saved it with a byte order mark in any Unicode encoding. */
function decode(bytes: Uint8Array): string {
  const mark = (bytes[0] << 8) | bytes[1];
  return new TextDecoder(mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8").decode(bytes).trim();
}

export function sealEnvelope({ name, version }: StoredFormat, text: string): Uint8Array {
  const encoder = new TextEncoder();
  const body = encoder.encode(text);
  const header = encoder.encode(`${name} ${version} ${findChecksum(body)}\n`);
  const bytes = new Uint8Array(header.length + body.length);
  bytes.set(header);
  bytes.set(body, header.length);
  return bytes;
}

/** The checksum on the first line, which tells one save from another. */
export function readChecksum(given: StoredBytes): string {
  return HEADER.exec(decode(viewBytes(given).subarray(0, HEADER_ROOM)))?.[3] ?? "";
}

/** Says what to do about something that does not begin as it should. */
function findRemedy({ name, writer }: StoredFormat, given: unknown, text: string | null): string {
  if (typeof given === "string") {
    return given.includes(`${name} `)
      ? "It is text: pass its bytes, as from new TextEncoder().encode(text)."
      : `It is the text ${show(given.slice(0, SHOWN_LENGTH))}. Read the file first, and pass its bytes.`;
  }
  if (text?.includes("\0") && text.replaceAll("\0", "").startsWith(name)) {
    return "It is UTF-16 with no byte order mark: save it as UTF-8.";
  }
  if (text === "") return `It is empty. Pass the bytes that ${writer} returned.`;
  const found =
    text === null ? `is ${show(given).slice(0, SHOWN_LENGTH)}` : `starts with ${show(text.slice(0, SHOWN_LENGTH))}`;
  return `It ${found}. Pass the bytes that ${writer} returned.`;
}

/** Returns the text that was sealed. Anything else throws, with what to do about it. */
export function openEnvelope(caller: string, format: StoredFormat, given: StoredBytes): string {
  const text = given instanceof ArrayBuffer || ArrayBuffer.isView(given) ? decode(viewBytes(given)) : null;
  const [header = "", name, version, checksum] = HEADER.exec(text ?? "") ?? [];
  if (text === null || name !== format.name) {
    throw new TypeError(`${caller}: that is not ${format.noun}. ${findRemedy(format, given, text)}`);
  }
  if (Number(version) > format.version) {
    throw new RangeError(
      `${caller}: that is ${format.noun} in format ${version}, newer than ${format.version}. Upgrade surefoot.`,
    );
  }
  const body = text.slice(header.length);
  if (Number(version) >= 1 && checksum === findChecksum(new TextEncoder().encode(body))) return body;
  throw new RangeError(
    `${caller}: that is ${format.noun}, but edited, damaged or cut short: its checksum does not match. ` +
      `Store what ${format.writer} returns as bytes, whole.`,
  );
}
