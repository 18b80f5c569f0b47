// The broad phase for characters: a hash grid of where everyone stood at the start of the tick.

import { addVec3, copyVec3, type Vec3, vec3, zeroVec3 } from "../../base/vector.ts";
import { sortById } from "../../collision/box-index.ts";
import type { Character } from "../character.ts";
import { isCarried } from "../phases/carrier.ts";

/** What other characters see of one, fixed before anyone moves, so that the order of stepping does not matter. */
export interface Presence {
  /** The soles of the feet. */
  readonly position: Vec3;
  /** Metres that it is expected to move in this tick. */
  readonly move: Vec3;
  height: number;
  /** The id of the character whose head it stands on, or 0. */
  groundCharacter: number;
  /** Metres per second through the world, if it can be stood on. */
  readonly velocity: Vec3;
  teleports: number;
  /** It has had this tick's `crushed` event. */
  isCrushed: boolean;
  /** Metres from its axis that it may reach in this tick. */
  reach: number;
}

export interface CharacterGrid {
  /** For each bucket, the index of its first character, or -1. */
  heads: Int32Array;
  /** For each character's index: x, z, reach, and the next index in its bucket. A search reads only this. */
  circles: Float64Array;
  /** The longest reach of anyone. */
  reach: number;
  cellsPerMetre: number;
  /** False when nobody can touch anybody, so the grid was not filled. */
  isActive: boolean;
  /** The result of `findNeighbours`, in id order. */
  readonly near: Character[];
}

/** Features and pushes can move a body further than expected; this much further is allowed for. */
const REACH_MARGIN = 1.5;
const MIN_REACH = 0.02;
/** Metres of one tick's move that others allow for. More would make one fast body widen everyone's search. */
const MAX_MOVE_REACH = 6;
const CIRCLE = 4;
/** The side of a cell, in mean reaches. */
const CELL_SIZE = 4;

export function createPresence(): Presence {
  return {
    position: vec3(),
    move: vec3(),
    height: 0,
    groundCharacter: 0,
    velocity: vec3(),
    teleports: 0,
    isCrushed: false,
    reach: 0,
  };
}

export function createCharacterGrid(): CharacterGrid {
  return {
    heads: new Int32Array(),
    circles: new Float64Array(),
    reach: 0,
    cellsPerMetre: 1,
    isActive: false,
    near: [],
  };
}

function isSolid({ settings, state }: Character): boolean {
  return settings.blocksCharacters && state.hold !== "unplaced";
}

function findWorldVelocity(out: Vec3, state: Character["state"]): void {
  const { hold, velocity, groundVelocity } = state;
  if (hold === "frozen") zeroVec3(out);
  else if (isCarried(state) || hold === "attached") addVec3(out, velocity, groundVelocity);
  else copyVec3(out, velocity);
}

function publish({ presence, state, input, settings }: Character, tickRate: number): void {
  const { move } = presence;
  const { velocity } = state;
  const { x, z } = input.move;
  const seconds = state.hold === "free" ? 1 / tickRate : 0;
  const square = x * x + z * z;
  const speed = square > 1 ? settings.speed / Math.sqrt(square) : settings.speed;
  const follows = square * speed * speed > velocity.x * velocity.x + velocity.z * velocity.z;
  copyVec3(presence.position, state.position);
  presence.height = state.height;
  presence.groundCharacter = state.groundCharacter;
  presence.teleports = state.teleports;
  presence.isCrushed = false;
  if (settings.canBeStoodOn) findWorldVelocity(presence.velocity, state);
  move.x = (follows ? x * speed : velocity.x) * seconds;
  move.y = (input.jump && state.support === "ground" ? settings.jumpSpeed : velocity.y) * seconds;
  move.z = (follows ? z * speed : velocity.z) * seconds;
  presence.reach =
    settings.radius + MIN_REACH + Math.min(MAX_MOVE_REACH, REACH_MARGIN * Math.sqrt(move.x * move.x + move.z * move.z));
}

function bucketOf({ heads }: CharacterGrid, x: number, z: number): number {
  return (x + Math.imul(z, 0x9e37_79b1)) & (heads.length - 1);
}

/** Records where everyone is, before a tick. */
export function fillGrid(grid: CharacterGrid, characters: readonly Character[], tickRate: number): void {
  if (grid.circles.length < CIRCLE * characters.length) {
    const capacity = 1 << (32 - Math.clz32(characters.length));
    grid.heads = new Int32Array(2 * capacity);
    grid.circles = new Float64Array(CIRCLE * capacity);
  }
  const { heads, circles } = grid;
  let count = 0;
  let reaches = 0;
  grid.reach = 0;
  // Characters are read once: a large crowd does not fit in the processor's cache.
  for (let i = 0; i < characters.length; i++) {
    circles[CIRCLE * i + 2] = 0;
    if (!isSolid(characters[i])) continue;
    publish(characters[i], tickRate);
    const { position, reach } = characters[i].presence;
    circles[CIRCLE * i] = position.x;
    circles[CIRCLE * i + 1] = position.z;
    circles[CIRCLE * i + 2] = reach;
    reaches += reach;
    grid.reach = Math.max(grid.reach, reach);
    count++;
  }
  grid.isActive = count > 1;
  if (!grid.isActive) return;

  const scale = Math.min(count / reaches, CELL_SIZE / grid.reach) / CELL_SIZE;
  grid.cellsPerMetre = scale;
  heads.fill(-1);
  for (let i = 0; i < characters.length; i++) {
    const at = CIRCLE * i;
    if (circles[at + 2] === 0) continue;
    const bucket = bucketOf(grid, Math.floor(circles[at] * scale) | 0, Math.floor(circles[at + 1] * scale) | 0);
    circles[at + 3] = heads[bucket];
    heads[bucket] = i;
  }
}

/** Fills `crowd.near` with the characters that this one may meet within `area`, and returns how many. */
export function findNeighbours(
  grid: CharacterGrid,
  characters: readonly Character[],
  character: Character,
  area: { position: Vec3; reach: number },
): number {
  const { heads, circles, near, cellsPerMetre } = grid;
  const { position, reach } = area;
  const { layers, collidesWith } = character.settings;
  let count = 0;
  const half = (reach + grid.reach) * cellsPerMetre;
  const centreX = position.x * cellsPerMetre;
  const centreZ = position.z * cellsPerMetre;

  for (let z = Math.floor(centreZ - half); z <= centreZ + half; z++) {
    for (let x = Math.floor(centreX - half); x <= centreX + half; x++) {
      for (let i = heads[bucketOf(grid, x | 0, z | 0)]; i >= 0; i = circles[CIRCLE * i + 3] | 0) {
        const at = CIRCLE * i;
        const dx = circles[at] - position.x;
        const dz = circles[at + 1] - position.z;
        const range = reach + circles[at + 2];
        if (dx * dx + dz * dz > range * range) continue;
        // Several cells share a bucket, and each character must be found once.
        if (Math.floor(circles[at] * cellsPerMetre) !== x || Math.floor(circles[at + 1] * cellsPerMetre) !== z)
          continue;
        const other = characters[i];
        if (other === character || !(other.settings.layers & collidesWith) || !(other.settings.collidesWith & layers))
          continue;
        near[count++] = other;
      }
    }
  }
  sortById(near, count);
  return count;
}
