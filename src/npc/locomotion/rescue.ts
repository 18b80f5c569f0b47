// The only places where a crowd moves a body other than by its input: a bad spawn, and a rescue.

import { copyVec3, distance, type Vec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { getModeTraits } from "../../character/features/modes.ts";
import { emitEvent } from "../../character/stage.ts";
import { teleportCharacter } from "../../world/characters.ts";
import type { World } from "../../world/world.ts";
import { findLowestHeight } from "../navigation/links/moves.ts";
import { crawlsAt } from "../navigation/links/prove.ts";
import { locate } from "../navigation/locate.ts";
import type { Navigation } from "../navigation/navigation.ts";
import { findNearestUpright } from "../navigation/points.ts";
import { liftToSurface } from "../navigation/water.ts";
import type { Crowd, Npc, RescueReason } from "../npc.ts";
import { callOutside } from "../upright/bodies.ts";
import { fromUpright, toUpright } from "../upright/frame.ts";
import { findUprightFloor } from "../upright/queries.ts";
import { endLeg, noteTeleport } from "./leg.ts";
import { isRiding, settleAshore } from "./ride.ts";
import { findSurfaceAbove, findSurfaceIfSunk } from "./surface.ts";

/** Heights from the mesh within which a spawn that is off it is moved on to it. */
const MENDING_RANGE = 3;

const onMesh = vec3();

function findUprightSurface(world: World, character: Character, feet: Readonly<Vec3>): Vec3 | null {
  const surface = findSurfaceAbove(world, character, fromUpright(world, feet));
  return surface && toUpright(world, surface);
}

function teleport(world: World, character: Character, place: Readonly<Vec3>): void {
  callOutside(teleportCharacter, world, character, fromUpright(world, place));
}

function unbury(world: World, character: Character): boolean {
  const surface = findSurfaceIfSunk(world, character, fromUpright(world, character.state.position));
  if (surface) callOutside(teleportCharacter, world, character, surface);
  return surface !== null;
}

function standsNear({ state, settings }: Character, place: Vec3): boolean {
  return state.support === "ground" && distance(place, state.position) < settings.stepHeight;
}

/** Lowers a body that is to be put in a crawl space, where it would seem buried. Returns whether it did. */
function duckFor({ mesh, reach, scratch }: Navigation, { features, settings, state }: Character, place: Vec3): boolean {
  const isCrawl = locate(onMesh, mesh, place, reach)?.terrain === "crawl" && crawlsAt(scratch, place);
  if (isCrawl) state.height = findLowestHeight(features, settings);
  return isCrawl;
}

/** Puts a new NPC's feet, and its home, on the surface. What was wrong with its spawn is reported, once. */
export function groundNpc({ world }: Crowd, navigation: Navigation, npc: Npc): void {
  const { character, state } = npc;
  const { height, stepHeight, collidesWith } = character.settings;
  const position = copyVec3(vec3(), state.home);
  const given = fromUpright(world, position);
  const surface = duckFor(navigation, character, position) ? position : findUprightSurface(world, character, position);
  // A body may rest on an edge, with the floor straight under its feet far below.
  const stands = standsNear(character, position);
  const floor = surface || stands ? null : findUprightFloor(world, position, { layers: collidesWith });
  const isCarried = floor?.mesh?.motion || (stands && isRiding(navigation, character));
  let place: Vec3 | null = liftToSurface(surface ?? floor?.point ?? position, navigation.scratch);
  if (!isCarried && !locate(onMesh, navigation.mesh, place, navigation.reach)) {
    const maxDistance = MENDING_RANGE * height;
    place = findNearestUpright(navigation, position, maxDistance);
    emitEvent(world, "npcMisplaced", { character, reason: "offMesh", position: given, mended: place !== null });
  } else if (surface && surface.y - position.y > stepHeight) {
    emitEvent(world, "npcMisplaced", { character, reason: "buried", position: given, mended: true });
  }
  if (place && !standsNear(character, place) && character.state.hold === "free") teleport(world, character, place);
  noteTeleport(npc);
  state.isGrounded = true;
  // With nowhere to stand, sending it home again and again would mend nothing.
  state.progress.wasRescued = place === null;
}

/** A buried body would fall out of the world before there is navigation to ground it by. Its spawn is judged then. */
export function liftWhileWaiting({ world }: Crowd, { character, state }: Npc): void {
  const { position, support, hold } = character.state;
  if (state.isGrounded || support === "ground" || hold !== "free") return;
  const surface = findUprightSurface(world, character, position);
  if (!surface) return;
  teleport(world, character, surface);
  state.teleports = character.state.teleports;
}

function sendHome({ world }: Crowd, npc: Npc, reason: RescueReason): void {
  const { character, state } = npc;
  const { progress, home } = state;
  progress.blockedLegs = 0;
  progress.emptyPlans = 0;
  if (progress.wasRescued && (reason !== "fellOut" || !findUprightFloor(world, home))) return;
  const isLow = npc.navigation && duckFor(npc.navigation, character, home);
  teleport(world, character, isLow ? home : (findUprightSurface(world, character, home) ?? home));
  endLeg(npc, state.activity === "go" ? "blocked" : "none");
  noteTeleport(npc);
  progress.wasRescued = true;
  emitEvent(world, "npcRescued", { character, reason });
}

/** A home that was on a platform, or on a chunk that has gone, is no place to be sent. It settles where it is instead. */
function rescueFromNowhere(crowd: Crowd, navigation: Navigation, npc: Npc): void {
  const { mesh, reach } = navigation;
  const { character, state } = npc;
  if (isRiding(navigation, character)) settleAshore(navigation, npc);
  else if (!locate(onMesh, mesh, state.home, reach) && locate(onMesh, mesh, character.state.position, reach)) {
    copyVec3(state.home, onMesh);
    state.progress.emptyPlans = 0;
  } else sendHome(crowd, npc, "noPath");
}

/** Runs at each decision. Only an NPC that is acting on its own is sent home for failing to get somewhere. */
export function rescueIfNeeded(crowd: Crowd, navigation: Navigation, npc: Npc): void {
  const { world, settings } = crowd;
  const { character, state } = npc;
  const { support, hasFallenOut } = character.state;
  const { activity, progress, corridor } = state;
  const isFalling = support === "air" && getModeTraits(character).isOnFoot;
  if (isFalling && corridor.status !== "crossing" && unbury(world, character)) {
    noteTeleport(npc);
    emitEvent(world, "npcRescued", { character, reason: "sunk" });
  } else if (hasFallenOut) sendHome(crowd, npc, "fellOut");
  else if (activity !== "wander" && activity !== "patrol" && activity !== "search") return;
  else if (progress.blockedLegs >= settings.blockedLimit) sendHome(crowd, npc, "blocked");
  else if (progress.emptyPlans >= settings.emptyPlanLimit) rescueFromNowhere(crowd, navigation, npc);
}
