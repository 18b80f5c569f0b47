import { type Check, checkFlag, show } from "../../base/check.ts";
import { checkText, isObject, listOf, oneOf, optional, refuse, shape, whole } from "../../base/kinds.ts";
import { checkNames, type OptionTable, readOptions } from "../../base/options.ts";
import { finite } from "../checks.ts";
import type { Point } from "../maps/map.ts";

/** The first three show something and hold it for `ticks` (default 1). A script that runs out holds its last frame. */
export type FrameCommand =
  | { selector: number; ticks?: number }
  | { frame: number; ticks?: number }
  | { sheet: number; ticks?: number }
  | { jump: number }
  | { script: string }
  | { byState: readonly string[] };

/** One kind of thing that is drawn by frame scripts. */
export interface SpriteDescriptor {
  /** Effects and objects ignore their state, and cannot join a party. */
  kind: "walker" | "effect" | "object";
  /** The game's numbers for its images, from 0 to 255. It starts on the first. */
  sheets: readonly number[];
  /** The script to run first. */
  script?: string;
  /** Walkers only: the scripts for state codes 1 to 8. */
  states?: readonly string[];
  /** Pixels added to where it is drawn, if the table has `useOffsets`. */
  offset?: Point;
}

/** The layout of a game's sprite sheets, and the scripts that pick frames from them. */
export interface SpriteTable {
  /** In pixels. */
  frameWidth: number;
  /** In pixels. */
  frameHeight: number;
  /** Frames in a row of a sheet. */
  columns: number;
  /** Whether each descriptor's `offset` counts. Default: false. */
  useOffsets?: boolean;
  /** By name. */
  scripts: Readonly<Record<string, readonly FrameCommand[]>>;
  /** A walker's `descriptor` is an index into these. */
  descriptors: readonly SpriteDescriptor[];
}

export const STATE_CODES = 8;
export const SHEET_SHIFT = 16;
export const FRAME_MASK = 0xffff;
export const MAX_SELECTOR = 0xff_ffff;

const sheet = whole(0, MAX_SELECTOR >> SHEET_SHIFT);
const pixels = whole(1, 1e6);

const TABLE: OptionTable<SpriteTable> = {
  frameWidth: {},
  frameHeight: {},
  columns: {},
  useOffsets: {},
  scripts: {},
  descriptors: {},
};
const DESCRIPTOR: OptionTable<SpriteDescriptor> = {
  kind: {},
  sheets: {},
  script: {},
  states: {},
  offset: { aka: "offset[XY]" },
};

export function checkSprites(name: string, value: unknown): void {
  shape({
    frameWidth: pixels,
    frameHeight: pixels,
    columns: pixels,
    useOffsets: optional(checkFlag),
    scripts: shape({}),
  })(name, value);
  const { scripts, descriptors } = readOptions(name, value as SpriteTable, TABLE);
  const script: Check = (where, key) => {
    checkText(where, key);
    if (!Object.hasOwn(scripts, key as string)) refuse(where, "the name of a script", key);
  };
  for (const [key, commands] of Object.entries(scripts)) {
    listOf((where, command) => checkCommand(where, command, commands.length, script))(
      `${name}.scripts.${key}`,
      commands,
    );
  }
  listOf((where, row) => checkDescriptor(where, row, script))(`${name}.descriptors`, descriptors);
  checkLoops(name, scripts);
}

function checkCommand(name: string, command: unknown, length: number, script: Check): void {
  const kinds: Record<string, Check> = {
    selector: whole(0, MAX_SELECTOR),
    frame: whole(0, FRAME_MASK),
    sheet,
    jump: whole(0, length - 1),
    script,
    byState: listOf(script, STATE_CODES, STATE_CODES),
  };
  const found = isObject(command) ? Object.keys(kinds).filter((kind) => kind in command) : [];
  if (found.length !== 1) refuse(name, `an object with just one of ${Object.keys(kinds).join(", ")}`, command);
  shape({ [found[0]]: kinds[found[0]], ticks: optional(whole(1, 1e9)) })(name, command);
  checkNames(name, command as object, { ticks: { aka: "duration|hold" } });
}

function checkDescriptor(name: string, row: unknown, script: Check): void {
  const isWalker = isObject(row) && row.kind === "walker";
  shape({
    kind: oneOf("walker", "effect", "object"),
    sheets: listOf(sheet, 1),
    script: optional(script),
    states: isWalker ? listOf(script, STATE_CODES, STATE_CODES) : oneOf(undefined),
    offset: optional(shape({ x: finite, y: finite })),
  })(name, row);
  checkNames(name, row as object, DESCRIPTOR);
}

/** A loop that shows nothing would never give the tick back. */
function checkLoops(name: string, scripts: SpriteTable["scripts"]): void {
  for (let code = 0; code < STATE_CODES; code++) {
    const cleared = new Set<string>();
    for (const [script, commands] of Object.entries(scripts)) {
      for (let at = 0; at < commands.length; at++) {
        if (reachesFrame(scripts, code, script, at, cleared)) continue;
        throw new RangeError(`${name}: script ${show(script)} loops without showing a frame. Add one to the loop.`);
      }
    }
  }
}

/** Whether running from a command shows a frame or runs out. `cleared` gathers the commands known to. */
function reachesFrame(
  scripts: SpriteTable["scripts"],
  code: number,
  script: string,
  at: number,
  cleared: Set<string>,
): boolean {
  const passed = new Set<string>();
  for (let key = `${at} ${script}`; scripts[script][at] && !cleared.has(key); key = `${at} ${script}`) {
    if (passed.has(key)) return false;
    passed.add(key);
    const command = scripts[script][at];
    if ("jump" in command) at = command.jump;
    else if ("script" in command) [script, at] = [command.script, 0];
    else if ("byState" in command) [script, at] = [command.byState[code], 0];
    else break;
  }
  for (const key of passed) cleared.add(key);
  return true;
}

export function checkDescriptorId(name: string, id: number | null, table: SpriteTable | null): void {
  if (id === null) return;
  const rows = table?.descriptors.length ?? 0;
  if (id >= rows) refuse(name, `a row of the grid's sprite table, which has ${rows}`, id);
}
