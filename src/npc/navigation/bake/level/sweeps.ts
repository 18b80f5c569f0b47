// Finds the space that each platform passes through, for paths to keep out of.

import { compareIds } from "../../../../base/keys.ts";
import { copyPose, createPose, type Pose, toWorld } from "../../../../base/pose.ts";
import {
  type Box,
  boxesTouch,
  clearBox,
  emptyBox,
  growBox,
  readVec3,
  type Vec3,
  vec3,
} from "../../../../base/vector.ts";
import type { Mesh } from "../../../../collision/mesh.ts";
import { listMeshTriangles } from "../../../../collision/mesh-triangles.ts";
import { poseMesh } from "../../../../collision/scene.ts";
import { fingerprintData } from "../../../../world/level/fingerprint.ts";
import { createSpan, findRadius, growByPose, type MovingMesh, type Span } from "../../../../world/moving/motion.ts";
import { isPlatform } from "../../../../world/moving/moved.ts";
import { SCRIPTED_PLATFORMS } from "../../../../world/moving/scripted.ts";
import { findPart } from "../../../../world/part.ts";
import type { World } from "../../../../world/world.ts";
import { poseToUpright } from "../../../upright/frame.ts";
import type { Profile } from "../profile.ts";
import { listColliders, nameGeometry } from "./solids.ts";

/** A platform everywhere that it goes. It is plain data, so that it can be sent to a worker. */
export interface Sweep {
  /** The same for the same triangles and poses. */
  readonly fingerprint: string;
  /** Three corners a triangle, in the platform's own frame. A one-way one has none, as it sweeps nobody away. */
  readonly corners: Vec3[];
  /** Each with the box that the platform then fills. */
  readonly stops: { readonly pose: Pose; readonly box: Box }[];
  readonly box: Box;
}

/** `poseAt` has no known period, so it is sampled closely at first and then ever more sparsely, up to the horizon. */
const HORIZON_SECONDS = 3600;
const LEAST_GAP_SECONDS = 0.05;
const GAP_GROWTH = 0.01;
/** Poses count as one that differ by less than this share of the body's radius, or that share of the platform's. */
const BODY_SHARE = 0.5;
const PLATFORM_SHARE = 0.05;
/** A platform whose poses have more triangles than this between them is taken as its bounding box. */
const MAX_TRIANGLES = 200_000;
/** The corners of a box's triangles, as bits for x, y and z. */
const BOX_CORNERS = "013032 457476 015054 237276 026064 137175";

/** A platform's path never changes, and takes long to sample. */
const known: WeakMap<Profile, WeakMap<Mesh, Sweep>> = /* @__PURE__ */ new WeakMap();
const owners: WeakMap<Sweep, MovingMesh> = /* @__PURE__ */ new WeakMap();

/** A function that gives a platform's move in any tick, in a record that it reuses. Call `poseMesh` after it. */
export function createSampler(world: World, mesh: MovingMesh): (tick: number) => Span {
  const called = findPart(world, SCRIPTED_PLATFORMS)?.platforms.find((it) => it.mesh === mesh);
  const span = called ? createSpan() : mesh.motion;
  return (tick) => {
    if (called) called.fill(span, tick, span);
    else mesh.motion.catchUp?.(tick);
    return span;
  };
}

/** Counts a pose in steps that move the farthest corner by about `spacing`. */
function quantize({ position: p, rotation: q }: Pose, radius: number, spacing: number): number[] {
  const turn = q.w < 0 ? -2 * radius : 2 * radius;
  return [p.x, p.y, p.z, turn * q.x, turn * q.y, turn * q.z, turn * q.w].map((it) => Math.round(it / spacing));
}

