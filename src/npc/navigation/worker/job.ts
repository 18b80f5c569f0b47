// A bake as plain data, and the worker's side of it.

import { memoize } from "../../../base/memoize.ts";
import { createMesh, type MeshOptions } from "../../../collision/mesh.ts";
import { addToScene } from "../../../collision/scene.ts";
import type { Shape } from "../../../collision/shape.ts";
import { createShape } from "../../../collision/shapes/create.ts";
import { LADDERS, type Ladder } from "../../../world/volumes/ladders.ts";
import { WATER, type Water } from "../../../world/volumes/water.ts";
import { createWorld, type World } from "../../../world/world.ts";
import { type PackedProfile, packProfile, unpackProfile } from "../bake/abilities.ts";
import { bakeForProfile } from "../bake/bake.ts";
import { listStillLadders, listStillWater, type Profile } from "../bake/profile.ts";
import { describeMesh } from "../bake/scratch.ts";
import { listSolids } from "../bake/solids.ts";
import { listSweeps, type Sweep } from "../bake/sweeps.ts";
import type { Tile } from "../mesh.ts";

export interface Job {
  readonly tickRate: number;
  readonly gravity: number;
  readonly meshes: MeshOptions[];
  readonly ladders: Ladder[];
  readonly water: Water[];
  readonly sweeps: Sweep[];
  readonly profile: PackedProfile;
}

export type Reply = { share: number } | { tiles: Tile[] } | { error: unknown };

/** A running worker, whichever kind the platform has. Returns what stops it. */
export type StartWorker = (job: Job, receive: (reply: Reply) => void) => () => void;

/** Progress is sent in steps of at least this share. */
const PROGRESS_STEP = 0.01;

export function describeJob(world: World, profile: Profile): Job {
  return {
    tickRate: world.tickRate,
    gravity: world.gravity,
    meshes: listSolids(world, profile).map((mesh) => describeMesh(world, mesh)),
    ladders: listStillLadders(world).map((ladder) => ({ ...ladder, userData: undefined })),
    water: listStillWater(world).map((water) => ({ ...water, userData: undefined })),
    sweeps: listSweeps(world, profile),
    profile: packProfile(profile),
  };
}

export function runJob(job: Job, send: (reply: Reply) => void): void {
  const { tickRate, gravity, meshes, ladders, water, sweeps } = job;
  let sent = -Infinity;
  function report(share: number): void {
    if (share < sent + PROGRESS_STEP || share === 1) return;
    sent = share;
    send({ share });
  }
  try {
    const world = createWorld({ tickRate, gravity });
    // Each taking over of a round shape would cut it into triangles afresh.
    const takeOver = memoize<Shape, Shape>(createShape);
    for (const options of meshes) {
      addToScene(world.scene, createMesh("bakeNavigation", { ...options, shape: takeOver(options.shape as Shape) }));
    }
    for (const ladder of ladders) LADDERS.add(world, ladder);
    for (const box of water) WATER.add(world, box);
    const profile = unpackProfile("bakeNavigationInWorker", world, job.profile);
    send({ tiles: bakeForProfile(world, profile, report, sweeps).tiles });
  } catch (error) {
    send({ error });
  }
}
