// A still copy of a level, for baking and for trying moves without touching the game's world.

import { readValues, type Value } from "../../../base/layout.ts";
import { type Pose, rotateVec3, toWorld } from "../../../base/pose.ts";
import { type Box, boxesTouch, copyVec3, emptyBox, growBox, readVec3, type Vec3, vec3 } from "../../../base/vector.ts";
import type { Character } from "../../../character/character.ts";
import { findInIndex } from "../../../collision/box-index.ts";
import { createMesh, type Mesh, type MeshOptions, surfaceAt } from "../../../collision/mesh.ts";
import { addToScene, poseMesh } from "../../../collision/scene.ts";
import type { Surface } from "../../../collision/surface.ts";
import { findSlots } from "../../../collision/tree.ts";
import { spawnCharacter } from "../../../world/characters.ts";
import { listIndices } from "../../../world/level/meshes.ts";
import { LADDERS } from "../../../world/volumes/ladders.ts";
import { WATER } from "../../../world/volumes/water.ts";
import { createWorld, type World } from "../../../world/world.ts";
import { classifySurface } from "../terrain.ts";
import { listStillLadders, listStillWater, type Profile } from "./profile.ts";
import { listSolids } from "./solids.ts";
import { listSweeps, type Sweep } from "./sweeps.ts";

export interface Scratch {
  readonly world: World;
  /** The one character in it. */
  readonly body: Character;
  /** The state of its features as it was spawned. */
  readonly freshFeatures: readonly Value[];
  /** Stand in for the platforms, which its world lacks. */
  readonly sweeps: readonly Sweep[];
}

/** Nine numbers a triangle. */
export interface Soup {
  readonly points: number[];
  /** For each triangle, whether it only holds up what comes from above. */
  readonly isOneWay: boolean[];
  /** For each triangle, the area that its surface gives it. */
  readonly surfaces: number[];
}

export function readPose(world: World, mesh: Mesh): Pose | null {
  poseMesh(world.scene, mesh);
  return mesh.motion?.to ?? null;
}

/** What `addMesh` needs to make a still copy of a mesh, where it is now. */
export function describeMesh(world: World, mesh: Mesh): MeshOptions {
  const { shape, surface, parts, oneWay, layers } = mesh;
  const pose = readPose(world, mesh);
  const positions = pose ? Float64Array.from(shape.positions) : shape.positions;
  for (let at = 0; pose && at < positions.length; at += 3) {
    const { x, y, z } = toWorld(vec3(), vec3(positions[at], positions[at + 1], positions[at + 2]), pose);
    positions.set([x, y, z], at);
  }
  const turn = (it: Surface): Surface =>
    pose ? { ...it, conveyor: rotateVec3(vec3(), it.conveyor, pose.rotation) } : it;
  const turned = parts.map((part) => ({ ...part, surface: turn(part.surface) }));
  return { positions, indices: listIndices(shape), surface: turn(surface), parts: turned, oneWay, layers };
}

/** Still meshes never change, so the copy shares them. */
export function createScratch(source: World, profile: Profile, sweeps = listSweeps(source, profile)): Scratch {
  const world = createWorld({ tickRate: source.tickRate, gravity: source.gravity, fallLimit: -Infinity });
  for (const mesh of listSolids(source, profile)) {
    addToScene(world.scene, mesh.motion ? createMesh("bakeNavigation", mesh.id, describeMesh(source, mesh)) : mesh);
  }
  for (const ladder of listStillLadders(source)) LADDERS.add(world, { ...ladder });
  for (const water of listStillWater(source)) WATER.add(world, { ...water });
  const features = profile.abilities;
  const body = spawnCharacter(world, { ...profile.settings, features, position: null, blocksCharacters: false });
  return { world, body, freshFeatures: readValues([], body.state.features), sweeps };
}

const corner = vec3();
const extent = emptyBox();

/** The triangles whose boxes touch `box`, measured from `origin`. */
export function gatherTriangles({ scene: { still } }: World, box: Box, origin: Vec3): Soup {
  const soup: Soup = { points: [], isOneWay: [], surfaces: [] };
  const count = findInIndex(still, box);
  for (const mesh of still.near.slice(0, count).sort((a, b) => a.id - b.id)) {
    const { shape, oneWay } = mesh;
    const { positions, corners } = shape;
    const found = findSlots(shape.tree, box);
    for (let i = 0; i < found.count; i++) {
      const first = 3 * found.slots[i];
      copyVec3(extent.max, readVec3(extent.min, positions, corners[first]));
      growBox(extent, readVec3(corner, positions, corners[first + 1]));
      growBox(extent, readVec3(corner, positions, corners[first + 2]));
      if (!boxesTouch(extent, box)) continue;
      for (let at = first; at < first + 3; at++) {
        readVec3(corner, positions, corners[at]);
        soup.points.push(corner.x - origin.x, corner.y - origin.y, corner.z - origin.z);
      }
      soup.isOneWay.push(oneWay);
      soup.surfaces.push(classifySurface(surfaceAt(mesh, shape.tree.order[found.slots[i]])));
    }
  }
  return soup;
}
