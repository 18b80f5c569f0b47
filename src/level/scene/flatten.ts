import { IDENTITY, type Matrix } from "../../base/matrix.ts";
import { AXES, type Box, emptyBox, type Vec3, vec3 } from "../../base/vector.ts";
import type { MeshPart, Surface } from "../../collision/surface.ts";
import { createJoiner } from "../../world/level/whole.ts";
import { LevelError, quote } from "../errors.ts";
import { isCollapsed } from "./collapse.ts";
import { type Geometry, type PlacedMesh, type PlacedNode, type Positions, placeInstance } from "./nodes.ts";

/** Triangles in the level's frame. */
export interface Soup {
  positions: Positions;
  indices: Uint32Array;
  parts: MeshPart[];
  /** Inside out (min above max) if there are no triangles. */
  bounds: Box;
}

/** What a soup would hold, short of its triangles. */
export interface Layout extends Pick<Soup, "parts" | "bounds"> {
  /** The triangle at which each node begins. */
  starts: number[];
  triangles: number;
  vertices: number;
  /** Whether it needs double precision. */
  isFar: boolean;
}

export type SurfaceOf<Node = PlacedNode> = (node: Node) => Partial<Surface> | undefined;

type Extent = Pick<Layout, "bounds" | "triangles" | "vertices">;

type CopyVisitor = (geometry: Geometry, matrix: Matrix) => void;

type Meshes = Pick<PlacedNode, "label" | "meshes">;

/** Metres from the origin. Beyond it, single precision would move a vertex by a millimetre or more. */
const SINGLE_REACH = 16_384;

const extents: WeakMap<PlacedMesh, Extent> = /* @__PURE__ */ new WeakMap();
const boxes: WeakMap<Geometry, Box> = /* @__PURE__ */ new WeakMap();

/** Each geometry of each instance. Those that are scaled to nothing go to `visitCollapsed`. */
export function forEachCopy(meshes: PlacedMesh[], visit: CopyVisitor, visitCollapsed?: CopyVisitor): void {
  for (const mesh of meshes) {
    for (let instance = 0; instance < (mesh.instances?.count ?? 1); instance++) {
      const matrix = placeInstance(mesh, instance);
      for (const geometry of mesh.geometries) {
        (isCollapsed(measureGeometry(geometry), matrix) ? visitCollapsed : visit)?.(geometry, matrix);
      }
    }
  }
}

function roundToSingle({ x, y, z }: Vec3): Vec3 {
  return vec3(Math.fround(x), Math.fround(y), Math.fround(z));
}

/** The box round a geometry's vertices where a matrix puts them. `transformPoints` gives the same numbers. */
function measurePlaced(geometry: Geometry, m: Matrix): Box {
  const own = measureGeometry(geometry);
  const corners = Float64Array.of(own.min.x, own.min.y, own.min.z, own.max.x, own.max.y, own.max.z);
  const { min, max } = emptyBox();
  for (const [row, axis] of AXES.entries()) {
    const [a, b, c] = [m[row], m[row + 4], m[row + 8]];
    // An axis that comes from only one of the geometry's own, as most do, ends where that does.
    const positions =
      Number(a !== 0) + Number(b !== 0) + Number(c !== 0) <= 1 && own.min.x <= own.max.x ? corners : geometry.positions;
    let [least, most] = [Infinity, -Infinity];
    for (let at = 0; at < positions.length; at += 3) {
      const value = a * positions[at] + b * positions[at + 1] + c * positions[at + 2];
      // Written so that NaN is kept.
      if (!(value >= least)) least = Math.min(least, value);
      if (value > most) most = value;
    }
    [min[axis], max[axis]] = [least + m[row + 12], most + m[row + 12]];
  }
  return { min, max };
}

function measureMesh(label: string, mesh: PlacedMesh): Extent {
  const extent = { bounds: emptyBox(), triangles: 0, vertices: 0 };
  forEachCopy([mesh], (geometry, matrix) => {
    extent.bounds = joinBoxes(extent.bounds, measurePlaced(geometry, matrix));
    extent.triangles += geometry.indices.length / 3;
    extent.vertices += geometry.positions.length / 3;
  });
  const { min, max } = extent.bounds;
  if (extent.triangles > 0) checkFinite(label, Float32Array.of(min.x, min.y, min.z, max.x, max.y, max.z));
  return extent;
}

