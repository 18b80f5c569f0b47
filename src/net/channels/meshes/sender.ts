// The exact poses and tweens of meshes that the host's game code moves. Platforms follow from the tick, and are not sent.
import type { Mesh } from "../../../collision/mesh.ts";
import type { Item } from "../../../world/level/items.ts";
import { findLastMoved, findMovedPose } from "../../../world/moving/moved.ts";
import { findEntry } from "../../../world/moving/pose-log.ts";
import { listTweensFrom } from "../../../world/moving/tween.ts";
import type { World } from "../../../world/world.ts";
import type { Peer } from "../../host/peer.ts";
import type { Writer } from "../../wire/bytes.ts";
import type { Sender, Share, Stream } from "../channel.ts";
import { createSighting, isSentTo, type Sighting, updateSighting } from "./scripted.ts";
import { writeMeshMove } from "./wire.ts";

/** Writes those that have moved, come or changed their course since the peer last heard of them. */
function writeMoves(writer: Writer, world: World, addedAt: WeakMap<Item, number>, share: Share): number {
  let count = 0;
  for (let change = findLastMoved(world); change && change.tick >= share.oldest; change = change.older) {
    const moved = change.item;
    const { mesh, log, plannedAt } = moved;
    const heard = share.findHeard(mesh.id);
    const entry = findEntry(log, world.tick);
    if (entry.tick <= heard && plannedAt < heard && (addedAt.get(mesh) ?? -1) < heard) continue;
    const tweens = listTweensFrom(moved.tweens, heard < 0 ? world.tick : heard);
    writeMeshMove(writer, mesh.id, entry, tweens, world.tick);
    // A tween is of most use before it starts.
    const isUrgent = heard >= 0 && tweens.length > 0;
    share.offer(mesh.id, isUrgent ? null : findMovedPose(moved, world.tick).position);
    count++;
  }
  return count;
}

function writeSightings(
  writer: Writer,
  { tick }: World,
  sightings: Map<Item, Sighting>,
  peer: Readonly<Peer>,
  share: Share,
): number {
  let count = 0;
  for (const { mesh, movedAt, jumpedAt, position, rotation } of sightings.values()) {
    if (movedAt <= share.findHeard(mesh.id) || !isSentTo(peer, mesh)) continue;
    writeMeshMove(
      writer,
      mesh.id,
      { tick: movedAt, isTeleport: jumpedAt > peer.lastSent, position, rotation },
      [],
      tick,
    );
    share.offer(mesh.id, position);
    count++;
  }
  return count;
}

export function createMeshSender(world: World): Sender {
  const addedAt = new WeakMap<Item, number>();
  const sightings = new Map<Item, Sighting>();
  const stream: Stream = (writer, peer, _, share) =>
    writeMoves(writer, world, addedAt, share) +
    (sightings.size > 0 ? writeSightings(writer, world, sightings, peer, share) : 0);
  return {
    afterTick(): void {
      if (sightings.size > 0) for (const sighting of sightings.values()) updateSighting(world, sighting);
    },
    onAddItem(kind, item): void {
      if (kind !== "mesh" || !(item as Mesh).motion) return;
      const sighting = createSighting(world, item as Mesh);
      if (sighting) sightings.set(item, sighting);
      addedAt.set(item, world.tick);
    },
    onRemoveItem: (_, item) => void sightings.delete(item),
    openStream: () => stream,
  };
}
