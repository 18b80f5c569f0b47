// The exact poses of meshes that the host's game code moves. Platforms follow from the tick, and are never sent.
import { checkPose, copyPose, createPose, mixPoses, type Pose } from "../../base/pose.ts";
import { vec3 } from "../../base/vector.ts";
import { packPose } from "../../world/level/keys.ts";
import { findMovedMeshes, type MovedMesh, schedulePose } from "../../world/moving/moved.ts";
import { findEntry, type LoggedPose } from "../../world/moving/pose-log.ts";
import type { World } from "../../world/world.ts";
import type { Client } from "../client/client.ts";
import { type Reader, readByte, readUint, type Writer, writeByte, writeUint } from "../wire/bytes.ts";
import { readChanges, writeChanges } from "../wire/values.ts";
import type { Arrival, Receiver, Sender } from "./channel.ts";

interface MeshMove extends LoggedPose {
  readonly id: number;
}

/** What a client knows of moved meshes, by id. Their future is unknown, so each glides to the last pose that was sent. */
interface Followed {
  readonly world: World;
  readonly latest: Map<number, MeshMove>;
  /** The ticks that each has left to get there. */
  readonly glides: Map<number, number>;
  /** A move is sent only until it is confirmed, which can be before the game has loaded that part of the level. */
  readonly awaited: Map<number, MeshMove>;
}

const UNMOVED = [0, 0, 0, 0, 0, 0, 1];
const shown: Pose = /* @__PURE__ */ createPose();

/** Writes those that have moved since `baseline`, or all of them if that is -1. */
function writeMoves(writer: Writer, world: World, baseline: number): number {
  const meshes = findMovedMeshes(world);
  if (meshes.size === 0) return 0;
  let count = 0;
  for (const [id, { log }] of meshes) {
    const entry = findEntry(log, world.tick);
    if (baseline >= 0 && entry.tick <= baseline) continue;
    writeUint(writer, id);
    writeUint(writer, Math.max(0, world.tick - Math.max(0, entry.tick)));
    writeByte(writer, Number(entry.isTeleport));
    writeChanges(writer, packPose(entry), UNMOVED);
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

function placeAwaited({ world, latest, awaited }: Followed): void {
  for (const [id, move] of awaited) {
    const moved = findMovedMeshes(world).get(id);
    if (!moved) continue;
    awaited.delete(id);
    latest.set(id, move);
    schedulePose(world.scene, moved, move.tick, move, true);
  }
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
  const { world, latest, awaited } = followed;
  placeAwaited(followed);
  for (const move of moves) {
    const moved = findMovedMeshes(world).get(move.id);
    if (!moved) awaited.set(move.id, move);
    if (!moved || latest.get(move.id)?.tick === move.tick) continue;
    latest.set(move.id, move);
    startGlide(followed, moved, move, arrival);
  }
}

/** Sets where gliding meshes are at the coming tick. */
function glide({ world, latest, glides }: Followed): void {
  if (glides.size === 0) return;
  for (const [id, left] of glides) {
    const moved = findMovedMeshes(world).get(id);
    const move = latest.get(id);
    if (left > 1) glides.set(id, left - 1);
    else glides.delete(id);
    if (!moved || !move) continue;
    const pose = left > 1 ? mixPoses(shown, findEntry(moved.log, world.tick), move, 1 / left) : move;
    schedulePose(world.scene, moved, world.tick + 1, pose, false);
  }
}

export function createMeshSender(world: World): Sender {
  return { openStream: () => (writer, peer) => writeMoves(writer, world, peer.confirmed) };
}

export function createMeshReceiver({ world }: Client): Receiver<MeshMove> {
  const followed: Followed = { world, latest: new Map(), glides: new Map(), awaited: new Map() };
  return { receive: (moves, arrival) => receiveMoves(followed, moves, arrival), beforeTick: () => glide(followed) };
}
