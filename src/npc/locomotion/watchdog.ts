// Notices a leg that can be planned but not walked, which would otherwise be pushed at for ever.
import { copyVec3, distance, isSameVec3 } from "../../base/vector.ts";
import { getModeTraits } from "../../character/features/modes.ts";
import type { NavigationLink } from "../navigation/mesh.ts";
import type { Navigation } from "../navigation/navigation.ts";
import { measureBeyondAim, touchesPlatform } from "../navigation/paths/corridor.ts";
import type { Crowd, Npc } from "../npc.ts";
import { UNMEASURED } from "../state.ts";
import { isBehindSomeone, noteBlockage, shunLink } from "./blockers.ts";
import { waitsForGround, waitsForWay } from "./changes.ts";
import { findMover } from "./drivers.ts";
import { endLeg, wantPlan } from "./leg.ts";
import { queuesForPlatform } from "./lifts.ts";

/** Seconds without progress after which it settles for standing beside whoever has taken its place. */
const SETTLING_SECONDS = 0.6;
/** It looks for another way each time that others have held it up for this many more watches. */
const JAMS_TO_GO_ROUND = 2;
/** Radii within which two jams are the same. */
const SAME_JAM = 6;
/** Failures at links that count as one blocked leg. */
const TRIES_A_LINK = 2;
const MAX_RIDE_SECONDS = 30;
/** It waits this many times as long for a platform, which may well move out of its way, as for a wall. */
const PLATFORM_PATIENCE = 4;
/** One that has regained the same ground this many times, and no more, is pacing. */
const MAX_LAPS = 2;

/**
 * A new path starts a new measurement. That is not progress, so it clears no count. What it had gained is carried over,
 * or one that is sent again in every tick would never be seen to move.
 */
export function setBaseline({ character, state: { progress } }: Npc): void {
  if (progress.best === UNMEASURED) return;
  progress.credit = Math.max(
    0,
    progress.credit + progress.best - distance(character.state.position, progress.waypoint),
  );
  progress.best = UNMEASURED;
}

/** Takes the corner that it is heading for as the waypoint, unless it already is. */
export function followWaypoint(navigation: Navigation, { character, state: { progress, corridor } }: Npc): void {
  if (progress.best !== UNMEASURED && isSameVec3(progress.waypoint, corridor.aim)) return;
  // The first look along a path may pass portals with no step taken.
  if (progress.best === UNMEASURED) progress.fewestPortals = corridor.portals.length;
  progress.best = distance(character.state.position, copyVec3(progress.waypoint, corridor.aim));
  progress.beyond = measureBeyondAim(navigation, corridor, character.state.position);
}

export function isUnmeasured({ state }: Npc): boolean {
  return state.progress.best === UNMEASURED;
}

function makesProgress({ settings }: Crowd, { character, state: { progress, corridor, dodge } }: Npc): boolean {
  if (progress.best === UNMEASURED) return false;
  const left = corridor.portals.length;
  const gap = distance(character.state.position, progress.waypoint);
  // Regaining ground lost in a jam does not count, or one that is pushed to and fro would never be noticed.
  const gain = progress.credit + progress.best - gap;
  const isNearer = gain >= settings.minProgress && (!dodge.isHeldUp || left <= progress.fewestPortals);
  if (!isNearer && left >= progress.fewestPortals) return false;
  progress.credit = 0;
  progress.best = Math.min(gap, progress.best);
  progress.fewestPortals = Math.min(left, progress.fewestPortals);
  return true;
}

/**
 * One that is sent back again and again gains on each waypoint in turn, so only the length of its whole path shows that
 * it gets nowhere. A single setback, however long, is made good in one lap. Returns whether it is pacing.
 */
function watchPacing({ settings }: Crowd, { character, state: { progress } }: Npc): boolean {
  const { pacing } = progress;
  const left = Math.max(0, distance(character.state.position, progress.waypoint) + progress.beyond);
  const isNewGround = pacing.least !== UNMEASURED && left <= pacing.least - settings.minProgress;
  if (isNewGround) {
    progress.blockedLegs = 0;
    progress.linkFailures = 0;
  }
  if (isNewGround || pacing.least === UNMEASURED) {
    pacing.least = left;
    pacing.most = left;
    pacing.retraced = 0;
  } else {
    pacing.most = Math.max(pacing.most, left);
    pacing.retraced += Math.max(0, pacing.last - left);
  }
  pacing.last = left;
  return pacing.retraced > MAX_LAPS * (pacing.most - pacing.least) + settings.minProgress;
}

function noteProgress({ state: { progress, dodge } }: Npc): void {
  progress.stalls = 0;
  progress.jams = 0;
  progress.wasRescued = false;
  dodge.isHeldUp = false;
  dodge.isPlaceTaken = false;
}

