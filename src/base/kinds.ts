// Kinds of value besides numbers and flags, for the `check` of an option. The grid's saves are checked by them too.
import { type Check, checkRange, describeRange, show } from "./check.ts";
import { checkValue, type OptionTable } from "./options.ts";

function explain(name: string, expected: string, value: unknown, remedy = ""): string {
  const got = Array.isArray(value) ? `a list of ${value.length}` : isObject(value) ? "an object" : show(value);
  return `${name} must be ${expected}, got ${got}. ${remedy}`.trim();
}

export function refuse(name: string, expected: string, value: unknown, remedy = ""): never {
  throw new TypeError(explain(name, expected, value, remedy));
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function checkText(name: string, value: unknown): void {
  if (typeof value !== "string") refuse(name, "a string", value);
}

export function checkFunction(name: string, value: unknown): void {
  if (typeof value !== "function") refuse(name, "a function", value);
}

export function checkList(name: string, value: unknown): void {
  if (!Array.isArray(value)) refuse(name, "a list", value);
}

export function between(low: number, high: number, remedy = ""): Check {
  return (name, value) => void checkRange(name, value, low, high, remedy);
}

export function positive(remedy = ""): Check {
  return (name, value) => {
    if (Number.isFinite(value) && (value as number) > 0) return;
    throw new RangeError(explain(name, "a finite number above 0", value, remedy));
  };
}

export function whole(low: number, high: number, remedy = ""): Check {
  return (name, value) => {
    if (Number.isInteger(value) && (value as number) >= low && (value as number) <= high) return;
    refuse(name, describeRange("a whole number", value, low, high), value, remedy);
  };
}

export function oneOf(...choices: unknown[]): Check {
  return (name, value) => {
    if (choices.includes(value)) return;
    const shown = choices.map(show);
    throw new RangeError(explain(name, shown.length > 2 ? `one of ${shown.join(", ")}` : shown.join(" or "), value));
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

/** A record whose fields are all checked, even those that are missing. */
export function shape(fields: Record<string, Check>): Check {
  return (name, value) => {
    if (!isObject(value)) refuse(name, `an object { ${Object.keys(fields).join(", ")} }`, value);
    for (const key in fields) fields[key](`${name}.${key}`, value[key]);
  };
}

/** As `shape`, for a stored record that has every option of a table, and `others`. */
export function recordOf(table: OptionTable, others: Record<string, Check> = {}): Check {
  const fields = Object.entries(table).map(([key, option]): [string, Check] => [
    key,
    (name, value) => checkValue(name, value, option, option.default),
  ]);
  return shape({ ...Object.fromEntries(fields), ...others });
}
