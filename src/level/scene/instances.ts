// Finds the nodes that are copies of one mesh, and gives each copy as a shared shape with a pose.

import { groupBy } from "../../base/group.ts";
import { compose, IDENTITY, type Matrix } from "../../base/matrix.ts";
import { memoize } from "../../base/memoize.ts";
import type { Pose } from "../../base/pose.ts";
import { type Box, type Vec3, vec3 } from "../../base/vector.ts";
import type { LevelInstance } from "../../world/level/instances.ts";
import { packPose } from "../../world/level/keys.ts";
import { digestTriangles } from "../../world/level/whole.ts";
import { readText } from "../marks/properties.ts";
import { toPose } from "../platforms/frames.ts";
import { isCollapsed } from "./collapse.ts";
import { flatten, joinBoxes, measureGeometry, measureReach } from "./flatten.ts";
import { type Geometry, type PlacedMesh, type PlacedNode, placeInstance } from "./nodes.ts";

/**
 * Metres by which a pose and a scale may miss a vertex's true place, for each axis. Beyond it, the copy is sheared.
 * A rotation that was packed in 16 bits shears a tall tree by half of this.
 */
const MAX_ERROR = 0.002;
/** The share by which single precision may have spoilt a matrix. */
const ROUNDING = 1e-6;
/** Poses are rounded to this many steps in a unit, since two ways to one matrix differ in its last bits. */
const STEPS = 1e9;
/** Files are full of halves, on which rounding to the nearest step would go either way. */
const ROUNDING_POINT = 0.382;

/** An instance, with its ten numbers for `Instancing.placements`. */
export interface PlacedInstance {
  readonly instance: LevelInstance;
  readonly placement: readonly number[];
}

const IN_PLACE = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1];

export interface InstanceReader {
  /** Gives a node's instances, whose triangles begin at `firstTriangle` of the whole mesh. Null if it is no copy. */
  read(node: PlacedNode, firstTriangle: number): PlacedInstance[] | null;
  /** Gives one object for all geometries that are equal. */
  share(geometry: Geometry): Geometry;
}

function isInstanced({ instances, instanceId }: PlacedMesh): boolean {
  return instances !== null || instanceId !== undefined;
}

function isPlacedAlike(a: PlacedMesh, b: PlacedMesh): boolean {
  if (a.instanceId !== b.instanceId || a.instances?.count !== b.instances?.count) return false;
  for (let instance = 0; instance < (a.instances?.count ?? 1); instance++) {
    const matrix = placeInstance(a, instance);
    if (placeInstance(b, instance).some((value, at) => value !== matrix[at])) return false;
  }
  return true;
}

/** A renderer has a mesh for each material, where the file has one for all. */
function joinMaterials({ meshes }: PlacedNode): PlacedMesh[] {
  const joined: PlacedMesh[] = [];
  for (const mesh of meshes) {
    const last = joined.at(-1);
    if (last && isPlacedAlike(last, mesh)) last.geometries.push(...mesh.geometries);
    else joined.push({ ...mesh, geometries: [...mesh.geometries] });
  }
  return joined.filter(({ geometries }) => geometries.length > 0);
}

function bake(geometries: Geometry[], matrix: Matrix): Geometry {
  if (geometries.length === 1 && matrix === IDENTITY) return geometries[0];
  const { positions, indices } = flatten([{ label: "", meshes: [{ geometries, matrix, instances: null }] }]);
  return { positions, indices };
}

function round(value: number): number {
  return Math.floor(value * STEPS + ROUNDING_POINT) / STEPS;
}

/** Of the two quaternions for a rotation, it gives the one whose first part is positive. */
function roundPose({ position: p, rotation: q }: Pose): Pose {
  const parts = [q.w, q.x, q.y, q.z];
  const sign = Math.sign(parts.find((part) => Math.abs(part) > ROUNDING) ?? 1);
  const [w, x, y, z] = parts.map((part) => round(sign * part));
  return { position: vec3(round(p.x), round(p.y), round(p.z)), rotation: { x, y, z, w } };
}

