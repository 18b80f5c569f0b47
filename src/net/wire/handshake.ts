// A client's first message, and the host's answer when the two could not simulate alike.
import { SIMULATION_VERSION } from "../../world/level/fingerprint.ts";
import type { World } from "../../world/world.ts";
import {
  beginMessage,
  endMessage,
  HELLO,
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
import { formatLevelDifference, type LevelSummary, readLevel, writeLevel } from "./level.ts";

/** Why a client cannot play. */
export interface Refusal {
  /**
   * With `version`, the two ends run releases of Surefoot that do not send or simulate alike. With `level`, their worlds
   * differ. With `feature`, the client lacks one, or has another version of it. With `removed`, the host removed the peer
   * or its character, or gave the character to another peer.
   */
  readonly reason: "version" | "level" | "feature" | "removed";
  /** A sentence to show or log. */
  readonly message: string;
}

const REASONS: readonly Refusal["reason"][] = ["version", "level", "feature", "removed"];

export function writeHello(
  writer: Writer,
  session: number,
  world: World,
  level: LevelSummary,
  stamp: number,
): Uint8Array {
  beginMessage(writer, HELLO, session);
  writeUint(writer, PROTOCOL_VERSION);
  writeUint(writer, SIMULATION_VERSION);
  writeFloat64(writer, world.tickRate);
  writeFloat64(writer, world.gravity);
  writeLevel(writer, level);
  writeUint(writer, stamp);
  return endMessage(writer);
}

function compareVersion(name: string, theirs: number, ours: number): Refusal | null {
  if (theirs === ours) return null;
  const remedy = theirs < ours ? "The client is older: reload or update it." : "The host is older: update it.";
  return {
    reason: "version",
    message: `The client's ${name} version is ${theirs}, and the host's is ${ours}. ${remedy}`,
  };
}

function compareWorld(name: string, theirs: unknown, ours: unknown, detail = ""): Refusal | null {
  if (theirs === ours) return null;
  const remedy = "Build both worlds with the same options and level, in the same order.";
  return {
    reason: "level",
    message: `The client's ${name} is ${theirs}, and the host's is ${ours}. ${detail}${remedy}`,
  };
}

function compareLevel(theirs: LevelSummary, ours: LevelSummary): Refusal | null {
  const detail = `${formatLevelDifference(theirs, ours)} `;
  return compareWorld("level fingerprint", theirs.fingerprint, ours.fingerprint, detail);
}

/** Reads a hello as far as its stamp, or as far as the first thing that is wrong with it. */
export function judgeHello(reader: Reader, world: World, level: LevelSummary): Refusal | null {
  return (
    compareVersion("protocol", readUint(reader), PROTOCOL_VERSION) ??
    compareVersion("simulation", readUint(reader), SIMULATION_VERSION) ??
    compareWorld("tick rate", readFloat64(reader), world.tickRate) ??
    compareWorld("gravity", readFloat64(reader), world.gravity) ??
    compareLevel(readLevel(reader), level)
  );
}

export function writeRefusal(writer: Writer, session: number, { reason, message }: Refusal): Uint8Array {
  beginMessage(writer, REFUSAL, session);
  writeUint(writer, REASONS.indexOf(reason));
  writeText(writer, message);
  return endMessage(writer);
}

export function readRefusal(reader: Reader): Refusal {
  return { reason: REASONS[readUint(reader)] ?? "version", message: readText(reader) };
}
