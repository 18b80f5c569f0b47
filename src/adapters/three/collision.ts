// Turns three.js objects into the nodes that the file readers give, so that names and properties mean the same.
import { type BatchedMesh, type InstancedMesh, type LOD, Matrix4, type Mesh, type Object3D, Vector3 } from "three";
import type { MeshOptions } from "../../index.ts";
import { assembleLevel } from "../../level/assemble.ts";
import { flatten } from "../../level/flatten.ts";
import type { Level } from "../../level/index.ts";
import { checkTriangleCount } from "../../level/limits.ts";
import { takeMarkedSpawns } from "../../level/marked-spawns.ts";
import { takeMarkers } from "../../level/markers.ts";
import { type Marks, readMarks } from "../../level/marks.ts";
import { countTriangles, createGeometryCutter, type Geometry, type PlacedNode } from "../../level/nodes.ts";
import { checkOptions, show } from "../../math/check.ts";
import { checkObject, hasTriangles, nameOf } from "./nodes.ts";

/** For `extractLevel`. */
export interface ExtractLevelOptions {
  /** Return false to leave out an object and all beneath it. Default: nothing is left out. */
  filter?(object: Object3D): boolean;
}

/** For `extractTriangles`. */
export interface ExtractTrianglesOptions extends ExtractLevelOptions {
  /** "local" leaves out the object's own place and turn but keeps its scale, as a platform needs. Default "world". */
  frame?: "world" | "local";
}

type Nodes = Map<PlacedNode, Object3D>;

/**
 * Reads an object as `loadLevel` reads a file, in world space, ready for `addLevel`. Meshes marked as collision-only
 * or as markers are taken off every layer, so that they are no longer drawn.
 */
export function extractLevel(root: Object3D, options: ExtractLevelOptions = {}): Level {
  const nodes = readNodes("extractLevel", root, options);
  if (![...nodes.keys()].some((node) => countTriangles(node) > 0)) {
    throw new RangeError("extractLevel: the object has no meshes. Call it once they have loaded and been added.");
  }
  const level = assembleLevel([...nodes.keys()], "gltf", []);
  // `level.hidden` has only names, and in a scene many objects share one or have none.
  const marks = readMarks([...nodes.keys()]);
  takeMarkedSpawns(marks, []);
  takeMarkers(marks, []);
  hideUndrawn(nodes, marks);
  return level;
}

/** The solid triangles of an object, for `addMesh`, `addPlatform` or `addMovingMesh`. Collision-only meshes are hidden. */
export function extractTriangles(
  root: Object3D,
  options: ExtractTrianglesOptions = {},
): Required<Pick<MeshOptions, "name" | "positions" | "indices" | "parts">> {
  const nodes = readNodes("extractTriangles", root, options);
  const marks = readMarks([...nodes.keys()]);
  const solids = [...nodes.keys()].filter((node) => marks.get(node)?.solid);
  checkTriangleCount(solids.reduce((sum, node) => sum + countTriangles(node), 0));
  const { positions, indices, parts } = flatten(solids);
  hideUndrawn(nodes, marks);
  return { name: root.name, positions, indices, parts };
}

function hideUndrawn(nodes: Nodes, marks: Map<PlacedNode, Marks>): void {
  for (const [node, object] of nodes) {
    // `visible` would hide the children too.
    if (node.geometries.length > 0 && !marks.get(node)?.drawn) object.layers.disableAll();
  }
}

