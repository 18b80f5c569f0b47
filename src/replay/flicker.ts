import { type OptionTable, readOptions } from "../base/options.ts";
import { type Box, emptyBox, growBox, type Vec3, vec3 } from "../base/vector.ts";
import { type Capture, type CharacterSample, checkCapture } from "./capture.ts";
import { applyLine, createFrame, type Frame, findLayout } from "./frame.ts";

/** What counts as a flicker. */
export interface FlickerOptions {
  /** Metres within which the body must stay, along each axis. Default 0.08. */
  flickerBand?: number;
  /** Ticks within which it must be back. Default 40. */
  flickerWindow?: number;
}

/** A character that went into a cell and came back, though it hardly moved. */
export interface Flicker {
  /** The character's id. */
  character: number;
  /** The tick at which it first came back. */
  tick: number;
  /** The cell that it left, and the one that it was briefly in. Null is outdoors. */
  cells: [string | null, string | null];
  /** The soles of the feet at that tick, in metres. */
  position: Vec3;
  /** How many times in a row it changed back. */
  count: number;
}

/** What the flicker check found. */
export interface FlickerReport {
  /** How many times any character changed its cell. */
  cellChanges: number;
  /** The first thousand. */
  flickers: Flicker[];
}

/** One character's time in its present cell. */
interface Stay {
  cell: string | null;
  /** Undefined for the cell that it started in. */
  cameFrom?: string | null;
  since: number;
  readonly roamed: Box;
  /** The flicker that brought it here, if one did. */
  flicker?: Flicker;
}

export interface FlickerCheck {
  readonly report: FlickerReport;
  readonly band: number;
  readonly window: number;
  readonly stays: Map<number, Stay>;
  /** For each layout, where its cell and position are. */
  readonly fields: Map<number, number[]>;
}

export const FLICKER_OPTIONS = {
  flickerBand: { default: 0.08, range: [0, Infinity], aka: "band|threshold", hint: "It is in metres." },
  flickerWindow: { default: 40, range: [0, Infinity], aka: "window", hint: "It counts ticks." },
} satisfies OptionTable<FlickerOptions>;

const MAX_FLICKERS = 1000;
/** Metres, so that a swing of exactly the band is inside it. */
const ROUNDING = 1e-9;
const FIELDS = ["state.cell", "state.position.x", "state.position.y", "state.position.z"];

export function createFlickerCheck({ flickerBand, flickerWindow }: Required<FlickerOptions>): FlickerCheck {
  return {
    report: { cellChanges: 0, flickers: [] },
    band: flickerBand,
    window: flickerWindow,
    stays: new Map(),
    fields: new Map(),
  };
}

type Sample = Pick<CharacterSample, "tick" | "position" | "cell">;

function noteSample(check: FlickerCheck, character: number, { tick, position, cell }: Sample): void {
  const { report, stays } = check;
  const stay = stays.get(character);
  if (stay) growBox(stay.roamed, position);
  if (stay?.cell === cell) return;
  const next: Stay = { cell, cameFrom: stay?.cell, since: tick, roamed: emptyBox() };
  growBox(next.roamed, position);
  stays.set(character, next);
  if (!stay) return;

  report.cellChanges++;
  const { min, max } = stay.roamed;
  const spread = Math.max(max.x - min.x, max.y - min.y, max.z - min.z);
  if (cell !== stay.cameFrom || tick - stay.since > check.window || spread > check.band + ROUNDING) return;
  next.flicker = stay.flicker ?? { character, tick, cells: [cell, stay.cell], position: { ...position }, count: 0 };
  if (next.flicker.count++ === 0 && report.flickers.length < MAX_FLICKERS) report.flickers.push(next.flicker);
}

/** Call it once for each tick. */
export function checkFrame(check: FlickerCheck, frame: Frame): void {
  const { stays, fields } = check;
  for (const saved of frame.characters.values()) {
    const { id, layout, values } = saved;
    const at = fields.get(layout) ?? FIELDS.map((name) => findLayout(frame, saved).fields.indexOf(name));
    fields.set(layout, at);
    const position = vec3(Number(values[at[1]]), Number(values[at[2]]), Number(values[at[3]]));
    noteSample(check, id, { tick: frame.tick, position, cell: values[at[0]] as string | null });
  }
  if (stays.size > frame.characters.size)
    for (const id of stays.keys()) if (!frame.characters.has(id)) stays.delete(id);
}

/** Counts the changes of cell in a capture, and finds those that went back and forth on the spot. It needs no level. */
export function findFlicker(capture: Capture, options: FlickerOptions = {}): FlickerReport {
  checkCapture("findFlicker", capture);
  const check = createFlickerCheck(readOptions("findFlicker", options, FLICKER_OPTIONS));
  const frame = createFrame();
  for (const line of capture.lines) {
    const { tick } = frame;
    applyLine(frame, line);
    if (frame.tick > tick) checkFrame(check, frame);
  }
  return check.report;
}