/** Waiting for others to clear is no fault of the path, so it never counts towards a rescue. */
function waitInJam(npc: Npc): void {
  const { progress, dodge, activity, leg } = npc.state;
  dodge.isHeldUp = false;
  const { state, settings } = npc.character;
  progress.jams++;
  // Circling whoever is in the way passes for progress, which clears `jams`.
  if (distance(state.position, progress.jammedAt) > SAME_JAM * settings.radius) progress.jamsHere = 0;
  if (progress.jamsHere++ === 0) copyVec3(progress.jammedAt, state.position);
  if (activity === "wander" || (leg.isReturn && progress.jams > 1)) endLeg(npc, "crowded");
  else if (progress.jamsHere % JAMS_TO_GO_ROUND === 0) noteBlockage(npc, state.position);
  else wantPlan(npc);
}

/** Someone may stand on the very spot where a link starts. It lets go of the link, so that it can search again. */
function watchApproach({ settings }: Crowd, npc: Npc): void {
  const { corridor, dodge, progress } = npc.state;
  if (corridor.pilot.phase !== "approach" || !dodge.isHeldUp || ++progress.stalls < settings.noProgress) return;
  progress.stalls = 0;
  corridor.status = "lost";
  corridor.link = null;
  waitInJam(npc);
}

function giveUpLeg({ settings }: Crowd, npc: Npc): void {
  const { progress, activity, leg } = npc.state;
  if (!leg.isReturn) progress.blockedLegs++;
  noteBlockage(npc, npc.character.state.position);
  const triesAgain = activity === "go" && progress.blockedLegs < settings.blockedLimit;
  if (triesAgain) wantPlan(npc);
  else endLeg(npc, "blocked");
}

/** A link was proved in a level with nobody in it, and that level may have changed. */
export function noteFailedLink(crowd: Crowd, npc: Npc, link: NavigationLink, isApproach: boolean): void {
  const { dodge, progress } = npc.state;
  if (dodge.isHeldUp || isBehindSomeone(crowd, npc, isApproach ? link.start : link.end)) waitInJam(npc);
  else if (++progress.linkFailures % TRIES_A_LINK === 0) {
    shunLink(npc, link);
    giveUpLeg(crowd, npc);
  }
}

/** Waiting for a platform to come to a floor is no fault of the path either, but it may never come. */
function waitOnPlatform({ world }: Crowd, npc: Npc): void {
  if (npc.state.leg.rideTicks > MAX_RIDE_SECONDS * world.tickRate) endLeg(npc, "offMesh");
  else wantPlan(npc);
}

/** Runs at each decision of an NPC that is on a leg. */
export function watchProgress(crowd: Crowd, navigation: Navigation, npc: Npc): void {
  const { leg, progress, corridor, dodge } = npc.state;
  const { driver, stunTime, velocity } = npc.character.state;
  const mover = findMover(crowd.world, npc.character);
  const isRider = leg.rideTicks > 0 && !leg.isStray;
  if (isRider) waitOnPlatform(crowd, npc);
  if (waitsForWay(navigation, npc)) leg.doorSeconds += 1 / crowd.settings.decisionRate;
  const isWaiting =
    (leg.plan === "queued" && corridor.status !== "walking") || queuesForPlatform(crowd, navigation, npc);
  const climbsDown = corridor.status === "lost" && velocity.y < 0 && getModeTraits(npc.character).climbs;
  const isHeld = mover.state.hold !== "free" || driver > 0 || stunTime > 0 || mover.state.stunTime > 0;
  const isHelpless = isHeld || climbsDown || waitsForGround(navigation, npc);
  // Ground that others take from it is no fault of the path.
  if (isHelpless || dodge.isHeldUp) progress.pacing.least = UNMEASURED;
  if (isRider || isWaiting || leg.isQueuing || isHelpless) return;
  if (corridor.status === "crossing") {
    watchApproach(crowd, npc);
    return;
  }
  const hasGained = makesProgress(crowd, npc);
  const isOnPath = corridor.status === "walking" && corridor.version === navigation.edition;
  if (isOnPath) followWaypoint(navigation, npc);
  if (isOnPath && watchPacing(crowd, npc)) {
    progress.pacing.retraced = 0;
    progress.stalls = crowd.settings.noProgress;
  } else if (hasGained) noteProgress(npc);
  else progress.stalls += touchesPlatform(crowd.world, mover) ? 1 / PLATFORM_PATIENCE : 1;
  if (leg.isStray) wantPlan(npc);

  if (dodge.isPlaceTaken && progress.stalls >= SETTLING_SECONDS * crowd.settings.decisionRate) endLeg(npc, "crowded");
  if (progress.stalls < crowd.settings.noProgress) return;
  progress.stalls = 0;
  if (dodge.isHeldUp || isBehindSomeone(crowd, npc, corridor.aim)) waitInJam(npc);
  else giveUpLeg(crowd, npc);
}
