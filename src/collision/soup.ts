import { MAX_COORDINATE, refuseCoordinate, show } from "../base/check.ts";
import { emptyBox, isSameVec3, vec3 } from "../base/vector.ts";
import type { Source, TriangleSource } from "./shape.ts";
import { buildTree, packBox, type Tree } from "./tree.ts";

/** Any triangle soup. Triangles are solid from both sides, and may be degenerate or repeated. A mere point is not solid. */
export interface Triangles {
  /** x, y and z of each vertex, in metres. The numbers are copied. */
  readonly positions: ArrayLike<number>;
  /** Three vertex numbers a triangle. Without them, every three vertices are a triangle. */
  readonly indices?: ArrayLike<number> | null;
}

/** Triangles in arrays of our own. */
export interface IndexedTriangles {
  readonly positions: Float32Array | Float64Array;
  readonly indices: Uint32Array;
}

/** Stored triangles, made ready for collision. It is plain data. */
export interface Soup extends Source {
  readonly positions: Float32Array | Float64Array;
  /** For each slot of the tree, the offsets of its triangle's three vertices in `positions`. */
  readonly corners: Int32Array;
  readonly generator?: undefined;
}

export const MAX_TRIANGLES = 20_000_000;

function checkLength(name: string, values: ArrayLike<number>, group: number): void {
  if (values?.length % group === 0) return;
  if (!values?.length) throw new TypeError(`${name} must be an array of numbers, got ${show(values)}.`);
  throw new RangeError(`${name} has ${values.length} numbers, but needs a multiple of ${group}.`);
}

function checkTriangles(caller: string, { positions, indices }: Triangles): number {
  checkLength(`${caller}: positions`, positions, indices ? 3 : 9);
  if (indices) checkLength(`${caller}: indices`, indices, 3);
  const count = indices ? indices.length / 3 : positions.length / 9;
  const size = Math.max(count, positions.length / 9);
  if (size > MAX_TRIANGLES) {
    throw new RangeError(`${caller}: ${size} triangles is over the limit of ${MAX_TRIANGLES}. Stream it in chunks.`);
  }
  for (let at = 0; at < positions.length; at++) {
    const value = positions[at];
    if (typeof value === "number" && Math.abs(value) <= MAX_COORDINATE) continue;
    refuseCoordinate(`${caller}: positions[${at}] (vertex ${Math.floor(at / 3)})`, value);
  }
  const vertices = positions.length / 3;
  for (let at = 0; indices && at < indices.length; at++) {
    const index = indices[at];
    if (Number.isInteger(index) && index >= 0 && index < vertices) continue;
    throw new RangeError(
      `${caller}: indices[${at}] is ${show(index)}, but there are ${vertices} vertices. ` +
        "Indices are whole numbers that count from 0.",
    );
  }
  return count;
}

/** The offset in `positions` of one of a triangle's vertices. */
function findCorner(indices: Triangles["indices"], triangle: number, corner: number): number {
  const at = 3 * triangle + corner;
  return 3 * (indices ? indices[at] : at);
}

/** Boxes the triangles that can be touched, and lists them before those that have shrunk to a point. */
function boxTriangles(
  positions: Soup["positions"],
  indices: Triangles["indices"],
  count: number,
): { boxes: Float32Array; triangles: Int32Array } {
  const boxes = new Float32Array(6 * count);
  const triangles = new Int32Array(count);
  const box = emptyBox();
  const { min, max } = box;
  let boxed = 0;
  for (let triangle = 0; triangle < count; triangle++) {
    const a = findCorner(indices, triangle, 0);
    const b = findCorner(indices, triangle, 1);
    const c = findCorner(indices, triangle, 2);
    min.x = Math.min(positions[a], positions[b], positions[c]);
    max.x = Math.max(positions[a], positions[b], positions[c]);
    min.y = Math.min(positions[a + 1], positions[b + 1], positions[c + 1]);
    max.y = Math.max(positions[a + 1], positions[b + 1], positions[c + 1]);
    min.z = Math.min(positions[a + 2], positions[b + 2], positions[c + 2]);
    max.z = Math.max(positions[a + 2], positions[b + 2], positions[c + 2]);
    if (isSameVec3(min, max)) triangles[count - 1 - (triangle - boxed)] = triangle;
    else {
      packBox(boxes, boxed, box);
      triangles[boxed++] = triangle;
    }
  }
  return { boxes: boxes.subarray(0, 6 * boxed), triangles };
}

/** A point is what is left of a thing that was hidden by scaling it to nothing. It gets a slot that no leaf holds. */
function buildTriangleTree(positions: Soup["positions"], indices: Triangles["indices"], count: number): Tree {
  const { boxes, triangles } = boxTriangles(positions, indices, count);
  const tree = buildTree(boxes);
  if (tree.order.length === count) return tree;
  triangles.set(tree.order.map((item) => triangles[item]));
  return { ...tree, order: triangles };
}

function orderCorners(indices: Triangles["indices"], order: Int32Array): Int32Array {
  const corners = new Int32Array(3 * order.length);
  for (let at = 0; at < corners.length; at++) corners[at] = findCorner(indices, order[(at / 3) | 0], at % 3);
  return corners;
}

/** Checks and copies a soup. `caller` names the public function in errors. */
export function createSoup(caller: string, triangles: Triangles): Soup {
  const count = checkTriangles(caller, triangles);
  const given = triangles.positions;
  // Doubles stay doubles: 10 km out, single precision is a millimetre.
  const positions = given instanceof Float32Array ? given.slice() : new Float64Array(given);
  const tree = buildTriangleTree(positions, triangles.indices, count);
  const [minX, minY, minZ, maxX, maxY, maxZ] = tree.bounds;
  const bounds = { min: vec3(minX, minY, minZ), max: vec3(maxX, maxY, maxZ) };
  return { positions, corners: orderCorners(triangles.indices, tree.order), tree, bounds, triangleCount: count };
}

/** A source's triangles, in the order of their numbers. The positions may be its own, so do not change them. */
export function listTriangles(source: TriangleSource): IndexedTriangles {
  if (source.generator) return source.generator.list();
  const { positions, corners, tree } = source;
  const indices = new Uint32Array(corners.length);
  for (let at = 0; at < corners.length; at++) indices[3 * tree.order[(at / 3) | 0] + (at % 3)] = corners[at] / 3;
  return { positions, indices };
}
