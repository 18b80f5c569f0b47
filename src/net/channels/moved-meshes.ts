// The exact poses of meshes that the host's game code moves. Platforms follow from the tick, and are not sent.
import { checkPose, copyPose, createPose, isSamePose, mixPoses, type Pose } from "../../base/pose.ts";
import { vec3 } from "../../base/vector.ts";
import type { Mesh } from "../../collision/mesh.ts";
import type { Item } from "../../world/level/items.ts";
import { packPose } from "../../world/level/keys.ts";
import { findLastMoved, findMovedMeshes, type MovedMesh, schedulePose } from "../../world/moving/moved.ts";
import { findEntry, type LoggedPose } from "../../world/moving/pose-log.ts";
import type { World } from "../../world/world.ts";
import type { Client } from "../client/client.ts";
import type { Peer } from "../host/peer.ts";
import { type Reader, readByte, readUint, type Writer, writeByte, writeUint } from "../wire/bytes.ts";
import { readChanges, writeChanges } from "../wire/values.ts";
import type { Arrival, Receiver, Sender, Stream } from "./channel.ts";
import { createLatest, keepLatest, type Latest } from "./latest.ts";
import { createSighting, type Sighting, updateSighting } from "./scripted.ts";

interface MeshMove extends LoggedPose {
  readonly id: number;
}

/** What a client knows of moved meshes, by id. Their future is unknown, so each glides to the last pose that was sent. */
interface Followed {
  readonly world: World;
  readonly latest: Latest<number, MeshMove>;
  /** The ticks that each has left to get there. */
  readonly glides: Map<number, number>;
}

const UNMOVED = [0, 0, 0, 0, 0, 0, 1];
const shown: Pose = /* @__PURE__ */ createPose();

function writeMove(writer: Writer, id: number, age: number, isTeleport: boolean, pose: Pose): void {
  writeUint(writer, id);
  writeUint(writer, age);
  writeByte(writer, Number(isTeleport));
  writeChanges(writer, packPose(pose), UNMOVED);
}

/** Writes those that have moved or come since `baseline`, or all of them if that is -1. */
function writeMoves(writer: Writer, world: World, addedAt: WeakMap<Item, number>, baseline: number): number {
  let count = 0;
  for (let change = findLastMoved(world); change && change.tick >= baseline; change = change.older) {
    const { mesh, log } = change.item;
    const entry = findEntry(log, world.tick);
    if (baseline >= 0 && entry.tick <= baseline && (addedAt.get(mesh) ?? -1) < baseline) continue;
    writeMove(writer, mesh.id, Math.max(0, world.tick - Math.max(0, entry.tick)), entry.isTeleport, entry);
    count++;
  }
  return count;
}

function writeSightings(writer: Writer, { tick }: World, sightings: Map<Item, Sighting>, peer: Readonly<Peer>): number {
  let count = 0;
  for (const sighting of sightings.values()) {
    const { mesh, movedAt, jumpedAt } = sighting;
    if (movedAt <= peer.confirmed || mesh.ordinal <= (peer.feed?.heldMeshes ?? 0)) continue;
    writeMove(writer, mesh.id, tick - movedAt, jumpedAt > peer.lastSent, sighting);
    count++;
  }
  return count;
}

export function readMeshMove(reader: Reader, tick: number): MeshMove {
  const id = readUint(reader);
  const age = readUint(reader, tick);
  const isTeleport = readByte(reader) === 1;
  const [px, py, pz, x, y, z, w] = readChanges(reader, UNMOVED).map(Number);
  const move = { id, tick: tick - age, isTeleport, position: vec3(px, py, pz), rotation: { x, y, z, w } };
  checkPose("The host's mesh", move);
  return move;
}

function placeAdded({ world, latest, glides }: Followed, item: Item): void {
  const moved = findMovedMeshes(world).get(item.id);
  const move = latest.entries.get(item.id);
  if (moved?.mesh !== item || !move) return;
  glides.delete(item.id);
  schedulePose(world.scene, moved, move.tick, move, true);
}

function startGlide({ world, glides }: Followed, moved: MovedMesh, move: MeshMove, { tick, interval }: Arrival): void {
  copyPose(shown, findEntry(moved.log, world.tick));
  schedulePose(world.scene, moved, move.tick, move, move.isTeleport);
  if (move.isTeleport || tick >= world.tick) {
    glides.delete(move.id);
    return;
  }
  // A replay starts from the true pose, and its first tick carries any rider back to the one on the screen.
  schedulePose(world.scene, moved, tick + 1, shown, false);
  glides.set(move.id, interval);
}

function receiveMoves(followed: Followed, moves: readonly MeshMove[], arrival: Arrival): void {
  const { world, latest } = followed;
  for (const move of moves) {
    const moved = findMovedMeshes(world).get(move.id);
    const known = latest.entries.get(move.id);
    if (known?.tick === move.tick && isSamePose(known, move)) continue;
    keepLatest(latest, move.id, move);
    if (moved) startGlide(followed, moved, move, arrival);
  }
}

/** Sets where gliding meshes are at the coming tick. */
function glide({ world, latest, glides }: Followed): void {
  if (glides.size === 0) return;
  for (const [id, left] of glides) {
    const moved = findMovedMeshes(world).get(id);
    const move = latest.entries.get(id);
    if (left > 1) glides.set(id, left - 1);
    else glides.delete(id);
    if (!moved || !move) continue;
    const pose = left > 1 ? mixPoses(shown, findEntry(moved.log, world.tick), move, 1 / left) : move;
    schedulePose(world.scene, moved, world.tick + 1, pose, false);
  }
}

export function createMeshSender(world: World): Sender {
  const addedAt = new WeakMap<Item, number>();
  const sightings = new Map<Item, Sighting>();
  const stream: Stream = (writer, peer) =>
    writeMoves(writer, world, addedAt, peer.confirmed) +
    (sightings.size > 0 ? writeSightings(writer, world, sightings, peer) : 0);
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

export function createMeshReceiver({ world }: Client): Receiver<MeshMove> {
  const followed: Followed = { world, latest: createLatest((id) => world.meshes.has(id)), glides: new Map() };
  return {
    receive: (moves, arrival) => receiveMoves(followed, moves, arrival),
    onAddItem: (_, item) => placeAdded(followed, item),
    beforeTick: () => glide(followed),
  };
}
