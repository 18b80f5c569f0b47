// Every channel, and their share of a snapshot. One with no entries costs no bytes.

import type { World } from "../../world/world.ts";
import type { Client } from "../client/client.ts";
import { MALFORMED, type Reader, readUint, type Writer, writeUint } from "../wire/bytes.ts";
import type { ClientChannel, HostChannel, Receiver, Sender } from "./channel.ts";
import { createCrateReceiver } from "./crates/receiver.ts";
import { createCrateSender } from "./crates/sender.ts";
import { readCrateEntry } from "./crates/wire.ts";
import { createMeshReceiver } from "./meshes/receiver.ts";
import { createMeshSender } from "./meshes/sender.ts";
import { readMeshMove } from "./meshes/wire.ts";
import { createMountReceiver } from "./mounts/receiver.ts";
import { createMountSender } from "./mounts/sender.ts";
import { readMountState } from "./mounts/wire.ts";
import { createPortalReceiver, createPortalSender, readPortalChange } from "./portals.ts";
import { createProjectileReceiver } from "./projectiles/receiver.ts";
import { createProjectileSender } from "./projectiles/sender.ts";
import { readProjectileUpdate } from "./projectiles/wire.ts";

/** Messages know a channel by its place here, so any change raises the protocol's version. */
const CHANNELS = ["movedMeshes", "portals", "projectiles", "mounts", "crates"] as const;

// The halves are apart, so that a page does not bundle the host's.
const ON_HOST: Record<(typeof CHANNELS)[number], HostChannel> = {
  crates: createCrateSender,
  movedMeshes: createMeshSender,
  mounts: createMountSender,
  portals: createPortalSender,
  projectiles: createProjectileSender,
};
const ON_CLIENT: Record<(typeof CHANNELS)[number], ClientChannel> = {
  crates: { readEntry: readCrateEntry, createReceiver: createCrateReceiver },
  movedMeshes: { readEntry: readMeshMove, createReceiver: createMeshReceiver },
  mounts: { readEntry: readMountState, createReceiver: createMountReceiver },
  portals: { readEntry: readPortalChange, createReceiver: createPortalReceiver },
  projectiles: { readEntry: readProjectileUpdate, createReceiver: createProjectileReceiver },
};

/** A channel's entries follow one number: their count times the number of channels, plus its place. This ends them. */
const END = 0;

export function createSenders(world: World, interestRadius: number): Sender[] {
  return CHANNELS.map((name) => ON_HOST[name](world, interestRadius));
}

export function createReceivers(client: Client): Receiver[] {
  return CHANNELS.map((name) => ON_CLIENT[name].createReceiver(client));
}

/** Call it for each channel in order, and then `endChannels`. Its `count` entries must follow. */
export function writeChannelHead(writer: Writer, index: number, count: number): void {
  if (count > 0) writeUint(writer, count * CHANNELS.length + index);
}

export function endChannels(writer: Writer): void {
  writeUint(writer, END);
}

/** The entries of each channel, in order. */
export function readChannels(reader: Reader, tick: number, client: Client): unknown[][] {
  // Each entry takes a byte at least, which bounds the work that a lie can cause.
  const readHead = (): number => readUint(reader, CHANNELS.length * (reader.end - reader.at));
  let head = readHead();
  const all = CHANNELS.map((name, index) => {
    const { readEntry } = ON_CLIENT[name];
    if (head === END || head % CHANNELS.length !== index) return [];
    const entries = Array.from({ length: Math.floor(head / CHANNELS.length) }, () => readEntry(reader, tick, client));
    head = readHead();
    return entries;
  });
  if (head !== END) throw MALFORMED;
  return all;
}
