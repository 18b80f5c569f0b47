// Checks of what a game hands back to us. They ask only for its kind, so a handle that has been removed still passes.
import { checkVec3, show } from "../base/check.ts";
import type { Vec3 } from "../base/vector.ts";

/** Something in a world that the game holds on to, such as a character or a projectile. */
export interface Handle {
  readonly id: number;
}

/** Refuses `given` unless it is an object with `key`. `expected` says what it should be, and where one comes from. */
export function checkHandle<Kind>(caller: string, given: Kind, key: keyof Kind, expected: string): void {
  if (typeof given === "object" && given !== null && key in given) return;
  throw new TypeError(`${caller}: expected ${expected}, got ${show(given)}.`);
}

/** For lookups that features make on every tick: it costs less than `checkVec3`, and still refuses a character. */
export function checkIsPoint(name: string, point: Readonly<Vec3>): void {
  if (typeof point?.y !== "number") checkVec3(name, point);
}
