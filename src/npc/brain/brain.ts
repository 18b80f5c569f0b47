// One decision: whom an NPC minds, what it does about that, and where that takes it.

import { nextRandom } from "../../base/random.ts";
import { copyVec3, distance, subtractVec3, type Vec3, zeroVec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { emitEvent, findCharacter } from "../../character/stage.ts";
import { beginLeg, isUnderWay } from "../locomotion/leg.ts";
import type { Navigation } from "../navigation/navigation.ts";
import { findRandomUpright } from "../navigation/points.ts";
import type { Crowd, Npc } from "../npc.ts";
import type { Gait } from "../state.ts";
import { findRoutine, resumeRoutine, setActivity, wait } from "./activity.ts";
import { perceive } from "./perceive.ts";
import { look } from "./sight.ts";

/** One that has halted sets off again when its target is this many times the halting distance away. */
const SLACK = 1.2;
/** Metres beyond its halting distance within which a chaser has caught its target. */
const CATCH_MARGIN = 0.05;
/** Metres that it leaves between its body and another. */
const HALT_GAP = 0.03;
/** A follower runs when it is this many times its distance behind. */
const CATCH_UP = 2.5;
/** Places that one who flees chooses between. */
const REFUGES = 6;

function wander(crowd: Crowd, navigation: Navigation, npc: Npc): void {
  const { state, settings } = npc;
  const { status } = state.leg;
  if (status === "underWay") return;
  if (state.waitTick === 0 && (status === "arrived" || status === "crowded")) {
    wait(crowd, npc, settings.minPause + nextRandom(state.random) * Math.max(0, settings.maxPause - settings.minPause));
  }
  if (crowd.tick < state.waitTick) return;
  state.waitTick = 0;
  const point = findRandomUpright(navigation, state.home, state.random, settings.wanderRadius);
  if (point) beginLeg(npc, point, "walk");
  else state.progress.emptyPlans++;
}

function patrol(crowd: Crowd, npc: Npc): void {
  const { state, settings } = npc;
  const { status } = state.leg;
  if (status === "underWay") return;
  if (state.waitTick === 0 && status !== "none") {
    state.patrolIndex++;
    wait(crowd, npc, status === "arrived" ? settings.patrolPause : 0);
  }
  if (crowd.tick < state.waitTick) return;
  state.waitTick = 0;
  state.patrolIndex %= npc.patrol.length;
  beginLeg(npc, npc.patrol[state.patrolIndex], "walk");
}

function face({ character }: Npc, { state }: Character): void {
  subtractVec3(character.input.face, state.position, character.state.position).y = 0;
}

/** Metres, centre to centre, at which to halt. Any nearer than the two bodies allow, it would shove for ever. */
function findHalt({ character: { settings: own } }: Npc, { settings }: Character, wanted: number): number {
  return Math.max(wanted, own.radius + settings.radius + HALT_GAP);
}

function approach(npc: Npc, target: Character, gait: Gait, wanted: number): void {
  const { character, state } = npc;
  const within = findHalt(npc, target, wanted);
  const { status, destination } = state.leg;
  const { position } = target.state;
  const hasHalted = status !== "underWay" && status !== "none";
  const isNear = status === "arrived" && distance(character.state.position, position) <= SLACK * within;
  // Until the target moves, another search would end as the last one did.
  const isHopeless = (status === "nearest" || status === "noPath") && distance(destination, position) === 0;
  if (hasHalted && (isNear || isHopeless)) face(npc, target);
  else {
    zeroVec3(character.input.face);
    beginLeg(npc, position, gait, within);
  }
}

/** The best of a few places: far from the threat, and not on the other side of it. */
function findRefuge(navigation: Navigation, { character, state, settings }: Npc, threat: Readonly<Vec3>): Vec3 | null {
  const { position } = character.state;
  let best: Vec3 | null = null;
  let bestScore = -Infinity;
  for (let i = 0; i < REFUGES; i++) {
    const point = findRandomUpright(navigation, position, state.random, settings.fleeDistance);
    const score = point ? distance(point, threat) - distance(point, position) / 2 : -Infinity;
    if (score <= bestScore) continue;
    best = point;
    bestScore = score;
  }
  return best;
}

function flee(crowd: Crowd, navigation: Navigation, npc: Npc, { state: { position: threat } }: Character): void {
  const { position } = npc.character.state;
  const { destination } = npc.state.leg;
  if (distance(position, threat) >= npc.settings.fleeDistance) resumeRoutine(crowd, npc);
  else if (!isUnderWay(npc) || distance(destination, threat) < distance(destination, position)) {
    const refuge = findRefuge(navigation, npc, threat);
    if (refuge) beginLeg(npc, refuge, "run");
  }
}

export function beginSearching(crowd: Crowd, npc: Npc): void {
  setActivity(crowd, npc, "search");
  wait(crowd, npc, npc.settings.searchTime);
  beginLeg(npc, npc.state.lastSeen, "walk");
}

/** A target that provoked it may be a teammate, whom `perceive` would pass over. */
function findQuarry(crowd: Crowd, npc: Npc): Character | null {
  const target = findCharacter(crowd.world, npc.state.target);
  if (target && look(crowd, npc, target) === "seen") return target;
  return npc.settings.aggroOnSight ? perceive(crowd, npc) : null;
}

function noteCatch({ world }: Crowd, npc: Npc, target: Character): void {
  const { character, state, settings } = npc;
  const reach = findHalt(npc, target, settings.stopDistance) + CATCH_MARGIN;
  const hadCaught = state.hasCaught && state.target === target.id;
  state.hasCaught = distance(character.state.position, target.state.position) <= (hadCaught ? SLACK : 1) * reach;
  if (state.hasCaught && !hadCaught) emitEvent(world, "npcCaught", { character, target });
}

function hunt(crowd: Crowd, npc: Npc): void {
  const { state, settings } = npc;
  const quarry = settings.behaviour === "aggressive" ? findQuarry(crowd, npc) : null;
  if (quarry) {
    setActivity(crowd, npc, "chase");
    noteCatch(crowd, npc, quarry);
    state.target = quarry.id;
    copyVec3(state.lastSeen, quarry.state.position);
    approach(npc, quarry, "run", settings.stopDistance);
  } else if (state.activity === "chase") beginSearching(crowd, npc);
  else if (crowd.tick >= state.waitTick) resumeRoutine(crowd, npc);
  else if (state.leg.status === "blocked") beginLeg(npc, state.lastSeen, "walk");
}

function keepRoutine(crowd: Crowd, navigation: Navigation, npc: Npc): void {
  const { state, settings } = npc;
  const isAggressive = settings.behaviour === "aggressive";
  const seen = isAggressive || settings.fleeOnSight ? perceive(crowd, npc) : null;
  state.target = seen ? seen.id : 0;
  if (seen) copyVec3(state.lastSeen, seen.state.position);
  if (seen && isAggressive && settings.aggroOnSight) hunt(crowd, npc);
  else if (seen && !isAggressive && distance(state.lastSeen, npc.character.state.position) < settings.fleeDistance) {
    setActivity(crowd, npc, "flee");
  } else setActivity(crowd, npc, findRoutine(npc));
  if (state.activity === "wander") wander(crowd, navigation, npc);
  else if (state.activity === "patrol") patrol(crowd, npc);
}

function obey(crowd: Crowd, navigation: Navigation, npc: Npc): void {
  const { character, state, settings } = npc;
  const target = findCharacter(crowd.world, state.target);
  if (!target) resumeRoutine(crowd, npc);
  else if (state.activity === "flee") flee(crowd, navigation, npc, target);
  else if (state.activity === "interact") face(npc, target);
  else {
    const gap = distance(character.state.position, target.state.position);
    const runs = gap > (state.leg.gait === "run" ? SLACK : CATCH_UP) * findHalt(npc, target, settings.followDistance);
    approach(npc, target, runs ? "run" : "walk", settings.followDistance);
  }
}

export function think(crowd: Crowd, navigation: Navigation, npc: Npc): void {
  const { activity } = npc.state;
  if (activity === "chase" || activity === "search") hunt(crowd, npc);
  else if (activity === "follow" || activity === "flee" || activity === "interact") obey(crowd, navigation, npc);
  else if (activity !== "go") keepRoutine(crowd, navigation, npc);
}

/** Tells the game how an order to go somewhere ended, in the tick that it does. */
export function finishOrder(crowd: Crowd, npc: Npc): void {
  const { character, state } = npc;
  const { status } = state.leg;
  if (status === "underWay") return;
  if (status !== "none") state.result = status;
  if (status === "arrived" || status === "crowded") {
    emitEvent(crowd.world, "npcArrived", { character, crowded: status === "crowded" });
  } else if (status !== "none") emitEvent(crowd.world, "npcGaveUp", { character, reason: status });
  state.progress.blockedLegs = 0;
  setActivity(crowd, npc, "idle");
}
