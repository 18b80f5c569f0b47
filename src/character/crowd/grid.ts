// The broad phase for characters: a hash grid of where everyone stood at the start of the tick.

import {
  type Area,
  clearCircles,
  createHashGrid,
  fileCircles,
  findCircles,
  type HashGrid,
  omitCircle,
  placeCircle,
} from "../../base/hash-grid.ts";
import { copyUp, isSameUp } from "../../base/up.ts";
import { addVec3, copyVec3, lengthOf, type Vec3, vec3, zeroVec3 } from "../../base/vector.ts";
import { sortById } from "../../collision/box-index.ts";
import type { Character } from "../character.ts";
import { fromOwnFrame, toOwnFrame } from "../frame.ts";
import { isCarried } from "../phases/carrier.ts";
import type { Stage } from "../stage.ts";

/** What other characters see of one, fixed before anyone moves, so that the order of stepping does not matter. */
export interface Presence {
  /** The soles of the feet. */
  readonly position: Vec3;
  readonly up: Vec3;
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
  /** Its soles in the grid's frame, and the metres by which its head is to one side of them there. */
  readonly plan: Vec3;
  lean: number;
}

export interface CharacterGrid {
  /** By index in the list of characters. */
  readonly circles: HashGrid;
  /** False when nobody can touch anybody, so the grid was not filled. */
  isActive: boolean;
  /** The most metres by which the soles of two who may meet in this tick differ in height. */
  rise: number;
  /** The result of `findNeighbours`, in id order. */
  readonly near: Character[];
}

type Search = Required<Omit<Area, "position">>;

/** Features and pushes can move a body further than expected; this much further is allowed for. */
const REACH_MARGIN = 1.5;
const MIN_REACH = 0.02;
/** Metres of one tick's move that others allow for. More would make one fast body widen everyone's search. */
const MAX_MOVE_REACH = 6;
/** The side of a cell, in mean reaches. */
const CELL_SIZE = 4;
/** So many bodies within one cell's side are a heap. About fifty would fit. */
const HEAP = 192;
/** Steps of it, round a shorter list, come to each place once and in no order. */
const PRIME = 10_000_019;

const area = { position: vec3(), reach: 0, rise: 0 };
const own = vec3();
const ownVelocity = vec3();

export function createPresence(): Presence {
  return {
    position: vec3(),
    up: vec3(),
    move: vec3(),
    height: 0,
    groundCharacter: 0,
    velocity: vec3(),
    teleports: 0,
    isCrushed: false,
    reach: 0,
    plan: vec3(),
    lean: 0,
  };
}

export function createCharacterGrid(): CharacterGrid {
  return { circles: createHashGrid(), isActive: false, rise: 0, near: [] };
}

function isSolid({ settings, state }: Character): boolean {
  return settings.blocksCharacters && state.hold !== "unplaced";
}

export function findWorldVelocity(out: Vec3, state: Character["state"]): void {
  const { hold, velocity, groundVelocity } = state;
  if (hold === "frozen") zeroVec3(out);
  else if (isCarried(state) || hold === "attached") addVec3(out, velocity, groundVelocity);
  else copyVec3(out, velocity);
}

/** Fills a character's presence. Its move is a guess: by its input or its velocity, whichever is faster. */
function writePresence(character: Character, tickRate: number): void {
  const { presence, state, input, settings } = character;
  const { move } = presence;
  const isUpright = state.up.y === 1;
  const velocity = isUpright ? state.velocity : toOwnFrame(ownVelocity, state.velocity, character);
  const { x, z } = isUpright ? input.move : toOwnFrame(own, input.move, character);
  const seconds = state.hold === "free" ? 1 / tickRate : 0;
  const square = x * x + z * z;
  const speed = square > 1 ? settings.speed / Math.sqrt(square) : settings.speed;
  const goesByInput = square * speed * speed > velocity.x * velocity.x + velocity.z * velocity.z;
  copyVec3(presence.position, state.position);
  copyUp(presence.up, state.up);
  presence.height = state.height;
  presence.groundCharacter = state.groundCharacter;
  presence.teleports = state.teleports;
  presence.isCrushed = false;
  if (settings.canBeStoodOn) findWorldVelocity(presence.velocity, state);
  move.x = (goesByInput ? x * speed : velocity.x) * seconds;
  move.y = (input.jump && state.support === "ground" ? settings.jumpSpeed : velocity.y) * seconds;
  move.z = (goesByInput ? z * speed : velocity.z) * seconds;
  presence.reach =
    settings.radius + MIN_REACH + Math.min(MAX_MOVE_REACH, REACH_MARGIN * Math.sqrt(move.x * move.x + move.z * move.z));
  if (!isUpright) fromOwnFrame(move, move, character);
}

