// Sorts solid nodes into the main mesh, the still meshes that need settings of their own, and platforms.

import { groupBy } from "../base/group.ts";
import { type Pose, rotateVec3, toLocal } from "../base/pose.ts";
import { distance, vec3 } from "../base/vector.ts";
import { toWords } from "../base/words.ts";
import type { MeshOptions } from "../collision/mesh.ts";
import type { Surface } from "../collision/surface.ts";
import type { LevelInstance, LevelMesh } from "../world/level/instances.ts";
import type { PlatformOptions } from "../world/moving/platforms.ts";
import { MAX_POSES } from "./limits.ts";
import type { Marker } from "./marks/markers.ts";
import { defined, readFlag, readText } from "./marks/properties.ts";
import { readSurfaces, type SurfaceMarks } from "./marks/surfaces.ts";
import { animationOf, type Baking, bakeKeyframes, type Keyframe } from "./platforms/bake.ts";
import { toPose } from "./platforms/frames.ts";
import { flatten, type Soup, type SurfaceOf } from "./scene/flatten.ts";
import { createInstanceReader } from "./scene/instances.ts";
import { type StillMesh, toStillMesh } from "./scene/instancing.ts";
import type { PlacedNode } from "./scene/nodes.ts";

type Surfaces = Map<PlacedNode | null, SurfaceMarks>;

/** What a level, or one platform in it, holds. */
interface Load {
  /** The nodes that have solid triangles. */
  solids: PlacedNode[];
  /** Water, ladders and triggers. */
  volumes: Marker[];
}

/** The platform that carries a volume. */
export interface Ride {
  /** Its place in the level's list. */
  platform: number;
  rest: Pose;
  /** Metres above its rest that it gets. */
  rise: number;
  /** False for one that carries only volumes, as a tide does. */
  isSolid: boolean;
}

interface Platform extends PlatformOptions {
  /** The animated node. */
  mover: PlacedNode;
  keyframes: Keyframe[];
}

interface Solids {
  main: StillMesh;
  meshes: LevelMesh[];
  /** The nodes of the main mesh. */
  plain: PlacedNode[];
  /** The instances that each node became. */
  instances: Map<PlacedNode, LevelInstance[]>;
  platforms: Platform[];
  rides: Map<Marker, Ride>;
}

/** For each node that moves, the nearest animated node at or above it. What the game poses only rides along. */
export function findMovers(nodes: PlacedNode[]): Map<PlacedNode | null, PlacedNode> {
  const movers = new Map<PlacedNode | null, PlacedNode>();
  const stilled = new Set<PlacedNode | null>();
  const posed = new Set<PlacedNode | null>();
  for (const node of nodes) {
    if (node.animation === "posed" || posed.has(node.parent)) posed.add(node);
    const mover = animationOf(node) && !posed.has(node) ? node : movers.get(node.parent);
    if (stilled.has(node.parent) || readFlag(node, "platform") === false) stilled.add(node);
    else if (mover) movers.set(node, mover);
  }
  return movers;
}

function findPartSurface(node: PlacedNode, surfaces: Surfaces): Partial<Surface> | undefined {
  const { oneWay: _, layers: __, ...surface } = surfaces.get(node) ?? {};
  return Object.keys(surface).length > 0 ? surface : undefined;
}

/** `oneWay` and `layers` belong to a whole mesh, so nodes that differ in them cannot share one. */
function toMeshes<Triangles extends object>(
  nodes: PlacedNode[],
  surfaces: Surfaces,
  toTriangles: (nodes: PlacedNode[], surfaceOf: SurfaceOf) => Triangles,
): (Triangles & Pick<MeshOptions, "name" | "oneWay" | "layers">)[] {
  const settingsOf = (node: PlacedNode): SurfaceMarks => {
    const { oneWay, layers } = surfaces.get(node) ?? {};
    return defined({ oneWay: oneWay || undefined, layers });
  };
  return [...groupBy(nodes, (node) => JSON.stringify(settingsOf(node))).values()].map((group) => {
    const triangles = toTriangles(group, (node) => findPartSurface(node, surfaces));
    return Object.assign(triangles, { name: group[0].label }, settingsOf(group[0]));
  });
}

