// A client's first message, and the host's answer when the two could not simulate alike.
import { fingerprintLevel, SIMULATION_VERSION } from "../../world/fingerprint.ts";
import type { World } from "../../world/world.ts";
import {
  beginMessage,
  endMessage,
  HELLO,
  MALFORMED,
  PROTOCOL_VERSION,
  REFUSAL,
  type Reader,
  readFloat64,
  readText,
  readUint,
  type Writer,
  writeFloat64,
  writeText,
  writeUint,
} from "./bytes.ts";

/** Why a client cannot play. */
export interface Refusal {
  /** With `removed`, the host removed the peer or its character, or gave the character to another peer. */
  readonly reason: "protocol" | "level" | "feature" | "removed";
  /** A sentence to show or log. */
  readonly message: string;
}

const REASONS: readonly Refusal["reason"][] = ["protocol", "level", "feature", "removed"];

export function writeHello(writer: Writer, session: number, world: World, level: string, stamp: number): Uint8Array {
  beginMessage(writer, HELLO, session);
  writeUint(writer, PROTOCOL_VERSION);
  writeUint(writer, SIMULATION_VERSION);
  writeFloat64(writer, world.tickRate);
  writeFloat64(writer, world.gravity);
  writeText(writer, level);
  writeUint(writer, stamp);
  return endMessage(writer);
}

/** A world's fingerprint, found once a tick at most, however many hellos ask for it. */
export interface KnownLevel {
  tick: number;
  fingerprint: string;
}

export function findLevel(world: World, known: KnownLevel): string {
  if (known.tick !== world.tick) known.fingerprint = fingerprintLevel(world);
  known.tick = world.tick;
  return known.fingerprint;
}

function compare(reason: Refusal["reason"], name: string, theirs: unknown, ours: unknown): Refusal | null {
  if (theirs === ours) return null;
  const remedy =
    reason === "protocol"
      ? "Run the same version of surefoot on both."
      : "Build both worlds with the same options and level, in the same order.";
  return { reason, message: `The client's ${name} is ${theirs}, and the host's is ${ours}. ${remedy}` };
}

/** Reads a hello as far as its stamp, or as far as the first thing that is wrong with it. */
export function judgeHello(reader: Reader, world: World, level: string): Refusal | null {
  return (
    compare("protocol", "protocol version", readUint(reader), PROTOCOL_VERSION) ??
    compare("protocol", "simulation version", readUint(reader), SIMULATION_VERSION) ??
    compare("level", "tick rate", readFloat64(reader), world.tickRate) ??
    compare("level", "gravity", readFloat64(reader), world.gravity) ??
    compare("level", "level fingerprint", readFingerprint(reader), level)
  );
}

/** It may be quoted in a refusal, so it must be nothing else. */
function readFingerprint(reader: Reader): string {
  const text = readText(reader);
  if (!/^[0-9a-f]{16}$/.test(text)) throw MALFORMED;
  return text;
}

export function writeRefusal(writer: Writer, session: number, { reason, message }: Refusal): Uint8Array {
  beginMessage(writer, REFUSAL, session);
  writeUint(writer, REASONS.indexOf(reason));
  writeText(writer, message);
  return endMessage(writer);
}

export function readRefusal(reader: Reader): Refusal {
  return { reason: REASONS[readUint(reader)] ?? "protocol", message: readText(reader) };
}
