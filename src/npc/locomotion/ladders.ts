// Two bodies cannot pass on a ladder, so NPCs queue for it, and its ends take turns.
import { findCircles } from "../../base/hash-grid.ts";
import { cos, sin } from "../../base/trig.ts";
import { copyVec3, distance, flatDistance, vec3, zeroVec3 } from "../../base/vector.ts";
import { getModeTraits } from "../../character/features/modes.ts";
import { anyHasTrait } from "../../character/features/traits.ts";
import { findMember } from "../brain/teams.ts";
import type { NavigationLink } from "../navigation/mesh.ts";
import type { Navigation } from "../navigation/navigation.ts";
import { keepOnMesh } from "../navigation/paths/track.ts";
import type { Crowd, Npc } from "../npc.ts";
import { UNMEASURED } from "../state.ts";
import { noteBlockage } from "./blockers.ts";
import { canCollide, gatherBodies } from "./bodies.ts";

/** Radii from a ladder's start: within the first it joins the queue, and it waits no nearer than the second. */
const QUEUE_RANGE = 8;
const WAITING_RANGE = 4.5;
/** One that is jostled keeps its turn until it is this many times as far away. */
const SLACK = 2;
/** Portals ahead among which it looks for a ladder. */
const LOOK_AHEAD = 8;
/** Those who come within the same this many seconds go as one party, first down and then up. */
const PARTY_SECONDS = 10;
/** Seconds in a queue after which it looks for another way. */
const PATIENCE = 15;

const area = { position: vec3(), reach: 0.5 };

/** The ladder that it is on, or has all but come to. */
function findLadder({ navigation, character, state: { corridor, leg } }: Npc): NavigationLink | null {
  if (corridor.status === "crossing") return corridor.link?.rungs ? corridor.link : null;
  if (corridor.status !== "walking" || corridor.version !== navigation?.edition) return null;
  const { portals } = corridor;
  const range = QUEUE_RANGE * character.settings.radius * (leg.ladderTick === UNMEASURED ? 1 : SLACK);
  for (let at = portals.length - 1; at >= 0 && at >= portals.length - LOOK_AHEAD; at--) {
    const { link } = navigation.mesh.portals[portals[at]];
    if (link) return link.rungs && distance(link.start, character.state.position) < range ? link : null;
  }
  return null;
}

function isOnLadder({ state: { corridor } }: Npc): boolean {
  return corridor.status === "crossing" && corridor.pilot.phase !== "approach";
}

function goesUp({ start, end }: NavigationLink): boolean {
  return end.y > start.y;
}

/** The lower goes first. One that is already stepping up to it is not called back. */
function findParty(npc: Npc, ladder: NavigationLink, tickRate: number): number {
  const { corridor, leg } = npc.state;
  const party = corridor.status === "crossing" ? -1 : Math.floor(leg.ladderTick / (PARTY_SECONDS * tickRate));
  return isOnLadder(npc) ? -Infinity : 2 * party + Number(goesUp(ladder));
}

function goesAfter({ world }: Crowd, npc: Npc, ladder: NavigationLink, other: Npc): boolean {
  const { state, settings, id } = npc.character;
  const theirs = findLadder(other);
  if (!theirs || (other.state.leg.ladderTick === UNMEASURED && !isOnLadder(other))) return false;
  const isSameWay = goesUp(theirs) === goesUp(ladder);
  const apart = distance(ladder.start, isSameWay ? theirs.start : theirs.end);
  if (apart > 2 * (settings.radius + other.character.settings.radius)) return false;
  const lead = findParty(npc, ladder, world.tickRate) - findParty(other, theirs, world.tickRate);
  if (!isSameWay) return lead > 0;
  const { position, height } = other.character.state;
  if (isOnLadder(other)) return Math.abs(position.y - ladder.start.y) < height / 2;
  const behind = distance(state.position, ladder.start) - distance(position, ladder.start) || id - other.character.id;
  return lead > 0 || (lead === 0 && behind > 0);
}

function mustWait(crowd: Crowd, npc: Npc, ladder: NavigationLink): boolean {
  const { bodies, world } = crowd;
  gatherBodies(bodies, world.characters);
  copyVec3(area.position, ladder.start);
  area.reach = flatDistance(ladder.start, ladder.end) + SLACK * QUEUE_RANGE * bodies.widestRadius;
  for (let i = 0, count = findCircles(bodies.grid, area); i < count; i++) {
    const other = findMember(world, world.characters[bodies.grid.found[i]]);
    if (!other || other === npc || !canCollide(npc.character, other.character)) continue;
    if (goesAfter(crowd, npc, ladder, other)) return true;
  }
  return false;
}

/** Decides whether an NPC that has a path must wait at a ladder. */
export function takeTurnAtLadder(crowd: Crowd, npc: Npc): void {
  const { tick, tickRate } = crowd.world;
  const { leg, decisions } = npc.state;
  if (!anyHasTrait(npc.character.features, "climbs")) return;
  const ladder = isOnLadder(npc) ? null : findLadder(npc);
  if (!ladder) leg.ladderTick = UNMEASURED;
  else if (leg.ladderTick === UNMEASURED) leg.ladderTick = tick;
  leg.isQueuing = ladder !== null && npc.character.settings.blocksCharacters && mustWait(crowd, npc, ladder);
  const isFedUp =
    tick - leg.ladderTick > PATIENCE * tickRate && decisions % (PATIENCE * crowd.settings.decisionRate) < 1;
  if (ladder && leg.isQueuing && isFedUp) noteBlockage(npc, ladder.start);
}

/** Writes the input of one that queues: it leaves room for those who come off the ladder. */
export function standBack(navigation: Navigation, npc: Npc): void {
  const { character, state } = npc;
  const { move } = character.input;
  const { position } = character.state;
  const { radius, speed } = character.settings;
  const ladder = findLadder(npc);
  zeroVec3(move);
  if (!ladder || state.corridor.status !== "walking") return;
  const { start, end } = ladder;
  if (flatDistance(position, start) >= WAITING_RANGE * radius) return;
  // Away from a point nearer to the rungs, or one that stands between those and the start would climb them.
  const x = position.x - (start.x + end.x) / 2;
  const z = position.z - (start.z + end.z) / 2;
  const scale = Math.min(1, npc.settings.walkSpeed / speed) / (Math.sqrt(x * x + z * z) || 1);
  move.x = x * scale;
  move.z = z * scale;
  keepOnMesh(navigation, state.corridor, character);
}

/** No path starts in the air, so one that was held up on a ladder for too long goes down to try again. */
export function climbDownIfStranded(npc: Npc): boolean {
  const { character } = npc;
  const { corridor, dodge } = npc.state;
  const { state, input } = character;
  if (state.support === "ground" || corridor.status === "crossing" || !getModeTraits(character).climbs) return false;
  if (state.velocity.y >= 0) noteBlockage(npc, state.position);
  // It faces the rungs, and moving away from them descends.
  input.move.x = -sin(state.yaw);
  input.move.z = -cos(state.yaw);
  corridor.status = "lost";
  dodge.kind = "none";
  return true;
}
