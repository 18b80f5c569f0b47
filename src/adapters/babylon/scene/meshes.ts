// Reads a Babylon.js mesh as it is drawn.
import { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Matrix } from "../../../base/matrix.ts";
import { memoize } from "../../../base/memoize.ts";
import { quote } from "../../../level/errors.ts";
import { createGeometryCutter, type Geometry, listCorners, type PlacedMesh } from "../../../level/scene/nodes.ts";

/** Those that a level has hidden, which are not to be taken for templates when it is read again. */
const hidden: WeakSet<AbstractMesh> = /* @__PURE__ */ new WeakSet();

/** Its children are still drawn, as are its instances. */
export function hideMesh(mesh: AbstractMesh): void {
  mesh.isVisible = false;
  hidden.add(mesh);
}

/** Winds each triangle the other way, in place. */
export function turnOver(corners: Uint32Array): Uint32Array {
  for (let at = 0; at < corners.length; at += 3) corners.subarray(at + 1, at + 3).reverse();
  return corners;
}

/** Thick lines are triangles too, but a shader makes their width. */
export function hasTriangles(mesh: AbstractMesh): boolean {
  const fillMode = mesh.material?.fillMode ?? Material.TriangleFillMode;
  const isPointsOrLines = fillMode >= Material.PointFillMode && fillMode <= Material.LineStripDrawMode;
  return mesh.getTotalVertices() > 0 && !isPointsOrLines && !/Lines?Mesh|GreasedLine/.test(mesh.getClassName());
}

/** Games hide the mesh from which they make instances, and leave it wherever it was made. */
function isTemplate(mesh: AbstractMesh): boolean {
  if (mesh.isVisible || mesh.checkCollisions || hidden.has(mesh)) return false;
  return (mesh as Mesh).instances?.some(({ isVisible }) => isVisible) ?? false;
}

/** False for a coarser level of detail, a sky, and whatever turns to face the camera. */
function standsInScene(mesh: AbstractMesh): boolean {
  return !mesh.isBlocked && !mesh.infiniteDistance && !mesh.billboardMode && !isTemplate(mesh);
}

/** In a scene of either hand, the meshes that Babylon builds wind the other way from those of a glTF. */
function isWoundBackwards(mesh: Mesh): boolean {
  const orientation = mesh.material?.sideOrientation ?? mesh.sideOrientation;
  return (orientation === Material.ClockWiseSideOrientation) === mesh.getScene().useRightHandedSystem;
}

function readThinInstances({ _thinInstanceDataStorage: own, source }: Mesh): PlacedMesh["instances"] {
  // `thinInstanceGetWorldMatrices` goes on giving what the buffer held when it was first called.
  const buffer = own.matrixData ?? source?._thinInstanceDataStorage.matrixData;
  if (!buffer || own.instancesCount === 0) return null;
  // A copy, since the level's triangles may be expanded after the game has moved them.
  const matrices = buffer.slice(0, 16 * own.instancesCount);
  return { count: own.instancesCount, matrixAt: (i) => [...matrices.subarray(16 * i, 16 * i + 16)] };
}

/** Gives a function that reads meshes. */
export function createMeshReader(caller: string): (mesh: AbstractMesh, matrix: Matrix) => PlacedMesh[] {
  const cut = createGeometryCutter();

  const readShape = memoize((mesh: Mesh): Geometry[] => {
    mesh.skeleton?.prepare(true);
    // Single precision, as it is drawn, though Babylon's builders keep plain numbers.
    const vertices = Float32Array.from(mesh.getPositionData(true, true) ?? []);
    const indices = mesh.getIndices();
    const order = indices?.length ? indices : Uint32Array.from({ length: vertices.length / 3 }, (_, i) => i);
    const fillMode = mesh.material?.fillMode;
    const isStrip = fillMode === Material.TriangleStripDrawMode;
    const corners =
      isStrip || fillMode === Material.TriangleFanDrawMode
        ? listCorners(order, isStrip)
        : Uint32Array.from(order).subarray(0, order.length - (order.length % 3));
    if (isWoundBackwards(mesh)) turnOver(corners);
    return corners.length > 0 ? [cut(vertices, corners)] : [];
  });

  return (mesh, matrix) => {
    if (!standsInScene(mesh)) return [];
    if (!mesh.isReady(false)) {
      throw new Error(
        `${caller}: ${quote(mesh.name)} is not ready, as a ground is not until its height map has loaded. ` +
          "Call it from the mesh's onReady, or after `await scene.whenReadyAsync()`.",
      );
    }
    const source = (mesh as InstancedMesh).sourceMesh ?? (mesh as Mesh);
    const geometries = hasTriangles(mesh) ? readShape(source) : [];
    if (geometries.length === 0) return [];
    const instances = source === mesh ? readThinInstances(source) : null;
    return [{ geometries, matrix, instances, isSkinned: Boolean(source.skeleton) }];
  };
}
