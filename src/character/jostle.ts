// Characters against characters. Each pair shares the gap between them across one plane, and both keep to their
// own side, so they cannot overlap whatever the order of stepping.
import { cos, sin } from "../math/trig.ts";
import { copyVec3, dot, type Vec3, vec3 } from "../math/vector.ts";
import { body, SKIN } from "./body.ts";
import type { Character } from "./character.ts";
import { findNeighbours } from "./neighbours.ts";
import type { Stage } from "./stage.ts";

/** Metres per second at which overlapping bodies part, and at which one slips off another's head. */
const PARTING_SPEED = 3;
/** The share of their overlap per second by which each of a soft pair gives way. */
const SOFT_RATE = 6;
const MIN_OVERLAP = 2 * SKIN;
/** Metres of expected approach that everyone is granted, so that two at rest share the gap evenly. */
const MIN_APPROACH = 1e-4;
const GOLDEN_ANGLE = 2.399963229728653;

const area = { position: vec3(), reach: 0 };
/** From the other's axis to this one's. `away` is the horizontal direction, even when one is straight above. */
const pair = { normal: vec3(), away: vec3(), gap: 0 };
const push = vec3();

function measurePair(character: Character, other: Character): void {
  const {
    presence: mine,
    settings: { radius },
  } = character;
  const theirs = other.presence;
  const otherRadius = other.settings.radius;
  const x = mine.position.x - theirs.position.x;
  const z = mine.position.z - theirs.position.z;
  const above = mine.position.y + radius - (theirs.position.y + theirs.height - otherRadius);
  const below = theirs.position.y + otherRadius - (mine.position.y + mine.height - radius);
  const y = above > 0 ? above : below > 0 ? -below : 0;
  const across = Math.sqrt(x * x + z * z);
  const distance = Math.sqrt(x * x + y * y + z * z);
  const { normal, away } = pair;
  if (across > SKIN) {
    away.x = x / across;
    away.z = z / across;
  } else {
    // In one spot: the ids pick a bearing that both agree on.
    const bearing = GOLDEN_ANGLE * (character.id + other.id) + (character.id < other.id ? Math.PI : 0);
    away.x = sin(bearing);
    away.z = cos(bearing);
  }
  normal.x = distance > SKIN ? x / distance : away.x;
  normal.y = distance > SKIN ? y / distance : 0;
  normal.z = distance > SKIN ? z / distance : away.z;
  pair.gap = distance - radius - otherRadius - SKIN;
}

/** Whether the move could bring the two together. A body that only passes by must not be deflected. */
function mayMeet(character: Character, other: Character, move: Vec3): boolean {
  const from = character.presence.position;
  const { position, reach, move: theirs } = other.presence;
  const x = position.x - from.x;
  const z = position.z - from.z;
  const square = move.x * move.x + move.z * move.z;
  const along = square > 0 ? Math.max(0, Math.min((x * move.x + z * move.z) / square, 1)) : 0;
  const missX = x - move.x * along;
  const missZ = z - move.z * along;
  const range = reach + character.settings.radius + PARTING_SPEED * body.seconds;
  const isLevel = pair.normal.y === 0 || pair.gap < Math.abs(move.y) + Math.abs(theirs.y) + 2 * range;
  return isLevel && missX * missX + missZ * missZ < range * range;
}

function addFence(character: Character, other: Character): void {
  const { fences, centre } = body;
  const { normal, gap } = pair;
  const mine = Math.max(MIN_APPROACH, -dot(character.presence.move, normal));
  const theirs = Math.max(MIN_APPROACH, dot(other.presence.move, normal));
  const allowed = Math.max(0, gap) * (other.state.hold === "free" ? mine / (mine + theirs) : 1);
  const fence = fences.items[fences.count++];
  const { radius } = character.settings;
  copyVec3(fence.normal, normal);
  fence.offset = dot(normal, centre) - allowed;
  fence.point.x = centre.x - normal.x * (radius + gap);
  fence.point.y = centre.y - normal.y * (radius + gap) + (normal.y > 0 ? 0 : normal.y < 0 ? body.span : body.span / 2);
  fence.point.z = centre.z - normal.z * (radius + gap);
  fence.mesh = 0;
  fence.character = other.id;
  fence.triangle = other.settings.canBeStoodOn ? 1 : 0;
}

/**
 * Fences the body off from its neighbours and adds their pushes to `move`. Walls then have the last word, so nobody
 * is pushed through one. Returns whether anyone touches it.
 */
export function jostle(stage: Stage, character: Character, move: Vec3): boolean {
  const { crowd, characters } = stage;
  const { seconds, fences } = body;
  const most = PARTING_SPEED * seconds;
  copyVec3(area.position, character.presence.position);
  area.reach = character.settings.radius + Math.sqrt(move.x * move.x + move.z * move.z) + most;
  const count = findNeighbours(crowd, characters, character, area);
  let isTouched = false;
  push.x = 0;
  push.z = 0;

  for (let i = 0; i < count; i++) {
    const other = crowd.near[i];
    measurePair(character, other);
    const isSoft = character.settings.pushesSoftly || other.settings.pushesSoftly;
    const overlap = -pair.gap;
    const isOnHead = !isSoft && pair.normal.y > 0 && pair.gap < most;
    let shove = overlap <= MIN_OVERLAP ? 0 : overlap * (isSoft ? Math.min(0.5, SOFT_RATE * seconds) : 0.5);
    if (!isSoft)
      shove =
        isOnHead && !other.settings.canBeStoodOn && pair.normal.y >= body.walkableY ? most : Math.min(shove, most);
    push.x += pair.away.x * shove;
    push.z += pair.away.z * shove;
    isTouched ||= shove > 0 || isOnHead;
    if (!isSoft && fences.count < fences.items.length && mayMeet(character, other, move)) addFence(character, other);
  }

  // A heap of bodies must not add up to a catapult.
  const size = Math.sqrt(push.x * push.x + push.z * push.z);
  const scale = size > 2 * most ? (2 * most) / size : 1;
  move.x += push.x * scale;
  move.z += push.z * scale;
  return isTouched;
}

/** Whether anyone overlaps a character that is at rest. */
export function isCrowded({ crowd, characters }: Stage, character: Character): boolean {
  for (let i = 0, count = findNeighbours(crowd, characters, character, character.presence); i < count; i++) {
    measurePair(character, crowd.near[i]);
    if (-pair.gap > MIN_OVERLAP || pair.normal.y > 0) return true;
  }
  return false;
}