/** Sets `area` to the circle that holds a character in the frame of `first`. A body that leans there needs a wider one. */
function layOut({ presence, state }: Character, first: Character): Area {
  presence.lean = 0;
  if (!isSameUp(state.up, first.state.up)) {
    const { x, z } = toOwnFrame(own, state.up, first);
    presence.lean = Math.sqrt(x * x + z * z) * (state.height + lengthOf(presence.move));
  }
  area.position = toOwnFrame(presence.plan, state.position, first);
  area.reach = presence.reach + presence.lean;
  return area;
}

/** Records where everyone is, before a tick. */
export function fillGrid(grid: CharacterGrid, characters: readonly Character[], tickRate: number): void {
  const { circles } = grid;
  let count = 0;
  let reaches = 0;
  let first: Character | undefined;
  clearCircles(circles, characters.length);
  grid.rise = 0;
  // Characters are read once: a large crowd does not fit in the processor's cache.
  for (let i = 0; i < characters.length; i++) {
    const character = characters[i];
    if (isSolid(character)) {
      writePresence(character, tickRate);
      first ??= character;
      placeCircle(circles, i, layOut(character, first));
      reaches += area.reach;
      grid.rise = Math.max(grid.rise, 2 * (character.state.height + lengthOf(character.presence.move)));
      count++;
    } else omitCircle(circles, i);
  }
  grid.isActive = count > 1;
  if (!grid.isActive) return;
  circles.cellsPerMetre = Math.min(count / reaches, CELL_SIZE / circles.widest) / CELL_SIZE;
  fileCircles(circles);
}

/** Whether each is on a layer that the other collides with. */
export function collideByLayers({ settings: a }: Character, { settings: b }: Character): boolean {
  return (a.layers & b.collidesWith) !== 0 && (b.layers & a.collidesWith) !== 0;
}

/**
 * Fills `grid.near` with the characters that may come within `reach` metres of this one's axis, and returns how many.
 * `rise` is the metres by which it may go up or down, which a feature can make far more than its presence expects.
 */
export function findNeighbours(stage: Stage, character: Character, { reach, rise }: Search): number {
  const { grid, characters } = stage;
  const { circles, near } = grid;
  area.position = character.presence.plan;
  area.reach = reach + character.presence.lean;
  area.rise = grid.rise + rise;
  const total = findCircles(circles, area);
  // In a heap everyone is in everyone else. A fair sample parts them as well as all would, and its cost is bounded.
  const span = (reach + circles.widest) * circles.cellsPerMetre;
  let count = 0;
  for (let i = 0, at = character.id; i < total && count < HEAP * span * span; i++) {
    at = (at + PRIME) % total;
    const other = characters[circles.found[at]];
    if (other.presence.groundCharacter > 0 && stage.conditions?.isRiding(stage, other, character)) continue;
    if (other !== character && collideByLayers(character, other)) near[count++] = other;
  }
  sortById(near, count);
  return count;
}

/** Those who may touch a character where it stands, or were its head to rise by `rise` metres. */
export function listNeighbours(stage: Stage, character: Character, rise = 0): Character[] {
  return stage.grid.near.slice(0, findNeighbours(stage, character, { reach: character.settings.radius, rise }));
}
