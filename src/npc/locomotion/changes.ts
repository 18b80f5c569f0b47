// What NPCs do about a level that changes: keep the paths that it leaves alone, and wait for ground that is on its way.

import { type Box, clamp, distance, type Vec3, vec3, zeroVec3 } from "../../base/vector.ts";
import { findPart } from "../../world/part.ts";
import { REGIONS } from "../../world/regions/part.ts";
import { isBehind, isComing } from "../navigation/bake/rebuild/follow.ts";
import { listRenumberings, type Renumbering, renumberCorridor } from "../navigation/bake/rebuild/renumber.ts";
import { locate } from "../navigation/locate.ts";
import type { Navigation } from "../navigation/navigation.ts";
import { measureBeyondAim } from "../navigation/paths/corridor.ts";
import type { Npc } from "../npc.ts";
import { showBody } from "../upright/bodies.ts";
import { fromUpright } from "../upright/frame.ts";
import { expectsDoor } from "./gates/expect.ts";
import { isTravelling, wantPlan } from "./leg.ts";

const spot = vec3();

function measureToBox(point: Readonly<Vec3>, { min, max }: Box): number {
  for (const axis of ["x", "y", "z"] as const) spot[axis] = clamp(point[axis], min[axis], max[axis]);
  return distance(point, spot);
}

/** Whether a way past one of the last changes might be shorter than what is left of its path. */
function mayGain(
  navigation: Navigation,
  { character, state: { corridor } }: Npc,
  since: readonly Renumbering[],
): boolean {
  if (corridor.status !== "walking") return false;
  const { position } = character.state;
  const left = distance(position, corridor.aim) + measureBeyondAim(navigation, corridor, position);
  const isNear = (box: Box): boolean => measureToBox(position, box) + measureToBox(corridor.goal, box) < left;
  return since.some(({ changes }) => changes.some(isNear));
}

/** After a rebuild, an NPC whose way was left alone walks on, and searches again only if it may do better. */
export function keepPath(navigation: Navigation, npc: Npc): void {
  if (npc.pathVersion === navigation.edition) return;
  npc.pathVersion = navigation.edition;
  const { corridor, leg } = npc.state;
  if (!isTravelling(npc) || (corridor.version === navigation.edition && corridor.status !== "idle")) return;
  const since = listRenumberings(navigation, corridor.version);
  const isKept = renumberCorridor(navigation, corridor, since);
  if (leg.path !== "complete" || (isKept && mayGain(navigation, npc, since))) wantPlan(npc);
}

/** Whether ground between an NPC and its destination is not loaded or not baked yet, or a door beside it is moving. */
export function mayWayOpen(navigation: Navigation, npc: Npc): boolean {
  const { character, state } = npc;
  const { position } = character.state;
  const { destination } = state.leg;
  const { world } = navigation;
  const isLoaded =
    findPart(world, REGIONS)?.isLoaded(fromUpright(world, position), fromUpright(world, destination)) ?? true;
  return !isLoaded || isComing(navigation, position, destination) || expectsDoor(navigation, npc);
}

/** Whether it has gone as far as it can for now. `keepPath` has it search again when the mesh changes. */
export function waitsForWay(navigation: Navigation, npc: Npc): boolean {
  const { leg, corridor } = npc.state;
  const hasStopped = corridor.status === "idle" || corridor.status === "arrived";
  return hasStopped && leg.plan === "done" && leg.path !== "complete" && mayWayOpen(navigation, npc);
}

/** Whether it is held up by a region that is not loaded, or by a way ahead that is not baked yet. */
export function waitsForGround(navigation: Navigation, npc: Npc): boolean {
  const { world } = navigation;
  return findPart(world, REGIONS)?.mustWait(showBody(world, npc.character)) || waitsForWay(navigation, npc);
}

export function lacksBakedGround(navigation: Navigation, { character, state }: Npc): boolean {
  if (!isBehind(navigation)) return false;
  if (!state.isGrounded) {
    // It may have been put far over or under its floor.
    const { x, z } = state.home;
    const isOnMesh = locate(spot, navigation.mesh, state.home, navigation.reach);
    return !isOnMesh && isComing(navigation, vec3(x, -Infinity, z), vec3(x, Infinity, z));
  }
  const { status, version } = state.corridor;
  const { position, support } = character.state;
  if (support !== "ground" || status === "crossing") return false;
  if (status === "walking" && version === navigation.edition) return false;
  return !locate(spot, navigation.mesh, position, navigation.reach) && isComing(navigation, position);
}

/** Stops an NPC whose own ground is not loaded or not baked yet, as it would take itself for lost. Returns whether it did. */
export function waitsForOwnGround(navigation: Navigation, npc: Npc): boolean {
  const { character, state } = npc;
  const { world } = navigation;
  const isLoaded = findPart(world, REGIONS)?.isLoaded(fromUpright(world, character.state.position)) ?? true;
  if (isLoaded && !lacksBakedGround(navigation, npc)) return false;
  if (state.isSteered) zeroVec3(character.input.move);
  return true;
}
