// Turns a recording into text, only when that is asked for.

import { type OptionTable, readOptions } from "../../base/options.ts";
import { fingerprintShape } from "../../collision/shape.ts";
import { asMesh, compareEntries } from "../../world/level/edits.ts";
import { addPrint, fingerprintItem, SIMULATION_VERSION, toPrint } from "../../world/level/fingerprint.ts";
import type { LevelItem } from "../../world/level/items.ts";
import { saveUp } from "../../world/up.ts";
import { applyLine, createFrame, hashFrame } from "../frame.ts";
import { FORMAT, FORMAT_VERSION, formatLine, type Line } from "../lines.ts";
import { listMotions } from "../motions.ts";
import { toShapeLine } from "../shapes.ts";
import { type Carried, chooseCarried } from "./carried.ts";
import type { Recorder, Segment } from "./recorder.ts";
import { readTape } from "./tape.ts";
import type { Plan } from "./watch.ts";
import type { WatchedItem } from "./watch-level.ts";

/** What `saveCapture` and `streamCapture` take. */
export interface SaveCaptureOptions {
  /**
   * How many of the level's triangles the capture may carry. A replay needs the level for any that are left
   * out. Default 50,000. Shapes of up to 500 triangles are always carried.
   */
  maxTriangles?: number;
}

/** What has been written of the level so far. */
interface Written {
  sum: number;
  /** The shapes that are still to come, by fingerprint. */
  readonly unwritten: Map<string, Carried>;
}

const SAVE_OPTIONS = {
  maxTriangles: { default: 50_000, range: [0, Infinity], aka: "maxTris|triangleLimit" },
} satisfies OptionTable<SaveCaptureOptions>;

function describeLayout({ id, features, fields }: Plan): Line {
  const versions = features.map(({ name, version }): [string, number] => [name, version]);
  return { type: "layout", id, features: versions, fields, motions: listMotions(features) };
}

/** Each shape comes once, before the first mesh that has it. */
function* listLevelLines(
  written: Written,
  removed: readonly LevelItem[],
  added: readonly WatchedItem[],
): Generator<Line> {
  for (const mesh of added.map(asMesh)) {
    const carried = mesh && written.unwritten.get(fingerprintShape(mesh.shape));
    if (!carried) continue;
    written.unwritten.delete(fingerprintShape(carried.shape));
    yield toShapeLine(carried.shape, carried.inPlay);
  }
  for (const it of removed) written.sum = addPrint(written.sum, toPrint(fingerprintItem(it)), -1);
  for (const it of added) written.sum = addPrint(written.sum, toPrint(fingerprintItem(it)));
  const remove = removed.map(({ kind, item }) => ({ kind: kind.name, id: item.id }));
  const add = added.map(({ kind, item, motion }) => ({ kind: kind.name, data: kind.describe(item), motion }));
  yield { type: "level", sum: written.sum, remove, add: add.sort(compareEntries) };
}

function* listLines(layouts: Line[], level: WatchedItem[], segments: Segment[], maxTriangles: number): Generator<Line> {
  const written: Written = { sum: 0, unwritten: chooseCarried(level, segments, maxTriangles) };
  const frame = createFrame();
  for (const layout of layouts) applyLine(frame, layout);
  yield* layouts;
  yield* listLevelLines(written, [], level);
  for (const [i, { keyframe, tape }] of segments.entries()) {
    frame.tick = -1;
    applyLine(frame, { ...keyframe, hash: "" });
    const { type, tick, ...contents } = keyframe;
    yield { type, tick, hash: hashFrame(frame), ...contents };
    for (const line of readTape(tape, tape.length)) {
      if (line.type === "edits") yield* listLevelLines(written, line.change.removed, [...line.change.added.values()]);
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
    up: saveUp(recorder.world),
    fallLimit,
  });
  const layouts = Array.from(recorder.plans.values(), describeLayout);
  for (const segment of recorder.segments) segment.isLent = true;
  // A tape only grows, so a copy of its length keeps it as it is now.
  const segments = recorder.segments.map((segment) => ({
    ...segment,
    changes: [...segment.changes],
    tape: { ...segment.tape },
  }));
  return formatLines(header, listLines(layouts, [...recorder.level.values()], segments, maxTriangles));
}

/** What has been recorded so far, as JSON Lines. Recording goes on. */
export function saveCapture(recorder: Recorder, options?: SaveCaptureOptions): string {
  return [...streamCapture(recorder, options)].join("");
}
