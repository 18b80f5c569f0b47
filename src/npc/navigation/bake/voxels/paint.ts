// Gives each voxel of standing room its terrain.

import {
  type CompactHeightfield,
  DIR_OFFSETS,
  erodeWalkableArea,
  getCon,
  NOT_CONNECTED,
  NULL_AREA,
  WALKABLE_AREA,
} from "navcat";
import { addVec3, boxesTouch, copyVec3, type Vec3, vec3 } from "../../../../base/vector.ts";
import type { CharacterSettings } from "../../../../character/settings.ts";
import { findFloor } from "../../../../world/queries/first.ts";
import type { Water } from "../../../../world/volumes/water.ts";
import type { World } from "../../../../world/world.ts";
import { isTurnedAt } from "../../../upright/frame.ts";
import { dropPrice, isBelt, mergeAreas, priceGround, type Terrain, toArea } from "../../terrain.ts";
import { canSwim, isWetAt, SHALLOW_DEPTH, WADING_DEPTH } from "../../water.ts";
import type { NavigationCosts } from "../costs.ts";
import type { Scratch } from "../level/scratch.ts";
import type { Work } from "../work.ts";
import { MAX, MIN, NEXT, NO_SPAN } from "./field.ts";
import { findStep, type Grid, voxelize } from "./voxels.ts";

/** What makes the floors of a tile other than plain ground. Triangles are nine numbers each, from the grid's corner. */
export interface Hazards {
  /** The water that comes into the tile. */
  readonly water: readonly Water[];
  /** Those of bounce pads and of each belt, by their area. */
  readonly surfaces: Map<number, number[]>;
  readonly platform: number[];
  /** Whether a gravity field that may change the up comes into the tile. */
  readonly mayTurn: boolean;
  /** The volumes with a cost that come into it. */
  readonly costly: Required<NavigationCosts>["volumes"];
}

/** Voxels. navcat may lose the outline of a smaller patch, which would leave a hole, or cut a narrow way. */
const MIN_PATCH = 32;

const probe = vec3();

function forEachFloor(room: CompactHeightfield, visit: (index: number, column: number) => void): void {
  for (const [column, { index, count }] of room.cells.entries()) {
    for (let at = index; at < index + count; at++) visit(at, column);
  }
}

/** The dearer terrain wins. */
function paint({ areas }: CompactHeightfield, index: number, area: number): void {
  if (areas[index] !== NULL_AREA) areas[index] = mergeAreas(areas[index], area);
}

/** The terrain of a floor, as far as water goes. */
export function classifyDepth({ world, body }: Scratch, floor: Readonly<Vec3>): Terrain {
  const { height } = body.settings;
  if (isWetAt(world, floor, WADING_DEPTH * height)) return canSwim(body) ? "swim" : "deepWater";
  return isWetAt(world, floor, SHALLOW_DEPTH * height) ? "shallows" : "ground";
}

/** Where a floor is in the world, at the middle of its voxel. */
function locateVoxel(out: Vec3, room: CompactHeightfield, grid: Grid, index: number, column: number): Vec3 {
  const { columns, rows, cellSize, cellHeight, bottom, origin } = grid;
  out.x = origin.x + (columns[column % room.width] + 0.5) * cellSize;
  out.y = bottom + room.spans[index].y * cellHeight;
  out.z = origin.z + (rows[Math.floor(column / room.width)] + 0.5) * cellSize;
  return out;
}

/** Whether a floor is the bed under a swimmer, or the floor that it floats on where that runs on under the land. */
function isOutOfReach({ world, body: { settings } }: Scratch, floor: Vec3, isRoofed: boolean): boolean {
  if (isWetAt(world, floor, settings.height)) return true;
  return isRoofed && !findFloor(world, addVec3(probe, floor, vec3(0, settings.radius, 0)));
}

export function paintWater(room: CompactHeightfield, grid: Grid, scratch: Scratch): void {
  const floor = vec3();
  forEachFloor(room, (index, column) => {
    if (room.areas[index] === NULL_AREA) return;
    const terrain = classifyDepth(scratch, locateVoxel(floor, room, grid, index, column));
    const { index: first, count } = room.cells[column];
    if (terrain === "swim" && isOutOfReach(scratch, floor, index < first + count - 1)) room.areas[index] = NULL_AREA;
    else paint(room, index, toArea(terrain));
  });
}

export function paintCosts(
  room: CompactHeightfield,
  grid: Grid,
  { costly }: Hazards,
  { height }: CharacterSettings,
): void {
  const floor = vec3();
  const body = { min: floor, max: vec3() };
  forEachFloor(room, (index, column) => {
    copyVec3(body.max, locateVoxel(floor, room, grid, index, column)).y += height;
    for (const volume of costly) if (boxesTouch(volume, body)) paint(room, index, priceGround(volume.cost));
  });
}

