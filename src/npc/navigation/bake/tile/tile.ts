// Bakes the polygons of one tile.

import { NULL_AREA, WALKABLE_AREA } from "navcat";
import { type Box, boxesTouch, type Vec3, vec3 } from "../../../../base/vector.ts";
import { findSlopeLimit } from "../../../../character/settings.ts";
import { listWater } from "../../../../world/volumes/water.ts";
import { listTurningFields } from "../../../upright/frame.ts";
import { findLowestHeight } from "../../links/moves.ts";
import { MILLIMETRES, NONE, type Tile, type TilePolygon } from "../../mesh.ts";
import type { Terrain } from "../../terrain.ts";
import { SHALLOW_DEPTH } from "../../water.ts";
import { gatherTriangles, type Scratch, type Soup } from "../level/scratch.ts";
import { gatherSwept } from "../level/sweeps.ts";
import { COARSENESS, type Profile } from "../profile.ts";
import {
  classifyDepth,
  dissolveSpecks,
  dropBuried,
  dropTurned,
  type Hazards,
  paintCosts,
  paintCrawl,
  paintMeshes,
  paintWater,
} from "../voxels/paint.ts";
import { keepAllLines, squeezeLines } from "../voxels/squeeze.ts";
import { findGrade, findStandingRoom, findStep, type Grid, type Lines } from "../voxels/voxels.ts";
import type { Work } from "../work.ts";
import { addFloatingFloors } from "./afloat.ts";
import { BAND_MARGIN, type Band, borrowRegions, joinBands, listRanges } from "./bands.ts";
import { clipToSquare, coversSquare, findPlane, findUpness } from "./plane.ts";
import { findRegions, tracePolygons } from "./polygons.ts";

/** Heights between which a tile has floors, with no others near. */
type Storeys = [low: number, high: number];

/** navcat counts headroom in one byte, which must hold both the body and the rise to the next voxel. */
const MAX_RISE_CELLS = 110;
/** Voxels of border beyond the erosion, which navcat needs to make the edges of tiles agree. */
const SPARE_BORDER = 3;
/** Storeys further apart than this many body heights are baked apart, so the air between them costs nothing. */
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
    const low = Math.min(points[9 * triangle + 1], points[9 * triangle + 4], points[9 * triangle + 7]);
    const high = Math.max(points[9 * triangle + 1], points[9 * triangle + 4], points[9 * triangle + 7]);
    if (high - low <= gap) spans.push([low, high]);
    else {
      const heights = clipToSquare(points, triangle, width).map(({ y }) => y);
      if (heights.length > 0) spans.push([Math.min(...heights), Math.max(...heights)]);
    }
  }
  const storeys: Storeys[] = [];
  for (const span of spans.sort((a, b) => a[0] - b[0])) {
    const last = storeys.at(-1);
    if (last && span[0] < last[1] + gap) last[1] = Math.max(last[1], span[1]);
    else storeys.push(span);
  }
  return storeys;
}

function makeSquare(corners: Vec3[], terrain: Terrain): TilePolygon {
  return {
    corners: corners.flatMap(({ x, y, z }) => [x, y, z]).map((it) => Math.round(it * MILLIMETRES) + 0),
    neighbours: Array(4).fill(NONE),
    relief: [],
    ...(terrain !== "ground" && { terrain }),
  };
}

function survey(scratch: Scratch, profile: Profile, tile: Tile, cellSize: number): Survey {
  const erosion = findErosion(profile, cellSize);
  const border = erosion + SPARE_BORDER;
  const cells = Math.round(profile.tileSize / cellSize) + 2 * border;
  const width = cells * cellSize;
  const origin = vec3(tile.x * profile.tileSize - border * cellSize, 0, tile.z * profile.tileSize - border * cellSize);
  const box = findBox(origin, width, [-Infinity, Infinity]);
  const soup = addFloatingFloors(gatherTriangles(scratch.world, box, origin, profile.costs), scratch, box, origin);
  const { walkableY } = findSlopeLimit(profile.settings);
  const areas = soup.isOneWay.map((_, i) => (findUpness(soup.points, i) >= walkableY ? WALKABLE_AREA : NULL_AREA));
  return {
    plan: { origin, cells, erosion, border, cellSize },
    width,
    soup,
    areas,
    volumes: profile.costs?.volumes ?? [],
  };
}

