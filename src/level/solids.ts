// Sorts solid nodes into the main mesh, the still meshes that need settings of their own, and platforms.
import type { MeshOptions } from "../collision/mesh.ts";
import type { Surface } from "../collision/surface.ts";
import { type Pose, rotateVec3, toLocal } from "../math/pose.ts";
import { distance, vec3 } from "../math/vector.ts";
import type { PlatformOptions } from "../world/platforms.ts";
import { animationOf, type Baking, bakeKeyframes } from "./bake.ts";
import { flatten, type Soup } from "./flatten.ts";
import { toPose } from "./frames.ts";
import { MAX_POSES } from "./limits.ts";
import { readSurfaces, type SurfaceMarks } from "./marked-surfaces.ts";
import { toWords } from "./marks.ts";
import type { PlacedNode } from "./nodes.ts";
import { defined, readFlag, readText } from "./properties.ts";

type Surfaces = Map<PlacedNode | null, SurfaceMarks>;

function groupBy<Key>(nodes: PlacedNode[], keyOf: (node: PlacedNode) => Key): Map<Key, PlacedNode[]> {
  const groups = new Map<Key, PlacedNode[]>();
  for (const node of nodes) {
    const key = keyOf(node);
    if (!groups.get(key)?.push(node)) groups.set(key, [node]);
  }
  return groups;
}

/** For each node that moves, the nearest animated node at or above it. */
export function findMovers(nodes: PlacedNode[]): Map<PlacedNode | null, PlacedNode> {
  const movers = new Map<PlacedNode | null, PlacedNode>();
  const stilled = new Set<PlacedNode | null>();
  for (const node of nodes) {
    const mover = animationOf(node) ? node : movers.get(node.parent);
    if (node.animation === "posed" || stilled.has(node.parent) || (mover && readFlag(node, "platform") === false)) {
      stilled.add(node);
    } else if (mover) movers.set(node, mover);
  }
  return movers;
}

function flattenWithSurfaces(nodes: PlacedNode[], surfaces: Surfaces): Soup {
  return flatten(nodes, (node): Partial<Surface> | undefined => {
    const { oneWay: _, layers: __, ...surface } = surfaces.get(node) ?? {};
    return Object.keys(surface).length > 0 ? surface : undefined;
  });
}

/** `oneWay` and `layers` belong to a whole mesh, so nodes that differ in them cannot share one. */
function toMeshes(nodes: PlacedNode[], surfaces: Surfaces): (Soup & MeshOptions)[] {
  const settingsOf = (node: PlacedNode): SurfaceMarks => {
    const { oneWay, layers } = surfaces.get(node) ?? {};
    return defined({ oneWay: oneWay || undefined, layers });
  };
  return [...groupBy(nodes, (node) => JSON.stringify(settingsOf(node))).values()].map((group) => ({
    name: group[0].name,
    ...flattenWithSurfaces(group, surfaces),
    ...settingsOf(group[0]),
  }));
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

/** None if the node turns out not to move. */
function toPlatforms(mover: PlacedNode, nodes: PlacedNode[], surfaces: Surfaces, baking: Baking): PlatformOptions[] {
  const meshes = toMeshes(nodes, surfaces);
  const rest = toPose(mover.matrix);
  const radius = meshes.reduce((most, mesh) => Math.max(most, moveIntoFrame(mesh, rest)), 0);
  const keyframes = bakeKeyframes(mover, radius, baking);
  if (!keyframes) return [];
  const isPingPong = /^ping ?pong$/.test(toWords(readText(mover, "loop") ?? ""));
  const loop = isPingPong ? "pingPong" : (readFlag(mover, "loop") ?? true);
  return meshes.map(({ bounds: _, ...mesh }) => ({ ...mesh, name: mover.name, keyframes, loop }));
}

/** `solids` are those of `nodes` that have solid triangles. */
export function sortSolids(
  nodes: PlacedNode[],
  solids: PlacedNode[],
  warnings: string[],
): { main: Soup; meshes: MeshOptions[]; platforms: PlatformOptions[] } {
  const surfaces = readSurfaces(nodes, warnings);
  const movers = findMovers(nodes);
  const baking = { posesLeft: MAX_POSES, warnings };
  const platforms = new Map<PlacedNode | undefined, PlatformOptions[]>();
  for (const [mover, carried] of groupBy(solids, (node) => movers.get(node))) {
    if (mover) platforms.set(mover, toPlatforms(mover, carried, surfaces, baking));
  }
  const still = solids.filter((node) => !platforms.get(movers.get(node))?.length);
  const isApart = (node: PlacedNode): boolean =>
    Boolean(surfaces.get(node)?.oneWay) || (surfaces.get(node)?.layers ?? 1) !== 1;
  return {
    main: flattenWithSurfaces(
      still.filter((node) => !isApart(node)),
      surfaces,
    ),
    meshes: toMeshes(still.filter(isApart), surfaces).map(({ bounds: _, ...mesh }) => mesh),
    platforms: [...platforms.values()].flat(),
  };
}
