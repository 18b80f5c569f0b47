// Writes an NPC's input, every tick.

import { copyVec3, distance, vec3, zeroVec3 } from "../../base/vector.ts";
import { isMounted } from "../../character/mounts/saddle.ts";
import { headFor } from "../arrive.ts";
import { locate } from "../navigation/locate.ts";
import { NONE } from "../navigation/mesh.ts";
import type { Navigation } from "../navigation/navigation.ts";
import { followCorridor } from "../navigation/paths/corridor.ts";
import { keepOnMesh } from "../navigation/paths/track.ts";
import type { Crowd, Npc } from "../npc.ts";
import { chooseDodge } from "./avoid.ts";
import { waitsForWay } from "./changes.ts";
import { hasCrates } from "./crates.ts";
import { beginCruise, keepCruising } from "./cruise.ts";
import { findMover } from "./drivers.ts";
import { passGate } from "./gates/attempt.ts";
import { climbDownIfStranded, standBack, takeTurnAtLadder } from "./ladders.ts";
import { beginReturn, endLeg, isTravelling, wantPlan } from "./leg.ts";
import { takeTurnAtPlatform } from "./lifts.ts";
import { keepOutOfObstacles } from "./obstacles.ts";
import { followWaypoint, isUnmeasured, noteFailedLink } from "./watchdog.ts";

/** Times a second that each NPC chooses how to get round others. In between it keeps to that choice. */
const DODGE_RATE = 12;
/** One that halts short of its destination slows to this many metres per second, plus that many for each metre left. */
const HALTING_SPEED = 0.4;
const HALTING_RATE = 6;

const onMesh = vec3();
const pace = { speed: 0.5 };

function headForMesh({ world }: Navigation, { character, state, settings }: Npc): void {
  headFor(world, character, state.progress.waypoint, settings.walkSpeed);
}

function followPath(crowd: Crowd, navigation: Navigation, npc: Npc): void {
  const { character, settings } = npc;
  const { leg, corridor } = npc.state;
  pace.speed = leg.gait === "run" ? settings.runSpeed : settings.walkSpeed;
  if (leg.within > 0 && corridor.status === "walking" && corridor.aimKind === "end" && !isUnmeasured(npc)) {
    const left = distance(character.state.position, leg.destination) - leg.within;
    if (left <= 0) endLeg(npc, "arrived");
    pace.speed = Math.min(pace.speed, HALTING_SPEED + HALTING_RATE * left);
  }
  const { link, pilot } = corridor;
  const isApproach = link !== null && pilot.phase === "approach";
  const status = followCorridor(navigation, corridor, character, pace);
  if (status === "crossing") return;
  if (link && pilot.phase === "failed" && isTravelling(npc)) noteFailedLink(crowd, npc, link, isApproach);
  if (!isTravelling(npc)) {
    corridor.status = "idle";
    zeroVec3(character.input.move);
  } else if (passGate(navigation, npc)) return;
  else if (status === "walking") {
    if (isUnmeasured(npc)) followWaypoint(navigation, npc);
  } else if (leg.isStray) headForMesh(navigation, npc);
  else if (leg.rideTicks > 0) leg.rideTicks++;
  else if (waitsForWay(navigation, npc)) return;
  else if (status !== "arrived") wantPlan(npc);
  else if (leg.plan === "done") endLeg(npc, leg.path === "complete" ? "arrived" : "nearest");
}

/** One that has no path needs to know its polygon, so as not to step off a ledge in giving way. */
function findOwnPolygon({ mesh, reach, edition }: Navigation, { character, state: { corridor, dodge } }: Npc): void {
  corridor.polygon = locate(onMesh, mesh, character.state.position, reach)?.id ?? NONE;
  corridor.portals.length = 0; // They may be of an earlier edition.
  corridor.version = edition;
  if (corridor.polygon === NONE) dodge.kind = "none";
}

function applyDodge(navigation: Navigation, npc: Npc): void {
  const { character } = npc;
  const { dodge, corridor } = npc.state;
  const { move } = character.input;
  const { x, z } = move;
  if (corridor.status === "crossing") {
    if (corridor.pilot.phase !== "approach") return;
    // Waiting for its turn at a link is not failing to reach it.
    corridor.pilot.seconds = 0;
  }
  if (dodge.kind === "yield") {
    const speed = character.settings.speed || 1;
    move.x = dodge.intent.x / speed;
    move.z = dodge.intent.z / speed;
  } else {
    move.x = x * dodge.along - z * dodge.across;
    move.z = z * dodge.along + x * dodge.across;
  }
  keepOnMesh(navigation, corridor, character);
}

/** One that stands belongs where it is, unless it was crowded out or has given way. */
function keepPlace(crowd: Crowd, npc: Npc): void {
  const { dodge, leg } = npc.state;
  if (dodge.returnTick > 0 && crowd.tick >= dodge.returnTick) beginReturn(npc);
  else if (dodge.returnTick === 0 && leg.status !== "crowded") copyVec3(dodge.place, npc.character.state.position);
}

/** An NPC with nowhere to go has its input cleared once, and is then left for the game to drive. */
export function steer(crowd: Crowd, navigation: Navigation, npc: Npc): void {
  const { character, state } = npc;
  const { dodge, corridor } = state;
  const isDodgeDue = (crowd.tick + character.id) % Math.ceil(crowd.world.tickRate / DODGE_RATE) === 0;
  if (!isDodgeDue && keepCruising(npc)) return;
  const hasPath = isTravelling(npc) || corridor.status === "crossing";
  // A move that takes hold by itself would carry it off its path.
  if ((hasPath || state.isSteered) && "passBy" in character.input) character.input.passBy = hasPath;
  // A new path may begin at a ladder.
  if (hasPath && (isDodgeDue || corridor.ticksLeft === 0)) takeTurnAtLadder(crowd, npc);
  if (state.leg.isQueuing) standBack(navigation, npc);
  else if (takeTurnAtPlatform(crowd, navigation, npc)) zeroVec3(character.input.move);
  else if (hasPath || state.isSteered) followPath(crowd, navigation, npc);

  if (isDodgeDue) {
    if (!isTravelling(npc)) keepPlace(crowd, npc);
    const meetsAny = character.settings.blocksCharacters || hasCrates(crowd.world);
    const isPassenger = isMounted(findMover(crowd.world, character));
    if (npc.settings.avoids && meetsAny && !isPassenger) chooseDodge(crowd, navigation, npc);
    else dodge.kind = "none";
    if (dodge.kind === "yield" && corridor.status === "idle") findOwnPolygon(navigation, npc);
  }
  const climbsDown = (hasPath || state.isSteered) && climbDownIfStranded(npc);
  if (dodge.kind !== "none") applyDodge(navigation, npc);
  state.isSteered = hasPath || climbsDown || dodge.kind !== "none";
  beginCruise(crowd, npc);
  if (state.isSteered) keepOutOfObstacles(navigation, npc);
}