/** What stands in a tile and its border, measured from `plan.origin`. */
interface Survey {
  readonly plan: Pick<Grid, "origin" | "cells" | "erosion" | "border" | "cellSize">;
  readonly width: number;
  readonly soup: Soup;
  readonly areas: number[];
  readonly volumes: Hazards["costly"];
}

function findBox({ x, z }: Vec3, width: number, [low, high]: Storeys): Box {
  return { min: vec3(x, low, z), max: vec3(x + width, high, z + width) };
}

function pickTriangles({ points }: Soup, isWanted: (triangle: number) => boolean): number[] {
  return points.filter((_, at) => isWanted(Math.floor(at / 9)));
}

function findHazards(
  scratch: Scratch,
  { plan: { origin }, width, soup, volumes }: Survey,
  [low, high]: Storeys,
): Hazards {
  const { settings } = scratch.body;
  const over = (rise: number): Box => findBox(origin, width, [low + rise, high + settings.height]);
  const wet = over(SHALLOW_DEPTH * settings.height);
  const areas = [...new Set(soup.surfaces)].filter((area) => area !== WALKABLE_AREA);
  return {
    water: listWater(scratch.world).filter(({ reach }) => boxesTouch(reach, wet)),
    surfaces: new Map(areas.map((area) => [area, pickTriangles(soup, (triangle) => soup.surfaces[triangle] === area)])),
    platform: gatherSwept(scratch.sweeps, over(findStep(settings)), origin),
    mayTurn: listTurningFields(scratch.world).some(({ reach }) => boxesTouch(reach, over(0))),
    costly: volumes.filter((volume) => boxesTouch(volume, over(0))),
  };
}

function* findBands(
  scratch: Scratch,
  site: Survey,
  profile: Profile,
  [lowest, highest]: Storeys,
  { columns, rows }: Lines,
): Work<Band[]> {
  const { soup, areas } = site;
  const { origin, cells, erosion, border, cellSize } = site.plan;
  const { settings } = profile;
  // The sides of a one-way mesh stop nobody.
  const isSolid = (triangle: number): boolean => !soup.isOneWay[triangle] || areas[triangle] !== NULL_AREA;
  const solid = { points: soup.points, areas: areas.map((area, triangle) => (isSolid(triangle) ? area : NONE)) };
  const cellHeight = Math.max(profile.cellHeight, (cellSize * findGrade(settings)) / MAX_RISE_CELLS);
  const height = findLowestHeight(profile.abilities, settings);
  const bands: Band[] = [];
  for (const range of listRanges(lowest, highest, settings.height, cellHeight)) {
    const low = Math.max(lowest, range[0] - BAND_MARGIN * settings.height);
    const high = Math.min(highest, range[1] + BAND_MARGIN * settings.height);
    // Floors at round heights then lie just under a voxel's top, and rounding cannot split them between two.
    const bottom = (Math.floor(low / cellHeight) - 2 + 0.01) * cellHeight;
    const top = high + 2 * settings.height;
    // A spread would give each grid a shape of its own, which slows all that reads one.
    const grid = { origin, cells, erosion, border, cellSize, columns, rows, cellHeight, bottom, top };
    const room = yield* findStandingRoom(grid, solid, { ...settings, height });
    dropBuried(room, grid, scratch.world, { ...settings, height });
    const hazards = findHazards(scratch, site, [low, high]);
    if (hazards.mayTurn) dropTurned(room, grid, scratch.world, settings);
    if (hazards.water.length > 0) paintWater(room, grid, scratch);
    yield* paintMeshes(room, grid, hazards, settings);
    if (hazards.costly.length > 0) paintCosts(room, grid, hazards, settings);
    dissolveSpecks(room);
    if (height < settings.height) paintCrawl(room, grid, settings);
    bands.push({ room, grid, range });
  }
  return bands;
}