/** Takes a mesh from the level's frame into a pose's, in place, and returns how far it reaches from there. */
function moveIntoFrame({ positions, parts }: Soup, pose: Pose): number {
  const origin = vec3();
  let radius = 0;
  for (let at = 0; at < positions.length; at += 3) {
    const point = toLocal(vec3(), vec3(positions[at], positions[at + 1], positions[at + 2]), pose);
    positions.set([point.x, point.y, point.z], at);
    radius = Math.max(radius, distance(point, origin));
  }
  for (const [i, part] of parts.entries()) {
    const conveyor = part.surface?.conveyor && rotateVec3(vec3(), part.surface.conveyor, pose.rotation, -1);
    if (conveyor) parts[i] = { ...part, surface: { ...part.surface, conveyor } };
  }
  return radius;
}

/** Metres from a pose to the far corner of a marker's box, at most. */
function measureReach({ box }: Marker, pose: Pose): number {
  return distance(box.position, pose.position) + distance(box.half, vec3());
}

/** None if the node turns out not to move. One that carries only volumes is a platform with no triangles. */
function toPlatforms(mover: PlacedNode, { solids, volumes }: Load, surfaces: Surfaces, baking: Baking): Platform[] {
  const meshes = solids.length > 0 ? toMeshes(solids, surfaces, flatten) : [flatten([])];
  if (volumes.length === 0 && meshes.every(({ indices }) => indices.length === 0)) return [];
  const rest = toPose(mover.matrix);
  const reaches = [...meshes.map((mesh) => moveIntoFrame(mesh, rest)), ...volumes.map((it) => measureReach(it, rest))];
  const keyframes = bakeKeyframes(
    mover,
    reaches.reduce((most, reach) => Math.max(most, reach)),
    baking,
  );
  if (!keyframes) return [];
  const isPingPong = /^ping ?pong$/.test(toWords(readText(mover, "loop") ?? ""));
  const loop = isPingPong ? "pingPong" : (readFlag(mover, "loop") ?? true);
  return meshes.map(({ bounds: _, ...mesh }) => ({ ...mesh, name: mover.label, mover, keyframes, loop }));
}

/** Also gives what stays still, and the platform that each of the other volumes rides. */
function takePlatforms(
  nodes: PlacedNode[],
  all: Load,
  surfaces: Surfaces,
  warnings: string[],
): Pick<Solids, "platforms" | "rides"> & { still: PlacedNode[] } {
  const movers = findMovers(nodes);
  const solids = groupBy(all.solids, (node) => movers.get(node));
  const volumes = groupBy(all.volumes, ({ members }) => movers.get(members[0]));
  const baking = { posesLeft: MAX_POSES, warnings };
  const platforms: Platform[] = [];
  const rides = new Map<Marker, Ride>();
  const moving = new Set<PlacedNode | undefined>();
  for (const mover of new Set([...solids.keys(), ...volumes.keys()])) {
    if (!mover) continue;
    const load = { solids: solids.get(mover) ?? [], volumes: volumes.get(mover) ?? [] };
    const made = toPlatforms(mover, load, surfaces, baking);
    if (made.length === 0) continue;
    const rest = toPose(mover.matrix);
    const rise = made[0].keyframes.reduce((most, { position }) => Math.max(most, position.y - rest.position.y), 0);
    const ride = { platform: platforms.length, rest, rise, isSolid: load.solids.length > 0 };
    for (const marker of load.volumes) rides.set(marker, ride);
    platforms.push(...made);
    moving.add(mover);
  }
  return { platforms, rides, still: all.solids.filter((node) => !moving.has(movers.get(node))) };
}

export function sortSolids(nodes: PlacedNode[], all: Load, warnings: string[]): Solids {
  const surfaces = readSurfaces(nodes, warnings);
  const { still, platforms, rides } = takePlatforms(nodes, all, surfaces, warnings);
  const isApart = (node: PlacedNode): boolean =>
    Boolean(surfaces.get(node)?.oneWay) || (surfaces.get(node)?.layers ?? 1) !== 1;
  const plain = still.filter((node) => !isApart(node));
  const reader = createInstanceReader(still);
  const instances: Solids["instances"] = new Map();
  const toStill = (group: PlacedNode[], surfaceOf: SurfaceOf): StillMesh =>
    toStillMesh(group, surfaceOf, reader, instances);
  const main = toStill(plain, (node) => findPartSurface(node, surfaces));
  return { main, meshes: toMeshes(still.filter(isApart), surfaces, toStill), plain, instances, platforms, rides };
}