function readNodes(caller: string, root: Object3D, options: ExtractTrianglesOptions): Nodes {
  checkOptions(caller, options, ["filter", "frame"]);
  const { filter, frame = "world" } = options;
  checkObject(caller, root);
  if (frame !== "world" && frame !== "local") {
    throw new RangeError(`${caller}: frame must be "world" or "local", got ${show(frame)}.`);
  }
  root.updateWorldMatrix(true, false);
  root.updateMatrixWorld(true);
  const toFrame = frame === "local" ? findUnscaledInverse(root) : new Matrix4();
  const cut = createGeometryCutter();
  const nodes: Nodes = new Map();

  function visit(object: Object3D, parent: PlacedNode | null): void {
    if (filter?.(object) === false) return;
    const node: PlacedNode = {
      name: nameOf(object),
      extras: object.userData,
      parent,
      matrix: toFrame.clone().multiply(object.matrixWorld).elements,
      hasOrigin: true,
      isLightOrCamera: "isLight" in object || "isCamera" in object,
      geometries: hasTriangles(object) ? readGeometries(object, cut) : [],
      instances: readInstances(object as InstancedMesh),
    };
    nodes.set(node, object);
    const coarser = (object as LOD).isLOD ? (object as LOD).levels.slice(1).map((level) => level.object) : [];
    for (const child of object.children) if (!coarser.includes(child)) visit(child, node);
  }

  visit(root, null);
  return nodes;
}

function findUnscaledInverse({ matrixWorld }: Object3D): Matrix4 {
  const scale = new Vector3().setFromMatrixScale(matrixWorld);
  // As `decompose` does, so that a mirrored object is left with a true rotation.
  if (matrixWorld.determinant() < 0) scale.x = -scale.x;
  return new Matrix4().makeScale(scale.x, scale.y, scale.z).multiply(matrixWorld.clone().invert());
}

function readInstances(mesh: InstancedMesh): PlacedNode["instances"] {
  if (!mesh.isInstancedMesh) return null;
  return { count: mesh.count, matrixAt: (i) => new Matrix4().fromArray(mesh.instanceMatrix.array, i * 16).elements };
}

function readGeometries(mesh: Mesh, cut: ReturnType<typeof createGeometryCutter>): Geometry[] {
  const vertices = readVertices(mesh);
  const { index, drawRange } = mesh.geometry;
  const total = index ? index.count : vertices.length / 3;

  function cutRange({ start, count }: { start: number; count: number }): Geometry {
    const length = 3 * Math.floor(Math.max(0, Math.min(count, total - start)) / 3);
    const corners = new Uint32Array(length).map((_, i) => (index ? index.getX(start + i) : start + i));
    return cut(vertices, corners);
  }

  const geometries = (mesh as BatchedMesh).isBatchedMesh
    ? readBatch(mesh as BatchedMesh, cutRange)
    : [cutRange(drawRange)];
  return geometries.filter(({ indices }) => indices.length > 0);
}

/** As drawn: this undoes interleaving and quantising, and applies morphs and bones. */
function readVertices(mesh: Mesh): Float32Array {
  const { count } = mesh.geometry.getAttribute("position");
  const vertices = new Float32Array(count * 3);
  const vertex = new Vector3();
  for (let i = 0; i < count; i++) mesh.getVertexPosition(i, vertex).toArray(vertices, i * 3);
  return vertices;
}

function readBatch(batch: BatchedMesh, cutRange: (range: { start: number; count: number }) => Geometry): Geometry[] {
  if (batch.instanceCount === undefined) {
    throw new RangeError(
      `The BatchedMesh ${show(batch.name)} cannot be read before three 0.170. Upgrade, or filter it out.`,
    );
  }
  const geometries: Geometry[] = [];
  const matrix = new Matrix4();
  const vertex = new Vector3();
  for (let id = 0; id < batch.maxInstanceCount && geometries.length < batch.instanceCount; id++) {
    const range = findBatchRange(batch, id);
    if (!range) continue;
    const geometry = cutRange(range);
    const { positions } = geometry;
    batch.getMatrixAt(id, matrix);
    for (let at = 0; at < positions.length; at += 3) {
      vertex.fromArray(positions, at).applyMatrix4(matrix).toArray(positions, at);
    }
    geometries.push(geometry);
  }
  return geometries;
}

function findBatchRange(batch: BatchedMesh, id: number): { start: number; count: number } | null {
  try {
    return batch.getGeometryRangeAt(batch.getGeometryIdAt(id));
  } catch {
    // Newer versions of three.js say that an instance was deleted only by throwing.
    return null;
  }
}
