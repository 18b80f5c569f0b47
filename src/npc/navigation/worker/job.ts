// A bake as plain data in the upright frame, and the worker's side of it.

import { memoize } from "../../../base/memoize.ts";
import { createMesh, type MeshOptions } from "../../../collision/mesh.ts";
import { addToScene } from "../../../collision/scene.ts";
import type { Shape } from "../../../collision/shape.ts";
import { createShape } from "../../../collision/shapes/create.ts";
import { createWorld, type World } from "../../../world/world.ts";
import { type PackedProfile, packProfile, unpackProfile } from "../bake/abilities.ts";
import { bakeForProfile } from "../bake/bake.ts";
import type { Profile } from "../bake/profile.ts";
import { describeMesh } from "../bake/scratch.ts";
import { listSolids } from "../bake/solids.ts";
import { listSweeps, type Sweep } from "../bake/sweeps.ts";
import { addVolume, describeStillVolumes, type VolumeCopy } from "../bake/volumes.ts";
import type { Tile } from "../mesh.ts";

export interface Job {
  readonly tickRate: number;
  readonly gravity: number;
  readonly meshes: MeshOptions[];
  readonly volumes: VolumeCopy[];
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
    volumes: describeStillVolumes(world),
    sweeps: listSweeps(world, profile),
    profile: packProfile(profile),
  };
}

export function runJob(job: Job, send: (reply: Reply) => void): void {
  const { tickRate, gravity, meshes, volumes, sweeps } = job;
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
    for (const volume of volumes) addVolume(world, volume);
    const profile = unpackProfile("bakeNavigationInWorker", world, job.profile);
    send({ tiles: bakeForProfile(world, profile, report, sweeps).tiles });
  } catch (error) {
    send({ error });
  }
}
