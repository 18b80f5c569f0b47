// Works out which cells a thing may be seen from. When in doubt it names more, as drawing too much does no harm.

import { BackSide, Box3, BufferGeometry, FrontSide, Group, type Material, Mesh, Triangle, Vector3 } from "three";
import { depthIn } from "../../../base/hull.ts";
import { AXES } from "../../../base/vector.ts";
import type { Cell } from "../../../cells/cell.ts";
import { findInIndex } from "../../../collision/box-index.ts";
import { findCellMap } from "../../../world/rooms/map.ts";
import type { World } from "../../../world/world.ts";

export type CellNames = readonly (string | null)[];

/** Metres by which a wall may miss its cell's volume. */
const SLACK = 0.01;
/** Metres off a triangle at which the air on that side of it is tested. */
const STAND_OFF = 3 * SLACK;

function listCellsAt(world: World, points: readonly Vector3[]): Cell[] {
  const index = findCellMap(world)?.cellIndex;
  if (!index) return [];
  const count = findInIndex(index, new Box3().setFromPoints([...points]).expandByScalar(SLACK));
  return index.near.slice(0, count);
}

/** The cells that the convex shape round some points may reach, and the outdoors unless one of them holds it all. */
function findCellsRound(world: World, points: readonly Vector3[]): CellNames {
  const cells = listCellsAt(world, points);
  const isHeld = cells.some(({ hulls }) =>
    hulls.some(({ faces }) => points.every((point) => depthIn(faces, point) >= -SLACK)),
  );
  return [...cells.map(({ name }) => name), ...(isHeld ? [] : [null])];
}

/** What lies on a cell's boundary, such as a door, may be seen from beyond it. What only stands on its floor cannot. */
export function findCellsOfBox(world: World, box: Box3): CellNames {
  const { min, max } = box.clone().expandByScalar(STAND_OFF);
  const axis = AXES.find((it) => Math.abs(world.up[it]) === 1);
  if (axis && box.max[axis] - box.min[axis] > STAND_OFF) {
    if (world.up[axis] > 0) min[axis] = box.min[axis] + STAND_OFF;
    else max[axis] = box.max[axis] - STAND_OFF;
  }
  const corners = [min.x, max.x].flatMap((x) =>
    [min.y, max.y].flatMap((y) => [min.z, max.z].map((z) => new Vector3(x, y, z))),
  );
  return findCellsRound(world, corners);
}

/** A thin wall that is drawn from both sides belongs to the cells on both. */
function findCellsFacing(world: World, triangle: Triangle, sides: readonly number[]): CellNames {
  const normal = triangle.getNormal(new Vector3());
  const corners = [triangle.a, triangle.b, triangle.c];
  const names = sides.flatMap((side) => {
    const air = corners.map((corner) => corner.clone().addScaledVector(normal, side * STAND_OFF));
    return findCellsRound(world, air);
  });
  return [...new Set(names)];
}

function listSides({ material, matrixWorld }: Mesh): number[] {
  const { side } = material as Material;
  const front = matrixWorld.determinant() < 0 ? -1 : 1;
  return side === FrontSide ? [front] : side === BackSide ? [-front] : [1, -1];
}

function sortTriangles(world: World, mesh: Mesh): { cells: CellNames; indices: number[] }[] {
  const { index, attributes } = mesh.geometry;
  const sides = listSides(mesh);
  const triangle = new Triangle();
  const pieces = new Map<string, { cells: CellNames; indices: number[] }>();
  for (let at = 0; at + 2 < (index ?? attributes.position).count; at += 3) {
    const [a, b, c] = [at, at + 1, at + 2].map((corner) => (index ? index.getX(corner) : corner));
    triangle.setFromAttributeAndIndices(attributes.position, a, b, c);
    for (const corner of [triangle.a, triangle.b, triangle.c]) corner.applyMatrix4(mesh.matrixWorld);
    const cells = findCellsFacing(world, triangle, sides);
    const key = JSON.stringify(cells);
    const piece = pieces.get(key) ?? { cells, indices: [] };
    pieces.set(key, piece);
    piece.indices.push(a, b, c);
  }
  return [...pieces.values()];
}

/** Puts a group of pieces, which share its vertices and material, in a mesh's place. Returns each piece's cells. */
export function splitMesh(world: World, mesh: Mesh): Map<Mesh, CellNames> {
  const group = new Group().copy(mesh as never, false);
  const pieces = new Map<Mesh, CellNames>();
  for (const { cells, indices } of sortTriangles(world, mesh)) {
    const geometry = new BufferGeometry().setIndex(indices);
    geometry.attributes = { ...mesh.geometry.attributes };
    const { castShadow, receiveShadow, renderOrder, layers } = mesh;
    const piece = Object.assign(new Mesh(geometry, mesh.material), { castShadow, receiveShadow, renderOrder, layers });
    pieces.set(piece, cells);
    group.add(piece);
  }
  for (const child of [...mesh.children]) group.add(child);
  mesh.parent?.add(group);
  mesh.removeFromParent();
  return pieces;
}
