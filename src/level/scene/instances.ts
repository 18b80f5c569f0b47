// Finds the nodes that are copies of one mesh, and gives each copy as a shared shape with a pose.

import { groupBy } from "../../base/group.ts";
import { compose, IDENTITY, type Matrix } from "../../base/matrix.ts";
import { memoize } from "../../base/memoize.ts";
import { type Box, vec3 } from "../../base/vector.ts";
import { digestTriangles, type LevelInstance } from "../../world/level/instances.ts";
import { defined, readText } from "../marks/properties.ts";
import { toPose } from "../platforms/frames.ts";
import { isCollapsed } from "./collapse.ts";
import { flatten, joinBoxes, measureGeometry, measureReach } from "./flatten.ts";
import { type Geometry, type PlacedMesh, type PlacedNode, placeInstance } from "./nodes.ts";

/** Metres by which a pose and a scale may miss a vertex's true place. Beyond it, the copy is sheared. */
const MAX_ERROR = 1e-4;
/** The share by which single precision may have spoilt a matrix. */
const ROUNDING = 1e-6;

/** Gives a node's instances, whose triangles begin at `firstTriangle` of the whole mesh. Null if it is no copy. */
export type InstanceReader = (node: PlacedNode, firstTriangle: number) => LevelInstance[] | null;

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
  const { positions, indices } = flatten([{ label: "", meshes: [{ geometries, matrix, instances: null }] }]);
  return { positions, indices };
}

/** The pose and scale that do what a matrix does to all within a box. Null if it shears or flattens it. */
export function decompose(matrix: Matrix, box: Box): Pick<LevelInstance, "position" | "rotation" | "scale"> | null {
  const { position, rotation } = toPose(matrix);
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
  const [x, y, z] = sizes.map((size) => (Math.abs(size - 1) <= ROUNDING ? 1 : size));
  return { position, rotation, scale: vec3(x, y, z) };
}

/** A copy that no pose and scale can place has triangles of its own. Null if it is scaled to nothing. */
function placeCopy(
  shape: Geometry,
  geometries: Geometry[],
  matrix: Matrix,
): Pick<LevelInstance, "shape" | "position" | "rotation" | "scale"> | null {
  const boxes = geometries.map(measureGeometry);
  const pose = boxes.some((box) => isCollapsed(box, matrix)) ? null : decompose(matrix, boxes.reduce(joinBoxes));
  if (pose) return { shape, ...pose };
  const baked = bake(geometries, matrix);
  return baked.indices.length > 0 ? { shape: baked } : null;
}

/**
 * Meshes are the same if their triangles are. Going by identity would set files against scenes, since a renderer
 * shares what a file lists twice, and a scene made in code often repeats a geometry.
 */
export function createInstanceReader(nodes: PlacedNode[]): InstanceReader {
  const digest = memoize<Geometry, string>(digestTriangles);
  const contentOf = ({ geometries }: PlacedMesh): string => geometries.map(digest).join();
  const sizeOf = ({ geometries }: PlacedMesh): string => geometries.map(({ indices }) => indices.length).join();
  const meshesOf = memoize(joinMaterials);
  const movable = nodes.flatMap((node) => (node.hasOrigin ? meshesOf(node) : [])).filter((it) => !it.isSkinned);
  // Sizes first, so that a level's one great mesh is never hashed.
  const alike = [...groupBy(movable, sizeOf).values()].filter(({ length }) => length > 1).flat();
  const repeated = new Set([...groupBy(alike, contentOf).values()].filter(({ length }) => length > 1).flat());
  const shapes = new Map<string, Geometry>();

  function findShape(mesh: PlacedMesh): Geometry {
    const content = contentOf(mesh);
    const shape = shapes.get(content) ?? bake(mesh.geometries, IDENTITY);
    shapes.set(content, shape);
    return shape;
  }

  return (node, start) => {
    const meshes = meshesOf(node);
    if (!meshes.some((mesh) => isInstanced(mesh) || repeated.has(mesh))) return null;
    const instances: LevelInstance[] = [];
    let firstTriangle = start;
    for (const mesh of meshes) {
      const shape = findShape(mesh);
      for (let instance = 0; instance < (mesh.instances?.count ?? 1); instance++) {
        const copy = placeCopy(shape, mesh.geometries, placeInstance(mesh, instance));
        if (!copy) continue;
        const instanceId = mesh.instances ? instance : mesh.instanceId;
        instances.push({ ...copy, firstTriangle, ...nameInstance(node, instanceId) });
        firstTriangle += copy.shape.indices.length / 3;
      }
    }
    return instances;
  };
}

function nameInstance(node: PlacedNode, instanceId: number | undefined): Pick<LevelInstance, "key" | "userData"> {
  const key = readText(node, "key") || undefined;
  if (instanceId === undefined) return defined({ key });
  return defined({ key: key && `${key}[${instanceId}]`, userData: { instanceId } });
}
