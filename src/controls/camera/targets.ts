// Whom a lock-on camera watches: the game's own target, or one that it finds among the world's characters.
import { wrapAngle } from "../../base/trig.ts";
import { addScaled, copyVec3, distance, lengthOf, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { findYawTowards } from "../../character/facing.ts";
import { rideTogether } from "../../character/mounts/saddle.ts";
import { type Character, castRay, findCharacter } from "../../index.ts";
import type { Controls } from "../controls.ts";
import { damp } from "./framing.ts";

/** A character, or a point in world space that is read afresh in each frame. */
export type Target = Character | Readonly<Vec3>;

export interface Search {
  /** The target, if it was found here. Only then may it be given up for another. */
  found: Character | null;
  /** Seconds for which it has been out of sight. */
  unseen: number;
  /** Radians that the player has lately tried to turn, positive as yaw is. */
  flick: number;
  /** Seconds until a flick counts again. */
  rest: number;
  /** The target has been updated since the camera last moved. */
  isFresh: boolean;
}

/** The share of a character's height at which it is watched and aimed at. */
const CHEST = 0.7;
/** Radians to either side of the view within which a target is looked for. */
const MAX_BEARING = Math.PI / 2;
/** How many radians from the middle of the view count as much against a target as being at the end of the range. */
const RANGE_COST = 0.5;
/** A target is kept to this many times the range, so that one at the edge does not come and go. */
const KEPT_RANGE = 1.25;
/** Seconds out of sight after which a target is given up. */
const MAX_UNSEEN = 1.5;
/** A look of this many radians, forgotten at this rate per second, moves on to the next target, once in these seconds. */
const FLICK = { radians: 0.25, rate: 4, rest: 0.4 };

const head = /* @__PURE__ */ vec3();
const way = /* @__PURE__ */ vec3();

export function createSearch(): Search {
  return { found: null, unseen: 0, flick: 0, rest: 0, isFresh: false };
}

export function isCharacter(target: Target): target is Character {
  return "state" in target;
}

/** The point that a character sees and aims from. */
export function findHead(out: Vec3, { state, settings }: Character): Vec3 {
  return addScaled(out, state.position, state.up, state.height - settings.radius);
}

/** The point of a target that is watched. For a character, `feet` may be where it is drawn. */
export function findMark(out: Vec3, target: Target, feet?: Readonly<Vec3>): Vec3 {
  if (!isCharacter(target)) return copyVec3(out, target);
  const { position, up, height } = target.state;
  return addScaled(out, feet ?? position, up, height * CHEST);
}

/** From a character's head to a target. */
export function findWayTo(out: Vec3, character: Character, target: Target): Vec3 {
  return subtractVec3(out, findMark(out, target), findHead(head, character));
}

/** The target, if the camera is locked on to one. */
export function getLocked({ perspective, target, character }: Controls): Target | null {
  return perspective === "lockOn" && target !== character ? target : null;
}

function isInSight({ world, character }: Controls, other: Character): boolean {
  const maxDistance = lengthOf(findWayTo(way, character, other));
  return maxDistance === 0 || !castRay(world, head, way, { maxDistance, layers: character.settings.collidesWith });
}

function isFit({ world, character, canLockOn }: Controls, other: Character): boolean {
  const isOwn = other === character || rideTogether(world, character, other);
  return !isOwn && other.state.hold !== "unplaced" && (canLockOn?.(other) ?? true);
}

/** The character in sight that is nearest to the middle of the view. With a `side` of 1 or -1, it is another on that side. */
function findBest(controls: Controls, side: number): Character | null {
  const { world, character, target, lockRange, yaw } = controls;
  let best: Character | null = null;
  let least = Infinity;
  for (const other of world.characters) {
    const metres = distance(other.state.position, character.state.position);
    if (metres > lockRange || other === target) continue;
    const bearing = wrapAngle(findYawTowards(character, findWayTo(way, character, other)) - yaw);
    const cost = Math.abs(bearing) + (RANGE_COST * metres) / lockRange;
    if (Math.abs(bearing) > MAX_BEARING || bearing * side < 0 || !(cost < least)) continue;
    if (!isFit(controls, other) || !isInSight(controls, other)) continue;
    best = other;
    least = cost;
  }
  return best;
}

function isWorthKeeping(controls: Controls, found: Character, seconds: number): boolean {
  const { search, character, lockRange, perspective } = controls;
  search.unseen = isInSight(controls, found) ? 0 : search.unseen + seconds;
  const isNear = distance(found.state.position, character.state.position) <= lockRange * KEPT_RANGE;
  return perspective === "lockOn" && isNear && search.unseen <= MAX_UNSEEN && isFit(controls, found);
}

function choose(controls: Controls, found: Character | null): void {
  if (!found) return;
  controls.target = found;
  Object.assign(controls.search, { found, unseen: 0, flick: 0, rest: FLICK.rest });
}

/** Gives up a target that is lost, finds one if there is none, and moves on when the player tries to `turn` away. */
export function updateTarget(controls: Controls, turn: number, seconds: number): void {
  const { world, target, search } = controls;
  search.isFresh = true;
  const isGone = target && isCharacter(target) && findCharacter(world, target.id) !== target;
  if (isGone || (search.found && search.found === target && !isWorthKeeping(controls, search.found, seconds))) {
    controls.target = null;
  }
  if (search.found !== controls.target) search.found = null;
  if (controls.perspective !== "lockOn") return;
  if (!controls.target) choose(controls, findBest(controls, 0));
  search.rest -= seconds;
  search.flick = search.rest > 0 ? 0 : damp(search.flick, 0, FLICK.rate, seconds) + turn;
  if (search.found && Math.abs(search.flick) > FLICK.radians) {
    choose(controls, findBest(controls, Math.sign(search.flick)));
  }
}
