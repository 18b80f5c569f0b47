// Traces convex polygons round standing room, with navcat.
import {
  BORDER_REG,
  BuildContext,
  buildContours,
  buildPolyMesh,
  buildPolyMeshDetail,
  buildRegions,
  type CompactHeightfield,
  ContourBuildFlags,
  MESH_NULL_IDX,
  NULL_AREA,
  type PolyMesh,
} from "navcat";
import { MILLIMETRES, NONE, type TilePolygon } from "../../mesh.ts";
import { toFloor } from "../../terrain.ts";
import { addDistances } from "../voxels/room.ts";
import { isSqueezed, stretchOutlines, stretchRoom } from "../voxels/squeeze.ts";
import { LOOK_COST, type Work } from "../work.ts";
import { type Band, FOREIGN_AREA, isOwnFloor } from "./bands.ts";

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

/** Triangles that follow the ground under a polygon, or none if its corners do. */
function findRelief(mesh: PolyMesh, polygon: number, room: CompactHeightfield): number[] {
  const { cellSize, cellHeight } = mesh;
  const polys = mesh.polys.slice(polygon * MAX_CORNERS, (polygon + 1) * MAX_CORNERS);
  // One at a time, since all of a rough tile's would be too long a piece of work.
  const alone = { ...mesh, nPolys: 1, polys, regions: [mesh.regions[polygon]] };
  const error = Math.min(RELIEF_ERROR * cellHeight, 1.5 * cellSize);
  const detail = buildPolyMeshDetail(BuildContext.create(), alone, room, RELIEF_SPACING * cellSize, error);
  const { vertices, triangles, nVertices } = detail;
  const isLevel = vertices.every((value, at) => at % 3 !== 1 || value === vertices[1]);
  const points: number[] = [];
  if (nVertices === listVertices(mesh, polygon).length && (nVertices === 3 || isLevel)) return points;
  for (let at = 0; at < triangles.length; at++) {
    const vertex = 3 * triangles[at];
    if (at % 4 < 3) points.push(vertices[vertex], vertices[vertex + 1], vertices[vertex + 2]);
  }
  return points;
}

/** The height of each region that is level, as most in buildings are, and NONE for the others. */
function listLevels({ spans, maxRegions }: CompactHeightfield): number[] {
  const levels: number[] = Array(maxRegions + 1);
  for (let index = 0; index < spans.length; index++) {
    const { region, y } = spans[index];
    if (region !== 0 && (region & BORDER_REG) === 0) levels[region] = (levels[region] ?? y) === y ? y : NONE;
  }
  return levels;
}

/** Sorts a band's own floors into regions, each of one terrain. */
export function* findRegions(band: Band): Work {
  const { room, grid } = band;
  if (band.range.some(Number.isFinite)) {
    for (const index of room.areas.keys()) if (!isOwnFloor(band, index)) room.areas[index] = NULL_AREA;
  }
  addDistances(room);
  yield;
  buildRegions(BuildContext.create(), room, grid.border, MIN_REGION, MERGED_REGION);
  yield;
}

/** Adds polygons for a band's regions to `out`. Returns false, and adds none, if it must be baked with all its lines. */
export function* tracePolygons(out: TilePolygon[], { room, grid }: Band): Work<boolean> {
  const { cellSize, cellHeight, border, origin } = grid;
  const context = BuildContext.create();
  const contours = buildContours(context, room, OUTLINE_ERROR, 0, ContourBuildFlags.CONTOUR_TESS_WALL_EDGES);
  contours.contours = contours.contours.filter(({ area }) => area !== FOREIGN_AREA);
  if (isSqueezed(grid) && !stretchOutlines(contours, grid)) return false;
  yield 0;
  const mesh = buildPolyMesh(context, contours, MAX_CORNERS);
  if (mesh.nPolys === 0) return true;
  yield;
  const levels = listLevels(room);
  let whole: CompactHeightfield | null = isSqueezed(grid) ? null : room;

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
    let relief: number[] = [];
    // A polygon that was made from several regions has none of its own.
    const level = levels[mesh.regions[index]] ?? (levels.includes(NONE) ? NONE : mesh.vertices[3 * ring[0] + 1]);
    if (ring.some((vertex) => mesh.vertices[3 * vertex + 1] !== level)) {
      whole ??= stretchRoom(room, grid);
      relief = findRelief(mesh, index, whole).map(toWorld);
      yield LOOK_COST;
    }
    out.push({
      corners: ring.flatMap(placeVertex).map(toWorld),
      neighbours: ring.map((a, at) => owners.get(edgeKey(ring[(at + 1) % ring.length], a)) ?? NONE),
      relief,
      ...toFloor(mesh.areas[index]),
    });
  }
  return true;
}
