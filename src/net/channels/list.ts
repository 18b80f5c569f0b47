// Every channel, and their share of a snapshot. One with no entries costs no bytes.
import { MALFORMED, type Reader, readUint, type Writer, writeBytes, writeUint } from "../wire/bytes.ts";
import type { Channel } from "./channel.ts";
import { MOVED_MESH_CHANNEL } from "./moved-meshes.ts";
import { PORTAL_CHANNEL } from "./portals.ts";
import { PROJECTILE_CHANNEL } from "./projectiles/channel.ts";

/** Messages know a channel by its place here, so any change raises the protocol's version. */
export const CHANNELS: readonly Channel[] = [MOVED_MESH_CHANNEL, PORTAL_CHANNEL, PROJECTILE_CHANNEL];

/** A channel's entries follow one number: their count times the number of channels, plus its place. This ends them. */
const END = 0;

/** Call it for each channel in order, and then `endChannels`. `entries` holds `count` of them. */
export function writeChannel(writer: Writer, index: number, count: number, entries: Writer): void {
  if (count === 0) return;
  writeUint(writer, count * CHANNELS.length + index);
  writeBytes(writer, entries.bytes, 0, entries.at);
}

export function endChannels(writer: Writer): void {
  writeUint(writer, END);
}

/** The entries of each channel, in order. */
export function readChannels(reader: Reader, tick: number): unknown[][] {
  // Each entry takes a byte at least, which bounds the work that a lie can cause.
  const readHead = (): number => readUint(reader, CHANNELS.length * (reader.end - reader.at));
  let head = readHead();
  const all = CHANNELS.map(({ readEntry }, index) => {
    if (head === END || head % CHANNELS.length !== index) return [];
    const entries = Array.from({ length: Math.floor(head / CHANNELS.length) }, () => readEntry(reader, tick));
    head = readHead();
    return entries;
  });
  if (head !== END) throw MALFORMED;
  return all;
}
