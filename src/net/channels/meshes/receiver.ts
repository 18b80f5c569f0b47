// Moves a client's meshes as the host's game code moved its own.
import { copyPose, createPose, isSamePose, mixPoses, type Pose } from "../../../base/pose.ts";
import type { Item } from "../../../world/level/items.ts";
import {
  cancelTweens,
  findMovedMeshes,
  type MovedMesh,
  planTweens,
  schedulePose,
} from "../../../world/moving/moved.ts";
import { findEntry } from "../../../world/moving/pose-log.ts";
import type { World } from "../../../world/world.ts";
import type { Client } from "../../client/client.ts";
import type { Arrival, Receiver } from "../channel.ts";
import { createLatest, keepLatest, type Latest } from "../latest.ts";
import type { MeshMove } from "./wire.ts";

/** What a client knows of moved meshes, by id. One whose future is unknown glides to the last pose that was sent. */
interface Followed {
  readonly world: World;
  readonly client: Client;
  readonly latest: Latest<number, MeshMove>;
  /** The ticks that each has left to get there. */
  readonly glides: Map<number, number>;
  /** The tick of the first snapshot. */
  readonly joinedAt: number;
}

/** Seconds. A longer gap between two poses was a rest. */
const MAX_TURN = 1.5;

const shown: Pose = /* @__PURE__ */ createPose();

function placeAdded({ world, latest, glides }: Followed, item: Item): void {
  const moved = findMovedMeshes(world).get(item.id);
  const move = latest.entries.get(item.id);
  if (moved?.mesh !== item || !move) return;
  glides.delete(item.id);
  schedulePose(world.scene, moved, move.tick, move, true);
  moved.arrivedAt = world.tick;
  planTweens(world, moved, move.tweens);
}

/** Ticks to glide for. It must still be gliding when its next pose comes, be that late or after a turn under a budget. */
function findGlideTime({ world, client }: Followed, gap: number, { interval, isPartial }: Arrival): number {
  const { down } = client.timing;
  const turn = isPartial && gap > interval && gap <= MAX_TURN * world.tickRate ? gap : 0;
  return interval + Math.max(turn, Math.min(down.usual - down.best, interval));
}

function startGlide({ world, glides }: Followed, moved: MovedMesh, move: MeshMove, tick: number, ticks: number): void {
  copyPose(shown, findEntry(moved.log, world.tick));
  schedulePose(world.scene, moved, move.tick, move, move.isTeleport);
  if (move.isTeleport || tick >= world.tick) {
    glides.delete(move.id);
    return;
  }
  // A replay starts from the true pose, and its first tick carries any rider back to the one on the screen.
  schedulePose(world.scene, moved, tick + 1, shown, false);
  glides.set(move.id, ticks);
}

function receiveMoves(followed: Followed, moves: readonly MeshMove[], arrival: Arrival): void {
  const { world, latest } = followed;
  for (const move of moves) {
    const moved = findMovedMeshes(world).get(move.id);
    const known = latest.entries.get(move.id);
    keepLatest(latest, move.id, move);
    if (!moved) continue;
    const isStopped = moved.tweens.length > 0 && move.tweens.length === 0;
    if (isStopped || known?.tick !== move.tick || !isSamePose(known, move)) {
      cancelTweens(world, moved);
      const gap = move.tick - (known?.tick ?? move.tick);
      startGlide(followed, moved, move, arrival.tick, findGlideTime(followed, gap, arrival));
    }
    if (move.tweens.length === 0) continue;
    // What had arrived before the client joined is no news.
    if (!known?.tweens.length) moved.arrivedAt = followed.joinedAt;
    planTweens(world, moved, move.tweens);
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

export function createMeshReceiver(client: Client): Receiver<MeshMove> {
  const { world } = client;
  const latest = createLatest<number, MeshMove>((id) => world.meshes.has(id));
  const followed: Followed = { world, client, latest, glides: new Map(), joinedAt: world.tick };
  return {
    receive: (moves, arrival) => receiveMoves(followed, moves, arrival),
    onAddItem: (_, item) => placeAdded(followed, item),
    beforeTick: () => glide(followed),
  };
}
