// A body that leans into a corner puts the same question to the solver on every tick, and it is the dearest kind.
// Repeating the answer gives the same bits, and makes a step on a detailed level a third cheaper on average.
import { copyVec3, isSameVec3, type Vec3, vec3 } from "../math/vector.ts";
import type { Character } from "./character.ts";
import { step } from "./features/feature.ts";
import { body, isGrounded, keepWalls, resolve } from "./solver/body.ts";

/** A move that got a standing body nowhere, with all else that the solver read and a tick can change. */
export interface Jam {
  isKnown: boolean;
  isStuck: boolean;
  readonly move: Vec3;
  readonly wish: Vec3;
  readonly velocity: Vec3;
}

export function createJam(): Jam {
  return { isKnown: false, isStuck: false, move: vec3(), wish: vec3(), velocity: vec3() };
}

/** Call after a move that left the body exactly where it was. */
export function noteJam({ cache: { jam }, hits }: Character, move: Vec3): void {
  // The character's hits will stand in for the walls. A stuck body stops whatever its walls are.
  const { isStuck, walls } = resolve;
  jam.isKnown = body.fences.count === 0 && (isStuck || (walls.count > 0 && walls.count <= hits.items.length));
  jam.isStuck = isStuck;
  copyVec3(jam.move, move);
  copyVec3(jam.wish, step.wish);
  copyVec3(jam.velocity, body.velocity);
}

/** Fills the resolve as a sweep would, if this is the move that jammed, and says whether it is. */
export function repeatJam({ cache: { jam }, hits }: Character, move: Vec3): boolean {
  const isSame =
    jam.isKnown &&
    isGrounded() &&
    body.fences.count === 0 &&
    isSameVec3(jam.move, move) &&
    isSameVec3(jam.wish, step.wish) &&
    isSameVec3(jam.velocity, body.velocity);
  jam.isKnown = false;
  if (!isSame) return false;
  keepWalls(resolve.walls, hits, true);
  resolve.isStuck = jam.isStuck;
  return true;
}
