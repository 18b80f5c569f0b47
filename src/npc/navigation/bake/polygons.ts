// Traces convex polygons round standing room, with navcat.
import {
  BORDER_REG,
  BuildContext,
  buildContours,
  buildDistanceField,
  buildPolyMesh,
  buildPolyMeshDetail,
  buildRegions,
  type CompactHeightfield,
  ContourBuildFlags,
  MESH_NULL_IDX,
  NULL_AREA,
  type PolyMesh,
  type PolyMeshDetail,
} from "navcat";
import { MILLIMETRES, NONE, type TilePolygon } from "../mesh.ts";
import { toFloor } from "../terrain.ts";
import { type Band, FOREIGN_AREA, isOwnFloor } from "./bands.ts";
import type { Work } from "./work.ts";

const MAX_CORNERS = 6;
/** Voxels by which an outline may stray from the voxels that it stands for. */
const OUTLINE_ERROR = 0.9;
/** In voxels: regions smaller than the first are dropped, and those smaller than the second join a neighbour. */
const MIN_REGION = 2;
const MERGED_REGION = 400;
/** Voxels between the samples of a polygon's relief, and voxels of height that it may be out by. */
const RELIEF_SPACING = 6;
const RELIEF_ERROR = 7;

function listVertices(mesh: PolyMesh, polygon: number): number[] {
  return mesh.polys.slice(polygon * MAX_CORNERS, (polygon + 1) * MAX_CORNERS).filter((it) => it !== MESH_NULL_IDX);
}

function measureArea({ vertices }: PolyMesh, ring: number[]): number {
  return ring.reduce((sum, a, i) => {
    const b = ring[(i + 1) % ring.length];
    return sum + vertices[3 * a] * vertices[3 * b + 2] - vertices[3 * b] * vertices[3 * a + 2];
  }, 0);
}

function readRelief({ meshes, vertices, triangles }: PolyMeshDetail, polygon: number, corners: number): number[] {
  const [firstVertex, vertexCount, firstTriangle, triangleCount] = meshes.slice(4 * polygon, 4 * polygon + 4);
  const heights = Array.from({ length: vertexCount }, (_, i) => vertices[3 * (firstVertex + i) + 1]);
  const points: number[] = [];
  if (vertexCount === corners && (corners === 3 || Math.min(...heights) === Math.max(...heights))) return points;
  for (let at = 4 * firstTriangle; at < 4 * (firstTriangle + triangleCount); at++) {
    const vertex = 3 * (firstVertex + triangles[at]);
    if (at % 4 < 3) points.push(vertices[vertex], vertices[vertex + 1], vertices[vertex + 2]);
  }
  return points;
}

/** Whether every polygon is level, as in most buildings. Their relief, a tenth of a bake, is then not needed. */
function isTerraced({ spans }: CompactHeightfield, mesh: PolyMesh): boolean {
  const levels: number[] = [];
  for (const { region, y } of spans) {
    if (region === 0 || (region & BORDER_REG) !== 0) continue;
    levels[region] ??= y;
    if (levels[region] !== y) return false;
  }
  for (let polygon = 0; polygon < mesh.nPolys; polygon++) {
    const level = levels[mesh.regions[polygon]];
    if (listVertices(mesh, polygon).some((vertex) => mesh.vertices[3 * vertex + 1] !== level)) return false;
  }
  return true;
}

/** Sorts a band's own floors into regions, each of one terrain. */
export function* findRegions(band: Band): Work {
  const { room, grid } = band;
  for (const index of room.areas.keys()) if (!isOwnFloor(band, index)) room.areas[index] = NULL_AREA;
  buildDistanceField(room);
  yield;
  buildRegions(BuildContext.create(), room, grid.border, MIN_REGION, MERGED_REGION);
  yield;
}

/** Adds polygons for a band's regions to `out`. */
export function* tracePolygons(out: TilePolygon[], { room, grid }: Band): Work {
  const { cellSize, cellHeight, border, origin } = grid;
  const context = BuildContext.create();
  const contours = buildContours(context, room, OUTLINE_ERROR, 0, ContourBuildFlags.CONTOUR_TESS_WALL_EDGES);
  contours.contours = contours.contours.filter(({ area }) => area !== FOREIGN_AREA);
  const mesh = buildPolyMesh(context, contours, MAX_CORNERS);
  if (mesh.nPolys === 0) return;
  yield;
  const error = Math.min(RELIEF_ERROR * cellHeight, 1.5 * cellSize);
  const detail = isTerraced(room, mesh)
    ? null
    : buildPolyMeshDetail(context, mesh, room, RELIEF_SPACING * cellSize, error);

  const offsets = [origin.x, origin.y, origin.z];
  const toWorld = (value: number, at: number): number => Math.round((value + offsets[at % 3]) * MILLIMETRES) + 0;
  const placeVertex = (vertex: number): number[] => {
    const [x, y, z] = mesh.vertices.slice(3 * vertex, 3 * vertex + 3);
    return [(x + border) * cellSize, grid.bottom + y * cellHeight, (z + border) * cellSize];
  };
  // navcat winds polygons the other way.
  const rings = Array.from({ length: mesh.nPolys }, (_, index) => ({
    index,
    ring: listVertices(mesh, index).reverse(),
  })).filter(({ ring }) => measureArea(mesh, ring) > 0);
  const edgeKey = (a: number, b: number): number => a * mesh.nVertices + b;
  const owners = new Map<number, number>();
  for (const [i, { ring }] of rings.entries()) {
    for (const [at, a] of ring.entries()) owners.set(edgeKey(a, ring[(at + 1) % ring.length]), out.length + i);
  }
  for (const { index, ring } of rings) {
    out.push({
      corners: ring.flatMap(placeVertex).map(toWorld),
      neighbours: ring.map((a, at) => owners.get(edgeKey(ring[(at + 1) % ring.length], a)) ?? NONE),
      relief: detail ? readRelief(detail, index, ring.length).map(toWorld) : [],
      ...toFloor(mesh.areas[index]),
    });
  }
}
