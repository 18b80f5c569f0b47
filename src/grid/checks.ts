import { checkOptions, checkRange, show } from "../base/check.ts";
import { HEADINGS } from "./directions.ts";

/** Throws if a value is unfit. `name` says where it came from. Options and saves are checked by the same rules. */
export type Check = (name: string, value: unknown) => void;
export type Checks<T> = { [Key in keyof T]-?: Check };

/** Tiles either side of the origin. Sums of two coordinates still fit 32 bits. */
export const MAX_TILE = 1e9;

export function refuse(name: string, expected: string, value: unknown, remedy = ""): never {
  const got = Array.isArray(value) ? `a list of ${value.length}` : isObject(value) ? "an object" : show(value);
  throw new TypeError(`${name} must be ${expected}, got ${got}. ${remedy}`.trim());
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function between(low: number, high: number, remedy = ""): Check {
  return (name, value) => void checkRange(name, value, low, high, remedy);
}

export function whole(low: number, high: number, remedy = ""): Check {
  return (name, value) => {
    if (Number.isInteger(value) && (value as number) >= low && (value as number) <= high) return;
    refuse(name, `a whole number from ${low} to ${high}`, value, remedy);
  };
}

export function oneOf(...choices: unknown[]): Check {
  return (name, value) => {
    if (!choices.includes(value)) refuse(name, `one of ${choices.map(show).join(", ")}`, value);
  };
}

export function optional(check: Check): Check {
  return (name, value) => void (value === undefined || check(name, value));
}

export function nullable(check: Check): Check {
  return (name, value) => void (value === null || check(name, value));
}

export function listOf(check: Check, least = 0, most = Infinity): Check {
  return (name, value) => {
    if (!Array.isArray(value)) refuse(name, "a list", value);
    if (value.length < least) refuse(name, `a list of at least ${least}`, value);
    if (value.length > most) refuse(name, `a list of at most ${most}`, value);
    for (let i = 0; i < value.length; i++) check(`${name}[${i}]`, value[i]);
  };
}

export function shape(fields: Record<string, Check>): Check {
  return (name, value) => {
    if (!isObject(value)) refuse(name, `an object { ${Object.keys(fields).join(", ")} }`, value);
    for (const key in fields) fields[key](`${name}.${key}`, value[key]);
  };
}

export function text(name: string, value: unknown): void {
  if (typeof value !== "string") refuse(name, "a string", value);
}

export const yesOrNo = oneOf(true, false);
export const count = whole(0, Number.MAX_SAFE_INTEGER);
export const finite = between(-Number.MAX_VALUE, Number.MAX_VALUE);
const DIRECTIONS = HEADINGS.map((heading) => heading.name);
export const direction = oneOf(...DIRECTIONS);
export const coordinate = whole(-MAX_TILE, MAX_TILE, "It counts tiles, not pixels.");
export const tile = shape({ x: coordinate, y: coordinate });
export const place = shape({ x: coordinate, y: coordinate, layer: optional(text), map: optional(text) });

/** An object whose keys are directions. */
export function byDirection(check: Check): Check {
  return (name, value) => {
    if (!isObject(value)) refuse(name, "an object such as { up: 2 }", value);
    for (const key in value) {
      direction(`${name}'s key`, key);
      check(`${name}.${key}`, value[key]);
    }
  };
}

/** Lays options over their defaults. */
export function fillOptions<T extends object>(caller: string, defaults: T, options: Partial<T>, checks: Checks<T>): T {
  if (!isObject(options)) refuse(`${caller}: options`, "an object", options);
  const names = Object.keys(checks) as (keyof T & string)[];
  checkOptions(caller, options, names);
  const filled = { ...defaults };
  for (const key of names) {
    const value = options[key] as T[typeof key] | undefined;
    if (value === undefined) continue;
    checks[key](`${caller}: ${key}`, value);
    filled[key] = typeof value === "object" ? structuredClone(value) : value;
  }
  return filled;
}
