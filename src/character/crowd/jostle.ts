// Characters against characters. Each pair shares the gap between them across one plane, and both keep to their
// own side of that fence, so they cannot overlap whatever the order of stepping.

import { cos, sin } from "../../base/trig.ts";
import { copyVec3, lengthOf, type Vec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../character.ts";
import { fromOwnFrame, toOwnFrame } from "../frame.ts";
import { canRise } from "../phases/growth.ts";
import { MAX_SPEED } from "../settings.ts";
import { SKIN } from "../solver/body.ts";
import type { Solver } from "../solver/solver.ts";
import type { Stage } from "../stage.ts";
import { findNeighbours } from "./grid.ts";
import { GOLDEN_ANGLE, measurePair, type Pair } from "./pair.ts";

/** Metres per second at which overlapping bodies part, and at which one slips off another's head. */
const PARTING_SPEED = 3;
/** The share of their overlap per second by which each of a soft pair gives way. */
const SOFT_RATE = 6;
const MIN_OVERLAP = 2 * SKIN;
/** Metres of expected approach that everyone is granted, so that two at rest share the gap evenly. */
const MIN_APPROACH = 1e-4;
/** Metres of cancelled push from which a body edges out of line, and the share of them by which it does. */
const MIN_SQUEEZE = 0.01;
const BUCKLING = 0.25;

const DOWN = vec3(0, -1, 0);

const area = { reach: 0, rise: 0 };
const carried = { position: vec3(), up: vec3(), height: 0 };
/** The moves that are expected of the body and of a neighbour, in the body's frame. */
const ownMove = vec3();
const otherMove = vec3();
/** The sum of the pushes on the body, their number, their total length, and the most that the sum may be, in metres. */
const push = { x: 0, z: 0, count: 0, total: 0, most: 0 };

/** The one that it stands on has moved already, and has taken it along. */
function measureOnHead({ body }: Solver, character: Character, below: Character): Pair {
  copyVec3(carried.position, body.centre).y -= character.settings.radius;
  fromOwnFrame(carried.position, carried.position, character);
  carried.height = character.state.height;
  return measurePair(character, below, carried, below.state);
}

/** Whether the move could bring the two together. A body that only passes by must not be deflected. */
function mayMeet({ body }: Solver, character: Character, other: Character, pair: Pair, move: Vec3): boolean {
  const { x, z } = pair.offset;
  const square = move.x * move.x + move.z * move.z;
  const along = square > 0 ? Math.max(0, Math.min((x * move.x + z * move.z) / square, 1)) : 0;
  const missX = x - move.x * along;
  const missZ = z - move.z * along;
  const range = other.presence.reach + character.settings.radius + PARTING_SPEED * body.seconds;
  const isLevel = pair.normal.y === 0 || pair.gap < Math.abs(move.y) + Math.abs(otherMove.y) + 2 * range;
  return isLevel && missX * missX + missZ * missZ < range * range;
}

/** Adds the plane that leaves the body its share of the gap. They share it by how fast each is expected to close it. */
function addFence({ body }: Solver, character: Character, other: Character, pair: Pair): void {
  const { fences, centre } = body;
  const { normal, gap } = pair;
  const { x, y, z } = normal;
  const a = toOwnFrame(ownMove, character.presence.move, character);
  const b = otherMove;
  const mine = Math.max(MIN_APPROACH, -(x * a.x + y * a.y + z * a.z));
  const theirs = Math.max(MIN_APPROACH, x * b.x + y * b.y + z * b.z);
  const allowed = Math.max(0, gap) * (other.state.hold === "free" ? mine / (mine + theirs) : 1);
  const fence = fences.items[fences.count++];
  const { radius } = character.settings;
  copyVec3(fence.normal, normal);
  fence.offset = x * centre.x + y * centre.y + z * centre.z - allowed;
  fence.point.x = centre.x - normal.x * (radius + gap);
  fence.point.y = centre.y - normal.y * (radius + gap) + (normal.y > 0 ? 0 : normal.y < 0 ? body.span : body.span / 2);
  fence.point.z = centre.z - normal.z * (radius + gap);
  fence.mesh = 0;
  fence.character = other.id;
  fence.triangle = 0;
  fence.isStandable = other.settings.canBeStoodOn;
}

/** Adds to `push` what parts the body from a neighbour. Returns whether they touch. */
function partFrom({ body }: Solver, other: Character, pair: Pair, isSoft: boolean, move: Vec3): boolean {
  const { normal, away, gap } = pair;
  const slip = PARTING_SPEED * body.seconds;
  const isOnHead = !isSoft && normal.y > 0 && gap < slip;
  const slipsOff = isOnHead && !other.settings.canBeStoodOn && normal.y >= body.walkableY;
  if (-gap <= MIN_OVERLAP && !slipsOff) return isOnHead;

  const share = isSoft ? Math.min(0.5, SOFT_RATE * body.seconds) : other.state.hold === "free" ? 0.5 : 1;
  const shove = slipsOff ? slip : -gap * share;
  push.x += away.x * shove;
  push.z += away.z * shove;
  push.count++;
  push.total += shove;
  // Walking at each other must not cancel the push, or the two would never part.
  const into = isSoft ? 0 : Math.min(0, move.x * away.x + move.z * away.z);
  move.x -= away.x * into;
  move.z -= away.z * into;
  return true;
}

/** Pushes from both sides cancel, so a straight row would stay squeezed. Each body edges out on a bearing of its own. */
function buckle(stage: Stage, { id }: Character): void {
  const { body } = stage.solver;
  const squeeze = push.total - Math.sqrt(push.x * push.x + push.z * push.z);
  if (squeeze < MIN_SQUEEZE) return;
  // The bearing goes round once a second, since a fixed one may point into a wall.
  const bearing = GOLDEN_ANGLE * id + 2 * Math.PI * stage.scene.tick * body.seconds;
  push.x += sin(bearing) * squeeze * BUCKLING;
  push.z += cos(bearing) * squeeze * BUCKLING;
}

/** Adds the pushes to `move`. They may lean on a bystander, or a row of bodies could never be shoved along. */
function applyPush({ body }: Solver, move: Vec3, isSoft: boolean): void {
  const { fences } = body;
  const own = Math.sqrt(move.x * move.x + move.z * move.z);
  // A heap of bodies must not add up to a catapult, nor overshoot and tremble.
  const size = Math.sqrt(push.x * push.x + push.z * push.z);
  const scale = Math.min(1, 2 / push.count, push.most / size);
  move.x += push.x * scale;
  move.z += push.z * scale;
  // A soft push turns a runner aside or holds it back, but never flings it on.
  const most = Math.max(own, size * scale);
  const length = Math.sqrt(move.x * move.x + move.z * move.z);
  if (isSoft && length > most) {
    move.x *= most / length;
    move.z *= most / length;
  }
  for (let i = 0; i < fences.count; i++) {
    const fence = fences.items[i];
    fence.offset += Math.min(0, push.x * fence.normal.x + push.z * fence.normal.z) * scale;
  }
}

/**
 * Fences the body off from its neighbours and adds their pushes to `move`. Walls then have the last word, so nobody
 * is pushed through one. Returns whether anyone touches it.
 */
export function jostle(stage: Stage, character: Character, move: Vec3): boolean {
  const { solver } = stage;
  const { body, ride } = solver;
  const { grid } = stage;
  const { fences } = body;
  push.x = 0;
  push.z = 0;
  push.count = 0;
  push.total = 0;
  // Those whom a mesh drives together must part as fast as it moves.
  push.most = PARTING_SPEED * body.seconds + ride.travel;
  area.reach =
    character.settings.radius +
    Math.min(Math.sqrt(move.x * move.x + move.z * move.z) + push.most, MAX_SPEED * body.seconds);
  area.rise = lengthOf(move);
  const canLift = !character.settings.canBeStoodOn || move.y <= 0 || canRise(stage, character, move.y, body.seconds);
  let isTouched = false;

  for (let i = 0, count = findNeighbours(stage, character, area); i < count; i++) {
    const other = grid.near[i];
    const isSoft = character.settings.pushesSoftly || other.settings.pushesSoftly;
    const isUnderfoot = other.id === character.presence.groundCharacter;
    const pair = isUnderfoot ? measureOnHead(solver, character, other) : measurePair(character, other);
    if (partFrom(solver, other, pair, isSoft, move)) isTouched = true;
    if (isSoft || fences.count === fences.items.length) continue;
    if (other.presence.groundCharacter === character.id) {
      // A rider goes along, so it is in the way only if it has no room to rise.
      if (canLift) continue;
      copyVec3(pair.normal, DOWN);
    }
    toOwnFrame(otherMove, other.presence.move, character);
    if (isUnderfoot || mayMeet(solver, character, other, pair, move)) addFence(solver, character, other, pair);
  }
  if (push.count > 1) buckle(stage, character);
  if (push.count > 0) applyPush(solver, move, character.settings.pushesSoftly);
  return isTouched;
}

/** Whether anyone overlaps a character that is at rest, or may be right under it. */
export function isCrowded(stage: Stage, character: Character): boolean {
  const { grid, tickRate } = stage;
  if (!grid.isActive || !character.settings.blocksCharacters) return false;
  area.reach = character.settings.radius + PARTING_SPEED / tickRate;
  area.rise = 0;
  for (let i = 0, count = findNeighbours(stage, character, area); i < count; i++) {
    const pair = measurePair(character, grid.near[i]);
    if (-pair.gap > MIN_OVERLAP || (pair.normal.y > 0 && pair.gap < PARTING_SPEED / tickRate)) return true;
  }
  return false;
}
