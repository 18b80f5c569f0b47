// Turns a recording into text, only when that is asked for.

import { type OptionTable, readOptions } from "../../base/options.ts";
import type { Mesh } from "../../collision/mesh.ts";
import type { Shape } from "../../collision/shape.ts";
import { fingerprintShape } from "../../collision/shape.ts";
import { describeShape } from "../../collision/shapes/create.ts";
import { fingerprintData, fingerprintItem, SIMULATION_VERSION } from "../../world/level/fingerprint.ts";
import type { LevelItem } from "../../world/level/items.ts";
import { MESH_KIND } from "../../world/level/meshes.ts";
import { applyLine, createFrame, hashFrame } from "../frame.ts";
import { FORMAT, FORMAT_VERSION, formatLine, type LevelEntry, type Line, type LineOf } from "../lines.ts";
import { listMotions } from "../motions.ts";
import type { Recorder, Segment } from "./recorder.ts";
import { readTape } from "./tape.ts";
import type { Plan } from "./watch.ts";
import type { WatchedLevel } from "./watch-world.ts";

/** What `saveCapture` and `streamCapture` take. */
export interface SaveCaptureOptions {
  /**
   * How many of the level's triangles the capture may carry, smallest meshes first. A replay needs the level for any
   * that are left out. Default 50,000. Meshes of up to 500 triangles are always carried.
   */
  maxTriangles?: number;
}

/** What has been written of the level so far. */
interface Written {
  keys: Set<string>;
  readonly shapes: Set<string>;
  spareTriangles: number;
}

const SAVE_OPTIONS = {
  maxTriangles: { default: 50_000, range: [0, Infinity], aka: "maxTris|triangleLimit" },
} satisfies OptionTable<SaveCaptureOptions>;

const ALWAYS_CARRIED = 500;
/** Decimal digits that often do for a single-precision number, and that always do. */
const FEW_DIGITS = 7;
const ENOUGH_DIGITS = 9;

function shorten(single: number): number {
  const short = Number(single.toPrecision(FEW_DIGITS));
  return Math.fround(short) === single ? short : Number(single.toPrecision(ENOUGH_DIGITS));
}

function describeLayout({ id, features, fields }: Plan): Line {
  const versions = features.map(({ name, version }): [string, number] => [name, version]);
  return { type: "layout", id, features: versions, fields, motions: listMotions(features) };
}

function toShapeLine(shape: Shape): LineOf<"shape"> {
  const { positions = [], indices, ...other } = describeShape(shape);
  const single = positions instanceof Float32Array;
  const toList = (_: string, it: unknown): unknown => (ArrayBuffer.isView(it) ? [...(it as Float32Array)] : it);
  return {
    type: "shape",
    fingerprint: fingerprintShape(shape),
    single,
    positions: single ? Array.from(positions, shorten) : Array.from(positions),
    indices: Array.from(indices ?? []),
    ...(shape.kind !== "triangles" && { description: JSON.parse(JSON.stringify(other, toList)) }),
  };
}

/** In triangles' worth of text. Unused vertices take room too. */
function weigh({ soup, description }: Shape): number {
  if (soup) return Math.max(soup.triangleCount, soup.positions.length / 9);
  return (description?.heightfield?.heights.length ?? 0) / 3;
}

function findMesh({ kind, item }: LevelItem): Mesh | null {
  return kind === MESH_KIND ? (item as Mesh) : null;
}

function describeEntry(entry: LevelItem, { platforms }: WatchedLevel): LevelEntry {
  const described = { kind: entry.kind.name, data: entry.kind.describe(entry.item) };
  const mesh = findMesh(entry);
  if (!mesh?.motion) return described;
  return { ...described, motion: { by: platforms.has(mesh) ? "time" : "game", lowest: mesh.motion.lowest } };
}

function* listLevelLines(written: Written, level: WatchedLevel): Generator<Line> {
  const added = level.items.filter((entry) => !written.keys.has(fingerprintItem(entry)));
  const shapes = added.flatMap((entry) => findMesh(entry)?.shape ?? []);
  for (const shape of shapes.sort((a, b) => weigh(a) - weigh(b))) {
    if (written.shapes.has(fingerprintShape(shape)) || weigh(shape) > Math.max(ALWAYS_CARRIED, written.spareTriangles))
      continue;
    written.shapes.add(fingerprintShape(shape));
    written.spareTriangles -= weigh(shape);
    yield toShapeLine(shape);
  }
  const keys = new Set(level.items.map(fingerprintItem));
  const remove = [...written.keys].filter((key) => !keys.has(key));
  written.keys = keys;
  const add = added.map((entry) => describeEntry(entry, level));
  yield { type: "level", fingerprint: fingerprintData([...keys]), remove, add };
}

function* listLines(layouts: Line[], segments: Segment[], maxTriangles: number): Generator<Line> {
  const written: Written = { keys: new Set(), shapes: new Set(), spareTriangles: maxTriangles };
  const frame = createFrame();
  for (const layout of layouts) applyLine(frame, layout);
  yield* layouts;
  yield* listLevelLines(written, segments[0].level);
  for (const [i, { keyframe, tape }] of segments.entries()) {
    frame.tick = -1;
    applyLine(frame, { ...keyframe, hash: "" });
    const { type, tick, ...contents } = keyframe;
    yield { type, tick, hash: hashFrame(frame), ...contents };
    for (const line of readTape<WatchedLevel>(tape, tape.length)) {
      if (line.type === "items") yield* listLevelLines(written, line.level);
      else {
        if (i === segments.length - 1) applyLine(frame, line);
        yield line;
      }
    }
  }
  yield { type: "end", tick: frame.tick, hash: hashFrame(frame) };
}

function* formatLines(first: string, lines: Iterable<Line>): Generator<string> {
  yield first;
  for (const line of lines) yield formatLine(line);
}

/** The lines of `saveCapture` one at a time, each with its line break. The game may run on while they are taken. */
export function streamCapture(recorder: Recorder, options: SaveCaptureOptions = {}): Iterable<string> {
  if (!recorder?.segments) throw new TypeError("saveCapture: expected a recorder. Pass what startRecording returned.");
  const { maxTriangles } = readOptions("saveCapture", options, SAVE_OPTIONS);
  const { tickRate, gravity, fixedFallLimit: fallLimit } = recorder.world;
  const header = formatLine({
    format: FORMAT,
    version: FORMAT_VERSION,
    simulation: SIMULATION_VERSION,
    tickRate,
    gravity,
    fallLimit,
  });
  const layouts = Array.from(recorder.plans.values(), describeLayout);
  for (const segment of recorder.segments) segment.isLent = true;
  // A tape only grows, so a copy of its length keeps it as it is now.
  const segments = recorder.segments.map((segment) => ({ ...segment, tape: { ...segment.tape } }));
  return formatLines(header, listLines(layouts, segments, maxTriangles));
}

/** What has been recorded so far, as JSON Lines. Recording goes on. */
export function saveCapture(recorder: Recorder, options?: SaveCaptureOptions): string {
  return [...streamCapture(recorder, options)].join("");
}
