// Where a character was at one tick, as observers are told. Velocity, and a free body's support, are derived.

import { MAX_COORDINATE } from "../../base/check.ts";
import { isSameKind, type Value } from "../../base/layout.ts";
import { toWorld } from "../../base/pose.ts";
import { copyVec3, isSameVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { CharacterState } from "../../character/character.ts";
import type { Feature } from "../../character/features/feature.ts";
import { WALK } from "../../character/features/modes.ts";
import type { RemoteHold } from "../../character/remote.ts";
import type { Stage } from "../../character/stage.ts";
import { MAX_AIM_EXPONENT, MAX_AIM_STEPS, type PackedAim } from "./aim.ts";
import { MALFORMED, type Reader, readInt, readUint, type Writer, writeInt, writeUint } from "./bytes.ts";
import { findFramePose, hasFrame, type ReferenceFrame } from "./frame.ts";
import { checkTilt, type PackedTilt, readDirection, TILTED_WITH_PLATFORM, UPRIGHT, writeDirection } from "./tilt.ts";
import { readChanges, readValue, writeChanges, writeValue } from "./values.ts";

export interface Sample extends ReferenceFrame, PackedAim, PackedTilt {
  tick: number;
  /** The centre of the lower sphere, in units, and in its frame. */
  x: number;
  y: number;
  z: number;
  /** In steps, from 0 to a whole turn, and also in that frame. A tilted body has a `facing` instead. */
  yaw: number;
  /** In units. */
  height: number;
  teleports: number;
  /** Null for a free body. */
  held: RemoteHold | null;
  mode: string;
  cell: string | null;
  /** Those of its archetype. They are not sent: a description comes with the first sample that has others. */
  features: readonly Feature[];
  /** Its features' shared fields. The list is never changed, so samples share it. */
  shared: readonly Value[];
  /** On the host: it is on one side of a change, so it is sent even between snapshots. */
  isKey: boolean;
}

/** A metre. */
export const UNITS = 4096;
/** A whole turn. */
export const YAW_STEPS = 1024;

/** The bits of a sample's mask. What changes most fits in its first byte. */
const X = 1;
const Y = 2;
const Z = 4;
const YAW = 8;
const SHARED = 16;
const HEIGHT = 32;
const AIM = 64;
const TELEPORTS = 128;
const HELD = 256;
const MODE = 512;
const CELL = 1024;
const CARRIER = 2048;
const PLATFORM = 4096;
const AIM_EXPONENT = 8192;
const UP = 16_384;
const TILT = 32_768;
const ALL = 65_535;

/** A held body keeps the support that it had, wherever it is put, so its place cannot tell. */
const HOLDS: readonly RemoteHold[] = [
  { hold: "frozen", isSupported: false },
  { hold: "frozen", isSupported: true },
  { hold: "attached", isSupported: false },
  { hold: "attached", isSupported: true },
];

/** The sample that a character's first is coded against. `shared` are the first values of its shared fields. */
export function createSample(features: readonly Feature[], shared: readonly Value[]): Sample {
  return {
    tick: -1,
    x: 0,
    y: 0,
    z: 0,
    yaw: 0,
    tilt: UPRIGHT,
    up: vec3(),
    facing: vec3(),
    aimX: 0,
    aimY: 0,
    aimZ: 0,
    aimExponent: 0,
    platform: 0,
    carrier: 0,
    height: 0,
    teleports: 0,
    held: null,
    mode: WALK,
    cell: null,
    features,
    shared,
    isKey: false,
  };
}

export function findHold({ hold, support }: CharacterState): RemoteHold | null {
  return hold === "free" ? null : HOLDS[2 * Number(hold === "attached") + Number(support === "ground")];
}

export function copySample(out: Sample, from: Sample): Sample {
  out.tick = from.tick;
  out.x = from.x;
  out.y = from.y;
  out.z = from.z;
  out.yaw = from.yaw;
  out.tilt = from.tilt;
  copyVec3(out.up, from.up);
  copyVec3(out.facing, from.facing);
  out.aimX = from.aimX;
  out.aimY = from.aimY;
  out.aimZ = from.aimZ;
  out.aimExponent = from.aimExponent;
  out.platform = from.platform;
  out.carrier = from.carrier;
  out.height = from.height;
  out.teleports = from.teleports;
  out.held = from.held;
  out.mode = from.mode;
  out.cell = from.cell;
  out.features = from.features;
  out.shared = from.shared;
  out.isKey = from.isKey;
  return out;
}

/** The shorter way round, in steps. */
export function subtractYaw(to: number, from: number): number {
  return ((to - from + YAW_STEPS / 2) & (YAW_STEPS - 1)) - YAW_STEPS / 2;
}

function hasUpright(a: Sample, b: Sample): boolean {
  return a.tilt === UPRIGHT || b.tilt === UPRIGHT;
}

function hasTilted(a: Sample, b: Sample): boolean {
  return a.tilt !== UPRIGHT || b.tilt !== UPRIGHT;
}

function findMask(sample: Sample, base: Sample): number {
  return (
    (sample.x !== base.x ? X : 0) |
    (sample.y !== base.y ? Y : 0) |
    (sample.z !== base.z ? Z : 0) |
    (sample.yaw !== base.yaw || !isSameVec3(sample.facing, base.facing) ? YAW : 0) |
    (isSameVec3(sample.up, base.up) ? 0 : UP) |
    (sample.tilt !== base.tilt ? TILT : 0) |
    (sample.shared !== base.shared ? SHARED : 0) |
    (sample.height !== base.height ? HEIGHT : 0) |
    (sample.aimX !== base.aimX || sample.aimY !== base.aimY || sample.aimZ !== base.aimZ ? AIM : 0) |
    (sample.aimExponent !== base.aimExponent ? AIM_EXPONENT : 0) |
    (sample.platform !== base.platform ? PLATFORM : 0) |
    (sample.teleports !== base.teleports ? TELEPORTS : 0) |
    (sample.held !== base.held ? HELD : 0) |
    (sample.mode !== base.mode ? MODE : 0) |
    (sample.cell !== base.cell ? CELL : 0) |
    (sample.carrier !== base.carrier ? CARRIER : 0)
  );
}

/** Whether they differ in nothing but their ticks. */
export function isSameSample(a: Sample, b: Sample): boolean {
  return findMask(a, b) === 0;
}

export function writeSample(writer: Writer, sample: Sample, base: Sample): void {
  const mask = findMask(sample, base);
  writeUint(writer, mask);
  if (mask & X) writeInt(writer, sample.x - base.x);
  if (mask & Y) writeInt(writer, sample.y - base.y);
  if (mask & Z) writeInt(writer, sample.z - base.z);
  if (mask & TILT) writeUint(writer, sample.tilt);
  if (mask & UP) writeDirection(writer, sample.up, base.up);
  if (mask & YAW && hasUpright(sample, base)) writeInt(writer, subtractYaw(sample.yaw, base.yaw));
  if (mask & YAW && hasTilted(sample, base)) writeDirection(writer, sample.facing, base.facing);
  if (mask & SHARED) writeChanges(writer, sample.shared, base.shared);
  if (mask & HEIGHT) writeUint(writer, sample.height);
  if (mask & AIM) {
    writeInt(writer, sample.aimX - base.aimX);
    writeInt(writer, sample.aimY - base.aimY);
    writeInt(writer, sample.aimZ - base.aimZ);
  }
  if (mask & AIM_EXPONENT) writeInt(writer, sample.aimExponent);
  if (mask & PLATFORM) writeUint(writer, sample.platform);
  if (mask & TELEPORTS) writeUint(writer, sample.teleports);
  if (mask & HELD) writeUint(writer, sample.held ? HOLDS.indexOf(sample.held) + 1 : 0);
  if (mask & MODE) writeValue(writer, sample.mode);
  if (mask & CELL) writeValue(writer, sample.cell);
  if (mask & CARRIER) writeUint(writer, sample.carrier);
}

function readName(reader: Reader): string | null {
  const name = readValue(reader);
  if (name !== null && typeof name !== "string") throw MALFORMED;
  return name;
}

/** A difference from `base`, which must leave it no further than `most` from 0. */
function readWithin(reader: Reader, base: number, most: number): number {
  const value = base + readInt(reader);
  if (Math.abs(value) > most) throw MALFORMED;
  return value;
}

export function readSample(reader: Reader, base: Sample, tick: number): Sample {
  const sample = copySample(createSample(base.features, base.shared), base);
  const mask = readUint(reader, ALL);
  sample.tick = tick;
  if (mask & X) sample.x += readInt(reader);
  if (mask & Y) sample.y += readInt(reader);
  if (mask & Z) sample.z += readInt(reader);
  if (mask & TILT) sample.tilt = readUint(reader, TILTED_WITH_PLATFORM);
  if (mask & UP) readDirection(sample.up, reader);
  if (mask & YAW && hasUpright(sample, base)) sample.yaw = (sample.yaw + readInt(reader)) & (YAW_STEPS - 1);
  if (mask & YAW && hasTilted(sample, base)) readDirection(sample.facing, reader);
  if (mask & SHARED) sample.shared = readChanges(reader, base.shared);
  if (mask & HEIGHT) sample.height = readUint(reader, 1000 * UNITS);
  if (mask & AIM) {
    sample.aimX = readWithin(reader, base.aimX, MAX_AIM_STEPS);
    sample.aimY = readWithin(reader, base.aimY, MAX_AIM_STEPS);
    sample.aimZ = readWithin(reader, base.aimZ, MAX_AIM_STEPS);
  }
  if (mask & AIM_EXPONENT) sample.aimExponent = readWithin(reader, 0, MAX_AIM_EXPONENT);
  if (mask & PLATFORM) sample.platform = readUint(reader);
  if (mask & TELEPORTS) sample.teleports = readUint(reader);
  if (mask & HELD) sample.held = HOLDS[readUint(reader, HOLDS.length) - 1] ?? null;
  if (mask & MODE) sample.mode = readName(reader) ?? "";
  if (mask & CELL) sample.cell = readName(reader);
  if (mask & CARRIER) sample.carrier = readUint(reader);
  if (Math.abs(sample.x) + Math.abs(sample.y) + Math.abs(sample.z) > MAX_COORDINATE * UNITS) throw MALFORMED;
  if (mask & SHARED && sample.shared.some((value, i) => !isSameKind(base.shared[i], value))) throw MALFORMED;
  checkTilt(sample);
  return sample;
}

/** The place in a list, which is in order of tick, of the last sample at or before a tick, or -1. */
export function findSampleIndex(samples: readonly Sample[], tick: number): number {
  let index = samples.length - 1;
  while (index >= 0 && samples[index].tick > tick) index--;
  return index;
}

/** The place of the sample to show at a tick, which is the next that can be located if need be, or else the length. */
export function findShownIndex(stage: Stage, samples: readonly Sample[], tick: number): number {
  let index = Math.max(0, findSampleIndex(samples, tick));
  while (index < samples.length && !hasFrame(stage, samples[index])) index++;
  return index;
}

/** Where a sample puts the centre of the lower sphere, with its platform or carrier where that is now. */
export function locateSample(out: Vec3, stage: Stage, sample: Sample): void {
  const pose = findFramePose(stage, sample);
  out.x = sample.x / UNITS;
  out.y = sample.y / UNITS;
  out.z = sample.z / UNITS;
  if (pose) toWorld(out, out, pose);
}
