// A door that game code moves has no timetable. An NPC that finds no way on waits by one that is moving, or is about to.

import { isSamePose } from "../../../base/pose.ts";
import { boxesTouch, copyVec3, emptyBox, padBox } from "../../../base/vector.ts";
import type { Mesh } from "../../../collision/mesh.ts";
import { findMovedMeshes } from "../../../world/moving/moved.ts";
import type { World } from "../../../world/world.ts";
import { readPose } from "../../navigation/bake/level/scratch.ts";
import type { Navigation } from "../../navigation/navigation.ts";
import type { Npc } from "../../npc.ts";
import { boxToUpright } from "../../upright/frame.ts";

/** Body heights within which a door may be what stands in the way. */
export const DOOR_RANGE = 3;
/** A mesh that never comes to rest is never baked, so the wait must end. */
export const MAX_WAIT_SECONDS = 30;

const around = emptyBox();

export function hasTweenToCome(world: World, door: Mesh): boolean {
  return (findMovedMeshes(world).get(door.id)?.tweens.at(-1)?.end ?? 0) > world.tick;
}

/** Whether an NPC is trying a gate, or a door near it has a tween to finish, or is no longer where it was baked. */
export function expectsDoor({ world, ledger, follows }: Navigation, { character, state: { leg } }: Npc): boolean {
  if (leg.gate.phase !== "none") return true;
  if (!follows || ledger.doors.size === 0 || leg.doorSeconds > MAX_WAIT_SECONDS) return false;
  copyVec3(around.max, copyVec3(around.min, character.state.position));
  padBox(around, around, DOOR_RANGE * character.settings.height);
  for (const [door, { copied }] of ledger.doors) {
    if (!boxesTouch(boxToUpright(world, door.reach), around)) continue;
    if (hasTweenToCome(world, door) || !isSamePose(readPose(world, door) ?? copied, copied)) return true;
  }
  return false;
}
