// A client's first message, and the host's answer when the two could not simulate alike.

import { vec3 } from "../../base/vector.ts";
import { SIMULATION_VERSION } from "../../world/level/fingerprint.ts";
import { formatUp, hasUp } from "../../world/up.ts";
import type { World } from "../../world/world.ts";
import {
  beginMessage,
  endMessage,
  HELLO,
  PROTOCOL_VERSION,
  REFUSAL,
  type Reader,
  readText,
  readUint,
  type Writer,
  writeText,
  writeUint,
} from "./bytes.ts";
import { formatFingerprint, formatLevelDifference, type LevelSummary, readLevel, writeLevel } from "./level.ts";
import { MAX_TICK } from "./limits.ts";
import { readNumber, writeValue } from "./values.ts";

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

/**
 * What a hello's level is. A `pristine` one is as the game made it. A `used` one may hold what only a manifest can
 * explain. An `edited` one has had the manifest, and leaves out all that that named.
 */
const STAGES = ["pristine", "used", "edited"] as const;

/** What follows the versions and the world's options. */
export interface Hello {
  readonly level: LevelSummary;
  readonly stage: (typeof STAGES)[number];
  /** The feed of edits that the client is receiving, or 0. */
  readonly feed: number;
  /** Its count of steps. */
  readonly stamp: number;
}

export function writeHello(writer: Writer, session: number, world: World, hello: Hello): Uint8Array {
  beginMessage(writer, HELLO, session);
  writeUint(writer, PROTOCOL_VERSION);
  writeUint(writer, SIMULATION_VERSION);
  for (const value of [world.tickRate, world.gravity, world.up.x, world.up.y, world.up.z]) writeValue(writer, value);
  writeLevel(writer, hello.level);
  writeUint(writer, STAGES.indexOf(hello.stage));
  writeUint(writer, hello.feed);
  writeUint(writer, hello.stamp);
  return endMessage(writer);
}

/** Call it once `judgeHello` has found nothing wrong. */
export function readHello(reader: Reader): Hello {
  const level = readLevel(reader);
  const stage = STAGES[readUint(reader, STAGES.length - 1)];
  return { level, stage, feed: readUint(reader, MAX_TICK), stamp: readUint(reader, MAX_TICK) };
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
  const remedy = "Build both worlds with the same options and level.";
  return {
    reason: "level",
    message: `The client's ${name} is ${theirs}, and the host's is ${ours}. ${detail}${remedy}`,
  };
}

export function compareLevel(theirs: LevelSummary, ours: LevelSummary): Refusal | null {
  const detail = `${formatLevelDifference(theirs, ours)} `;
  return compareWorld("level fingerprint", formatFingerprint(theirs), formatFingerprint(ours), detail);
}

function compareUp(reader: Reader, world: World): Refusal | null {
  const up = vec3(readNumber(reader), readNumber(reader), readNumber(reader));
  return hasUp(world, up) ? null : compareWorld("up", formatUp(up), formatUp(world.up));
}

/** Reads a hello as far as its level, or as far as the first thing that is wrong with it. */
export function judgeHello(reader: Reader, world: World): Refusal | null {
  return (
    compareVersion("protocol", readUint(reader), PROTOCOL_VERSION) ??
    compareVersion("simulation", readUint(reader), SIMULATION_VERSION) ??
    compareWorld("tick rate", readNumber(reader), world.tickRate) ??
    compareWorld("gravity", readNumber(reader), world.gravity) ??
    compareUp(reader, world)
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
