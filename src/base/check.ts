import type { Vec3 } from "./vector.ts";

/** Metres. Beyond this, doubles are too coarse for the solver's tolerances. */
export const MAX_COORDINATE = 1e8;

/** Shows a value that a caller passed, for an error message. */
export function show(value: unknown): string {
  return typeof value === "string" ? JSON.stringify(value) : String(value).replace("[object Object]", "an object");
}

/** `name` says where the value came from, as in "spawnCharacter: radius". */
export function checkRange(name: string, value: unknown, low: number, high: number, remedy = ""): number {
  if (typeof value === "number" && value >= low && value <= high) return value;
  const range = high === Infinity ? `${low} or more` : `from ${low} to ${high}`;
  throw new RangeError(`${name} must be a number ${range}, got ${show(value)}. ${remedy}`.trim());
}

export function isSoundVec3(vector: Readonly<Vec3>): boolean {
  return Math.abs(vector.x) + Math.abs(vector.y) + Math.abs(vector.z) <= MAX_COORDINATE;
}

export function refuseCoordinate(name: string, value: unknown): never {
  throw new RangeError(
    `${name} must be a finite number within ±${MAX_COORDINATE}, got ${show(value)}. Is it missing, or divided by zero?`,
  );
}

export function checkVec3(name: string, vector: Readonly<Vec3>): void {
  if (typeof vector !== "object" || vector === null || Array.isArray(vector)) {
    throw new TypeError(`${name} must be an object { x, y, z }, got ${show(vector)}.`);
  }
  for (const axis of ["x", "y", "z"] as const) {
    const value = vector[axis];
    if (typeof value === "number" && Math.abs(value) <= MAX_COORDINATE) continue;
    refuseCoordinate(`${name}.${axis}`, value);
  }
}

/** Shorter names are too like each other to call one a slip: `seed` and `speed`. */
const MIN_SLIP_LENGTH = 5;

/** Whether `typed` is `name` cut short, or with one or two letters wrong after the first. Both are in lower case. */
function isSlip(typed: string, name: string): boolean {
  let start = 0;
  let end = 0;
  while (start < typed.length && typed[start] === name[start]) start++;
  while (start + end < typed.length && typed.at(~end) === name.at(~end)) end++;
  const isNear = start + end >= Math.max(typed.length, name.length) - 2 && start > 0;
  return typed === name || (typed.length >= MIN_SLIP_LENGTH && (isNear || start === typed.length));
}

/** Refuses a misspelling of one of `names`. Unrelated keys pass, so that games can spread records of their own. */
export function checkOptions(caller: string, options: object, names: readonly string[]): void {
  for (const key in options) {
    if (names.includes(key)) continue;
    const meant = names.find((name) => !(name in options) && isSlip(key.toLowerCase(), name.toLowerCase()));
    if (meant) throw new RangeError(`${caller}: there is no option ${show(key)}. Did you mean ${meant}?`);
  }
}