/** The poses that a platform takes, by keys that nearly equal poses share. */
function listPoses(world: World, mesh: MovingMesh, { settings }: Profile): Map<number, Pose> {
  const sample = createSampler(world, mesh);
  const radius = findRadius(mesh);
  const { min, max } = mesh.motion.bounds;
  const size = Math.max(max.x - min.x, max.z - min.z) / 2;
  const spacing = Math.max(BODY_SHARE * settings.radius, PLATFORM_SHARE * size);
  const poses = new Map<number, Pose>();
  try {
    for (let seconds = 0; seconds < HORIZON_SECONDS; seconds += Math.max(LEAST_GAP_SECONDS, GAP_GROWTH * seconds)) {
      const pose = poseToUpright(world, sample(Math.round(seconds * world.tickRate)).to);
      const key = quantize(pose, radius, spacing).reduce((hash, it) => (Math.imul(hash, 0x9e37_79b1) + it) | 0, 1);
      if (!poses.has(key)) poses.set(key, copyPose(createPose(), pose));
    }
  } catch {
    // A `poseAt` may have no answer for a time that the game never reaches. If it does reach it, that tick reports it.
  }
  poseMesh(world.scene, mesh);
  return poses;
}

function listCorners(mesh: MovingMesh, poses: number): Vec3[] {
  const { bounds } = mesh.motion;
  if (mesh.source.triangleCount * poses <= MAX_TRIANGLES) {
    const { positions, indices } = listMeshTriangles(mesh);
    return Array.from(indices, (vertex) => readVec3(vec3(), positions, 3 * vertex));
  }
  const end = (bit: number): Vec3 => (bit ? bounds.max : bounds.min);
  return Array.from(BOX_CORNERS.replaceAll(" ", ""), Number).map((i) => vec3(end(i & 1).x, end(i & 2).y, end(i & 4).z));
}

function sweepPlatform(world: World, mesh: MovingMesh, profile: Profile): Sweep {
  const poses = listPoses(world, mesh, profile);
  const box = emptyBox();
  const stops = Array.from(poses.values(), (pose) => ({ pose, box: emptyBox() }));
  for (const stop of stops) {
    growByPose(stop.box, mesh, stop.pose);
    growBox(box, stop.box.min);
    growBox(box, stop.box.max);
  }
  const fingerprint = fingerprintData([nameGeometry(mesh), ...poses.keys()]);
  const sweep = { fingerprint, corners: mesh.oneWay ? [] : listCorners(mesh, poses.size), stops, box };
  owners.set(sweep, mesh);
  return sweep;
}

/** Undefined for a mesh that is not a platform. */
export function findSweep(world: World, profile: Profile, mesh: Mesh): Sweep | undefined {
  if (!isPlatform(world, mesh) || mesh.source.triangleCount === 0) return undefined;
  const sweeps = known.get(profile) ?? new WeakMap();
  known.set(profile, sweeps);
  if (!sweeps.has(mesh)) sweeps.set(mesh, sweepPlatform(world, mesh, profile));
  return sweeps.get(mesh);
}

/** The platforms that sweeps are of, by id. They may have been removed since. */
export function listOwners(sweeps: readonly Sweep[]): MovingMesh[] {
  return sweeps.flatMap((sweep) => owners.get(sweep) ?? []).sort(compareIds);
}

/** That of a mesh which may have been removed. */
export function recallSweep(profile: Profile, mesh: Mesh): Sweep | undefined {
  return known.get(profile)?.get(mesh);
}

export function listSweeps(world: World, profile: Profile): Sweep[] {
  return listColliders(world, profile).flatMap((mesh) => findSweep(world, profile, mesh) ?? []);
}

/** The triangles that platforms ever have in a box, as nine numbers each, measured from `origin`. */
export function gatherSwept(sweeps: readonly Sweep[], box: Box, origin: Vec3): number[] {
  const points: number[] = [];
  const posed = [vec3(), vec3(), vec3()];
  const extent = emptyBox();
  for (const { corners, stops } of sweeps.filter((sweep) => boxesTouch(sweep.box, box))) {
    for (const { pose } of stops.filter((stop) => boxesTouch(stop.box, box))) {
      for (let at = 0; at < corners.length; at += 3) {
        clearBox(extent);
        for (let i = 0; i < 3; i++) growBox(extent, toWorld(posed[i], corners[at + i], pose));
        if (!boxesTouch(extent, box)) continue;
        for (const { x, y, z } of posed) points.push(x - origin.x, y - origin.y, z - origin.z);
      }
    }
  }
  return points;
}
