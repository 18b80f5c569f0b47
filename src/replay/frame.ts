// The recorded world at one moment, kept up to date from a capture's lines alone, with no level and no simulation.

import { show } from "../base/check.ts";
import { createHash, hashNumbers, hashToText } from "../base/hash.ts";
import { isSameKind, type Value } from "../base/layout.ts";
import { compareParts } from "../world/part.ts";
import { REGIONS } from "../world/regions/part.ts";
import type { SavedLayout, Snapshot } from "../world/snapshot/format.ts";
import { hashValues } from "../world/snapshot/snapshot.ts";
import { createRecordedLevel, editLevel, type RecordedLevel } from "./level.ts";
import {
  CaptureError,
  type Header,
  type Layout,
  type Line,
  type LineOf,
  type PartChange,
  type SavedCharacter,
} from "./lines.ts";
import { POSE_LENGTH } from "./record/watch-platforms.ts";

export interface Frame {
  /** -1 before the first keyframe. */
  tick: number;
  worldTick: number;
  nextCharacterId: number;
  readonly level: RecordedLevel;
  characters: Map<number, SavedCharacter>;
  parts: Map<string, Snapshot["parts"][number]>;
  /** Of platforms, by id: a position, then a rotation. */
  poses: Map<number, number[]>;
  readonly layouts: Map<number, Layout>;
  readonly shapes: Map<string, LineOf<"shape">>;
}

/** Layouts and shapes never change once read, so frames of one capture can share them. */
export function createFrame({ layouts = new Map(), shapes = new Map() }: Partial<Frame> = {}): Frame {
  const empty = { characters: new Map(), parts: new Map(), poses: new Map() };
  return { tick: -1, worldTick: 0, nextCharacterId: 1, level: createRecordedLevel(), ...empty, layouts, shapes };
}

export function findLayout({ layouts }: Frame, { id, layout }: SavedCharacter): SavedLayout {
  const found = layouts.get(layout);
  if (!found) throw new CaptureError(`character ${id} has layout ${layout}, which no earlier line gives`);
  return found;
}

function addCharacter(frame: Frame, saved: SavedCharacter): void {
  const { fields } = findLayout(frame, saved);
  if (saved.values.length !== fields.length) {
    throw new CaptureError(`character ${saved.id} has ${saved.values.length} values for ${fields.length} fields`);
  }
  frame.characters.set(saved.id, { ...saved, values: saved.values.slice() });
}

function changeCharacter(frame: Frame, changes: Value[]): void {
  const saved = frame.characters.get(changes[0] as number);
  if (!saved) throw new CaptureError(`there is no character ${show(changes[0])}`);
  for (let at = 1; at < changes.length; at += 2) {
    const field = changes[at] as number;
    if (!Number.isInteger(field) || !isSameKind(saved.values[field], changes[at + 1]) || at + 1 === changes.length) {
      const name = findLayout(frame, saved).fields[field] ?? `field ${field}`;
      throw new CaptureError(`character ${saved.id}'s ${name} cannot be ${show(changes[at + 1])}`);
    }
    saved.values[field] = changes[at + 1];
  }
}

function changePart({ parts }: Frame, { name, version, length, values: changes }: PartChange): void {
  const values = parts.get(name)?.values ?? [];
  for (let at = 0; at + 1 < changes.length; at += 2) {
    const index = changes[at] as number;
    if (!(Number.isInteger(index) && index >= 0 && index <= values.length))
      throw new CaptureError(`${show(name)} has no value ${show(index)}`);
    values[index] = changes[at + 1];
  }
  if (length > values.length) throw new CaptureError(`${show(name)} lacks some of its ${length} values`);
  values.length = length;
  parts.set(name, { name, version, values });
}

function changePose({ poses }: Frame, [id, ...numbers]: number[]): void {
  if (numbers.length !== POSE_LENGTH && numbers.length !== 2 * POSE_LENGTH) {
    throw new CaptureError(`platform ${id}'s pose has ${numbers.length} numbers`);
  }
  poses.set(id, numbers.slice(0, POSE_LENGTH));
}

