// Reads a three.js mesh as it is drawn.
import { type BatchedMesh, type InstancedMesh, Matrix4, Mesh, type SkinnedMesh, Vector3 } from "three";
import { type Matrix, multiply } from "../../../base/matrix.ts";
import { quote } from "../../../level/errors.ts";
import { createGeometryCutter, type Geometry, type PlacedMesh } from "../../../level/scene/nodes.ts";
import { nameOf } from "../nodes.ts";
import { createDisplacer, isDisplaced } from "./displacement.ts";

/** Of a geometry's corners. */
interface Range {
  start: number;
  count: number;
}

/** Gives the triangles in a range. */
type CutRange = (range: Range) => Geometry[];

/** Gives a function that reads meshes. What it cannot follow, it adds to `warnings`. */
export function createMeshReader(warnings: string[]): (mesh: Mesh, matrix: Matrix) => PlacedMesh[] {
  const cut = createGeometryCutter();
  const displace = createDisplacer(warnings);

  function readShape(mesh: Mesh): CutRange {
    const vertices = readVertices(mesh);
    const { index } = mesh.geometry;
    const total = index ? index.count : vertices.length / 3;
    const spans = listSpans(mesh).map(({ material, ...span }) => ({
      ...span,
      moved: displace(mesh, material, vertices),
    }));
    return (range) =>
      spans.flatMap(({ moved, ...span }) => {
        const start = Math.max(range.start, span.start);
        const end = Math.min(range.start + range.count, span.start + span.count, total);
        const corners = new Uint32Array(3 * Math.floor(Math.max(0, end - start) / 3));
        for (let i = 0; i < corners.length; i++) corners[i] = index ? index.getX(start + i) : start + i;
        return corners.length > 0 ? cut(moved, corners) : [];
      });
  }

  function read(mesh: Mesh, matrix: Matrix): PlacedMesh[] {
    if ((mesh as BatchedMesh).isBatchedMesh) return readBatch(mesh as BatchedMesh, matrix, readShape(mesh));
    // Bones are applied through the inverse of the mesh's matrix, and one that is scaled to nothing has none.
    if ("isSkinnedMesh" in mesh && mesh.matrixWorld.determinant() === 0) return read(new Mesh(mesh.geometry), matrix);
    const { drawRange, attributes } = mesh.geometry;
    const instances = readInstances(mesh as InstancedMesh);
    if (!instances || !(mesh as InstancedMesh).morphTexture) {
      const isQuantised = !(attributes.position.array instanceof Float32Array);
      return [{ geometries: readShape(mesh)(drawRange), matrix, instances, isQuantised }];
    }
    const single = Object.assign(new Mesh(mesh.geometry, mesh.material), { name: mesh.name });
    return Array.from({ length: instances.count }, (_, i) => {
      (mesh as InstancedMesh).getMorphAt(i, single);
      return read(single, multiply(matrix, instances.matrixAt(i)))[0];
    });
  }

  return (mesh, matrix) => {
    if (isPlacedByShader(mesh)) {
      warnings.push(`A shader moves the vertices of ${quote(nameOf(mesh))}, and it is solid where they were before.`);
    }
    return read(mesh, matrix).filter(({ geometries }) => geometries.length > 0);
  };
}

function isPlacedByShader({ geometry, material }: Mesh): boolean {
  const hasNode = [material].flat().some((it) => it && "positionNode" in it && it.positionNode);
  return hasNode || "isInstancedBufferGeometry" in geometry;
}

/** The whole mesh as one span, unless several materials displace their parts differently. */
function listSpans({ geometry, material }: Mesh): (Range & { material: unknown })[] {
  if (!Array.isArray(material) || !material.some(isDisplaced)) return [{ start: 0, count: Infinity, material }];
  return geometry.groups.map(({ start, count, materialIndex = 0 }) => ({
    start,
    count,
    material: material[materialIndex],
  }));
}

/** This undoes interleaving and quantising, and applies morphs and bones. */
function readVertices(mesh: Mesh): Float32Array {
  // Its bones may be elsewhere in the scene.
  for (const bone of (mesh as SkinnedMesh).skeleton?.bones ?? []) bone.updateWorldMatrix(true, false);
  const { count } = mesh.geometry.getAttribute("position");
  const vertices = new Float32Array(count * 3);
  const vertex = new Vector3();
  for (let i = 0; i < count; i++) mesh.getVertexPosition(i, vertex).toArray(vertices, i * 3);
  return vertices;
}

function readInstances({ isInstancedMesh, count, instanceMatrix }: InstancedMesh): PlacedMesh["instances"] {
  if (!isInstancedMesh) return null;
  return {
    count: Math.min(count, instanceMatrix.count),
    matrixAt: (i) => new Matrix4().fromArray(instanceMatrix.array, i * 16).elements,
  };
}

function readBatch(batch: BatchedMesh, matrix: Matrix, cutRange: CutRange): PlacedMesh[] {
  const meshes: PlacedMesh[] = [];
  for (let id = 0; id < batch.maxInstanceCount && meshes.length < batch.instanceCount; id++) {
    const range = findBatchRange(batch, id);
    if (!range) continue;
    const { elements } = batch.getMatrixAt(id, new Matrix4());
    meshes.push({ geometries: cutRange(range), matrix: multiply(matrix, elements), instances: null });
  }
  return meshes;
}

function findBatchRange(batch: BatchedMesh, id: number): Range | null {
  try {
    return batch.getGeometryRangeAt(batch.getGeometryIdAt(id));
  } catch {
    // three.js says that an instance was deleted only by throwing.
    return null;
  }
}
