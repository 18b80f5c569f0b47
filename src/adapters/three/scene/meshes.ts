// Reads a three.js mesh as it is drawn.
import {
  type BatchedMesh,
  type BufferGeometry,
  type InstancedMesh,
  Matrix4,
  Mesh,
  type SkinnedMesh,
  Vector3,
} from "three";
import { type Matrix, multiply } from "../../../base/matrix.ts";
import { memoize } from "../../../base/memoize.ts";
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

  const readPlain = memoize((geometry: BufferGeometry) => readShape(new Mesh(geometry))(geometry.drawRange));

  function read(mesh: Mesh, matrix: Matrix): PlacedMesh[] {
    if ((mesh as BatchedMesh).isBatchedMesh) return readBatch(mesh as BatchedMesh, matrix, readShape(mesh));
    // Bones are applied through the inverse of the mesh's matrix, and one that is scaled to nothing has none.
    if ("isSkinnedMesh" in mesh && mesh.matrixWorld.determinant() === 0) return read(new Mesh(mesh.geometry), matrix);
    const { drawRange, attributes } = mesh.geometry;
    const instances = readInstances(mesh as InstancedMesh);
    if (!instances || !(mesh as InstancedMesh).morphTexture) {
      const isQuantised = !(attributes.position.array instanceof Float32Array);
      const geometries = isDeformed(mesh) ? readShape(mesh)(drawRange) : readPlain(mesh.geometry);
      return [{ geometries, matrix, instances, isSkinned: "isSkinnedMesh" in mesh, isQuantised }];
    }
    const single = Object.assign(new Mesh(mesh.geometry, mesh.material), { name: mesh.name });
    return Array.from({ length: instances.count }, (_, i) => {
      (mesh as InstancedMesh).getMorphAt(i, single);
      return { ...read(single, multiply(matrix, instances.matrixAt(i)))[0], instanceId: i };
    });
  }

  return (mesh, matrix) => {
    if (isPlacedByShader(mesh)) {
      warnings.push(`A shader moves the vertices of ${quote(nameOf(mesh))}, and it is solid where they were before.`);
    }
    return read(mesh, matrix).filter(({ geometries }) => geometries.length > 0);
  };
}

/** Whether its vertices may differ from those of another mesh with the same geometry. */
function isDeformed(mesh: Mesh): boolean {
  const isMorphed = mesh.morphTargetInfluences?.some((influence) => influence !== 0);
  const isCustom = mesh.getVertexPosition !== Mesh.prototype.getVertexPosition;
  return isMorphed || isCustom || "isSkinnedMesh" in mesh || [mesh.material].flat().some(isDisplaced);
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
  // A copy, since the level's triangles may be expanded after the game has moved them.
  const matrices = instanceMatrix.array.slice(0, 16 * count);
  return { count: matrices.length / 16, matrixAt: (i) => new Matrix4().fromArray(matrices, i * 16).elements };
}

function readBatch(batch: BatchedMesh, matrix: Matrix, cutRange: CutRange): PlacedMesh[] {
  const cutGeometry = memoize((geometry: number) => cutRange(batch.getGeometryRangeAt(geometry) as Range));
  const meshes: PlacedMesh[] = [];
  for (let id = 0; id < batch.maxInstanceCount && meshes.length < batch.instanceCount; id++) {
    const geometry = findBatchGeometry(batch, id);
    if (geometry === null) continue;
    const { elements } = batch.getMatrixAt(id, new Matrix4());
    meshes.push({
      geometries: cutGeometry(geometry),
      matrix: multiply(matrix, elements),
      instances: null,
      instanceId: id,
    });
  }
  return meshes;
}

function findBatchGeometry(batch: BatchedMesh, id: number): number | null {
  try {
    return batch.getGeometryIdAt(id);
  } catch {
    // three.js says that an instance was deleted only by throwing.
    return null;
  }
}
