// Decides which entries a snapshot has room for. The nearest go every time, and the rest take turns.
import { clamp } from "../../base/vector.ts";

/** One thing's bid for room in a peer's snapshots. It lasts from one snapshot to the next. */
export interface Claim {
  /** Metres from the peer's character. */
  distance: number;
  /** Bytes. Until `write` has run, it is what the entry took last time. */
  size: number;
  /** Where its entry starts in the host's `entries`. */
  start: number;
  /** The client may not know the thing yet, so the entry is a long one that will not come again. */
  isIntroduction: boolean;
  /** The last snapshot that had it, or the one before it was first offered. */
  sentAt: number;
  /** The last tick at which it can be sent before the client runs out of what to show, or Infinity. */
  dueAt: number;
  /** The newest snapshot with it that the client has confirmed. */
  heard: number;
  offeredAt: number;
  urgency: number;
  /** Writes an entry that is too dear to write before it has a chance. */
  readonly write: (() => void) | null;
}

/** How often entries get a turn: every snapshot out to `near` metres, and ever less often from there to `far`. */
export interface Pace {
  near: number;
  far: number;
  /** The snapshots that one at `far` or beyond sits out between turns. */
  rest: number;
}

/** One snapshot, while it is being filled. */
export interface Allotment {
  readonly tick: number;
  readonly interval: number;
  /** The newest snapshot that the client has confirmed. */
  readonly confirmed: number;
  /** The bytes that one more message would add. */
  readonly extension: number;
  /** The bytes that are left. */
  room: number;
  readonly chosen: Claim[];
}

/** Shares of the room: for the nearest, for introductions, and the least that is worth filling. */
const NEAR_SHARE = 3 / 10;
const INTRODUCTION_SHARE = 1 / 3;
const MIN_SHARE = 1 / 4;
/** Turns get rarer over as many entries as would take this share. On a steeper ramp, one who comes near arrives late. */
const RAMP_SHARE = 6 / 5;
/** Entries that are found too long before a snapshot counts as full. */
const MAX_MISFITS = 4;
/** The turns by which an entry moves up the queue when its last was lost, or the next snapshot would be too late. */
const LAST_CHANCE = 1;
const PACE_ITERATIONS = 3;
/** Metres within which one newcomer is as near as another. */
const ARMS_LENGTH = 2;

export function createClaim(heard: number, sentAt: number, write: Claim["write"] = null): Claim {
  return {
    distance: 0,
    size: 0,
    start: 0,
    isIntroduction: false,
    sentAt,
    dueAt: Infinity,
    heard,
    offeredAt: -1,
    urgency: 0,
    write,
  };
}

/** Snapshots from one turn to the next, for something at a distance. */
export function findPeriod({ near, far, rest }: Pace, distance: number): number {
  if (distance <= near) return 1;
  return 1 + rest * (far > near ? clamp((distance - near) / (far - near), 0, 1) : 1);
}

/** How many of the first claims fit in `room`. */
function countFitting(claims: readonly Claim[], room: number): number {
  let count = 0;
  for (let left = room; count < claims.length && claims[count].size <= left; count++) left -= claims[count].size;
  return count;
}

/** Sets the pace at which the claims, which are nearest first, just fill the room. Returns how many go every time. */
function setPace(pace: Pace, claims: readonly Claim[], room: number): number {
  if (countFitting(claims, room) === claims.length) {
    Object.assign(pace, { near: Infinity, far: Infinity, rest: 0 });
    return claims.length;
  }
  const nearCount = countFitting(claims, NEAR_SHARE * room);
  pace.near = claims[nearCount].distance;
  pace.far = claims[Math.min(countFitting(claims, (NEAR_SHARE + RAMP_SHARE) * room), claims.length - 1)].distance;
  pace.rest ||= 1;
  for (let round = 0; round < PACE_ITERATIONS; round++) {
    let demand = 0;
    for (let i = nearCount; i < claims.length; i++) demand += claims[i].size / findPeriod(pace, claims[i].distance);
    pace.rest = clamp(((1 + pace.rest) * demand) / ((1 - NEAR_SHARE) * room) - 1, 0, claims.length);
  }
  return nearCount;
}

function choose(allotment: Allotment, claim: Claim): void {
  claim.sentAt = allotment.tick;
  allotment.room -= claim.size;
  allotment.chosen.push(claim);
}

/** Takes claims in order for as long as they leave `spared` bytes. */
function fill(allotment: Allotment, claims: readonly Claim[], spared = 0): void {
  for (let i = 0, misfits = 0; i < claims.length && misfits < MAX_MISFITS; i++) {
    const claim = claims[i];
    if (claim.sentAt === allotment.tick) continue;
    claim.write?.();
    if (claim.size <= allotment.room - spared) choose(allotment, claim);
    else misfits++;
  }
}

function findMostUrgent(claims: readonly Claim[]): Claim | undefined {
  return claims.length > 0 ? claims.reduce((most, it) => (it.urgency > most.urgency ? it : most)) : undefined;
}

/** What must go may leave too little for the rest, who then get another message. */
function extend(allotment: Allotment): void {
  while (allotment.room < MIN_SHARE * allotment.extension) allotment.room += allotment.extension;
}

/** Takes a claim whatever its size, or a long entry would never have its turn. */
function insist(allotment: Allotment, claim: Claim | undefined): void {
  if (!claim || claim.sentAt === allotment.tick) return;
  claim.write?.();
  choose(allotment, claim);
  extend(allotment);
}

const byUrgency = (a: Claim, b: Claim): number => b.urgency - a.urgency;

function introduce(allotment: Allotment, claims: Claim[]): void {
  const { tick, confirmed, room } = allotment;
  for (const claim of claims) {
    // One that is on its way is repeated only if nobody else is waiting.
    const isUnderWay = claim.size > 0 && claim.sentAt > confirmed;
    claim.urgency = isUnderWay ? -claim.distance : (tick - claim.sentAt) / (ARMS_LENGTH + claim.distance);
  }
  const [first] = claims.sort(byUrgency);
  if (first?.urgency > 0) insist(allotment, first);
  fill(allotment, claims, (1 - INTRODUCTION_SHARE) * room);
}

/** Fills a snapshot from the claims that were offered for it, and brings the pace up to date. */
export function allot(allotment: Allotment, pace: Pace, offered: readonly Claim[]): void {
  const { tick, interval, confirmed } = allotment;
  const introductions = offered.filter((it) => it.isIntroduction);
  const claims = offered.filter((it) => !it.isIntroduction).sort((a, b) => a.distance - b.distance);
  extend(allotment);
  // Introductions are soon over, and delays that were set to make room for them would outlast them.
  const nearCount = setPace(pace, claims, allotment.room);
  introduce(allotment, introductions);
  for (const claim of claims) {
    const turns = (tick - claim.sentAt) / interval / findPeriod(pace, claim.distance);
    const wasLost = claim.heard < claim.sentAt && claim.sentAt <= confirmed;
    claim.urgency = wasLost || tick + interval > claim.dueAt ? turns + LAST_CHANCE : turns;
  }
  insist(allotment, findMostUrgent(claims));
  const others = claims.splice(nearCount).sort(byUrgency);
  fill(allotment, claims);
  fill(allotment, others);
  fill(allotment, introductions);
}