/** Paints the floors where a body is too near a low roof to stand. It crawls only on those that are otherwise safe. */
export function paintCrawl(room: CompactHeightfield, grid: Grid, { height }: CharacterSettings): void {
  const headroom = Math.ceil(height / grid.cellHeight - 1e-6);
  const tall = { ...room, areas: room.spans.map(({ h }) => (h < headroom ? NULL_AREA : WALKABLE_AREA)) };
  if (!tall.areas.includes(NULL_AREA)) return;
  erodeWalkableArea(grid.erosion, tall);
  for (const [index, area] of tall.areas.entries()) {
    if (area !== NULL_AREA) continue;
    if (dropPrice(room.areas[index]) > toArea("crawl")) room.areas[index] = NULL_AREA;
    else paint(room, index, toArea("crawl"));
  }
}

/** Voxels know only surfaces, so to them the inside of a tall solid is a room. */
export function dropBuried(room: CompactHeightfield, grid: Grid, { scene }: World, settings: CharacterSettings): void {
  const { solids } = scene;
  if (!solids) return;
  const search = { scene, layers: settings.collidesWith | 0, ignoresMoving: true, progress: 1 };
  const body = { centre: vec3(), span: settings.height, radius: 0 };
  forEachFloor(room, (index, column) => {
    if (room.areas[index] === NULL_AREA) return;
    locateVoxel(body.centre, room, grid, index, column);
    if (solids.holds(search, body)) room.areas[index] = NULL_AREA;
  });
}

/** Leaves out the floors on which a gravity field would tilt a body, and those within its radius of them. */
export function dropTurned(room: CompactHeightfield, grid: Grid, world: World, { radius }: CharacterSettings): void {
  const floor = vec3();
  const offsets = [
    vec3(0, radius, 0),
    ...[-radius, radius].flatMap((x) => [vec3(x, radius, -radius), vec3(x, radius, radius)]),
  ];
  forEachFloor(room, (index, column) => {
    if (room.areas[index] === NULL_AREA) return;
    locateVoxel(floor, room, grid, index, column);
    if (offsets.some((offset) => isTurnedAt(world, addVec3(probe, floor, offset)))) room.areas[index] = NULL_AREA;
  });
}

/**
 * Paints the floors that have a triangle between two heights over them, in voxels, and as `near` those beside them.
 * Returns the former.
 */
function* paintUnder(
  room: CompactHeightfield,
  grid: Grid,
  points: number[],
  [low, high]: readonly [number, number],
  [under, near]: readonly [area: number, area: number],
): Work<number[]> {
  const covered: number[] = [];
  if (points.length === 0) return covered;
  const { heads, spans } = yield* voxelize(grid, { points, areas: Array(points.length / 9).fill(WALKABLE_AREA) });
  const clear = { ...room, areas: room.areas.map(() => WALKABLE_AREA) };
  forEachFloor(room, (index, column) => {
    const { y } = room.spans[index];
    let span = heads[column];
    while (span !== NO_SPAN && spans[span + MAX] <= y + low) span = spans[span + NEXT];
    if (span === NO_SPAN || spans[span + MIN] >= y + high) return;
    clear.areas[index] = NULL_AREA;
    covered.push(index);
    paint(room, index, under);
  });
  // A body keeps as far from it as from a wall.
  erodeWalkableArea(grid.erosion, clear);
  for (const [index, area] of clear.areas.entries()) if (area === NULL_AREA) paint(room, index, near);
  yield;
  return covered;
}

export function* paintMeshes(room: CompactHeightfield, grid: Grid, hazards: Hazards, body: CharacterSettings): Work {
  const underfoot = [-2, 1] as const;
  const inTheWay = [Math.floor(findStep(body) / grid.cellHeight), room.walkableHeightVoxels] as const;
  const covered = new Map<number, number[]>();
  for (const [area, points] of hazards.surfaces) {
    covered.set(area, yield* paintUnder(room, grid, points, underfoot, [area, area]));
  }
  // The margin of one belt must not hide the belt beside it, which may run the other way.
  for (const [area, floors] of covered) {
    for (const index of floors) if (isBelt(room.areas[index])) room.areas[index] = area;
  }
  yield* paintUnder(room, grid, hazards.platform, inTheWay, [toArea("platform"), toArea("nearPlatform")]);
}

/** Gives each small patch the terrain of its dearest neighbour. */
export function dissolveSpecks(room: CompactHeightfield): void {
  const { areas, spans, cells, width } = room;
  if (areas.every((area) => area <= WALKABLE_AREA)) return;
  const isSeen = new Uint8Array(areas.length);
  forEachFloor(room, (first, firstColumn) => {
    if (isSeen[first] || areas[first] === NULL_AREA) return;
    const patch = [[first, firstColumn]];
    let dearest = NULL_AREA;
    isSeen[first] = 1;
    for (const [index, column] of patch) {
      for (const [direction, [x, z]] of DIR_OFFSETS.entries()) {
        const layer = getCon(spans[index], direction);
        if (layer === NOT_CONNECTED) continue;
        const next = cells[column + x + z * width].index + layer;
        if (areas[next] !== areas[first]) dearest = Math.max(dearest, areas[next]);
        else if (!isSeen[next]) {
          isSeen[next] = 1;
          patch.push([next, column + x + z * width]);
        }
      }
    }
    if (patch.length < MIN_PATCH && dearest !== NULL_AREA) for (const [index] of patch) areas[index] = dearest;
  });
}
