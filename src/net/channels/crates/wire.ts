// A crate's entry in a snapshot. Each stands alone, and says all that there is to know of its crate.

import { MAX_COORDINATE } from "../../../base/check.ts";
import { KEY } from "../../../base/keys.ts";
import { isSameKind, readValues, type Value, writeValues } from "../../../base/layout.ts";
import { type Pose, rotateVec3, toLocal, toWorld } from "../../../base/pose.ts";
import { atan2, TURN } from "../../../base/trig.ts";
import { AXES, copyVec3, type Vec3, vec3 } from "../../../base/vector.ts";
import { findCarrier } from "../../../world/crates/carry.ts";
import {
  type Crate,
  type CrateDescription,
  type CrateState,
  checkCrateState,
  createCrateState,
  findCrateId,
  readCrateSettings,
  readCrateSize,
} from "../../../world/crates/crate.ts";
import { type CrateSet, findCrateRotation } from "../../../world/crates/set.ts";
import { checkLabel, type Label, readLabel } from "../../../world/label.ts";
import type { World } from "../../../world/world.ts";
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
import { findPlatformPose } from "../../wire/frame.ts";
import { UNITS } from "../../wire/sample.ts";
import { readChanges, writeChanges } from "../../wire/values.ts";

/** Where a crate stands, in the frame of the platform with that id, or with 0 in the world's. */
export interface Place {
  readonly platform: number;
  readonly position: Vec3;
  readonly yaw: number;
}

/** What a host can say of a crate at one tick. */
export interface Report {
  /** The values of its state, by which a client can predict it. */
  readonly exact: Value[];
  /** The same, but for only the fields that one who sees it from afar needs. */
  readonly outline: Value[];
  /** Its place in whole numbers: the platform, x, y, z and the yaw. */
  readonly place: number[];
}

export interface CrateNews {
  readonly id: number;
  readonly description: (CrateDescription & { readonly label: Label }) | null;
  readonly isExact: boolean;
  readonly state: CrateState;
  readonly place: Place;
}

/** One that has been removed, or has left the view, has only its id. */
export type CrateEntry = CrateNews | { readonly id: number; readonly state: null };

const GONE = 0;
const PRESENT = 1;
const DESCRIBED = 2;
const EXACT = 4;
const PLACED = 8;
const ALL_FLAGS = 15;
/** Steps of yaw in a radian. */
const YAW_UNITS = 4096 / TURN;
/** Far more than can touch one crate, and few enough that a client's work stays small. */
const MAX_LIST = 1024;

const BLANK = /* @__PURE__ */ readValues([], /* @__PURE__ */ createCrateState());
const USUAL = /* @__PURE__ */ readValues([], /* @__PURE__ */ createMeasures());

function createMeasures(): Pick<Crate, "size" | "settings"> {
  return { size: readCrateSize(""), settings: readCrateSettings("", {}) };
}

/** Radians by which a platform is turned about the world's up. */
function measureTurn(world: World, { rotation }: Pose): number {
  const upright = findCrateRotation({ x: 0, y: 0, z: 0, w: 1 }, world, 0);
  const facing = rotateVec3(vec3(), vec3(0, 0, 1), upright);
  const { x, z } = rotateVec3(facing, rotateVec3(facing, facing, rotation), upright, -1);
  return atan2(x, z);
}

/** A place in the world's frame, with its platform at `pose`. */
export function locatePlace(world: World, place: Place, pose: Pose | null): Place {
  if (!pose) return place;
  return { platform: 0, position: toWorld(vec3(), place.position, pose), yaw: place.yaw + measureTurn(world, pose) };
}

export function takeReport(set: CrateSet, crate: Crate): Report {
  const { state } = crate;
  const { support, movedBy, teleports, triggers } = state;
  const platform = findCarrier(set, crate)?.id ?? 0;
  const pose = findPlatformPose(set.world.scene, platform);
  const position = pose ? toLocal(vec3(), state.position, pose) : state.position;
  const yaw = state.yaw - (pose ? measureTurn(set.world, pose) : 0);
  const steps = [...AXES.map((axis) => position[axis] * UNITS), (yaw - TURN * Math.round(yaw / TURN)) * YAW_UNITS];
  return {
    exact: readValues([], state),
    outline: readValues([], { ...createCrateState(), support, movedBy, teleports, triggers }),
    // Adding zero turns -0 into 0.
    place: [platform, ...steps.map((it) => Math.round(it) + 0)],
  };
}

export function writeGone(writer: Writer, id: number): void {
  writeUint(writer, GONE);
  writeUint(writer, id);
}

export function writeCrate(writer: Writer, crate: Crate, report: Report, isExact: boolean, isDescribed: boolean): void {
  const { id, key, size, settings } = crate;
  const [platform, ...steps] = report.place;
  const isPlaced = !isExact || platform > 0;
  writeUint(writer, PRESENT + (isDescribed ? DESCRIBED : 0) + (isExact ? EXACT : 0) + (isPlaced ? PLACED : 0));
  if (isDescribed) {
    writeText(writer, key);
    writeChanges(writer, readValues([], { size, settings }), USUAL);
    writeText(writer, JSON.stringify(readLabel(crate)));
  } else writeUint(writer, id);
  writeChanges(writer, isExact ? report.exact : report.outline, BLANK);
  if (!isPlaced) return;
  writeUint(writer, platform);
  for (const step of steps) writeInt(writer, step);
}

/** Fills a record whose first values are `base`. */
function readRecord<Shape extends object>(reader: Reader, record: Shape, base: readonly Value[]): Shape {
  const values = readChanges(reader, base);
  const isSound = (value: Value, at: number): boolean =>
    isSameKind(base[at], value) && !(Array.isArray(value) && value.length > MAX_LIST);
  if (!values.every(isSound)) throw MALFORMED;
  writeValues(record, values);
  return record;
}

function readDescription(reader: Reader): NonNullable<CrateNews["description"]> {
  const name = "The host's crate";
  const key = readText(reader);
  KEY.check(name, key);
  const { size, settings } = readRecord(reader, createMeasures(), USUAL);
  const label = checkLabel(JSON.parse(readText(reader)));
  return { key, size: readCrateSize(name, size), settings: readCrateSettings(name, settings), label };
}

/** The place that a report's whole numbers stand for. */
export function toPlace([platform, x, y, z, yaw]: readonly number[]): Place {
  return { platform, position: vec3(x / UNITS, y / UNITS, z / UNITS), yaw: yaw / YAW_UNITS };
}

function readPlace(reader: Reader): Place {
  const platform = readUint(reader);
  const steps = [readInt(reader), readInt(reader), readInt(reader), readInt(reader)];
  if (steps.some((it) => Math.abs(it) > MAX_COORDINATE * UNITS)) throw MALFORMED;
  return toPlace([platform, ...steps]);
}

export function readCrateEntry(reader: Reader): CrateEntry {
  const flags = readUint(reader, ALL_FLAGS);
  if (flags === GONE) return { id: readUint(reader), state: null };
  if (!(flags & PRESENT && flags & (EXACT | PLACED))) throw MALFORMED;
  const description = flags & DESCRIBED ? readDescription(reader) : null;
  const id = description ? findCrateId(description.key) : readUint(reader);
  const state = readRecord(reader, createCrateState(), BLANK);
  checkCrateState("The host's crate", state);
  const place =
    flags & PLACED ? readPlace(reader) : { platform: 0, position: copyVec3(vec3(), state.position), yaw: state.yaw };
  return { id, description, isExact: (flags & EXACT) !== 0, state, place };
}
