// NPCs take turns at a lift, a ferry or a timed door: one at a time, and those who get off before those who get on.

import { distance } from "../../base/vector.ts";
import type { Navigation } from "../navigation/navigation.ts";
import { findNextLink } from "../navigation/paths/corridor.ts";
import { isHopping, isTimed, type Passage, type TimedLink } from "../navigation/timed/passage.ts";
import type { Crowd, Npc } from "../npc.ts";

/** Radii from a landing at which the queue for it begins. */
const QUEUE_GAP = 6;
/** Body heights that one keeps behind another on a bridge. */
const CONVOY_GAP = 1.5;
/** Body heights by which a destination may drift, as a quarry does, before one who waits thinks again. */
const MAX_DRIFT = 2;

function findPassing({ state: { corridor } }: Npc): TimedLink | null {
  return corridor.status === "crossing" && isTimed(corridor.link) ? corridor.link : null;
}

function findAhead(navigation: Navigation, { state: { corridor } }: Npc): TimedLink | null {
  const link = navigation.timed.length > 0 && corridor.status === "walking" ? findNextLink(navigation, corridor) : null;
  return isTimed(link) ? link : null;
}

function cameFirst({ state, character }: Npc, other: Npc): boolean {
  const lead = other.state.corridor.pilot.passage.since - state.corridor.pilot.passage.since;
  return lead > 0 || (lead === 0 && character.id < other.character.id);
}

/** Whether one may set off over a bridge behind another, whom it will not catch up with. */
function mayFollow({ character }: Npc, link: TimedLink, leader: Npc): boolean {
  const { state, settings } = leader.character;
  const isWellAhead = distance(state.position, link.start) > CONVOY_GAP * settings.height;
  return isWellAhead && leader.state.corridor.pilot.passage.speed >= character.settings.speed;
}

function findTurn({ npcs }: Crowd, npc: Npc, link: TimedLink): Passage["turn"] {
  const isWaiting = npc.state.corridor.pilot.phase === "approach";
  const near = npc.character.settings.height;
  let turn: Passage["turn"] = "go";
  for (let i = 0; i < npcs.length; i++) {
    const other = npcs[i];
    const theirs = other !== npc && findPassing(other);
    if (!theirs) continue;
    const { pilot } = other.state.corridor;
    const sharesStart = distance(theirs.start, link.start) < near;
    const comesHere = distance(theirs.end, link.start) < near && !sharesStart;
    const isAhead = pilot.phase === "approach" && cameFirst(other, npc);
    const isComing = comesHere && (pilot.phase !== "approach" || (isAhead && theirs.timed.seats.length === 0));
    if (isWaiting && (isComing || (sharesStart && isAhead))) return "aside";
    if (sharesStart && pilot.phase === "pass" && mayFollow(npc, link, other)) continue;
    if (isHopping(pilot) && (theirs.timed.platform === link.timed.platform || sharesStart)) turn = "wait";
  }
  return turn;
}

/** Whether it is walking up to a landing at which another already waits, or is about to arrive or is nearer. */
export function queuesForPlatform({ npcs }: Crowd, navigation: Navigation, npc: Npc): boolean {
  const link = findAhead(navigation, npc);
  if (!link) return false;
  const { state, settings } = npc.character;
  const gap = distance(state.position, link.start);
  if (gap > QUEUE_GAP * settings.radius) return false;
  for (let i = 0; i < npcs.length; i++) {
    const theirs = findPassing(npcs[i]);
    const isWaiting = npcs[i].state.corridor.pilot.phase === "approach";
    if (theirs && distance(isWaiting ? theirs.start : theirs.end, link.start) < settings.height) return true;
    const isRival = findAhead(navigation, npcs[i])?.timed.platform === link.timed.platform;
    if (isRival && distance(npcs[i].character.state.position, link.start) < gap) return true;
  }
  return false;
}

/** A wait may be long, so a new order does not wait for it. But one for much the same place keeps its turn. */
function mustThinkAgain({ character, state: { corridor, leg } }: Npc, link: TimedLink): boolean {
  if (leg.plan !== "wanted" || corridor.pilot.phase !== "approach") return false;
  const drift = distance(leg.planned, leg.destination);
  return drift === 0 || drift > Math.min(MAX_DRIFT * character.settings.height, distance(link.end, leg.planned));
}

/** Gives an NPC at a timed link its turn. Returns whether it is in the queue behind, where it stands still. */
export function takeTurnAtPlatform(crowd: Crowd, navigation: Navigation, npc: Npc): boolean {
  if (navigation.timed.length === 0) return false;
  const { corridor, progress } = npc.state;
  const link = findPassing(npc);
  if (link && mustThinkAgain(npc, link)) {
    corridor.status = "lost";
    progress.stalls = 0;
  } else if (link) corridor.pilot.passage.turn = findTurn(crowd, npc, link);
  return queuesForPlatform(crowd, navigation, npc);
}
