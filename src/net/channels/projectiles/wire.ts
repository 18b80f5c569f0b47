// A projectile as observers are told of it: what it is, and waypoints of its flight.

import { isSoundVec3, MAX_COORDINATE } from "../../../base/check.ts";
import { readValues, writeValues } from "../../../base/layout.ts";
import { AXES, type Vec3, vec3 } from "../../../base/vector.ts";
import type { Support } from "../../../character/character.ts";
import { checkLabel, type Label } from "../../../world/label.ts";
import { createProjectile, type Projectile, type ProjectileSettings } from "../../../world/projectiles/projectile.ts";
import { getLabel } from "../../label.ts";
import {
  MALFORMED,
  type Reader,
  readInt,
  readText,
  readUint,
  type Writer,
  writeInt,
  writeText,
  writeUint,
} from "../../wire/bytes.ts";
import { UNITS } from "../../wire/sample.ts";
import { readChanges, writeChanges } from "../../wire/values.ts";

/** A `projectileHit`, with ids in place of the mesh and the character, and 0 for none. */
export interface Hit {
  readonly point: Vec3;
  readonly normal: Vec3;
  readonly velocity: Vec3;
  readonly mesh: number;
  readonly triangle: number;
  readonly character: number;
}

/** Where a projectile was after a tick, and what befell it in that tick. */
export interface Waypoint {
  readonly tick: number;
  /** In the platform's frame, if there is one. */
  readonly position: Vec3;
  /** The id of the moving mesh that it lies on, or 0. */
  readonly platform: number;
  readonly support: Support;
  readonly hits: Hit[];
  end: (typeof ENDS)[number];
}

export interface ProjectileDescription {
  /** The tick before its first move. */
  readonly launchTick: number;
  readonly ownerId: number;
  readonly settings: ProjectileSettings;
  readonly label: Label;
}

export interface ProjectileUpdate {
  readonly id: number;
  readonly description: ProjectileDescription | null;
  /** Oldest first. With none, in a partial snapshot, it has left the view. */
  readonly waypoints: Waypoint[];
  /** Its velocity at the snapshot. It comes with the waypoints of one that the peer's own character launched. */
  readonly velocity: Vec3 | null;
}

const SUPPORTS: readonly Support[] = ["air", "ground", "steep"];
/** With `removed`, the game took it out of the world, which raises no event. */
const ENDS = [null, "lifetime", "hit", "fellOut", "removed"] as const;
/** A waypoint's flags are its support, plus its end, whether it has a platform and its count of hits times these. */
const END = 4;
const PLATFORM = 32;
const HIT_COUNT = 64;
/** An update's flags are these, plus its count of waypoints times the last. */
export const HAS_DESCRIPTION = 1;
export const HAS_VELOCITY = 2;
export const WAYPOINT_COUNT = 4;
/** It leaves room for rounding. */
const MAX_SIZE = MAX_COORDINATE - 1;

const findDefaults = (): ProjectileSettings => createProjectile("surefoot/net", 0, { position: vec3() }).settings;

/** One that is out of range is cut short, or a wild shot would make every client refuse the whole snapshot. */
export function writeVector(writer: Writer, vector: Vec3): void {
  const scale = Math.min(1, MAX_SIZE / (Math.abs(vector.x) + Math.abs(vector.y) + Math.abs(vector.z)));
  for (const axis of AXES) writeInt(writer, Math.round(vector[axis] * scale * UNITS) || 0);
}

function readVector(reader: Reader): Vec3 {
  const vector = vec3(readInt(reader) / UNITS, readInt(reader) / UNITS, readInt(reader) / UNITS);
  if (!isSoundVec3(vector)) throw MALFORMED;
  return vector;
}

function writeHit(writer: Writer, hit: Hit): void {
  for (const vector of [hit.point, hit.normal, hit.velocity]) writeVector(writer, vector);
  writeUint(writer, hit.mesh);
  writeInt(writer, hit.triangle);
  writeUint(writer, hit.character);
}

function readHit(reader: Reader): Hit {
  const [point, normal, velocity] = [readVector(reader), readVector(reader), readVector(reader)];
  return { point, normal, velocity, mesh: readUint(reader), triangle: readInt(reader), character: readUint(reader) };
}

/** `now` is the snapshot's tick. */
export function writeWaypoint(
  writer: Writer,
  { tick, position, platform, support, hits, end }: Waypoint,
  now: number,
): void {
  const flags = SUPPORTS.indexOf(support) + ENDS.indexOf(end) * END + (platform > 0 ? PLATFORM : 0);
  writeUint(writer, now - tick);
  writeUint(writer, flags + hits.length * HIT_COUNT);
  if (platform > 0) writeUint(writer, platform);
  writeVector(writer, position);
  for (const hit of hits) writeHit(writer, hit);
}

function readWaypoint(reader: Reader, now: number): Waypoint {
  const tick = now - readUint(reader, now);
  const flags = readUint(reader, HIT_COUNT * (reader.end - reader.at));
  const support = SUPPORTS[flags % END];
  const end = ENDS[Math.floor((flags % PLATFORM) / END)];
  if (support === undefined || end === undefined) throw MALFORMED;
  const platform = flags & PLATFORM ? readUint(reader) : 0;
  const position = readVector(reader);
  const hits = Array.from({ length: Math.floor(flags / HIT_COUNT) }, () => readHit(reader));
  return { tick, position, platform, support, hits, end };
}

/** `age` is the ticks from its launch to the snapshot. */
export function writeProjectileDescription(writer: Writer, projectile: Projectile, age: number): void {
  writeUint(writer, age);
  writeUint(writer, projectile.state.ownerId);
  writeChanges(writer, readValues([], projectile.settings), readValues([], findDefaults()));
  writeText(writer, JSON.stringify(getLabel(projectile)));
}

function readProjectileDescription(reader: Reader, now: number): ProjectileDescription {
  const launchTick = now - readUint(reader);
  const ownerId = readUint(reader);
  const sent = findDefaults();
  writeValues(sent, readChanges(reader, readValues([], sent)));
  const { settings } = createProjectile("The host's projectile", 0, { ...sent, position: vec3() });
  return { launchTick, ownerId, settings, label: checkLabel(JSON.parse(readText(reader))) };
}

/** An id, flags, and whichever of a description, waypoints and a velocity those announce. */
export function readProjectileUpdate(reader: Reader, now: number): ProjectileUpdate {
  const id = readUint(reader);
  const flags = readUint(reader, WAYPOINT_COUNT * (reader.end - reader.at));
  const description = flags & HAS_DESCRIPTION ? readProjectileDescription(reader, now) : null;
  const waypoints = Array.from({ length: Math.floor(flags / WAYPOINT_COUNT) }, () => readWaypoint(reader, now));
  const velocity = flags & HAS_VELOCITY ? readVector(reader) : null;
  if ((description || velocity) && waypoints.length === 0) throw MALFORMED;
  return { id, description, waypoints, velocity };
}