/** Measures the nodes' triangles as `flatten` would place them. */
export function layOut<Node extends Meshes>(nodes: Node[], surfaceOf?: SurfaceOf<Node>): Layout {
  const parts: MeshPart[] = [];
  const starts: number[] = [];
  let bounds = emptyBox();
  let [triangles, vertices] = [0, 0];
  for (const node of nodes) {
    // A sum of quotients may be held as a fraction, which would be boxed in each of thousands of parts.
    const firstTriangle = triangles | 0;
    starts.push(firstTriangle);
    for (const mesh of node.meshes) {
      const own = extents.get(mesh) ?? measureMesh(node.label, mesh);
      extents.set(mesh, own);
      bounds = joinBoxes(bounds, own.bounds);
      triangles += own.triangles;
      vertices += own.vertices;
    }
    if (triangles === firstTriangle) continue;
    const surface = surfaceOf?.(node);
    parts.push({ name: node.label, firstTriangle, ...(surface && { surface }) });
  }
  const single = { min: roundToSingle(bounds.min), max: roundToSingle(bounds.max) };
  const isFar = measureReach(single) > SINGLE_REACH;
  return { parts, bounds: isFar ? bounds : single, starts, triangles, vertices, isFar };
}

/** Puts the nodes' triangles in one mesh, with instances expanded and without what is scaled to nothing. */
export function flatten<Node extends Meshes>(
  nodes: Node[],
  surfaceOf?: SurfaceOf<Node>,
  isDouble: boolean = false,
): Soup {
  const { parts, bounds, triangles, vertices, isFar } = layOut(nodes, surfaceOf);
  const positions = isDouble || isFar ? new Float64Array(3 * vertices) : new Float32Array(3 * vertices);
  const soup = { positions, indices: new Uint32Array(3 * triangles), parts, bounds };
  const append = createJoiner(soup);
  for (const { meshes } of nodes) forEachCopy(meshes, append);
  return soup;
}

/**
 * As `flatten`, for a result that will not be changed. One mesh that is already in place, as a terrain or a level's
 * collision often is, gives its own arrays, which takes a third off the time to load it.
 */
export function viewFlattened(nodes: Meshes[], isDouble: boolean = false): Soup {
  const [mesh, other] = nodes.flatMap(({ meshes }) => meshes);
  const isLone = mesh && !other && !mesh.instances && mesh.geometries.length === 1;
  if (isLone && !isDouble && mesh.matrix.every((value, at) => value === IDENTITY[at])) {
    const [{ positions, indices }] = mesh.geometries;
    const { parts, bounds, triangles, isFar } = layOut(nodes);
    if (positions instanceof Float32Array && triangles > 0 && !isFar) return { positions, indices, parts, bounds };
  }
  return flatten(nodes, undefined, isDouble);
}

/** The box round a geometry, in its own frame. */
export function measureGeometry(geometry: Geometry): Box {
  const box = boxes.get(geometry) ?? measure(geometry.positions);
  boxes.set(geometry, box);
  return box;
}

/** The box round a list of x, y, z. */
export function measure(points: ArrayLike<number>): Box {
  let [minX, minY, minZ] = [Infinity, Infinity, Infinity];
  let [maxX, maxY, maxZ] = [-Infinity, -Infinity, -Infinity];
  for (let at = 0; at < points.length; at += 3) {
    const x = points[at];
    const y = points[at + 1];
    const z = points[at + 2];
    // Written so that NaN is kept.
    if (!(x >= minX)) minX = Math.min(minX, x);
    if (!(x <= maxX)) maxX = Math.max(maxX, x);
    if (!(y >= minY)) minY = Math.min(minY, y);
    if (!(y <= maxY)) maxY = Math.max(maxY, y);
    if (!(z >= minZ)) minZ = Math.min(minZ, z);
    if (!(z <= maxZ)) maxZ = Math.max(maxZ, z);
  }
  return { min: vec3(minX, minY, minZ), max: vec3(maxX, maxY, maxZ) };
}

export function joinBoxes(a: Box, b: Box): Box {
  return {
    min: vec3(Math.min(a.min.x, b.min.x), Math.min(a.min.y, b.min.y), Math.min(a.min.z, b.min.z)),
    max: vec3(Math.max(a.max.x, b.max.x), Math.max(a.max.y, b.max.y), Math.max(a.max.z, b.max.z)),
  };
}

export function longestSide({ min, max }: Box): number {
  return Math.max(max.x - min.x, max.y - min.y, max.z - min.z);
}

/** The furthest that a box goes from the origin along any axis. */
export function measureReach({ min, max }: Box): number {
  return Math.max(-min.x, -min.y, -min.z, max.x, max.y, max.z);
}

export function checkFinite(name: string, coordinates: ArrayLike<number>): void {
  for (let at = 0; at < coordinates.length; at++) {
    if (Number.isFinite(coordinates[at])) continue;
    throw new LevelError(
      `${quote(name)} has a coordinate of ${coordinates[at]}, and all must be finite. ` +
        "Check its vertices, its transform and the scale option.",
    );
  }
}
