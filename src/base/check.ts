import type { Vec3 } from "./vector.ts";

/** Metres. Beyond this, doubles are too coarse for the solver's tolerances. */
export const MAX_COORDINATE = 1e8;

/** Throws if a value is unfit. `name` says where it came from, as in "spawnCharacter: radius". */
export type Check = (name: string, value: unknown) => void;

/** Shows a value that a caller passed, for an error message. */
export function show(value: unknown): string {
  return typeof value === "string" ? JSON.stringify(value) : String(value).replace("[object Object]", "an object");
}

/** Words a range for an error. A bound that only keeps out the absurd is left unsaid, unless `value` is past it. */
export function describeRange(kind: string, value: unknown, low: number, high: number): string {
  const isPast = typeof value === "number" && (value > high || (value < low && low <= -MAX_COORDINATE));
  if (high < MAX_COORDINATE || isPast) return `${kind} from ${low} to ${high}`;
  return low <= -MAX_COORDINATE ? kind : `${kind} ${low} or more`;
}

export function checkRange(name: string, value: unknown, low: number, high: number, remedy = ""): number {
  if (typeof value === "number" && value >= low && value <= high) return value;
  throw new RangeError(
    `${name} must be ${describeRange("a number", value, low, high)}, got ${show(value)}. ${remedy}`.trim(),
  );
}

export function checkFlag(name: string, value: unknown): void {
  if (typeof value !== "boolean") throw new TypeError(`${name} must be true or false, got ${show(value)}.`);
}

export function isSoundVec3(vector: Readonly<Vec3>): boolean {
  return Math.abs(vector.x) + Math.abs(vector.y) + Math.abs(vector.z) <= MAX_COORDINATE;
}

export function refuseCoordinate(name: string, value: unknown): never {
  throw new RangeError(
    `${name} must be a finite number within ±${MAX_COORDINATE}, got ${show(value)}. Is it missing, or divided by zero?`,
  );
}

export function checkVec3(name: string, vector: unknown): void {
  if (typeof vector !== "object" || vector === null || Array.isArray(vector)) {
    throw new TypeError(`${name} must be an object { x, y, z }, got ${show(vector)}.`);
  }
  for (const axis of ["x", "y", "z"] as const) {
    const value = (vector as Vec3)[axis];
    if (typeof value === "number" && Math.abs(value) <= MAX_COORDINATE) continue;
    refuseCoordinate(`${name}.${axis}`, value);
  }
}
