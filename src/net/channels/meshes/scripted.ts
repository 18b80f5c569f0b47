// A function cannot be sent. So a platform that the host adds in play with `poseAt` is a moved mesh to its clients.

import { copyPose, createPose, isSamePose, type Pose } from "../../../base/pose.ts";
import type { Mesh } from "../../../collision/mesh.ts";
import { poseMesh } from "../../../collision/scene.ts";
import type { MovingMesh } from "../../../world/moving/motion.ts";
import { isPlatform } from "../../../world/moving/moved.ts";
import { findTrack } from "../../../world/moving/platforms.ts";
import type { World } from "../../../world/world.ts";
import type { Peer } from "../../host/peer.ts";

/** Where one is, and the ticks at which it last moved and last jumped. */
export interface Sighting extends Pose {
  readonly mesh: MovingMesh;
  movedAt: number;
  jumpedAt: number;
}

/** Null for a mesh that needs none. */
export function createSighting(world: World, mesh: Mesh): Sighting | null {
  if (mesh.streamed || !isPlatform(world, mesh) || findTrack(mesh)) return null;
  poseMesh(world.scene, mesh);
  const next = world.tick + 1;
  return { ...copyPose(createPose(), mesh.motion.to), mesh, movedAt: next, jumpedAt: next };
}

/** Call it after each tick. */
export function updateSighting({ scene, tick }: World, sighting: Sighting): void {
  poseMesh(scene, sighting.mesh);
  const { from, to } = sighting.mesh.motion;
  if (isSamePose(to, sighting)) return;
  if (isSamePose(from, to)) sighting.jumpedAt = tick;
  sighting.movedAt = tick;
  copyPose(sighting, to);
}

/** Whether a peer is sent the poses of one that was added in play. It is not if it joined with its own copy. */
export function isSentTo({ feed }: Readonly<Peer>, { streamed, ordinal }: Mesh): boolean {
  return !streamed && ordinal > (feed?.heldMeshes ?? 0);
}
