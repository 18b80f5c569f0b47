// An NPC that has no path goes up to a gate, in case that opens for whoever comes. It goes through as soon as it can,
// without waiting for the navigation to be rebuilt.

import { copyPose, createPose, isSamePose, type Pose } from "../../../base/pose.ts";
import { copyVec3, distance, flatDistance } from "../../../base/vector.ts";
import { findMovedMeshes, findMovedPose, type MovedMesh } from "../../../world/moving/moved.ts";
import { headFor } from "../../arrive.ts";
import { readPose } from "../../navigation/bake/level/scratch.ts";
import type { Navigation } from "../../navigation/navigation.ts";
import { advancePathSearch, beginPathSearch, type PathSearch } from "../../navigation/paths/search.ts";
import type { Npc } from "../../npc.ts";
import { findMover } from "../drivers.ts";
import { wantPlan } from "../leg.ts";
import { canWalkTo } from "../ride.ts";
import { measureBlock } from "./entrances.ts";
import { DOOR_RANGE, hasTweenToCome, MAX_WAIT_SECONDS } from "./expect.ts";
import { findEntrance, leadsOn } from "./find.ts";

/** Seconds for which it waits at a gate that keeps still: a door, and a lift. */
const DOOR_PATIENCE = 3;
const LIFT_PATIENCE = 6;
/** The gates that it sets off for before it has had a complete path. One may open, lead nowhere and shut again. */
const MAX_ATTEMPTS = 12;
/** Radii from a place within which it is there. */
const AT_PLACE = 0.5;

const earlier = createPose();

/** Turns a search that has failed into one for a gate, if there is one to try. Returns the polygons that this took. */
export function aimAtGate(navigation: Navigation, search: PathSearch, { character, state: { leg } }: Npc): number {
  const { gate } = leg;
  const { work } = search;
  const wasBound = gate.phase !== "none";
  gate.phase = "none";
  if (search.status === "complete") gate.attempts = 0;
  const hasFailed = search.status === "partial" || search.status === "unreachable";
  if (!hasFailed || navigation.ledger.doors.size === 0 || gate.attempts >= MAX_ATTEMPTS) return 0;
  const options = { character: findMover(navigation.world, character) };
  const entrance = findEntrance(navigation, search, options, gate.shunned);
  const spent = search.work - work;
  if (!entrance) return spent;
  const { mesh, near, far } = entrance;
  if (!wasBound || gate.mesh !== mesh.id) {
    gate.attempts++;
    gate.stillSeconds = 0;
    leg.doorSeconds = 0;
  }
  Object.assign(gate, { phase: "approach", mesh: mesh.id, isLift: !far.polygon });
  copyVec3(gate.far, far.point);
  beginPathSearch(navigation, search, search.from, near.point, options);
  return spent + advancePathSearch(navigation, search);
}

/** Whether it is where the navigation may show no floor, so that no path can start there. */
export function isInGate({ state: { leg } }: Npc): boolean {
  return leg.gate.phase === "enter" || leg.gate.phase === "ride";
}

function leaveGate(npc: Npc, shuns = false): void {
  const { gate } = npc.state.leg;
  if (shuns) gate.shunned.push(gate.mesh);
  gate.phase = "none";
  wantPlan(npc);
}

/** Where several wait, only one gets to the very spot. */
function isAtGate({ character, state: { corridor, dodge, leg } }: Npc): boolean {
  if (corridor.status !== "walking") return corridor.status !== "lost" && leg.plan === "done";
  const isNear = distance(character.state.position, corridor.goal) < DOOR_RANGE * character.settings.height;
  return isNear && dodge.isPlaceTaken;
}

function enter({ world }: Navigation, npc: Npc, isStill: boolean): void {
  const { character, settings, state } = npc;
  const { gate, gait } = state.leg;
  const isOpen = (isStill || !gate.isLift) && canWalkTo(world, character, gate.far);
  if (!isOpen && gate.phase === "enter") leaveGate(npc);
  if (!isOpen) return;
  gate.phase = "enter";
  headFor(world, character, gate.far, gait === "run" ? settings.runSpeed : settings.walkSpeed);
  if (flatDistance(character.state.position, gate.far) < AT_PLACE * character.settings.radius)
    leaveGate(npc, gate.isLift);
}

/** It stands in the middle, and gets off at the first stop that leads on. */
function rideLift(navigation: Navigation, npc: Npc, { mesh }: MovedMesh, hasJustStopped: boolean): void {
  const { world } = navigation;
  const { character, settings, state } = npc;
  const pose = readPose(world, mesh) as Pose;
  const middle = measureBlock(mesh, pose).base;
  if (state.leg.gate.phase !== "ride") state.leg.doorSeconds = 0;
  state.leg.gate.phase = "ride";
  if (flatDistance(character.state.position, middle) > AT_PLACE * character.settings.radius) {
    headFor(world, character, middle, settings.walkSpeed);
  }
  const options = { character: findMover(world, character) };
  if (hasJustStopped && leadsOn(navigation, mesh, pose, state.leg.destination, options)) leaveGate(npc);
}

function keepsStill(moved: MovedMesh, tick: number): boolean {
  return isSamePose(copyPose(earlier, findMovedPose(moved, tick - 1)), findMovedPose(moved, tick));
}

/** Writes the input of an NPC that has come to a gate. Returns whether it has. */
export function passGate(navigation: Navigation, npc: Npc): boolean {
  const { leg, corridor } = npc.state;
  const { gate } = leg;
  if (gate.phase === "none" || (gate.phase === "approach" && !isAtGate(npc))) return false;
  const { world } = navigation;
  const { groundMesh, support } = findMover(world, npc.character).state;
  const moved = findMovedMeshes(world).get(gate.mesh);
  const isStill = !moved || keepsStill(moved, world.tick);
  const hasJustStopped = isStill && gate.stillSeconds === 0;
  gate.stillSeconds = isStill ? gate.stillSeconds + 1 / world.tickRate : 0;
  corridor.status = "idle";
  const isIdle = gate.stillSeconds > (gate.isLift ? LIFT_PATIENCE : DOOR_PATIENCE) && gate.phase !== "enter";
  if (!moved || leg.doorSeconds > MAX_WAIT_SECONDS || (isIdle && !hasTweenToCome(world, moved.mesh)))
    leaveGate(npc, true);
  else if (gate.isLift && groundMesh === gate.mesh) rideLift(navigation, npc, moved, hasJustStopped);
  else if (gate.phase !== "ride") enter(navigation, npc, isStill);
  else if (support === "ground") leaveGate(npc);
  return true;
}
