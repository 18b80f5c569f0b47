// Every function's options are described by a table, which gives their names, their defaults and what each may be.
// Tables are plain data, so a game bundles only those of the functions that it imports.
import { type Check, checkFlag, checkRange, MAX_COORDINATE, show } from "./check.ts";

export type Range = readonly [low: number, high: number];

/** A row of a table. A boolean default makes it a flag. With neither that, `range` nor `check`, any value passes. */
export interface Option<Value = unknown> {
  readonly default?: Value;
  /** The least and most of a number. */
  readonly range?: Range;
  readonly check?: Check;
  /**
   * A pattern for what other engines call it, as in "far|(max|ray)Length". Such a name is refused, like a slip, so
   * list no word that a game's own record is likely to hold for another purpose.
   */
  readonly aka?: string;
  /** Its unit, or how to convert to it. It ends the error for a number out of range, and that for a wrong name. */
  readonly hint?: string;
}

/** A row for each option, the one most worth knowing first. */
export type OptionTable<Options = Record<string, unknown>> = {
  readonly [Key in keyof Required<Options>]: Option<Options[Key]>;
};

type Values = Record<string, unknown>;

/** Options in which those with a default are sure to be there. */
export type Filled<Options, Table> = Options & {
  [Key in keyof Options & keyof Table as Table[Key] extends { default: unknown } ? Key : never]-?: Exclude<
    Options[Key],
    undefined
  >;
};

/** Any number that is not absurd. */
export const SIGNED: Range = [-MAX_COORDINATE, MAX_COORDINATE];
export const YAW = { range: SIGNED, aka: "rotationY?|quaternion" } satisfies Option;
/** 32 bits, signed or not. */
export const MASK: Range = [-0x8000_0000, 0xffff_ffff];

/** Shorter names are too like each other to call a wrong letter a slip: `seed` and `speed`. */
const MIN_SLIP_LENGTH = 5;

/** A name without its capitals, underscores and plural. */
function toStem(name: string): string {
  return name.toLowerCase().replace(/_|s$/g, "");
}

/** Whether `typed` is `name` cut short, or with letters after the first swapped, doubled or wrong. Both are stems. */
function isSlip(typed: string, name: string): boolean {
  let start = 0;
  let end = 0;
  while (start < typed.length && typed[start] === name[start]) start++;
  while (start + end < typed.length && typed.at(~end) === name.at(~end)) end++;
  const wrong = Math.max(typed.length, name.length) - start - end;
  const hasSameLetters = [...(typed + name)].every((letter) => typed.includes(letter) && name.includes(letter));
  const isNear = typed.length >= MIN_SLIP_LENGTH && (wrong < 2 || start === typed.length);
  return start > 0 && (isNear || (hasSameLetters && wrong < 3));
}

/** The options that a key may stand for. */
function listMeant(key: string, table: OptionTable): string[] {
  if (key in table) return [];
  return Object.keys(table).filter(
    (name) =>
      isSlip(toStem(key), toStem(name)) || RegExp(`^(${table[name].aka ?? name})s?$`, "i").test(key.replace(/_/g, "")),
  );
}

/** A list or a promise would otherwise pass for options with none set. */
function isRecord(options: unknown): boolean {
  return (
    typeof options === "object" && options !== null && !(Symbol.iterator in options) && !(options instanceof Promise)
  );
}

/**
 * Refuses what is no record of options, and a key that is a slip or another name for an option.
 * Unrelated keys pass, so that games can spread records of their own. So does a key whose option is given too.
 */
export function checkNames(caller: string, options: object, table: OptionTable): void {
  if (!isRecord(options)) {
    throw new TypeError(`${caller}: expected options such as { ${Object.keys(table)[0]}: … }, got ${show(options)}.`);
  }
  const given = options as Values;
  for (const key in given) {
    const meant = listMeant(key, table);
    if (meant.length === 0 || given[key] == null || meant.some((name) => given[name] !== undefined)) continue;
    const { hint = "" } = table[meant[0]];
    throw new RangeError(`${caller}: there is no option ${show(key)}. Did you mean ${meant[0]}? ${hint}`.trim());
  }
}

/** `kept` is what the option would be if it were left out. */
export function checkValue(name: string, value: unknown, { range, check, hint }: Option, kept?: unknown): void {
  if (check) check(name, value);
  else if (range)
    checkRange(name, value, ...range, hint ?? (kept === undefined ? "" : `Leave it out to keep ${kept}.`));
  else if (typeof kept === "boolean") checkFlag(name, value);
}

/** Writes the table's options into `out`, each one checked. One that is left out keeps its value, or takes its default. */
export function mergeOptions<Out extends object>(caller: string, out: Out, options: object, table: OptionTable): Out {
  for (const key in table) {
    const value = (options as Values)[key];
    if (!(key in out)) (out as Values)[key] = table[key].default;
    if (value === undefined) continue;
    checkValue(`${caller}: ${key}`, value, table[key], (out as Values)[key]);
    (out as Values)[key] = value;
  }
  return out;
}

/** Checks the names and values of options, and returns them with their defaults. `out` may hold other defaults. */
export function readOptions<Options extends object, Table extends OptionTable, Out extends object = object>(
  caller: string,
  options: Options,
  table: Table,
  out: Out = {} as Out,
): Filled<Options, Table> & Out {
  checkNames(caller, options, table);
  return mergeOptions(caller, out, options, table) as Filled<Options, Table> & Out;
}

/** Stands for options that were left out, in functions that must not allocate. */
export const NO_OPTIONS = {};

/** Bounds the memory of a check whose keys come from a game's data. */
const MAX_REMEMBERED = 1000;

/**
 * `checkNames` for functions that run on every tick. It remembers what each key may mean, and so allocates nothing.
 * They check their own values, because V8 allocates for a fractional number that is read by a computed key.
 */
export function createNameCheck(...tables: OptionTable[]): (caller: string, options: object) => void {
  const table: OptionTable = Object.assign({}, ...tables);
  const meanings = new Map<string, readonly string[]>();
  const learn = (key: string): readonly string[] => {
    if (meanings.size >= MAX_REMEMBERED) meanings.clear();
    const meant = listMeant(key, table);
    meanings.set(key, meant);
    return meant;
  };
  const isSuspect = (options: object): boolean => {
    if (!isRecord(options)) return true;
    for (const key in options) {
      const meant = meanings.get(key) ?? learn(key);
      if (meant.length > 0 && !(meant[0] in options)) return true;
    }
    return false;
  };
  // Most calls have the same keys as the last, and comparing those is quicker than looking them up.
  const lastKeys: string[] = [];
  let lastCount = 0;
  return (caller, options) => {
    if (options === NO_OPTIONS) return;
    let count = 0;
    let same = 0;
    for (const key in options) if (key === lastKeys[count++]) same++;
    if (count > 0 && count === lastCount && same === count) return;
    if (isSuspect(options)) return checkNames(caller, options, table);
    lastCount = 0;
    for (const key in options) lastKeys[lastCount++] = key;
  };
}