/** The pose and scale that do what a matrix does to all within a box. Null if it shears or flattens it. */
export function decompose(matrix: Matrix, box: Box): (Pose & { scale: Vec3 }) | null {
  const { position, rotation } = roundPose(toPose(matrix));
  const turn = compose(undefined, [rotation.x, rotation.y, rotation.z, rotation.w]);
  const sizes = [0, 4, 8].map(
    (at) => turn[at] * matrix[at] + turn[at + 1] * matrix[at + 1] + turn[at + 2] * matrix[at + 2],
  );
  const least = Math.min(...sizes.map(Math.abs));
  const most = Math.max(...sizes.map(Math.abs));
  const slack = Math.max(MAX_ERROR / measureReach(box), ROUNDING * most);
  const isSheared = sizes.some((size, axis) =>
    [0, 1, 2].some((row) => Math.abs(turn[4 * axis + row] * size - matrix[4 * axis + row]) > slack),
  );
  if (isSheared || least <= ROUNDING * most) return null;
  const [x, y, z] = sizes.map((size) => (Math.abs(size - 1) <= ROUNDING ? 1 : Number(size.toPrecision(10))));
  return { position, rotation, scale: vec3(x, y, z) };
}

/** A copy that no pose and scale can place has triangles of its own. Null if it is scaled to nothing. */
function placeCopy(
  shape: Geometry,
  geometries: Geometry[],
  matrix: Matrix,
): { shape: Geometry; placement: readonly number[] } | null {
  const boxes = geometries.map(measureGeometry);
  const pose = boxes.some((box) => isCollapsed(box, matrix)) ? null : decompose(matrix, boxes.reduce(joinBoxes));
  if (pose) return { shape, placement: [...packPose(pose), pose.scale.x, pose.scale.y, pose.scale.z] };
  const baked = bake(geometries, matrix);
  return baked.indices.length > 0 ? { shape: baked, placement: IN_PLACE } : null;
}

/**
 * Meshes are the same if their triangles are. Going by identity would set files against scenes, since a renderer
 * shares what a file lists twice, and a scene made in code often repeats a geometry.
 */
export function createInstanceReader(nodes: PlacedNode[]): InstanceReader {
  const digest = memoize<Geometry, string>(digestTriangles);
  const contentOf = ({ geometries }: PlacedMesh): string => geometries.map(digest).join();
  const sizeOf = ({ geometries }: PlacedMesh): string =>
    geometries.map((it) => `${it.indices.length} ${measureReach(measureGeometry(it))}`).join();
  const meshesOf = memoize(joinMaterials);
  const movable = nodes.flatMap((node) => (node.hasOrigin ? meshesOf(node) : [])).filter((it) => !it.isSkinned);
  // Sizes first, so that only likely copies are hashed.
  const alike = [...groupBy(movable, sizeOf).values()].filter(({ length }) => length > 1).flat();
  const repeated = new Set([...groupBy(alike, contentOf).values()].filter(({ length }) => length > 1).flat());
  const shapes = new Map<string, Geometry>();

  function share(geometry: Geometry): Geometry {
    const shared = shapes.get(digest(geometry)) ?? geometry;
    shapes.set(digest(geometry), shared);
    return shared;
  }

  function findShape(mesh: PlacedMesh): Geometry {
    const content = contentOf(mesh);
    const shape = shapes.get(content) ?? bake(mesh.geometries, IDENTITY);
    shapes.set(content, shape);
    return shape;
  }

  function read(node: PlacedNode, start: number): PlacedInstance[] | null {
    const meshes = meshesOf(node);
    const hasKey = node.hasOrigin && meshes.length > 0 && Boolean(readText(node, "key"));
    if (!hasKey && !meshes.some((mesh) => isInstanced(mesh) || repeated.has(mesh))) return null;
    const instances: PlacedInstance[] = [];
    let firstTriangle = start;
    for (const mesh of meshes) {
      const shared = findShape(mesh);
      for (let instance = 0; instance < (mesh.instances?.count ?? 1); instance++) {
        const copy = placeCopy(shared, mesh.geometries, placeInstance(mesh.drawn ?? mesh, instance));
        if (!copy) continue;
        const instanceId = mesh.instances ? instance : mesh.instanceId;
        const key = nameInstance(node, instanceId);
        const { shape, placement } = copy;
        instances.push({ instance: { key, fromNode: undefined, shape, firstTriangle, instanceId }, placement });
        firstTriangle += shape.indices.length / 3;
      }
    }
    return instances;
  }

  return { read, share };
}

function nameInstance(node: PlacedNode, instanceId: number | undefined): string | undefined {
  const key = readText(node, "key") || undefined;
  return key && instanceId !== undefined ? `${key}[${instanceId}]` : key;
}