function* traceBands(tile: Tile, bands: Band[], { settings }: Profile): Work<boolean> {
  for (const band of bands) yield* findRegions(band);
  for (const [i, band] of bands.entries()) {
    for (const other of [bands[i - 1], bands[i + 1]]) if (other) borrowRegions(band, other);
    if (!(yield* tracePolygons(tile.polygons, band))) return false;
  }
  if (bands.length > 1) joinBands(tile.polygons, (MILLIMETRES * settings.height) / 4);
  return true;
}

/** Whether only triangles decide what some storeys are like, and they are one band. */
function isPlain(scratch: Scratch, site: Survey, { settings, cellHeight }: Profile, storeys: Storeys): boolean {
  const { water, surfaces, platform, mayTurn, costly } = findHazards(scratch, site, storeys);
  const isOneBand = listRanges(...storeys, settings.height, cellHeight).length === 1;
  return isOneBand && !mayTurn && water.length + surfaces.size + platform.length + costly.length === 0;
}

function* traceStoreys(tile: Tile, scratch: Scratch, site: Survey, profile: Profile): Work {
  for (const storeys of listStoreys(site.soup, site.areas, site.width, STOREY_GAP * profile.settings.height)) {
    const few = isPlain(scratch, site, profile, storeys) && squeezeLines(site.soup, site.plan);
    if (few && (yield* traceBands(tile, yield* findBands(scratch, site, profile, storeys, few), profile))) continue;
    yield* traceBands(tile, yield* findBands(scratch, site, profile, storeys, keepAllLines(site.plan)), profile);
  }
}

/** The one polygon of a tile that is a bare plane of one terrain, or null. */
function findSquare(scratch: Scratch, site: Survey, { tileSize }: Profile, { x, z }: Tile): TilePolygon | null {
  const { origin } = site.plan;
  const plane = findPlane(site.soup.points);
  if (!plane || !coversSquare(site.soup.points, site.width)) return null;
  const corners = [vec3(x, 0, z), vec3(x + 1, 0, z), vec3(x + 1, 0, z + 1), vec3(x, 0, z + 1)];
  for (const corner of corners) {
    corner.x *= tileSize;
    corner.z *= tileSize;
    corner.y = plane(corner.x - origin.x, corner.z - origin.z);
  }
  const heights = corners.map(({ y }) => y);
  const { water, surfaces, platform, mayTurn, costly } = findHazards(scratch, site, [
    Math.min(...heights),
    Math.max(...heights),
  ]);
  if (mayTurn || surfaces.size > 0 || platform.length + costly.length > 0 || water.length > 1) return null;
  if (water.length === 0) return makeSquare(corners, "ground");
  // One box of water is convex, so what it does at every corner, it does in between.
  const [terrain, ...others] = corners.map((corner) => classifyDepth(scratch, corner));
  const isDeep = terrain === "deepWater" || terrain === "swim";
  return isDeep && others.every((it) => it === terrain) ? makeSquare(corners, terrain) : null;
}

export function* bakeTile(scratch: Scratch, profile: Profile, x: number, z: number): Work<Tile> {
  const tile: Tile = { x, z, polygons: [], links: [] };
  const fine = survey(scratch, profile, tile, profile.cellSize);
  const { soup, areas, width } = fine;
  if (!areas.includes(WALKABLE_AREA)) return tile;
  yield 0;
  const isOpen = !areas.includes(NULL_AREA);
  const square = isOpen && findSquare(scratch, fine, profile, tile);
  if (square) tile.polygons.push(square);
  else {
    const isCoarse =
      profile.isVast && isOpen && (fine.plan.cells > MAX_FINE_EDGE_CELLS || coversSquare(soup.points, width));
    const site = isCoarse ? survey(scratch, profile, tile, COARSENESS * profile.cellSize) : fine;
    yield* traceStoreys(tile, scratch, site, profile);
  }
  return tile;
}
