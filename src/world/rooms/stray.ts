// Mends the cell of a body that has gone by a gap with no portal. Volumes need not be exact, so it takes plain evidence.

import { between, depthIn, findBest, type Hull, heightOver, middleOf } from "../../base/hull.ts";
import { AXES, addScaled, cross, distance, dot, lengthOf, type Vec3, vec3 } from "../../base/vector.ts";
import type { Cell } from "../../cells/cell.ts";
import type { Portal } from "../../cells/portal.ts";
import type { Character } from "../../character/character.ts";
import type { Resolve } from "../../character/solver/resolve.ts";
import { findInIndex } from "../../collision/box-index.ts";
import { castRay } from "../queries/first.ts";
import type { World } from "../world.ts";
import type { CellMap } from "./map.ts";

/** Metres outside its cell's volume from which a body has left it. */
const FAR_OUTSIDE = 2;
/** Metres inside another cell's volume from which a body may have entered it. */
const WELL_INSIDE = 1;
/** A face of a volume whose inward normal has more of a body's up than this is its floor, which it is always near. */
const FLOOR = 0.7;
/** Volumes are asked each time that a body crosses a line of a grid this fine, in lines a metre. */
const GRID = 2;
/** Metres overhead within which a roof counts. */
const SKY = 50;

/** A body whose cell is in doubt. */
interface Stray {
  readonly world: World;
  readonly map: CellMap;
  readonly character: Character;
  /** The centre of its lower sphere. */
  readonly at: Vec3;
  /** Whether the straight line from the body to a point passes a portal. */
  readonly isThroughPortal: (map: CellMap, character: Character, end: Vec3) => boolean;
}

const point = { min: vec3(), max: vec3() };

/** Whether a move is one after which volumes are asked. It depends on no cache, so a restored world asks the same. */
export function crossesGrid({ path, position }: Resolve, { state: { up }, settings }: Character): boolean {
  return (
    Math.floor(path[0] * GRID) !== Math.floor((position.x + up.x * settings.radius) * GRID) ||
    Math.floor(path[2] * GRID) !== Math.floor((position.z + up.z * settings.radius) * GRID) ||
    Math.floor(path[1] * GRID) !== Math.floor((position.y + up.y * settings.radius) * GRID)
  );
}

/** Metres from a point to the nearest part of a volume, roughly. Negative inside it. */
function measureGap({ hulls }: Cell, at: Vec3): number {
  let gap = Infinity;
  for (let i = 0; i < hulls.length; i++) gap = Math.min(gap, -depthIn(hulls[i].faces, at));
  return gap;
}

/** A portal may stand off from its cell's volume, and the way between them belongs to the cell. */
function isByPortal(cell: Cell, { corners }: Portal, at: Vec3): boolean {
  const middle = middleOf(corners);
  return distance(at, middle) < Math.max(0, measureGap(cell, middle)) + distance(corners[0], middle) + FAR_OUTSIDE;
}

function measureDepth({ faces }: Hull, at: Vec3, up: Vec3): number {
  return faces.reduce((depth, face) => {
    const height = heightOver(face, at);
    return dot(face.normal, up) > FLOOR && height >= 0 ? depth : Math.min(depth, height);
  }, Infinity);
}

function isWellInside(hull: Hull, at: Vec3, up: Vec3): boolean {
  const depth = measureDepth(hull, at, up);
  return depth > 0 && depth >= Math.min(WELL_INSIDE, measureDepth(hull, findMiddle(hull), up) / 2);
}

function findMiddle({ bounds }: Hull): Vec3 {
  return middleOf([bounds.min, bounds.max]);
}

/** The middle of a hull, and a point on either side of it as seen from `at`, since a pillar may stand in the middle. */
function findLandmarks(hull: Hull, at: Vec3, up: Vec3): Vec3[] {
  const { min, max } = hull.bounds;
  const middle = findMiddle(hull);
  const across = cross(vec3(), between(at, middle), up);
  const [, ...level] = AXES.toSorted((a, b) => Math.abs(up[b]) - Math.abs(up[a]));
  const scale = Math.min(...level.map((axis) => max[axis] - min[axis])) / 4 / (lengthOf(across) || 1);
  const sides = [scale, -scale].map((by) => addScaled(vec3(), middle, across, by));
  return [middle, ...sides.filter((side) => depthIn(hull.faces, side) > 0)];
}

function isBlocked({ world, character, at }: Stray, direction: Readonly<Vec3>, maxDistance: number): boolean {
  const options = { maxDistance, layers: character.settings.collidesWith };
  return maxDistance > 0 && castRay(world, at, direction, options) !== null;
}

/** A volume may overshoot its walls, but then a wall or a doorway lies between the body and the middle of the room. */
function seesInto(stray: Stray, hull: Hull): boolean {
  const { map, character, at, isThroughPortal } = stray;
  return findLandmarks(hull, at, character.state.up).some(
    (mark) => !isThroughPortal(map, character, mark) && !isBlocked(stray, between(at, mark), distance(at, mark)),
  );
}

function isInRoom(stray: Stray, { hulls }: Cell): boolean {
  return hulls.some((hull) => isWellInside(hull, stray.at, stray.character.state.up) && seesInto(stray, hull));
}

/** Whether a body that is just outside a volume is in the open, on the far side of its wall or roof. */
function isWalledOff(stray: Stray, { hulls }: Cell, gap: number): boolean {
  const { at, character } = stray;
  const hull = findBest(hulls, ({ faces }) => depthIn(faces, at));
  const { normal } = findBest(hull.faces, (face) => -heightOver(face, at));
  return (
    isBlocked(stray, normal, gap + WELL_INSIDE) && !isBlocked(stray, character.state.up, SKY) && !seesInto(stray, hull)
  );
}

function hasLeft(stray: Stray, cell: Cell, gap: number): boolean {
  if (gap <= 0 || cell.portals.some((portal) => isByPortal(cell, portal, stray.at))) return false;
  return gap > FAR_OUTSIDE || isWalledOff(stray, cell, gap);
}

/** The cell that a body is plainly in, or else its own. */
export function findStrayCell(stray: Stray): string | null {
  const { map, character, at } = stray;
  const { cell: name } = character.state;
  const own = name === null ? undefined : map.cells.get(name);
  const gap = own ? measureGap(own, at) : Infinity;
  if (own?.indoor && gap <= 0) return name;

  point.min = at;
  point.max = at;
  const { cellIndex } = map;
  let found: Cell | undefined;
  for (let i = 0, count = findInIndex(cellIndex, point); i < count && !found?.indoor; i++) {
    const cell = cellIndex.near[i];
    const outranks = cell !== own && (cell.indoor || (gap > 0 && !found));
    if (outranks && isInRoom(stray, cell)) found = cell;
  }
  if (found) return found.name;
  return own && hasLeft(stray, own, gap) ? null : name;
}
