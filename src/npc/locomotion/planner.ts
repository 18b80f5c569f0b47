// Finds paths for a crowd, first come first served, within a budget for each tick.
import { copyVec3, distance, vec3 } from "../../base/vector.ts";
import { isComing } from "../navigation/bake/rebuild/follow.ts";
import { locate } from "../navigation/locate.ts";
import type { Navigation } from "../navigation/navigation.ts";
import { setCorridor } from "../navigation/paths/corridor.ts";
import { advancePathSearch, beginPathSearch, hasPath, type PathStatus } from "../navigation/paths/search.ts";
import { findNearestUpright } from "../navigation/points.ts";
import { hasFooting } from "../navigation/water.ts";
import type { Crowd, Npc } from "../npc.ts";
import { avoidBlockers } from "./blockers.ts";
import { mayWayOpen } from "./changes.ts";
import { findMover } from "./drivers.ts";
import { aimAtGate, isInGate } from "./gates/attempt.ts";
import { endLeg, isTravelling } from "./leg.ts";
import { isRiding, ride } from "./ride.ts";
import { setBaseline } from "./watchdog.ts";

/** What starting and finishing a search costs, in polygons. */
const SEARCH_OVERHEAD = 40;
/** What each point of a search among obstacles costs, in polygons. */
const POLYGONS_A_STOP = 10;
/** A larger crowd than this gets a larger budget, or its queue would grow without end. */
const NPCS_A_BUDGET = 1000;
/** Heights from the mesh within which a body or a destination that is off it is led to its nearest point. */
const NEAR_MESH = 3;

const onMesh = vec3();

/** Joins the queue, once the body is somewhere that a path can start from. */
export function queuePlan({ queue }: Crowd, npc: Npc): void {
  const { leg, corridor } = npc.state;
  if ((npc.character.state.support === "air" && !hasFooting(npc.character)) || corridor.status === "crossing") return;
  leg.plan = "queued";
  queue.push(npc);
}

function beginSearch({ search }: Crowd, navigation: Navigation, npc: Npc): void {
  const { character, state } = npc;
  const { position } = character.state;
  const { destination } = state.leg;
  const isOnMesh = locate(onMesh, navigation.mesh, destination, navigation.reach);
  const near = NEAR_MESH * navigation.settings.height;
  // A game may load chunks round its NPCs, so one that is bound for a missing chunk goes as far as it can.
  const maxDistance = !isOnMesh && mayWayOpen(navigation, npc) ? near + distance(position, destination) : near;
  const to = isOnMesh ? destination : findNearestUpright(navigation, destination, maxDistance);
  copyVec3(state.leg.planned, destination);
  beginPathSearch(navigation, search, position, to ?? destination, {
    character: findMover(navigation.world, character),
  });
}

/** A body that is off the mesh makes for it. Returns whether this one does. */
function headForMesh(navigation: Navigation, npc: Npc): boolean {
  const { position } = npc.character.state;
  const { leg, progress, corridor } = npc.state;
  if (locate(onMesh, navigation.mesh, position, navigation.reach)) return false;
  const nearest = findNearestUpright(navigation, position, NEAR_MESH * navigation.settings.height);
  if (!nearest) return false;
  if (!leg.isStray) progress.best = distance(position, copyVec3(progress.waypoint, nearest));
  leg.isStray = true;
  corridor.status = "idle";
  return true;
}

function deliver({ search }: Crowd, navigation: Navigation, npc: Npc): void {
  const { leg, corridor, progress } = npc.state;
  const isOutdated = distance(leg.planned, leg.destination) > 0;
  leg.plan = isOutdated || corridor.status === "crossing" ? "wanted" : "done";
  if (corridor.status === "crossing") return;
  leg.rideTicks = 0;
  if (search.status === "offMesh" && (isComing(navigation, leg.planned) || isComing(navigation, search.from))) {
    leg.plan = "wanted";
    return;
  }
  if (search.status === "offMesh" && headForMesh(navigation, npc)) return;
  // A path that a rebuild cut short, or a walk to a gate that stayed shut, may have brought it as near as it can get.
  const hasSetOff = leg.path === "partial" || leg.gate.attempts > 0;
  const fallsShort = search.status === "complete" && distance(search.to, leg.planned) > 0;
  leg.path = fallsShort ? "partial" : (search.status as PathStatus);
  leg.isStray = false;
  if (hasPath(search)) {
    setCorridor(corridor, search);
    setBaseline(npc);
    if (leg.path === "complete") progress.emptyPlans = 0;
  } else if (mayWayOpen(navigation, npc)) corridor.status = "idle";
  else if (!isOutdated) {
    if (!leg.isReturn) progress.emptyPlans++;
    endLeg(npc, leg.path === "offMesh" ? "offMesh" : hasSetOff ? "nearest" : "noPath");
  }
}

export function runSearches(crowd: Crowd): void {
  const { queue, search } = crowd;
  let served = 0;
  let budget = Math.ceil(crowd.settings.searchBudget * Math.max(1, crowd.npcs.length / NPCS_A_BUDGET));
  for (; budget > 0 && served < queue.length; served++) {
    const npc = queue[served];
    const { navigation } = npc;
    const isWanted = navigation !== null && isTravelling(npc) && !npc.character.isRemoved && !isInGate(npc);
    const rides = isWanted && npc.state.corridor.status !== "crossing" && isRiding(navigation, npc.character);
    if (isWanted && !rides) {
      if (!crowd.isSearching) {
        beginSearch(crowd, navigation, npc);
        budget -= SEARCH_OVERHEAD;
      }
      budget -= advancePathSearch(navigation, search, budget);
      crowd.isSearching = search.status === "searching";
      if (crowd.isSearching) break;
      budget -= aimAtGate(navigation, search, npc);
      const { work } = search;
      avoidBlockers(crowd, navigation, search, npc);
      budget -= POLYGONS_A_STOP * (search.work - work);
      deliver(crowd, navigation, npc);
    } else {
      crowd.isSearching = false;
      npc.state.leg.plan = "done";
      if (rides) ride(navigation, npc);
    }
  }
  if (served > 0) queue.copyWithin(0, served).length -= served;
}
