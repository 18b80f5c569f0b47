// Gives a swimmer a floor under the surface of each box of water, as two more triangles to bake.

import { rotateVec3 } from "../../../../base/pose.ts";
import { AXES, addScaled, addVec3, type Box, boxesTouch, padBox, type Vec3, vec3 } from "../../../../base/vector.ts";
import { findInIndex } from "../../../../collision/box-index.ts";
import type { Mesh } from "../../../../collision/mesh.ts";
import { listWater, type Water } from "../../../../world/volumes/water.ts";
import { side } from "../../mesh.ts";
import { toArea } from "../../terrain.ts";
import { canSwim, FLOAT_DEPTH, isWetAt, SWIM_RANGE } from "../../water.ts";
import { cropBox } from "../level/ledger.ts";
import type { Scratch, Soup } from "../level/scratch.ts";

/** The corners of a box's top face, and the metres from there to its bottom. */
function findSurface({ position, rotation, halfSize }: Water): { corners: Vec3[]; depth: number } {
  const [up, u, v] = AXES.map((axis) => ({
    way: rotateVec3(vec3(), { ...vec3(), [axis]: 1 }, rotation),
    half: halfSize[axis],
  })).sort((a, b) => Math.abs(b.way.y) - Math.abs(a.way.y));
  const middle = addScaled(vec3(), position, up.way, Math.sign(up.way.y) * up.half);
  const corner = (a: number, b: number): Vec3 =>
    addScaled(vec3(), addScaled(vec3(), middle, u.way, a * u.half), v.way, b * v.half);
  const corners = [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
  return { corners: side(corners[0], corners[1], corners[2]) > 0 ? corners : corners.reverse(), depth: 2 * up.half };
}

/** The corners of the floor that a swimmer's feet make in some water, or null if it floats nobody. */
function findFloatingFloor({ world, body }: Scratch, water: Water): Vec3[] | null {
  if (water.radius > 0 || !canSwim(body)) return null;
  const draught = FLOAT_DEPTH * body.settings.height;
  const { corners, depth } = findSurface(water);
  const top = vec3(water.position.x, (corners[0].y + corners[2].y) / 2, water.position.z);
  // A thin box may lie on another, and may stop short of its bed.
  const isDeep = depth >= draught / 2 || isWetAt(world, top, -draught);
  return isDeep ? corners.map((corner) => addVec3(corner, corner, vec3(0, -draught, 0))) : null;
}

/** The meshes for whose sake the part of some water that is in a box is swum. A sea may be far larger than the level. */
export function listMeshesInRange({ world }: Scratch, { reach }: Water, box: Box): Mesh[] {
  const { still } = world.scene;
  const part = cropBox(box, reach);
  const count = findInIndex(still, padBox(part, part, SWIM_RANGE));
  return still.near.slice(0, count);
}

function covers(corners: readonly Vec3[], { min, max }: Box): boolean {
  const square = [min, max, vec3(min.x, 0, max.z), vec3(max.x, 0, min.z)];
  return corners.every((corner, i) => square.every((point) => side(corner, corners[(i + 1) % 4], point) >= 0));
}

function dropBetween(soup: Soup, low: number, high: number): Soup {
  const isKept = (triangle: number): boolean =>
    [1, 4, 7].some((at) => soup.points[9 * triangle + at] < low || soup.points[9 * triangle + at] >= high);
  return {
    points: soup.points.filter((_, at) => isKept(Math.floor(at / 9))),
    isOneWay: soup.isOneWay.filter((_, triangle) => isKept(triangle)),
    surfaces: soup.surfaces.filter((_, triangle) => isKept(triangle)),
  };
}

/** The triangles of a box as a swimmer meets them. Open water loses its bed, and so bakes as fast as a bare plane. */
export function addFloatingFloors(solid: Soup, scratch: Scratch, box: Box, origin: Vec3): Soup {
  let soup = solid;
  for (const water of listWater(scratch.world)) {
    const corners = boxesTouch(water.reach, box) && findFloatingFloor(scratch, water);
    if (!corners || listMeshesInRange(scratch, water, box).length === 0) continue;
    const { y } = corners[0];
    const isLevel = corners.every((corner) => corner.y === y);
    if (isLevel && covers(corners, box)) soup = dropBetween(soup, water.reach.min.y, y);
    for (const at of [0, 2, 1, 0, 3, 2])
      soup.points.push(corners[at].x - origin.x, corners[at].y, corners[at].z - origin.z);
    soup.isOneWay.push(false, false);
    soup.surfaces.push(toArea("ground"), toArea("ground"));
  }
  return soup;
}
