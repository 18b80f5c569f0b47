// A still copy of a level, for baking and for trying moves without touching the game's world.

import { readValues, type Value } from "../../../../base/layout.ts";
import { copyPose, createPose, type Pose, rotateVec3 } from "../../../../base/pose.ts";
import {
  type Box,
  boxesTouch,
  copyVec3,
  emptyBox,
  growBox,
  padBox,
  readVec3,
  type Vec3,
  vec3,
} from "../../../../base/vector.ts";
import type { Character } from "../../../../character/character.ts";
import { findInIndex } from "../../../../collision/box-index.ts";
import { createMesh, findPose, type Mesh, type MeshOptions, surfaceAt } from "../../../../collision/mesh.ts";
import { appendWorldCorners } from "../../../../collision/posed.ts";
import { addToScene, poseMesh, removeFromScene } from "../../../../collision/scene.ts";
import { A, B, C, createTriangleList, RECORD, TRIANGLE } from "../../../../collision/triangle-list.ts";
import { spawnCharacter } from "../../../../world/characters.ts";
import { createWorld, type World } from "../../../../world/world.ts";
import { findWorldFrame, poseToUpright } from "../../../upright/frame.ts";
import { classifySurface } from "../../terrain.ts";
import type { Profile } from "../profile.ts";
import { listSolids, type NavigationItem } from "./solids.ts";
import { findSweep, listSweeps, recallSweep, type Sweep } from "./sweeps.ts";
import { addVolume, describeStillVolumes, describeVolume, removeVolume } from "./volumes.ts";

export interface Scratch {
  readonly world: World;
  /** The one character in it. */
  readonly body: Character;
  /** The state of its features as it was spawned. */
  readonly freshFeatures: readonly Value[];
  /** Stand in for the platforms, which its world lacks. */
  readonly sweeps: Sweep[];
}

/** Nine numbers a triangle. */
export interface Soup {
  readonly points: number[];
  /** For each triangle, whether it only holds up what comes from above. */
  readonly isOneWay: boolean[];
  /** For each triangle, the area that its surface gives it. */
  readonly surfaces: number[];
}

/** In the upright frame. */
export function readPose(world: World, mesh: Mesh): Pose | null {
  poseMesh(world.scene, mesh);
  return poseToUpright(world, findPose(mesh));
}

/** What `addMesh` needs to make a still copy of a mesh, where it is now. */
export function describeMesh(world: World, mesh: Mesh): MeshOptions {
  const { key, shape, scale, surface, parts, oneWay, layers } = mesh;
  const pose = readPose(world, mesh);
  return { key, shape, surface, parts, oneWay, layers, ...(pose && { ...copyPose(createPose(), pose), scale }) };
}

/** Still meshes never change, so the copy shares them, unless it must turn them. */
function copyMesh({ scene }: World, source: World, mesh: Mesh): void {
  const isShared = !mesh.motion && !findWorldFrame(source);
  addToScene(scene, isShared ? mesh : createMesh("bakeNavigation", describeMesh(source, mesh)));
}

export function createScratch(source: World, profile: Profile, sweeps = listSweeps(source, profile)): Scratch {
  const world = createWorld({ tickRate: source.tickRate, gravity: source.gravity, fallLimit: -Infinity });
  for (const mesh of listSolids(source, profile)) copyMesh(world, source, mesh);
  for (const volume of describeStillVolumes(source)) addVolume(world, volume);
  const features = profile.abilities;
  const body = spawnCharacter(world, { ...profile.settings, features, position: null, blocksCharacters: false });
  return { world, body, freshFeatures: readValues([], body.state.features), sweeps };
}

/** Adds an item that makes a difference to navigation. */
export function copyItem({ world, sweeps }: Scratch, source: World, profile: Profile, own: NavigationItem): void {
  const sweep = own.kind === "mesh" && findSweep(source, profile, own.item);
  if (sweep) sweeps.push(sweep);
  else if (own.kind === "mesh") copyMesh(world, source, own.item);
  else addVolume(world, describeVolume(source, own));
}

/** Takes out the copy of one. */
export function dropItem({ world, sweeps }: Scratch, profile: Profile, own: NavigationItem): void {
  const { kind, item } = own;
  const sweep = kind === "mesh" && recallSweep(profile, item);
  if (sweep) sweeps.splice(sweeps.indexOf(sweep), 1);
  else if (kind === "mesh") removeFromScene(world.scene, world.meshes.get(item.id) as Mesh);
  else removeVolume(world, own);
}

/** Metres, so that rounding cannot lose a level face at a mesh's very top or bottom. */
const SLAB_MARGIN = 1;

const corner = vec3();
const extent = emptyBox();
const slab = emptyBox();

/** The triangles whose boxes touch `box`, measured from `origin`. */
export function gatherTriangles({ scene: { still } }: World, box: Box, origin: Vec3, costs?: Profile["costs"]): Soup {
  const soup: Soup = { points: [], isOneWay: [], surfaces: [] };
  const near = createTriangleList();
  const count = findInIndex(still, box);
  for (const mesh of still.near.slice(0, count).sort((a, b) => a.id - b.id)) {
    near.end = 0;
    // A box with no top or bottom cannot be turned into a mesh's frame.
    padBox(slab, box, 0);
    slab.min.y = Math.max(box.min.y, mesh.reach.min.y - SLAB_MARGIN);
    slab.max.y = Math.min(box.max.y, mesh.reach.max.y + SLAB_MARGIN);
    appendWorldCorners(near, mesh, slab, mesh.pose);
    const { data, end } = near;
    for (let record = 0; record < end; record += RECORD) {
      copyVec3(extent.max, readVec3(extent.min, data, record + A));
      growBox(extent, readVec3(corner, data, record + B));
      growBox(extent, readVec3(corner, data, record + C));
      if (!boxesTouch(extent, box)) continue;
      for (let at = record + A; at <= record + C; at += 3) {
        soup.points.push(data[at] - origin.x, data[at + 1] - origin.y, data[at + 2] - origin.z);
      }
      const surface = surfaceAt(mesh, data[record + TRIANGLE]);
      const conveyor = mesh.pose && rotateVec3(vec3(), surface.conveyor, mesh.pose.rotation);
      soup.isOneWay.push(mesh.oneWay);
      soup.surfaces.push(classifySurface(conveyor ? { ...surface, conveyor } : surface, costs?.materials));
    }
  }
  return soup;
}
