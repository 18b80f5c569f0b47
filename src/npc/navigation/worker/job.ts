// A bake as plain data in the upright frame, and a worker's side of it.

import { memoize } from "../../../base/memoize.ts";
import { createMesh, type MeshOptions } from "../../../collision/mesh.ts";
import { addToScene } from "../../../collision/scene.ts";
import type { Shape } from "../../../collision/shape.ts";
import { createShape } from "../../../collision/shapes/create.ts";
import { createWorld, type World } from "../../../world/world.ts";
import { BUILT_IN } from "../bake/abilities.ts";
import { assembleMesh } from "../bake/assemble.ts";
import { bakeTiles, linkTiles, listPlaces } from "../bake/bake.ts";
import { createScratch, describeMesh, type Scratch } from "../bake/level/scratch.ts";
import { listSolids } from "../bake/level/solids.ts";
import { listSweeps, type Sweep } from "../bake/level/sweeps.ts";
import { addVolume, describeStillVolumes, type VolumeCopy } from "../bake/level/volumes.ts";
import type { Profile } from "../bake/profile.ts";
import { finishWork } from "../bake/work.ts";
import type { Tile } from "../mesh.ts";
import { type PackedProfile, packProfile, unpackProfile } from "../packed-profile.ts";

export interface Job {
  readonly tickRate: number;
  readonly gravity: number;
  readonly meshes: MeshOptions[];
  readonly volumes: VolumeCopy[];
  readonly sweeps: Sweep[];
  readonly profile: PackedProfile;
}

/** Of `count` workers, each takes every `count`th tile, so that all have a like share of the busy ground. */
export interface Shift {
  readonly index: number;
  readonly count: number;
}

/** A worker is asked first for its share of the polygons, and then, given everyone's, for its share of the links. */
export type Request = { job: Job; shift: Shift } | { tiles: Tile[] };
export type Reply = { share: number } | { tiles: Tile[] } | { error: unknown };

/** A running worker, whichever kind the platform has. */
export interface BakeWorker {
  send(request: Request): void;
  stop(): void;
}

export type StartWorker = (receive: (reply: Reply) => void) => BakeWorker;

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

function openJob({ tickRate, gravity, meshes, volumes, sweeps, ...job }: Job): { scratch: Scratch; profile: Profile } {
  const world = createWorld({ tickRate, gravity });
  // Each taking over of a round shape would cut it into triangles afresh.
  const takeOver = memoize<Shape, Shape>(createShape);
  for (const options of meshes) {
    addToScene(world.scene, createMesh("bakeNavigation", { ...options, shape: takeOver(options.shape as Shape) }));
  }
  for (const volume of volumes) addVolume(world, volume);
  const profile = unpackProfile("bakeNavigationInWorker", world, job.profile, BUILT_IN);
  return { scratch: createScratch(world, profile, sweeps), profile };
}

/** Returns what answers each request. */
export function serveRequests(send: (reply: Reply) => void): (request: Request) => void {
  let site: ReturnType<typeof openJob>;
  let shift: Shift;
  let sent = -Infinity;
  const isOwn = (_: unknown, at: number): boolean => at % shift.count === shift.index;
  function report(share: number): void {
    if (share < sent + PROGRESS_STEP) return;
    sent = share;
    send({ share });
  }
  function answer(request: Request): Tile[] {
    if ("job" in request) {
      site = openJob(request.job);
      shift = request.shift;
      const places = new Map([...listPlaces(site.scratch, site.profile)].filter(isOwn));
      return finishWork(bakeTiles(places, site.scratch, site.profile, report));
    }
    const own = request.tiles.filter(isOwn);
    finishWork(linkTiles(own, { ...site, mesh: finishWork(assembleMesh(request.tiles, site.profile)) }, report));
    return own;
  }
  return (request) => {
    try {
      send({ tiles: answer(request) });
    } catch (error) {
      send({ error });
    }
  };
}
