// Bakes the polygons of one tile.
import { NULL_AREA, WALKABLE_AREA } from "navcat";
import { findSlopeLimit } from "../../character/settings.ts";
import { type Vec3, vec3 } from "../../math/vector.ts";
import type { World } from "../../world/world.ts";
import { MILLIMETRES, NONE, type Tile, type TilePolygon } from "./mesh.ts";
import { clipToSquare, coversSquare, findPlane, findUpness } from "./plane.ts";
import { tracePolygons } from "./polygons.ts";
import { COARSENESS, type Profile } from "./profile.ts";
import { gatherTriangles, type Soup } from "./scratch.ts";
import { findGrade, findStandingRoom, type Grid } from "./voxels.ts";
import type { Work } from "./work.ts";

/** Heights between which a tile has floors, with no others near. */
type Storeys = [low: number, high: number];

/** navcat counts a grid's height in 13 bits. */
const MAX_GRID_HEIGHT = 8000;
/** navcat counts headroom in one byte, which must hold both the body and the rise to the next voxel. */
const MAX_RISE_CELLS = 110;
/** Voxels of border beyond the erosion, which navcat needs to make the edges of tiles agree. */
const SPARE_BORDER = 3;
/** Storeys further apart than this many body heights are baked apart, so a tall level loses no precision. */
const STOREY_GAP = 20;
/** In tiles with more voxels across than this, even the edges of open ground are coarse. */
const MAX_FINE_EDGE_CELLS = 128;

function findErosion({ settings }: Profile, cellSize: number): number {
  // The middle of the first voxel that is kept is then at least a radius from any wall.
  return Math.max(1, Math.ceil(settings.radius / cellSize - 0.5));
}

/** Metres beyond a tile within which geometry can change its polygons. */
export function findTileMargin(profile: Profile): number {
  const cellSize = profile.cellSize * (profile.isVast ? COARSENESS : 1);
  return (findErosion(profile, cellSize) + SPARE_BORDER) * cellSize;
}

function listStoreys({ points }: Soup, areas: number[], width: number, gap: number): Storeys[] {
  const spans: Storeys[] = [];
  for (const [triangle, area] of areas.entries()) {
    if (area === NULL_AREA) continue;
    const own = [1, 4, 7].map((at) => points[9 * triangle + at]);
    const isTall = Math.max(...own) - Math.min(...own) > gap;
    const heights = isTall ? clipToSquare(points, triangle, width).map(({ y }) => y) : own;
    if (heights.length > 0) spans.push([Math.min(...heights), Math.max(...heights)]);
  }
  const storeys: Storeys[] = [];
  for (const span of spans.sort((a, b) => a[0] - b[0])) {
    const last = storeys.at(-1);
    if (last && span[0] < last[1] + gap) last[1] = Math.max(last[1], span[1]);
    else storeys.push(span);
  }
  return storeys;
}

function makeSquare(x: number, z: number, size: number, heightAt: (x: number, z: number) => number): TilePolygon {
  const plan = [x, z, x + 1, z, x + 1, z + 1, x, z + 1].map((it) => it * size);
  const corners = [0, 2, 4, 6].flatMap((at) => [plan[at], heightAt(plan[at], plan[at + 1]), plan[at + 1]]);
  return {
    corners: corners.map((it) => Math.round(it * MILLIMETRES) + 0),
    neighbours: Array(4).fill(NONE),
    relief: [],
  };
}

function survey(world: World, profile: Profile, tile: Tile, cellSize: number): Survey {
  const erosion = findErosion(profile, cellSize);
  const border = erosion + SPARE_BORDER;
  const cells = Math.round(profile.tileSize / cellSize) + 2 * border;
  const width = cells * cellSize;
  const origin = vec3(tile.x * profile.tileSize - border * cellSize, 0, tile.z * profile.tileSize - border * cellSize);
  const box = { min: vec3(origin.x, -Infinity, origin.z), max: vec3(origin.x + width, Infinity, origin.z + width) };
  const soup = gatherTriangles(world, box, origin);
  const { walkableY } = findSlopeLimit(profile.settings);
  const areas = soup.isOneWay.map((_, i) => (findUpness(soup.points, i) >= walkableY ? WALKABLE_AREA : NULL_AREA));
  return { plan: { cells, erosion, border, cellSize }, width, origin, soup, areas };
}

/** What stands in a tile and its border, measured from `origin`. */
interface Survey {
  readonly plan: Pick<Grid, "cells" | "erosion" | "border" | "cellSize">;
  readonly width: number;
  readonly origin: Vec3;
  readonly soup: Soup;
  readonly areas: number[];
}

function* traceStoreys(tile: Tile, { plan, width, origin, soup, areas }: Survey, profile: Profile): Work {
  const { settings } = profile;
  // The sides of a one-way mesh stop nobody.
  const isSolid = (triangle: number): boolean => !soup.isOneWay[triangle] || areas[triangle] !== NULL_AREA;
  const solid = {
    points: soup.points.filter((_, at) => isSolid(Math.floor(at / 9))),
    areas: areas.filter((_, triangle) => isSolid(triangle)),
  };
  const rise = plan.cellSize * findGrade(settings);
  for (const [low, high] of listStoreys(soup, areas, width, STOREY_GAP * settings.height)) {
    const top = high + 2 * settings.height;
    const cellHeight = Math.max(profile.cellHeight, (top - low) / MAX_GRID_HEIGHT, rise / MAX_RISE_CELLS);
    // Floors at round heights then lie just under a voxel's top, and rounding cannot split them between two.
    const bottom = (Math.floor(low / cellHeight) - 2 + 0.01) * cellHeight;
    const grid = { ...plan, cellHeight, bottom, top };
    yield* tracePolygons(tile.polygons, yield* findStandingRoom(grid, solid, settings), grid, origin);
  }
}

/** `world` must have still meshes only. */
export function* bakeTile(world: World, profile: Profile, x: number, z: number): Work<Tile> {
  const tile: Tile = { x, z, polygons: [], links: [] };
  const fine = survey(world, profile, tile, profile.cellSize);
  const { soup, areas, width, origin } = fine;
  if (!areas.includes(WALKABLE_AREA)) return tile;
  const isOpen = !areas.includes(NULL_AREA);
  const isCovered = isOpen && coversSquare(soup.points, width);
  const plane = isCovered && findPlane(soup.points);
  const isCoarse = profile.isVast && (isCovered || (isOpen && fine.plan.cells > MAX_FINE_EDGE_CELLS));
  if (plane) tile.polygons.push(makeSquare(x, z, profile.tileSize, (x, z) => plane(x - origin.x, z - origin.z)));
  else
    yield* traceStoreys(tile, isCoarse ? survey(world, profile, tile, COARSENESS * profile.cellSize) : fine, profile);
  return tile;
}