function changeLevel(frame: Frame, line: LineOf<"level">): void {
  editLevel(frame.level, line);
  for (const { kind, id } of line.remove) if (kind === "mesh") frame.poses.delete(id);
}

function loadKeyframe(frame: Frame, line: Omit<LineOf<"keyframe">, "hash">): void {
  const { tick, worldTick, nextCharacterId } = line;
  const parts = new Map(line.parts.map((part) => [part.name, { ...part, values: part.values.slice() }]));
  Object.assign(frame, { tick, worldTick, nextCharacterId, parts, characters: new Map(), poses: new Map() });
  for (const saved of line.characters) addCharacter(frame, saved);
  for (const pose of line.poses) changePose(frame, pose);
}

function applyDifferences(frame: Frame, { characters = [], parts = [] }: LineOf<"change" | "tick">): void {
  for (const changes of characters) changeCharacter(frame, changes);
  for (const change of parts) changePart(frame, change);
}

/** Throws if the line cannot follow what came before it. */
export function applyLine(frame: Frame, line: Line): void {
  if (line.type === "layout") frame.layouts.set(line.id, line);
  else if (line.type === "shape") frame.shapes.set(line.fingerprint, line);
  else if (line.type === "level") changeLevel(frame, line);
  else if (frame.tick < 0 && line.type !== "keyframe") throw new CaptureError("no keyframe comes before it");
  else if (line.type === "change") {
    frame.worldTick = line.worldTick ?? frame.worldTick;
    frame.nextCharacterId = line.nextCharacterId ?? frame.nextCharacterId;
    for (const id of line.remove ?? []) frame.characters.delete(id);
    for (const saved of line.spawn ?? []) addCharacter(frame, saved);
    applyDifferences(frame, line);
  } else if (frame.tick >= 0 && line.tick !== frame.tick + (line.type === "tick" ? 1 : 0)) {
    throw new CaptureError(`it is of tick ${line.tick}, after tick ${frame.tick}. Lines are missing or repeated`);
  } else if (line.type === "keyframe") loadKeyframe(frame, line);
  else if (line.type === "tick") {
    frame.tick++;
    frame.worldTick++;
    for (const pose of line.poses ?? []) changePose(frame, pose);
    applyDifferences(frame, line);
  }
}

function listCharacters({ characters }: Frame): SavedCharacter[] {
  return [...characters.values()].sort((a, b) => a.id - b.id);
}

function listParts({ parts }: Frame): Snapshot["parts"] {
  return [...parts.values()].filter(({ values }) => values.length > 0).sort(compareParts);
}

/** Regions are recorded, but are in no snapshot or hash. */
function listSavedParts(frame: Frame): Snapshot["parts"] {
  return listParts(frame).filter(({ name }) => name !== REGIONS.name);
}

/** What `hashWorld` gave for the recorded world. */
export function hashFrame(frame: Frame): string {
  const hash = hashNumbers(createHash(), [frame.worldTick, frame.nextCharacterId]);
  for (const saved of listCharacters(frame)) {
    const { fields } = findLayout(frame, saved);
    hashValues(hash, [saved.id, ...saved.values.filter((_, field) => !fields[field].startsWith("input."))]);
  }
  for (const { values } of listSavedParts(frame)) hashValues(hash, values);
  return hashToText(hash);
}

export function toKeyframe(frame: Frame): LineOf<"keyframe"> {
  const { tick, worldTick, nextCharacterId } = frame;
  const contents = { characters: listCharacters(frame), parts: listParts(frame) };
  const poses = Array.from(frame.poses, ([id, pose]) => [id, ...pose]);
  return { type: "keyframe", tick, hash: hashFrame(frame), worldTick, nextCharacterId, ...contents, poses };
}

export function toSnapshot(frame: Frame, { tickRate, up }: Header): Snapshot {
  const characters = listCharacters(frame);
  const layouts = [...new Set(characters.map((saved) => findLayout(frame, saved)))];
  return {
    tick: frame.worldTick,
    tickRate,
    up,
    nextCharacterId: frame.nextCharacterId,
    layouts,
    characters: characters.map((saved) => ({ ...saved, layout: layouts.indexOf(findLayout(frame, saved)) })),
    parts: listSavedParts(frame),
  };
}
