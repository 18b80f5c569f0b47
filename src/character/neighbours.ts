// The broad phase for characters: a hash grid of where everyone stood at the start of the tick.
import { copyVec3, type Vec3, vec3 } from "../math/vector.ts";
import type { Character } from "./character.ts";

/** What other characters see of one, fixed before anyone moves, so that the order of stepping does not matter. */
export interface Presence {
  /** The soles of the feet. */
  readonly position: Vec3;
  /** Metres that it is expected to move in this tick. */
  readonly move: Vec3;
  height: number;
  /** Metres from its axis that it may reach in this tick. */
  reach: number;
}

export interface Crowd {
  /** For each bucket, its first entry, or -1. */
  heads: Int32Array;
  /** Pairs of a character's index and the next entry in the bucket. */
  entries: Int32Array;
  entryEnd: number;
  /** For each character's index, x, z and reach, so that a search touches only those that it finds. */
  circles: Float64Array;
  cellsPerMetre: number;
  /** False when nobody can touch anybody, so the grid was not filled. */
  isActive: boolean;
  /** The result of `findNeighbours`, in id order. */
  readonly near: Character[];
}

/** Features and pushes can move a body further than expected; this much further is allowed for. */
const REACH_MARGIN = 1.5;
const MIN_REACH = 0.02;
/** Cells a side that one body may cover. Reach beyond that is cut off. */
const MAX_CELLS = 64;
const CIRCLE = 3;
/** The side of a cell, in mean reaches. */
const CELL_SIZE = 6;

export function createPresence(): Presence {
  return { position: vec3(), move: vec3(), height: 0, reach: 0 };
}

export function createCrowd(): Crowd {
  const none = new Int32Array();
  return {
    heads: none,
    entries: none,
    entryEnd: 0,
    circles: new Float64Array(),
    cellsPerMetre: 1,
    isActive: false,
    near: [],
  };
}

function isSolid({ settings, state }: Character): boolean {
  return settings.blocksCharacters && state.hold !== "unplaced";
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
  move.x = (follows ? x * speed : velocity.x) * seconds;
  move.y = (input.jump && state.support === "ground" ? settings.jumpSpeed : velocity.y) * seconds;
  move.z = (follows ? z * speed : velocity.z) * seconds;
  presence.reach = settings.radius + MIN_REACH + REACH_MARGIN * Math.sqrt(move.x * move.x + move.z * move.z);
}

/** The cells that `coverCells` found. */
const cells = { minX: 0, minZ: 0, maxX: 0, maxZ: 0 };

function coverCells({ cellsPerMetre }: Crowd, { position, reach }: { position: Vec3; reach: number }): void {
  const half = Math.min(reach * cellsPerMetre, MAX_CELLS / 2);
  cells.minX = Math.floor(position.x * cellsPerMetre - half) | 0;
  cells.maxX = Math.floor(position.x * cellsPerMetre + half) | 0;
  cells.minZ = Math.floor(position.z * cellsPerMetre - half) | 0;
  cells.maxZ = Math.floor(position.z * cellsPerMetre + half) | 0;
}

function bucketOf({ heads }: Crowd, x: number, z: number): number {
  return (x + Math.imul(z, 0x9e37_79b1)) & (heads.length - 1);
}

function insert(crowd: Crowd, index: number): void {
  for (let z = cells.minZ; z <= cells.maxZ; z++) {
    for (let x = cells.minX; x <= cells.maxX; x++) {
      if (crowd.entryEnd === crowd.entries.length) {
        const entries = new Int32Array(2 * crowd.entryEnd + 64);
        entries.set(crowd.entries);
        crowd.entries = entries;
      }
      const bucket = bucketOf(crowd, x, z);
      crowd.entries[crowd.entryEnd] = index;
      crowd.entries[crowd.entryEnd + 1] = crowd.heads[bucket];
      crowd.heads[bucket] = crowd.entryEnd;
      crowd.entryEnd += 2;
    }
  }
}

/** Records where everyone is, before a tick. */
export function gatherCrowd(crowd: Crowd, characters: readonly Character[], tickRate: number): void {
  let count = 0;
  let reaches = 0;
  for (let i = 0; i < characters.length; i++) {
    if (!isSolid(characters[i])) continue;
    publish(characters[i], tickRate);
    reaches += characters[i].presence.reach;
    count++;
  }
  crowd.isActive = count > 1;
  if (!crowd.isActive) return;

  const buckets = 1 << (34 - Math.clz32(count));
  if (crowd.heads.length < buckets || crowd.heads.length > 4 * buckets) crowd.heads = new Int32Array(buckets);
  if (crowd.circles.length < CIRCLE * characters.length)
    crowd.circles = new Float64Array(2 * CIRCLE * characters.length);
  crowd.heads.fill(-1);
  crowd.entryEnd = 0;
  crowd.cellsPerMetre = count / (CELL_SIZE * reaches);
  for (let i = 0; i < characters.length; i++) {
    if (!isSolid(characters[i])) continue;
    const { presence } = characters[i];
    crowd.circles[CIRCLE * i] = presence.position.x;
    crowd.circles[CIRCLE * i + 1] = presence.position.z;
    crowd.circles[CIRCLE * i + 2] = presence.reach;
    coverCells(crowd, presence);
    insert(crowd, i);
  }
}

/** Puts a character among the first `count` of `near`, in id order and once only. Returns the new count. */
function addInOrder(near: Character[], count: number, other: Character): number {
  let at = count;
  while (at > 0 && near[at - 1].id > other.id) at--;
  if (at > 0 && near[at - 1] === other) return count;
  for (let i = count; i > at; i--) near[i] = near[i - 1];
  near[at] = other;
  return count + 1;
}

/** Fills `crowd.near` with the characters that this one may meet within `area`, and returns how many. */
export function findNeighbours(
  crowd: Crowd,
  characters: readonly Character[],
  character: Character,
  area: { position: Vec3; reach: number },
): number {
  const { heads, entries, circles, near } = crowd;
  const { position, reach } = area;
  const { layers, collidesWith } = character.settings;
  let count = 0;
  coverCells(crowd, area);

  for (let z = cells.minZ; z <= cells.maxZ; z++) {
    for (let x = cells.minX; x <= cells.maxX; x++) {
      for (let entry = heads[bucketOf(crowd, x, z)]; entry >= 0; entry = entries[entry + 1]) {
        const at = CIRCLE * entries[entry];
        const dx = circles[at] - position.x;
        const dz = circles[at + 1] - position.z;
        const range = reach + circles[at + 2];
        if (dx * dx + dz * dz > range * range) continue;
        const other = characters[entries[entry]];
        if (other === character || !(other.settings.layers & collidesWith) || !(other.settings.collidesWith & layers))
          continue;
        count = addInOrder(near, count, other);
      }
    }
  }
  return count;
}
