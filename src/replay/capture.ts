// A capture held in memory, and what can be had from it with no level and no simulation.

import { checkRange } from "../base/check.ts";
import { checkNames, type OptionTable } from "../base/options.ts";
import { type Vec3, vec3 } from "../base/vector.ts";
import type { Support } from "../character/character.ts";
import type { ItemEntry } from "../world/level/edits.ts";
import { applyLine, createFrame, type Frame, findLayout, hashFrame, toKeyframe } from "./frame.ts";
import { asMeshData, fingerprintEntries } from "./level.ts";
import { FORMAT_VERSION, formatLine, type Header, type Line, type SavedCharacter } from "./lines.ts";
import { createReader, finishReading, isContent, readChunk, refuseSource } from "./read.ts";

/** A capture in memory, from `loadCapture`. */
export interface Capture {
  /** Ticks a second. */
  readonly tickRate: number;
  /** The tick that it starts from. Its ticks count on from there, even if the world was restored to an earlier one. */
  readonly firstTick: number;
  /** The last tick that it holds whole. */
  readonly lastTick: number;
  /** The version of the simulation that made it. */
  readonly simulation: number;
  /** What `fingerprintLevel` gave at its first tick. */
  readonly levelFingerprint: string;
  /** A sentence that says where it is cut off, or null if it is whole. */
  readonly cutOff: string | null;
  /** @internal */
  readonly header: Header;
  /** @internal */
  readonly lines: readonly Line[];
  /** @internal The place of each in `lines`. */
  readonly keyframes: readonly { tick: number; index: number }[];
  /** @internal The places of the `level` lines. */
  readonly edits: readonly number[];
  /** @internal The last frame, for its layouts and shapes. */
  readonly shared: Frame;
}

/** Which of a capture's ticks to use. */
export interface TrimOptions {
  /** The tick to start from. By default the capture's first. */
  from?: number;
  /** The last tick. By default the capture's last. */
  to?: number;
}

/** Reads a capture from its text or bytes. It throws a `CaptureError` that gives the cause. */
export function loadCapture(source: string | Uint8Array | ArrayBuffer): Capture {
  if (!isContent(source)) throw refuseSource("loadCapture", "text or bytes", source);
  const lines: Line[] = [];
  const keyframes: Capture["keyframes"][number][] = [];
  const edits: number[] = [];
  let levelFingerprint = "";
  const reader = createReader((line) => {
    if (line.type === "level") edits.push(lines.length);
    if (line.type === "keyframe") {
      levelFingerprint ||= fingerprintEntries(reader.frame.level.entries.values());
      keyframes.push({ tick: line.tick, index: lines.length });
    }
    lines.push(line);
  });
  readChunk(reader, source instanceof ArrayBuffer ? new Uint8Array(source) : source);
  const { header, cutOff } = finishReading(reader);
  const [{ tick: firstTick }] = keyframes;
  const { tickRate, simulation } = header;
  const facts = { tickRate, firstTick, lastTick: reader.frame.tick, simulation, levelFingerprint };
  return { ...facts, cutOff, header, lines, keyframes, edits, shared: reader.frame };
}

export function checkCapture(caller: string, capture: Capture): void {
  if (Array.isArray(capture?.keyframes)) return;
  throw new TypeError(`${caller}: expected what loadCapture returns. Pass a capture's text or bytes to that first.`);
}

export function checkTick(name: string, tick: number, low: number, high: number): number {
  checkRange(name, tick, low, high, "Those are the ticks that the capture has.");
  if (!Number.isInteger(tick)) throw new RangeError(`${name} must be a whole tick, got ${tick}.`);
  return tick;
}

/** Whether a line belongs to the next tick, and not to the one just run. */
export function startsTick({ type }: Line): boolean {
  return type !== "keyframe" && type !== "end";
}

/** The recorded world just after a tick, and the place of the line that follows. */
export function findFrame({ keyframes, edits, lines, shared }: Capture, tick: number): { frame: Frame; next: number } {
  const keyframe = keyframes.findLast((it) => it.tick <= tick) ?? keyframes[0];
  const frame = createFrame(shared);
  for (const at of edits) if (at < keyframe.index) applyLine(frame, lines[at]);
  let next = keyframe.index;
  while (frame.tick < tick) applyLine(frame, lines[next++]);
  return { frame, next };
}

function readShapeName(entry: ItemEntry): string | [] {
  return asMeshData(entry)?.shape ?? [];
}

export const TRIM_OPTIONS: OptionTable<TrimOptions> = {
  from: { aka: "start|(start|first|from)Tick", hint: "It is a tick." },
  to: { aka: "end|(end|last|to)Tick", hint: "It is a tick." },
};

/** A capture of just some of the ticks, as text. It needs no level, and verifies or fails as those ticks did. */
export function trimCapture(capture: Capture, options: TrimOptions = {}): string {
  checkNames("trimCapture", options, TRIM_OPTIONS);
  checkCapture("trimCapture", capture);
  const { firstTick, lastTick, lines } = capture;
  const from = checkTick("trimCapture: from", options.from ?? firstTick, firstTick, lastTick);
  const to = checkTick("trimCapture: to", options.to ?? lastTick, from, lastTick);
  const { frame, next } = findFrame(capture, from);
  const { sum, entries } = frame.level;
  const shapes = new Set([...entries.values()].flatMap(readShapeName));
  const body = [formatLine({ type: "level", sum, remove: [], add: [...entries.values()] })];
  body.push(formatLine(toKeyframe(frame)));
  for (let at = next; frame.tick < to; at++) {
    const line = lines[at];
    applyLine(frame, line);
    if (line.type === "level") for (const name of line.add.flatMap(readShapeName)) shapes.add(name);
    if (line.type !== "shape" && line.type !== "layout") body.push(formatLine(line));
  }
  const tables = lines.filter(
    (line) => line.type === "layout" || (line.type === "shape" && shapes.has(line.fingerprint)),
  );
  const end = formatLine({ type: "end", tick: to, hash: hashFrame(frame) });
  return [formatLine({ ...capture.header, version: FORMAT_VERSION }), ...tables.map(formatLine), ...body, end].join("");
}

/** One character just after one tick. */
export interface CharacterSample {
  /** The capture's tick. */
  tick: number;
  /** The soles of the feet, in metres. */
  position: Vec3;
  /** Horizontal metres per second. */
  speed: number;
  /** As in `state`. */
  support: Support;
  /** The name of its cell, or null outdoors. */
  cell: string | null;
}

export function readSample(frame: Frame, saved: SavedCharacter): CharacterSample {
  const { fields } = findLayout(frame, saved);
  const read = (name: string): unknown => saved.values[fields.indexOf(name)];
  return {
    tick: frame.tick,
    position: vec3(
      Number(read("state.position.x")),
      Number(read("state.position.y")),
      Number(read("state.position.z")),
    ),
    speed: Number(read("state.speed")),
    support: read("state.support") as Support,
    cell: read("state.cell") as string | null,
  };
}

/** What was recorded of the character with that id, for each tick that it was there. */
export function listCharacterSamples(capture: Capture, id: number): CharacterSample[] {
  checkCapture("listCharacterSamples", capture);
  checkRange("listCharacterSamples: id", id, 0, Infinity, "Pass character.id.");
  const frame = createFrame();
  const samples: CharacterSample[] = [];
  for (const line of capture.lines) {
    const { tick } = frame;
    applyLine(frame, line);
    const saved = frame.characters.get(id);
    if (saved && frame.tick > tick) samples.push(readSample(frame, saved));
  }
  return samples;
}
