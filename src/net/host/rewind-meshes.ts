// Where a player saw the meshes that move.

import { sweepBox } from "../../character/riding/movers.ts";
import { extendReach, type MovingMesh } from "../../world/moving/motion.ts";
import { findLastMoved, findMovedMeshes, isPlatform } from "../../world/moving/moved.ts";
import { SCRIPTED_PLATFORMS } from "../../world/moving/scripted.ts";
import { findPart } from "../../world/part.ts";
import type { World } from "../../world/world.ts";
import { isSentTo } from "../channels/meshes/scripted.ts";
import type { Host } from "./host.ts";
import type { Peer } from "./peer.ts";

/**
 * Those that a peer showed at another tick than the host's, each with that tick. One whose future is known was at the
 * tick of the player's input, and the rest at `glideTick`. The one that it rides stays, as its origin is on that.
 */
export function listShownMeshes(host: Host, peer: Peer, glideTick: number, ridden: number): Map<MovingMesh, number> {
  const { world, level } = host;
  const inputTick = Math.max(world.tick - peer.commands.lateness, glideTick);
  const meshes = new Map<MovingMesh, number>();
  if (inputTick < world.tick) {
    for (const mesh of world.scene.moving.items) {
      if (isPlatform(world, mesh) || findMovedMeshes(world).get(mesh.id)?.tweens.length)
        meshes.set(mesh as MovingMesh, inputTick);
    }
  }
  for (let change = findLastMoved(world); change && change.tick >= glideTick; change = change.older) {
    if (change.item.tweens.length === 0) meshes.set(change.item.mesh, glideTick);
  }
  for (const { mesh } of findPart(world, SCRIPTED_PLATFORMS)?.platforms ?? []) {
    const isAdded = mesh.ordinal > level.lastOriginal;
    if (isAdded && isSentTo(peer, mesh)) meshes.set(mesh, glideTick);
  }
  meshes.delete(world.meshes.get(ridden) as MovingMesh);
  return meshes;
}

/** Puts a mesh where it was at a tick, until its `catchUp` is called. */
export function rewindMesh(world: World, mesh: MovingMesh, tick: number): void {
  const { scene } = world;
  const { motion } = mesh;
  const scripted = findPart(world, SCRIPTED_PLATFORMS)?.platforms.find((it) => it.mesh === mesh);
  try {
    if (scripted) scripted.fill(motion, tick, scripted.present);
    else motion.catchUp?.(tick);
  } catch {
    // A route may have no pose from before it was added, and then nobody saw it there.
    motion.catchUp?.(scene.tick);
  }
  motion.tick = scene.tick;
  extendReach(scene, mesh, sweepBox(mesh, motion.from, motion.to));
}
