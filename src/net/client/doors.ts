// Meshes that the host's game code moves. Their future is unknown, so they glide to the last pose that was sent.
import { copyPose, createPose, mixPoses } from "../../base/pose.ts";
import { schedulePose } from "../../world/moving/moved.ts";
import { findEntry } from "../../world/moving/pose-log.ts";
import { findMovedMeshes } from "../wire/doors.ts";
import type { Client } from "./client.ts";
import type { Snapshot } from "./decode.ts";

const shown = createPose();

/** A move is sent only until it is confirmed, which can be before the game has loaded that part of the level. */
function placeAwaitedDoors({ world, doors, awaitedDoors }: Client): void {
  for (const [id, door] of awaitedDoors) {
    const moved = findMovedMeshes(world).get(id);
    if (!moved) continue;
    awaitedDoors.delete(id);
    doors.set(id, door);
    schedulePose(world.scene, moved, door.tick, door, true);
  }
}

export function receiveDoors(client: Client, snapshot: Snapshot): void {
  const { world, doors, glides, awaitedDoors, prediction } = client;
  placeAwaitedDoors(client);
  if (snapshot.doors.length === 0) return;
  const meshes = findMovedMeshes(world);
  for (const door of snapshot.doors) {
    const moved = meshes.get(door.id);
    if (!moved) awaitedDoors.set(door.id, door);
    if (!moved || doors.get(door.id)?.tick === door.tick) continue;
    doors.set(door.id, door);
    copyPose(shown, findEntry(moved.log, world.tick));
    schedulePose(world.scene, moved, door.tick, door, door.isTeleport);
    if (door.isTeleport || !prediction || snapshot.tick >= world.tick) {
      glides.delete(door.id);
      continue;
    }
    // A replay starts from the true pose, and its first tick carries any rider back to the one on the screen.
    schedulePose(world.scene, moved, snapshot.tick + 1, shown, false);
    glides.set(door.id, snapshot.cadence.interval);
  }
}

/** Sets where gliding meshes are at the coming tick. */
export function glideDoors({ world, doors, glides }: Client): void {
  if (glides.size === 0) return;
  const meshes = findMovedMeshes(world);
  for (const [id, left] of glides) {
    const moved = meshes.get(id);
    const door = doors.get(id);
    if (left > 1) glides.set(id, left - 1);
    else glides.delete(id);
    if (!moved || !door) continue;
    const pose = left > 1 ? mixPoses(shown, findEntry(moved.log, world.tick), door, 1 / left) : door;
    schedulePose(world.scene, moved, world.tick + 1, pose, false);
  }
}
